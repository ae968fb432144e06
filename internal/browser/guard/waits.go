package guard

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/syntax"
)

// isWait tells whether an added statement is of a form that can only make a test wait, or fail.
func (c *checker) isWait(statement *syntax.Node) bool {
	fn := statement.Within(syntax.Func)
	if fn == nil || statement.Parent.Parent.Is(syntax.Class) {
		return false
	}
	// It must not take the place of the first of two clauses, or of what a decorator belongs to.
	i := slices.Index(statement.Parent.Kids, statement)
	if i > 0 && statement.Parent.Kid(i-1).Is(syntax.Statement, "@") ||
		statement.Parent.Kid(i+1).Is(syntax.Statement, "else", "elif", "except", "catch", "finally") {
		return false
	}
	if dataflow.IsTestTimeout(statement) {
		return dataflow.IsTest(fn) && statement.Kid(1).Is(syntax.Number)
	}
	isAwaited, isAsync := statement.Is(syntax.Unary, "await"), !fn.File.Python || strings.HasPrefix(fn.Text(), "async")
	call := c.after.Invocation(statement.Inner())
	if isAwaited != isAsync || !slices.Contains([]string{"waitFor", "waitForSelector", "waitForLoadState", "waitForURL", "waitForUrl"}, call.Method) {
		return false
	}
	base, links := c.after.Links(call.Receiver)
	for base.Is(syntax.Member) {
		base = base.Kid(0)
	}
	given := slices.Concat(inputs(links), call.Arguments, call.Options)
	if call.Selector != nil {
		given = append(given, call.Selector)
	}
	state := call.Option("state")
	return base.Is(syntax.Name) && (state == nil || state.Is(syntax.String)) &&
		!slices.ContainsFunc(given, func(n *syntax.Node) bool { return !isBuiltFrom(n, plainNames(n)) })
}

// plainNames lists the variables in an expression, which can be read without running anything.
func plainNames(n *syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(slices.Collect(n.All()), func(inner *syntax.Node) bool { return !inner.Is(syntax.Name) })
}

// checkWait judges a wait that is added before a statement, or at the end of a block.
func (c *checker) checkWait(before, wait *syntax.Node) {
	if c.rejectTimed(before, nil) {
		return
	}
	if awaitsDeparture(c.after, wait.Inner()) {
		c.reject(before, TimeIsExpected, departure)
		return
	}
	timeout, ofTest := c.after.Invocation(wait.Inner()).Option("timeout"), dataflow.IsTestTimeout(wait)
	if ofTest {
		timeout = wait.Kid(1)
	} else {
		c.changes = append(c.changes, Change{File: before.File.Path, Line: before.Line(), Text: "the wait " + brief(wait.Text()) + " is added"})
	}
	if timeout != nil {
		value, _ := c.literalNumber(timeout)
		c.checkBound(before, value, ofTest)
	}
}
