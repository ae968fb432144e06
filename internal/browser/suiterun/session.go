package suiterun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/sandbox"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/scenario/results"
)

// loggedOutput bounds, in bytes, how much of what tests print goes into the log.
const loggedOutput = 16 << 20

var focusedTest = lazy.Regexp(`(?m)^\s*\w+(\.\w+)*\.only\(`)

// session is a plan as it runs.
type session struct {
	*Plan
	recording *runs.Recording
	// readOnly are the paths in writable folders that tests may not change.
	readOnly      []string
	printed       atomic.Int64
	lacksChromium atomic.Bool

	mutex    sync.Mutex
	outcomes map[testKey]*outcome
	// known are all the tests that a listing found.
	known []testCase
}

// Run runs the suites one after another into a recording, which the caller finishes. It applies
// no baseline. An error that stops the run comes with the results so far.
func (p *Plan) Run(ctx context.Context, recording *runs.Recording) (Result, error) {
	began := time.Now()
	s := &session{Plan: p, recording: recording, outcomes: map[testKey]*outcome{}}
	p.makeRecordFolders()
	surveys := s.surveyWritable()
	result := Result{Dir: p.dir, Folder: recording.Folder, BaseURL: p.options.BaseURL, Isolation: p.box.Kind}
	var kept []runs.Suite
	var stopped error
	for _, suite := range p.suites {
		before := len(s.outcomes)
		if stopped = s.runSuite(ctx, suite); len(s.outcomes) > before {
			result.Suites = append(result.Suites, suite.Suite)
			kept = append(kept, runs.Suite{Root: p.relative(suite.Root), Runner: string(suite.Runner)})
		}
		if stopped != nil {
			break
		}
	}
	for _, before := range surveys {
		s.setAside(before)
	}
	recording.Describe(string(p.box.Kind), kept)
	result.Run = s.gather()
	result.Run.Duration, result.Run.Stopped = time.Since(began), stopped != nil && (len(s.outcomes) > 0 || ctx.Err() != nil)
	result.Broken = slices.ContainsFunc(result.Run.Scenarios, IsSuiteFailure)
	if stopped == nil && !result.Broken {
		stopped = s.checkSelection(result.Run)
	}
	s.warnOfFocus()
	s.warnOfOtherServers(result.Run)
	s.settleTraces(&result)
	for _, warning := range p.warnings {
		recording.Log.Warn("warning", "text", warning)
	}
	result.Warnings = p.warnings
	if stopped == nil && s.lacksChromium.Load() {
		stopped = p.noChromium
	}
	return result, stopped
}

func (s *session) runSuite(ctx context.Context, suite preparedSuite) error {
	whole, anything, err := s.choose(ctx, suite)
	if err != nil || !anything {
		return err
	}
	for _, round := range suite.driver.jobs(whole) {
		errs := make([]error, len(round))
		var workers sync.WaitGroup
		for i, work := range round {
			workers.Go(func() { errs[i] = s.runJob(ctx, suite, work) })
		}
		if workers.Wait(); cmp.Or(errs...) != nil {
			return cmp.Or(errs...)
		}
	}
	return nil
}

// runJob starts the runner again, for the tests that are left, after each that hung or killed it.
func (s *session) runJob(ctx context.Context, suite preparedSuite, work job) error {
	var lost []testKey
	for {
		var order []testKey
		due := map[testKey]int{}
		var place []testError
		p, err := s.start(ctx, suite, work, func(p *process, e event) {
			switch key := e.Test.key(); e.Type {
			case listed:
				order = append(order, key)
				due[key]++
				s.outcomeOf(e.Test)
			case ended:
				if s.addAttempt(p, e); !e.Retried {
					due[key]--
				}
			case broken:
				s.addBreak(p, e.Errors)
			case interrupted:
				place = e.Errors
			case started, alive, warned:
			}
		})
		limit, limited := errors.AsType[*sandbox.LimitError](err)
		if err != nil && !limited {
			return err
		}
		if !p.listed && len(p.brokenFiles) > 0 {
			s.warn("no test of the suite in " + filepath.Join(s.options.Dir, s.relative(suite.Root)) + " ran")
		}
		culprits := p.culprits(err, place)
		switch {
		case len(culprits) == 0 && limited:
			return err
		case len(culprits) == 0:
			return s.explainExit(p)
		}
		for _, culprit := range culprits {
			// A set-up test runs again before those that depend on it.
			if slices.Contains(lost, culprit.Test.key()) {
				return err
			}
			s.addAttempt(p, culprit)
			lost = append(lost, culprit.Test.key())
		}
		work.only = slices.DeleteFunc(order, func(key testKey) bool { return due[key] <= 0 || slices.Contains(lost, key) })
		switch work.shard, work.shards = 0, 1; {
		case len(work.only) == 0:
			return nil
		case limited && limit.Limit == sandbox.TimeLimit:
			return err
		}
	}
}

func (s *session) gather() results.Run {
	var run results.Run
	for _, outcome := range slices.SortedFunc(maps.Values(s.outcomes), func(a, b *outcome) int { return cmp.Compare(a.order, b.order) }) {
		if scenario := s.scenarioOf(outcome); scenario.Failure != nil || s.wants(scenario) {
			run.Scenarios = append(run.Scenarios, scenario)
		} else {
			s.drop(scenario.Artifacts)
		}
	}
	run.Sort()
	for _, test := range s.known {
		if s.outcomes[test.key()] == nil {
			run.Unselected++
		}
	}
	return run
}

// warnOfFocus names what Playwright itself passes over in silence.
func (s *session) warnOfFocus() {
	var focused []string
	for _, file := range s.filesSeen() {
		if content, err := readInside(file, s.project); err == nil && runnerOf(file) == Playwright && focusedTest.Match(content) {
			focused = append(focused, s.relative(file))
		}
	}
	if len(focused) > 0 {
		s.warn(fmt.Sprintf("because of .only in %s, the suite's other tests were left out", words.Some(focused, 3)))
	}
}

func (s *session) logOutput(line string) {
	if s.options.Verbose {
		s.say("  | " + line)
	}
	switch total := s.printed.Add(int64(len(line))); {
	case total <= loggedOutput:
		s.recording.Log.Info("output", "text", line)
	case total-int64(len(line)) <= loggedOutput:
		s.warn(fmt.Sprintf("the tests printed more than %d MB; the log leaves out the rest", loggedOutput>>20))
	}
}
