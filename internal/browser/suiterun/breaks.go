package suiterun

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/browser/tools"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/scenario/results"
)

// outsideTests is the name of the scenario that stands for an error outside any test.
const outsideTests = "(outside any test)"

// IsSuiteFailure tells a scenario that is no test, but an error in loading, setting up or
// ending a suite.
func IsSuiteFailure(scenario results.Scenario) bool {
	return strings.HasPrefix(scenario.Name, outsideTests)
}

// addBreak reports an error outside any test as a failure of the file that it names.
func (s *session) addBreak(p *process, errs []testError) {
	e := event{Status: results.Failed, Errors: errs, Test: testCase{File: cmp.Or(p.suite.config, p.suite.Root), Name: outsideTests, Line: 1}}
	failure := s.failureOf(e)
	if strings.HasPrefix(failure.Cause, "Project(s) ") {
		p.refusal = errors.New("--playwright-project: " + failure.Cause)
		return
	}
	if len(failure.Stack) > 0 {
		outermost := failure.Stack[len(failure.Stack)-1]
		e.Test.File, e.Test.Line = filepath.Join(s.dir, outermost.File), max(outermost.Line, 1)
	} else if file := submatch(importer, failure.Detail); ospath.Holds(s.project, file) {
		e.Test.File = file
	}
	p.brokenFiles = append(p.brokenFiles, e.Test.File)
	s.mutex.Lock()
	for n := 2; s.outcomes[e.Test.key()] != nil; n++ {
		// A listing, each repeat and each worker all meet the same error.
		if earlier := s.outcomes[e.Test.key()].attempts; len(earlier) == 0 || earlier[0].Failure.Cause == failure.Cause {
			s.mutex.Unlock()
			return
		}
		e.Test.Name = fmt.Sprintf("%s #%d", outsideTests, n)
	}
	s.mutex.Unlock()
	s.addAttempt(p, e)
}

// culprits gives a failure for the test that hung, or for those that were running when the
// runner died or met a limit.
func (p *process) culprits(limit error, place []testError) (failures []event) {
	var tests []*runningTest
	for _, worker := range slices.Sorted(maps.Keys(p.watchdog.running)) {
		tests = append(tests, p.watchdog.running[worker])
	}
	var why string
	switch {
	case p.hung != nil && p.hung.test == nil:
		return nil
	case p.hung != nil:
		tests, why = []*runningTest{p.hung.test}, fmt.Sprintf("the test hung, and was ended with its processes: it ran past its time-out of %s", p.hung.allowed)
	case limit != nil:
		why = limit.Error()
	default:
		tests = slices.DeleteFunc(tests, func(test *runningTest) bool { return test.interrupted })
		why = fmt.Sprintf("the runner ended during the test, with exit code %d\n%s", p.code, strings.Join(p.tail, "\n"))
	}
	for _, test := range tests {
		failure := testError{Message: why}
		if len(place) > 0 {
			failure.Stack = place[0].Stack
		}
		failures = append(failures, event{
			Test: test.testCase, Status: results.Failed, Reason: firstLine(why), Errors: []testError{failure},
			DurationMs: float64(time.Since(test.began).Milliseconds()),
		})
	}
	return failures
}

// explainExit makes sure that a runner which failed leaves a failure behind.
func (s *session) explainExit(p *process) error {
	const noTestsCollected = 5
	output := strings.Join(p.tail, "\n")
	message := fmt.Sprintf("%s ended with exit code %d", p.suite.Runner, p.code)
	switch {
	case p.hung != nil:
		message = fmt.Sprintf("%s hung outside any test, and was ended after %s", p.suite.Runner, p.hung.allowed)
	case p.code == 0, len(p.brokenFiles) > 0, p.code == 1 && p.failed, p.suite.Runner == Pytest && p.code == noTestsCollected:
		return nil
	case strings.Contains(output, "No module named pytest"):
		return &tools.MissingError{Name: "pytest", Install: "install it with 'pip install pytest pytest-playwright', or name another interpreter with --python"}
	}
	if stated := errorLine(p.tail); stated != "" && p.hung == nil {
		message = stated + "\n" + message
	}
	s.addBreak(p, []testError{{Message: message + "\n" + output}})
	return nil
}

// importer finds the file in Node's error for a missing module, which has no stack.
var importer = lazy.Regexp(`(?m)imported from (/.+)$|^Require stack:\n- (/.+)$`)

var errorInOutput = lazy.Regexp(`(?i)^(?:E +|INTERNALERROR> )?([\w. -]*(?:error|exception|exit): .+)`)

// errorLine gives the last line of a runner's output that states an error.
func errorLine(output []string) string {
	for _, line := range slices.Backward(output) {
		if found := errorInOutput.FindStringSubmatch(line); found != nil {
			return found[1]
		}
	}
	return ""
}
