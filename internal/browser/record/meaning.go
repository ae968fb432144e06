package record

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/qagen/qagen/internal/english"
)

//go:embed meanings.txt
var meaningsFile string

// lexicon is meanings.txt, ready for look-up.
type lexicon struct {
	// senses has the sense of each wording, and longest the most words in one.
	senses  map[string]string
	longest int
	actions map[string]bool
	// related and apart hold pairs of senses, in both orders.
	related, apart                                            map[[2]string]bool
	general, filler, technical, reversing, qualifiers, states *english.List
}

var vocabulary = sync.OnceValue(func() *lexicon {
	lists := english.ReadLists(meaningsFile)
	l := &lexicon{
		senses: map[string]string{}, actions: map[string]bool{}, related: pairsOf(lists.Get("related")), apart: pairsOf(lists.Get("apart")),
		general: lists.Get("general"), filler: lists.Get("filler"), technical: lists.Get("technical"),
		reversing: lists.Get("reversing"), qualifiers: lists.Get("qualifiers"), states: lists.Get("states"),
	}
	for _, name := range []string{"actions", "things"} {
		for _, wording := range lists.Get(name).Entries {
			sense, words := lists.Get(name).Value(wording), wordsOf(wording)
			l.senses[strings.Join(words, " ")], l.actions[sense], l.longest = sense, name == "actions", max(l.longest, len(words))
		}
	}
	return l
})

func pairsOf(list *english.List) map[[2]string]bool {
	pairs := map[[2]string]bool{}
	for _, line := range list.Entries {
		for a := range strings.FieldsSeq(line) {
			for b := range strings.FieldsSeq(line) {
				pairs[[2]string{a, b}] = a != b
			}
		}
	}
	return pairs
}

// meaning is what a name says.
type meaning struct {
	// plain is its words without numbers, or its symbols if it has no word.
	plain string
	// senses are sorted, and hold no filler.
	senses  []string
	numbers []string
}

var (
	letters    = regexp.MustCompile(`\{[^}]*\}|[\pL\pM]+`)
	camelJoint = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

func wordsOf(text string) []string {
	words := letters.FindAllString(strings.ToLower(text), -1)
	for i, word := range words {
		words[i] = english.Singular(word)
	}
	return words
}

func meaningOf(text string) meaning {
	l, words := vocabulary(), wordsOf(text)
	m := meaning{plain: strings.Join(words, " "), numbers: number.FindAllString(text, -1)}
	if len(words) == 0 {
		if m.plain = strings.TrimSpace(withoutNumbers(text)); m.plain != "" {
			m.senses = []string{m.plain}
		}
		return m
	}
	for len(words) > 0 {
		length := min(l.longest, len(words))
		for length > 1 && l.senses[strings.Join(words[:length], " ")] == "" {
			length--
		}
		if sense := l.senses[strings.Join(words[:length], " ")]; sense != "" {
			m.senses = append(m.senses, sense)
		} else if !l.filler.Has(words[0]) {
			m.senses = append(m.senses, words[0])
		}
		words = words[length:]
	}
	slices.Sort(m.senses)
	m.senses = slices.Compact(m.senses)
	return m
}

// meaningOfHook reads an identifier, such as "placeOrderBtn".
func meaningOfHook(identifier string) meaning {
	words := slices.DeleteFunc(wordsOf(camelJoint.ReplaceAllString(identifier, "$1 $2")), func(word string) bool {
		return vocabulary().technical.Has(word) || word[0] == '{' || len(word) == 1 && word != "e"
	})
	m := meaningOf(strings.Join(words, " "))
	m.numbers = number.FindAllString(identifier, -1)
	return m
}

func (m meaning) empty() bool { return m.plain == "" }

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
	onlyA, onlyB := without(a.senses, b.senses), without(b.senses, a.senses)
	differing, common := slices.Concat(onlyA, onlyB), without(a.senses, onlyA)
	switch {
	case len(differing) == 0 && len(common) > 0:
		return alike
	case anyPair(onlyA, onlyB, l.apart):
		return opposed
	case anyPair(onlyA, onlyB, l.related):
		onlyA, onlyB = slices.DeleteFunc(onlyA, l.isAction), slices.DeleteFunc(onlyB, l.isAction)
		differing, common = slices.Concat(onlyA, onlyB), append(common, "related")
	}
	actsA, actsB := slices.ContainsFunc(onlyA, l.isAction), slices.ContainsFunc(onlyB, l.isAction)
	if slices.ContainsFunc(differing, l.reversing.Has) || actsA && actsB && len(common) > 0 {
		return opposed
	}
	if slices.ContainsFunc(differing, l.qualifiers.Has) && len(common) > 0 || actsA && actsB {
		return swapped
	}
	// "Submit" may stand for any action.
	if slices.ContainsFunc(onlyA, l.general.Has) || slices.ContainsFunc(onlyB, l.general.Has) {
		isVerb := func(sense string) bool { return l.general.Has(sense) || l.isAction(sense) }
		onlyA, onlyB = slices.DeleteFunc(onlyA, isVerb), slices.DeleteFunc(onlyB, isVerb)
	}
	switch {
	case len(common) == 0:
		return reworded
	case len(onlyA) > 0 && len(onlyB) > 0:
		return swapped
	}
	return extended
}

func (l *lexicon) isAction(sense string) bool { return l.actions[sense] }

func without(senses, others []string) []string {
	return slices.DeleteFunc(slices.Clone(senses), func(sense string) bool { return slices.Contains(others, sense) })
}

func anyPair(these, those []string, pairs map[[2]string]bool) bool {
	return slices.ContainsFunc(these, func(a string) bool {
		return slices.ContainsFunc(those, func(b string) bool { return pairs[[2]string{a, b}] })
	})
}
