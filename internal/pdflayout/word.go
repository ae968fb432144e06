package pdflayout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/runes"
)

// word is a run of glyphs in one style, with no space in it.
type word struct {
	text                        string
	left, right, baseline, size float64
	// order is its place in the page's order of drawing.
	order int
	style blocks.Style
	// glued is true where it follows the word drawn before it with no space.
	glued bool
	// raised is true for a superscript, which has the baseline of its line.
	raised bool
}

func (w word) centre() (x, y float64) { return (w.left + w.right) / 2, w.baseline - 0.3*w.size }

// wordGap is the least gap, in ems, that stands for a space.
const wordGap = 0.17

func makeWords(glyphs []Glyph) []word {
	var words []word
	var text []rune
	finish := func() {
		if len(text) > 0 {
			last := &words[len(words)-1]
			last.text, text = spell(text, last.raised), text[:0]
		}
	}
	spaced, lastLeft := true, 0.0
	for _, g := range glyphs {
		if unicode.IsSpace(g.Rune) {
			spaced = true
			continue
		}
		if !isVisible(g) {
			continue
		}
		next := word{left: g.Left, right: max(g.Left, g.Right), baseline: g.Baseline, size: g.Size, style: g.Style, order: len(words)}
		if len(words) > 0 {
			last := &words[len(words)-1]
			em := max(last.size, g.Size)
			follows := g.Left > lastLeft-0.5*em && near(g.Baseline, last.baseline, 0.6*em)
			gap := wordGap
			if runes.Unspaced(g.Rune) || runes.Unspaced(text[len(text)-1]) {
				gap = 2 * wordGap // Typesetters open up the border with Latin text.
			}
			next.glued = follows && !spaced && g.Left-last.right < gap*em
			if follows && g.Left-last.right < 0.5*em && (g.Size < 0.85*last.size || last.raised && near(g.Size, last.size, 0.1)) {
				next.raised, next.baseline = g.Baseline < last.baseline-0.2*em, last.baseline
			}
			if next.glued && next.style == last.style && next.raised == last.raised && near(g.Size, last.size, 0.3*em) &&
				(len(text) > 1 || !isBulletSign(text[0])) {
				text, last.right, lastLeft = append(text, g.Rune), max(last.right, next.right), g.Left
				continue
			}
		}
		finish()
		words, text, spaced, lastLeft = append(words, next), append(text, g.Rune), false, g.Left
	}
	finish()
	return words
}

func isVisible(g Glyph) bool {
	return plausible(g.Left, g.Right, g.Baseline, g.Size) && g.Size > 0.5 && utf8.ValidRune(g.Rune) &&
		!unicode.IsControl(g.Rune) && (g.Rune == softHyphen || !unicode.Is(unicode.Cf, g.Rune))
}

const softHyphen = '\u00ad'

// accents maps an accent that TeX draws before its letter to the combining form.
var accents = map[rune]rune{
	'´': '\u0301', 'ˆ': '\u0302', '˜': '\u0303', '¨': '\u0308', '˚': '\u030a', 'ˇ': '\u030c', '¸': '\u0327',
}

var superscriptDigits = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")

// spell gives the text that the author typed. A raised digit stays raised, or a
// footnote mark would turn 64 into 641.
func spell(runes []rune, raised bool) string {
	var text strings.Builder
	for i := 0; i < len(runes); i++ {
		r := runes[i]
		switch {
		case raised && r >= '0' && r <= '9':
			text.WriteRune(superscriptDigits[r-'0'])
		case r < '¨':
			text.WriteRune(r)
		case r >= 'ﬀ' && r <= 'ﬆ', r >= 0x2f00 && r <= 0x2fd5: // Ligatures, and radicals that fonts give for kanji.
			text.WriteString(norm.NFKC.String(string(r)))
		case r == '‐' || r == '‑':
			text.WriteByte('-')
		case r == '¸' && i > 0 && unicode.ToLower(runes[i-1]) == 'c':
			text.WriteRune(accents[r])
		case accents[r] != 0 && i+1 < len(runes) && takesAccent(runes[i+1], r):
			i++
			text.WriteString(strings.ReplaceAll(string(runes[i]), "ı", "i") + string(accents[r]))
		default:
			text.WriteRune(r)
		}
	}
	return norm.NFC.String(text.String())
}

// takesAccent leaves alone the acute accent that people type for an apostrophe.
func takesAccent(letter, accent rune) bool {
	return unicode.IsLetter(letter) && (accent != '´' || strings.ContainsRune("aeiouyıAEIOUY", letter))
}

// fold keeps the letters of a text, in lower case, to compare titles.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
