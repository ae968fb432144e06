package suiterun

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/scenario/results"
)

const notRunReason = "it did not run, since the run stopped or an earlier test failed"

// DidNotRun tells a test that was skipped only because the run stopped or an earlier test failed.
func DidNotRun(scenario results.Scenario) bool {
	return scenario.Status == results.Skipped && scenario.Reason == notRunReason
}

var stepKeyword = lazy.Regexp(`^(Given|When|Then|And|But) `)

// outcome gathers a test's repeats and retries.
type outcome struct {
	testCase
	order    int
	attempts []attempt
}

type attempt struct {
	results.Scenario
	retried bool
}

func (s *session) outcomeOf(test testCase) *outcome {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.outcomes[test.key()] == nil {
		s.outcomes[test.key()] = &outcome{testCase: test, order: len(s.outcomes)}
	}
	return s.outcomes[test.key()]
}

// blank is a test's scenario before it has run.
func (s *session) blank(test testCase) results.Scenario {
	file := s.relative(test.File)
	scenario := results.Scenario{
		File: file, Line: test.Line, Feature: cmp.Or(test.Group, path.Base(file)), FeatureLine: 1, Name: s.recording.Hide(test.Name),
		Tags: test.Tags, Status: results.Skipped, Reason: notRunReason,
	}
	if s.options.DryRun {
		scenario.Reason = results.DryRunReason
	}
	return scenario
}

// addAttempt keeps the attempt's files at once, so that they survive the end of the runner.
func (s *session) addAttempt(p *process, e event) {
	outcome := s.outcomeOf(e.Test)
	scenario := s.blank(e.Test)
	scenario.Duration = milliseconds(e.DurationMs)
	for _, step := range e.Steps {
		keyword, status := stepKeyword.FindString(step.Title), results.Passed
		if step.Failed {
			status = results.Failed
		}
		scenario.Steps = append(scenario.Steps, results.Step{
			Keyword: keyword, Text: s.recording.Hide(step.Title[len(keyword):]), Line: step.Line, Status: status, Duration: milliseconds(step.DurationMs),
		})
	}
	switch e.Status {
	case results.Passed:
		scenario.Status, scenario.Reason = results.Passed, ""
	case results.Skipped:
		scenario.Reason = s.recording.Hide(cmp.Or(e.Reason, notRunReason))
	default:
		scenario.Failure, p.failed = s.failureOf(e), p.failed || !e.Retried
		scenario.Status, scenario.Reason = scenario.Failure.Status(), ""
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// One trace of each verdict is enough, however often a test is repeated.
	if !slices.ContainsFunc(outcome.attempts, func(a attempt) bool { return a.Status == scenario.Status && a.retried == e.Retried }) {
		scenario.Artifacts = s.keepFiles(p, scenario, e.Attachments)
	}
	outcome.attempts = append(outcome.attempts, attempt{scenario, e.Retried})
	s.recording.LogResult(scenario)
	s.announce(scenario, e.Retried)
}

func (s *session) announce(scenario results.Scenario, retried bool) {
	line := fmt.Sprintf("%-7s %s:%d: %s", scenario.Status, path.Join(s.options.Dir, scenario.File), scenario.Line, strings.ReplaceAll(scenario.Name, "\n", " "))
	if scenario.Status != results.Skipped {
		line += fmt.Sprintf(" (%.1fs)", scenario.Duration.Round(100*time.Millisecond).Seconds())
	}
	if retried {
		line += "; trying again"
	}
	s.say(line)
}

// scenarioOf gives a test's verdict. A retry that passes makes good a failure, as its suite
// asked for; a repeat that passes does not. Either makes the test flaky.
func (s *session) scenarioOf(o *outcome) results.Scenario {
	find := func(fits func(attempt) bool) int { return slices.IndexFunc(o.attempts, fits) }
	failed := find(func(a attempt) bool { return a.Failure != nil && !a.retried })
	passed := find(func(a attempt) bool { return a.Status == results.Passed })
	retried := find(func(a attempt) bool { return a.retried })
	chosen := 0
	switch {
	case len(o.attempts) == 0:
		return s.blank(o.testCase)
	case failed >= 0:
		chosen = failed
	case passed >= 0:
		chosen = passed
	case retried >= 0:
		chosen = retried
	}
	scenario := o.attempts[chosen].Scenario
	scenario.Flaky = passed >= 0 && (failed >= 0 || retried >= 0)
	for i, other := range o.attempts {
		switch {
		case i == chosen:
		case i == retried && chosen == passed: // It is the only evidence of what is flaky.
			scenario.Artifacts = append(scenario.Artifacts, other.Artifacts...)
		default:
			s.drop(other.Artifacts)
		}
	}
	return scenario
}
