package pdflayout

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/qagen/qagen/internal/blocks"
)

// gutter is the empty strip between two columns.
type gutter struct{ left, right float64 }

// findUnruledTables replaces each run of lines that stand in columns by a table.
func findUnruledTables(flow []element) []element {
	var result []element
	for i := 0; i < len(flow); i++ {
		gutters := seedGutters(flow[i:])
		if len(gutters) == 0 {
			result = append(result, flow[i])
			continue
		}
		lines, gutters := growTable(flow[i:], gutters)
		// A cell that is taller than its neighbours may start above them.
		above := 0
		for top := lines[0]; above < len(result); above++ {
			l := result[len(result)-1-above].line
			if l == nil || l.frame != top.frame || top.baseline-l.baseline > 1.6*l.size || l.left < gutters[0].left ||
				l.words[0].order < lines[above].words[0].order || narrow(gutters, l) == nil {
				break
			}
			top, lines = l, append([]*line{l}, lines...)
		}
		if t := unruledTable(lines, gutters); t != nil {
			result, i = append(result[:len(result)-above], element{table: t}), i+len(lines)-above-1
		} else {
			// Trying again from each line of a long run would take quadratic time.
			skipped := max(1, len(lines)-above-20)
			result, i = append(result, flow[i:i+skipped]...), i+skipped-1
		}
	}
	return result
}

// seedGutters gives the gaps in a line that may start a table. A tab after a
// list marker or a label is not enough.
func seedGutters(flow []element) []gutter {
	l := flow[0].line
	if l == nil || l.note || l.all(blocks.Monospace) {
		return nil
	}
	// Cells that are centred vertically lie half a line apart.
	staggered := false
	if len(flow) > 1 {
		if next := flow[1].line; next != nil && next.frame == l.frame && next.baseline-l.baseline < 0.85*l.size &&
			!slices.ContainsFunc(next.words, func(w word) bool { return w.right > l.left && w.left < l.right }) {
			words := slices.Concat(l.words, next.words)
			slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(a.left, b.left) })
			l, staggered = newLine(words, l.frame), true
		}
	}
	cuts := l.cuts()
	m := readMarker(l)
	if len(cuts) == 0 || m.kind == bulletMarker || len(cuts) == 1 && !staggered && (cuts[0] == m.words || endsWithColon(l.words[cuts[0]-1].text)) {
		return nil
	}
	var gutters []gutter
	for i, cut := range cuts {
		// The tab after a bullet lies inside a cell.
		if i == 0 || cuts[i-1] != cut-1 || !isBullet(l.words[cut-1]) {
			gutters = append(gutters, gutter{l.words[cut-1].right, l.words[cut].left})
		}
	}
	return gutters
}

// growTable takes lines for as long as they keep clear of the gutters.
func growTable(flow []element, gutters []gutter) ([]*line, []gutter) {
	seed := flow[0].line
	lines, sure, sureGutters := []*line{seed}, 1, gutters
	for _, e := range flow[1:] {
		l, previous := e.line, lines[len(lines)-1]
		if l == nil || l.note || l.size > 1.15*seed.size || l.frame == previous.frame && l.baseline-previous.baseline > 4.5*l.size {
			break
		}
		wraps := l.frame == previous.frame && l.baseline-previous.baseline < 1.45*l.size
		m, cuts := readMarker(l), l.cuts()
		alone := len(cuts) == 0 || len(cuts) == 1 && cuts[0] == m.words
		if alone && m.kind == sectionMarker && l.all(blocks.Bold) || m.kind == bulletMarker && l.left < gutters[0].left && alone && !wraps {
			break
		}
		narrowed := narrow(gutters, l)
		onlyFirst := narrowed != nil && l.right <= narrowed[0].left
		if narrowed == nil || onlyFirst && (len(lines)-sure >= 3 || !wraps && l.all(blocks.Bold) && seed.all(blocks.Bold) && !isKey(l.text)) {
			break
		}
		lines, gutters = append(lines, l), narrowed
		if !onlyFirst || wraps && sure == len(lines)-1 && l.words[0].order < previous.words[len(previous.words)-1].order {
			sure, sureGutters = len(lines), gutters
		}
	}
	return lines[:sure], sureGutters
}

// narrow gives what a line leaves of the gutters, or nil if it closes one.
func narrow(gutters []gutter, l *line) []gutter {
	cuts := l.cuts()
	narrowed := make([]gutter, 0, len(gutters))
	next := 0
	for _, g := range gutters {
		for next < len(l.words) && l.words[next].right <= g.left {
			next++
		}
		found := false
		for i := next; i <= len(l.words) && !found; i++ {
			free, apart := g, true
			if i > 0 {
				free.left = max(g.left, l.words[i-1].right)
			}
			if i < len(l.words) {
				free.right = min(g.right, l.words[i].left)
				_, isCut := slices.BinarySearch(cuts, i)
				apart = i == 0 || isCut || near(l.words[i].left, g.right, 0.3)
			}
			if free.left >= g.right {
				break
			}
			if found = apart && free.right-free.left > 0.1*l.size; found {
				narrowed = append(narrowed, free)
			}
		}
		if !found {
			return nil
		}
	}
	return narrowed
}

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
		if len(slices.DeleteFunc(slices.Clone(r), func(c cell) bool { return len(c.lines) == 0 })) > 1 {
			full++
		}
	}
	if full < 2 && (full == 0 || byLine && len(gutters) < 2 || t.rows[0].lineCount() < 2) {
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
		if i == 0 || p.column < pieces[i-1].column {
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
