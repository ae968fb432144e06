package guard

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/syntax"
)

// compare walks the trees before and after the patch. Each difference is either one of the allowed kinds, or rejected.
func (c *checker) compare(a, b *syntax.Node) {
	if syntax.Alike(a, b) {
		return
	}
	was, now := c.before.Invocation(a), c.after.Invocation(b)
	if helper := c.before.Timed(a); was.Node == nil && helper.Node != nil {
		was, now = helper, c.after.Timed(b)
	}
	switch {
	case a.Is(syntax.Block) && b.Is(syntax.Block):
		c.compareBlocks(a, b)
	case was.Effect == dataflow.Narrows || now.Effect == dataflow.Narrows:
		c.compareChains(a, b, func() usage { return c.usageOf(dataflow.Use{}, a) })
	case dataflow.IsTestTimeout(a) && dataflow.IsTestTimeout(b) && syntax.Alike(a.Kid(0), b.Kid(0)):
		c.compareTimeouts(a, a.Kid(1), b.Kid(1))
	case was.Node != nil && now.Node != nil && (was.Effect != 0 || c.before.Timed(a).Node != nil):
		c.compareCalls(was, now)
	case a.Is(syntax.Number) && b.Is(syntax.Number):
		c.compareNumbers(a, b)
	case isText(a) && isText(b) && (a.Shape() != b.Shape() || dataflow.IsPattern(a)):
		c.compareTexts(a, b)
	case a.Shape() == b.Shape() && len(a.Kids) == len(b.Kids):
		c.compareAll(a.Kids, b.Kids)
	case a.Is(syntax.Pair) && b.Is(syntax.Pair) && a.Name == b.Name && len(a.Kids) == 1 && len(b.Kids) == 1:
		c.compare(a.Kid(0), b.Kid(0))
	default:
		c.rejectPair(a, b)
	}
}

func (c *checker) compareAll(a, b []*syntax.Node) {
	for i := range a {
		c.compare(a[i], b[i])
	}
}

func isText(n *syntax.Node) bool {
	return n.Is(syntax.String) || n.Is(syntax.Template) || n.Is(syntax.Regexp) || dataflow.IsPattern(n) ||
		n.Is(syntax.Binary, "+") && slices.ContainsFunc(n.Kids, isText)
}

func (c *checker) compareBlocks(before, after *syntax.Node) {
	a, b := before.Kids, after.Kids
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(a) > 0 && len(b) > 0 && (len(a) == len(b) || syntax.Alike(a[0], b[0])):
			c.compare(a[0], b[0])
			a, b = a[1:], b[1:]
		case len(b) > len(a) && c.isWait(b[0]):
			at := before
			if len(a) > 0 {
				at = a[0]
			}
			c.checkWait(at, b[0])
			b = b[1:]
		case len(a) > 0 && len(b) > len(a) && slices.ContainsFunc(b[1:], c.isWait):
			c.compare(a[0], b[0])
			a, b = a[1:], b[1:]
		default:
			for len(a) > 0 && len(b) > 0 && syntax.Alike(a[len(a)-1], b[len(b)-1]) {
				a, b = a[:len(a)-1], b[:len(b)-1]
			}
			c.rejectStatements(before, a, b)
			return
		}
	}
}

// compareCalls compares an action, a wait or an assertion, whose time-out may change, and whose selector may become a locator.
func (c *checker) compareCalls(was, now dataflow.Invocation) {
	isTimeout := func(option *syntax.Node) bool { return option.Is(syntax.Pair, "timeout") }
	oldOptions, newOptions := slices.DeleteFunc(slices.Clone(was.Options), isTimeout), slices.DeleteFunc(slices.Clone(now.Options), isTimeout)
	sameMethod := was.Node.Callee() == now.Node.Callee() ||
		was.Method == "waitForSelector" && now.Method == "waitFor" && was.Node.Outer().Parent.Is(syntax.Block)
	if !sameMethod || len(was.Arguments) != len(now.Arguments) || len(oldOptions) != len(newOptions) || len(now.Options) > len(newOptions)+1 ||
		isOptional(was.Node) != isOptional(now.Node) {
		c.rejectPair(was.Node, now.Node)
		return
	}
	c.compareAll(was.Arguments, now.Arguments)
	c.compareAll(oldOptions, newOptions)
	c.compareTimeouts(was.Node, was.Option("timeout"), now.Option("timeout"))
	if was.Selector == nil && now.Selector == nil {
		c.compare(was.Receiver, now.Receiver)
		return
	}
	subject := func(call dataflow.Invocation) *syntax.Node {
		if call.Selector != nil {
			return call.Node
		}
		return call.Receiver
	}
	c.compareChains(subject(was), subject(now), func() (u usage) {
		c.noteCall(&u, dataflow.Use{}, was)
		return u
	})
}

// isOptional tells whether a call is made only if its receiver or its method exists.
func isOptional(call *syntax.Node) bool {
	return strings.Contains(call.Shape()+call.Kid(0).Shape(), "?.")
}

// isBuiltFrom tells whether an expression holds nothing but literals and known expressions, so that it runs no new code.
func isBuiltFrom(n *syntax.Node, known []*syntax.Node) bool {
	kids := n.Kids
	switch {
	case slices.ContainsFunc(known, func(old *syntax.Node) bool { return syntax.Alike(old, n) }),
		n.Is(syntax.Name, "true", "false", "True", "False"), n.File.Python && (n.Text() == "re.I" || n.Text() == "re.IGNORECASE"):
		return true
	case dataflow.IsPattern(n):
		kids = kids[1:]
	case n.Is(syntax.Template):
		// The format of an f-string's field may hold code.
		if slices.ContainsFunc(kids, func(field *syntax.Node) bool { return n.File.Source[field.End] != '}' }) {
			return false
		}
	case n.Is(syntax.String), n.Is(syntax.Number), n.Is(syntax.Regexp), n.Is(syntax.Binary, "+"), n.Is(syntax.Unary, "-"), n.Is(syntax.Pair) && n.Name != "":
	default:
		return false
	}
	return !slices.ContainsFunc(kids, func(kid *syntax.Node) bool { return !isBuiltFrom(kid, known) })
}
