package pdflayout

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/qagen/qagen/internal/blocks"
)

// unruledTable gives nil for lines that only happen to have gaps.
func unruledTable(lines []*line, gutters []gutter) *table {
	rows := drawnRows(lines, gutters, true)
	if slices.ContainsFunc(rows, holdsSeveralRows) {
		rows = drawnRows(lines, gutters, false)
	}
	byLine := !slices.ContainsFunc(rows, func(r row) bool { return r.lineCount() > 1 })
	t := &table{}
	full := 0
	for _, r := range rows {
		if len(t.rows) > 0 {
			last := t.rows[len(t.rows)-1]
			if r.sameText(t.rows[0]) {
				continue
			}
			if (byLine || r.first().frame.page != t.page) && r.continues(last) {
				last.absorb(r)
				t.page = r.first().frame.page
				continue
			}
		}
		t.rows, t.page = append(t.rows, r), r.first().frame.page
		if len(r.filled()) > 1 {
			full++
		}
	}
	if full < 2 && (full == 0 || byLine && len(gutters) < 2 || t.rows[0].lineCount() < 2) {
		return nil
	}
	// The same word before each tab, as in "Req 1.1", is a part of the text.
	if len(gutters) == 1 && len(t.rows) > 1 && !slices.ContainsFunc(t.rows, func(r row) bool { return r[0].text() != t.rows[0][0].text() }) {
		return nil
	}
	t.Left, t.Right = t.rows[0][0].left, t.rows[0][len(gutters)].right
	return t
}

// holdsSeveralRows is true where a table was drawn column by column.
func holdsSeveralRows(r row) bool {
	keys := 0
	for _, l := range r[0].lines {
		if isKey(l.text) {
			keys++
		}
	}
	return keys > 1
}

// drawnRows starts a row wherever the order of drawing goes back to an earlier
// column, or else at each line.
func drawnRows(lines []*line, gutters []gutter, byOrder bool) []row {
	blank := make(row, len(gutters)+1)
	blank[0].left, blank[len(gutters)].right = math.Inf(1), math.Inf(-1)
	for _, l := range lines {
		blank[0].left, blank[len(gutters)].right = min(blank[0].left, l.left), max(blank[len(gutters)].right, l.right)
	}
	for i, g := range gutters {
		blank[i].right, blank[i+1].left = g.left, g.right
	}
	var rows []row
	for len(lines) > 0 {
		end := 1
		for byOrder && end < len(lines) && lines[end].frame == lines[0].frame && !ruleBetween(lines[end-1], lines[end]) {
			end++
		}
		rows, lines = append(rows, splitRows(lines[:end], gutters, blank)...), lines[end:]
	}
	return rows
}

// splitRows cuts lines at the gutters, and deals the pieces out to rows.
func splitRows(lines []*line, gutters []gutter, blank row) []row {
	type piece struct {
		*line
		column int
	}
	columnOf := func(w word) int {
		return sort.Search(len(gutters), func(i int) bool { return gutters[i].right > w.left+0.01 })
	}
	var pieces []piece
	for _, l := range lines {
		for from, to := 0, 1; from < len(l.words); to++ {
			if column := columnOf(l.words[from]); to == len(l.words) || columnOf(l.words[to]) != column {
				pieces, from = append(pieces, piece{l.part(from, to), column}), to
			}
		}
	}
	if len(lines) > 1 {
		slices.SortStableFunc(pieces, func(a, b piece) int {
			return cmp.Compare(a.words[len(a.words)-1].order, b.words[len(b.words)-1].order)
		})
	}
	var rows []row
	for i, p := range pieces {
		if i == 0 || p.column < pieces[i-1].column || !p.all(blocks.Bold) && rows[len(rows)-1].isBoldHeader() {
			rows = append(rows, slices.Clone(blank))
		}
		c := &rows[len(rows)-1][p.column]
		if p.frame = (&frame{page: p.frame.page, left: c.left, right: c.right}); len(c.lines) > 0 {
			p.frame = c.lines[0].frame
		}
		c.lines = append(c.lines, p.line)
	}
	return rows
}
