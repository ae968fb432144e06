package record

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lists"
)

// proves tells whether the evidence suffices. An element's place alone never does for a control,
// since that is just what a look-alike has.
func (q *inquiry) proves(c *candidate) bool {
	old := q.target
	if old.kind == content {
		return q.provesContent(c)
	}
	anchored, echoed := len(c.anchors) > 0, c.echo >= alike || c.echo == extended && old.kind != pressable
	near := c.sameSection || c.sameItem || c.sameFields || c.neighbours > 0
	lostHooks := q.lostHooks(c)
	switch relation := c.likeness.name; {
	case anchored:
		return true
	case old.Name != q.entry.Element.Name:
		// The name is the value under test, so it can only speak against a candidate.
		return echoed || c.job || c.inPlace() && c.Name == q.entry.Element.Name
	case relation == swapped:
		return q.stillSearches(c)
	case relation == extended && q.isNamedForAnother(c):
		return false
	case relation == same:
		intoFrame := c.Section.Kind == "frame" && old.Section.Kind != "frame" && old.Role != c.Role && !both(old.Does, c.Does)
		underOtherHeading := old.kind == pressable && c.Section.Kind == "part" && c.Section.Name != "" && !near && lostHooks && !q.isOneOfAKind(c)
		return echoed || c.inPlace() || !c.diverted && !intoFrame && !underOtherHeading || near && old.Role == c.Role && !old.submits()
	case relation == alike:
		return !c.diverted && (echoed || c.job || near || both(old.Does, c.Does))
	case relation == extended && old.kind == pressable:
		return !c.diverted && (c.job && !lostHooks || c.echo >= alike || near && q.saysNothingNew(c) || q.hasEquivalentVerb(c) || q.keptNamingClass(c))
	case relation == extended:
		return echoed || c.job && near || c.inPlace() || near && q.saysNothingNew(c)
	case old.kind == pressable:
		// A click is tried out by the rerun. An assertion that only sees the button is not.
		isGeneral := slices.ContainsFunc(slices.Concat(old.name.senses, c.seen.name.senses), vocabulary().general.Has)
		keptJob := c.job && !lostHooks && (!q.reads || relation == unnamed || isGeneral)
		sameIcon := old.Name+c.Name == "" && (c.sameClass || relate(meaningOfHook(old.Class), meaningOfHook(c.Class)) >= alike)
		return keptJob || q.hasEquivalentVerb(c) || q.keptNamingClass(c) || echoed && (c.inPlace() || c.job) || sameIcon && (c.sameItem || c.inPlace())
	}
	distinctive := slices.Contains([]string{"password", "email", "tel", "url", "search", "file"}, old.Only)
	return echoed && (near || c.job) || c.job && distinctive || !lostHooks && c.inPlace() && (c.job || sharesStem(old.name, c.seen.name)) ||
		c.likeness.name == unnamed && old.Name == c.Name && (c.sameItem && c.sameTag || c.inPlace())
}

// lostHooks tells whether no identifier recalls the old ones. A rewording leaves them alone,
// so an element with a new name and new identifiers is more likely a new element.
func (q *inquiry) lostHooks(c *candidate) bool { return len(q.target.hooks) > 0 && c.echo < extended }

// saysNothingNew tells whether the words that a name gained were already said around the element,
// as when "Remove" becomes "Remove Blue mug". A name that only lost words must have kept its place.
func (q *inquiry) saysNothingNew(c *candidate) bool {
	old := q.target
	if len(q.gained(c)) == 0 {
		if old.kind == pressable && q.lostHooks(c) && !c.job && !c.sameItem {
			return false
		}
		return c.inPlace() || c.sameItem || c.sameClass && c.neighbours > 0 || c.echo >= extended
	}
	return len(q.unsaid(c)) == 0
}

// unsaid gives the senses that a name gained, and that nothing around the old element had.
func (q *inquiry) unsaid(c *candidate) []string {
	old := q.target
	gained := lists.Without(q.gained(c), meaningOf(old.Item+" "+old.Section.Name+" "+q.entry.Page.Heading).senses)
	if old.kind == pressable && c.inPlace() && q.followsField() {
		gained = lists.Without(gained, slices.Concat(meaningOf(old.Before).words, meaningOf(old.Before).senses))
	}
	gained = lists.Without(gained, meaningOfHook(strings.Join([]string{old.TestID, old.ID, old.Field, old.Fields, old.Does}, " ")).senses)
	if old.Type == "number" {
		gained = lists.Without(gained, []string{"quantity"})
	}
	return lists.Without(gained, []string{"item", "edit", "name"})
}

// provesContent lets a text count against a candidate. Where the text is the value under test, it never counts for one.
func (q *inquiry) provesContent(c *candidate) bool {
	old := q.target
	textAgrees := c.sameText || relate(old.text, c.text) >= alike || old.Text == c.Text
	ownClass := old.Class != "" && !slices.ContainsFunc(q.others, func(other *seen) bool { return other.Class == old.Class && other.Item == old.Item })
	classEcho := ownClass && relate(meaningOfHook(old.Class), meaningOfHook(c.Class)) >= extended
	switch relation := c.likeness.name; {
	case len(c.anchors) > 0:
		return true
	case c.echo >= alike:
		// Where a test only sees a message, another message under a like name would pass for it.
		return q.readsText || textAgrees || relation >= alike || isContainer(old.Tag)
	case relation >= alike:
		return textAgrees || c.sameTag || c.echo == extended
	case !textAgrees && (relation < reworded || !bothHoldNumbers(old.Text, c.Text)):
		return false
	case relation == extended:
		return (c.echo == extended || classEcho || c.inPlace()) && q.saysNothingNew(c)
	case relation == reworded:
		return len(old.hooks) == 0 && ownClass && c.sameClass && c.sameTag && c.neighbours > 0
	case old.Name != "" && c.Name != "":
		return false
	}
	byText := !q.readsText && c.sameText && strings.ContainsFunc(old.Text, isWordPart)
	return byText || c.echo == extended || c.job || classEcho || c.inPlace() || c.neighbours == 2 && c.sameText || c.sameItem && c.sameTag ||
		c.sameTag && both(old.Role, c.Role) && slices.Contains([]string{"alert", "status", "heading"}, c.Role) && (c.sameSection || c.neighbours > 0)
}

func isContainer(tag string) bool {
	return slices.Contains([]string{"form", "table", "tbody", "ul", "ol", "nav", "section", "main", "aside", "fieldset"}, tag)
}

// bothHoldNumbers tells whether two texts both hold a number, as a value does whose own caption was reworded.
func bothHoldNumbers(a, b string) bool { return strings.Contains(a, "#") && strings.Contains(b, "#") }
