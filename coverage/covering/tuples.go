package covering

import (
	"iter"
	"sort"
)

// tupleSpace numbers every tuple of a shape from 0 to size-1.
type tupleSpace struct {
	shape
	size int
	sets []columnSet
	// through lists, for each column, the sets that include it.
	through [][]columnSet
}

// columnSet numbers the tuples of one set of columns in mixed radix. Unused
// places have stride 0. In tupleSpace.through, the list's own column is first.
type columnSet struct {
	first   int32
	columns [maxStrength]int32
	strides [maxStrength]int32
}

// tuple returns the number of the tuple that row holds in these columns.
func (c *columnSet) tuple(row []int) int {
	tuple := int(c.first) + row[c.columns[0]]*int(c.strides[0]) + row[c.columns[1]]*int(c.strides[1])
	if c.strides[2] != 0 {
		tuple += row[c.columns[2]]*int(c.strides[2]) + row[c.columns[3]]*int(c.strides[3])
	}
	return tuple
}

func newTupleSpace(s shape) *tupleSpace {
	space := &tupleSpace{shape: s, through: make([][]columnSet, len(s.levels))}
	for columns := range subsets(len(s.levels), s.strength) {
		set := columnSet{first: int32(space.size)}
		stride := 1
		for i, column := range columns {
			set.columns[i], set.strides[i] = int32(column), int32(stride)
			stride *= s.levels[column]
		}
		space.size += stride
		space.sets = append(space.sets, set)
		for i, column := range columns {
			turned := set
			turned.columns[0], turned.columns[i] = set.columns[i], set.columns[0]
			turned.strides[0], turned.strides[i] = set.strides[i], set.strides[0]
			space.through[column] = append(space.through[column], turned)
		}
	}
	return space
}

// choices overwrites buffer with the choices of a tuple, in column order.
func (s *tupleSpace) choices(tuple int, buffer []Choice) []Choice {
	set := &s.sets[sort.Search(len(s.sets), func(i int) bool { return int(s.sets[i].first) > tuple })-1]
	rest := tuple - int(set.first)
	buffer = buffer[:0]
	for _, column := range set.columns[:s.strength] {
		buffer = append(buffer, Choice{int(column), rest % s.levels[column]})
		rest /= s.levels[column]
	}
	return buffer
}

// subsets yields each ascending list of size numbers below n, in
// lexicographic order. The slice is reused.
func subsets(n, size int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		subset := make([]int, size)
		var fill func(place, from int) bool
		fill = func(place, from int) bool {
			if place == size {
				return yield(subset)
			}
			for next := from; next <= n-size+place; next++ {
				subset[place] = next
				if !fill(place+1, next+1) {
					return false
				}
			}
			return true
		}
		fill(0, 0)
	}
}
