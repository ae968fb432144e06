package covering_test

import (
	"flag"
	"log"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/qagen/qagen/coverage/covering"
)

// TestMain seeds the property tests. The command line can still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	os.Exit(m.Run())
}

// smallModel draws a model whose rows can all be listed.
func smallModel(t *rapid.T) covering.Model {
	m := covering.Model{Strength: rapid.SampledFrom([]int{2, 3, 4, 0}).Draw(t, "strength")}
	rows, wanted := 1, 9-rapid.IntRange(0, 8).Draw(t, "fewer parameters")
	for len(m.Levels) < wanted && rows < 300 {
		level := rapid.SampledFrom([]int{2, 3, 2, 4, 1, 5}).Draw(t, "level")
		m.Levels, rows = append(m.Levels, level), rows*level
	}
	parameter := rapid.IntRange(0, len(m.Levels)-1)
	for range rapid.IntRange(0, 12).Draw(t, "exclusions") {
		size := min(rapid.SampledFrom([]int{2, 3, 2, 5, 1}).Draw(t, "size"), len(m.Levels))
		var exclusion covering.Exclusion
		for _, p := range rapid.SliceOfNDistinct(parameter, size, size, rapid.ID).Draw(t, "parameters") {
			exclusion = append(exclusion, covering.Choice{Parameter: p, Value: rapid.IntRange(0, m.Levels[p]-1).Draw(t, "value")})
		}
		m.Excluded = append(m.Excluded, exclusion)
	}
	return m
}

func TestEveryReachableTupleIsCoveredAndNoRowIsExcluded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := smallModel(t)
		array, err := covering.Build(t.Context(), m)
		allowed := allowedRows(m)
		if len(allowed) == 0 {
			require.ErrorIs(t, err, covering.ErrUnsatisfiable)
			return
		}
		require.NoError(t, err)
		requireSound(t, m, array)
		require.Equal(t, missingTuples(m, allowed), array.Unreachable)
	})
}

func TestTheOrderOfExclusionsDoesNotChangeTheArray(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := smallModel(t)
		m.Strength = 2
		want, wantErr := covering.BuildUncached(t.Context(), m)
		m.Excluded = rapid.Permutation(slices.Concat(m.Excluded, m.Excluded)).Draw(t, "shuffled and repeated")
		for i, exclusion := range m.Excluded {
			m.Excluded[i] = rapid.Permutation(exclusion).Draw(t, "choices")
		}
		got, err := covering.BuildUncached(t.Context(), m)
		require.Equal(t, wantErr, err)
		require.Equal(t, want, got)
	})
}

// Nearly equal levels are where drafts from algebra and symmetry come in.
func TestNearlyUniformModelsAreCovered(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		level := rapid.IntRange(2, 4).Draw(t, "level")
		m := covering.Model{Levels: levels(level, rapid.IntRange(3, 9-level).Draw(t, "full"), level-1, rapid.IntRange(0, 2).Draw(t, "short"))}
		if rapid.Bool().Draw(t, "excluded") {
			m.Excluded = []covering.Exclusion{exclude(0, 0, 1, 1)}
		}
		array, err := covering.Build(t.Context(), m)
		require.NoError(t, err)
		requireSound(t, m, array)
		require.Equal(t, len(m.Excluded), array.Unreachable)
	})
}
