package unit_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/plugin/unit"
)

const whenOpen = "If the order is open and the customer is signed in, "

func TestAnOutcomeIsAVerdictOnlyWhereTheAttemptIsRefused(t *testing.T) {
	for rule, want := range map[string]string{
		whenOpen + "the system cancels the order.":               "cancels_order True",
		whenOpen + "the system revokes the token.":               "revokes_token True",
		whenOpen + "the system aborts the job.":                  "aborts_job True",
		whenOpen + "the system stops the pump.":                  "stops_pump True",
		whenOpen + "the system discards the draft.":              "discards_draft True",
		whenOpen + "the system blocks the user.":                 "blocks_user True",
		whenOpen + "the invitation is declined.":                 "invitation_is_declined True",
		whenOpen + "the system disables the submit button.":      "disables_submit_button True",
		whenOpen + "the system declines the payment.":            "accepts_payment False",
		whenOpen + "the coupon is rejected.":                     "accepts_coupon False",
		whenOpen + "the system refuses to delete the file.":      "may_delete_file False",
		whenOpen + "the customer cannot leave.":                  "may_leave False",
		whenOpen + "the system shows an error.":                  "allows_checkout False",
		"The system discards drafts that are older than 3 days.": "discards_these_drafts False",
	} {
		r := run{emitter: unit.Python(), out: t.TempDir()}
		r.write(t, story("R-1 Checkout", rule))
		tests := strings.Join(strings.Fields(readFile(t, r.file("test_rules.py"))), " ")
		assert.Equal(t, want, matches(`adapters\.(\w+)\(`, tests)[0]+" "+matches(`(\w+), id=`, tests)[0], rule)
	}
}

func TestABindingGuessesNoPolarityOrScale(t *testing.T) {
	t.Parallel()
	const (
		cancels  = whenOpen + "the system cancels the order."
		rejects  = "If the post is spam and the post is reported, the system rejects the post."
		skips    = "If the payer is verified and the payee is known, the system skips the review."
		ships    = "If the customer is not blocked and the order is paid, the system ships the order."
		deposit  = "The deposit must be at least 10 EUR."
		discount = "The discount rate must not exceed 50%."
		title    = "The title is truncated to 50 characters."
		nickname = "The nickname must be at most 12 characters long."
	)
	cases := []struct{ rule, binding, verdict, message string }{
		{nickname, "Crash", "FAIL", ""},
		{nickname, "Label", "FAIL", ""},
		{nickname, "Rename", "PASS", ""},
		{cancels, "Cancel", "PASS", ""},
		{cancels, "CancelOrder", "FAIL", ""},
		{cancels, "Use", "SKIP", "=Use(return=err!=nil)"},
		{cancels, "Use(return=err!=nil)", "PASS", ""},
		{rejects, "Reject", "SKIP", "whether a nil error means"},
		{"More than 5 items are discarded.", "Discard", "SKIP", "=Discard(return=err!=nil)"},
		{skips, "Review", "SKIP", "=Review(return=!result)"},
		{deposit, "DepositTooLow", "SKIP", "=DepositTooLow(return=!result)"},
		{ships, "Ship", "PASS", ""},
		{ships, "Ship(blocked=blocked)", "SKIP", "=Ship(blocked=!customerIsNotBlocked)"},
		{ships, "ShipOrder", "SKIP", "NAME=!customerIsNotBlocked for one that says the opposite"},
		{discount, "Discount", "SKIP", "=Discount(rate=discountRate/100)"},
		{discount, "Discount(rate=discountRate/100)", "PASS", ""},
		{"The parcel must not weigh more than 30 kg.", "Load", "PASS", "weight float64 is taken to be in kg"},
		{title, "Truncate", "SKIP", "=Truncate(return=result!=title)"},
		{title, "Truncate(return=result!=title)", "PASS", ""},
	}
	var document string
	var bindings, verdicts []string
	for i, tt := range cases {
		document += story(fmt.Sprintf("R-%d Case %[1]d", i+1), tt.rule)
		bindings, verdicts = append(bindings, fmt.Sprintf("R-%d.1=%s", i+1, tt.binding)), append(verdicts, fmt.Sprintf("%s: TestR_%d", tt.verdict, i+1))
	}
	b := newBank(t)
	r := b.bound("desk", bindings...)
	r.coverage = coverage.Options{}
	var messages string
	for _, d := range r.write(t, document) {
		messages += d.String() + "\n"
	}
	for _, tt := range cases {
		assert.Contains(t, messages, tt.message, tt.binding)
	}
	output, _ := toolchain.Run(t, filepath.Join(b.host, "features"), nil, "go", "test", "-vet=all", "-v", "./...")
	assert.Equal(t, verdicts, matches(`(?m)^--- (\w+: TestR_\d+)`, output), messages)
}
