package qagen_test

import (
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/speedbench"
	"github.com/qagen/qagen/scenario"
)

func TestManyCoresGiveWhatOneDoes(t *testing.T) {
	// The documents share their IDs, so their order decides who keeps them.
	folder := fstest.MapFS{
		"a.md": {Data: speedbench.Requirements(1, 60)}, "b.md": {Data: speedbench.Requirements(2, 20)},
		"huge.md": {Data: speedbench.HugeRequirement(3, 30)}, "line.md": {Data: speedbench.LongLine(4, 10)}, "empty.md": {},
	}
	for _, format := range []string{"gherkin", "markdown", "json"} {
		pipeline, err := qagen.New(qagen.Config{Format: format})
		require.NoError(t, err)
		on := func(cores int) (*qagen.Result, scenario.Verdict) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			result, err := pipeline.Generate(t.Context(), qagen.FS(folder, "."))
			require.NoError(t, err)
			verdict, err := scenario.Verify(t.Context(), result.Plan, result.Features...)
			require.NoError(t, err)
			return result, verdict
		}
		one, oneVerdict := on(1)
		many, manyVerdict := on(8)
		require.Equal(t, 120, one.Summary().Criteria)
		assert.Equal(t, one.Files, many.Files, format)
		assert.Equal(t, one.Diagnostics, many.Diagnostics, format)
		assert.Equal(t, oneVerdict, manyVerdict, format)
	}
}
