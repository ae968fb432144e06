package docx

import (
	"cmp"
	"strings"
)

// symbolBase starts the private range in which Word stores symbol fonts.
const symbolBase = 0xf000

var (
	symbolSigns = map[rune]rune{
		0x6d: 'µ', 0xa3: '≤', 0xae: '→', 0xb0: '°', 0xb1: '±', 0xb3: '≥', 0xb4: '×', 0xb7: '•', 0xb8: '÷', 0xb9: '≠', 0xbb: '≈', 0xde: '⇒',
	}
	wingdingsSigns = map[rune]rune{0x20: ' ', 0x6f: '☐', 0xa8: '☐', 0xe0: '→', 0xe8: '→', 0xfb: '✗', 0xfc: '✓', 0xfd: '☒', 0xfe: '☑'}
)

// fromSymbolFont gives signs such as ≤ their own code points. Any other sign of
// a symbol font is most likely a bullet.
func fromSymbolFont(text, font string) string {
	return strings.Map(func(r rune) rune {
		code := r - symbolBase
		switch {
		case code < 0 || code > 0xff:
			return r
		case strings.HasPrefix(font, "Wingdings"):
			return cmp.Or(wingdingsSigns[code], '•')
		case code <= '?':
			return code // Digits and most punctuation are where ASCII has them.
		}
		return cmp.Or(symbolSigns[code], '•')
	}, text)
}
