package covering

import (
	"cmp"
	"slices"
)

// rotation is a group of symmetries of a shape whose levels are all equal. It
// turns the columns in cycles of one length, and the first values in one cycle.
// Columns and values that are left over stay fixed.
//
// If a few starter rows hold one tuple of each orbit, their images hold every
// tuple, so the search is smaller by the order of the group.
type rotation struct {
	columnCycle, valueCycle int
}

func (r rotation) order() int { return r.columnCycle * r.valueCycle }

func (r rotation) column(column, turns, columns int) int {
	start := column - column%r.columnCycle
	if start+r.columnCycle > columns {
		return column
	}
	return start + (column+turns)%r.columnCycle
}

func (r rotation) value(value, turns int) int {
	if value >= r.valueCycle {
		return value
	}
	return (value + turns) % r.valueCycle
}

// fixedRows estimates the rows for the tuples of fixed values alone, which the
// starters leave out.
func (r rotation) fixedRows(s shape) int {
	fixed := s.levels[0] - r.valueCycle
	if fixed <= 1 {
		return fixed
	}
	return 2 * power(fixed, s.strength)
}

// rotations lists the groups worth a try for s, largest first.
func rotations(s shape) []rotation {
	const maxFixedValues = 3
	columns, level := len(s.levels), s.levels[0]
	var groups []rotation
	for columnCycle := 1; columnCycle <= columns; columnCycle++ {
		if columns%columnCycle > 1 {
			continue
		}
		for fixed := 0; fixed <= maxFixedValues && (fixed <= 1 || 3*fixed <= level); fixed++ {
			if r := (rotation{columnCycle, level - fixed}); r.order() > 1 {
				groups = append(groups, r)
			}
		}
	}
	slices.SortStableFunc(groups, func(a, b rotation) int { return cmp.Compare(b.order(), a.order()) })
	return groups
}

// orbitSteps is the cost, for each tuple, of numbering the orbits.
const orbitSteps = 12

// orbits numbers the orbit of each tuple from 1. Tuples of fixed values alone
// are all in orbit 0.
func (r rotation) orbits(space *tupleSpace) (orbitOf []int32, count int) {
	// nextSet is each set's image after one turn of the columns.
	nextSet := make([]int, len(space.sets))
	for i, set := range space.sets {
		turned := set.columns[:space.strength]
		for place, column := range turned {
			turned[place] = int32(r.column(int(column), 1, len(space.levels)))
		}
		slices.Sort(turned)
		nextSet[i], _ = slices.BinarySearchFunc(space.sets, turned, func(c columnSet, columns []int32) int {
			return slices.Compare(c.columns[:len(columns)], columns)
		})
	}
	orbitOf = make([]int32, space.size)
	row := make([]int, len(space.levels))
	var choices []Choice
	for tuple := range orbitOf {
		if orbitOf[tuple] != 0 {
			continue
		}
		choices = space.choices(tuple, choices)
		if !slices.ContainsFunc(choices, func(c Choice) bool { return c.Value < r.valueCycle }) {
			continue
		}
		count++
		set := tuple / space.fewestRows()
		for range r.columnCycle {
			for turns := range r.valueCycle {
				for _, c := range choices {
					row[c.Parameter] = r.value(c.Value, turns)
				}
				orbitOf[space.sets[set].tuple(row)] = int32(count)
			}
			set = nextSet[set]
			for i, c := range choices {
				choices[i].Parameter = r.column(c.Parameter, 1, len(row))
			}
		}
	}
	return orbitOf, count
}

func (r rotation) images(starters [][]int) [][]int {
	var rows [][]int
	for _, starter := range starters {
		for n := range r.order() {
			row := make([]int, len(starter))
			for column, value := range starter {
				row[r.column(column, n/r.valueCycle, len(row))] = r.value(value, n%r.valueCycle)
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// groupsTried is how many of the largest groups that fit share the steps.
const groupsTried = 5

// rotationDraft returns the smallest draft with a rotation symmetry that it
// finds with fewer than toBeat rows, or nil. The levels of space are all equal.
func rotationDraft(space *tupleSpace, toBeat int, e *effort) (draft [][]int) {
	groupsLeft := groupsTried
	for _, r := range rotations(space.shape) {
		fixedRows := r.fixedRows(space.shape)
		count := (toBeat - 1 - fixedRows) / r.order()
		if count < 1 || count*r.order()+fixedRows < space.fewestRows() {
			continue
		}
		share := e.share(groupsLeft)
		if share.spend(orbitSteps * space.size); share.exhausted() {
			break
		}
		search := newStarterSearch(space, r, count, share)
		for count > 0 && search.cover() {
			draft, toBeat = r.images(search.starters), count*r.order()+fixedRows
			search.dropStarter()
			count--
		}
		if groupsLeft--; groupsLeft == 0 {
			break
		}
	}
	return draft
}
