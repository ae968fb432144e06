package covering_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage/covering"
)

func TestModelsOfOneShapeShareAnArray(t *testing.T) {
	build, held := covering.BuilderWithCache(1 << 20)
	for _, c := range []struct {
		model covering.Model
		held  int
	}{
		{covering.Model{Levels: []int{2, 3, 4, 2}}, 1},
		{covering.Model{Levels: []int{4, 2, 2, 3}, Strength: 2}, 1},
		{covering.Model{Levels: []int{4, 2, 2, 3}, Strength: 3}, 2},
		{covering.Model{Levels: []int{4, 2, 2, 3}, Excluded: []covering.Exclusion{exclude(0, 1, 3, 2)}}, 3},
		{covering.Model{Levels: []int{3, 2, 2, 4}, Excluded: []covering.Exclusion{exclude(0, 2, 3, 1)}}, 3},
		{covering.Model{Levels: []int{4, 2, 2, 3}, Excluded: []covering.Exclusion{exclude(0, 1), exclude(3, 2)}}, 4},
	} {
		got, err := build(t.Context(), c.model)
		require.NoError(t, err)
		want, err := covering.BuildUncached(t.Context(), c.model)
		require.NoError(t, err)
		assert.Equal(t, want, got)
		assert.Equal(t, c.held, held())
	}
}

func TestTheCacheStaysWithinItsSize(t *testing.T) {
	build, held := covering.BuilderWithCache(4000)
	for level := 20; level < 40; level++ {
		_, err := build(t.Context(), covering.Model{Levels: []int{level}})
		require.NoError(t, err)
	}
	assert.Equal(t, 2, held())
}

func TestConcurrentCallersOwnTheirRows(t *testing.T) {
	build, _ := covering.BuilderWithCache(4000)
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			for i := range 40 {
				m := covering.Model{Levels: []int{2, 3 + i%5, 3}}
				array, err := build(t.Context(), m)
				if err != nil {
					t.Error(err)
					return
				}
				assert.Zero(t, missingTuples(m, array.Rows))
				for _, row := range array.Rows {
					clear(row)
				}
			}
		})
	}
	callers.Wait()
}

func TestBuildLeavesTheModelAlone(t *testing.T) {
	model := func() covering.Model {
		return covering.Model{Levels: []int{2, 4, 3}, Excluded: []covering.Exclusion{exclude(2, 1, 0, 0), exclude(1, 0, 0, 1)}}
	}
	m := model()
	buildSound(t, m)
	assert.Equal(t, model(), m)
}
