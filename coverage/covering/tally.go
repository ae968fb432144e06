package covering

import (
	"math/bits"
	"slices"
)

// tally is an array that knows, as its cells change, which tuples it misses
// and what a change to each cell would lose.
type tally struct {
	space  *tupleSpace
	effort *effort
	rows   [][]int
	tuples []tupleTally
	// loss sums, by row and column, the weights of the tuples that only this
	// row holds and that pass through this cell.
	loss [][]int64
	// holders lists, by column and value, the rows that hold that choice.
	holders [][]rowSet
	missing []missingTuple
}

type tupleTally struct {
	count int32
	// link is the XOR of the rows that hold the tuple, so with a count of 1 it
	// is the only such row. With a count of 0 it is the place in tally.missing.
	link int32
	// weight grows while the tuple is missing.
	weight int32
}

// missingTuple spells out a tuple. Places beyond the strength are unused.
type missingTuple struct {
	tuple           int32
	columns, values [maxStrength]int32
}

// rowSet has one bit for each row.
type rowSet []uint64

func (s rowSet) flip(row int) { s[row/64] ^= 1 << (row % 64) }

func (s rowSet) appendTo(rows []int) []int {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			rows = append(rows, i*64+bits.TrailingZeros64(word))
		}
	}
	return rows
}

// newTally copies rows, which must cover every tuple but the unreachable.
// If e runs out meanwhile, the tally is unfinished and must not be changed.
func newTally(space *tupleSpace, unreachable []int, rows [][]int, e *effort) *tally {
	t := &tally{space: space, effort: e, tuples: make([]tupleTally, space.size)}
	for _, level := range space.levels {
		byValue := make([]rowSet, level)
		for value := range byValue {
			byValue[value] = make(rowSet, (len(rows)+63)/64)
		}
		t.holders = append(t.holders, byValue)
	}
	for r, row := range rows {
		t.rows = append(t.rows, slices.Clone(row))
		t.loss = append(t.loss, make([]int64, len(row)))
		t.flipHolders(r)
	}
	// Two holders that never leave keep an unreachable tuple out of the books,
	// even if a row passes through it between two changes.
	for _, tuple := range unreachable {
		t.tuples[tuple].count = 2
	}
	for i := range space.sets {
		if e.spend(2 * len(rows)); e.exhausted() {
			break
		}
		set := &space.sets[i]
		for r, row := range rows {
			entry := &t.tuples[set.tuple(row)]
			*entry = tupleTally{count: entry.count + 1, link: entry.link ^ int32(r), weight: 1}
		}
		for r, row := range rows {
			if t.tuples[set.tuple(row)].count == 1 {
				t.charge(int32(r), set, 1)
			}
		}
	}
	return t
}

func (t *tally) flipHolders(r int) {
	for column, value := range t.rows[r] {
		t.holders[column][value].flip(r)
	}
}

// change gives one cell another value.
func (t *tally) change(r, column, value int) {
	row := t.rows[r]
	old := row[column]
	row[column] = value
	t.holders[column][old].flip(r)
	t.holders[column][value].flip(r)
	sets := t.space.through[column]
	for i := range sets {
		set := &sets[i]
		entered := set.tuple(row)
		left := entered + (old-value)*int(set.strides[0])
		// The common cases are written out: most of the search is spent here.
		if entry := &t.tuples[entered]; entry.count > 1 {
			entry.count++
			entry.link ^= int32(r)
		} else {
			t.hold(int32(r), set, entered)
		}
		if entry := &t.tuples[left]; entry.count > 2 {
			entry.count--
			entry.link ^= int32(r)
		} else if t.release(int32(r), set, left) {
			t.missing[len(t.missing)-1].values[0] = int32(old)
		}
	}
	t.effort.spend(changeSteps * len(sets))
}

// changeSteps is the cost of moving a row from one tuple to another.
const changeSteps = 8

func (t *tally) hold(r int32, set *columnSet, tuple int) {
	entry := &t.tuples[tuple]
	switch entry.count {
	case 0:
		last := t.missing[len(t.missing)-1]
		t.missing[entry.link] = last
		t.tuples[last.tuple].link = entry.link
		t.missing = t.missing[:len(t.missing)-1]
		entry.link = 0
		t.charge(r, set, entry.weight)
	case 1:
		t.charge(entry.link, set, -entry.weight)
	}
	entry.count++
	entry.link ^= r
}

// release reports whether the tuple went missing. If so it is the last of
// t.missing, spelt with the values that row r has now.
func (t *tally) release(r int32, set *columnSet, tuple int) bool {
	entry := &t.tuples[tuple]
	entry.count--
	entry.link ^= r
	switch entry.count {
	case 0:
		t.charge(r, set, -entry.weight)
		entry.link = int32(len(t.missing))
		m := missingTuple{tuple: int32(tuple), columns: set.columns}
		for i, column := range set.columns {
			m.values[i] = int32(t.rows[r][column])
		}
		t.missing = append(t.missing, m)
	case 1:
		t.charge(entry.link, set, entry.weight)
	}
	return entry.count == 0
}

func (t *tally) charge(r int32, set *columnSet, weight int32) {
	loss := t.loss[r]
	for _, column := range set.columns[:t.space.strength] {
		loss[column] += int64(weight)
	}
}

// dropCheapestRow removes the row that holds the least on its own. The other
// rows keep their numbers, and its place in t.rows becomes nil.
func (t *tally) dropCheapestRow() {
	cheapest, least := unset, int64(0)
	for r, row := range t.rows {
		if row == nil {
			continue
		}
		var sum int64
		for _, loss := range t.loss[r] {
			sum += loss
		}
		if cheapest == unset || sum < least {
			cheapest, least = r, sum
		}
	}
	for i := range t.space.sets {
		set := &t.space.sets[i]
		t.release(int32(cheapest), set, set.tuple(t.rows[cheapest]))
	}
	t.flipHolders(cheapest)
	t.rows[cheapest] = nil
	t.effort.spend(len(t.rows)*len(t.space.levels) + changeSteps*len(t.space.sets))
}
