package runner_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/cucumber/godog"
	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/plugin/runner"
	"github.com/qagen/qagen/scenario/results"
)

const stepsVariable = "RUNNER_TOY_STEPS"

// TestToys fails on purpose, so it runs only in the process that goTest starts.
func TestToys(t *testing.T) {
	steps := os.Getenv(stepsVariable)
	if steps == "" {
		steps = "it passes"
	}
	config := toy("a.feature", feature(strings.Split(steps, ",")...))
	config.Dir = "features"
	config.Baseline = results.Baseline{}.Update(results.Run{Scenarios: []results.Scenario{
		{File: "a.feature", Name: "it is pending", Failure: &results.Failure{Cause: "pending step: it is pending"}},
	}})
	config.Steps = func(sc *godog.ScenarioContext) {
		toySteps(sc)
		sc.Before(func(ctx context.Context, scenario *godog.Scenario) (context.Context, error) {
			t.Log("executing", scenario.Name)
			return ctx, nil
		})
	}
	runner.Test(t, config)
}

func goTest(t *testing.T, pattern, steps string) (output string, passed bool) {
	t.Helper()
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", "^TestToys$"+pattern)
	command.Env = append(os.Environ(), stepsVariable+"="+steps)
	printed, err := command.CombinedOutput()
	return string(printed), err == nil
}

func TestEachScenarioIsASubtest(t *testing.T) {
	output, passed := goTest(t, "", "it passes,it skips,it is blocked,it panics,it is pending")
	assert.False(t, passed)
	for name, verdict := range map[string]string{
		"it_passes": "PASS", "it_skips": "SKIP", "it_is_blocked": "FAIL", "it_panics": "FAIL", "it_is_pending": "SKIP",
	} {
		assert.Contains(t, output, fmt.Sprintf("--- %s: TestToys/GET_toys_{id}/%s ", verdict, name))
	}
	assert.Contains(t, output, "features/a.feature:6: blocked: no author")
	assert.Contains(t, output, "known: pending step")
}

func TestTheRunFlagChoosesWhatIsExecuted(t *testing.T) {
	for _, chosen := range []string{"passes", "skips"} {
		output, passed := goTest(t, "/toys/"+chosen, "it panics,it passes,it skips")
		assert.True(t, passed, output)
		assert.Contains(t, output, "executing it "+chosen)
		assert.Equal(t, 1, strings.Count(output, "executing"))
	}
}

func TestATestThatCheckedNothingOrStoppedFails(t *testing.T) {
	for steps, want := range map[string]string{
		"it skips,it skips":             "nothing was checked",
		"it passes,it aborts,it passes": "1 passed, 2 skipped; stopped early: the server has gone",
	} {
		output, passed := goTest(t, "", steps)
		assert.False(t, passed)
		assert.Contains(t, output, want)
	}
}
