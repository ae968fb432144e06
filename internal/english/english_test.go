package english_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/english"
)

func TestSplitKeepsNamesAndQuotationsWhole(t *testing.T) {
	var texts []string
	for _, token := range english.Split("Send `a b` to /v2/users at 10:30, v1.2.3 or \"not now\" (max 1,000.5MB).").Tokens {
		texts = append(texts, token.Text)
	}
	assert.Equal(t, []string{"Send", "`a b`", "to", "/v2/users", "at", "10:30", ",", "v1.2.3", "or", `"not now"`, "(", "max", "1,000.5", "MB", ")", "."}, texts)
}

func TestParseFindsTheVerb(t *testing.T) {
	for text, want := range map[string][2]string{
		"The search results show a map":             {"The search results", "show"},
		"Files the user uploads must be scanned":    {"Files the user uploads", "scan"},
		"Members who have paid get a badge":         {"Members who have paid", "get"},
		"A will needs two witnesses":                {"A will", "need"},
		"People under 25 may not hire a van":        {"People under 25", "hire"},
		"A score of 3 or lower results in a retest": {"A score of 3 or lower", "result"},
	} {
		clause := english.Parse(text)
		assert.Equal(t, want, [2]string{clause.Subject(), clause.Lemma}, text)
	}
	for _, text := range []string{"Error handling for time-outs", "Retry logic for lost packets", "The account settings"} {
		assert.Equal(t, english.Fragment, english.Parse(text).Form, text)
	}
}

func TestPresent(t *testing.T) {
	for text, want := range map[string]string{
		"THE system SHALL save the draft and notify the owner": "the system saves the draft and notifies the owner",
		"Passwords must never be logged":                       "passwords are never logged",
		"System MUST NOT retry":                                "the system does not retry",
		"Hide the banner":                                      "the app hides the banner",
		"Results sorted by date":                               "results are sorted by date",
		"Stripe webhooks must be verified":                     "Stripe webhooks are verified",
		"Expense lines must be numbered":                       "expense lines are numbered",
		"The pump shall ask the nurse to retry or stop":        "the pump asks the nurse to retry or stop",
	} {
		assert.Equal(t, want, english.Present(text, "the app"))
	}
}

func TestNegateGoesBothWays(t *testing.T) {
	for text, opposite := range map[string]string{
		"the user accepts the terms": "the user does not accept the terms",
		"the lid is open":            "the lid is not open",
		"guests can comment":         "guests cannot comment",
		"the buyer has paid":         "the buyer has not paid",
		"there is a waiver":          "there is no waiver",
	} {
		for from, to := range map[string]string{text: opposite, opposite: text} {
			got, ok := english.Negate(from)
			assert.True(t, ok, from)
			assert.Equal(t, to, got)
		}
	}
	for _, text := range []string{"only admins can pay", "heavy rain"} {
		_, ok := english.Negate(text)
		assert.False(t, ok, text)
	}
}

func TestPartsSplitsClausesAndNotThings(t *testing.T) {
	for text, want := range map[string][]string{
		"the app saves the note and closes the editor":      {"the app saves the note", "the app closes the editor"},
		"the gate opens and the lamp is lit":                {"the gate opens", "the lamp is lit"},
		"the page shows the name and the date":              {"the page shows the name and the date"},
		"the edit is saved on both blur and enter":          {"the edit is saved on both blur and enter"},
		"the app ensures that users and bots can only read": {"the app ensures that users and bots can only read"},
	} {
		assert.Equal(t, want, english.Parts(text))
	}
}

func TestArticles(t *testing.T) {
	for text, want := range map[string]string{"users": "a user", "the orders": "an order", "SMS codes": "an SMS code", "data": "data"} {
		assert.Equal(t, want, english.Indefinite(text))
	}
}
