package runner_test

import (
	"context"
	"errors"
	"fmt"
	"testing/fstest"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/plugin/runner"
	"github.com/qagen/qagen/scenario/results"
)

var errGone = errors.New("the server has gone")

func toySteps(sc *godog.ScenarioContext) {
	sc.Step(`^it passes`, func() {})
	sc.Step(`^it fails with "(.*)"$`, func(cause string) error {
		return fmt.Errorf("wrapped: %w", &results.Failure{Cause: cause, Expected: "1", Got: "2"})
	})
	sc.Step(`^it is blocked$`, func() error { return &results.Failure{Cause: "no author", Blocked: true} })
	sc.Step(`^it skips$`, func() error { return errors.Join(&results.Skip{Reason: "not today"}, godog.ErrSkip) })
	sc.Step(`^it skips without godog$`, func() error { return &results.Skip{Reason: "not today"} })
	sc.Step(`^godog skips it$`, func() error { return godog.ErrSkip })
	sc.Step(`^it returns an error$`, func() error { return errors.New("broken\nin detail") })
	sc.Step(`^it is pending$`, func() error { return godog.ErrPending })
	sc.Step(`^it panics$`, func() { panic("boom") })
	sc.Step(`^it aborts$`, func() error { return &results.Abort{Err: errGone} })
	sc.Step(`^it fails through T$`, func(ctx context.Context) { godog.T(ctx).FailNow() })
	sc.Step(`^it nests "(.*)"$`, func(step string) godog.Steps { return godog.Steps{"it passes", step} })
	sc.Step(`^it is ambiguous$`, func() {})
	sc.Step(`^it is ambig`, func() {})
}

// toy is a configuration with the given paths and contents.
func toy(files ...string) runner.Config {
	features := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		features[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return runner.Config{Features: features, Steps: toySteps}
}

// feature has a scenario for each step, named after it.
func feature(steps ...string) string {
	text := "Feature: GET /toys/{id}\n"
	for _, step := range steps {
		text += "Scenario: " + step + "\nWhen " + step + "\n"
	}
	return text
}

func statuses(run results.Run) (all []results.Status) {
	for _, scenario := range run.Scenarios {
		all = append(all, scenario.Status)
	}
	return all
}

func names(run results.Run) (all []string) {
	for _, scenario := range run.Scenarios {
		all = append(all, scenario.Name)
	}
	return all
}
