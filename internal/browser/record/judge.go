package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
)

// candidate is an element of the new page, held against the recorded one.
type candidate struct {
	*seen
	likeness
	// objection says why it cannot be the element, or is "".
	objection string
	// proven is true where the evidence suffices without anyone's judgement.
	proven bool
}

// objectionTo gives the first reason for which a candidate is another element, whatever they share.
func (q *inquiry) objectionTo(c *candidate) string {
	old := q.target
	anchored := len(c.anchors) > 0
	hookDisowns := old.kind == content && slices.ContainsFunc(c.hooks, func(hook meaning) bool { return contradicts(old.name, hook) })
	doesTheSame := anchored || both(old.Does, c.Does)
	switch relation := c.likeness.name; {
	case relation == opposed && !q.onlyAnotherVerb(c):
		return "its name means something else"
	case relation == swapped && (!c.hasOwnAnchor() || q.reads && old.kind == pressable) && !q.stillSearches(c):
		return "its name only looks like the recorded one"
	case c.echo == opposed && !anchored && (relation < alike || hookDisowns):
		return "its identifier means something else"
	case relation == same && !slices.Equal(old.name.numbers, c.seen.name.numbers) && old.kind != content && !doesTheSame:
		return "its name has another number"
	case !c.sameItem && !anchored && relation < alike && hasOtherSerial(old, c.seen):
		return "its identifier has another number"
	case old.kind == field && !typesAgree(old.Type, c.Type) && relation < alike:
		return "it takes another kind of value"
	case old.kind == toggle && relation < alike && differentChoice(old.Field, c.Field):
		return "it stands for another choice"
	case c.diverted && relation < alike && !c.hasOwnAnchor():
		return "it does something else"
	case old.kind == content && !q.readsText && relate(old.text, c.text) == opposed:
		return "its text means something else"
	case old.kind == content && q.reads && contradicts(meaning{senses: statesOf(old.Class)}, meaning{senses: statesOf(c.Class)}):
		return "it shows another state"
	}
	if objection := q.elsewhere(c); objection != "" {
		return objection
	}
	for _, other := range q.others {
		hasItsName := c.likeness.name < alike && both(other.name.plain, c.seen.name.plain) && other.Item == c.Item
		if hasItsName && (old.kind != content || !anchored && other.Tag == c.Tag && other.Text == c.Text) {
			return "it has the name of " + other.String() + ", which was there beside the recorded element"
		}
	}
	return ""
}

// hasOwnAnchor leaves out a destination and a placeholder, which a look-alike may well share.
func (c *candidate) hasOwnAnchor() bool {
	return slices.ContainsFunc(c.anchors, func(a anchor) bool { return a <= byField || a == byLink && c.Tag == "a" })
}

// hasOtherSerial tells "order-17" from "order-18".
func hasOtherSerial(old, now *seen) bool {
	differs := func(a, b string) bool { return a != b && withoutNumbers(a) == withoutNumbers(b) }
	return differs(old.TestID, now.TestID) || differs(old.ID, now.ID) && old.kind == content
}

func typesAgree(a, b string) bool {
	loose := func(kind string) bool { return kind == "" || kind == "text" || kind == "search" }
	return a == b || (loose(a) || loose(b)) && a != "password" && b != "password" && a != "file" && b != "file"
}

func differentChoice(a, b string) bool {
	group, choice, _ := strings.Cut(a, "=")
	otherGroup, otherChoice, _ := strings.Cut(b, "=")
	return group == otherGroup && choice != otherChoice
}

// elsewhere objects to a candidate in another row, card, form or dialog.
func (q *inquiry) elsewhere(c *candidate) string {
	old := q.target
	if old.Item != "" && !c.sameItem && (c.Item != "" || !q.standsBy(c.node, old.Item)) {
		// A label beside a field is no row, and may be reworded.
		if relate(meaningOf(old.Item), meaningOf(c.Item)) != alike || !c.hasOwnAnchor() && c.likeness.name < same {
			return fmt.Sprintf("it does not belong to %q", old.Item)
		}
	}
	a, b := old.Section, c.Section
	names := relate(meaningOf(a.Name), meaningOf(b.Name))
	otherCard := a.Kind == "card" && b.Kind == "card" && a.Name != b.Name && (names < alike || hasDigit(a.Name))
	if otherCard && !c.sameFields && !q.standsBy(c.node, a.Name) {
		return fmt.Sprintf("it does not belong to %q", a.Name)
	}
	if c.sameSection && names != opposed || c.sameItem {
		return ""
	}
	if names == opposed || relate(meaningOfHook(a.ID), meaningOfHook(b.ID)) == opposed && names < alike {
		if a.Kind == b.Kind && (!c.hasOwnAnchor() || !q.hasSection(a)) {
			return "it is in " + b.String() + ", and not in " + a.String()
		}
	}
	if slices.ContainsFunc(c.anchors, func(a anchor) bool { return a <= byID }) {
		return ""
	}
	inForms := old.Form+old.Fields != "" && c.Form+c.Fields != ""
	newAction := c.sameFields && (a.Name == b.Name || names >= alike) && c.neighbours > 0
	sameForm := inForms && (both(old.Form, c.Form) || old.Form == c.Form && (c.sameFields || c.neighbours > 0) || newAction)
	switch {
	case old.Item == "" && c.Item != "" && c.Item != a.Name && q.hasTwins(c):
		return fmt.Sprintf("it belongs to %q", c.Item)
	case inForms && !sameForm:
		return "it is in another form"
	case (a.Kind == "dialog") != (b.Kind == "dialog") && !sameForm && !c.inPlace():
		return "only one of them is in a dialog"
	case b.Kind == "part" && names != swapped && q.isOneOfAKind(c):
	case (a.Kind == b.Kind || b.Kind == "card") && a.Kind != "" && a.Kind != "frame" && !sameForm && (q.hasSection(a) || names == swapped) && !q.within(c.node, a):
		return "it is in " + b.String() + ", and not in " + a.String()
	}
	return ""
}

func (s Section) String() string {
	if s.Name == "" {
		return fmt.Sprintf("the %s %q", s.Kind, "#"+s.ID)
	}
	return fmt.Sprintf("the %s %q", s.Kind, s.Name)
}

func (q *inquiry) hasTwins(c *candidate) bool {
	return slices.ContainsFunc(q.now.elements, func(e *seen) bool { return e.Tag == c.Tag && e.Name == c.Name && e.Item != "" && e.Item != c.Item })
}

func (q *inquiry) hasSection(section Section) bool {
	return slices.ContainsFunc(q.now.elements, func(e *seen) bool { return sameSection(section, e.Section) })
}

func (q *inquiry) within(n *dom.Node, section Section) bool {
	return n.Closest(func(above *dom.Node) bool {
		outer := q.now.asSection(above)
		return outer != nil && sameSection(section, *outer)
	}) != nil
}

// standsBy tells whether a text is close to a node whose row is no longer marked up as one.
func (q *inquiry) standsBy(n *dom.Node, text string) bool {
	const mostTexts = 12
	for above := range n.Ancestors() {
		texts := q.now.textsOf(above)
		if len(texts) > mostTexts || above.Is("body", "ul", "ol", "table", "tbody") {
			break
		}
		if slices.Contains(texts, text) {
			return true
		}
		if isRow(above) || isCard(above) {
			break
		}
	}
	return false
}
