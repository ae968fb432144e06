package covering_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage/covering"
)

func buildSound(t *testing.T, m covering.Model) covering.Array {
	t.Helper()
	array, err := covering.Build(t.Context(), m)
	require.NoError(t, err)
	requireSound(t, m, array)
	return array
}

func TestPrimePowerLevelsGetOneRowForEachTuple(t *testing.T) {
	for _, c := range []struct{ level, parameters, strength, rows int }{
		{3, 4, 2, 9}, {4, 5, 2, 16}, {7, 8, 2, 49}, {8, 9, 2, 64}, {9, 10, 2, 81},
		{16, 17, 2, 256}, {25, 26, 2, 625}, {27, 6, 2, 729}, {128, 4, 2, 16384},
		{4, 6, 3, 64}, {5, 6, 3, 125}, {8, 10, 3, 512}, {9, 10, 3, 729},
		{5, 6, 4, 625}, {8, 6, 4, 4096},
	} {
		t.Run(fmt.Sprintf("%d^%d at %d", c.level, c.parameters, c.strength), func(t *testing.T) {
			array := buildSound(t, covering.Model{Levels: levels(c.level, c.parameters), Strength: c.strength})
			assert.Len(t, array.Rows, c.rows)
		})
	}
}

func TestTwoValuedPairsGetTheFewestRowsPossible(t *testing.T) {
	for parameters, rows := range map[int]int{2: 4, 3: 4, 4: 5, 5: 6, 10: 6, 11: 7, 15: 7, 16: 8, 35: 8, 36: 9, 126: 10, 127: 11} {
		assert.Len(t, buildSound(t, covering.Model{Levels: levels(2, parameters)}).Rows, rows, "%d parameters", parameters)
	}
}

func TestSizes(t *testing.T) {
	var twins []covering.Exclusion
	for a := range 3 {
		twins = append(twins, exclude(0, a, 1, (a+1)%3), exclude(0, a, 1, (a+2)%3))
	}
	for _, c := range []struct {
		name              string
		model             covering.Model
		most, unreachable int
	}{
		{"one parameter", covering.Model{Levels: []int{5}}, 5, 0},
		{"no choice at all", covering.Model{Levels: levels(1, 6), Strength: 4}, 1, 0},
		{"strength above the parameters", covering.Model{Levels: []int{2, 3}, Strength: 4}, 6, 0},
		{"one parameter more than the strength", covering.Model{Levels: []int{6, 10, 1, 6, 7}, Strength: 3}, 420, 0},
		{"two large parameters among small ones", covering.Model{Levels: levels(2, 9, 12, 1, 3, 5, 7, 1)}, 84, 0},
		{"local search", covering.Model{Levels: levels(3, 7)}, 12, 0},
		{"local search at strength 3", covering.Model{Levels: levels(2, 11), Strength: 3}, 12, 0},
		{"local search at strength 4", covering.Model{Levels: levels(2, 6), Strength: 4}, 21, 0},
		{"blocks over a field", covering.Model{Levels: levels(3, 9), Strength: 3}, 51, 0},
		{"rotated starters", covering.Model{Levels: levels(6, 9)}, 46, 0},
		{"parameters that only change together", covering.Model{Levels: levels(3, 5), Excluded: twins}, 9, 6},
		{
			"an implied exclusion",
			covering.Model{Levels: levels(2, 3), Excluded: []covering.Exclusion{exclude(0, 0, 1, 0), exclude(1, 1, 2, 0)}},
			4, 3,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			array := buildSound(t, c.model)
			assert.LessOrEqual(t, len(array.Rows), c.most)
			assert.Equal(t, c.unreachable, array.Unreachable)
		})
	}
}
