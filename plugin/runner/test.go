package runner

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/qagen/qagen/scenario/results"
)

// Test runs the scenarios as subtests of t, named feature/scenario. A slash in
// either name becomes a space. Only the scenarios that -run and -skip select are executed.
//
// A failed or blocked scenario fails its subtest, and a skipped or known one skips
// it. t itself fails for the errors of [Run], and if every scenario was skipped.
func Test(t *testing.T, config Config) results.Run {
	t.Helper()
	s, err := start(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	var selected []*testCase
	for rest := s.cases; len(rest) > 0; {
		first := rest[0].result
		end := slices.IndexFunc(rest, func(c *testCase) bool { return c.result.File != first.File })
		if end < 0 {
			end = len(rest)
		}
		t.Run(subtestName(cmp.Or(first.Feature, first.File)), func(t *testing.T) {
			t.Helper()
			selected = append(selected, s.testFeature(t, rest[:end])...)
		})
		rest = rest[end:]
	}
	run, err := s.finish(selected)
	for _, fixed := range run.Fixed {
		t.Logf("%s: %s: in the baseline, but passing now", path.Join(config.Dir, fixed.File), fixed.Scenario)
	}
	switch counts := run.Counts(); {
	case err != nil:
		t.Errorf("%s; stopped early: %v", counts, err)
	case counts.Skipped == len(s.cases):
		t.Errorf("%s; nothing was checked. The first reason: %s", counts, run.Scenarios[0].Reason)
	default:
		t.Log(counts)
	}
	return run
}

// testFeature gives the cases that go test selected.
func (s *session) testFeature(t *testing.T, cases []*testCase) []*testCase {
	t.Helper()
	selected := make([]*testCase, len(cases))
	inParallel(len(cases), s.config.Concurrency, func(i int) {
		c := cases[i]
		t.Run(subtestName(c.result.Name), func(t *testing.T) {
			selected[i] = c
			s.run(t.Context(), c)
			switch result := c.result; result.Status {
			case results.Failed, results.Blocked:
				t.Errorf("%s:%d: %s", path.Join(s.config.Dir, result.File), result.Line, result.Explain())
			case results.Skipped, results.Known:
				t.Skip(result.Explain())
			case results.Passed:
			}
		})
	})
	return slices.DeleteFunc(selected, func(c *testCase) bool { return c == nil })
}

// subtestName keeps a name on one level of a -run pattern.
func subtestName(name string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(name, "/", " ")), " ")
}
