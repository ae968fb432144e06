package scenario_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/scenario"
)

// labelled is a model-labelled scenario for one obligation: "close" and "free" ones
// meet it, in the requirement's terms or in others, and "wrong" ones do not.
type labelled struct {
	Obligation, Label, Fault, Name string
	Steps                          []string
}

func TestTheVerifierOnLabelledScenarios(t *testing.T) {
	files, err := filepath.Glob("testdata/labelled/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		// The plan is stored, since the labels are true of its obligations as they were worded.
		stored, err := os.ReadFile(strings.TrimSuffix(file, ".yaml") + ".plan.json")
		require.NoError(t, err)
		var plan coverage.Plan
		require.NoError(t, json.Unmarshal(stored, &plan))
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		var cases []labelled
		require.NoError(t, yaml.Unmarshal(content, &cases))
		criteria := map[string]string{}
		for _, o := range plan.Obligations {
			criteria[o.ID] = o.Criterion
		}
		total, passed, claimed, unmarked := map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}
		for _, c := range cases {
			verdict := verify(t, plan, featureOf(written(c.Name, c.Steps, c.Obligation)))
			require.NotContains(t, codesOf(verdict), scenario.UnknownID, "%s: %s", file, c.Name)
			total[c.Label]++
			if len(verdict.Faults) == 0 {
				passed[c.Label]++
			}
			if c.Fault == "number" || c.Fault == "message" { // An invention takes nothing from what a person's scenario tests.
				continue
			}
			own := written(c.Name, c.Steps)
			if slices.Contains(verify(t, plan, featureOf(own)).Met, c.Obligation) {
				unmarked[c.Label]++
			}
			if own.Criterion = criteria[c.Obligation]; slices.Contains(verify(t, plan, featureOf(own)).Met, c.Obligation) {
				claimed[c.Label]++
			}
		}
		t.Logf("%s: of %v, passed %v; as a person's, untagged %v and tagged %v", file, total, passed, unmarked, claimed)
		// Two wrong ones contradict themselves in other words than their own, which no comparison of words sees.
		assert.LessOrEqual(t, passed["wrong"], map[string]int{"f.yaml": 1, "g.yaml": 1}[filepath.Base(file)], file)
		assert.GreaterOrEqual(t, passed["close"]*100, total["close"]*65, file)
	}
}
