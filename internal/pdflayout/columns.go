package pdflayout

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// maxColumns is the most columns of text on a page.
const maxColumns = 4

// flow gives the region in reading order, with at most so many splits in depth.
func (r region) flow(splits int) []element {
	stack := r.stack()
	if splits == 0 {
		return stack
	}
	for _, x := range columnStarts(stack, r.frame) {
		var flow []element
		found := false
		for rest := stack; len(rest) > 0; {
			end := slices.IndexFunc(rest, func(e element) bool { return e.crosses(x) })
			if end < 0 {
				end = len(rest)
			}
			band := rest[:max(end, 1)]
			rest = rest[len(band):]
			columns := splitBand(band[:end], x, r.frame)
			if columns == nil {
				flow = append(flow, band...)
			}
			for _, column := range columns {
				flow, found = append(flow, column.flow(splits-1)...), true
			}
		}
		if found {
			return flow
		}
	}
	return stack
}

// columnStarts gives the likeliest places for the left edge of a second column.
func columnStarts(stack []element, f *frame) []float64 {
	const tried = 6
	counts, width := map[float64]int{}, f.right-f.left
	for _, e := range stack {
		if e.line == nil {
			continue
		}
		for _, i := range append(e.line.cuts(), 0) {
			if x := e.line.words[i].left; x > f.left+0.25*width && x < f.left+0.72*width {
				counts[math.Floor(x)]++
			}
		}
	}
	starts := slices.SortedFunc(maps.Keys(counts), func(a, b float64) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	starts = starts[:min(len(starts), tried)]
	slices.Sort(starts)
	return starts
}

// crosses is true where something stands in the gutter to the left of x.
func (e element) crosses(x float64) bool {
	if e.table != nil {
		return e.table.Left < x-10 && e.table.Right > x
	}
	return slices.ContainsFunc(e.line.words, func(w word) bool { return w.left < x-1 && w.right > x-0.6*w.size })
}

// splitBand gives the columns on either side of x, then what stands under both.
// It gives nil for a table, whose sides are drawn in turns.
func splitBand(band []element, x float64, f *frame) []region {
	var words []word
	left, right, under := region{}, region{}, region{frame: f}
	for _, e := range band {
		switch {
		case e.line != nil:
			words = append(words, e.line.words...)
		case e.table.Left < x-10:
			left.tables = append(left.tables, e.table)
		default:
			right.tables = append(right.tables, e.table)
		}
	}
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(a.order, b.order) })
	turns, bottom := 0, math.Inf(-1)
	for i, w := range words {
		if i > 0 && (w.left < x-1) != (words[i-1].left < x-1) {
			turns++
		}
		if w.left >= x-1 {
			right.words, bottom = append(right.words, w), max(bottom, w.baseline)
		}
	}
	edge := f.left
	for _, w := range words {
		switch {
		case w.left >= x-1:
		case turns == 2 && len(right.words) > 0 && w.order > right.words[0].order && w.baseline > bottom:
			under.words = append(under.words, w)
		default:
			left.words, edge = append(left.words, w), max(edge, w.right)
		}
	}
	if !areColumns(makeLines(left.words, f), makeLines(right.words, f), turns, x, f) {
		return nil
	}
	left.frame = &frame{page: f.page, left: f.left, right: edge, rules: f.rules}
	right.frame = &frame{page: f.page, left: x, right: f.right, rules: f.rules}
	right.shift(f.left - x)
	return []region{left, right, under}
}

// areColumns asks more of a short band, which may be one row of a table: that it
// divides the frame evenly.
func areColumns(left, right []*line, turns int, x float64, f *frame) bool {
	const fewLines, manyLines = 3, 12
	if len(left) < fewLines || len(right) == 0 || right[0].baseline > left[len(left)-1].baseline {
		return false
	}
	width := x - f.left
	if turns > 2 {
		// A page that was drawn line by line has columns if both sides read as prose.
		return isProse(left, width) && isProse(right, width)
	}
	wide, keys := 0, 0
	for _, l := range left {
		if l.right-l.left > 0.6*width && (band{lines: []*line{l}, gaps: l.gaps()}).isPlain() {
			wide++
		}
		if isKey(l.words[0].text) && l.left < f.left+l.size {
			keys++
		}
	}
	share := width / (f.right - f.left)
	if len(left) >= manyLines {
		return wide >= 2
	}
	topsMeet := slices.ContainsFunc(left[:fewLines], func(l *line) bool { return near(l.baseline, right[0].baseline, 1.5*l.size) })
	return (near(share, 0.52, 0.04) || near(share, 0.345, 0.025)) && topsMeet && wide >= 2 && (keys != 1 || len(left) > 2*fewLines)
}

func isProse(lines []*line, width float64) bool {
	full, wrapped := 0, 0
	for i, l := range lines {
		if l.right-l.left > 0.7*width && l.right-l.left < 1.1*width && len(l.cuts()) == 0 {
			full++
		}
		// In a table, a cell that has ended leaves a hole beside its taller neighbour.
		if i > 0 && l.startsLower() && l.baseline-lines[i-1].baseline < 1.6*l.size {
			wrapped++
		}
	}
	return len(lines) >= 8 && full*10 >= len(lines)*7 && wrapped*10 >= len(lines)*6
}

// shift moves a column sideways, so that its indents compare with the first one's.
func (r region) shift(by float64) {
	for i := range r.words {
		r.words[i].left += by
		r.words[i].right += by
	}
	r.frame.left += by
	r.frame.right += by
	r.frame.rules = slices.Clone(r.frame.rules)
	for i := range r.frame.rules {
		r.frame.rules[i].from += by
		r.frame.rules[i].to += by
	}
}
