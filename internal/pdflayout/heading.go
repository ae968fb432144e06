package pdflayout

import (
	"math"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/runes"
)

// rank is what tells how high a heading stands.
type rank struct {
	size float64
	bold bool
	// number is the parts of its section number, and outline its bookmark's level.
	number  []string
	outline int
}

var sectionNumber = lazy.Regexp(`^(\d{1,3}(?:\.\d{1,3})*)(?:[.):]\s*|\s+)\pL`)

// dateForm is "March 31, 2024" or "31 March 2024".
var dateForm = lazy.Regexp(`^(?:\pL+\.? \d{1,2}\pL{0,2},?|\d{1,2}(?:\pL{2}|\.)? \pL+,?) \d{4}$`)

const maxHeadingWords = 20

// markHeadings gives a level to each part that is a heading by its bookmark, its
// size, or its number and weight. Other bold lines are left to the extractor.
func markHeadings(parts []*part, bookmarks []Bookmark, commonSize float64, pages int) {
	bodySize := proseSize(parts, commonSize)
	outline := map[outlineKey]int{}
	for _, b := range slices.Backward(bookmarks) {
		outline[outlineKey{fold(b.Title), b.Page}] = b.Level
	}
	var open []rank
	if title, length := findCover(parts, pages); title != nil && title.lines[0].size > 1.12*bodySize {
		title.level, parts = 1, parts[length:]
		open = append(open, rank{size: 1e9})
	}
	chapters := chapterPlaces(parts)
	for _, p := range parts {
		if p.table != nil || p.code || len(p.lines) > 4 || p.lines[0].note || p.marker.kind == bulletMarker {
			continue
		}
		text := p.text()
		r := rank{size: p.lines[0].size, bold: p.bold(), outline: outline[outlineKey{fold(text), p.lines[0].frame.page}]}
		if found := sectionNumber.FindStringSubmatch(text); found != nil {
			r.number = strings.Split(strings.TrimSuffix(found[1], ".0"), ".")
		}
		if !r.isHeading(text, bodySize, chapters[placeOf(p)]) {
			continue
		}
		open = open[:r.depthIn(open)]
		open = append(open, r)
		p.level = len(open)
	}
}

// place is a line's left edge and size, in whole points.
type place struct{ left, size int }

func placeOf(p *part) place {
	return place{int(math.Round(p.lines[0].left)), int(math.Round(p.lines[0].size))}
}

// chapterPlaces tells a bold "2. Title" from a list item: it stands where one does
// that has a section such as 2.1.
func chapterPlaces(parts []*part) map[place]bool {
	places := map[place]bool{}
	var chapter *part
	for _, p := range parts {
		if p.table != nil || !p.bold() {
			continue
		}
		found := sectionNumber.FindStringSubmatch(p.lines[0].text)
		switch {
		case found == nil:
		case !strings.Contains(found[1], "."):
			chapter = p
		case chapter != nil && strings.HasPrefix(found[1], sectionNumber.FindStringSubmatch(chapter.lines[0].text)[1]+"."):
			places[placeOf(chapter)] = true
		}
	}
	return places
}

type outlineKey struct {
	title string
	page  int
}

// proseSize is the size of the sentences outside tables, whose type is often smaller.
func proseSize(parts []*part, commonSize float64) float64 {
	sizes := tally{}
	for _, p := range parts {
		if p.table == nil && !p.code && !p.bold() && runes.EndsSentence(p.last().text) {
			for _, l := range p.lines {
				sizes.add(l.size, len(l.text))
			}
		}
	}
	return max(sizes.mode(), commonSize)
}

func (r rank) isHeading(text string, bodySize float64, amongChapters bool) bool {
	words := len(strings.Fields(text))
	if fold(text) == "" || words > maxHeadingWords || runes.EndsSentence(text) && words > 7 && text != strings.ToUpper(text) || strings.ContainsRune(",;", runes.Last(text)) {
		return false
	}
	switch {
	case r.outline > 0, r.size >= 1.12*bodySize && (r.bold || !runes.EndsSentence(text)), r.bold && r.size >= 1.05*bodySize && !runes.EndsWithColon(text):
		return true
	case !r.bold || len(r.number) == 0:
		return false
	}
	return len(r.number) > 1 || amongChapters && !runes.EndsWithColon(text) || text == strings.ToUpper(text)
}

// depthIn counts the open headings that r stands under. Numbers decide where they
// can, since authors size their headings loosely.
func (r rank) depthIn(open []rank) int {
	for i, above := range slices.Backward(open) {
		if len(above.number) > 0 && len(above.number) < len(r.number) && slices.Equal(above.number, r.number[:len(above.number)]) {
			return i + 1
		}
		if r.follows(above) {
			return i
		}
	}
	depth := len(open)
	for depth > 0 && !open[depth-1].outranks(r) {
		depth--
	}
	return depth
}

// follows is true for the next of a series: 2.4 after 2.1, or 3 after a 2 like it.
func (r rank) follows(other rank) bool {
	last := len(r.number) - 1
	if last < 0 || len(other.number) != len(r.number) {
		return false
	}
	return slices.Equal(other.number[:last], r.number[:last]) && (last > 0 || near(r.size, other.size, 0.4))
}

func (r rank) outranks(other rank) bool {
	switch {
	case r.outline > 0 && other.outline > 0:
		return r.outline < other.outline
	case !near(r.size, other.size, 0.4):
		return r.size > other.size
	case len(r.number) > 0 && len(other.number) > 0:
		return len(r.number) < len(other.number)
	case r.bold != other.bold:
		return r.bold
	}
	return len(r.number) > 1 && len(other.number) == 0
}

// findCover gives the title on a cover page, and how many parts that page has. Its
// other large lines are names and dates, and head nothing.
func findCover(parts []*part, pages int) (title *part, length int) {
	const mostWords = 120
	words, hasProse := 0, false
	for _, p := range parts {
		if p.table != nil && p.table.rows[0].first().frame.page > 1 || p.table == nil && p.lines[0].frame.page > 1 {
			break
		}
		if length++; p.table != nil {
			continue
		}
		text := p.text()
		count := len(strings.Fields(text))
		if words += count; words > mostWords || count > 5 && runes.EndsSentence(text) && p.marker.kind != noMarker || count > 7 && runes.EndsSentence(text) && length < 4 {
			return nil, 0
		}
		hasProse = hasProse || count > 4 && runes.EndsSentence(text)
		if fold(text) != "" && !dateForm.MatchString(text) && (title == nil || p.lines[0].size > title.lines[0].size+0.4) {
			title = p
		}
	}
	if pages < 3 || title == nil || sectionNumber.MatchString(title.text()) {
		return nil, 0
	}
	// A short first section has prose, under a heading like the later ones.
	if hasProse && slices.ContainsFunc(parts[length:], func(p *part) bool { return p.table == nil && near(p.lines[0].size, title.lines[0].size, 0.4) }) {
		return nil, 0
	}
	return title, length
}
