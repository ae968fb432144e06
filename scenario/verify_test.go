package scenario_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

const signup = `## REG-1 Create an account
As a visitor, I want to create an account so that I can place orders.

Acceptance criteria:
1. The password must be 8 to 64 characters long.
2. IF the visitor accepts the terms and confirms the email THEN the system SHALL activate the account.
3. The confirmation email arrives within 60 seconds.
4. When the email is already registered, the form shows "That address is taken".
5. Only a manager can delete an account.
`

// obligation finds the one whose summary starts so.
func obligation(t *testing.T, plan coverage.Plan, summary string) string {
	t.Helper()
	at := slices.IndexFunc(plan.Obligations, func(o coverage.Obligation) bool { return strings.HasPrefix(o.Summary, summary) })
	require.GreaterOrEqual(t, at, 0, summary)
	return plan.Obligations[at].ID
}

func codesOf(verdict scenario.Verdict) []scenario.FaultCode {
	var codes []scenario.FaultCode
	for _, fault := range verdict.Faults {
		codes = append(codes, fault.Code)
	}
	return codes
}

func TestAScenarioIsHeldToTheObligationThatItNames(t *testing.T) {
	plan := planNamed(t, "signup.md", signup)
	const (
		short, longest = "A password of 7", "A password of 64"
		both, noTerms  = "The visitor accepts the terms and", "The visitor does not accept"
		email, taken   = "The confirmation email", "The email is already"
		manager        = "A manager deletes"
	)
	for _, test := range []struct {
		summary, steps string
		fault          scenario.FaultCode
	}{
		{short, "When the visitor signs up with a 7-character password / Then the sign-up is rejected", ""},
		{short, "When the visitor picks a seven-character password / Then the account is not created", ""},
		{short, `When the visitor enters the password "abcdefg" / Then an error is shown`, ""},
		{short, `When the visitor enters the password "abcdef" / Then an error is shown`, scenario.MissingValue},
		{short, "When the password has fewer than 8 characters / Then it is refused", scenario.MissingValue},
		{short, "When the password has at most 7 characters / Then it is refused", scenario.MissingValue},
		{short, "When the password has 7 or 65 characters / Then it is refused", scenario.MissingValue},
		{short, "When the password has 7 words / Then it is refused", scenario.MissingValue},
		{short, "When the nickname has 7 characters / Then it is refused", scenario.MissingValue},
		{short, "When a password is chosen / Then a password of 7 characters is refused", scenario.MissingValue},
		{short, "When the password has 7 characters / Then it is accepted", scenario.Reversed},
		{short, "When the password has 7 characters / Then it is not refused", scenario.Reversed},
		{short, "When the password has 7 characters / Then no error is shown", scenario.Reversed},
		{short, "When the password has 7 characters / Then it is refused / And the account is created", scenario.Reversed},
		{short, "When the password has 7 characters / Then the password is short", scenario.MissingOutcome},
		{longest, "When the password has 64 characters / Then the account is created", ""},
		{longest, "When the password has 64 characters / Then the sign-up fails", scenario.Reversed},
		{longest, "When the password has 64 characters / Then it works as expected", scenario.Malformed},
		{longest, "When the password has 64 characters", scenario.Malformed},
		{both, "Given the terms have been accepted / When the visitor confirms their email / Then the account becomes active", ""},
		{both, "When the visitor confirms the email / Then the account is activated", scenario.MissingCondition},
		{both, "Given the visitor declined the terms / When they confirm the email / Then the account is activated", scenario.MissingCondition},
		{both, "Given the visitor accepted the terms / When they confirm the email / Then the account stays inactive", scenario.Reversed},
		{noTerms, "When the visitor confirms the email without accepting the terms / Then the account stays inactive", ""},
		{noTerms, "Given the visitor hasn't accepted the terms / When they confirm the email / Then the account is activated", scenario.Reversed},
		{noTerms, "Given the visitor accepts the terms / And confirms the email / When the visitor does not accept the terms / Then the account stays inactive", scenario.MissingCondition},
		{email, "When the visitor signs up / Then they receive the confirmation email in no more than 60 seconds", ""},
		{email, "When the visitor signs up / Then the confirmation email arrives after 60 seconds", scenario.MissingOutcome},
		{email, "When the visitor signs up / Then the confirmation email arrives within 60 minutes", scenario.MissingOutcome},
		{taken, `Given the email is already registered / When the visitor signs up / Then the form shows “That address is taken”`, ""},
		{taken, `Given the email is already registered / When the visitor signs up / Then the form shows "Address taken"`, scenario.MissingOutcome},
		{short, "Given the username is 7 characters long / When the visitor enters a password / Then it is refused", scenario.MissingValue},
		{short, "When the password has 7 characters / And the visitor changes the password to 64 characters / Then it is refused", scenario.MissingValue},
		{short, "When the password is 7 characters too long / Then it is refused", scenario.MissingValue},
		{email, "When the visitor does not create an account / Then the confirmation email arrives within 60 seconds", scenario.MissingCondition},
		{both, "Given the visitor is asked to accept the terms / When they confirm the email / Then the account is activated", scenario.MissingCondition},
		{both, "Given the visitor accepts the terms / When they confirm the email / Then the system activates another account", scenario.MissingOutcome},
		{noTerms, "Given the visitor does not accept the terms / When they confirm the email / Then the account is not activated twice", scenario.MissingOutcome},
		{manager, "When a former manager deletes an account / Then the account is deleted", scenario.MissingCondition},
		{manager, "Given a manager is signed in / When they delete an account / Then the account is removed", ""},
		{manager, "Given a manager is signed in / When a clerk deletes an account / Then the account is removed", scenario.MissingCondition},
	} {
		id := obligation(t, plan, test.summary)
		verdict := verify(t, plan, featureOf(written("A name", strings.Split(test.steps, " / "), id)))
		if test.fault == "" {
			assert.Empty(t, verdict.Faults, test.steps)
			assert.Equal(t, []string{id}, verdict.Met, test.steps)
		} else {
			assert.Contains(t, codesOf(verdict), test.fault, test.steps)
			assert.Empty(t, verdict.Met, test.steps)
		}
	}
}

func TestAnOutcomeKeepsItsConditionAndMayLoseItsEscapeClause(t *testing.T) {
	for criterion, outcome := range map[string]string{
		"it displays the amount of money in the machine or INSERT COIN if there is no money in the machine": `the machine displays the amount of money, or "INSERT COIN" if there is no money in the machine`,
		"the machine displays the price and the current amount as appropriate":                              "the machine shows the price and the current amount",
	} {
		plan := planNamed(t, "a.md", "## V-1 Display\n\nAcceptance criteria:\n1. When the display is checked, "+criterion+".\n")
		verdict := verify(t, plan, featureOf(written("A name", []string{"When the display is checked", "Then " + outcome}, plan.Obligations[0].ID)))
		assert.Empty(t, verdict.Faults, outcome)
	}
}

func TestInventionsAreFaultsOfAScenarioThatStillMeetsItsObligation(t *testing.T) {
	plan := planNamed(t, "signup.md", signup)
	for steps, fault := range map[string]scenario.FaultCode{
		"Then the password is refused with status 422":                       scenario.InventedNumber,
		"Then the password is refused at 10:30":                              scenario.InventedNumber,
		`Then the password is refused with "Too short"`:                      scenario.InventedMessage,
		`And the visitor clicks "Join now" / Then the password is refused`:   scenario.InventedMessage,
		"Then the password is refused / And a strength meter turns red":      scenario.InventedOutcome,
		"Then the password is refused after 60 seconds":                      scenario.InventedNumber,
		"Then the password is refused / And the account is deleted":          scenario.InventedOutcome,
		"Then the password is refused with the message Password too short":   scenario.InventedMessage,
		`And the nickname is "Ann" / Then the password of "Ann" is rejected`: "",
	} {
		lines := strings.Split("When the password has 7 characters / "+steps, " / ")
		verdict := verify(t, plan, featureOf(written("A name", lines, obligation(t, plan, "A password of 7"))))
		assert.Equal(t, string(fault), strings.Trim(fmt.Sprint(codesOf(verdict)), "[]"), steps)
		assert.Len(t, verdict.Met, 1, steps)
	}
}

func TestUnknownIDsAndDuplicatesAreNamed(t *testing.T) {
	plan := planNamed(t, "signup.md", signup)
	first := written("First", []string{"When the password has 7 characters", "Then the password is refused"}, "O-none")
	second := written("Second", []string{"When a password has 7 characters", "Then the password gets rejected"})
	second.Criterion = "REG-9.9"
	verdict := verify(t, plan, featureOf(first, second))
	assert.Equal(t, []scenario.Fault{
		{Scenario: "First", Code: scenario.UnknownID, Message: `the plan has no "O-none"`},
		{Scenario: "Second", Code: scenario.UnknownID, Message: `the plan has no "REG-9.9"`},
		{Scenario: "Second", Code: scenario.Duplicate, Message: `it says the same as "First"`},
	}, verdict.Faults)
}

func TestAScenarioThatNamesNoObligationIsMatchedByItsSteps(t *testing.T) {
	plan := planNamed(t, "signup.md", signup)
	outline := written("Length <n>", []string{"When I choose a password of <n> characters", "Then it is <verdict>"})
	outline.Examples = &scenario.Examples{Columns: []string{"n", "verdict"}, Rows: []scenario.Row{
		{Values: []parse.Value{parse.Number(8), parse.Text("accepted")}}, {Values: []parse.Value{parse.Number(64), parse.Text("rejected")}},
	}}
	twoRounds := written("Too long, then too short", []string{
		"When the password has 65 characters", "Then it is refused", "When the password has 7 characters", "Then it is refused",
	})
	want := []string{obligation(t, plan, "A password of 7"), obligation(t, plan, "A password of 8"), obligation(t, plan, "A password of 65")}
	verdict := verify(t, plan, featureOf(outline, twoRounds))
	assert.Equal(t, want, verdict.Met)
	assert.Len(t, verdict.Unmet, len(plan.Obligations)-3)

	twoRounds.Tags = []string{"REG-1.2"}
	assert.Empty(t, verify(t, plan, featureOf(twoRounds)).Met, "a tag narrows the search")
}

func TestAnotherAnalyzersObligationIsCheckedByItsValues(t *testing.T) {
	plan := planNamed(t, "signup.md", signup)
	plan.Obligations = []coverage.Obligation{{ID: "O-1", Criterion: "REG-1.1", Summary: "Too short", Expect: coverage.Refusal, Probe: new(5.0)}}
	for steps, met := range map[string]bool{
		"When the password has 5 characters / Then it is refused":  true,
		"When the password has 6 characters / Then it is refused":  false,
		"When the password has 5 characters / Then it is accepted": false,
	} {
		verdict := verify(t, plan, featureOf(written("A name", strings.Split(steps, " / "), "O-1")))
		assert.Equal(t, met, len(verdict.Met) == 1, steps)
	}
}

func TestOtherLanguagesAreCheckedByNumbersNegationsAndVerdicts(t *testing.T) {
	plan := planNamed(t, "konto.md", "## K-1 Konto anlegen\nAls Besucher möchte ich ein Konto anlegen, damit ich bestellen kann.\n\n"+
		"Akzeptanzkriterien:\n1. Das Passwort muss mindestens 8 Zeichen lang sein.\n")
	at := slices.IndexFunc(plan.Obligations, func(o coverage.Obligation) bool { return o.Expect == coverage.Refusal })
	require.GreaterOrEqual(t, at, 0)
	for steps, met := range map[string]bool{
		"When der Besucher ein Passwort mit 7 Zeichen eingibt / Then wird das Passwort abgelehnt":        true,
		"When der Besucher ein Passwort mit 7 Zeichen eingibt / Then wird das Passwort nicht angenommen": true,
		"When der Besucher ein Passwort mit 7 Zeichen eingibt / Then wird das Passwort nicht abgelehnt":  false,
		"When der Besucher ein Passwort mit 6 Zeichen eingibt / Then wird das Passwort abgelehnt":        false,
	} {
		verdict := verify(t, plan, featureOf(written("Ein Name", strings.Split(steps, " / "), plan.Obligations[at].ID)))
		assert.Equal(t, met, len(verdict.Met) == 1, "%s: %v", steps, verdict.Faults)
	}
}

// Each of the rules' scenarios meets its own obligation, and that of no neighbour
// with another probe or expectation.
func TestTheRulesScenariosPassAndCannotBeSwapped(t *testing.T) {
	files, err := filepath.Glob("../coverage/testdata/documents/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range append(files, "../examples/shop/requirements.md") {
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		plan := planNamed(t, filepath.Base(file), string(content))
		suite, err := scenario.RuleGenerator{}.Generate(t.Context(), plan)
		require.NoError(t, err)
		verdict := verify(t, plan, suite.Features...)
		assert.Empty(t, verdict.Unmet, file)
		assert.Empty(t, verdict.Faults, file)

		var swapped scenario.Feature
		for _, s := range scenariosOf(suite.Features...) {
			for _, row := range s.Expand() {
				own := plan.Obligations[slices.IndexFunc(plan.Obligations, func(o coverage.Obligation) bool { return o.ID == row.Obligations[0] })]
				for _, other := range plan.Obligations {
					if other.Criterion == own.Criterion && (other.Expect != own.Expect || other.ID != own.ID && other.Technique != coverage.ByDecision) {
						row.Obligations = []string{other.ID}
						swapped.Scenarios = append(swapped.Scenarios, row)
					}
				}
			}
		}
		assert.Empty(t, verify(t, plan, swapped).Met, file)
	}
}

func FuzzVerify(f *testing.F) {
	for _, seed := range []string{"the password has 7 characters", `"" is 'un-' non- $-5 to 7-`, "値が７である", "twenty-one-day `1` <b> (s)", "without and, who"} {
		f.Add(seed, "it is refused", "en")
		f.Add("the form is sent", seed, "ja")
	}
	plan := planNamed(f, "signup.md", signup)
	f.Fuzz(func(t *testing.T, when, then, language string) {
		feature := featureOf(written("A name", []string{"When " + when, "Then " + then}))
		feature.Language = language
		verdict := verify(t, plan, feature)
		require.Len(t, plan.Obligations, len(verdict.Met)+len(verdict.Unmet))
	})
}

func TestAnUntaggedRequestMeetsOnlyItsOwnOperation(t *testing.T) {
	sketch := &coverage.Sketch{Name: "No credentials", Actions: make([]coverage.Action, 2), Steps: []parse.Step{
		{Keyword: parse.When, Text: "I send it without credentials"}, {Keyword: parse.Then, Text: "the status is 401"},
	}}
	plan := coverage.Plan{Documents: make([]parse.Document, 1)}
	for _, id := range []string{"books", "authors"} {
		operation := &parse.Operation{Method: "GET", Path: "/" + id}
		request := coverage.Sketch{Steps: []parse.Step{{Keyword: parse.Given, Text: `a request to "` + operation.String() + `"`}}}
		plan.Documents[0].Requirements = append(plan.Documents[0].Requirements, parse.Requirement{ID: id, Operation: operation})
		plan.Backgrounds = append(plan.Backgrounds, coverage.Background{Requirement: id, Sketch: request})
		plan.Obligations = append(plan.Obligations, coverage.Obligation{ID: "O-" + id, Criterion: id, Sketch: sketch})
	}
	verdict := verify(t, plan, featureOf(written("A name", []string{
		`Given a request to "GET /authors"`, "When I send it without credentials", "Then the status is 401",
	})))
	assert.Equal(t, []string{"O-authors"}, verdict.Met)
}
