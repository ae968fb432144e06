package scenario_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

func generate(t *testing.T, criteria string) (coverage.Plan, scenario.Feature) {
	t.Helper()
	document, _, err := parse.Markdown{}.Parse(t.Context(), parse.Source{Name: "rules.md", Content: []byte("## R-1 Rules\nAcceptance criteria:\n" + criteria)})
	require.NoError(t, err)
	engine, err := coverage.NewEngine(coverage.Options{Level: coverage.Exhaustive})
	require.NoError(t, err)
	plan, err := engine.Analyze(t.Context(), []parse.Document{document})
	require.NoError(t, err)
	suite, err := scenario.RuleGenerator{}.Generate(t.Context(), plan)
	require.NoError(t, err)
	require.Len(t, suite.Features, 1)
	return plan, suite.Features[0]
}

func TestEachObligationIsOneCaseWithItsOwnName(t *testing.T) {
	plan, feature := generate(t, `1. The title must be 3 to 9 characters long.
2. When the bell rings, the door opens.
3. When the bell rings, the lamp is lit.
4. When the bell rings, the lamp is lit for a minute.
5. The title is required.
`)
	var want, got []string
	for _, obligation := range plan.Obligations {
		want = append(want, obligation.ID)
	}
	names, ids := map[string]bool{}, map[string]bool{}
	for _, c := range feature.Cases() {
		got, names[c.Title], ids[c.ID] = append(got, c.Obligations...), true, true
		assert.Contains(t, c.Tags, c.Criterion)
		assert.Contains(t, c.Tags, string(c.Kind))
	}
	assert.ElementsMatch(t, want, got)
	assert.Len(t, names, len(want))
	assert.Len(t, ids, len(want))
	assert.True(t, names["The bell rings: the lamp is lit"])
}

func TestRowsKeepTheirValuesTyped(t *testing.T) {
	_, feature := generate(t, "1. The tip must be at most $5.\n")
	examples := feature.Rules[0].Scenarios[0].Examples
	assert.Equal(t, []string{"amount", "result"}, examples.Columns)
	last := examples.Rows[len(examples.Rows)-1]
	assert.Equal(t, []parse.Value{parse.Number(5.01), parse.Text("refused")}, last.Values)
}

func TestAColumnNeverCapturesTheAuthorsBrackets(t *testing.T) {
	_, feature := generate(t, "1. When the tool prints `<length>` and `<result>`, the label must be at most 5 characters long.\n")
	for _, c := range feature.Cases() {
		assert.Equal(t, "the tool prints `<length>` and `<result>`", c.Steps[0].Action.Text)
	}
}

func TestALongNameIsCutAndItsStepIsNot(t *testing.T) {
	text := "the footer shows " + strings.Repeat("the next word, ", 20) + "and the year"
	_, feature := generate(t, "1. "+text+"\n")
	written := feature.Rules[0].Scenarios[0]
	assert.LessOrEqual(t, len([]rune(written.Name)), 112)
	assert.Equal(t, text, written.Steps[0].Text)
}

func TestTheAuthorsOutlineStaysOne(t *testing.T) {
	_, feature := generate(t, "```gherkin\nScenario Outline: Count\n  When I add <n> jars\n  Then the shelf holds <n>\n\n  Examples:\n    | n |\n    | 007 |\n    | 2 |\n```\n")
	require.Len(t, feature.Scenarios, 1)
	assert.Equal(t, "Count: <n>", feature.Scenarios[0].Name)
	assert.Equal(t, []parse.Value{parse.Text("007")}, feature.Scenarios[0].Examples.Rows[0].Values)
	assert.Equal(t, []parse.Value{parse.Number(2)}, feature.Scenarios[0].Examples.Rows[1].Values)
}

func TestAnObligationWithoutASketchIsStated(t *testing.T) {
	suite, err := scenario.RuleGenerator{}.Generate(t.Context(), coverage.Plan{
		Documents:   []parse.Document{{Requirements: []parse.Requirement{{ID: "R", Criteria: []parse.Criterion{{ID: "R.1", Text: "Be brief."}}}}}},
		Obligations: []coverage.Obligation{{ID: "mine", Criterion: "R.1", Summary: "the reply fits one line"}},
	})
	require.NoError(t, err)
	written := suite.Features[0].Rules[0].Scenarios[0]
	assert.Equal(t, []scenario.Step{{Keyword: parse.Then, Text: "the reply fits one line"}}, written.Steps)
	assert.Equal(t, []string{"mine"}, written.Obligations)
}
