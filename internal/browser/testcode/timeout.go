package testcode

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/scenario/results"
)

// RaiseTimeout sets the time-out of the action, navigation or assertion at the top of a stack, and gives
// the file that changes. A constant that other calls share stays as it is.
func (s *Suite) RaiseTimeout(stack []results.Frame, to time.Duration, hypothesis string) (Files, error) {
	r, err := s.running(stack)
	if err != nil {
		return nil, err
	}
	calls := r.frames[0]
	isTimed := func(n *syntax.Node) bool { return s.flow.Timed(n).Node != nil }
	// An edit to a generated helper would be lost, so its caller passes the time-out in.
	if len(calls) > 0 && Generated([]byte(calls[0].File.Source)) && len(r.frames) > 1 && slices.ContainsFunc(r.frames[1], isTimed) {
		calls = r.frames[1]
	}
	i := slices.IndexFunc(calls, isTimed)
	if i < 0 {
		return nil, fmt.Errorf("the call at %s takes no time-out", r.where)
	}
	call := s.flow.Timed(calls[i])
	if call.Method == "waitForLoadState" && len(call.Arguments) == 0 && !call.Node.File.Python {
		return nil, fmt.Errorf("the call at %s takes a time-out only after a state", r.where)
	}
	change := withOption(link{Invocation: call}, "timeout", milliseconds(to))
	if old := call.Option("timeout"); old != nil {
		if values := s.flow.Values(old, r.context); len(values) == 1 && values[0].Passed {
			old = values[0].Node
			change = replacing(old, milliseconds(to))
		}
		if err := s.isBelow(old, to); err != nil {
			return nil, fmt.Errorf("%s: %w", r.where, err)
		}
	}
	return apply([]edit{change}, hypothesis)
}

// RaiseTestTimeout sets the time-out of the whole test, with test.setTimeout. Only Playwright Test has one.
func (s *Suite) RaiseTestTimeout(stack []results.Frame, to time.Duration, hypothesis string) (Files, error) {
	r, err := s.running(stack)
	if err != nil {
		return nil, err
	}
	for _, statement := range r.context.Stack {
		for test := statement.Within(syntax.Func); test != nil; test = test.Within(syntax.Func) {
			if dataflow.IsTest(test) && test.Kid(-1).Is(syntax.Block) {
				return s.setTestTimeout(test.Kid(-1), to, hypothesis)
			}
		}
	}
	return nil, errors.New("the stack leads through no test of Playwright Test")
}

func (s *Suite) setTestTimeout(body *syntax.Node, to time.Duration, hypothesis string) (Files, error) {
	if i := slices.IndexFunc(body.Kids, dataflow.IsTestTimeout); i >= 0 {
		old := body.Kids[i].Kid(1)
		if err := s.isBelow(old, to); err != nil {
			return nil, err
		}
		return apply([]edit{replacing(old, milliseconds(to))}, hypothesis)
	}
	first, file := body.Kid(0), body.File
	if !file.StartsLine(first.Start) || Generated([]byte(file.Source)) {
		return apply([]edit{{first, first.Start, first.Start, "test.setTimeout(" + milliseconds(to) + "); "}}, hypothesis)
	}
	// The comments above the first statement stay with it.
	start := first.Start
	for _, c := range file.CommentsAbove(first.Line()) {
		start = c.Offset
	}
	lineBreak := lineBreakAt(file, start)
	added := languageOf(file).Comment("HYPOTHESIS: "+hypothesis) + lineBreak + "test.setTimeout(" + milliseconds(to) + ");" + lineBreak
	return Files{file.Path: []byte(file.Source[:start] + added + file.Source[start:])}, nil
}

func (s *Suite) isBelow(old *syntax.Node, to time.Duration) error {
	value, known := s.flow.Number(old)
	if !known {
		return fmt.Errorf("the time-out %s is not known before the test runs", old.Text())
	}
	if value == 0 || value >= float64(to.Milliseconds()) {
		return fmt.Errorf("the time-out %s is already no shorter than %s", old.Text(), to)
	}
	return nil
}

func milliseconds(d time.Duration) string { return strconv.FormatInt(d.Milliseconds(), 10) }
