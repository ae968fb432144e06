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
	return strings.HasSuffix(text, ".") || strings.ContainsRune(".!?。！？", Last(strings.TrimRight(text, `"'”’»)]`)))
}

// EndsWithColon knows the full-width colon too.
func EndsWithColon(text string) bool { return strings.ContainsRune(":：", Last(text)) }

// Unspaced tells whether r belongs to a script that is written without spaces.
func Unspaced(r rune) bool {
	return r >= 0x3000 && (r <= 0x30ff || r >= 0xff00 && r <= 0xffef || unicode.Is(unicode.Han, r))
}

// IsASCII is true of most texts, and lets their readers take a shorter way.
func IsASCII(text string) bool {
	for ; len(text) >= 8; text = text[8:] {
		if text[0]|text[1]|text[2]|text[3]|text[4]|text[5]|text[6]|text[7] >= utf8.RuneSelf {
			return false
		}
	}
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
