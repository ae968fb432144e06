package covering

import "slices"

// formulaDraft returns rows from a closed formula that no array for the shape
// can beat, or nil if none applies. Like every draft, it ignores exclusions.
func (s shape) formulaDraft() [][]int {
	varying := s.varyingColumns()
	switch order := s.levels[0]; {
	case varying <= s.strength+1:
		return s.checksumDraft()
	case s.strength == 2 && order == 2:
		return s.binaryDraft()
	case order == s.levels[s.strength-1] && order <= maxFieldOrder && primeOf(order) != 0 && varying <= curveLength(order, s.strength):
		f := newField(order)
		return s.linearDraft(f, [][]vector{f.curve(s.strength)[:varying]})
	}
	return nil
}

// varyingColumns counts the columns with a choice of values. They come first.
func (s shape) varyingColumns() int {
	if first := slices.Index(s.levels, 1); first >= 0 {
		return first
	}
	return len(s.levels)
}

func (s shape) blankRow() []int { return slices.Repeat([]int{unset}, len(s.levels)) }

// checksumDraft lists every tuple of the largest columns, and gives the next
// column their sum. With that sum and all but one of the terms chosen, the
// last term still has enough values to fit.
func (s shape) checksumDraft() [][]int {
	rows := make([][]int, s.fewestRows())
	for n := range rows {
		row, rest, sum := s.blankRow(), n, 0
		for column, level := range s.levels[:s.strength] {
			row[column], rest = rest%level, rest/level
			sum += row[column]
		}
		if s.strength < len(row) {
			row[s.strength] = sum % s.levels[s.strength]
		}
		rows[n] = row
	}
	return rows
}

// binaryRows is the fewest rows that cover the pairs of so many two-valued
// columns: the first n for which binaryDraft has enough subsets.
func binaryRows(columns int) int {
	for n := 2; ; n++ {
		subsets := 1
		for i := range (n + 1) / 2 {
			subsets = subsets * (n - 1 - i) / (i + 1)
		}
		if subsets >= columns {
			return n
		}
	}
}

// binaryDraft starts with a row of zeros, and gives each column ones in its
// own subset of just over half of the other rows. Any two such subsets meet,
// and neither contains the other.
func (s shape) binaryDraft() [][]int {
	varying := s.varyingColumns()
	rows := make([][]int, binaryRows(varying))
	for i := range rows {
		rows[i] = make([]int, len(s.levels))
	}
	column := 0
	for ones := range subsets(len(rows)-1, (len(rows)+1)/2) {
		for _, i := range ones {
			rows[i+1][column] = 1
		}
		if column++; column == varying {
			break
		}
	}
	return rows
}

func curveLength(order, strength int) int {
	if strength == 3 && order%2 == 0 {
		return order + 2
	}
	return order + 1
}

// curve returns vectors of which any strength-many are independent: the powers
// of each element, and one or two more. They give Bush's orthogonal array.
func (f *field) curve(strength int) []vector {
	vectors := make([]vector, curveLength(f.order, strength))
	for element := range f.order {
		vectors[element][0] = 1
		for i := 1; i < strength; i++ {
			vectors[element][i] = f.multiply(vectors[element][i-1], uint8(element))
		}
	}
	for i := range vectors[f.order:] {
		vectors[f.order+i][strength-1-i] = 1
	}
	return vectors
}
