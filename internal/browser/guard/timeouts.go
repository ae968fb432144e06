package guard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lexer"
)

// testTimeoutFactor is how much longer than one call a whole test may take.
const testTimeoutFactor = 3

var (
	wordBoundary = lazy.Regexp(`(\p{Ll})([\p{Lu}\d])|(\d)(\p{Lu})`)
	timeWords    = lazy.Regexp(`(?i)\b(fast(er)?|quickly|promptly|instant(ly)?|immediately|perf|performance|latency|speed|sla|deadline|` +
		`in time|(response|load|loading) time|time (limit|budget)|(within|max) (ms|seconds?|millis\w*))\b|` +
		`(\d|\}|(within|under|than|half) a|\b(one|two|three|four|five|ten))[ -]?(ms|secs?|seconds?|milliseconds?|mins?|minutes?|se[kg]und\pL*|secondes?)\b|\d ?(s\b|秒)`)
)

func speaksOfTime(text string) bool {
	return timeWords.MatchString(strings.ReplaceAll(wordBoundary.ReplaceAllString(text, "$1$3 $2$4"), "_", " "))
}

// compareTimeouts judges a call's time-out, which may be nil on either side.
func (c *checker) compareTimeouts(call, was, now *syntax.Node) {
	switch {
	case was == nil && now == nil, was != nil && now != nil && syntax.Alike(was, now):
		return
	case now == nil:
		c.reject(call, BadTimeout, "the time-out is removed")
		return
	case c.before.Timed(call).Node == nil && !dataflow.IsTestTimeout(call):
		c.reject(call, NotAllowed, "the call takes no time-out")
		return
	}
	old, known := 0.0, true
	if was != nil {
		old, known = c.before.Number(was)
	}
	switch value, isNumber := c.literalNumber(now); {
	case c.rejectTimed(call, was):
	case awaitsDeparture(c.before, call):
		c.reject(call, TimeIsExpected, departure)
	case !known || !isNumber:
		c.reject(call, BadTimeout, "the time-out is not a plain number before and after")
	case was != nil && (old == 0 || value < old) && value != 0:
		c.reject(call, BadTimeout, "the time-out is lowered")
	default:
		c.checkBound(call, value, dataflow.IsTestTimeout(call))
	}
}

const departure = "waiting longer for something to go away would also outlast an error message; only a loading sign may be waited out"

var loadingSign = lazy.Regexp(`(?i)spin|load(er|ing)|progress|skeleton|busy`)

// awaitsDeparture tells whether a call waits for something other than a loading sign to go, or to stop being so.
func awaitsDeparture(suite *dataflow.Suite, n *syntax.Node) bool {
	call, a := suite.Invocation(n), suite.Assertion(n)
	subject, state := cmp.Or(a.Subject, call.Selector, call.Receiver), call.Option("state")
	switch {
	case call.Effect == dataflow.Waits && state != nil && !suite.Constant(state).Is(syntax.String, "visible", "attached"):
	case a.Matcher == "toHaveCount" && len(a.Arguments) > 0 && suite.Constant(a.Arguments[0]).Is(syntax.Number, "0"):
	case a.Negated != (a.Matcher == "toBeHidden" || a.Matcher == "toBeEmpty") && !strings.EqualFold(a.Matcher, "toHaveURL"):
	case a.Option("visible") != nil || a.Option("attached") != nil:
	default:
		return false
	}
	return !loadingSign.MatchString(subject.Text() + suite.Values(subject, dataflow.Context{})[0].Node.Text())
}

// literalNumber takes no name, whose value the same patch might change.
func (c *checker) literalNumber(n *syntax.Node) (float64, bool) {
	for inner := range n.All() {
		if !inner.Is(syntax.Number) && !inner.Is(syntax.Binary, "*") {
			return 0, false
		}
	}
	return c.after.Number(n)
}

func (c *checker) checkBound(at *syntax.Node, milliseconds float64, ofTest bool) {
	bound := c.MaxTimeout
	if ofTest {
		bound *= testTimeoutFactor
	}
	if milliseconds <= 0 || milliseconds > float64(bound.Milliseconds()) {
		c.reject(at, BadTimeout, fmt.Sprintf("the time-out must be above 0, which means none, and at most %d ms", bound.Milliseconds()))
		return
	}
	timeout := time.Duration(milliseconds) * time.Millisecond
	c.changes = append(c.changes, Change{File: at.File.Path, Line: at.Line(), Text: "the time-out becomes " + timeout.String(), Timeout: timeout})
}

// compareNumbers allows another number only if it is nothing but a time-out.
func (c *checker) compareNumbers(a, b *syntax.Node) {
	uses := c.before.Uses(a)
	if len(uses) == 0 {
		c.rejectValue(a, b, a)
	}
	for _, use := range uses {
		isTimeout := use.Key == "timeout" && c.before.Timed(use.Call).Node != nil || dataflow.IsTestTimeout(use.Call)
		if use.Lost || !isTimeout || use.Before+use.After != "" {
			c.rejectValue(a, b, use.Node)
			return
		}
		if !c.rejectTimed(a, nil) {
			c.compareTimeouts(use.Call, a, b)
		}
	}
}

// rejectTimed rejects more waiting at a place where time is what the test expects. Timeout may be nil.
func (c *checker) rejectTimed(n, timeout *syntax.Node) bool {
	if isCaught(n) {
		c.reject(n, TimeIsExpected, "the test handles or expects a failure here, so the time decides what it does")
		return true
	}
	texts := slices.Concat([]string{n.File.Path}, c.titlesAround(n), remarksAround(n))
	if timeout != nil {
		texts = append(texts, timeout.Text())
	}
	if statement := n.Statement(); n.Is(syntax.Number) && len(statement.Text()) < 200 {
		texts = append(texts, statement.Text())
	}
	i := slices.IndexFunc(texts, speaksOfTime)
	if i >= 0 {
		c.reject(n, TimeIsExpected, "the time is what the test expects: it says "+brief(texts[i]))
	}
	return i >= 0
}

// contexts lists the functions around a node, and those around the calls that lead to them.
func (c *checker) contexts(n *syntax.Node) []*syntax.Node {
	var found []*syntax.Node
	for pending := []*syntax.Node{n}; len(pending) > 0; pending = pending[1:] {
		for outer := pending[0]; outer != nil; outer = outer.Parent {
			isContext := outer.Is(syntax.Func) || outer.Is(syntax.Class) || outer.Is(syntax.Statement, "with")
			if isContext && !slices.Contains(found, outer) {
				if found = append(found, outer); outer.Is(syntax.Func) {
					pending = append(pending, c.before.Callers(outer)...)
				}
			}
		}
	}
	return found
}

// titlesAround lists the names, titles, tags, parameters and comments of all that runs a node.
func (c *checker) titlesAround(n *syntax.Node) []string {
	var titles []string
	for _, context := range c.contexts(n) {
		head := slices.Concat(context.Kids[:len(context.Kids)-1], dataflow.Decorators(context))
		if call := context.Parent; call.Is(syntax.Call) {
			head = append(head, call.Kids[1:slices.Index(call.Kids, context)+1]...)
		}
		if docstring := context.Kid(-1).Kid(0); context.File.Python && docstring.Is(syntax.String) {
			head = append(head, docstring)
		}
		line := context.Statement().Line()
		for _, part := range head {
			if part != context && part.Start < part.End {
				titles, line = append(titles, part.Text()), min(line, part.Line())
			}
		}
		titles = slices.Concat(titles, []string{dataflow.FunctionName(context)}, prose(context.File.CommentsAbove(line)))
	}
	return titles
}

// remarksAround lists the comments in the function that holds a node, or else those of its statement.
func remarksAround(n *syntax.Node) []string {
	scope := routine(n)
	if scope == n.File.Root {
		scope = n.Statement()
	}
	first, last := scope.Line(), n.File.LineAt(scope.End)
	within := slices.DeleteFunc(slices.Clone(n.File.Comments), func(t lexer.Token) bool { return t.Line < first || t.Line > last })
	return prose(append(within, n.File.CommentsAbove(first)...))
}

func prose(comments []lexer.Token) []string {
	var texts []string
	for _, comment := range comments {
		if !hypothesis.MatchString(comment.Text) {
			texts = append(texts, comment.Text)
		}
	}
	return texts
}
