package format_test

import (
	"bytes"
	"html"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

func TestMarkdownLayout(t *testing.T) {
	assertGolden(t, "signup.md", formatOne(t, format.Markdown{}, signupFeature()))
	assertGolden(t, "books.md", formatOne(t, format.Markdown{}, booksFeature()))
}

func TestMarkdownShowsTextAsWritten(t *testing.T) {
	renderer := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough))
	for _, text := range []string{
		"a | b", `a \| b \`, "<script>alert(1)</script>", "*a* _b_ __c__ snake_case ~~d~~ é_f_", "`code`", "[a](b) ![c](d)",
		"# title #", "- item", "1. item", "2) item", "---", "> quote", "&amp; &#35;", "```",
	} {
		feature := featureOf(scenario.Scenario{Name: text, Description: text, Steps: []scenario.Step{given(text), when(text), then(text)}})
		var page bytes.Buffer
		require.NoError(t, renderer.Convert([]byte(formatOne(t, format.Markdown{}, feature)), &page))
		assert.Equal(t, 5, strings.Count(page.String(), ">"+html.EscapeString(text)+"</"), page.String())
	}
}

func TestMarkdownShowsBlankTestData(t *testing.T) {
	feature := featureOf(scenario.Scenario{Data: []scenario.Datum{{Name: "name", Value: parse.Text("  ")}}})
	assert.Contains(t, formatOne(t, format.Markdown{}, feature), `- name: "  "`)
}
