package shop_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"go/parser"
	"go/token"
	"os"      // qagen:allow files: keeps each fault in a temporary folder
	"os/exec" // qagen:allow process: runs the generated tests against each fault
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
)

// targetPercent is how many of the faults that break a criterion the standard level must catch.
const targetPercent = 90

// fault is an entry of testdata/faults.yaml, whose first lines explain the fields.
type fault struct {
	Name      string `yaml:"name"`
	Criterion string `yaml:"criterion"`
	File      string `yaml:"file"`
	Old       string `yaml:"old"`
	New       string `yaml:"new"`
}

func readFaults(t *testing.T) []fault {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", "faults.yaml"))
	require.NoError(t, err)
	var faults []fault
	require.NoError(t, yaml.UnmarshalWithOptions(content, &faults, yaml.Strict()))
	require.NotEmpty(t, faults)
	return faults
}

// source returns the content of the fault's file, with the fault in it.
func (f fault) source(t *testing.T) []byte {
	t.Helper()
	content, err := os.ReadFile(f.File)
	require.NoError(t, err)
	require.NotEqual(t, f.Old, f.New, f.Name)
	require.Equal(t, 1, bytes.Count(content, []byte(f.Old)), "%s: the places in %s that read %q", f.Name, f.File, f.Old)
	return bytes.Replace(content, []byte(f.Old), []byte(f.New), 1)
}

// overlay returns the flag that makes the go command see the fault. The checkout stays as it is.
func (f fault) overlay(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	faulty, overlay := filepath.Join(dir, f.File), filepath.Join(dir, "overlay.json")
	require.NoError(t, os.WriteFile(faulty, f.source(t), 0o600))
	content, err := json.Marshal(map[string]map[string]string{"Replace": {f.File: faulty}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(overlay, content, 0o600))
	return "-overlay=" + overlay
}

func TestEachFaultAppliesToTheSource(t *testing.T) {
	known := append(criteria(generate(t, coverage.Quick).Plan), "")
	for _, f := range readFaults(t) {
		assert.Contains(t, known, f.Criterion, f.Name)
		_, err := parser.ParseFile(token.NewFileSet(), f.File, f.source(t), 0)
		require.NoError(t, err, f.Name)
	}
}

// TestSeededFaults builds the shop once for each fault, and prints which levels catch it.
func TestSeededFaults(t *testing.T) {
	if os.Getenv("SEED_FAULTS") == "" {
		t.Skip("it builds the shop once for each fault; set SEED_FAULTS=1 to run it")
	}
	require.Empty(t, failingTests(t), "the tests must pass without a fault, or a failure proves nothing")

	faults := readFaults(t)
	trials := make([]trial, len(faults))
	complete := t.Run("fault", func(t *testing.T) {
		for i, f := range faults {
			t.Run(f.Name, func(t *testing.T) {
				t.Parallel()
				trials[i] = trial{fault: f, failures: failingTests(t, f.overlay(t))}
				require.NotEmpty(t, trials[i].failures, "nothing shows that it is a fault; add a case to TestRules")
			})
		}
	})
	require.True(t, complete)
	require.False(t, slices.ContainsFunc(trials, func(tr trial) bool { return tr.Name == "" }), "-run left out some faults, so there is no figure")

	stated := slices.DeleteFunc(slices.Clone(trials), func(tr trial) bool { return tr.Criterion == "" })
	unstated := slices.DeleteFunc(slices.Clone(trials), func(tr trial) bool { return tr.Criterion != "" })
	printTrials(trials)
	for _, level := range levels {
		fmt.Printf("%s: %d scenarios catch %d of %d faults that break a criterion, and %d of %d others\n",
			level, generate(t, level).Summary().Scenarios, caught(stated, level), len(stated), caught(unstated, level), len(unstated))
	}
	if count := caught(stated, coverage.Standard); 100*count < targetPercent*len(stated) {
		t.Errorf("the standard level catches %d of %d faults, which is under %d%%", count, len(stated), targetPercent)
	}
}

// failingTests runs TestFeatures and TestRules in a build of their own. A build
// that fails, or a run that ends early, is an error and never a catch.
func failingTests(t *testing.T, flags ...string) []string {
	t.Helper()
	args := slices.Concat([]string{"test", "-json", "-count=1", "-vet=off", "-run=^(TestFeatures|TestRules)$"}, flags)
	command := exec.CommandContext(t.Context(), "go", args...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, exit := command.Output() // A caught fault exits 1, so only the events can tell.

	var finished, failed []string
	var output strings.Builder
	for line := range bytes.Lines(stdout) {
		var event struct{ Action, Test, Output string }
		require.NoError(t, json.Unmarshal(line, &event), "%s", line)
		output.WriteString(event.Output)
		switch event.Action {
		case "fail":
			failed = append(failed, event.Test)
			fallthrough
		case "pass":
			finished = append(finished, event.Test)
		}
	}
	required := []string{"TestRules"}
	for _, level := range levels {
		required = append(required, testOf(level))
	}
	require.Subset(t, finished, required, "go test: %v\n%s%s", exit, &stderr, &output)
	return failed
}

func testOf(level coverage.Level) string {
	return "TestFeatures/" + string(level)
}

// trial is a fault, and the names of the tests that it made fail.
type trial struct {
	fault
	failures []string
}

// caughtBy returns the first scenario of a level that failed, or "" if none did.
func (tr trial) caughtBy(level coverage.Level) string {
	for _, test := range tr.failures {
		if scenario, found := strings.CutPrefix(test, testOf(level)+"/"); found {
			return strings.ReplaceAll(scenario, "_", " ")
		}
	}
	return ""
}

func caught(trials []trial, level coverage.Level) int {
	count := 0
	for _, tr := range trials {
		if tr.caughtBy(level) != "" {
			count++
		}
	}
	return count
}

// printTrials prints a Markdown table.
func printTrials(trials []trial) {
	fmt.Println("| Criterion | Fault | quick | standard | exhaustive | First scenario to fail at standard |")
	fmt.Println("| --- | --- | --- | --- | --- | --- |")
	for _, tr := range trials {
		cells := []string{cmp.Or(tr.Criterion, "none"), tr.Name}
		for _, level := range levels {
			if tr.caughtBy(level) == "" {
				cells = append(cells, "-")
			} else {
				cells = append(cells, "caught")
			}
		}
		fmt.Printf("| %s | %s |\n", strings.Join(cells, " | "), tr.caughtBy(coverage.Standard))
	}
}
