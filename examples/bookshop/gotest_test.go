package bookshop_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/examples/bookshop"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/parse/openapi"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/integration"
	"github.com/qagen/qagen/plugin/system"
)

// newGoTest emits the Go tests of one type into a module of their own, and compiles them.
func newGoTest(t *testing.T, emitter plugin.Emitter) tool {
	t.Helper()
	dir := t.TempDir()
	toolchain.GoModule(t, dir)
	pipeline, err := qagen.New(qagen.Config{Parser: openapi.Parser{}, Emitter: emitter.Name, Plugins: plugin.Registry{Emitters: []plugin.Emitter{emitter}}})
	require.NoError(t, err)
	result, err := pipeline.Generate(t.Context(), qagen.Path(description(t)))
	require.NoError(t, err)
	_, err = result.Write(t.Context(), dir)
	require.NoError(t, err)
	dir = filepath.Join(dir, emitter.Name)
	toolchain.Must(t, dir, nil, "go", "test", "-c", "-o", "tests.exe")

	failure := regexp.MustCompile(`--- FAIL: (TestAPI/\S+/\S+)`)
	return tool{name: "go test", run: func(t *testing.T, url string) outcome {
		t.Helper()
		env := map[string]string{"QAGEN_BASE_URL": url, "QAGEN_TOKEN": bookshop.Token, "QAGEN_OTHER_TOKEN": bookshop.OtherToken}
		var got outcome
		got.output, got.exit = toolchain.Run(t, dir, env, filepath.Join(dir, "tests.exe"), "-test.v")
		for _, found := range failure.FindAllStringSubmatch(got.output, -1) {
			got.failures = append(got.failures, found[1])
		}
		return got
	}}
}

func TestTheEmittedGoTests(t *testing.T) {
	for _, emitter := range []plugin.Emitter{integration.Go(), system.Go()} {
		t.Run(emitter.Name, func(t *testing.T) {
			t.Parallel()
			tests := newGoTest(t, emitter)
			unset := tests.run(t, "")
			assert.Contains(t, unset.output, "--- SKIP: TestAPI ")
			assert.Zero(t, unset.exit)

			correct := tests.against(t)
			require.Zero(t, correct.exit, correct.output)
			assert.Greater(t, strings.Count(correct.output, "--- PASS"), 300)
			for _, fault := range []bookshop.Fault{bookshop.Faults()[0], bookshop.Faults()[40]} {
				assert.NotEmpty(t, tests.against(t, fault.Name).failures, fault.Description)
			}
		})
	}
}

// TestGoTestBenchmark runs the emitted integration tests against every fault.
func TestGoTestBenchmark(t *testing.T) {
	if os.Getenv("BENCH_FAULTS") != "1" {
		t.Skip("set BENCH_FAULTS=1 to run the benchmark")
	}
	var s *score
	t.Run("faults", func(t *testing.T) { s = measure(t, newGoTest(t, integration.Go())) })
	t.Log("\n" + report([]*score{s}))
	caught, ran := s.tally(slices.Collect(maps.Keys(s.caught)))
	assert.Empty(t, s.falseAlarms)
	assert.GreaterOrEqual(t, 100*caught, 95*ran)
}
