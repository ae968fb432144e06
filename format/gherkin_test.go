package format_test

import (
	"context"
	"flag"
	"fmt"
	"strings"
	"testing"

	messages "github.com/cucumber/messages/go/v21"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

var languages = []string{"en", "de", "es", "pt", "fr", "ru", "ja", "zh-CN"}

func TestGherkinLayout(t *testing.T) {
	feature := signupFeature()
	assertGolden(t, "signup.feature", formatOne(t, format.Gherkin{}, feature))
	assertGolden(t, "signup-no-rules.feature", formatOne(t, format.Gherkin{NoRules: true}, feature))
	assertGolden(t, "books.feature", formatOne(t, format.Gherkin{}, booksFeature()))
	assert.Equal(t, signupFeature(), feature, "the input is unchanged")
}

func TestGherkinInEachLanguage(t *testing.T) {
	var all []string
	for _, language := range languages {
		feature := scenario.Feature{Name: "f", Language: language, Background: []scenario.Step{given("g")}, Rules: []scenario.Rule{{
			Name: "r", Scenarios: []scenario.Scenario{
				{Name: "s", Steps: []scenario.Step{when("w"), when("a"), then("t"), {Keyword: parse.Then, But: true, Text: "b"}}},
				{Name: "o", Steps: []scenario.Step{then("<c>")}, Examples: &scenario.Examples{Columns: []string{"c"}, Rows: []scenario.Row{textRow("値")}}},
			},
		}}}
		text := formatOne(t, format.Gherkin{}, feature)
		var types []messages.PickleStepType
		for _, step := range pickles(t, text)[0].Steps {
			types = append(types, step.Type)
		}
		assert.Equal(t, []messages.PickleStepType{"Context", "Action", "Action", "Outcome", "Outcome"}, types, language)
		all = append(all, strings.ReplaceAll(text, "\n\n", "\n"))
	}
	assertGolden(t, "languages.txt", strings.Join(all, "\n"))
}

func TestAKeywordNeverSwallowsAStepsFirstWord(t *testing.T) {
	feature := featureOf(scenario.Scenario{Steps: []scenario.Step{then("le panier est vide"), then("que le total est nul")}})
	feature.Language = "fr"
	assert.Contains(t, formatOne(t, format.Gherkin{}, feature), "Alors que le total est nul")
}

func TestRowsWithOtherTagsGetTheirOwnExamples(t *testing.T) {
	rows := []scenario.Row{textRow("7"), textRow("8"), textRow("65")}
	rows[0].Tags, rows[2].Tags = []string{"negative", "assumed"}, []string{"assumed", "negative", "boundary"}
	text := formatOne(t, format.Gherkin{}, featureOf(scenario.Scenario{
		Name: "<n>", Tags: []string{"boundary"}, Steps: []scenario.Step{then("<n>")}, Examples: &scenario.Examples{Columns: []string{"n"}, Rows: rows},
	}))
	assert.Contains(t, text, `
    @negative @assumed
    Examples:
      | n  |
      | 7  |
      | 65 |

    Examples:
      | n |
      | 8 |
`)
}

func TestSyntaxStaysText(t *testing.T) {
	const text = `@a | b \ c \n \| <tag> # d """ e`
	lines := "first\n@admin only\n# not a comment\nScenario: no\nGiven no\n| a |\n\"\"\""
	withDoc, withTable := given(text+"\r\nsecond line"), when(text)
	withDoc.DocString = &parse.DocString{Content: lines + "\n```\n  indented\n"}
	withTable.Table = [][]string{{text, "two\nlines"}, {"short"}}
	feature := featureOf(scenario.Scenario{
		Name: text, Description: lines, Tags: []string{"@two words"}, Steps: []scenario.Step{withDoc, withTable, then("<v> " + text)},
		Examples: &scenario.Examples{Columns: []string{"v"}, Rows: []scenario.Row{textRow(text + "\nmore")}},
	})
	feature.Description = lines
	written := formatOne(t, format.Gherkin{}, feature)
	assertGolden(t, "syntax.feature", written)

	cases := pickles(t, written)
	require.Len(t, cases, 1)
	require.Len(t, cases[0].Steps, 3)
	assert.Equal(t, text, cases[0].Name)
	assert.Equal(t, text+" second line", cases[0].Steps[0].Text)
	assert.Equal(t, withDoc.DocString.Content, cases[0].Steps[0].Argument.DocString.Content)
	assert.Equal(t, text, cases[0].Steps[1].Argument.DataTable.Rows[0].Cells[0].Value)
	assert.Equal(t, text+"\nmore "+text, cases[0].Steps[2].Text)
}

func TestARowThatATableWouldChangeBecomesAScenario(t *testing.T) {
	text := formatOne(t, format.Gherkin{}, featureOf(scenario.Scenario{
		Name: "A name", Steps: []scenario.Step{then(`"<name>" is <result>`)},
		Examples: &scenario.Examples{Columns: []string{"name", "result"}, Rows: []scenario.Row{
			textRow("<b>", "kept"), textRow("  ", "refused"), textRow("<result>", "kept"), textRow("", "refused"),
		}},
	}))
	var steps []string
	for _, pickle := range pickles(t, text) {
		steps = append(steps, pickle.Steps[0].Text)
	}
	assert.Equal(t, []string{`"<b>" is kept`, `"" is refused`, `"  " is refused`, `"<result>" is kept`}, steps)
}

func TestCucumberFillsInEachRowAsExpandDoes(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"<", ">", "<a>", "<b>", "a", "b", " ", "|", `\`}), 0, 4)
	text := rapid.Map(pieces, func(parts []string) string { return strings.Join(parts, "") })
	row := rapid.Custom(func(t *rapid.T) scenario.Row { return textRow(text.Draw(t, "a"), text.Draw(t, "b")) })
	rapid.Check(t, func(t *rapid.T) {
		outline := scenario.Scenario{
			Name: "(" + text.Draw(t, "name") + ")", Steps: []scenario.Step{then("(" + text.Draw(t, "step") + ")")},
			Examples: &scenario.Examples{
				Columns: []string{"a", rapid.OneOf(rapid.Just("b"), text).Draw(t, "column")}, Rows: rapid.SliceOfN(row, 1, 3).Draw(t, "rows"),
			},
		}
		output, err := format.Gherkin{}.Format(t.Context(), format.Input{Features: []scenario.Feature{featureOf(outline)}})
		require.NoError(t, err)
		var want, got []string
		for _, s := range outline.Expand() {
			want = append(want, s.Name+s.Steps[0].Text)
		}
		for _, pickle := range pickles(t, string(output.Files[0].Content)) {
			got = append(got, pickle.Name+pickle.Steps[0].Text)
		}
		assert.ElementsMatch(t, want, got)
	})
}

func TestLongTextIsKeptWithinWhatGodogReads(t *testing.T) {
	long := strings.Repeat("wörd ", 30_000) + "end"
	text := formatOne(t, format.Gherkin{}, featureOf(scenario.Scenario{Name: long, Steps: []scenario.Step{then(long)}}))

	step := pickles(t, text)[0].Steps[0]
	assert.Equal(t, long, strings.ReplaceAll(step.Argument.DocString.Content, "\n", " "))
	assert.Equal(t, 2, strings.Count(text, " end\n"), "the name is whole in the description")
}

func TestGherkinRefusesWhatItCannotHold(t *testing.T) {
	withDoc := func(content string) scenario.Feature {
		return featureOf(scenario.Scenario{Steps: []scenario.Step{{Keyword: parse.Then, Text: "t", DocString: &parse.DocString{Content: content}}}})
	}
	klingon := withDoc("")
	klingon.Language = "xx"
	for want, feature := range map[string]scenario.Feature{
		`no Gherkin dialect "xx"`: klingon,
		"godog reads at most":     withDoc(strings.Repeat("x", 70_000)),
		"would be read as":        withDoc(`\"\"\" and ` + "\\`\\`\\`"),
	} {
		_, err := format.Gherkin{}.Format(t.Context(), format.Input{Features: []scenario.Feature{feature}})
		assert.ErrorContains(t, err, want)
	}
}

func TestFormattingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := format.Gherkin{}.Format(ctx, format.Input{Features: []scenario.Feature{signupFeature()}})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAnyTextGivesTheSameNumberOfCases(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		require.NoError(t, seed.Value.Set("1"))
	}
	pieces := rapid.SampledFrom([]string{
		"word", " ", "\t", "\n", "\r", "\u2028", "\u3000", "\u00a0", "\xff", "\x00", "|", `\`, "n", `"`, `"""`, "```", `\"\"\"`, "@", "#", "* ",
		"<", ">", "<a>", "<b>", "a", "b", "Scenario:", "Examples:", "Rule:", "Given ", "que ", "qu'", "前提", "シナリオ:", "# language: de",
	})
	text := rapid.Map(rapid.SliceOfN(pieces, 0, 5), func(parts []string) string { return strings.Join(parts, "") })
	step := rapid.Custom(func(t *rapid.T) scenario.Step {
		s := scenario.Step{
			Keyword: rapid.SampledFrom([]parse.Keyword{parse.Given, parse.When, parse.Then}).Draw(t, "keyword"),
			But:     rapid.Bool().Draw(t, "but"), Text: text.Draw(t, "text"),
			Table: rapid.SliceOfN(rapid.SliceOfN(text, 0, 2), 0, 2).Draw(t, "table"),
		}
		if rapid.Bool().Draw(t, "has doc string") {
			s.DocString = &parse.DocString{MediaType: text.Draw(t, "media type"), Content: text.Draw(t, "content")}
		}
		return s
	})
	tags := rapid.SliceOfN(text, 0, 2)
	row := rapid.Custom(func(t *rapid.T) scenario.Row {
		row := textRow(text.Draw(t, "a"), text.Draw(t, "b"))
		row.Tags = tags.Draw(t, "tags")
		return row
	})
	scenarios := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) scenario.Scenario {
		s := scenario.Scenario{
			Criterion: text.Draw(t, "criterion"), Name: text.Draw(t, "name"), Description: text.Draw(t, "description"),
			Tags: tags.Draw(t, "tags"), Steps: rapid.SliceOfN(step, 0, 3).Draw(t, "steps"), Postconditions: tags.Draw(t, "postconditions"),
		}
		if rapid.Bool().Draw(t, "is outline") {
			columns := []string{"a", rapid.OneOf(rapid.Just("b"), text).Draw(t, "column")}
			s.Examples = &scenario.Examples{Columns: columns, Rows: rapid.SliceOfN(row, 1, 3).Draw(t, "rows")}
		}
		return s
	}), 1, 2)

	rapid.Check(t, func(t *rapid.T) {
		feature := scenario.Feature{
			Name: text.Draw(t, "name"), Description: text.Draw(t, "description"), Tags: tags.Draw(t, "tags"),
			Language: rapid.SampledFrom(languages).Draw(t, "language"), Background: rapid.SliceOfN(step, 0, 2).Draw(t, "background"),
			Scenarios: scenarios.Draw(t, "scenarios"),
			Rules: []scenario.Rule{{
				Name: text.Draw(t, "rule"), Description: text.Draw(t, "about"), Tags: tags.Draw(t, "rule tags"), Scenarios: scenarios.Draw(t, "ruled"),
			}},
		}
		output, err := format.Gherkin{NoRules: rapid.Bool().Draw(t, "no rules")}.Format(t.Context(), format.Input{Features: []scenario.Feature{feature}})
		require.NoError(t, err)
		assert.Len(t, pickles(t, string(output.Files[0].Content)), len(feature.Cases()))
	})
}

func TestTheFirstFeatureThatFailsIsNamed(t *testing.T) {
	features := make([]scenario.Feature, 50)
	for i := range features {
		features[i] = signupFeature()
		if features[i].Name = fmt.Sprint("f", i); i >= 20 {
			features[i].Language = "xx"
		}
	}
	_, err := format.Gherkin{}.Format(t.Context(), format.Input{Features: features})
	assert.ErrorContains(t, err, "signup/f20.feature: ")
}
