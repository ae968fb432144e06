package record

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
)

//go:embed meanings.txt
var meaningsFile string

// lexicon is meanings.txt, ready for look-up.
type lexicon struct {
	// senses has the sense of each wording, and longest the most words in one.
	senses  map[string]string
	longest int
	actions map[string]bool
	// related, equivalent and apart hold pairs of senses, in both orders.
	related, equivalent, apart                                           map[[2]string]bool
	general, filler, technical, reversing, narrowing, qualifiers, states *english.List
	ending, errands, complete                                            *english.List
}

var vocabulary = sync.OnceValue(func() *lexicon {
	lists := english.ReadLists(meaningsFile)
	l := &lexicon{
		senses: map[string]string{}, actions: map[string]bool{}, related: pairsOf(lists.Get("related")), apart: pairsOf(lists.Get("apart")),
		general: lists.Get("general"), filler: lists.Get("filler"), technical: lists.Get("technical"),
		reversing: lists.Get("reversing"), narrowing: lists.Get("narrowing"), qualifiers: lists.Get("qualifiers"), states: lists.Get("states"),
		equivalent: pairsOf(lists.Get("equivalent")), ending: lists.Get("ending"), errands: lists.Get("errands"), complete: lists.Get("complete"),
	}
	for _, name := range []string{"actions", "things"} {
		for _, wording := range lists.Get(name).Entries() {
			sense, words := lists.Get(name).Value(wording), wordsOf(wording)
			l.senses[strings.Join(words, " ")], l.actions[sense], l.longest = sense, name == "actions", max(l.longest, len(words))
		}
	}
	return l
})

func pairsOf(list *english.List) map[[2]string]bool {
	pairs := map[[2]string]bool{}
	for _, line := range list.Entries() {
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
	senses []string
	// words are as written, and hold no filler.
	words []string
	// isCommand is true for the name of a button or a link. Elsewhere "back" and "print" are mere words.
	isCommand bool
	numbers   []string
}

var (
	letters    = lazy.Regexp(`\{[^}]*\}|[\pL\pM]+`)
	camelJoint = lazy.Regexp(`(\p{Ll})(\p{Lu})`)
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
	m.words = slices.DeleteFunc(slices.Clone(words), l.filler.Has)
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
