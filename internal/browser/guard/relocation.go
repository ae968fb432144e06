package guard

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/syntax"
)

// relocation is a change to the steps of a locator.
type relocation struct {
	at       *syntax.Node
	old, new []dataflow.Part
	usage    usage
}

// partsOf reads a chain in which a constant counts as its text, and any other expression as a parameter.
// The given texts stand for their expressions.
func partsOf(suite *dataflow.Suite, links []dataflow.Invocation, given map[*syntax.Node]dataflow.Text) []dataflow.Part {
	var parts []dataflow.Part
	for _, link := range links {
		parts = append(parts, link.Parts(func(n *syntax.Node) dataflow.Text {
			if text, ok := given[n]; ok {
				return text
			}
			if constant := suite.Constant(n); constant != nil && len(dataflow.TextOf(constant).Fields) == 0 {
				return dataflow.TextOf(constant)
			}
			return dataflow.TextOf(n)
		})...)
	}
	return parts
}

// inputs lists the expressions that go into the links.
func inputs(links []dataflow.Invocation) []*syntax.Node {
	var all []*syntax.Node
	for _, link := range links {
		if link.Selector != nil {
			all = append(all, link.Selector)
		} else {
			all = slices.Concat(all, link.Arguments, link.Options)
		}
	}
	return all
}

// nested lists the other locators that the steps take.
func nested(parts []dataflow.Part) []*syntax.Node {
	var all []*syntax.Node
	for _, part := range parts {
		if part.Spelled == "" && slices.Contains([]locator.By{dataflow.Has, dataflow.HasNot, dataflow.And, dataflow.Or}, part.By) {
			all = append(all, part.Source)
		}
	}
	return all
}

func (c *checker) compareChains(a, b *syntax.Node, used func() usage) {
	oldBase, oldLinks := c.before.Links(a)
	newBase, newLinks := c.after.Links(b)
	if oldBase.Kind != newBase.Kind || oldBase.Name != newBase.Name {
		c.reject(a, Widened, fmt.Sprintf("the locator starts from %s in place of %s", brief(newBase.Text()), brief(oldBase.Text())))
		return
	}
	c.compare(oldBase, newBase)
	r := relocation{at: a, old: partsOf(c.before, oldLinks, nil), new: partsOf(c.after, newLinks, nil)}
	known := nested(r.new)
	if len(nested(r.old)) != len(known) {
		c.reject(a, Widened, "another locator is added as an alternative or a filter, or one is dropped")
		return
	}
	c.compareAll(nested(r.old), known)
	for _, input := range inputs(oldLinks) {
		if input.Is(syntax.Pair) {
			input = input.Kid(-1)
		}
		known = append(append(known, input), dataflow.TextOf(input).Fields...)
	}
	for _, input := range inputs(newLinks) {
		if !isBuiltFrom(input, known) {
			c.reject(a, NotAllowed, "the locator gets the new expression "+brief(input.Text()))
			return
		}
	}
	if optionals(newLinks) > optionals(oldLinks) {
		c.rejectPair(a, b)
	} else if !slices.EqualFunc(r.old, r.new, samePart) && !onlyConstantsDiffer(oldLinks, newLinks) {
		r.usage = used()
		c.relocate(r)
	}
}

func optionals(links []dataflow.Invocation) int {
	return len(slices.DeleteFunc(slices.Clone(links), func(link dataflow.Invocation) bool { return !isOptional(link.Node) }))
}

// onlyConstantsDiffer is true for links that are written alike. A constant's change is judged where it is made.
func onlyConstantsDiffer(a, b []dataflow.Invocation) bool {
	return slices.EqualFunc(a, b, func(a, b dataflow.Invocation) bool { return a.Method == b.Method }) &&
		slices.EqualFunc(inputs(a), inputs(b), syntax.Alike) &&
		slices.EqualFunc(a, b, func(a, b dataflow.Invocation) bool { return len(a.Options) == len(b.Options) })
}

func samePart(a, b dataflow.Part) bool {
	return a.By == b.By && a.Role == b.Role && a.Value == b.Value && a.Regexp == b.Regexp && a.Exact == b.Exact && slices.Equal(a.States, b.States)
}

// compareTexts allows another text only if all that it reaches are locators and logs.
func (c *checker) compareTexts(a, b *syntax.Node) {
	was, now := dataflow.TextOf(a), dataflow.TextOf(b)
	if !isBuiltFrom(b, was.Fields) || strings.HasPrefix(a.Text(), "<") || strings.HasPrefix(b.Text(), "<") {
		c.rejectPair(a, b)
		return
	}
	found := false
	for _, use := range c.before.Uses(a) {
		source := c.locatorInput(use)
		if source == nil && (use.Lost || !isLog(use.Call)) {
			c.rejectValue(a, b, use.Node)
			return
		}
		if source == nil {
			continue
		}
		top := c.chainEnd(use.Call)
		_, links := c.before.Links(top)
		with := func(text dataflow.Text) []dataflow.Part {
			text.Value = use.Before + text.Value + use.After
			return partsOf(c.before, links, map[*syntax.Node]dataflow.Text{source: text})
		}
		r := relocation{at: a, old: with(was), new: with(now)}
		if last := links[len(links)-1]; last.Selector != nil {
			c.noteCall(&r.usage, use, last)
		} else {
			r.usage = c.usageOf(use, top)
		}
		if slices.EqualFunc(r.old, r.new, samePart) {
			c.rejectValue(a, b, use.Node)
			return
		}
		c.relocate(r)
		found = true
	}
	if !found {
		c.rejectValue(a, b, a)
	}
}

// locatorInput gives the argument or option of a locator that a use is, or nil.
func (c *checker) locatorInput(use dataflow.Use) *syntax.Node {
	link, n := c.before.Invocation(use.Call), use.Node
	switch {
	case use.Lost || !link.Finds():
		return nil
	case n.Is(syntax.Pair):
		n = n.Kid(-1)
	case use.Key != "":
		n = link.Option(use.Key)
	}
	if link.Selector != nil && n != link.Selector {
		return nil
	}
	return n
}

// chainEnd gives the last of the links that are written after one.
func (c *checker) chainEnd(n *syntax.Node) *syntax.Node {
	for next := c.methodOn(n); next.Finds() && c.before.Invocation(n).Effect == dataflow.Narrows; next = c.methodOn(n) {
		n = next.Node
	}
	return n
}

// methodOn gives the call or the property of which an expression is the receiver.
func (c *checker) methodOn(n *syntax.Node) dataflow.Invocation {
	if !n.Parent.Is(syntax.Member) {
		return dataflow.Invocation{}
	}
	for _, candidate := range []*syntax.Node{n.Parent, n.Parent.Parent} {
		if call := c.before.Invocation(candidate); call.Receiver == n {
			return call
		}
	}
	return dataflow.Invocation{}
}

func isLog(call *syntax.Node) bool {
	return call != nil && slices.Contains([]string{"log", "info", "debug", "print", "step"}, call.Callee())
}

func (c *checker) relocate(r relocation) {
	c.relocations = append(c.relocations, r)
	change := Change{File: r.at.File.Path, Line: r.at.Line(), Text: "a locator changes", IsLocator: true, Old: stepsOf(r.old), New: stepsOf(r.new)}
	if change.Old != nil && change.New != nil {
		change.Text = fmt.Sprintf("%s becomes %s", change.Old, change.New)
	}
	if !slices.ContainsFunc(c.changes, func(o Change) bool { return o.File == change.File && o.Line == change.Line && o.Text == change.Text }) {
		c.changes = append(c.changes, change)
	}
}

func stepsOf(parts []dataflow.Part) locator.Locator {
	var steps locator.Locator
	for _, part := range parts {
		step := locator.Step{By: part.By, Role: part.Role, Value: part.Value, Exact: part.Exact}
		if part.Regexp || len(part.States) > 0 || dataflow.Holes.MatchString(part.Role+part.Value) || !part.IsStep() {
			return nil
		}
		if index, err := strconv.Atoi(part.Value); err == nil && part.By == locator.Nth {
			step.Value, step.Index = "", index
		}
		steps = append(steps, step)
	}
	return steps
}
