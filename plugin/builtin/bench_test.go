package builtin_test

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	gherkin "github.com/cucumber/gherkin/go/v26"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/plugin/builtin"
)

// BenchmarkGenerateFromAPI gives the time of generating in memory over that of
// kin-openapi loading the description plus the official parser reading the features.
// BENCH_API names an OpenAPI 3 description to use in place of the example.
func BenchmarkGenerateFromAPI(b *testing.B) {
	name := os.Getenv("BENCH_API")
	if name == "" {
		name = filepath.Join("..", "..", "examples", "bookshop", "openapi.yaml")
	}
	content, err := os.ReadFile(name)
	require.NoError(b, err)
	pipeline, err := qagen.New(qagen.Config{Plugins: builtin.Registry(builtin.Options{})})
	require.NoError(b, err)
	timed := func(work func()) time.Duration {
		runtime.GC()
		start := time.Now()
		work()
		return time.Since(start)
	}
	var generating, loading, reading time.Duration
	for b.Loop() {
		var files [][]byte
		generating += timed(func() {
			result, err := pipeline.Generate(b.Context(), qagen.Reader(filepath.Base(name), bytes.NewReader(content)))
			require.NoError(b, err)
			for _, file := range result.Files {
				if path.Ext(file.Path) == ".feature" {
					files = append(files, file.Content)
				}
			}
		})
		loading += timed(func() {
			_, err := openapi3.NewLoader().LoadFromData(content)
			require.NoError(b, err)
		})
		reading += timed(func() {
			for _, file := range files {
				_, err := gherkin.ParseGherkinDocument(bytes.NewReader(file), func() string { return "" })
				require.NoError(b, err)
			}
		})
	}
	for unit, total := range map[string]time.Duration{"generate-ms": generating, "load-ms": loading, "read-ms": reading} {
		b.ReportMetric(float64(total.Milliseconds())/float64(b.N), unit)
	}
	b.ReportMetric(generating.Seconds()/(loading+reading).Seconds(), "ratio")
}
