package format_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"testing"

	gherkin "github.com/cucumber/gherkin/go/v26"
	messages "github.com/cucumber/messages/go/v21"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

var update = flag.Bool("update", false, "rewrite the expected files")

func assertGolden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
	}
	want, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, string(want), got)
}

func formatOne(t *testing.T, formatter format.Formatter, feature scenario.Feature) string {
	t.Helper()
	output, err := formatter.Format(t.Context(), format.Input{Features: []scenario.Feature{feature}})
	require.NoError(t, err)
	require.Len(t, output.Files, 1)
	return string(output.Files[0].Content)
}

// pickles gives the cases that Cucumber would run.
func pickles(t require.TestingT, text string) []*messages.Pickle {
	noID := func() string { return "" }
	document, err := gherkin.ParseGherkinDocument(bytes.NewReader([]byte(text)), noID)
	require.NoError(t, err, text)
	return gherkin.Pickles(*document, "", noID)
}

func given(text string) scenario.Step { return scenario.Step{Keyword: parse.Given, Text: text} }
func when(text string) scenario.Step  { return scenario.Step{Keyword: parse.When, Text: text} }
func then(text string) scenario.Step  { return scenario.Step{Keyword: parse.Then, Text: text} }

func featureOf(scenarios ...scenario.Scenario) scenario.Feature {
	return scenario.Feature{Requirement: "R-1", Name: "Feature", Scenarios: scenarios}
}

func textRow(values ...string) scenario.Row {
	var row scenario.Row
	for _, value := range values {
		row.Values = append(row.Values, parse.Text(value))
	}
	return row
}

func signupFeature() scenario.Feature {
	length := func(n float64, result string) scenario.Row {
		return scenario.Row{Values: []parse.Value{parse.Number(n), parse.Text(result)}}
	}
	source := parse.Position{File: "/home/ann/docs/signup.md", Line: 5}
	return scenario.Feature{
		Requirement: "REG-1", Document: "signup", Name: "Create an account", Tags: []string{"REG-1"}, Source: source,
		Description: "As a visitor, I want to create an account so that I can place orders.",
		Rules: []scenario.Rule{
			{Criterion: "REG-1.1", Name: "The password must be 8 to 64 characters long", Tags: []string{"REG-1.1"}, Scenarios: []scenario.Scenario{{
				ID: "length", Name: "A password of <length> characters is <result>", Tags: []string{"boundary"},
				Kind: coverage.Boundary, Priority: parse.High, Source: source,
				Steps:    []scenario.Step{when("the password is <length> characters long"), then("the password is <result>")},
				Examples: &scenario.Examples{Columns: []string{"length", "result"}, Rows: []scenario.Row{length(7, "refused"), length(8, "accepted")}},
			}}},
			{
				Criterion: "REG-1.2", Name: "If the visitor accepts the terms and confirms the email, the system activates the account",
				Description: "The terms are those of the visitor's country.", Tags: []string{"REG-1.2"},
				Scenarios: []scenario.Scenario{{
					ID: "terms", Name: "The visitor does not accept the terms", Tags: []string{"negative", "assumed"},
					Kind: coverage.Negative, Priority: parse.Medium, Source: source,
					Steps: []scenario.Step{
						given("the visitor does not accept the terms"), when("the visitor confirms the email"), then("the system does not activate the account"),
					},
					Postconditions: []string{"the visitor can still accept the terms"},
				}},
			},
			{Criterion: "REG-1.4", Name: "The form should feel fast", Tags: []string{"REG-1.4"}},
		},
	}
}

func booksFeature() scenario.Feature {
	request := given(`a request to "POST /books" with:`)
	request.DocString = &parse.DocString{MediaType: "json", Content: `{"authorId": "${author.id}", "title": "Winter roads", "pages": 120}`}
	headers := then("the response has the headers:")
	headers.Table = [][]string{{"name", "value"}, {"Content-Type", "application/json"}}
	return scenario.Feature{
		Requirement: "post-books", Name: "POST /books",
		Background: []scenario.Step{given("I am authorized"), given(`an "author" exists`), request},
		Scenarios: []scenario.Scenario{{
			ID: "pages", Criterion: "post-books.pages", Name: "A book with 0 pages is refused", Description: "The minimum is 1.",
			Tags: []string{"boundary", "negative"},
			Steps: []scenario.Step{
				when(`I send it with "pages" set to 0`), then("the status is 400"), headers,
				{Keyword: parse.Then, But: true, Text: "no book is created"},
			},
		}},
	}
}
