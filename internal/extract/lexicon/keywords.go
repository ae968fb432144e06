package lexicon

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	// Languages are those that have the phrase.
	Languages []string
}

// CutPrefix finds the longest phrase of the lists that text starts with, in any
// case and as a whole word. Its Length is 0 where there is none.
func CutPrefix(text string, lists ...List) Prefix {
	var best Prefix
	all := entries()
	for _, list := range lists {
		for _, phrase := range all[list] {
			length := len(phrase.text)
			if length > len(text) || length < best.Length || !strings.EqualFold(text[:length], phrase.text) {
				continue
			}
			last, _ := utf8.DecodeLastRuneInString(phrase.text)
			next, _ := utf8.DecodeRuneInString(text[length:])
			if unicode.IsLetter(last) && !runes.Unspaced(last) && unicode.IsLetter(next) && !runes.Unspaced(next) {
				continue
			}
			if length > best.Length {
				best = Prefix{List: list, Length: length}
			}
			best.Languages = append(best.Languages, phrase.language)
		}
	}
	return best
}

// SharesLanguage tells whether two phrases can come from one language.
func (p Prefix) SharesLanguage(other Prefix) bool {
	return slices.ContainsFunc(p.Languages, func(language string) bool { return slices.Contains(other.Languages, language) })
}
