package results_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/scenario/results"
)

const listed = `version: 1
deviations:
  - feature: books.feature
    scenario: a
    cause: too lax
    reason: old clients need it
`

func read(t *testing.T, content string) (results.Baseline, error) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "baseline.yaml")
	require.NoError(t, os.WriteFile(name, []byte(content), 0o644))
	return results.LoadBaseline(name)
}

func TestOnlyTheListedCauseIsKnown(t *testing.T) {
	baseline, err := read(t, listed)
	require.NoError(t, err)
	run := runOf(ended("a", results.Failed, "too lax"))
	marked := baseline.Apply(run)
	assert.True(t, marked.Clean())
	assert.Equal(t, "known: too lax (old clients need it)", marked.Scenarios[0].Explain())
	assert.Equal(t, results.Failed, run.Scenarios[0].Status, "the caller's run is unchanged")
	assert.Equal(t, run, results.Baseline{}.Apply(marked))
	assert.False(t, baseline.Apply(runOf(ended("a", results.Failed, "crash"))).Clean())
	assert.False(t, baseline.Apply(runOf(ended("b", results.Failed, "too lax"))).Clean())
	assert.Empty(t, baseline.Apply(runOf(ended("a", results.Skipped, "later"))).Fixed)
}

func TestUpdating(t *testing.T) {
	baseline, err := read(t, listed)
	require.NoError(t, err)
	const kept = "too lax/old clients need it "
	for name, test := range map[string]struct {
		run  results.Run
		want string
	}{
		"the same failure": {runOf(ended("a", results.Failed, "too lax")), kept},
		"another failure":  {runOf(ended("a", results.Failed, "crash")), "crash/ "},
		"passed":           {runOf(ended("a", results.Passed, "")), ""},
		"skipped":          {runOf(ended("a", results.Skipped, "later")), kept},
		"blocked":          {runOf(ended("a", results.Blocked, "no author")), "no author/ " + kept},
		"removed":          {runOf(ended("b", results.Passed, "")), ""},
		"not selected":     {results.Run{Unselected: 1}, kept},
		"stopped":          {results.Run{Stopped: true}, kept},
		"left out":         {results.Run{LeftOut: []string{"books.feature"}}, kept},
	} {
		got := ""
		for _, deviation := range baseline.Update(baseline.Apply(test.run)).Deviations() {
			got += deviation.Cause + "/" + deviation.Reason + " "
		}
		assert.Equal(t, test.want, got, name)
	}
}

func TestTheFileIsSortedAndReadsBack(t *testing.T) {
	baseline, err := read(t, listed)
	require.NoError(t, err)
	dir := filepath.Join(t.TempDir(), "new")
	name := filepath.Join(dir, "baseline.yaml")
	run := runOf(ended("a", results.Failed, "too lax"))
	for _, awkward := range []string{"null", "007", "", " x: #y", "\n\tz\n", "\x1b\xff", "é\u2028"} {
		run.Scenarios = append(run.Scenarios, ended(awkward, results.Failed, awkward+"!"))
	}
	for _, written := range []results.Baseline{{}, baseline.Update(run), baseline} {
		require.NoError(t, written.WriteFile(name))
		again, err := results.LoadBaseline(name)
		require.NoError(t, err)
		assert.ElementsMatch(t, written.Deviations(), again.Deviations())
	}
	content, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Contains(t, string(content), listed)

	require.ErrorContains(t, baseline.WriteFile(dir), "write the baseline")
	files, err := os.ReadDir(filepath.Dir(dir))
	require.NoError(t, err)
	assert.Len(t, files, 1, "nothing staged is left")
}

func TestABadFileIsAClearError(t *testing.T) {
	for content, want := range map[string]string{
		"version: 2\nentries: {}\n":        "has version 2, and this qagen reads version 1",
		"":                                 "damaged: it is empty",
		"[":                                "damaged: yaml: line 1",
		"- a\n":                            `it must hold "version: 1"`,
		"deviations: []\n":                 `it must hold "version: 1"`,
		listed + "    reson: typo\n":       "line 3: an entry has",
		listed + "  - scenario: b\n":       "line 7: an entry has",
		listed + "---\n" + listed:          "more than one YAML document",
		listed + "<<<<<<< HEAD\n=======\n": "damaged: yaml: line",
	} {
		_, err := read(t, content)
		require.ErrorContains(t, err, want)
		require.ErrorContains(t, err, "baseline.yaml: ")
	}
	_, err := results.LoadBaseline(filepath.Join(t.TempDir(), "none.yaml"))
	assert.ErrorIs(t, err, fs.ErrNotExist)
}
