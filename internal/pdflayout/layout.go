// Package pdflayout rebuilds headings, lists, paragraphs and tables from the
// glyphs and lines on a PDF's pages.
//
// Each page's glyphs become words, and its rules become grids. With running
// headers and footers gone, the pages and their columns are put end to end as
// one flow of lines, so a paragraph or a table that crosses a page needs no
// case of its own. The flow is then cut into tables and paragraphs.
//
// Most thresholds are in ems: multiples of the font size at that place.
package pdflayout

import (
	"context"
	"math"

	"github.com/qagen/qagen/internal/blocks"
)

// Layout collects pages. The zero value is ready to use.
type Layout struct {
	sheets []*sheet
}

// sheet is a page in the course of analysis.
type sheet struct {
	number        int
	width, height float64
	words         []word
	// rules are the horizontal ones.
	rules []rule
	grids []*grid
}

// element is a line or a table of the flow.
type element struct {
	line  *line
	table *table
}

// Add appends the next page, and keeps none of its slices. A page with no text
// still counts.
func (l *Layout) Add(page Page) {
	s := &sheet{number: len(l.sheets) + 1, width: page.Width, height: page.Height}
	l.sheets = append(l.sheets, s)
	if !plausible(page.Width, page.Height) {
		s.width, s.height = 0, 0
	}
	s.words = makeWords(page.Glyphs)
	across, down := findRules(page.Shapes)
	s.words = append(s.words, drawnBullets(s.words, page.Shapes)...)
	s.rules = applyDecorations(s.words, across)
	s.grids = findGrids(s.rules, down)
}

// Document analyses the pages, and may be called once. It fails only when ctx ends.
func (l *Layout) Document(ctx context.Context, bookmarks []Bookmark) (blocks.Document, error) {
	bodySize := commonSize(l.sheets)
	ignoreUniformMonospace(l.sheets)
	removeFurniture(l.sheets, bodySize)
	margins := findMargins(l.sheets)
	var flow []element
	for _, s := range l.sheets {
		if err := ctx.Err(); err != nil {
			return blocks.Document{}, err
		}
		flow = append(flow, s.flow(margins[s.width])...)
	}
	flow = deferFootnotes(flow, bodySize)
	flow = removeContents(flow, len(l.sheets))
	flow = resolveSpanningRows(joinTables(findUnruledTables(flow)))
	measureLeading(flow)
	parts := paragraphs(flow)
	markHeadings(parts, bookmarks, bodySize, len(l.sheets))
	r := renderer{vocabulary: newVocabulary(flow)}
	return blocks.Document{Blocks: r.blocks(parts)}, ctx.Err()
}

// commonSize is the font size of most characters.
func commonSize(sheets []*sheet) float64 {
	sizes := tally{}
	for _, s := range sheets {
		for _, w := range s.words {
			sizes.add(w.size, len(w.text))
		}
	}
	return sizes.mode()
}

// ignoreUniformMonospace keeps a document in a typewriter font from being code.
func ignoreUniformMonospace(sheets []*sheet) {
	monospace, all := 0, 0
	for _, s := range sheets {
		for _, w := range s.words {
			if all++; w.style&blocks.Monospace != 0 {
				monospace++
			}
		}
	}
	if monospace*10 < all*9 {
		return
	}
	for _, s := range sheets {
		for i := range s.words {
			s.words[i].style &^= blocks.Monospace
		}
	}
}

// tally counts lengths, to a tenth.
type tally map[int]int

func (t tally) add(length float64, weight int) { t[int(math.Round(length*10))] += weight }

// mode gives the smallest of the most frequent lengths, or 0.
func (t tally) mode() float64 {
	best, most := 0, 0
	for length, count := range t {
		if count > most || count == most && length < best {
			best, most = length, count
		}
	}
	return float64(best) / 10
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }
