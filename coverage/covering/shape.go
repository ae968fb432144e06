package covering

import (
	"fmt"
	"math/big"
)

// The limits keep the largest accepted model to seconds and tens of megabytes.
const (
	maxParameters = 1_000
	maxRows       = 20_000
	maxTuples     = 2_000_000
	maxColumnSets = 250_000
	// maxRowTuples bounds the fewest rows times the tuples in a row, which is
	// the cost of reading the array once.
	maxRowTuples = 20_000_000
)

// shape is a model without its exclusions, with the largest level first.
type shape struct {
	levels   []int
	strength int
}

// fewestRows is a lower bound: each tuple of the largest columns needs a row.
func (s shape) fewestRows() int {
	rows := 1
	for _, level := range s.levels[:s.strength] {
		rows *= level
	}
	return rows
}

// checkSize counts without listing anything, and in numbers that cannot overflow.
func (s shape) checkSize() error {
	if len(s.levels) > maxParameters {
		return fmt.Errorf("%w: it has %d parameters, and the limit is %d", ErrTooLarge, len(s.levels), maxParameters)
	}
	rows := countTuples(s.levels[:s.strength], s.strength)
	sets := new(big.Int).Binomial(int64(len(s.levels)), int64(s.strength))
	for _, size := range []struct {
		format string
		count  *big.Int
		limit  int64
	}{
		{"have %s tuples", countTuples(s.levels, s.strength), maxTuples},
		{"need at least %s rows", rows, maxRows},
		{"form %s sets of parameters", sets, maxColumnSets},
		{"need rows that hold at least %s tuples, repeats included", new(big.Int).Mul(rows, sets), maxRowTuples},
	} {
		if size.count.Cmp(big.NewInt(size.limit)) > 0 {
			return fmt.Errorf("%w: %d parameters at strength %d %s, and the limit is %d",
				ErrTooLarge, len(s.levels), s.strength, fmt.Sprintf(size.format, size.count), size.limit)
		}
	}
	return nil
}

func countTuples(levels []int, strength int) *big.Int {
	var bySize [maxStrength + 1]big.Int
	bySize[0].SetInt64(1)
	for _, level := range levels {
		for size := strength; size > 0; size-- {
			longer := big.NewInt(int64(level))
			bySize[size].Add(&bySize[size], longer.Mul(longer, &bySize[size-1]))
		}
	}
	return &bySize[strength]
}
