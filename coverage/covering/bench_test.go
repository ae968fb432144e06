package covering_test

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage/covering"
)

// chained excludes one pair of values for each two neighbouring parameters.
func chained(all []int, strength int) covering.Model {
	m := covering.Model{Levels: all, Strength: strength}
	for p := 1; p < len(all); p++ {
		m.Excluded = append(m.Excluded, exclude(p-1, 0, p, all[p]-1))
	}
	return m
}

// measure times m without the cache, checks the array and returns its size.
func measure(b *testing.B, m covering.Model) int {
	b.Helper()
	var array covering.Array
	for b.Loop() {
		var err error
		array, err = covering.BuildUncached(b.Context(), m)
		require.NoError(b, err)
	}
	requireSound(b, m, array)
	b.ReportMetric(float64(len(array.Rows)), "rows")
	return len(array.Rows)
}

func BenchmarkBuild(b *testing.B) {
	for _, c := range []struct {
		name  string
		model covering.Model
	}{
		{"search-form", covering.Model{Levels: levels(5, 1, 4, 1, 3, 2, 2, 3)}},
		{"checkout", covering.Model{Levels: levels(4, 2, 3, 5, 2, 4)}},
		{"feature-flags", covering.Model{Levels: levels(2, 60)}},
		{"settings", covering.Model{Levels: levels(7, 2, 5, 7, 4, 9, 3, 14, 2, 30)}},
		{"settings-excluded", chained(levels(7, 2, 5, 7, 4, 9, 3, 14, 2, 30), 2)},
		{"wide", covering.Model{Levels: levels(4, 30, 3, 70, 2, 150)}},
		{"large-enums", covering.Model{Levels: levels(9, 14)}},
		{"devices-3", covering.Model{Levels: levels(6, 1, 5, 2, 4, 2, 3, 4, 2, 6), Strength: 3}},
		{"devices-3-excluded", chained(levels(6, 1, 5, 2, 4, 2, 3, 4, 2, 6), 3)},
		{"uniform-3", covering.Model{Levels: levels(4, 15), Strength: 3}},
		{"protocol-4", covering.Model{Levels: levels(4, 2, 3, 5, 2, 7), Strength: 4}},
	} {
		b.Run(c.name, func(b *testing.B) { measure(b, c.model) })
	}
}

func BenchmarkCached(b *testing.B) {
	m := covering.Model{Levels: levels(4, 2, 3, 5, 2, 4)}
	_, err := covering.Build(b.Context(), m)
	require.NoError(b, err)
	for b.Loop() {
		_, err = covering.Build(b.Context(), m)
	}
	require.NoError(b, err)
}

func BenchmarkRefusal(b *testing.B) {
	for name, m := range map[string]covering.Model{
		"explosion":       {Levels: levels(10, 500), Strength: 4},
		"hard-exclusions": allDifferent(16, 15),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := covering.Build(b.Context(), m)
				require.ErrorIs(b, err, covering.ErrTooLarge)
			}
		})
	}
}

// BenchmarkAgainstPICT compares row counts with those of Microsoft PICT. Run "pict model.txt /o:STRENGTH"
// on each model, and list the counts in a file, where "excluded" is optional:
//
//	[{"name": "3^4", "levels": [3, 3, 3, 3], "strength": 2, "pict_rows": 12,
//	  "excluded": [[{"parameter": 0, "value": 2}, {"parameter": 1, "value": 0}]]}]
//
//	QAGEN_COVERING_MODELS=$PWD/models.json go test ./coverage/covering -run '^$' -bench AgainstPICT -benchtime 1x -v
func BenchmarkAgainstPICT(b *testing.B) {
	path := os.Getenv("QAGEN_COVERING_MODELS")
	if path == "" {
		b.Skip("set QAGEN_COVERING_MODELS to a JSON file of models and PICT's row counts")
	}
	text, err := os.ReadFile(path)
	require.NoError(b, err)
	var models []struct {
		covering.Model
		Name     string
		PICTRows int `json:"pict_rows"`
	}
	require.NoError(b, json.Unmarshal(text, &models))
	require.NotEmpty(b, models)

	logSum, measured := 0.0, 0
	for _, m := range models {
		b.Run(m.Name, func(b *testing.B) {
			rows := measure(b, m.Model)
			assert.LessOrEqual(b, rows, m.PICTRows, "more rows than PICT")
			ratio := float64(m.PICTRows) / float64(rows)
			b.ReportMetric(ratio, "PICT/rows")
			logSum, measured = logSum+math.Log(ratio), measured+1
		})
	}
	b.Logf("PICT's rows over ours: %.3f, the geometric mean of %d models", math.Exp(logSum/float64(measured)), measured)
}
