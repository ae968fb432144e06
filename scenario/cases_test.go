package scenario_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

func TestCasesOfAnAPIFeature(t *testing.T) {
	background := []scenario.Step{
		{Keyword: parse.Given, Text: "I am authorized", Action: "http.authorize"},
		{Keyword: parse.Given, Text: `an "author" exists`, Action: "http.fixture", Args: []scenario.Datum{{Name: "resource", Value: parse.Text("author")}}},
		{Keyword: parse.Given, Text: `a request to "POST /books" with:`, DocString: &parse.DocString{MediaType: "json", Content: `{"pages": 120}`}},
	}
	send := scenario.Step{Keyword: parse.When, Text: `I send it with "pages" set to 0`, Action: "http.send", Args: []scenario.Datum{{Name: "pages", Value: parse.Number(0)}}}
	checks := []scenario.Step{
		{Keyword: parse.Then, Text: "the status is 400", Action: "http.status", Args: []scenario.Datum{{Name: "status", Value: parse.Number(400)}}},
		{Keyword: parse.Then, Text: "the response matches the API description", Action: "http.conforms"},
	}
	feature := scenario.Feature{
		Requirement: "post-books", Name: "POST /books", Tags: []string{"post-books"}, Background: background,
		Scenarios: []scenario.Scenario{{
			ID: "s1", Criterion: "post-books.pages", Name: "A book with 0 pages is refused", Description: "The minimum is 1.",
			Kind: coverage.Boundary, Priority: parse.High, Source: parse.Position{File: "api.yaml", Line: 31},
			Tags: []string{"boundary", "negative"}, Steps: append([]scenario.Step{send}, checks...),
			Postconditions: []string{"no book was created"}, Data: send.Args, Obligations: []string{"o1"},
		}},
	}

	assert.Equal(t, []scenario.Case{{
		ID: "s1", Requirement: "post-books", Criterion: "post-books.pages",
		Title: "A book with 0 pages is refused", Description: "The minimum is 1.",
		Kind: coverage.Boundary, Priority: parse.High, Source: parse.Position{File: "api.yaml", Line: 31},
		Preconditions: background, Steps: []scenario.CaseStep{{Action: &send, Expected: checks}},
		Postconditions: []string{"no book was created"}, Data: send.Args,
		Tags: []string{"post-books", "boundary", "negative", "post-books.pages"}, Obligations: []string{"o1"},
	}}, feature.Cases())
}

func TestCaseStepsKeepTheirOrder(t *testing.T) {
	steps := []scenario.Step{
		{Keyword: parse.Then, Text: "the cart is empty"},
		{Keyword: parse.Given, Text: "a product is in stock"},
		{Keyword: parse.When, Text: "it is added"},
		{Keyword: parse.Then, Text: "the cart holds it"},
	}
	cases := scenario.Feature{Scenarios: []scenario.Scenario{{Steps: steps}}}.Cases()

	require.Len(t, cases, 1)
	assert.Empty(t, cases[0].Preconditions)
	assert.Equal(t, []scenario.CaseStep{{Expected: steps[:1]}, {Action: &steps[1]}, {Action: &steps[2], Expected: steps[3:]}}, cases[0].Steps)
}

func pagesOutline() scenario.Scenario {
	return scenario.Scenario{
		ID: "s", Name: "<pages> pages are <result>", Kind: coverage.Boundary, Priority: parse.Medium, Tags: []string{"boundary"},
		Steps: []scenario.Step{{
			Keyword: parse.When, Text: "I send <pages> in a <form>",
			DocString: &parse.DocString{Content: `{"pages": <pages>}`}, Table: [][]string{{"<result>"}},
			Args: []scenario.Datum{{Name: "pages", Value: parse.Text("<pages>")}, {Name: "note", Value: parse.Text("<pages> pages")}},
		}},
		Postconditions: []string{"it stays <result>"},
		Examples: &scenario.Examples{Columns: []string{"pages", "result"}, Rows: []scenario.Row{
			{Values: []parse.Value{parse.Number(0), parse.Text("refused")}, Kind: coverage.Negative, Priority: parse.High, Tags: []string{"assumed"}, Obligations: []string{"o0"}},
			{Values: []parse.Value{parse.Text("<result>"), parse.Text("kept")}, Obligations: []string{"o1"}},
		}},
	}
}

func TestEachOutlineRowIsACase(t *testing.T) {
	feature := scenario.Feature{Tags: []string{"B-1"}, Rules: []scenario.Rule{
		{Criterion: "B-1.1", Tags: []string{"B-1.1"}, Scenarios: []scenario.Scenario{pagesOutline()}},
	}}
	cases := feature.Cases()

	require.Len(t, cases, 2)
	first, second := cases[0], cases[1]
	assert.Equal(t, "0 pages are refused", first.Title)
	assert.Equal(t, "B-1.1", first.Criterion)
	assert.Equal(t, &scenario.Step{
		Keyword: parse.When, Text: "I send 0 in a <form>", DocString: &parse.DocString{Content: `{"pages": 0}`}, Table: [][]string{{"refused"}},
		Args: []scenario.Datum{{Name: "pages", Value: parse.Number(0)}, {Name: "note", Value: parse.Text("0 pages")}},
	}, first.Steps[0].Action)
	assert.Equal(t, []string{"it stays refused"}, first.Postconditions)
	assert.Equal(t, []scenario.Datum{{Name: "pages", Value: parse.Number(0)}, {Name: "result", Value: parse.Text("refused")}}, first.Data)
	assert.Equal(t, []string{"B-1", "B-1.1", "boundary", "assumed"}, first.Tags)
	assert.Equal(t, []string{"o0"}, first.Obligations)
	assert.Equal(t, coverage.Negative, first.Kind)
	assert.Equal(t, parse.High, first.Priority)

	assert.Equal(t, "<result> pages are kept", second.Title, "a value is not filled in again")
	assert.Equal(t, coverage.Boundary, second.Kind)
	assert.Equal(t, parse.Medium, second.Priority)
	assert.Equal(t, pagesOutline(), feature.Rules[0].Scenarios[0], "the outline is unchanged")
}

func TestRowIDsAreUniqueAndOutliveOtherRows(t *testing.T) {
	outline := pagesOutline()
	before := outline.Expand()
	last := outline.Examples.Rows[1]
	outline.Examples.Rows = []scenario.Row{last, last, {}}
	after := outline.Expand()

	assert.NotEqual(t, before[0].ID, before[1].ID)
	assert.Equal(t, before[1].ID, after[0].ID)
	assert.NotEqual(t, after[0].ID, after[1].ID)
	assert.Equal(t, "null pages are null", after[2].Name)
}
