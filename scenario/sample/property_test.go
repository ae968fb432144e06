package sample_test

import (
	"flag"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/leaktest"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/scenario/sample"
	"github.com/qagen/qagen/scenario/sample/fake"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true", "rapid.checks": "60"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	leaktest.Main(m)
}

// The rules are judged here by their own patterns, and not by [sample.Need.Check].
func TestAValueBreaksOnlyTheLimitThatItProbes(t *testing.T) {
	type rule struct {
		text string
		met  func(string) bool
	}
	optional := []rule{
		{"The %s must contain at least one digit.", regexp.MustCompile(`\d`).MatchString},
		{"The %s must include an uppercase letter.", regexp.MustCompile(`[A-Z]`).MatchString},
		{"The %s must contain at least 2 special characters.", regexp.MustCompile(`[^\pL\d ].*[^\pL\d ]`).MatchString},
	}
	rapid.Check(t, func(t *rapid.T) {
		field := rapid.SampledFrom([]string{"password", "username", "title", "description", "name", "comment"}).Draw(t, "field")
		least := rapid.IntRange(6, 40).Draw(t, "least")
		most := least + rapid.IntRange(1, 300).Draw(t, "range")
		rules := []rule{
			{fmt.Sprintf("The %%s must be %d to %d characters long.", least, most), func(text string) bool {
				return utf8.RuneCountInString(text) >= least && utf8.RuneCountInString(text) <= most
			}},
			{"The %s is required.", func(text string) bool { return strings.TrimSpace(text) != "" }},
		}
		rules = append(rules, rapid.SliceOfDistinct(rapid.SampledFrom(optional), func(r rule) string { return r.text }).Draw(t, "rules")...)
		var criteria []string
		for _, r := range rules {
			criteria = append(criteria, fmt.Sprintf(r.text, field))
		}
		plan, suite := generate(t, coverage.Options{}, requirement("R-1", criteria...))
		options := sample.Options{Source: fake.Source{}, Seed: rapid.Uint64().Draw(t, "seed")}
		values := valuesOf(t, options, plan, suite)
		for _, o := range plan.Obligations {
			require.Contains(t, values, o.Summary)
			text := values[o.Summary].String()
			for i, r := range rules {
				probed := o.Expect == coverage.Refusal && o.Criterion == fmt.Sprintf("R-1.%d", i+1)
				if text != "" || probed {
					require.Equal(t, !probed, r.met(text), "%s: %q under %q", o.Summary, text, criteria[i])
				}
			}
			if o.Criterion == "R-1.1" {
				require.Equal(t, int(*o.Probe), utf8.RuneCountInString(text))
			}
		}
		filled, err := sample.Examples(t.Context(), plan, suite, options)
		require.NoError(t, err)
		verdict, err := scenario.Verify(t.Context(), plan, filled.Features...)
		require.NoError(t, err)
		require.Empty(t, verdict.Faults)
	})
}
