package codegen_test

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario"
)

// outline has one step, and a row for each value of its column "v". With none it is a plain scenario.
func outline(keyword parse.Keyword, text string, values ...string) scenario.Scenario {
	s := scenario.Scenario{Steps: []scenario.Step{{Keyword: keyword, Text: text}}}
	if len(values) > 0 {
		s.Examples = &scenario.Examples{Columns: []string{"v"}}
	}
	for _, value := range values {
		s.Examples.Rows = append(s.Examples.Rows, scenario.Row{Values: []parse.Value{parse.Text(value)}})
	}
	return s
}

func when(text string, values ...string) scenario.Scenario {
	return outline(parse.When, text, values...)
}

func suiteOf(scenarios ...scenario.Scenario) []scenario.Feature {
	return []scenario.Feature{{Scenarios: scenarios}}
}

func TestDefinitions(t *testing.T) {
	manual := when("the tests pass")
	manual.Tags = []string{scenario.TagManual}
	for want, scenarios := range map[string][]scenario.Scenario{
		`[When] ^(\d+) items$ int`:                           {when("<v> items", "1", "20"), when("5 items")},
		`[When] ^it is (-?\d+)$ int`:                         {when("it is <v>", "-1", "0")},
		`[When] ^agent (\d+(?:[.,]\d+)*)$ text`:              {when("agent 007"), when("agent 1")},
		`[When] ^it weighs (\d+(?:\.\d+)?) kg$ float`:        {when("it weighs <v>", "2 kg", "2.001 kg")},
		`[When] ^I type "([^"]*)"$ text`:                     {when(`I type "<v>"`, "", "5 x")},
		`[When] ^FR-001 is in utf8$`:                         {when("FR-001 is in utf8"), manual},
		`[When] ^it rains$ | [When] ^it snows$`:              {when("<v>", "it rains", "it snows")},
		`[When] ^it is (on|off)$ text`:                       {when("it is on"), when("it is <v>", "on", "off")},
		`[Given When] ^it is open$ | [Then] ^it is open$`:    {when("it is open"), outline(parse.Then, "it is open"), outline(parse.Given, "it is open")},
		`[When] ^it is free$ | [When] ^it is (\d+) EUR$ int`: {when("it is <v>", "free", "4 EUR")},
	} {
		var got []string
		for _, d := range codegen.NewStepSet(suiteOf(scenarios...), nil).Definitions {
			line := fmt.Sprint(d.Keywords, " ", d.Pattern)
			for _, p := range d.Params {
				line += " " + string(p.Type)
			}
			got = append(got, line)
		}
		assert.Equal(t, want, strings.Join(got, " | "))
	}
}

func TestNewPatternsKeepClearOfEarlierOnes(t *testing.T) {
	for _, c := range [][]string{
		{`^pay (\d+)$`, `^pay (\d+\.\d+)$`, "pay 5.50", "pay 6.50"},
		{`^pay (\d+)$`, `^pay -1$`, "pay -1"},
		{`^pay 5$`, `^pay 6$ ^pay 8$`, "pay 5", "pay 6", "pay 8"},
		{`^pay (\d+\.\d+)$`, `^pay (\d+)$`, "pay 5", "pay 5.50"},
	} {
		var scenarios []scenario.Scenario
		for _, text := range c[2:] {
			scenarios = append(scenarios, when(text))
		}
		var got []string
		defined := func(_ parse.Keyword, text string) bool { return regexp.MustCompile(c[0]).MatchString(text) }
		for _, d := range codegen.NewStepSet(suiteOf(scenarios...), defined).Definitions {
			got = append(got, d.Pattern)
		}
		assert.Equal(t, c[1], strings.Join(got, " "))
	}
}

// Definitions are added in two rounds, as by two runs.
func TestEachStepMatchesExactlyOneDefinition(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		require.NoError(t, seed.Value.Set("1"))
	}
	words := func(parts ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 4), func(drawn []string) string { return strings.Join(drawn, "") })
	}
	parts := []string{"a", "b", " ", "1", "07", "2.5", "-", ",", ".", `"`, "(", "é", "a "}
	scenarios := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) scenario.Scenario {
		keyword := rapid.SampledFrom([]parse.Keyword{parse.Given, parse.When, parse.Then}).Draw(t, "keyword")
		return outline(keyword, words(append(parts, "<v>", "<v>")...).Draw(t, "text"), rapid.SliceOfN(words(parts...), 0, 3).Draw(t, "values")...)
	}), 1, 25)
	rapid.Check(t, func(t *rapid.T) {
		var all []scenario.Scenario
		var definitions []*codegen.Definition
		patterns := map[*codegen.Definition]*regexp.Regexp{}
		matching := func(keyword parse.Keyword, text string) []*codegen.Definition {
			return slices.DeleteFunc(slices.Clone(definitions), func(d *codegen.Definition) bool {
				return !slices.Contains(d.Keywords, keyword) || !patterns[d].MatchString(text)
			})
		}
		for range 2 {
			all = append(all, scenarios.Draw(t, "scenarios")...)
			set := codegen.NewStepSet(suiteOf(all...), func(keyword parse.Keyword, text string) bool { return len(matching(keyword, text)) > 0 })
			for _, d := range set.Definitions {
				definitions, patterns[d] = append(definitions, d), regexp.MustCompile(d.Pattern)
			}
			for _, c := range suiteOf(all...)[0].Cases() {
				step := c.AllSteps()[0]
				found := matching(step.Keyword, step.Text)
				require.Len(t, found, 1, step.Text)
				if d := set.Of(step); d != nil {
					require.Same(t, found[0], d)
				}
				groups := patterns[found[0]].FindStringSubmatch(step.Text)[1:]
				require.Len(t, groups, len(found[0].Params))
				for i, p := range found[0].Params {
					if _, err := strconv.Atoi(groups[i]); p.Type == codegen.Int {
						require.NoError(t, err)
					}
				}
			}
		}
	})
}
