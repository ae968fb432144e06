// Package apishape knows the conventions of REST that a description leaves
// unsaid: what names mean, where a response keeps its list, and how pages follow
// each other.
package apishape

import (
	"slices"
	"strings"
	"unicode"
)

// Words splits a name in any style into lower-case words: "authorID" and
// "author_id" both give author, id.
func Words(name string) []string {
	var words []string
	runes, start := []rune(name), -1
	for i := 0; i <= len(runes); i++ {
		inWord := i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
		if start >= 0 && (!inWord || startsWord(runes, i)) {
			words, start = append(words, strings.ToLower(string(runes[start:i]))), -1
		}
		if inWord && start < 0 {
			start = i
		}
	}
	return words
}

func startsWord(runes []rune, i int) bool {
	if !unicode.IsUpper(runes[i]) {
		return false
	}
	endsAcronym := i+1 < len(runes) && unicode.IsLower(runes[i+1]) && (runes[i+1] != 's' || i+2 < len(runes) && unicode.IsLower(runes[i+2]))
	return !unicode.IsUpper(runes[i-1]) || endsAcronym
}

// Key is the same for all styles of one name.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Vocabulary is a set of lower-case words.
type Vocabulary map[string]bool

// Of makes a vocabulary of the words between spaces.
func Of(words string) Vocabulary {
	vocabulary := Vocabulary{}
	for word := range strings.FieldsSeq(words) {
		vocabulary[word] = true
	}
	return vocabulary
}

// Any tells whether one of the words is in the vocabulary.
func (v Vocabulary) Any(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return v[word] })
}

// In tells whether a name or a text holds a word of the vocabulary.
func (v Vocabulary) In(text string) bool { return v.Any(Words(text)) }

// Ends tells whether the last word of a name is in the vocabulary.
func (v Vocabulary) Ends(name string) bool {
	words := Words(name)
	return len(words) > 0 && v[words[len(words)-1]]
}

var (
	// IDWords end the name of an identifier.
	IDWords     = Of("id ids uuid uuids guid sid sids uid")
	secretWords = Of("password passwd passphrase pass pwd secret token pin cvv cvc credential credentials")
	secretKeys  = Of("api private access secret signing license session")
)

// IsSecret tells whether a field holds what a report must not show, and a server need not give back.
func IsSecret(name string) bool {
	words := Words(name)
	last := len(words) - 1
	return last >= 0 && (secretWords[words[last]] || words[last] == "apikey" || words[last] == "key" && secretKeys.Any(words[:last]))
}
