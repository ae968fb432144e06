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
			length := clearOf(x, rest)
			band := rest[:max(length, 1)]
			rest = rest[len(band):]
			columns := splitBand(band[:length], x, r.frame)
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

// columnStarts gives the likeliest places for the left edge of a second column:
// where something starts, and the least stands in the way.
func columnStarts(stack []element, f *frame) []float64 {
	const tried, weighed = 4, 200
	starts, width := map[float64]int{}, f.right-f.left
	note := func(x float64) {
		if x > f.left+0.25*width && x < f.left+0.72*width && len(starts) < weighed {
			starts[math.Floor(x)] = 0
		}
	}
	for _, e := range stack {
		if e.table != nil {
			note(e.table.Left)
			continue
		}
		for _, i := range append(e.line.cuts(), 0) {
			note(e.line.words[i].left)
		}
	}
	for x := range starts {
		for _, e := range stack {
			if _, found := e.crossing(x); found {
				starts[x]++
			}
		}
	}
	best := slices.SortedFunc(maps.Keys(starts), func(a, b float64) int { return cmp.Or(starts[a]-starts[b], cmp.Compare(a, b)) })
	return best[:min(len(best), tried)]
}

// crossing gives the order of what stands in the gutter to the left of x.
func (e element) crossing(x float64) (order int, found bool) {
	if e.table != nil {
		return e.table.order, e.table.Left < x-10 && e.table.Right > x
	}
	for _, w := range e.line.words {
		if w.left < x-1 && w.right > x-0.6*w.size {
			return w.order, true
		}
	}
	return 0, false
}

// firstBeyond gives the order of the element's first part to the right of x.
func (e element) firstBeyond(x float64) (order int, found bool) {
	if e.table != nil {
		return e.table.order, e.table.Left >= x-10
	}
	i := slices.IndexFunc(e.line.words, func(w word) bool { return w.left >= x-1 })
	return e.line.words[max(i, 0)].order, i >= 0
}

// clearOf counts the leading elements that leave a gutter before x. An odd line
// that was drawn before the right column began has only overflowed the left one.
func clearOf(x float64, stack []element) int {
	const linesPerOverflow = 5
	rightBegan, overflows := -1, 0
	for i, e := range stack {
		if order, found := e.crossing(x); found {
			if overflows++; order >= rightBegan || overflows*linesPerOverflow > i {
				return i
			}
		}
		if order, found := e.firstBeyond(x); found && rightBegan < 0 {
			rightBegan = order
		}
	}
	return len(stack)
}

// splitBand gives the columns on either side of x, then what stands under both.
// It gives nil for a table, whose sides are drawn in turns.
func splitBand(band []element, x float64, f *frame) []region {
	var words []word
	left, right, under := region{}, region{}, region{frame: f}
	rightBegan, rightTop, rightBottom := -1, 0.0, 0.0
	for _, e := range band {
		order, beyond := e.firstBeyond(x)
		if beyond && rightBegan < 0 {
			rightBegan, rightTop = order, e.top()
		}
		switch {
		case e.line != nil:
			words = append(words, e.line.words...)
		case beyond:
			right.tables, rightBottom = append(right.tables, e.table), max(rightBottom, e.table.Bottom)
		default:
			left.tables = append(left.tables, e.table)
		}
	}
	if rightBegan < 0 {
		return nil
	}
	isRight := func(w word) bool { return w.left >= x-1 && w.order >= rightBegan }
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(a.order, b.order) })
	turns, edge := 0, f.left
	for i, w := range words {
		if i > 0 && isRight(w) != isRight(words[i-1]) {
			turns++
		}
		switch {
		case isRight(w):
			right.words, rightBottom = append(right.words, w), max(rightBottom, w.baseline)
		case w.order > rightBegan && w.baseline > rightBottom+w.size:
			under.words = append(under.words, w)
		default:
			if left.words = append(left.words, w); w.right < x {
				edge = max(edge, w.right)
			}
		}
	}
	if turns > 2 {
		left.words, under.words = append(left.words, under.words...), nil
	}
	left.frame = &frame{page: f.page, left: f.left, right: edge, rules: f.rules}
	right.frame = &frame{page: f.page, left: x, right: f.right, rules: f.rules}
	if !areColumns(left, right, turns, rightTop) {
		return nil
	}
	right.shift(f.left - x)
	return []region{left, right, under}
}

// areColumns asks more of a short band, which may be one row of a table: that it
// divides the frame evenly.
func areColumns(left, right region, turns int, rightTop float64) bool {
	const fewLines, manyLines = 3, 12
	lines, width := makeLines(left.words, left.frame), right.frame.left-left.frame.left
	if turns > 2 {
		// A page that was drawn line by line has columns if both sides read as prose.
		return isProse(lines, width) && isProse(makeLines(right.words, right.frame), width)
	}
	share := width / (right.frame.right - left.frame.left)
	even := near(share, 0.52, 0.04) || near(share, 0.345, 0.025)
	if len(left.tables) > 0 {
		return even && rightTop < left.tables[len(left.tables)-1].Bottom
	}
	if len(lines) < fewLines || rightTop > lines[len(lines)-1].baseline {
		return false
	}
	wide, keys := 0, 0
	for _, l := range lines {
		if l.right-l.left > 0.6*width && (band{lines: []*line{l}, gaps: l.gaps()}).isPlain() {
			wide++
		}
		if isKey(l.words[0].text) && l.left < left.frame.left+l.size {
			keys++
		}
	}
	if len(lines) >= manyLines {
		return wide >= 2 || even
	}
	topsMeet := slices.ContainsFunc(lines[:fewLines], func(l *line) bool { return near(l.baseline, rightTop, 1.5*l.size) })
	return even && topsMeet && wide >= 2 && (keys != 1 || len(lines) > 2*fewLines)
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
