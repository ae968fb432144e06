// Package runner runs Gherkin features under godog, with any steps, and gives
// the outcome as a [results.Run].
//
// [Run] is for programs, and [Test] for go test. Both are strict: an undefined,
// pending or ambiguous step fails its scenario, and so does a panic. A step may
// return any error. The package prints nothing.
//
// # What a step may return
//
//   - A [*results.Failure] fails the scenario with evidence, or marks it as blocked. Keep its Cause
//     the same from run to run, since reports group by it and a baseline lists it.
//   - A [*results.Skip] ends the scenario with no verdict.
//   - A [*results.Abort] stops the run.
//
// Package httpsteps has the steps of API features, which run beside a host's own.
package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/scenario/results"
)

// ErrNoFeatures means that there is no feature file, or that Include took none.
var ErrNoFeatures = errors.New("there are no features to run")

// Config describes a run. It needs Features and Steps.
type Config struct {
	// Features is searched for *.feature files, except in hidden folders.
	Features fs.FS
	// Dir is where Features is, and stands in front of its paths in messages. It may be empty.
	Dir string
	// Include chooses among the files, by their paths in Features. Nil takes all.
	Include func(path string) bool
	// Tags is a Cucumber tag expression, such as "@a and not (@b or @c)". If it is
	// empty, all scenarios run.
	Tags string
	// Select narrows those further. It gets a scenario that has not run, and may be nil.
	Select func(results.Scenario) bool

	// Steps registers the steps and hooks. It is called for each scenario, so its
	// variables belong to that scenario, and its patterns are best compiled
	// beforehand. A scenario's Uri is its file's path in Features. After hooks get
	// a context that is never cancelled, so that they can clean up.
	Steps func(*godog.ScenarioContext)
	// Start is called once the features have been read and selected. If it fails,
	// no scenario runs. It may be nil.
	Start func(context.Context) error

	// Concurrency is the most scenarios that run at once. It defaults to 1.
	Concurrency int
	// Baseline lists the failures that are known.
	Baseline results.Baseline
	// Progress is called after each scenario. Calls never overlap. It may be nil.
	Progress func(done, total int)
}

func (c Config) validate() error {
	switch {
	case c.Features == nil:
		return errors.New("no Features are given")
	case c.Steps == nil:
		return errors.New("no Steps are given")
	case c.Concurrency < 0:
		return fmt.Errorf("a Concurrency of %d is not possible; it must be positive, or 0 for the default", c.Concurrency)
	}
	return nil
}

// Run runs the selected scenarios. A failed scenario is a result, and no error.
//
// It is an error if a feature cannot be read or no scenario is selected; nothing
// runs then. Cancellation and a step's [results.Abort] stop the run: no further
// scenario starts, the After hooks of the running ones are called, and the error
// comes with the results so far.
func Run(ctx context.Context, config Config) (results.Run, error) {
	s, err := start(ctx, config)
	if err != nil {
		return results.Run{}, err
	}
	inParallel(len(s.cases), config.Concurrency, func(i int) { s.run(ctx, s.cases[i]) })
	return s.finish(s.cases)
}

// session is one run.
type session struct {
	config Config
	suite
	began time.Time

	mutex sync.Mutex
	done  int
	// err is what stopped the run.
	err error
}

func start(ctx context.Context, config Config) (*session, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	suite, err := load(ctx, config)
	if err != nil {
		return nil, err
	}
	if config.Start != nil {
		if err := config.Start(ctx); err != nil {
			return nil, err
		}
	}
	return &session{config: config, suite: suite, began: time.Now()}, nil
}

// run fills in a case's result, unless the run stops first.
func (s *session) run(ctx context.Context, c *testCase) {
	if s.stop(ctx.Err()) != nil {
		return
	}
	err := errors.New("a step ended its goroutine, as t.Fatal does; return an error instead")
	defer func() { _ = s.stop(err) }()
	var result results.Scenario
	if result, err = execute(ctx, c, s.config.Steps); err != nil {
		return
	}
	c.result = s.config.Baseline.Mark(result)

	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.done++
	if s.config.Progress != nil {
		s.config.Progress(s.done, len(s.cases))
	}
}

// stop ends the run if err is not nil. It gives the first error that did so.
func (s *session) stop(err error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err == nil {
		s.err = err
	}
	return s.err
}

// finish gathers the results of the given cases, and counts the others as not selected.
func (s *session) finish(cases []*testCase) (results.Run, error) {
	run := results.Run{
		Duration: time.Since(s.began), Stopped: s.err != nil,
		Unselected: s.unselected + len(s.cases) - len(cases), LeftOut: s.leftOut,
	}
	for _, c := range cases {
		run.Scenarios = append(run.Scenarios, c.result)
	}
	return s.config.Baseline.Apply(run), s.err
}

// inParallel starts the jobs in order, on at least one goroutine of their own.
func inParallel(jobs, workers int, job func(i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range min(max(workers, 1), jobs) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < jobs; i = int(next.Add(1)) - 1 {
				job(i)
			}
		})
	}
	group.Wait()
}
