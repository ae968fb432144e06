package scenario_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/leaktest"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true", "rapid.checks": "25"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	leaktest.Main(m)
}

func planNamed(tb testing.TB, name, markdown string) coverage.Plan {
	tb.Helper()
	document, _, err := parse.Markdown{}.Parse(tb.Context(), parse.Source{Name: name, Content: []byte(markdown)})
	require.NoError(tb, err)
	engine, err := coverage.NewEngine(coverage.Options{})
	require.NoError(tb, err)
	plan, err := engine.Analyze(tb.Context(), []parse.Document{document})
	require.NoError(tb, err)
	return plan
}

// written makes a scenario of lines that start with their keywords.
func written(name string, lines []string, obligations ...string) scenario.Scenario {
	s := scenario.Scenario{Name: name, Obligations: obligations}
	var phase parse.Keyword
	for _, line := range lines {
		keyword, text, _ := strings.Cut(line, " ")
		if keyword != "And" && keyword != "But" {
			phase = parse.Keyword(keyword)
		}
		s.Steps = append(s.Steps, scenario.Step{Keyword: phase, Text: text})
	}
	return s
}

func featureOf(scenarios ...scenario.Scenario) scenario.Feature {
	return scenario.Feature{Scenarios: scenarios}
}

func scenariosOf(features ...scenario.Feature) []scenario.Scenario {
	var all []scenario.Scenario
	for _, feature := range features {
		all = append(all, feature.Scenarios...)
		for _, rule := range feature.Rules {
			all = append(all, rule.Scenarios...)
		}
	}
	return all
}

func verify(tb testing.TB, plan coverage.Plan, features ...scenario.Feature) scenario.Verdict {
	tb.Helper()
	verdict, err := scenario.Verify(tb.Context(), plan, features...)
	require.NoError(tb, err)
	return verdict
}
