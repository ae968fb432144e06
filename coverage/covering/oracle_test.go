package covering_test

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage/covering"
)

// This file judges arrays by brute force. It shares no code with the package.

// levels reads pairs of a level and the number of parameters that have it.
func levels(pairs ...int) []int {
	var all []int
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, slices.Repeat(pair[:1], pair[1])...)
	}
	return all
}

// exclude reads pairs of a parameter and its value.
func exclude(pairs ...int) covering.Exclusion {
	var exclusion covering.Exclusion
	for pair := range slices.Chunk(pairs, 2) {
		exclusion = append(exclusion, covering.Choice{Parameter: pair[0], Value: pair[1]})
	}
	return exclusion
}

func isExcluded(m covering.Model, row []int) bool {
	return slices.ContainsFunc(m.Excluded, func(e covering.Exclusion) bool {
		return !slices.ContainsFunc(e, func(c covering.Choice) bool { return row[c.Parameter] != c.Value })
	})
}

// allowedRows tries every row of m.
func allowedRows(m covering.Model) [][]int {
	rows := [][]int{nil}
	for _, level := range m.Levels {
		var longer [][]int
		for _, row := range rows {
			for value := range level {
				longer = append(longer, append(slices.Clone(row), value))
			}
		}
		rows = longer
	}
	return slices.DeleteFunc(rows, func(row []int) bool { return isExcluded(m, row) })
}

// missingTuples counts the tuples of m that none of rows holds.
func missingTuples(m covering.Model, rows [][]int) int {
	strength := min(cmp.Or(m.Strength, 2), len(m.Levels))
	var count func(chosen []int, from, tuples int) int
	count = func(chosen []int, from, tuples int) (missing int) {
		if len(chosen) < strength {
			for p := from; p < len(m.Levels); p++ {
				missing += count(append(chosen, p), p+1, tuples*m.Levels[p])
			}
			return missing
		}
		seen := map[[4]int]bool{}
		for _, row := range rows {
			var values [4]int
			for i, p := range chosen {
				values[i] = row[p]
			}
			seen[values] = true
		}
		return tuples - len(seen)
	}
	return count(nil, 0, 1)
}

// requireSound checks that the rows are valid, allowed, distinct and sorted,
// and that they miss only as many tuples as the array calls unreachable.
func requireSound(t require.TestingT, m covering.Model, array covering.Array) {
	for i, row := range array.Rows {
		require.Len(t, row, len(m.Levels))
		for p, value := range row {
			if value < 0 || value >= m.Levels[p] {
				require.Fail(t, fmt.Sprintf("row %v has no such value for parameter %d", row, p))
			}
		}
		require.False(t, isExcluded(m, row), "row %v is excluded", row)
		if i > 0 {
			require.Negative(t, slices.Compare(array.Rows[i-1], row), "rows are distinct and sorted")
		}
	}
	require.Equal(t, array.Unreachable, missingTuples(m, array.Rows), "missing tuples")
	if len(m.Excluded) == 0 {
		require.Zero(t, array.Unreachable)
	}
}
