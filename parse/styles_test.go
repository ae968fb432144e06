package parse_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
)

func titlesOf(document parse.Document) []string {
	var titles []string
	for _, requirement := range document.Requirements {
		titles = append(titles, requirement.Title)
	}
	return titles
}

func TestCriteriaOfEachStyle(t *testing.T) {
	const marked = "# Ferry\n## Requirements\n- Tickets must be numbered.\n"
	const first = "Tickets must be numbered."
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"rules among constraints": {
			marked + "## Constraints\n- If the sea is rough, sales will stop.\n- A van must be under 6 m.\n- The team is small.\n",
			[]string{first, "If the sea is rough, sales will stop.", "A van must be under 6 m."},
		},
		"a list that the background demands": {
			"# Ferry\n## Background\nMake sure of the following:\n- A ticket lasts for one day.\n- A child travels at half price.\n",
			[]string{"A ticket lasts for one day.", "A child travels at half price."},
		},
		"rules under instructions": {
			"# Instructions\n## Step one\n- A ticket lasts for one day.\n- Show your work to a friend.\n## Retrospective\n- The design is worth a second look.\n",
			[]string{"A ticket lasts for one day."},
		},
		"future work, also in brackets": {
			marked + "### Extras (future enhancements)\n- Pets must have a ticket.\n", []string{first},
		},
		"a list that is out of scope": {
			marked + "\nThese are out of scope:\n- Pets travel on the upper deck.\n", []string{first},
		},
		"features with the names of asides": {
			marked + "- Schedule: boats leave every hour.\n### Comments\n- Guests can rate a trip.\n### Tasks\n- [ ] Order the new signs\n",
			[]string{first, "Schedule: boats leave every hour.", "Guests can rate a trip."},
		},
		"a feature's prose before its subsections, without its reasons": {
			marked + "### Seats\nGuests can pick a seat. This helps families to sit together.\n#### Decks\nEach deck offers:\n- benches\n- tables\n",
			[]string{first, "Guests can pick a seat.", "Each deck offers:"},
		},
		"a section of plain prose": {
			marked + "## Safety requirements\nThe ramp is locked at sea.\n", []string{first, "The ramp is locked at sea."},
		},
		"the author's greeting": {
			"# Ferry requirements\nWe only sail in the summer.\n- Tickets must be numbered.\n", []string{first},
		},
		"entities, references and scenarios of a design": {
			marked + "### Key entities\n- Ticket: what a guest must show.\n### Could have\nFR1\nFR2\n## Design\n### Scenarios\nThe gate talks to the office.\n",
			[]string{first},
		},
		"footnotes": {
			"## Requirements\n- Tickets must be numbered.[^law]\n- Codes must match [^a-z].\n\n[^law]: The port should agree.\n",
			[]string{first, "Codes must match [^a-z]."},
		},
		"facts beside a statement": {
			"### FR-2: Boarding\n- **Description**: The gate shall scan a ticket.\n- **Output**: a green light\n",
			[]string{"The gate shall scan a ticket."},
		},
		"a scenario in prose": {
			"### Requirement: Boarding\n#### Scenario: Late\nThe gate stays shut.\n#### Scenario: Early\n- WHEN it is early\n- THEN it opens\n",
			[]string{"The gate stays shut.", "WHEN it is early\nTHEN it opens"},
		},
		"lines without bullets": {
			"Acceptance criteria\nThe gate opens\nA bell rings twice\n", []string{"The gate opens", "A bell rings twice"},
		},
		"a wrapped line": {
			"Acceptance criteria\nThe ticket is exported to\nPDF and printed\n", []string{"The ticket is exported to PDF and printed"},
		},
		"ticks, crosses and semicolons": {
			"Acceptance criteria:\n✅ The gate opens;\n❌ A used ticket is refused\n", []string{"The gate opens", "A used ticket is refused"},
		},
		"lists on one line of a cell": {
			"|ID|Title|Acceptance criteria|\n|-|-|-|\n|US1|Board|1. It opens 2. It shuts|\n|US2|Leave|• It rings • It stops|\n",
			[]string{"It opens", "It shuts", "It rings", "It stops"},
		},
		"the template of a story": {marked + "## Format\nAs a <role>, I want <goal> so that <reason>.\n- Keep each one short and plain\n", []string{first}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, test.want, parsetest.Texts(read(t, test.text))) })
	}
}

func TestRequirementTitles(t *testing.T) {
	for text, want := range map[string][]string{
		"# Stories\n## 3\nAs a guest, I want to book a cabin.\n## 4\nAs a guest, I want to cancel.\n":                  {"Book a cabin", "Cancel"},
		"# Cabins\n## Edge cases\n- A full boat shows no cabins.\n":                                                    {"Cabins: Edge cases"},
		"|ID|Requirement|\n|-|-|\n|**Gates**||\n|G-1|It shall open.|\n|**Bells**||\n|B-1|It shall ring.|\n":            {"Gates", "Bells"},
		"FUNCTIONAL REQUIREMENTS\n\nBARRIERS\n\n- Badge reader\n\nSIGNALS\n\n- Volume dial\n\nNOTES\n\n- Ask the port": {"Barriers", "Signals"},
		"3.1 Saved trips\nGuests must log in.\n3.2 Refunds\nGuests must ask in time.\n":                                {"Saved trips", "Refunds"},
		"## Requirements\n### Search\n#### Stimulus/Response Sequences\n- A guest types a port.\n" +
			"#### Functional Requirements\nREQ-1: It shall list trips.\n": {"Search: Functional Requirements"},
	} {
		assert.Equal(t, want, titlesOf(read(t, text)), text)
	}
}

func TestDocumentTitles(t *testing.T) {
	for text, want := range map[string]string{
		"---\ntitle: |\n  Long\n---\n# Ferry\nIt shall float.\n": "Ferry",
		"# Ferry requirements\n# Hull\nIt shall float.\n":        "Ferry requirements",
	} {
		assert.Equal(t, want, read(t, text).Title, text)
	}
}

func TestStoriesThatShareARole(t *testing.T) {
	for _, text := range []string{
		"**As a pilot,**\n- **US1**: I want to see the tide\n- **US2**: I want to call the port\n",
		"## As a pilot\n- I want to see the tide\n- I want to call the port\n",
		"As a pilot, I want to:\n- See the tide\n- Call the port\n",
		"- As a pilot\n  - I want to see the tide\n  - I want to call the port\n",
	} {
		document := read(t, text)
		require.Equal(t, []string{"See the tide", "Call the port"}, titlesOf(document), text)
		assert.Equal(t, "pilot", document.Requirements[1].Story.Role, text)
		assert.Empty(t, parsetest.Criteria(document), text)
	}
}

func TestABenefitStartsAtTheComma(t *testing.T) {
	for text, want := range map[string][2]string{
		"Como piloto, quiero un mapa para cada puerto, para llegar antes.": {"un mapa para cada puerto", "llegar antes"},
		"Como piloto, eu quero um mapa para cada porto para que eu chegue": {"um mapa para cada porto", "eu chegue"},
	} {
		story := read(t, text).Requirements[0].Story
		assert.Equal(t, want, [2]string{story.Goal, story.Benefit})
	}
}

func TestAListOfFieldsIsOneCriterion(t *testing.T) {
	criteria := parsetest.Criteria(read(t, "## Requirements\n- Booking form\n  - Name\n  - Port\n  - Number of guests and of their cars\n"))
	require.Len(t, criteria, 1)
	assert.Equal(t, []string{"Name", "Port", "Number of guests and of their cars"}, criteria[0].Items)
}

func TestLabelsThatRestartBelongToTheirStory(t *testing.T) {
	const criteria = "\nAcceptance criteria:\n- AC1: It is shown.\n"
	text := "## US-1 Tides" + criteria + "## US-2 Wind" + criteria
	document, diagnostics, err := parse.Markdown{}.Parse(t.Context(), parse.Source{Name: "doc.md", Content: []byte(text)})
	require.NoError(t, err)
	assert.Empty(t, diagnostics)
	found := parsetest.Criteria(document)
	require.Len(t, found, 2)
	assert.Equal(t, []string{"US-1.AC1", "US-2.AC1"}, []string{found[0].ID, found[1].ID})
}

func TestMinutesHoldNoRequirements(t *testing.T) {
	text := "# Meeting notes\n- The harbour master came late.\n- The next meeting is in May.\n"
	_, _, err := parse.Markdown{}.Parse(t.Context(), parse.Source{Name: "doc.md", Content: []byte(text)})
	assert.ErrorIs(t, err, parse.ErrNoRequirements)
}

func TestTheWayAFileIsTypedDoesNotMatter(t *testing.T) {
	const clean = "# Ferry\n## Requirements\n### Gates\n- The gate reads:\n  - cards\n  - phones\n- A bell rings at 8\n## Notes\n- The paint must dry\n"
	bullet := regexp.MustCompile(`(?m)^( *)- `)
	for name, text := range map[string]string{
		"bullets":         bullet.ReplaceAllString(clean, "$1•\t"),
		"dashes":          bullet.ReplaceAllString(clean, "$1– "),
		"tabs":            strings.ReplaceAll(clean, "  - ", "\t-\t"),
		"no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"capitals":        regexp.MustCompile(`(?m)^#.*`).ReplaceAllStringFunc(clean, strings.ToUpper),
	} {
		document := read(t, text)
		require.Equal(t, []string{"The gate reads:", "A bell rings at 8"}, parsetest.Texts(document), name)
		assert.Equal(t, []string{"cards", "phones"}, parsetest.Criteria(document)[0].Items, name)
	}
}
