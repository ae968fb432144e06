package record

import (
	"slices"

	"github.com/qagen/qagen/internal/lists"
)

// The rules here weigh a name that has changed by more than synonyms, or an element that has moved.

// gained and lost give the senses that only the new name has, or only the old one.
func (q *inquiry) gained(c *candidate) []string {
	return lists.Without(c.seen.name.senses, q.target.name.senses)
}

func (q *inquiry) lost(c *candidate) []string {
	return lists.Without(q.target.name.senses, c.seen.name.senses)
}

// onlyAnotherVerb tells whether a control that kept its identifier has a name that differs in its verb,
// and neither undoes nor narrows the old one: "Calculate total" and "Show total". The rerun tries it out.
func (q *inquiry) onlyAnotherVerb(c *candidate) bool {
	l := vocabulary()
	turns := func(sense string) bool {
		return l.reversing.Has(sense) || l.narrowing.Has(sense) || l.ending.Has(sense)
	}
	return !q.reads && c.hasOwnAnchor() && c.sameTag && !c.diverted && !contradicts(q.target.name, c.seen.name) &&
		!slices.ContainsFunc(q.gained(c), turns) &&
		!slices.ContainsFunc(q.lost(c), func(sense string) bool { return turns(sense) && !l.errands.Has(sense) })
}

// stillSearches tells whether a search field stands in its old place, and only calls what it searches otherwise.
// A button gets no such credit: "Book a callback" may stand just where "Book appointment" did.
func (q *inquiry) stillSearches(c *candidate) bool {
	searches := func(name meaning) bool { return slices.Contains(name.senses, "search") }
	return c.kind == field && !q.reads && c.inPlace() && searches(q.target.name) && searches(c.seen.name)
}

// hasEquivalentVerb tells whether a button in the old place differs in nothing but a verb for the same job:
// "Checkout" and "Pay now", "Calculate price" and "Get price", "Menu" and "Open menu".
func (q *inquiry) hasEquivalentVerb(c *candidate) bool {
	l, gained, lost := vocabulary(), q.gained(c), q.lost(c)
	switch {
	case q.reads || c.diverted || !c.inPlace() || len(gained) != 1 || len(lost) > 1:
		return false
	case len(lost) == 0:
		return gained[0] == "view" && !slices.ContainsFunc(q.target.name.senses, l.isAction)
	}
	keptObject := len(q.target.name.senses) > 1
	saves := q.followsField() && slices.Contains([]string{"add save", "save add"}, lost[0]+" "+gained[0])
	standsForAny := (gained[0] == "get" || gained[0] == "submit") && l.isAction(lost[0])
	return anyPair(gained, lost, l.equivalent) || keptObject && (saves || standsForAny)
}

// followsField tells whether the recorded element stood after a field or a text, and not after another button.
func (q *inquiry) followsField() bool {
	return q.target.Before != "" && !slices.ContainsFunc(q.others, func(other *seen) bool { return other.kind == pressable && other.Name == q.target.Before })
}

// keptNamingClass tells whether a button kept a class that says its old name: "Cancel booking" on .cancel.
// With a wholly new name it must be a row's, and the other rows must have lost the old name too.
func (q *inquiry) keptNamingClass(c *candidate) bool {
	old := q.target
	if !c.sameClass || !c.inPlace() || c.diverted || q.lostHooks(c) || len(old.name.senses) == 0 || len(lists.Without(old.name.senses, meaningOfHook(old.Class).senses)) > 0 {
		return false
	}
	return len(q.lost(c)) == 0 || !q.reads && c.sameItem && !slices.ContainsFunc(q.now.elements, func(e *seen) bool { return e.kind == pressable && e.Name == old.Name })
}

// isNamedForAnother tells whether the identifiers took up a new word along with the name, as those of a new
// element would: "Company name" on #company-name. What they share with the old ones then proves nothing.
func (q *inquiry) isNamedForAnother(c *candidate) bool {
	l := vocabulary()
	fresh := slices.DeleteFunc(q.unsaid(c), func(sense string) bool { return l.isAction(sense) || l.general.Has(sense) })
	return len(q.target.hooks) > 0 && slices.ContainsFunc(c.hooks, func(hook meaning) bool { return len(lists.Without(fresh, hook.senses)) < len(fresh) })
}

// isOneOfAKind tells whether a button or a link has a name that says all it does, and that nothing else has
// on either page. It is then the same in whatever section it stands, which a bare "Save" is not.
func (q *inquiry) isOneOfAKind(c *candidate) bool {
	old := q.target
	isNamesake := func(e *seen) bool { return e != c.seen && e.kind == pressable && relate(old.name, e.name) >= alike }
	isSpecific := len(old.name.senses) > 1 || slices.ContainsFunc(old.name.senses, vocabulary().complete.Has) || c.echo >= alike
	return old.kind == pressable && c.likeness.name == same && old.Role == c.Role && !c.diverted && isSpecific && q.entry.Omitted == 0 &&
		!slices.ContainsFunc(q.others, isNamesake) && !slices.ContainsFunc(q.now.elements, isNamesake)
}
