package identity

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
)

// A token is a quotation, a number, an ideograph, a word or a sign that means something.
var tokenPattern = lazy.Regexp("\"[^\"]*\"|“[^”]*”|`[^`]*`|\\B'[^']*'\\B|" +
	`-?\pN+(?:[.,:]\pN+)*|[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]|[\pL\pM]+|[\pS%/*#&@]|!=`)

// addressPattern finds paths, URLs, file names and identifiers.
var addressPattern = lazy.Regexp(`[!-~]*(?:[/\\_@]|[a-z]\.[a-z])[!-~]*`)

// opensSentence tells whether a word behind this text is the first of a sentence or a line.
func opensSentence(before string) bool {
	words := strings.TrimRight(before, " \t\n\f\r")
	gap := before[len(words):]
	return words == "" || strings.Contains(gap, "\n") || gap != "" && strings.ContainsAny(words[len(words)-1:], ".!?")
}

// longestUnit is the length up to which a word behind a number is taken for a unit: "Mbps".
const longestUnit = 4

// token is in lower case, unless it is exact: then each letter and its case count.
type token struct {
	text  string
	exact bool
}

func tokens(text string) []token {
	var found []token
	var addresses [][]int
	if strings.ContainsAny(strings.TrimSuffix(text, "."), `/\_@.`) { // Most texts have none, and the pattern is slow.
		addresses = addressPattern.FindAllStringIndex(text, -1)
	}
	afterNumber := false
	for _, at := range tokenPattern.FindAllStringIndex(text, -1) {
		written := text[at[0]:at[1]]
		lower, length := strings.ToLower(written), utf8.RuneCountInString(written)
		isUnit := afterNumber && length <= longestUnit && !english.IsFunctionWord(lower) && !slices.Contains(fillers, lower)
		isLabel := length == 1 && written != lower && written != "I" && (written != "A" || !opensSentence(text[:at[0]]))
		for len(addresses) > 0 && addresses[0][1] <= at[0] {
			addresses = addresses[1:]
		}
		inAddress := len(addresses) > 0 && addresses[0][0] <= at[0]
		if !isWord(written) || isUnit || isLabel || inAddress {
			found = append(found, token{text: written, exact: true})
		} else {
			found = append(found, token{text: lower})
		}
		afterNumber = found[len(found)-1].isNumber()
	}
	return found
}

func isWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark) })
}

func (t token) isNumber() bool {
	last, _ := utf8.DecodeLastRuneInString(t.text)
	return unicode.IsNumber(last)
}

// fillers can come and go without a change in what is tested.
var fillers = []string{"a", "an", "the", "must", "shall", "should", "will", "then", "is", "are", "be"}

func (t token) isFiller() bool { return !t.exact && slices.Contains(fillers, t.text) }

// Typo is a word before and after a change that is taken for a slip, or for its fix.
type Typo struct{ Before, After string }

// Typos tells whether two texts differ only in case, punctuation, filler words and typos, and lists the typos.
// Numbers, units, paths, capital single letters and quotations must be equal. In doubt, the meaning has changed.
func Typos(before, after string) (typos []Typo, same bool) {
	return align(tokens(before), tokens(after))
}

// SameButForNumbers is [Typos] with any number equal to any other.
func SameButForNumbers(before, after string) bool {
	_, same := align(slices.DeleteFunc(tokens(before), token.isNumber), slices.DeleteFunc(tokens(after), token.isNumber))
	return same
}

func align(a, b []token) (typos []Typo, same bool) {
	for len(a) > 0 || len(b) > 0 {
		switch both := len(a) > 0 && len(b) > 0; {
		case both && a[0].text == b[0].text:
			a, b = a[1:], b[1:]
		case both && !a[0].exact && !b[0].exact && isTypo(a[0].text, b[0].text):
			typos, a, b = append(typos, Typo{a[0].text, b[0].text}), a[1:], b[1:]
		case len(a) > 0 && a[0].isFiller():
			a = a[1:]
		case len(b) > 0 && b[0].isFiller():
			b = b[1:]
		default:
			return nil, false
		}
	}
	return typos, true
}

// endingLength counts the last letters, in which a change makes another word or form: "employees" and "employers".
const endingLength = 2

// isTypo allows one slip inside a word. Short words, and those with another first letter, are too often
// two real ones: "card" and "cart", "lock" and "block".
func isTypo(one, other string) bool {
	if one[0] != other[0] {
		return false
	}
	a, b := []rune(one), []rune(other)
	if len(a) < len(b) {
		a, b = b, a
	}
	at := 0
	for at < len(b) && a[at] == b[at] {
		at++
	}
	inside := at < len(a)-endingLength
	switch {
	case at == 0 || isKnown(one) && isKnown(other):
		return false
	case len(a) == len(b)+1:
		return inside && len(a) >= 5 && slices.Equal(a[at+1:], b[at:])
	case len(a) != len(b):
		return false
	case at+1 < len(a) && a[at] == b[at+1] && a[at+1] == b[at]:
		return (inside || one == "the" || other == "the") && slices.Equal(a[at+2:], b[at+2:])
	}
	return inside && len(a) >= 6 && slices.Equal(a[at+1:], b[at+1:])
}

// isKnown tells whether the word lists have a word, or a verb that it adds a prefix to.
func isKnown(word string) bool {
	return english.IsFunctionWord(word) || english.IsPerson(word) || english.IsThing(word) || english.IsAdjective(word) ||
		slices.ContainsFunc([]string{"", "un", "re", "de", "dis"}, func(prefix string) bool { return english.Lemma(strings.TrimPrefix(word, prefix)) != "" })
}
