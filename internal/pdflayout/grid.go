package pdflayout

import (
	"cmp"
	"slices"
	"sort"
)

// grid is a set of rules that cross, and so may be a table.
type grid struct {
	Box
	across, down []rule
	// xs and ys are the edges of its columns and rows.
	xs, ys []float64
}

// maxGridCells is far above what a page can show legibly.
const maxGridCells = 20_000

// findGrids gives the grids of two columns or more, the smallest first.
func findGrids(across, down []rule) []*grid {
	sets := newDisjointSets(len(across) + len(down))
	for j, v := range down {
		for i := firstRuleFrom(across, v.from-snap); i < len(across) && across[i].at <= v.to+snap; i++ {
			if v.at >= across[i].from-snap && v.at <= across[i].to+snap {
				sets.join(i, len(across)+j)
			}
		}
	}
	var grids []*grid
	byRoot := map[int]*grid{}
	for i, r := range slices.Concat(across, down) {
		bounds := Box{r.from, r.at, r.to, r.at}
		if i >= len(across) {
			bounds = Box{r.at, r.from, r.at, r.to}
		}
		g := byRoot[sets.root(i)]
		if g == nil {
			g = &grid{Box: bounds}
			byRoot[sets.root(i)], grids = g, append(grids, g)
		}
		if g.Box = g.union(bounds); i < len(across) {
			g.across = append(g.across, r)
		} else {
			g.down = append(g.down, r)
		}
	}
	grids = slices.DeleteFunc(grids, func(g *grid) bool {
		g.xs, g.ys = edges(g.down, g.Left, g.Right), edges(g.across, g.Top, g.Bottom)
		return len(g.xs) < 3 || len(g.ys) < 2 || len(g.xs)*len(g.ys) > maxGridCells
	})
	slices.SortStableFunc(grids, func(a, b *grid) int { return cmp.Compare(a.width()*a.height(), b.width()*b.height()) })
	return grids
}

// narrowest is the least width or height of a cell, in points. Rules that are
// closer are one double rule.
const narrowest = 6

// edges includes both ends, since a table may have no outer border.
func edges(rules []rule, from, to float64) []float64 {
	places := []float64{from}
	for _, r := range append(slices.Clone(rules), rule{at: to}) {
		if r.at-places[len(places)-1] >= narrowest {
			places = append(places, r.at)
		}
	}
	return places
}

// parts is true where a rule on the edge passes the point along it.
func parts(rules []rule, edge, along float64) bool {
	for _, r := range rules[firstRuleFrom(rules, edge):] {
		if r.at >= edge+narrowest {
			break
		}
		if along >= r.from && along <= r.to {
			return true
		}
	}
	return false
}

func slot(edges []float64, place float64) int {
	return min(max(sort.SearchFloat64s(edges, place)-1, 0), len(edges)-2)
}

// merges tells which slots of the grid, counted row by row, are one cell.
func (g *grid) merges() disjointSets {
	columns, rows := len(g.xs)-1, len(g.ys)-1
	sets := newDisjointSets(columns * rows)
	for y := range rows {
		for x := range columns {
			if x > 0 && !parts(g.down, g.xs[x], (g.ys[y]+g.ys[y+1])/2) {
				sets.join(y*columns+x-1, y*columns+x)
			}
			if y > 0 && !parts(g.across, g.ys[y], (g.xs[x]+g.xs[x+1])/2) {
				sets.join((y-1)*columns+x, y*columns+x)
			}
		}
	}
	return sets
}

// table puts words into the cells. A merged cell's text stands in its first row.
// It gives nil where no row has two filled cells, as in a frame or a drawing.
func (g *grid) table(words []word, page int) *table {
	columns, sets := len(g.xs)-1, g.merges()
	content := map[int][]word{}
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(a.order, b.order) })
	root, overflows := 0, false
	for i, w := range words {
		// A spreadsheet draws all of a long text, and hides what passes the cell's edge.
		if !overflows || !near(w.baseline, words[i-1].baseline, 0.1) || !near(w.left, words[i-1].right+0.2*w.size, 0.3*w.size) {
			x, y := w.centre()
			if overflows = slot(g.xs, w.left+0.3*w.size) < slot(g.xs, w.right-0.3*w.size); overflows {
				x = w.left + 0.3*w.size
			}
			root = sets.root(slot(g.ys, y)*columns + slot(g.xs, x))
		}
		content[root] = append(content[root], w)
	}
	t := &table{Box: g.Box, page: page, ruled: true}
	widest := 0
	for y := range len(g.ys) - 1 {
		var r row
		for x := range columns {
			index := y*columns + x
			if x > 0 && sets.root(index) == sets.root(index-1) {
				r[len(r)-1].right = g.xs[x+1]
				continue
			}
			r = append(r, cell{left: g.xs[x], right: g.xs[x+1], words: content[index]})
		}
		if filled := r.typeset(page); filled > 0 {
			t.rows, widest = append(t.rows, r), max(widest, filled)
		}
	}
	if widest < 2 && (len(t.rows) != 1 || len(g.ys) > 2) {
		return nil
	}
	t.rows, t.order = splitKeyedRows(t.rows), words[0].order
	return t
}

// splitKeyedRows parts the rows of a table that has rules only between its
// columns: there, one cell holds a column of IDs.
func splitKeyedRows(rows []row) []row {
	var result []row
	for _, r := range rows {
		keys := r[0].lines
		if len(rows) > 3 || len(keys) < 2 || slices.ContainsFunc(keys, func(l *line) bool { return !isKey(l.text) }) {
			result = append(result, r)
			continue
		}
		for i, key := range keys {
			part := slices.Clone(r)
			for c := range part {
				end := len(r[c].lines)
				if i+1 < len(keys) {
					end = sort.Search(end, func(k int) bool { return r[c].lines[k].baseline > keys[i+1].baseline-0.5*key.size })
				}
				part[c].lines, r[c].lines = r[c].lines[:end:end], r[c].lines[end:]
			}
			result = append(result, part)
		}
	}
	return result
}

// disjointSets groups numbers. The root of a group is its smallest member.
type disjointSets []int

func newDisjointSets(size int) disjointSets {
	sets := make(disjointSets, size)
	for i := range sets {
		sets[i] = i
	}
	return sets
}

func (s disjointSets) root(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s disjointSets) join(a, b int) {
	a, b = s.root(a), s.root(b)
	s[max(a, b)] = min(a, b)
}
