package coverage_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
)

func answered(t *testing.T, file, markdown string) coverage.Plan {
	t.Helper()
	answers, err := coverage.ReadAnswers([]byte("version: 1\n" + file))
	require.NoError(t, err)
	return analyze(t, coverage.Options{Answers: answers}, markdown)
}

func TestAnAnswerRewordsItsCriterion(t *testing.T) {
	markdown := story("The cart holds several items.")
	question := analyze(t, coverage.Options{}, markdown).Questions[0]
	plan := answered(t, "answers:\n  "+question.ID+": The cart holds at most 9 items.\n", markdown)
	assert.Empty(t, plan.Questions)
	assert.Empty(t, plan.Diagnostics)
	assert.Equal(t, map[float64]coverage.Expectation{9: coverage.Success, 10: coverage.Refusal}, probesOf(plan))
	assert.True(t, plan.Readings[0].Corrected)
	assert.Equal(t, "The cart holds several items.", criteriaOf(plan)[0].Text)
}

func TestAnAnswerGivesAStoryItsFirstCriterion(t *testing.T) {
	markdown := "## US-1 Search\nAs a reader, I want to search the archive so that I find old posts.\n"
	question := analyze(t, coverage.Options{}, markdown).Questions[0]
	plan := answered(t, "answers:\n  "+question.ID+": Given an old post, when I search for its title, then it is listed.\n", markdown)
	assert.Equal(t, "    Given an old post / When I search for its title / Then it is listed (example success)\n", transcript(plan, "US-1"))
}

func TestAConfirmedObligationIsNoLongerAssumed(t *testing.T) {
	negative := analyze(t, coverage.Options{}, story(doorRule)).Obligations[1]
	require.True(t, negative.Assumed)
	plan := answered(t, "confirmed: ["+negative.ID+"]\n", story(doorRule))
	assert.False(t, plan.Obligations[1].Assumed)
	assert.True(t, plan.Obligations[2].Assumed)
}

func TestCorrections(t *testing.T) {
	const criterion = "Tags stop at 30."
	for correction, want := range map[string]string{
		`as: A tag has at most 30 characters.`: "" +
			"    When a tag has 30 characters / Then the tag is accepted (boundary success)\n" +
			"    When a tag has 31 characters / Then the tag is refused (boundary refusal)\n",
		`limits: [{subject: tag, op: "<=", value: 30, unit: characters}]`: "" +
			"    When the tag is 30 characters long / Then the tag is accepted (boundary success)\n" +
			"    When the tag is 31 characters long / Then the tag is refused (boundary refusal)\n",
		`{limits: [{subject: age, op: ">", value: 30, unit: days, kind: threshold}], outcome: the tag is archived}`: "" +
			"    Given the age is 30 days / Then the tag is not archived (boundary absence assumed)\n" +
			"    Given the age is 31 days / Then the tag is archived (boundary success)\n",
		`{conditions: [the list is full, the post is locked], logic: or, outcome: the field is hidden}`: "" +
			"    Given the list is full / Given the post is not locked / Then the field is hidden (decision success)\n" +
			"    Given the list is not full / Given the post is locked / Then the field is hidden (decision success)\n" +
			"    Given the list is not full / Given the post is not locked / Then the field is not hidden (decision absence assumed)\n",
	} {
		for _, key := range []string{"R-1.1", `"tags stop at 30"`} {
			plan := answered(t, "readings:\n  "+key+":\n    "+correction+"\n", story(criterion))
			assert.Equal(t, want, transcript(plan, "R-1.1"), correction)
			assert.Empty(t, plan.Diagnostics)
		}
	}
}

func TestAnEmptyListSaysThatThereAreNone(t *testing.T) {
	plan := answered(t, "readings:\n  R-1.1: {limits: []}\n  R-1.2: {conditions: []}\n", story(lengthRule, doorRule))
	assert.Equal(t, map[string]int{"R-1.1": 1, "R-1.2": 1}, countByCriterion(plan.Obligations))
	assert.Empty(t, plan.Readings[0].Limits)
	assert.Empty(t, plan.Readings[1].Conditions)
}

func TestEntriesThatMatchNothingAreNamed(t *testing.T) {
	plan := answered(t, "answers: {Q-1: New words.}\nconfirmed: [O-1]\nreadings: {R-9: {as: New words.}, '': {as: New words.}}\n", story(plainRule))
	var messages []string
	for _, diagnostic := range plan.Diagnostics {
		messages = append(messages, diagnostic.Message)
	}
	assert.Equal(t, []string{
		`the answer to "Q-1" matches no question`, `the confirmed ID "O-1" matches no obligation`,
		`the reading of "" matches no criterion`, `the reading of "R-9" matches no criterion`,
	}, messages)
}

func TestReadAnswersNamesTheCause(t *testing.T) {
	for file, want := range map[string]string{
		"answers: {}":                                      `must have the line "version: 1"`,
		"version: 2\nnovel: true":                          "version 2 needs a newer qagen",
		"version: 1\nwithdrawn: !a b":                      `starts with "!"`,
		"version: 1\nanswer: {}":                           `unknown field "answer"`,
		"version: 1\nconfirmed: [":                         "[2:",
		"PK\x03\x04\x00\x00\x00\x01\x02\x00\x00\x07\x08":   "not text",
		"version: 1\nreadings: {A: {logic: xor}}":          `unknown logic "xor"`,
		"version: 1\nreadings: {A: {limits: [{op: '<'}]}}": "a limit needs a subject",
	} {
		_, err := coverage.ReadAnswers([]byte(file))
		require.ErrorContains(t, err, want)
	}
	for _, file := range []string{"", "# nothing yet\n", "\ufeffversion: 1\r\nconfirmed: []\r\n"} {
		_, err := coverage.ReadAnswers([]byte(file))
		assert.NoError(t, err, file)
	}
}
