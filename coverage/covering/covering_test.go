package covering_test

import (
	"context"
	"fmt"
	"hash/crc32"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage/covering"
)

func TestABadModelIsRefusedWithItsCause(t *testing.T) {
	excluding := func(e covering.Exclusion) covering.Model {
		return covering.Model{Levels: []int{2, 3}, Excluded: []covering.Exclusion{exclude(0, 0, 1, 0), e}}
	}
	for want, m := range map[string]covering.Model{
		"no parameters":                              {},
		"Levels[1] is 0":                             {Levels: []int{2, 0}},
		"Strength is 1":                              {Levels: []int{2, 2}, Strength: 1},
		"Strength is 5":                              {Levels: []int{2, 2}, Strength: 5},
		"Excluded[1] is empty":                       excluding(nil),
		"Excluded[1] names parameter 2":              excluding(exclude(2, 0)),
		"Excluded[1] names parameter -1":             excluding(exclude(-1, 0)),
		"Excluded[1] names value 3 of parameter 1":   excluding(exclude(1, 3)),
		"gives parameter 0 both value 0 and value 1": excluding(exclude(0, 0, 0, 1)),
	} {
		_, err := covering.Build(t.Context(), m)
		assert.ErrorContains(t, err, want)
	}
}

func TestAnExplosionIsRefusedWithItsFigures(t *testing.T) {
	for want, m := range map[string]covering.Model{
		"1001 parameters":      {Levels: levels(2, 1001)},
		"have 2383920 tuples":  {Levels: levels(2, 45), Strength: 4},
		"at least 22500 rows":  {Levels: levels(150, 2)},
		"form 319600 sets":     {Levels: levels(2, 800)},
		"repeats included":     {Levels: levels(100, 2, 2, 100)},
		"the limit is 2000000": {Levels: levels(math.MaxInt, 9), Strength: 4},
	} {
		array, err := covering.Build(t.Context(), m)
		require.ErrorIs(t, err, covering.ErrTooLarge)
		require.ErrorContains(t, err, want)
		assert.Empty(t, array.Rows)
	}
}

// allDifferent allows no row if there are more parameters than values, which
// takes a backtracking search a factorial number of steps to prove.
func allDifferent(parameters, values int) covering.Model {
	m := covering.Model{Levels: levels(values, parameters)}
	for a := range parameters {
		for b := range a {
			for value := range values {
				m.Excluded = append(m.Excluded, exclude(a, value, b, value))
			}
		}
	}
	return m
}

func TestHardExclusionsEnd(t *testing.T) {
	assert.Equal(t, 10*5, buildSound(t, allDifferent(5, 5)).Unreachable)

	_, err := covering.Build(t.Context(), allDifferent(6, 5))
	require.ErrorIs(t, err, covering.ErrUnsatisfiable)

	_, err = covering.Build(t.Context(), allDifferent(16, 15))
	require.ErrorIs(t, err, covering.ErrTooLarge)
	require.ErrorContains(t, err, "not decided")
}

// countdown is a context that ends after it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingAtAnyPointStopsTheSearchAndCachesNothing(t *testing.T) {
	m := covering.Model{Levels: levels(3, 8), Excluded: []covering.Exclusion{exclude(0, 0, 1, 0)}}
	whole := &countdown{t.Context(), math.MaxInt}
	_, err := covering.BuildUncached(whole, m)
	require.NoError(t, err)
	looks := math.MaxInt - whole.left

	build, held := covering.BuilderWithCache(1 << 20)
	for after := 0; after < looks; after += 1 + after/4 {
		ctx := &countdown{t.Context(), after}
		array, err := build(ctx, m)
		require.ErrorIs(t, err, context.Canceled, "after %d looks", after)
		assert.Empty(t, array.Rows)
		assert.Less(t, -ctx.left, 12, "looks at the context since it ended")
	}
	assert.Zero(t, held())
}

func TestCancellingStopsTheReasoningAboutExclusions(t *testing.T) {
	_, err := covering.Build(&countdown{t.Context(), 5}, allDifferent(16, 15))
	require.ErrorIs(t, err, context.Canceled)
}

// Hosts keep the rows in files, so a change to this sum needs a release note.
func TestRowsAreTheSameOnEveryPlatform(t *testing.T) {
	sum := crc32.NewIEEE()
	for _, m := range []covering.Model{
		{Levels: levels(6, 9)},
		{Levels: levels(3, 9), Strength: 3},
		{Levels: levels(2, 4, 4, 2, 3, 4), Excluded: []covering.Exclusion{exclude(0, 1, 4, 3), exclude(1, 0, 5, 0, 6, 2)}},
	} {
		fmt.Fprint(sum, buildSound(t, m).Rows)
	}
	assert.Equal(t, "f1a922ce", fmt.Sprintf("%08x", sum.Sum32()))
}
