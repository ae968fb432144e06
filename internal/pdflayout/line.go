package pdflayout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/runes"
)

// frame is a space that text wraps in: a page's body, a column or a cell.
type frame struct {
	page        int
	left, right float64
	rules       []rule
	// leading is the distance, in ems, between the baselines of wrapped lines.
	leading float64
}

// line is the words on one baseline, from left to right. It is never empty.
type line struct {
	words                       []word
	text                        string
	left, right, baseline, size float64
	frame                       *frame
	// number counts the page's lines in reading order.
	number int
	// note is true in a footnote.
	note bool
}

// makeLines sorts words, and gives their lines from the top down.
func makeLines(words []word, f *frame) []*line {
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(a.baseline, b.baseline) })
	var lines []*line
	for len(words) > 0 {
		anchor, end := words[0], 1
		for ; end < len(words); end++ {
			w := words[end]
			if w.baseline-anchor.baseline > min(0.42*max(w.size, anchor.size), 0.7*min(w.size, anchor.size)) {
				break
			}
			if w.size > 1.15*anchor.size {
				anchor = w
			}
		}
		row := slices.Clone(words[:end])
		slices.SortStableFunc(row, func(a, b word) int { return cmp.Compare(a.left, b.left) })
		lines, words = append(lines, newLine(detachMarker(row), f)), words[end:]
	}
	return lines
}

func newLine(words []word, f *frame) *line {
	l := &line{words: words, frame: f, left: words[0].left, right: words[0].right}
	var text strings.Builder
	// A vote by length finds the size of most of the line.
	lead := 0
	for i, w := range words {
		if l.spaceBefore(i) {
			text.WriteByte(' ')
		}
		text.WriteString(w.text)
		l.right = max(l.right, w.right)
		if near(w.size, l.size, 0.2) {
			lead += len(w.text)
		} else if lead -= len(w.text); lead < 0 || i == 0 {
			l.size, l.baseline, lead = w.size, w.baseline, -lead
		}
	}
	l.text = text.String()
	return l
}

// part gives the line's words from one index up to another.
func (l *line) part(from, to int) *line {
	part := newLine(l.words[from:to], l.frame)
	part.number, part.note = l.number, l.note
	return part
}

func (l *line) gapBefore(i int) float64 { return l.words[i].left - l.words[i-1].right }

func (l *line) spaceBefore(i int) bool {
	if i == 0 {
		return false
	}
	w, previous := l.words[i], l.words[i-1]
	if w.glued && w.order == previous.order+1 {
		return false
	}
	return l.gapBefore(i) > 0.6*w.size || !runes.Unspaced(runes.Last(previous.text)) || !runes.Unspaced(runes.First(w.text))
}

// tokenEnd gives the index after the words that are glued to word i.
func (l *line) tokenEnd(i int) int {
	for i++; i < len(l.words) && !l.spaceBefore(i); i++ {
		if isBulletSign(runes.Last(l.words[i-1].text)) {
			break
		}
	}
	return i
}

// cuts gives the words that start after a tab stop or in another cell. The wide
// spaces of justified text are no cuts, since they are all alike.
func (l *line) cuts() []int {
	var gaps []float64
	for i := 1; i < len(l.words); i++ {
		if l.spaceBefore(i) {
			gaps = append(gaps, l.gapBefore(i))
		}
	}
	usual := 0.0
	if slices.Sort(gaps); len(gaps) > 2 {
		usual = gaps[len(gaps)/4]
	}
	var cuts []int
	for i := 1; i < len(l.words); i++ {
		gap := l.gapBefore(i)
		drawnApart := l.words[i].order != l.words[i-1].order+1
		if gap > 2*l.size || gap > 0.7*l.size && gap > 1.7*usual || drawnApart && gap > wordGap*l.size {
			cuts = append(cuts, i)
		}
	}
	return cuts
}

// all is true where every word with a letter has the style.
func (l *line) all(style blocks.Style) bool {
	found := false
	for _, w := range l.words {
		if w.style&style != 0 {
			found = true
		} else if strings.ContainsFunc(w.text, unicode.IsLetter) {
			return false
		}
	}
	return found
}

// startsLower is false for a name such as iOS.
func (l *line) startsLower() bool {
	first := runes.First(l.text)
	return unicode.IsLower(first) && !unicode.IsUpper(runes.First(l.text[utf8.RuneLen(first):]))
}

func (l *line) position() blocks.Position {
	return blocks.Position{Page: l.frame.page, Line: l.number}
}

// ruleBetween is true where a horizontal rule parts two lines of one frame.
func ruleBetween(above, below *line) bool {
	if above.frame != below.frame {
		return false
	}
	rules := above.frame.rules
	for _, r := range rules[firstRuleFrom(rules, above.baseline):] {
		if r.at > below.baseline-0.6*below.size {
			break
		}
		if r.from <= below.left+below.size && r.to >= below.right-below.size && r.to-r.from > 0.5*(above.frame.right-above.frame.left) {
			return true
		}
	}
	return false
}
