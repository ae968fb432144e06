package pdflayout

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/runes"
)

// margin is where the text of pages of one width starts and wraps.
type margin struct{ left, right float64 }

// findMargins takes the right margin from the longest lines. Where too few end
// together or all are short, the margins are taken to be equal.
func findMargins(sheets []*sheet) map[float64]margin {
	lefts, rights := map[float64][]float64{}, map[float64][]float64{}
	for _, s := range sheets {
		for _, l := range makeLines(s.words, nil) {
			lefts[s.width], rights[s.width] = append(lefts[s.width], l.left), append(rights[s.width], l.right)
		}
	}
	margins := map[float64]margin{}
	for width, ends := range rights {
		slices.Sort(ends)
		slices.Sort(lefts[width])
		outliers := len(ends) / 50
		m := margin{lefts[width][outliers], ends[len(ends)-1-outliers]}
		if peer := len(ends) - 3 - outliers; peer < 0 || ends[peer] < m.right-25 || m.right < 0.65*width {
			m.right = max(m.right, width-m.left)
		}
		margins[width] = m
	}
	return margins
}

// flow gives the page's lines and ruled tables in reading order.
func (s *sheet) flow(m margin) []element {
	body := region{frame: &frame{page: s.number, left: m.left, right: m.right, rules: s.rules}}
	taken := make([]bool, len(s.words))
	for _, g := range s.grids {
		var inside []word
		var indexes []int
		for i := range s.words {
			if !taken[i] && g.contains(s.words[i].centre()) {
				inside, indexes = append(inside, s.words[i]), append(indexes, i)
			}
		}
		if t := g.table(inside, s.number); t != nil {
			body.tables = append(body.tables, t)
			for _, i := range indexes {
				taken[i] = true
			}
		}
	}
	for i, w := range s.words {
		if !taken[i] {
			body.words = append(body.words, w)
		}
	}
	s.words = nil
	flow := body.flow(maxColumns - 1)
	numberLines(flow)
	return flow
}

// region is a part of a page.
type region struct {
	words  []word
	tables []*table
	frame  *frame
}

// stack gives the region's content from the top down.
func (r region) stack() []element {
	var stack []element
	for _, l := range makeLines(r.words, r.frame) {
		if !isTypedRule(l.text) {
			stack = append(stack, element{line: l})
		}
	}
	for _, t := range r.tables {
		t.frame = r.frame
		stack = append(stack, element{table: t})
	}
	slices.SortStableFunc(stack, func(a, b element) int { return cmp.Compare(a.top(), b.top()) })
	return stack
}

func isTypedRule(text string) bool { return len(text) > 8 && strings.Trim(text, "-_=—– ") == "" }

func (e element) top() float64 {
	if e.table != nil {
		return e.table.Top
	}
	return e.line.baseline
}

// eachLine visits the element's lines, cell by cell.
func (e element) eachLine(visit func(*line)) {
	if e.line != nil {
		visit(e.line)
		return
	}
	for _, r := range e.table.rows {
		for _, c := range r {
			for _, l := range c.lines {
				visit(l)
			}
		}
	}
}

func numberLines(flow []element) {
	count := 0
	for _, e := range flow {
		if e.line != nil {
			count++
			e.line.number = count
			continue
		}
		for _, r := range e.table.rows {
			for _, c := range r {
				for i, l := range c.lines {
					l.number = count + 1 + i
				}
			}
			count += r.lineCount()
		}
	}
}

// measureLeading gives each frame the leading of its lines that plainly wrap,
// or else that of the document.
func measureLeading(flow []element) {
	const single = 1.2
	all, local := tally{}, map[*frame]tally{}
	var previous *line
	for _, e := range flow {
		e.eachLine(func(l *line) {
			if local[l.frame] == nil {
				local[l.frame] = tally{}
			}
			if previous != nil && previous.frame == l.frame && plainlyWraps(previous, l) {
				leading := math.Round((l.baseline-previous.baseline)/l.size*50) / 5
				local[l.frame].add(leading, 1)
				all.add(leading, 1)
			}
			previous = l
		})
	}
	for f, leadings := range local {
		f.leading = max(single, cmp.Or(leadings.mode(), all.mode())/10)
	}
}

func plainlyWraps(above, below *line) bool {
	return (below.startsLower() || runes.Unspaced(runes.First(below.text))) && !runes.EndsSentence(above.text) && !hasRoom(above, below) &&
		readMarker(below).kind == noMarker && near(above.size, below.size, 0.5) && below.baseline-above.baseline < widestLeading*below.size
}
