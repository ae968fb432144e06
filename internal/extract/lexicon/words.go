package lexicon

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/qagen/qagen/internal/runes"
)

// Words is text in lower case, without accents, with one space for each run of
// anything but letters and digits.
type Words string

// Fold prepares text for matching.
func Fold(text string) Words {
	if runes.IsASCII(text) {
		return foldASCII(text)
	}
	var folded strings.Builder
	folded.Grow(len(text))
	gap := false
	for _, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			gap = folded.Len() > 0
			continue
		}
		if gap {
			folded.WriteByte(' ')
			gap = false
		}
		if r = unicode.ToLower(r); r >= 0xc0 && r < 0x250 || r == 'ё' {
			r, _ = utf8.DecodeRuneInString(norm.NFD.String(string(r)))
		}
		folded.WriteRune(r)
	}
	return Words(folded.String())
}

func foldASCII(text string) Words {
	const bytesOfMost = 256
	folded := append(make([]byte, 0, bytesOfMost), text...)
	length, gap := 0, false
	for _, c := range folded {
		if lower := c | 0x20; 'a' <= lower && lower <= 'z' {
			c = lower
		} else if c < '0' || c > '9' {
			gap = length > 0
			continue
		}
		if gap {
			folded[length], length, gap = ' ', length+1, false
		}
		folded[length], length = c, length+1
	}
	return Words(folded[:length])
}

// Is tells whether w is a phrase of the list.
func (w Words) Is(list List) bool {
	phrases, text := indexOf(list), string(w)
	return slices.Contains(phrases.startingWith(firstWord(text)), text) || !runes.IsASCII(text) && slices.Contains(phrases.unspaced, text)
}

// Starts tells whether w begins with a phrase of the list.
func (w Words) Starts(list List) bool {
	phrases, text := indexOf(list), string(w)
	return phrases.starts(text, firstWord(text)) ||
		!runes.IsASCII(text) && slices.ContainsFunc(phrases.unspaced, func(phrase string) bool { return strings.HasPrefix(text, phrase) })
}

// Ends tells whether the last one or two words of w are a phrase of the list.
func (w Words) Ends(list List) bool {
	last := strings.LastIndexByte(string(w), ' ')
	return w[last+1:].Is(list) || last > 0 && w[strings.LastIndexByte(string(w[:last]), ' ')+1:].Is(list)
}

// Has tells whether a phrase of the list stands anywhere in w.
func (w Words) Has(list List) bool {
	phrases, text := indexOf(list), string(w)
	if hasUnspaced(text) {
		if slices.ContainsFunc(phrases.unspaced, func(phrase string) bool { return strings.Contains(text, phrase) }) {
			return true
		}
		text = strings.Map(func(r rune) rune {
			if runes.Unspaced(r) {
				return ' '
			}
			return r
		}, text)
	}
	for {
		first := firstWord(text)
		if phrases.starts(text, first) {
			return true
		}
		if len(first) == len(text) {
			return false
		}
		text = text[len(first)+1:]
	}
}

// Count gives the number of words, taking two unspaced characters as one.
func (w Words) Count() int {
	if w == "" {
		return 0
	}
	unspaced := 0
	if !runes.IsASCII(string(w)) {
		for _, r := range w {
			if runes.Unspaced(r) {
				unspaced++
			}
		}
	}
	return strings.Count(string(w), " ") + 1 + max(0, unspaced-1)/2
}

// PriorityLevel gives critical, high, medium or low where w is a name for it.
func (w Words) PriorityLevel() string {
	for _, level := range []List{"critical", "high", "medium", "low"} {
		if w.Is(level) {
			return string(level)
		}
	}
	return ""
}
