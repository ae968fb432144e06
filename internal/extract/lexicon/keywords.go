package lexicon

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/qagen/qagen/internal/runes"
)

// The keywords of steps.
const (
	Given List = "given"
	When  List = "when"
	Then  List = "then"
	And   List = "and"
	But   List = "but"
)

// Prefix is a phrase at the start of a text.
type Prefix struct {
	List List
	// Length is in bytes of the text.
	Length int
	// languages has a bit for each language that has the phrase.
	languages uint
}

// Prefixes finds the phrases of some lists at the start of a text.
type Prefixes struct {
	byInitial func() *[256][]listedEntry
}

type listedEntry struct {
	text      string
	list      List
	languages uint
}

// NewPrefixes prefers an earlier list where several have a phrase. It does its work on first use.
func NewPrefixes(lists ...List) Prefixes {
	return Prefixes{sync.OnceValue(func() *[256][]listedEntry {
		var all [256][]listedEntry
		for _, list := range lists {
			for _, phrase := range entries()[list] {
				at := initial(phrase.text)
				all[at] = append(all[at], listedEntry{phrase.text, list, 1 << slices.Index(languages, phrase.language)})
			}
		}
		return &all
	})}
}

// initial is the same for texts that start with the same letter, in any case.
func initial(text string) byte { return byte(unicode.ToLower(runes.First(text))) }

// Cut finds the longest phrase that text starts with, in any case and as a whole
// word. Its Length is 0 where there is none.
func (p Prefixes) Cut(text string) Prefix {
	var best Prefix
	for _, phrase := range p.byInitial()[initial(text)] {
		length := len(phrase.text)
		if length > len(text) || length < best.Length || !strings.EqualFold(text[:length], phrase.text) {
			continue
		}
		last, next := runes.Last(phrase.text), runes.First(text[length:])
		if unicode.IsLetter(last) && !runes.Unspaced(last) && unicode.IsLetter(next) && !runes.Unspaced(next) {
			continue
		}
		if length > best.Length {
			best = Prefix{List: phrase.list, Length: length}
		}
		best.languages |= phrase.languages
	}
	return best
}

// SharesLanguage tells whether two phrases can come from one language.
func (p Prefix) SharesLanguage(other Prefix) bool {
	return p.languages&other.languages != 0
}
