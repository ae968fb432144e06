package runner_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cucumber/godog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/plugin/runner"
	"github.com/qagen/qagen/scenario/results"
)

func TestEachWayThatAScenarioEnds(t *testing.T) {
	for _, test := range []struct{ step, status, explanation string }{
		{"it passes", "passed", "^$"},
		{`it nests "it passes"`, "passed", "^$"},
		{`it fails with "wrong status"`, "failed", "^wrong status\n  expected: 1\n  got:      2$"},
		{"it is blocked", "blocked", "^blocked: no author$"},
		{"it skips", "skipped", "^not today$"},
		{"it skips without godog", "skipped", "^not today$"},
		{"godog skips it", "skipped", "gave no reason$"},
		{"it returns an error", "failed", "^broken\n  got:      in detail$"},
		{"it fails through T", "failed", "fail called"},
		{"it is unheard of", "failed", "^undefined step: it is unheard of$"},
		{`it nests "a stranger"`, "failed", "^undefined step: it nests"},
		{"it is pending", "failed", "^pending step: it is pending$"},
		{"it is ambiguous", "failed", `(?s)^ambiguous step: it is ambiguous\n.*\n\^it is ambig$`},
		{"it panics", "failed", `^a step panicked: boom\n  got: +a panic at .*steps_test.go:\d+$`},
	} {
		for after, later := range []string{"", "Then it passes\n"} {
			run, err := runner.Run(t.Context(), toy("a.feature", "Feature:\nScenario: s\nGiven it passes\nWhen "+test.step+"\n"+later))
			require.NoError(t, err)
			scenario := run.Scenarios[0]
			assert.EqualValues(t, test.status, scenario.Status, test.step)
			assert.Regexp(t, test.explanation, scenario.Explain())
			assert.Equal(t, results.Passed, scenario.Steps[0].Status, test.step)
			assert.Equal(t, scenario.Status, scenario.Steps[1].Status, test.step)
			if after == 1 && scenario.Status != results.Passed {
				assert.Equal(t, results.Skipped, scenario.Steps[2].Status, test.step)
			}
			assert.Equal(t, scenario.Status == results.Passed, run.Clean())
		}
	}
}

func TestAScenarioThatCouldNeverPassFails(t *testing.T) {
	run, err := runner.Run(t.Context(), toy("a.feature", "Feature:\nScenario: empty\nScenario: typo\nGiven it skips\nThen it pases\n"))
	require.NoError(t, err)
	assert.Equal(t, "the scenario has no steps", run.Scenarios[0].Explain())
	assert.Equal(t, "undefined step: it pases", run.Scenarios[1].Explain())
}

func TestHooksDecideToo(t *testing.T) {
	before := func(err error) func(*godog.ScenarioContext) {
		return func(sc *godog.ScenarioContext) {
			sc.Before(func(ctx context.Context, _ *godog.Scenario) (context.Context, error) { return ctx, err })
		}
	}
	after := func(end func() error) func(*godog.ScenarioContext) {
		return func(sc *godog.ScenarioContext) {
			sc.After(func(ctx context.Context, _ *godog.Scenario, _ error) (context.Context, error) { return ctx, end() })
		}
	}
	for want, hook := range map[string]func(*godog.ScenarioContext){
		"skipped: off": before(errors.Join(&results.Skip{Reason: "off"}, godog.ErrSkip)),
		"failed: before scenario hook failed: no": before(errors.New("no")),
		"failed: after scenario hook failed: no":  after(func() error { return errors.New("no") }),
		"failed: a hook panicked: boom":           after(func() error { panic("boom") }),
	} {
		config := toy("a.feature", feature("it passes")+"Then it passes\n")
		config.Steps = func(sc *godog.ScenarioContext) { toySteps(sc); hook(sc) }
		run, err := runner.Run(t.Context(), config)
		require.NoError(t, err)
		assert.Equal(t, want, fmt.Sprintf("%s: %s", run.Scenarios[0].Status, run.Scenarios[0].Explain()))
	}
}

func TestResultsAreInOrderAtAnyConcurrency(t *testing.T) {
	const workers = 4
	steps := slices.Repeat([]string{"it passes", "it skips", "it is blocked"}, 10)
	config := toy("a/b.feature", feature(steps...), "a.feature", feature(slices.Repeat([]string{"all meet"}, workers)...))
	var meeting sync.WaitGroup
	meeting.Add(workers)
	config.Steps = func(sc *godog.ScenarioContext) {
		toySteps(sc)
		sc.Step(`^all meet$`, func() { meeting.Done(); meeting.Wait() })
	}
	var progress []int
	config.Concurrency, config.Progress = workers, func(done, _ int) { progress = append(progress, done) }
	run, err := runner.Run(t.Context(), config)
	require.NoError(t, err)
	assert.Equal(t, []string{"all meet", "all meet #2", "all meet #3", "all meet #4", "it passes"}, names(run)[:5])
	assert.Equal(t, slices.Repeat([]results.Status{results.Passed, results.Skipped, results.Blocked}, 10), statuses(run)[workers:])
	assert.True(t, len(progress) == 34 && slices.IsSorted(progress), progress)
}

func TestStoppingKeepsResultsAndRunsAfterHooks(t *testing.T) {
	for step, want := range map[string]error{"it aborts": errGone, "it is interrupted": context.Canceled} {
		ctx, cancel := context.WithCancel(t.Context())
		config := toy("a.feature", feature("it passes", step)+"Then it is too late\nScenario: next\nWhen it is too late\n")
		var cleanUps []error
		config.Steps = func(sc *godog.ScenarioContext) {
			toySteps(sc)
			sc.Step(`^it is interrupted$`, func() { cancel() })
			sc.Step(`^it is too late$`, func() { t.Error("a step ran after the stop") })
			sc.After(func(ctx context.Context, _ *godog.Scenario, _ error) (context.Context, error) {
				cleanUps = append(cleanUps, ctx.Err())
				return ctx, nil
			})
		}
		run, err := runner.Run(ctx, config)
		cancel()
		require.ErrorIs(t, err, want)
		assert.Equal(t, []results.Status{results.Passed, results.Skipped, results.Skipped}, statuses(run))
		assert.Equal(t, []error{nil, nil}, cleanUps)
		assert.True(t, run.Stopped)
		assert.False(t, run.Clean())
	}
}

func TestWhatCannotRunIsAnError(t *testing.T) {
	for want, change := range map[string]func(*runner.Config){
		"no Features":                    func(c *runner.Config) { c.Features = nil },
		"no Steps":                       func(c *runner.Config) { c.Steps = nil },
		"Concurrency of -1":              func(c *runner.Config) { c.Concurrency = -1 },
		runner.ErrNoFeatures.Error():     func(c *runner.Config) { c.Include = func(string) bool { return false } },
		"the features have no scenarios": func(c *runner.Config) { *c = toy("a.feature", "", "b.feature", "Feature: b") },
		errGone.Error():                  func(c *runner.Config) { c.Start = func(context.Context) error { return errGone } },
		"register the steps: expected handler": func(c *runner.Config) {
			c.Steps = func(sc *godog.ScenarioContext) { sc.Step("x", 1) }
		},
		"a step ended its goroutine": func(c *runner.Config) {
			c.Steps = func(sc *godog.ScenarioContext) { sc.Step("it", runtime.Goexit) }
		},
	} {
		config := toy("a.feature", feature("it passes"))
		change(&config)
		run, err := runner.Run(t.Context(), config)
		require.ErrorContains(t, err, want)
		assert.False(t, run.Clean())
	}
}

func TestTheBaselineMakesAFailureKnown(t *testing.T) {
	const three = "Feature:\nScenario: same\nWhen %s\nScenario: changed\nWhen %s\nScenario: mended\nWhen %s\n"
	run, err := runner.Run(t.Context(), toy("a.feature", fmt.Sprintf(three, "it is blocked", "it is blocked", "it is blocked")))
	require.NoError(t, err)
	config := toy("a.feature", fmt.Sprintf(three, "it is blocked", "it panics", "it passes"))
	config.Baseline = results.Baseline{}.Update(run)
	run, err = runner.Run(t.Context(), config)
	require.NoError(t, err)
	assert.Equal(t, []results.Status{results.Known, results.Failed, results.Passed}, statuses(run))
	assert.Equal(t, []results.Deviation{{File: "a.feature", Scenario: "mended", Cause: "no author"}}, run.Fixed)
}

func BenchmarkRun(b *testing.B) {
	anyStep := regexp.MustCompile("^")
	const background = "@api\nFeature: POST /books\nBackground:\nGiven it passes\nAnd it passes\nAnd it passes with:\n\"\"\"json\n{\n\"title\": \"Winter roads\"\n}\n\"\"\"\n"
	const scenario = "@boundary @negative\nScenario: s\nWhen it passes\nThen it passes\nAnd it passes\n"
	for _, size := range []struct{ files, scenarios int }{{20, 50}, {400, 50}, {1, 20000}} {
		var files []string
		for i := range size.files {
			files = append(files, fmt.Sprint(i, ".feature"), background+strings.Repeat(scenario, size.scenarios))
		}
		config := toy(files...)
		config.Steps = func(sc *godog.ScenarioContext) { sc.Step(anyStep, func() {}) }
		b.Run(fmt.Sprintf("%dx%d", size.files, size.scenarios), func(b *testing.B) {
			for b.Loop() {
				run, err := runner.Run(b.Context(), config)
				require.NoError(b, err)
				require.True(b, run.Clean())
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*size.files*size.scenarios), "µs/scenario")
		})
	}
}
