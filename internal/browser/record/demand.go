package record

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/selector"
	"github.com/qagen/qagen/internal/browser/trace"
)

// demand is what a call asks of its element. A locator can itself be a check, as in
// expect(getByText('Order placed')).toBeVisible(), and that check must outlive any repair.
type demand struct {
	selector string
	// frame leads to the element's document, and parts go on from there. Both are empty for a selector beyond us.
	frame, parts []selector.Part
	// reads is true for an assertion, and for a call whose result a test may assert.
	reads bool
	// absence is true for an assertion that passes when nothing is found.
	absence bool
	// many is true for a call that takes any number of elements.
	many bool
	// readsText is true where the element's text is the value under test.
	readsText bool
	expected  []string
	// labels are the captions around the element that were only reworded. A selector names them without checking them.
	labels []string
}

var actions = []string{
	"click", "dblclick", "tap", "hover", "focus", "blur", "fill", "type", "press", "check", "uncheck", "selectOption", "selectText",
	"setInputFiles", "dispatchEvent", "scrollIntoViewIfNeeded",
}

func demandOf(call *trace.Call) demand {
	d := demand{selector: call.Selector, reads: !slices.Contains(actions, call.Method)}
	d.parts, _ = selector.Parse(call.Selector) // Without parts, the record alone decides.
	for i, part := range slices.Backward(d.parts) {
		if part.Kind == selector.Frame {
			d.frame, d.parts = d.parts[:i+1], d.parts[i+1:]
			break
		}
	}
	for i, part := range d.parts {
		if part.Kind == selector.Has && len(part.Inner) == 1 && isPlainText(part.Inner[0]) {
			d.parts[i].Text = part.Inner[0].Text
		}
	}
	d.readsText = slices.Contains([]string{"textContent", "innerText", "innerHTML", "evalOnSelectorAll"}, call.Method)
	d.many = slices.Contains([]string{"queryCount", "evalOnSelectorAll", "querySelectorAll"}, call.Method)
	if a := call.Assertion; a != nil {
		isCount := a.Matcher == "to.have.count"
		d.many = isCount || strings.HasSuffix(a.Matcher, ".array")
		d.readsText = !a.Not && (strings.Contains(a.Matcher, ".text") || a.Matcher == "to.have.accessible.name")
		switch {
		case isCount:
			d.absence = slices.Contains(a.Expected, "0") != a.Not
		case a.Matcher == "to.be.hidden" || a.Matcher == "to.be.detached":
			d.absence = !a.Not
		case a.Matcher == "to.be.visible" || a.Matcher == "to.be.attached":
			d.absence = a.Not
		default:
			d.expected = slices.DeleteFunc(slices.Clone(a.Expected), func(text string) bool { return strings.TrimSpace(text) == "" })
		}
	}
	return d
}

// isPlainText tells whether a part asks for no more than a text does.
func isPlainText(part selector.Part) bool {
	return part.Kind == selector.Text || part.Kind == selector.Role && slices.Contains([]string{"heading", "cell", "rowheader"}, part.Name)
}

// subjectOf gives the control that an action on a node reaches: the button around a text.
func subjectOf(n *dom.Node, call *trace.Call) *dom.Node {
	if control := n.Closest(func(above *dom.Node) bool { return kindOf(above) == pressable }); control != nil && !isControl(n) {
		if slices.Contains(actions, call.Method) || control.Text() == n.Text() && testIDOf(n)+n.Attr("id") == "" {
			return control
		}
	}
	return n
}

// holdsExpected tells whether a text gives away an expected value, or is given by it.
func (d demand) holdsExpected(text string) bool {
	text = strings.ToLower(selector.Normal(text))
	return text != "" && slices.ContainsFunc(d.expected, func(expected string) bool {
		expected = strings.ToLower(selector.Normal(expected))
		isCaption := hasDigit(expected) && !hasDigit(text) || strings.HasPrefix(expected, text+":")
		return strings.Contains(text, expected) || !isCaption && strings.Contains(expected, text)
	})
}
