package check

import (
	"slices"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// outlineShares deals the obligations of a scenario out to its rows.
type outlineShares struct {
	outline     *scenario.Scenario
	obligations []string
	// byRow has, for each row, the indexes of the obligations that have its values. Common are those that no row can be told for.
	byRow  map[int][]int
	common []int
}

func (c *checker) share(outline *scenario.Scenario, obligations []string) outlineShares {
	shares := outlineShares{outline: outline, obligations: obligations, byRow: map[int][]int{}}
	// firstRows has, for each number of leading cells, the first row with their values.
	firstRows := map[int]map[string]int{}
	for i, id := range obligations {
		sketch := c.sketches[id]
		if sketch == nil || outline.Examples == nil {
			shares.common = append(shares.common, i)
			continue
		}
		values := make([]parse.Value, len(sketch.Blanks))
		for k, blank := range sketch.Blanks {
			values[k] = blank.Value
		}
		if firstRows[len(values)] == nil {
			firstRows[len(values)] = rowsByValues(outline.Examples.Rows, len(values))
		}
		if row, found := firstRows[len(values)][keyOf(values)]; found {
			shares.byRow[row] = append(shares.byRow[row], i)
		} else {
			shares.common = append(shares.common, i)
		}
	}
	return shares
}

func rowsByValues(rows []scenario.Row, cells int) map[string]int {
	firstRows := map[string]int{}
	for i, row := range slices.Backward(rows) {
		if len(row.Values) >= cells {
			firstRows[keyOf(row.Values[:cells])] = i
		}
	}
	return firstRows
}

func keyOf(values []parse.Value) string {
	var key []byte
	for _, value := range values {
		key = append(append(key, value.String()...), 0xff) // No UTF-8 has that byte.
	}
	return string(key)
}

// of gives the IDs of a row's obligations, in the outline's order.
func (s outlineShares) of(row int) []string {
	indexes := slices.Concat(s.byRow[row], s.common)
	slices.Sort(indexes)
	var ids []string
	for _, i := range indexes {
		ids = append(ids, s.obligations[i])
	}
	return ids
}
