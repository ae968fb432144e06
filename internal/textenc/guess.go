package textenc

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Guess is what to tell the user of a file that was read as Windows-1252.
type Guess struct {
	Message, Hint string
	// Wrong is true where the bytes are more like Cyrillic, Greek, Chinese, Japanese or Korean
	// in an encoding of their own.
	Wrong bool
}

// GuessOf judges content that is neither UTF-8 nor UTF-16.
func GuessOf(content []byte) Guess {
	if isOtherScript(content) {
		return Guess{
			Message: "the file is not UTF-8, and its text is garbled when read as Windows-1252; it may be in Shift JIS, GBK, Windows-1251 or the like",
			Hint:    "save it as UTF-8", Wrong: true,
		}
	}
	return Guess{Message: "the file is not UTF-8 and was read as Windows-1252", Hint: "if letters look wrong, save it as UTF-8"}
}

// Explain adds a wrong guess to an error, since a run that reads nothing shows only that.
func (g Guess) Explain(err error) error {
	if err == nil || !g.Wrong {
		return err
	}
	return fmt.Errorf("%w; but first: %s; %s", err, g.Message, g.Hint)
}

// isOtherScript relies on Western text having its accents and signs apart, among ASCII letters.
// In other scripts, the bytes that are not UTF-8 crowd together.
func isOtherScript(content []byte) bool {
	const (
		// within leaves room for Shift JIS, where every second byte may be ASCII.
		within, fewest = 4, 4
		// punctuation stands close together in any language: spaces, quotes, dashes and dots.
		punctuation = "\xa0\xab\xbb\x85\x91\x92\x93\x94\x95\x96\x97\xb7"
	)
	all, crowded, last, beforeLast := 0, 0, -2*within, -2*within
	for at := 0; at < len(content); {
		r, size := utf8.DecodeRune(content[at:])
		if r == utf8.RuneError && size == 1 && strings.IndexByte(punctuation, content[at]) < 0 {
			if all++; at-beforeLast <= within {
				crowded++
			}
			last, beforeLast = at, last
		}
		at += size
	}
	return crowded >= fewest && 3*crowded >= all
}
