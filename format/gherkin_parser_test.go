package format_test

import (
	"strings"
	"testing"

	gherkin "github.com/cucumber/gherkin/go/v26"
	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/qagen/qagen/internal/gherkinparse"
)

func TestTheQuickReadingIsTheOfficialOne(t *testing.T) {
	tagLine := rapid.StringMatching(`[ \t]?@[ab@ #é\t]{0,7}`)
	other := rapid.SampledFrom([]string{
		"", " ", "# note", "  Rule: r", "Background:", "Scenario: s", "Scénario: s", "Scenario Outline: <a>", "Examples:", "Given g", " * g", "But b",
		"Et que e", "Alors a", "| a | b |", "| 1 |", `"""`, "prose",
	})
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.OneOf(tagLine, other, other), 0, 8).Draw(t, "lines")
		text := rapid.SampledFrom([]string{"Feature: f\n", "@a @b\nFeature: f\nScenario: s\n", "# language: fr\nFonctionnalité: f\nScénario: s\n"}).Draw(t, "start") +
			strings.Join(lines, rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))
		want, wantErr := gherkin.ParseGherkinDocument(strings.NewReader(text), func() string { return "" })
		got, err := gherkinparse.Document(text)
		assert.Equal(t, wantErr, err)
		assert.Equal(t, want, got)
	})
}
