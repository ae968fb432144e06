package clarify_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/clarify/answersfile"
)

// Each row has criteria with " // " between them, the answers with "|" between them, and the new wording.
var rewordings = [][3]string{
	{"The form should feel fast.", "time|2|seconds", "The form should respond within 2 seconds."},
	{"The form is fast.", "1 second", "The form responds within 1 second."},
	{"Search results load very quickly.", "time|500 ms", "Search results load within 500 ms."},
	{"The dashboard must not be slow.", "3 seconds", "The dashboard must respond within 3 seconds."},
	{"The response time must be fast.", "200 ms", "The response time must be at most 200 ms."},
	{"The system shall promptly notify the owner when a door opens.", "5 seconds", "The system shall notify the owner within 5 seconds when a door opens."},
	{"WHEN the user pays THEN the system SHALL send the receipt in a timely manner", "1 minutes", "WHEN the user pays THEN the system SHALL send the receipt within 1 minute"},
	{"The report is exported as quickly as possible.", "10 seconds", "The report is exported within 10 seconds."},
	{"The app gives a quick answer to each query.", "2 seconds", "The app gives an answer to each query within 2 seconds."},
	{"The checkout page must be fast and intuitive.", "2 seconds", "The checkout page must be intuitive and respond within 2 seconds."},
	{"When the network is slow, the app shows a banner.", "3 seconds", "When the network takes more than 3 seconds to respond, the app shows a banner."},
	{"The form doesn't feel slow.", "2 seconds", "The form responds within 2 seconds."},
	{"The form shouldn't be slow.", "2 seconds", "The form should respond within 2 seconds."},
	{"The page should load in a reasonable amount of time.", "2 seconds", "The page should load within 2 seconds."},
	{"Data is synced in near real-time.", "2 seconds", "Data is synced within 2 seconds."},
	{"Users receive an email soon after signing up.", "5 minutes", "Users receive an email within 5 minutes after signing up."},
	{"The portal shall be highly available.", "share|99.9", "The portal shall be available at least 99.9% of the time."},
	{"The form should feel fast.", "in less than 2 seconds", "The form should respond within 2 seconds."},
	{"The cart holds several items.", "at most 9", "The cart holds at most 9 items."},
	{"The system rejects large files.", "More than 10 MB", "The system rejects files of more than 10 MB."},
	{"The index is a fast and stateless service.", "1 second", "The index is a stateless service that responds within 1 second."},
	{"An admin can invite as many guests as necessary.", "at least 50", "An admin can invite at least 50 guests."},
	{"The shop is responsive on mobile devices.", "design|the phone mock-ups", "The shop matches the phone mock-ups on mobile devices."},
	{"Intuitive navigation", "task|open the settings|2 clicks", "A user can open the settings in at most 2 clicks"},
	{"Intuitive navigation with a sidebar", "task|open the settings|2 clicks", "Navigation with a sidebar, where a user can open the settings in at most 2 clicks"},
	{"Suggestions should appear almost instantly while the user types.", "200 ms", "Suggestions should appear within 200 ms while the user types."},
	{"The API shall have low latency.", "200 ms", "The API shall have a latency of at most 200 ms."},
	{"The system shall handle a high volume of concurrent bookings.", "at least 500", "The system shall handle at least 500 concurrent bookings."},
	{"The password must be sufficiently long.", "at least 12 characters", "The password must be at least 12 characters long."},
	{"Old notifications are deleted after a while.", "30 days", "Old notifications are deleted after 30 days."},
	{"Invoices shall be archived for a long time.", "duration|10|years", "Invoices shall be archived for 10 years."},
	{"The system shall minimize memory usage.", "200 MB", "The system shall keep memory usage to at most 200 MB."},
	{"The onboarding shall be simple and user-friendly.", "task|sign up|3 steps", "A user can sign up in at most 3 steps."},
	{"The error message shall be clear and helpful.", "text|Card declined", `The error message shall read "Card declined".`},
	{"The system calculates based on the weight.", "outcome|a parcel is posted|the fee is $3", "When a parcel is posted, the fee is $3."},
	{"The system accepts JPEG, PNG, etc...", "list|GIF", "The system accepts JPEG, PNG and GIF."},
	{"Graceful error handling", "outcome|the page shows a retry button", "The page shows a retry button"},
	{"Efficient database queries on orders", "standard|the query budget", "Database queries that meet the query budget on orders"},
	{"The system accepts various kinds of files.", "list|PDF, CSV", "The system accepts PDF and CSV."},
	{"The system optimises the images.", "outcome|an image is uploaded|the system stores it as WebP", "When an image is uploaded, the system stores it as WebP."},
	{"The cart holds several items.", "limit|at most|9", "The cart holds at most 9 items."},
	{"The server must support a large number of users.", "limit|at least|1,000", "The server must support at least 1,000 users."},
	{"The system rejects large files.", "limit|more than|10 MB", "The system rejects files of more than 10 MB."},
	{"The title must be short.", "limit|at most|80|characters", "The title must be at most 80 characters."},
	{"Thumbnails are small.", "limit|at most|50|KB", "Thumbnails are at most 50 KB."},
	{"The system regularly backs up the database.", "interval|24|hours", "The system backs up the database every 24 hours."},
	{"The list is refreshed periodically.", "30 seconds", "The list is refreshed every 30 seconds."},
	{"The app rarely crashes.", "rate|at most|2|year", "The app crashes at most 2 times per year."},
	{"The cache significantly reduces the load time.", "margin|30|%|the last release", "The cache reduces the load time by at least 30% compared with the last release."},
	{"The checkout must be easy to use.", "task|Place an order|3|steps", "A user can place an order in at most 3 steps."},
	{"The page shows an intuitive menu.", "task|open the settings|2 clicks", "The page shows a menu, and a user can open the settings in at most 2 clicks."},
	{"The landing page looks modern.", "design|The style guide", "The landing page matches the style guide."},
	{"The login must be secure.", "standard|OWASP ASVS level 2", "The login must meet OWASP ASVS level 2."},
	{"The system shows an appropriate error message when the card is declined.", "text|Your card was declined", `The system shows an error message that reads "Your card was declined" when the card is declined.`},
	{"The application shall handle server errors gracefully.", "outcome|an error page with a retry button", "The application shall handle server errors, and an error page with a retry button is shown."},
	{"The application shall support modern desktop browsers.", "list|Chrome, Firefox, Safari", "The application shall support Chrome, Firefox and Safari."},
	{"The system sends a reminder if needed.", "cases|when the invoice is overdue", "The system sends a reminder when the invoice is overdue."},
	{"Where possible, the system keeps the draft.", "always", "The system keeps the draft."},
	{"The system accepts JPEG, PNG, etc.", "list|GIF, WebP", "The system accepts JPEG, PNG, GIF and WebP."},
	{"The system accepts JPEG, PNG, etc.", "complete", "The system accepts JPEG and PNG."},
	{"The receipt shows the date, the total and so on.", "list|the tax", "The receipt shows the date, the total and the tax."},
	{"The session expires after TBD minutes.", "replace|15", "The session expires after 15 minutes."},
	{"When the user cancels the order.", "outcome|refunds the payment", "When the user cancels the order, the system refunds the payment."},
	{"Error handling for time-outs", "outcome|the request times out|the page shows a retry button", "When the request times out, the page shows a retry button."},
	{"The server may cache replies.", "always", "The server must cache replies."},
	{"The server may cache replies.", "cases|the request is a GET", "When the request is a GET, the server must cache replies."},
	{"The system calculates the total.", "formula|the sum of the prices", "The system calculates the total as the sum of the prices."},
	{"The system calculates the total.", "example|prices of $2 and $3|$5", "The system calculates the total (for example, $5 for prices of $2 and $3)."},
	{"The age must be between 65 and 18.", "swap", "The age must be between 18 and 65."},
	{"Orders under $50 pay $5 for shipping. // Orders over $50 pay $0 for shipping.", "lower", "Orders of at most $50 pay $5 for shipping."},
	{"Orders under $50 pay $5 for shipping. // Orders over $50 pay $0 for shipping.", "higher", "Orders of at least $50 pay $0 for shipping."},
	{"If the parcel weighs up to 5 kg, the fee is $3. // If the parcel weighs 5 to 10 kg, the fee is $6.", "lower", "If the parcel weighs more than 5 kg and at most 10 kg, the fee is $6."},
	{"If the parcel weighs up to 5 kg, the fee is $3. // If the parcel weighs 5 to 10 kg, the fee is $6.", "higher", "If the parcel weighs less than 5 kg, the fee is $3."},
	{"The password must be 8 to 64 characters long. // The password must be at most 20 characters long.", "this", "The password must be at least 8 characters and at most 20 characters long."},
	{"The order can be edited. // The order cannot be edited.", "cases|the order has shipped", "When the order has shipped, the order cannot be edited."},
}

func TestFollowUpsGiveATestableSentence(t *testing.T) {
	for _, row := range rewordings {
		t.Run(row[0]+" "+row[1], func(t *testing.T) {
			p := newProject(t, story(strings.Split(row[0], " // ")...))
			asked := p.generate().Plan.Questions
			require.NotEmpty(t, asked)
			p.clarify(append(strings.Split(row[1], "|"), "yes")...)
			answers, err := coverage.ReadAnswers([]byte(p.read(answersfile.Name)))
			require.NoError(t, err)
			assert.Equal(t, []string{row[2]}, slices.Collect(maps.Values(answers.Answers)))
			plan := p.generate().Plan
			assert.Empty(t, plan.Questions)
			assert.NotEmpty(t, plan.Obligations)
			assert.Empty(t, plan.Diagnostics)

			assert.Empty(t, p.rewrite())
			assert.Contains(t, p.read(p.document), "\n- "+row[2]+"\n")
		})
	}
}

func TestADenialGetsNoFollowUpThatWouldReverseIt(t *testing.T) {
	var ways []string
	for _, choice := range newProject(t, story("The page must not load slowly.")).start().State().Question.Choices {
		ways = append(ways, choice.Value)
	}
	assert.Equal(t, []string{"replace", "words", "skip", "finish"}, ways)
}
