package record

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lists"
)

// relation is how two names compare, from the least alike to the most.
type relation int

const (
	// opposed names cannot be those of one element: "Place order" and "Cancel order".
	opposed relation = iota
	// swapped names have the look of each other, and a word that makes them differ: "Add guest" and "Add room".
	swapped
	// unnamed means that one of them is empty.
	unnamed
	// reworded names have nothing in common, and nothing against each other.
	reworded
	// extended means that one says more than the other: "Apply" and "Apply coupon".
	extended
	// alike names differ in synonyms and filler.
	alike
	same
)

func relate(a, b meaning) relation {
	switch {
	case a.empty() || b.empty():
		return unnamed
	case a.plain == b.plain:
		return same
	}
	l := vocabulary()
	onlyA, onlyB := lists.Without(a.senses, b.senses), lists.Without(b.senses, a.senses)
	differing, common := slices.Concat(onlyA, onlyB), lists.Without(a.senses, onlyA)
	switch {
	case len(common) > 0 && (len(differing) == 0 || !a.isCommand && len(onlyA) == 1 && len(onlyB) == 1 && inflects(onlyA[0], onlyB[0])):
		return alike
	case contradicts(a, b):
		return opposed
	case anyPair(onlyA, onlyB, l.related):
		return min(reworded, relate(a.withOneAction(), b.withOneAction()))
	}
	bothAct := a.isCommand && slices.ContainsFunc(onlyA, l.isAction) && slices.ContainsFunc(onlyB, l.isAction)
	reverses := func(sense string) bool { return l.reversing.Has(sense) && (a.isCommand || !l.isAction(sense)) }
	isVerb := func(sense string) bool { return l.general.Has(sense) || l.isAction(sense) }
	switch {
	case slices.ContainsFunc(onlyA, reverses) && len(common) == 0 && !slices.ContainsFunc(onlyB, isVerb) && !slices.ContainsFunc(onlyB, reverses):
		return swapped // The new name may say the same in words that are not listed.
	case slices.ContainsFunc(differing, reverses), (bothAct || slices.ContainsFunc(differing, l.narrowing.Has)) && len(common) > 0:
		return opposed
	case slices.ContainsFunc(differing, l.qualifiers.Has) && len(common) > 0, bothAct:
		return swapped
	case len(common) > 0 && !slices.ContainsFunc(differing, func(sense string) bool { return !l.general.Has(sense) }):
		// "Confirm" may be a second step, or a second field.
		if !slices.Contains(differing, "confirm") {
			return alike
		}
		if !a.isCommand {
			return swapped
		}
	}
	// "Submit" may stand for any action that goes ahead.
	if slices.ContainsFunc(differing, l.general.Has) {
		if len(common) > 0 && slices.ContainsFunc(differing, l.ending.Has) {
			return opposed
		}
		onlyA, onlyB = slices.DeleteFunc(onlyA, isVerb), slices.DeleteFunc(onlyB, isVerb)
	}
	switch {
	case len(common) == 0 && len(lists.Without(a.words, b.words)) == len(a.words):
		return reworded
	case len(onlyA) > 0 && len(onlyB) > 0 && len(lists.Without(a.words, b.words)) > 0 && len(lists.Without(b.words, a.words)) > 0:
		return swapped
	}
	return extended
}

// contradicts tells whether two names hold senses that exclude each other, such as "billing" and "shipping".
func contradicts(a, b meaning) bool {
	onlyA, onlyB := lists.Without(a.senses, b.senses), lists.Without(b.senses, a.senses)
	return anyPair(onlyA, onlyB, vocabulary().apart) || negates(onlyA, onlyB) || negates(onlyB, onlyA)
}

// negates finds "unpaid" against "paid".
func negates(these, those []string) bool {
	return slices.ContainsFunc(these, func(word string) bool {
		return slices.ContainsFunc([]string{"un", "in", "dis", "non"}, func(prefix string) bool {
			rest, has := strings.CutPrefix(word, prefix)
			return has && slices.Contains(those, rest)
		})
	})
}

// inflects tells whether one word is the other's past participle.
func inflects(a, b string) bool { return a+"d" == b || a+"ed" == b || b+"d" == a || b+"ed" == a }

// Opposed tells whether two names or identifiers cannot be those of one element, whatever else is known
// of it: "total" and "subtotal", "Place order" and "Cancel order".
func Opposed(old, now string) bool {
	l, a, b := vocabulary(), meaningOfHook(old), meaningOfHook(now)
	a.isCommand, b.isCommand = true, true
	undoes := func(sense string) bool { return l.reversing.Has(sense) && !l.errands.Has(sense) }
	sharesWord := len(lists.Without(a.words, b.words)) < len(a.words)
	return contradicts(a, b) || sharesWord && slices.ContainsFunc(a.senses, l.isAction) && relate(a, b) == opposed &&
		slices.ContainsFunc(lists.Without(b.senses, a.senses), undoes)
}

// sharesStem tells whether two names have words that begin alike: "insurer" and "insurance".
func sharesStem(a, b meaning) bool {
	const stem = 5
	return slices.ContainsFunc(a.words, func(word string) bool {
		return len(word) > stem && slices.ContainsFunc(b.words, func(other string) bool { return strings.HasPrefix(other, word[:stem]) })
	})
}

// withOneAction gives all actions the same sense, so that only the other words are compared.
func (m meaning) withOneAction() meaning {
	m.senses = append(slices.DeleteFunc(slices.Clone(m.senses), vocabulary().isAction), "an action")
	return m
}

// warnsOf tells whether a new identifier speaks against an old meaning. One that only lacks a word does not.
func warnsOf(old, now meaning) bool {
	return contradicts(old, now) || len(lists.Without(now.senses, old.senses)) > 0 && (len(lists.Without(old.senses, now.senses)) < len(old.senses) || slices.ContainsFunc(now.senses, vocabulary().reversing.Has)) && relate(old, now) == opposed
}

func (l *lexicon) isAction(sense string) bool { return l.actions[sense] }

func anyPair(these, those []string, pairs map[[2]string]bool) bool {
	return slices.ContainsFunc(these, func(a string) bool {
		return slices.ContainsFunc(those, func(b string) bool { return pairs[[2]string{a, b}] })
	})
}
