package guard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/syntax"
)

// maxDerivations bounds how many locators are followed that are made from one.
const maxDerivations = 2000

// usage sums up all that a suite does with a locator, and with those that are made from it.
type usage struct {
	// actions need the element. Presence holds the checks that it is there, or is not, or how often.
	actions, presence []*syntax.Node
	// absence is a check that may pass when the locator finds nothing, or the wrong thing.
	absence *syntax.Node
	// state is a check of the element's text, value or state, and partial one that leaves some of its text unstated.
	state, partial *syntax.Node
	// contains is a check that an element around this one would pass too.
	contains *syntax.Node
	// lost is a use that cannot be followed. It counts as presence and absence.
	lost *syntax.Node
	// counted is true if the number of elements is checked, readsText if their text is, and isScope if other steps search within them.
	counted, readsText, isScope bool
	expected                    []string
	derived                     int
}

func (u usage) isAsserted() bool { return len(u.presence) > 0 || u.state != nil }

func (u *usage) lose(at *syntax.Node) {
	u.lost, u.absence, u.presence = cmp.Or(u.lost, at), cmp.Or(u.absence, at), append(u.presence, at)
}

func (c *checker) usageOf(reached dataflow.Use, n *syntax.Node) usage {
	var u usage
	if c.follow(&u, reached, n); len(u.actions) == 0 && !u.isAsserted() {
		u.lose(n)
	}
	return u
}

func (c *checker) follow(u *usage, reached dataflow.Use, n *syntax.Node) {
	if u.derived++; u.derived > maxDerivations {
		u.lose(n)
		return
	}
	for _, use := range c.before.UsesAfter(reached, n) {
		taker, method := c.before.Invocation(use.Call), c.methodOn(use.Node)
		switch {
		case isBookkeeping(use, method):
		case use.Lost:
			u.lose(use.Node)
		case dataflow.IsExpect(use.Call) && use.Key == "":
			c.noteAssertion(u, use.Call)
		case taker.Effect == dataflow.Narrows:
			if u.isScope = true; dataflow.Camel(use.Key) == "hasNot" {
				u.absence = use.Node
			}
			c.follow(u, use, use.Call)
		case taker.Method == "dragTo":
			u.actions = append(u.actions, use.Call)
		case isLog(use.Call), use.Call == nil && use.Node.Parent.Is(syntax.Block):
		case method.Effect == dataflow.Narrows:
			u.isScope = u.isScope || method.Method == "locator" || strings.HasPrefix(method.Method, "getBy")
			c.follow(u, use, method.Node)
		case method.Node != nil:
			u.isScope = u.isScope || method.Selector != nil
			c.noteCall(u, use, method)
		default:
			u.lose(use.Node)
		}
	}
}

// noteCall adds a call of a locator's method.
func (c *checker) noteCall(u *usage, reached dataflow.Use, call dataflow.Invocation) {
	at := call.Node
	switch call.Effect {
	case dataflow.Acts:
		u.actions = append(u.actions, at)
	case dataflow.Reads:
		u.state, u.partial, u.contains, u.readsText = at, at, at, u.readsText || strings.Contains(strings.ToLower(call.Method), "text")
		for _, use := range c.before.UsesAfter(reached, at) {
			u.expected = append(u.expected, c.textsIn(use.Node.Statement(), at)...)
		}
	case dataflow.Waits:
		u.presence = append(u.presence, at)
		if state := call.Option("state"); state != nil && !c.before.Constant(state).Is(syntax.String, "visible", "attached") || isCaught(at) {
			u.absence = at
		}
	case dataflow.Probes:
		u.presence, u.counted = append(u.presence, at), u.counted || call.Method != "isVisible"
		u.readsText = u.readsText || strings.Contains(call.Method, "Text")
		uses := c.before.UsesAfter(reached, at)
		if call.Method == "isHidden" || len(uses) == 0 || slices.ContainsFunc(uses, func(use dataflow.Use) bool { return !c.affirms(use) }) {
			u.absence = at
		}
	default:
		u.lose(at)
	}
}

// assertionOn gives the matcher that is called on expect(...).
func (c *checker) assertionOn(expect *syntax.Node) dataflow.Assertion {
	n := expect.Parent
	for n.Is(syntax.Member) {
		n = n.Parent
	}
	if a := c.before.Assertion(n); a.Subject == expect.Kid(1) {
		return a
	}
	return dataflow.Assertion{}
}

func (c *checker) noteAssertion(u *usage, expect *syntax.Node) {
	a := c.assertionOn(expect)
	if c.before.Timed(a.Node).Node == nil {
		u.lose(expect)
		return
	}
	at, negative := a.Node, a.Negated || isCaught(a.Node)
	var value *syntax.Node
	if len(a.Arguments) > 0 {
		value = a.Arguments[0]
	}
	switch a.Matcher {
	case "toBeVisible", "toBeAttached", "toBeInViewport":
		u.presence = append(u.presence, at)
		negative = negative || a.Option("visible") != nil || a.Option("attached") != nil
	case "toBeHidden":
		u.presence, negative = append(u.presence, at), true
	case "toHaveCount":
		u.presence, u.counted, negative = append(u.presence, at), true, negative || !c.isPositive(value)
	default:
		u.state, u.readsText = at, u.readsText || strings.HasSuffix(a.Matcher, "Text") || a.Matcher == "toHaveAccessibleName"
		for _, argument := range a.Arguments {
			u.expected = append(u.expected, c.textsIn(argument, nil)...)
		}
		var stated *syntax.Node
		if value != nil {
			stated = c.before.Constant(value)
		}
		if stated.Is(syntax.Array) && len(stated.Kids) == 0 {
			u.presence, negative = append(u.presence, at), true
		}
		if a.Matcher == "toContainText" || a.Matcher == "toHaveText" && (stated.Is(syntax.Regexp) || dataflow.IsPattern(stated)) {
			u.contains, u.partial = at, at
		} else if a.Matcher != "toHaveText" || negative {
			u.partial = at
		}
	}
	if negative {
		u.absence = at
	}
}

func (c *checker) isPositive(n *syntax.Node) bool {
	if n == nil {
		return false
	}
	value, known := c.before.Number(n)
	return known && value > 0
}

// affirms tells whether a use of a probe's result fails the test when nothing is found.
func (c *checker) affirms(use dataflow.Use) bool {
	switch holder := use.Node.Parent; {
	case use.Lost || isCaught(use.Node):
	case dataflow.IsExpect(use.Call):
		a := c.assertionOn(use.Call)
		if a.Negated || len(a.Arguments) == 0 {
			return !a.Negated && a.Matcher == "toBeTruthy"
		}
		isEquality := slices.Contains([]string{"toBe", "toEqual", "toStrictEqual", "toHaveLength", "toBeGreaterThanOrEqual"}, a.Matcher)
		return a.Matcher == "toBeGreaterThan" && a.Arguments[0].Is(syntax.Number) ||
			isEquality && (a.Arguments[0].Is(syntax.Name, "true") || c.isPositive(a.Arguments[0]))
	case holder.Is(syntax.Statement, "assert"):
		return true
	case holder.Is(syntax.Binary) && holder.Parent.Is(syntax.Statement, "assert"):
		other := holder.Kid(1)
		return holder.Name == ">" && other.Is(syntax.Number) ||
			holder.Is(syntax.Binary, "==", ">=", "is") && (other.Is(syntax.Name, "True") || c.isPositive(other))
	}
	return false
}

// isCaught tells whether the failure of a call is handled or expected.
func isCaught(n *syntax.Node) bool {
	for ; n.Parent != nil; n = n.Parent {
		switch holder := n.Parent; {
		case holder.Is(syntax.Member, "catch", "rejects"):
			return true
		case holder.Is(syntax.Statement, "try"):
			if holder.Parent.Kid(slices.Index(holder.Parent.Kids, holder)+1).Is(syntax.Statement, "catch", "except") {
				return true
			}
		case holder.Is(syntax.Statement, "with"):
			if slices.Contains([]string{"raises", "suppress", "assertRaises"}, holder.Kid(0).Callee()) {
				return true
			}
		}
	}
	return false
}

// textsIn lists the texts that an expression spells or stands for, apart from those within one of its parts.
func (c *checker) textsIn(n, except *syntax.Node) []string {
	var texts []string
	for inner := range n.All() {
		if except != nil && except.Holds(inner) || !isText(inner) && !inner.Is(syntax.Name) && !inner.Is(syntax.Member) {
			continue
		}
		for _, v := range c.before.Values(inner, dataflow.Context{}) {
			if isText(v.Node) {
				texts = append(texts, dataflow.TextOf(v.Node).Value)
			}
		}
	}
	return texts
}
