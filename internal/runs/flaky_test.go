package runs_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/scenario/results"
)

func TestWhatCountsAsFlaky(t *testing.T) {
	for history, want := range map[string]string{
		"pass fail pass fail":                  "failed in 2 of 4 runs with the same code",
		"fail fail pass fail":                  "failed in 3 of 4 runs with the same code",
		"fail pass other pass third":           "failed in 3 of 5 runs with the same code",
		"mixed pass":                           "both passed and failed in 1 of 2 runs with the same code",
		"fail pass edit-another-test fail":     "failed in 2 of 3 runs with the same code",
		"pass fail fail fail":                  "",
		"pass fail fail pass pass":             "",
		"pass fail pass other pass":            "",
		"fail pass edit-test fail pass":        "",
		"fail pass edit-page-object fail pass": "",
		"mixed edit-test pass":                 "",
		"fail move pass move fail":             "",
		"fail trial fail trial":                "",
		"blocked pass blocked pass":            "",
		"outage pass outage pass":              "",
	} {
		t.Run(history, func(t *testing.T) {
			dir, start := t.TempDir(), runs.Start{Time: time.Now().Add(-time.Hour), BaseURL: "http://localhost:1"}
			for step := range strings.FieldsSeq(history) {
				start.Time, start.Parent = start.Time.Add(time.Second), ""
				scenarios := []results.Scenario{passing}
				failing := results.Scenario{File: passing.File, Name: passing.Name, Status: results.Failed, Failure: &results.Failure{Cause: step, Blocked: step == "blocked"}}
				switch step {
				case "edit-test", "edit-another-test", "edit-page-object":
					write(t, dir+"/"+map[string]string{"edit-test": "a.spec.ts", "edit-another-test": "b.spec.ts", "edit-page-object": "pages/a.ts"}[step], step)
					continue
				case "move":
					start.BaseURL += "0"
					continue
				case "pass":
				case "trial":
					start.Parent = "another"
				case "mixed":
					scenarios[0].Flaky = true
				case "outage":
					scenarios = []results.Scenario{failing, failing, failing}
					scenarios[1].Name, scenarios[2].Name = "second", "third"
				default:
					scenarios[0] = failing
				}
				keep(t, dir, start, scenarios...)
			}
			flaky, err := runs.Open(dir).Flaky()
			require.NoError(t, err)
			var evidence []string
			for _, test := range flaky {
				evidence = append(evidence, test.Evidence())
			}
			assert.Equal(t, want, strings.Join(evidence, "\n"))
		})
	}
}
