package pdflayout

import (
	"cmp"
	"math"
	"slices"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/runes"
)

// maxGutters is more than a legible table has.
const maxGutters = 40

// gutter is the empty strip between two columns.
type gutter struct{ left, right float64 }

// band is one line, or several that were drawn cell by cell, with its own gaps.
type band struct {
	lines []*line
	gaps  []gutter
}

// findUnruledTables replaces each run of lines that stand in columns by a table.
func findUnruledTables(flow []element) []element {
	var result []element
	for len(flow) > 0 {
		used := 1
		if first := readRow(flow); first.startsTable() {
			lines, gutters := growTable(flow, first)
			if t := unruledTable(lines, gutters); t != nil {
				result, flow = append(result, element{table: t}), flow[len(lines):]
				continue
			}
			// Trying again from each line of a long run would take quadratic time.
			used = max(1, len(lines)-20)
		}
		result, flow = append(result, flow[:used]...), flow[used:]
	}
	return result
}

// readBand gives the band that starts the flow, which is empty at a ruled table.
func readBand(flow []element) band {
	const tallest, mostWords = 80, 2000
	first := flow[0].line
	if first == nil || first.note {
		return band{}
	}
	lines, end := []*line{first}, 1
	_, latest := first.drawn()
	words := len(first.words)
	for _, e := range flow[1:min(len(flow), tallest)] {
		if e.line == nil || e.line.frame != first.frame {
			break
		}
		if words += len(e.line.words); words > mostWords {
			break
		}
		lines = append(lines, e.line)
		if earliest, _ := e.line.drawn(); earliest < latest {
			for ; end < len(lines); end++ {
				_, last := lines[end].drawn()
				latest = max(latest, last)
			}
		}
	}
	if end > 1 {
		if gaps := gapsBetweenCells(lines[:end]); len(gaps) > 0 {
			return band{lines[:end], gaps}
		}
	}
	return band{lines[:1], first.gaps()}
}

// gaps leaves out the tab after a bullet, which lies inside a cell.
func (l *line) gaps() []gutter {
	var gaps []gutter
	for _, cut := range l.cuts() {
		if !isBullet(l.words[cut-1]) {
			gaps = append(gaps, gutter{l.words[cut-1].right, l.words[cut].left})
		}
	}
	return gaps
}

// readRow gives a band with the top of a first cell that starts above its neighbours.
func readRow(flow []element) band {
	const mostAbove = 3
	first := readBand(flow)
	for n := 1; len(first.gaps) == 0 && n <= mostAbove && n < len(flow); n++ {
		above, below := flow[n-1].line, flow[n].line
		if above == nil || below == nil || above.frame != below.frame || below.baseline-above.baseline > 1.35*above.size ||
			runes.EndsSentence(above.text) || above.all(blocks.Bold) != below.all(blocks.Bold) || !near(above.size, below.size, 0.2) {
			break
		}
		if b := readBand(flow[n:]); len(b.lines) > 1 {
			for _, e := range slices.Backward(flow[:n]) {
				b.lines = append([]*line{e.line}, b.lines...)
			}
			if b.gaps = b.narrow(b.gaps); b.gaps != nil {
				return b
			}
			break
		}
	}
	return first
}

// drawn gives the places of the line's first and last word in the order of drawing.
func (l *line) drawn() (earliest, latest int) {
	earliest = math.MaxInt
	for _, w := range l.words {
		earliest, latest = min(earliest, w.order), max(latest, w.order)
	}
	return earliest, latest
}

// gapsBetweenCells finds the strips with everything on their left drawn before
// everything on their right. However narrow, they part cells, unless they are
// mere spaces in a cell of one line.
func gapsBetweenCells(lines []*line) []gutter {
	var words []word
	cuts := map[int]bool{}
	for _, l := range lines {
		words = append(words, l.words...)
		for _, cut := range append(l.cuts(), 0) {
			cuts[l.words[cut].order] = true
		}
	}
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(a.left, b.left) })
	earliest := make([]int, len(words)+1)
	earliest[len(words)] = math.MaxInt
	for i, w := range slices.Backward(words) {
		earliest[i] = min(earliest[i+1], w.order)
	}
	var gaps []gutter
	right, latest := words[0].right, words[0].order
	for i := 1; i < len(words); i++ {
		w := words[i]
		startsLines := cuts[w.order] || i+1 < len(words) && near(words[i+1].left, w.left, 0.3)
		if w.left-right > 0.05*w.size && latest < earliest[i] && startsLines && !isBullet(words[i-1]) {
			gaps = append(gaps, gutter{right, w.left})
		}
		right, latest = max(right, w.right), max(latest, w.order)
	}
	return gaps
}

// isPlain is true for a line with no gap, or only a tab after its marker or label.
func (b band) isPlain() bool {
	if len(b.lines) > 1 || len(b.gaps) != 1 {
		return len(b.gaps) == 0
	}
	l := b.lines[0]
	cut := slices.IndexFunc(l.words, func(w word) bool { return w.left >= b.gaps[0].right })
	return cut > 0 && (cut == readMarker(l).words || runes.EndsWithColon(l.words[cut-1].text))
}

func (b band) startsTable() bool {
	return !b.isPlain() && len(b.gaps) <= maxGutters && (len(b.lines) > 1 || !b.lines[0].all(blocks.Monospace) && readMarker(b.lines[0]).kind != bulletMarker)
}

// growTable takes bands for as long as they keep clear of the gutters.
func growTable(flow []element, first band) ([]*line, []gutter) {
	lines, gutters := slices.Clone(first.lines), first.gaps
	// Lines in the first column alone are in doubt until a row follows them.
	sure, sureGutters := len(lines), gutters
	for len(lines) < len(flow) {
		b, previous := readRow(flow[len(lines):]), lines[len(lines)-1]
		if len(b.lines) == 0 {
			break
		}
		l := b.lines[0]
		wraps := l.frame == previous.frame && l.baseline-previous.baseline < 1.45*l.size
		narrowed := b.narrow(gutters)
		if narrowed == nil || len(lines)-sure > 3 || b.endsTable(lines, gutters[0], wraps) {
			break
		}
		gutters = withNewGutters(narrowed, b.gaps, lines)
		if lines = append(lines, b.lines...); len(b.lines) > 1 || l.right > gutters[0].left {
			sure, sureGutters = len(lines), gutters
		}
	}
	return lines[:sure], sureGutters
}

// endsTable is true for a heading, a list or a distant line that fits the columns
// by chance.
func (b band) endsTable(table []*line, first gutter, wraps bool) bool {
	l, top, previous := b.lines[0], table[0], table[len(table)-1]
	if l.frame == previous.frame && l.baseline-previous.baseline > 4.5*l.size {
		return true
	}
	if !b.isPlain() || wraps {
		return false
	}
	larger, kind := l.size > 1.05*max(top.size, previous.size), readMarker(l).kind
	return larger && (kind == sectionMarker || l.left < first.left) || kind == sectionMarker && l.all(blocks.Bold) ||
		l.left < first.left && (kind == bulletMarker || l.right <= first.left && l.all(blocks.Bold) && !isKey(l.text))
}

// withNewGutters adds the gaps before columns that were empty in the lines so far.
func withNewGutters(gutters, gaps []gutter, lines []*line) []gutter {
	const mostLines = 300
	for _, gap := range gaps {
		if len(lines) > mostLines || len(gutters) >= maxGutters || slices.ContainsFunc(gutters, func(g gutter) bool { return g.left < gap.right && gap.left < g.right }) {
			continue
		}
		// A gap beyond all earlier text may be a tab inside the last cell.
		inside := slices.ContainsFunc(lines, func(l *line) bool { return l.right > gap.right })
		if free := (band{lines: lines}).narrow([]gutter{gap}); free != nil && inside {
			gutters = append(gutters, free...)
			slices.SortFunc(gutters, func(a, b gutter) int { return cmp.Compare(a.left, b.left) })
		}
	}
	return gutters
}

// narrow gives what the band leaves of the gutters, or nil if it closes one.
func (b band) narrow(gutters []gutter) []gutter {
	narrowed := slices.Clone(gutters)
	for _, l := range b.lines {
		cuts := l.cuts()
		for k, g := range narrowed {
			free, found := b.leaves(g, l, cuts)
			if !found {
				return nil
			}
			narrowed[k] = free
		}
	}
	return narrowed
}

// leaves gives the leftmost part of a gutter that lies between cells of a line.
func (b band) leaves(g gutter, l *line, cuts []int) (gutter, bool) {
	for i := 0; i <= len(l.words); i++ {
		free, apart := g, true
		if i > 0 {
			free.left = max(g.left, l.words[i-1].right)
		}
		if free.left >= g.right {
			break
		}
		if i < len(l.words) && l.words[i].left <= g.left {
			continue
		}
		if i < len(l.words) {
			start := l.words[i].left
			free.right = min(g.right, start)
			_, isCut := slices.BinarySearch(cuts, i)
			apart = i == 0 || isCut || near(start, g.right, 0.3) ||
				slices.ContainsFunc(b.gaps, func(gap gutter) bool { return near(start, gap.right, 0.3) })
		}
		if apart && free.right-free.left > 0.05*l.size {
			return free, true
		}
	}
	return gutter{}, false
}
