package covering

import "slices"

// unset marks a cell, or a column, that has not been chosen.
const unset = -1

// greedy builds rows one cell at a time, each to cover the most missing tuples.
type greedy struct {
	space   *tupleSpace
	allowed *solver
	settled []bool
	random  random
	gains   []int
	columns []int
}

// complete returns allowed rows that cover every tuple but the unreachable.
// It starts from the draft rows, keeps the cells of theirs that the exclusions
// permit, fills the rest, and adds rows as needed.
func (p *problem) complete(draft [][]int) ([][]int, error) {
	space, allowed := p.space, p.allowed
	g := greedy{space: space, allowed: allowed, settled: make([]bool, space.size), gains: make([]int, space.levels[0])}
	for _, tuple := range p.unreachable {
		g.settled[tuple] = true
	}
	var rows [][]int
	for _, cells := range draft {
		allowed.unpinAll()
		for column, value := range cells {
			if value != unset {
				allowed.pin(Choice{column, value})
			}
		}
		if row, useful := g.finishRow(); useful {
			rows = append(rows, row)
		}
		if err := allowed.err(); err != nil {
			return nil, err
		}
	}
	var choices []Choice
	for tuple := range space.size {
		if g.settled[tuple] {
			continue
		}
		choices = space.choices(tuple, choices)
		allowed.unpinAll()
		allowed.pin(choices...)
		row, _ := g.finishRow()
		if err := allowed.err(); err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// finishRow pins every open column, and reports whether the row covers a
// tuple that was missing.
func (g *greedy) finishRow() (row []int, useful bool) {
	g.columns = g.columns[:0]
	for column, pinned := range g.allowed.pinned {
		if !pinned {
			g.columns = append(g.columns, column)
		}
	}
	g.random.shuffle(g.columns)
	for _, column := range g.columns {
		gains := g.gainsByValue(column)
		// This ends: the value in the solver's own row is always accepted.
		for {
			value := g.largest(gains)
			if g.allowed.pin(Choice{column, value}) {
				break
			}
			gains[value] = -1
		}
	}
	row = slices.Clone(g.allowed.row)
	for i := range g.space.sets {
		tuple := g.space.sets[i].tuple(row)
		useful = useful || !g.settled[tuple]
		g.settled[tuple] = true
	}
	return row, useful
}

// gainsByValue counts the missing tuples that each value of column would form
// with the pinned columns.
func (g *greedy) gainsByValue(column int) []int {
	gains := g.gains[:g.space.levels[column]]
	clear(gains)
	row := g.allowed.row
next:
	for i := range g.space.through[column] {
		set := &g.space.through[column][i]
		for _, other := range set.columns[1:g.space.strength] {
			if !g.allowed.pinned[other] {
				continue next
			}
		}
		stride := int(set.strides[0])
		first := set.tuple(row) - row[column]*stride
		for value := range gains {
			if !g.settled[first+value*stride] {
				gains[value]++
			}
		}
	}
	return gains
}

// largest returns the index of the largest gain, breaking ties at random.
func (g *greedy) largest(gains []int) int {
	best, ties := 0, 0
	for value, gain := range gains {
		if gain > gains[best] {
			best, ties = value, 1
		} else if gain == gains[best] {
			ties++
			if g.random.below(ties) == 0 {
				best = value
			}
		}
	}
	return best
}
