package pdflayout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/runes"
)

// widestLeading, in ems, is a little more than double spacing.
const widestLeading = 2.8

// part is a table, or else a paragraph, a list item, a heading or code.
type part struct {
	table  *table
	marker marker
	// lines include the marker.
	lines []*line
	// forced says of each line whether the author broke the line before it.
	forced []bool
	// level is above 0 for a heading.
	level int
	code  bool
}

// joint is how a line follows the one before it.
type joint uint8

const (
	wrapped joint = iota
	forcedBreak
	newPart
)

func paragraphs(flow []element) []*part {
	var parts []*part
	var open *part
	for _, e := range flow {
		if e.table != nil {
			parts, open = append(parts, &part{table: e.table}), nil
			continue
		}
		how := newPart
		if open != nil {
			how = open.joint(e.line)
		}
		if how == newPart {
			open = &part{marker: readMarker(e.line)}
			if open.code = e.line.all(blocks.Monospace) && open.marker.kind != bulletMarker; open.code {
				open.marker = marker{}
			}
			parts = append(parts, open)
		}
		open.lines, open.forced = append(open.lines, e.line), append(open.forced, how == forcedBreak)
	}
	return parts
}

func (p *part) last() *line { return p.lines[len(p.lines)-1] }

// textLeft is where the text starts, after any marker.
func (p *part) textLeft() float64 { return p.lines[0].words[p.marker.words].left }

func (p *part) text() string {
	var texts []string
	for _, l := range p.lines {
		texts = append(texts, l.text)
	}
	return strings.Join(texts, " ")
}

func (p *part) bold() bool {
	return !slices.ContainsFunc(p.lines, func(l *line) bool { return !l.isBold() })
}

// isBold passes over a marker, which often has a font of its own.
func (l *line) isBold() bool {
	return l.all(blocks.Bold) || readMarker(l).kind == letterMarker && l.part(l.tokenEnd(0), len(l.words)).all(blocks.Bold)
}

// hasRoom is true where the first word of next would have fitted on l.
func hasRoom(l, next *line) bool {
	// Justified text shows its own edge, as in a quotation that is indented twice.
	if len(l.words) >= 5 && near(l.right, next.right, 0.2) && near(l.left, next.left, 0.2) && !runes.EndsSentence(l.text) {
		return false
	}
	needed := next.words[next.tokenEnd(0)-1].right - next.left
	if runes.Unspaced(runes.First(next.text)) || runes.Unspaced(runes.Last(l.text)) {
		needed = min(needed, 2*next.size)
	}
	return l.right+needed+l.size < l.frame.right
}

func (p *part) joint(l *line) joint {
	above := p.last()
	turned := above.frame != l.frame && (above.frame.page != l.frame.page || l.baseline < above.baseline)
	pitch := (l.baseline - above.baseline) / max(l.size, above.size)
	if p.code {
		if l.all(blocks.Monospace) && (turned || pitch < 4) {
			return forcedBreak
		}
		if hasRoom(above, l) || len(p.lines) > 1 || !l.startsLower() {
			return newPart
		}
		p.code = false // It was a sentence that starts with a long name.
	}
	resized := !near(l.size, above.size, 0.07*l.size) && !above.hasSize(l.size) && !l.hasSize(above.size)
	if resized || l.note != above.note || !turned && (pitch > widestLeading || pitch < 0.5) || ruleBetween(above, l) {
		return newPart
	}
	leading := l.frame.leading
	if n := len(p.lines); n > 1 && !p.forced[n-1] && p.lines[n-2].frame == above.frame {
		leading = max(1.1, (above.baseline-p.lines[n-2].baseline)/above.size)
	}
	tight, room := turned || pitch < leading+0.18, hasRoom(above, l)
	open := !runes.EndsSentence(above.text) && !runes.EndsWithColon(above.text)
	if m := readMarker(l); m.kind != noMarker && (m.sure || room || !tight || !open && (!p.hangsAt(l) || m.kind == sectionMarker && p.marker.kind == sectionMarker) || p.isSibling(m, l)) {
		return newPart
	}
	switch {
	case l.all(blocks.Monospace) && (room || !tight):
		return newPart
	case open && (l.startsLower() || leavesOpen(above.text)) && (!room || (tight || pitch < 1.7) && l.startsLower() && p.nearlyFull(l)):
		return wrapped
	case !tight && (room || !open || pitch > leading+0.35), !p.alignsWith(l) && !turned:
		return newPart
	case above.isBold() != l.isBold() && (room || l.isBold() && !open):
		return newPart
	case turned && (room || !open && !p.hangsAt(l) && startsAfresh(l)):
		return newPart
	case room, !open && startsAfresh(l), startsWithID(l) && startsWithID(p.lines[0]) && !p.hangsAt(l):
		return p.afterBreak(l)
	}
	return wrapped
}

// afterBreak keeps a forced line in its list item only where it is indented.
func (p *part) afterBreak(l *line) joint {
	if p.marker.kind != noMarker && !p.hangsAt(l) || startsWithID(l) {
		return newPart
	}
	return forcedBreak
}

func (l *line) hasSize(size float64) bool {
	return slices.ContainsFunc(l.words, func(w word) bool { return near(w.size, size, 0.2) && !isBullet(w) })
}

// nearlyFull allows for text that wraps short of the frame, or was wrapped by hand.
func (p *part) nearlyFull(next *line) bool {
	above := p.last()
	return above.right-above.left > 0.6*(next.right-next.left) && (len(above.words) > 3 || !p.lines[0].startsLower()) &&
		(!above.isBold() || next.isBold())
}

// leavesOpen is true for a line that cannot be the end of a statement.
func leavesOpen(text string) bool {
	last := text[strings.LastIndexByte(text, ' ')+1:]
	return slices.Contains(linkingWords, last) || len(last) > 1 && strings.ContainsRune("-\u00ad", runes.Last(last))
}

var linkingWords = strings.Fields("the a an of to in on for with by from at as that than shall must be is are " +
	"der die das den dem des von mit zu le la les de du el los las del para por com do da")

// startsAfresh is true for a line that opens with an ID or a bold label.
func startsAfresh(l *line) bool {
	return startsWithID(l) || l.words[0].style&blocks.Bold != 0 && !l.all(blocks.Bold) && unicode.IsUpper(runes.First(l.text))
}

// hangsAt is true where l is indented to the text after the part's marker or tab.
func (p *part) hangsAt(l *line) bool {
	first := p.lines[0]
	if p.marker.kind != noMarker {
		return near(l.left, p.textLeft(), 0.4*l.size)
	}
	return slices.ContainsFunc(first.cuts(), func(cut int) bool { return near(l.left, first.words[cut].left, 0.4*l.size) })
}

// isSibling is true where l starts the next item of the list that p is in.
func (p *part) isSibling(m marker, l *line) bool {
	alike := m.kind == p.marker.kind || p.marker.kind != noMarker && unicode.IsUpper(runes.First(l.words[m.words].text))
	return alike && near(l.left, p.lines[0].left, 0.7*l.size) && !p.hangsAt(l) ||
		m.kind != sectionMarker && !p.hangsAt(l) && !near(l.left, p.last().left, 0.3*l.size)
}

// alignsWith allows for a first line with an indent of its own, and for centred text.
func (p *part) alignsWith(l *line) bool {
	above := p.last()
	switch {
	case near(l.left, above.left, 0.6*l.size), p.hangsAt(l), near(l.left+l.right, above.left+above.right, l.size):
		return true
	case len(p.lines) == 1 || p.forced[len(p.lines)-1]:
		if p.marker.kind != noMarker {
			return !hasRoom(above, l) && !runes.EndsSentence(above.text) && l.left > p.lines[0].left-0.6*l.size
		}
		return !hasRoom(above, l) && (!runes.EndsSentence(above.text) || l.left < above.left)
	}
	return false
}
