package dataflow

import (
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/lazy"
)

var retryingMatcher = lazy.Regexp(`^to(Be(Visible|Hidden|Attached|Checked|Disabled|Editable|Empty|Enabled|Focused|InViewport)|` +
	`Have(Text|Values?|Count|Attribute|Class|CSS|Css|Id|JSProperty|JsProperty|Role|Accessible\w+|Title|URL|Url|Screenshot)|` +
	`Contain(Text|Class)|MatchAriaSnapshot|Pass)$`)

// Timed reads a call of Playwright's, or of qagen's own helpers, that has the option "timeout". For anything else, its Node is nil.
func (s *Suite) Timed(n *syntax.Node) Invocation {
	call := s.Invocation(n)
	switch {
	case isWaitingHelper(n):
		return invocationOf(n)
	case call.Effect == Acts, call.Effect == Reads && call.Method != "evaluate", call.Effect == Waits, call.Effect == Navigates,
		call.Method == "poll" && IsExpect(n), retryingMatcher.MatchString(s.Assertion(n).Matcher):
		return call
	}
	return Invocation{}
}

// isWaitingHelper tells the checks in a generated page object that wait for something to appear.
func isWaitingHelper(n *syntax.Node) bool {
	return n.Is(syntax.Call, "") && n.Kid(0).Is(syntax.Member, "expectText", "expectHeading", "expect_text", "expect_heading") &&
		n.Kid(0).Kid(0).Is(syntax.Member, "ui")
}

// IsTestTimeout tells whether a node is test.setTimeout(milliseconds).
func IsTestTimeout(n *syntax.Node) bool {
	return n.Callee() == "setTimeout" && len(n.Kids) == 2 && n.Kid(0).Kid(0).Is(syntax.Name, "test", "testInfo")
}

// IsTest tells whether a function is the body of a test of Playwright Test.
func IsTest(fn *syntax.Node) bool {
	return fn.Is(syntax.Func) && fn.Parent.Is(syntax.Call) && fn.Parent.Kid(0).Is(syntax.Name, "test", "it")
}

// Number gives the value of a number, of a constant, or of a product of them.
func (s *Suite) Number(n *syntax.Node) (float64, bool) { return s.number(n, 0) }

func (s *Suite) number(n *syntax.Node, depth int) (float64, bool) {
	switch n = s.Constant(n); {
	case n.Is(syntax.Number):
		value, err := strconv.ParseFloat(strings.ReplaceAll(n.Name, "_", ""), 64)
		return value, err == nil
	case n.Is(syntax.Binary, "*") && depth < 4:
		left, leftKnown := s.number(n.Kid(0), depth+1)
		right, rightKnown := s.number(n.Kid(1), depth+1)
		return left * right, leftKnown && rightKnown
	}
	return 0, false
}
