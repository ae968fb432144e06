package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/scenario/results"
)

// execution follows one scenario through godog's hooks.
type execution struct {
	result results.Scenario
	// step is the index of the step under way, and stepBegan is when it began.
	step       int
	stepBegan  time.Time
	registered bool
	// abort is why no other scenario can run.
	abort error
}

// execute runs one case. An error means that it has no result, and that the run must stop.
//
// Each case gets a godog run of its own. That costs about as much as one run for
// all, whose storage slows as it grows; and godog can neither stop a run, nor
// select by Cucumber's tag expressions or by the row of an outline.
func execute(ctx context.Context, c *testCase, steps func(*godog.ScenarioContext)) (results.Scenario, error) {
	e := &execution{result: c.result}
	e.result.Steps = slices.Clone(c.result.Steps)
	e.result.Status, e.result.Reason = results.Passed, ""
	if len(e.result.Steps) == 0 {
		e.fail(&results.Failure{Cause: "the scenario has no steps"})
		return e.result, nil
	}
	began := time.Now()
	e.runGodog(ctx, bytes.Join(c.excerpt, nil), steps)
	e.result.Duration = time.Since(began)
	if ctx.Err() != nil && (e.result.Failure != nil || e.abort != nil) {
		return results.Scenario{}, ctx.Err() // The cancellation may be all that went wrong.
	}
	return e.result, e.abort
}

func (e *execution) runGodog(ctx context.Context, feature []byte, steps func(*godog.ScenarioContext)) {
	// godog itself catches only the panics of steps and of Before hooks.
	defer func() {
		switch value := recover(); {
		case value != nil && e.registered:
			e.fail(&results.Failure{Cause: fmt.Sprint("a hook panicked: ", value)})
		case value != nil:
			e.abort = fmt.Errorf("register the steps: %v", value)
		case !e.registered:
			e.abort = fmt.Errorf("%s:%d: godog did not run the scenario", e.result.File, e.result.Line)
		}
	}()
	godog.TestSuite{
		ScenarioInitializer: func(sc *godog.ScenarioContext) { e.register(sc, steps) },
		Options: &godog.Options{
			FeatureContents: []godog.Feature{{Name: e.result.File, Contents: feature}},
			Strict:          true,
			DefaultContext:  ctx,
			// godog demands a formatter. This one does no work for each step.
			Format: "junit", Output: io.Discard,
		},
	}.Run()
}

// register puts the host's hooks between ours.
func (e *execution) register(sc *godog.ScenarioContext, steps func(*godog.ScenarioContext)) {
	sc.Before(func(ctx context.Context, scenario *godog.Scenario) (context.Context, error) {
		// Each godog run counts its IDs from 0, but a host may keep state by them.
		scenario.Id = fmt.Sprintf("%s:%d", e.result.File, e.result.Line)
		e.stepBegan = time.Now()
		return ctx, nil
	})
	sc.After(func(ctx context.Context, _ *godog.Scenario, _ error) (context.Context, error) {
		return context.WithoutCancel(ctx), nil
	})
	sc.StepContext().Before(func(ctx context.Context, _ *godog.Step) (context.Context, error) {
		return ctx, ctx.Err()
	})
	steps(sc)
	sc.StepContext().After(e.afterStep)
	sc.After(func(ctx context.Context, _ *godog.Scenario, err error) (context.Context, error) {
		if err != nil {
			// Where this is a step's error, the scenario has its outcome already.
			e.record(fmt.Errorf("after scenario hook failed: %w", err), "")
		}
		return ctx, nil
	})
	e.registered = true
}

func (e *execution) afterStep(ctx context.Context, step *godog.Step, _ godog.StepResultStatus, err error) (context.Context, error) {
	if step.Id == "" {
		return ctx, nil // A nested step, whose error becomes that of the step around it.
	}
	now := time.Now()
	result := &e.result.Steps[e.step]
	if before := e.result.Status; before == results.Passed || before == results.Skipped {
		e.record(err, step.Text)
		result.Status = e.result.Status
		if before == results.Passed {
			result.Duration = now.Sub(e.stepBegan)
		}
	}
	e.step, e.stepBegan = e.step+1, now
	return ctx, nil
}

// record takes in the error of a step, or of a hook. The first failure stands,
// and outranks a skip: a step may prove undefined after one.
func (e *execution) record(err error, stepText string) {
	if err == nil {
		return
	}
	if abort, ok := errors.AsType[*results.Abort](err); ok && e.abort == nil {
		e.abort = abort
	}
	switch reason, skipped := skipReason(err); {
	case !skipped:
		e.fail(failureOf(err, stepText))
	case e.result.Status == results.Passed:
		e.result.Status, e.result.Reason = results.Skipped, reason
	}
}

func (e *execution) fail(failure *results.Failure) {
	if e.result.Failure == nil {
		e.result.Status, e.result.Failure, e.result.Reason = failure.Status(), failure, ""
	}
}
