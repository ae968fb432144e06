package record

import (
	"regexp"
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

var (
	textInCSS  = regexp.MustCompile(`(?:text\(\)\s*[=,]|\.\s*[=,]|normalize-space\(\.?\)\s*[=,]|:(?:has-)?text(?:-is)?\()\s*(?:"([^"]*)"|'([^']*)')`)
	stateInCSS = regexp.MustCompile(`:(?:checked|disabled|enabled|invalid|valid|focus|empty|required|not\()|[\[@](?:aria-(?:checked|selected|expanded|pressed|current|invalid|disabled|busy|sort)|data-(?:state|status|active|selected)|disabled|checked|selected|open|readonly|required)\b`)
	placeInCSS = regexp.MustCompile(`:(?:nth|first|last|only)-|\[\d+\]|last\(\)`)
	classInCSS = regexp.MustCompile(`\.([A-Za-z_][\w-]*)`)
	quoted     = regexp.MustCompile(`"[^"]*"|'[^']*'`)
)

// texts gives what the selector asks its element or that one's containers to say.
func (d demand) texts() (own, around []*selector.Pattern) {
	for _, part := range d.parts {
		var texts []*selector.Pattern
		switch part.Kind {
		case selector.CSS, selector.XPath:
			for _, found := range textInCSS.FindAllStringSubmatch(part.Name, -1) {
				texts = append(texts, &selector.Pattern{Value: found[1] + found[2]})
			}
		case selector.HasText:
			own = append(own, part.Text)
			continue
		case selector.Nth, selector.Visible, selector.Has, selector.HasNot, selector.HasNotText, selector.And, selector.Or:
			continue
		case selector.Text:
			texts = append(texts, part.Text)
		case selector.Role:
			if part.Text != nil && !slices.Contains(namedContainers, part.Name) {
				texts = append(texts, part.Text)
			}
		}
		own, around = texts, append(around, own...)
	}
	return own, around
}

// namedContainers are the roles whose names are labels, and not their content.
var namedContainers = []string{"form", "region", "group", "table", "list", "navigation", "search", "tabpanel", "status", "complementary"}

// checksState tells whether the selector asks for a state, or filters in a way that no new locator would.
func (d demand) checksState() bool {
	return slices.ContainsFunc(d.parts, func(part selector.Part) bool {
		for option := range part.Options {
			if option != "level" && option != "include-hidden" {
				return true
			}
		}
		isFilter := slices.Contains([]selector.Kind{selector.Has, selector.HasNot, selector.HasNotText, selector.And}, part.Kind)
		return d.reads && isFilter || (part.Kind == selector.CSS || part.Kind == selector.XPath) && stateInCSS.MatchString(part.Name)
	})
}

func (d demand) positional() bool {
	return slices.ContainsFunc(d.parts, func(part selector.Part) bool {
		return part.Kind == selector.Nth || (part.Kind == selector.CSS || part.Kind == selector.XPath) && placeInCSS.MatchString(part.Name)
	})
}

// states gives the senses of the selector's classes that tell of a state, such as "li.done".
func (d demand) states() []string {
	var states []string
	for _, part := range d.parts {
		if part.Kind != selector.CSS {
			continue
		}
		for _, class := range classInCSS.FindAllStringSubmatch(quoted.ReplaceAllString(part.Name, ""), -1) {
			states = append(states, statesOf(class[1])...)
		}
	}
	return states
}

func statesOf(class string) []string {
	var states []string
	for _, sense := range meaningOfHook(class).senses {
		if sense == "done" || sense == "complete" {
			sense = "completed"
		}
		if vocabulary().states.Has(sense) {
			states = append(states, sense)
		}
	}
	return states
}

// unmet says what the selector checks and the element no longer has, or gives "".
func (d demand) unmet(old, now *seen) string {
	n := now.node
	own, around := d.texts()
	for _, text := range own {
		says := text.Matches(n.Text()) || text.Matches(n.Name()) || slices.ContainsFunc(n.Descendants(), func(inner *dom.Node) bool { return text.Matches(inner.Text()) })
		switch {
		case says:
		case d.reads && old.kind == content:
			return "the text " + selector.Quote(n.Page().Mask(text.Value)) + " is what the test checks, and the element no longer says it"
		case len(without(number.FindAllString(text.Value, -1), number.FindAllString(n.Name()+" "+n.Text(), -1))) > 0 && text.Regexp == nil:
			return "the locator names a number that the element no longer shows"
		}
	}
	if !d.reads {
		return ""
	}
	for _, text := range around {
		if holderOf(n, text) == nil {
			return "the test looks within " + selector.Quote(n.Page().Mask(text.Value)) + ", and the element is no longer there"
		}
	}
	for _, state := range d.states() {
		if n.Closest(func(above *dom.Node) bool { return slices.Contains(statesOf(above.Attr("class")), state) }) == nil {
			return "the locator asks for the state " + selector.Quote(state) + ", which the element no longer has"
		}
	}
	if d.positional() && old.Position != now.Position && old.Position*now.Position != 0 {
		return "the locator checks a position, and the element has another"
	}
	return ""
}

// holderOf gives the nearest container that says a text, without looking beyond the element's row or card.
func holderOf(n *dom.Node, text *selector.Pattern) *dom.Node {
	for above := n; above != nil && !above.Is("body", "main"); above = above.Parent {
		if text.Matches(above.Text()) || text.Matches(above.Name()) {
			return above
		}
		if isRow(above) || isCard(above) {
			break
		}
	}
	return nil
}
