// Package runes looks at how a text starts and ends, for the readers of documents.
package runes

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// First gives [utf8.RuneError] for an empty text.
func First(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

// Last gives [utf8.RuneError] for an empty text.
func Last(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// EndsSentence looks past closing quotes and brackets.
func EndsSentence(text string) bool {
	return strings.ContainsRune(".!?。！？", Last(strings.TrimRight(text, `"'”’»)]`)))
}

// EndsWithColon knows the full-width colon too.
func EndsWithColon(text string) bool { return strings.ContainsRune(":：", Last(text)) }

// Unspaced tells whether r belongs to a script that is written without spaces.
func Unspaced(r rune) bool {
	return r >= 0x3000 && (r <= 0x30ff || r >= 0xff00 && r <= 0xffef || unicode.Is(unicode.Han, r))
}
