// Package claim tells whether one wording of a step says what another does.
//
// It compares content words, negations, numbers and quotations, and knows a few
// synonyms. It errs towards "no": what it cannot confirm, it reports as missing.
package claim

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"

	"github.com/qagen/qagen/internal/english"
)

//go:embed words.txt
var wordData string

var (
	lists            = english.ReadLists(wordData)
	lightWords       = lists.Get("light")
	negations        = lists.Get("negations")
	breaks           = lists.Get("breaks")
	hedgeWords       = lists.Get("hedges")
	relatives        = lists.Get("relatives")
	standIns         = lists.Get("stand-ins")
	filler           = lists.Get("filler")
	comparisons      = lists.Get("comparisons")
	laterComparisons = lists.Get("comparisons after a number")

	hints             = stemsOf("hints")
	units             = stemsOf("units")
	spoilingModifiers = stemsOf("spoiling modifiers")
	measures          = stemsOf("measures")
	acceptances       = stemsOf("acceptances")
	checkWords        = stemsOf("words of a check")
	screens           = stemsOf("screens")

	// The stems that the rules of matching name.
	acceptStem, presentStem, errorStem, validStem = stemOf("accept"), stemOf("present"), stemOf("error"), stemOf("valid")
)

// stemsOf and stemOf wait for the first use, since a stem needs the English word lists.
func stemsOf(list string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		stems := map[string]bool{}
		for _, entry := range lists.Get(list).Entries() {
			stems[stem(entry)] = true
		}
		return stems
	})
}

func stemOf(word string) func() string { return sync.OnceValue(func() string { return stem(word) }) }

func plainForm(word string) string {
	if lemma := english.Lemma(word); lemma != "" {
		return lemma
	}
	return english.Singular(word)
}

// stem is what the verb, the noun and the adjective of one idea share:
// "activate", "activation" and "active".
func stem(word string) string {
	if strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return word
	}
	word = plainForm(word)
	for _, suffix := range []string{"ication", "ation", "ment", "ion", "ate", "ing", "ed", "al", "ly", "ery", "y", "e"} {
		if cut, found := strings.CutSuffix(word, suffix); found && (len(cut) >= 4 || len(cut) == 3 && (suffix == "ment" || suffix == "e")) {
			word = cut
			break
		}
	}
	switch n := len(word); {
	case n > 3 && word[n-1] == word[n-2]:
		word = word[:n-1]
	case n > 4 && strings.HasSuffix(word, "ter"): // "register" and "registration"
		word = word[:n-2] + "r"
	}
	return strings.ReplaceAll(strings.ReplaceAll(word, "iz", "is"), "our", "or")
}

// listedTerms holds the synonyms, the opposites and the light phrases, which have no stem.
var listedTerms = sync.OnceValue(func() map[string]term {
	terms := map[string]term{}
	for _, entry := range lightWords.Entries() {
		if strings.Contains(entry, " ") {
			terms[entry] = term{}
		}
	}
	for _, name := range []string{"synonyms", "opposites"} {
		for _, entry := range lists.Get(name).Entries() {
			terms[entry] = term{stem: stem(lists.Get(name).Value(entry)), opposite: name == "opposites"}
		}
	}
	return terms
})

// termAt reads the listed word or phrase at token i. End is i where there is none.
func termAt(p english.Phrase, i int) (t term, end int) {
	plain := plainForm(p.Word(i))
	for end = min(i+3, p.Len()); end > i; end-- {
		rest := ""
		for k := i + 1; k < end; k++ {
			rest += " " + p.Word(k)
		}
		for _, first := range []string{p.Word(i), plain} {
			if listed, found := listedTerms()[first+rest]; found {
				listed.word = p.Slice(i, end).String()
				return listed, end
			}
		}
	}
	return term{}, i
}

// termOf reads one English word. Its stem is empty where the word has no content.
func termOf(word string) term {
	word = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(word, "(s)"), "'s"), "'")
	if listed, end := termAt(english.Split(word), 0); end > 0 {
		return listed
	}
	if word == "" || lightWords.Has(word) || lightWords.Has(plainForm(word)) || english.IsFunctionWord(word) && word != "only" && word != "other" && word != "all" && word != "after" {
		return term{}
	}
	rest, prefixed := strings.CutPrefix(word, "un")
	if prefixed && !strings.HasPrefix(rest, "der") && (english.Lemma(rest) != "" || english.IsAdjective(rest) || len(rest) > 5 && strings.HasSuffix(rest, "ed")) {
		if t := termOf(rest); t.stem != "" {
			return term{word: word, stem: t.stem, opposite: !t.opposite}
		}
	}
	return term{word: word, stem: stem(word), person: english.IsPerson(word)}
}
