package bookshop_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/examples/bookshop"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/parse/openapi"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/integration"
)

// pytestSuite is the folder with the shop's integration tests in Python.
type pytestSuite struct{ python, dir string }

func newPytestSuite(t *testing.T) pytestSuite {
	t.Helper()
	s := pytestSuite{toolchain.Python(t), t.TempDir()}
	pipeline, err := qagen.New(qagen.Config{
		Parser: openapi.Parser{}, Emitter: "integration", Plugins: plugin.Registry{Emitters: []plugin.Emitter{integration.Python()}},
	})
	require.NoError(t, err)
	result, err := pipeline.Generate(t.Context(), qagen.Path("openapi.yaml"))
	require.NoError(t, err)
	_, err = result.Write(t.Context(), s.dir)
	require.NoError(t, err)
	return s
}

// tool runs one module, or all if none is named, up to the first failure.
func (s pytestSuite) tool(module string) tool {
	return tool{name: "pytest", run: func(t *testing.T, url string) outcome {
		t.Helper()
		env := map[string]string{
			"QAGEN_BASE_URL": url, "QAGEN_TOKEN": bookshop.Token, "QAGEN_OTHER_TOKEN": bookshop.OtherToken,
			// Both make it start sooner.
			"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": "",
		}
		start := time.Now()
		output, exit := toolchain.Run(t, s.dir, env, s.python, "-m", "pytest", "-q", "-x", "-rs", "-Werror", "--strict-markers", filepath.Join("integration", "openapi", module))
		require.LessOrEqual(t, exit, 1, output)
		got := outcome{exit: exit, output: output, took: time.Since(start)}
		if exit == 1 {
			// Any other exception is a fault of the tests, and catches nothing.
			require.Regexp(t, `verdicts\.(Failure|Blocked): `, output)
			got.failures = []string{"the suite failed"}
		}
		return got
	}}
}

func TestPytestPassesTheCorrectShopAndFailsAFaultOfEachClass(t *testing.T) {
	suite := newPytestSuite(t)
	correct := suite.tool("").against(t)
	require.Zero(t, correct.exit, correct.output)
	assert.Regexp(t, `\n\d{4} passed, 1 skipped in`, correct.output)
	assert.Contains(t, correct.output, "QAGEN_ALLOW_DESTRUCTIVE")

	for _, c := range []struct{ fault, module, cause string }{
		{"rating-one-too-high", "post_books_bookid_reviews", "reviews answered 201, not 400"},
		{"most-pages-refused", "post_books", "POST /books answered 400, not 201"},
		{"fraction-truncated", "post_books_bookid_reviews", "reviews answered 201, not 400"},
		{"timestamp-without-zone", "post_authors", `a response breaks the schema Author: "createdAt" must be a valid date-time`},
		{"others-order-read", "get_orders_orderid", "GET /orders/{orderId} answered 200, not 40"},
		{"patch-clears-tags", "patch_books_bookid", `changes "tags", which was not sent`},
		{"total-counts-page", "get_books", "does not count the items"},
		{"crash-delete-reviewed-book", "delete_books_bookid", "DELETE /books/{bookId} answered 500"},
	} {
		t.Run(c.fault, func(t *testing.T) {
			t.Parallel()
			got := suite.tool("test_"+c.module+".py").against(t, c.fault)
			assert.Contains(t, got.output, c.cause)
			assert.NotContains(t, got.output, bookshop.Token)
		})
	}
}

// TestPytestBenchmark runs the tests in Python and the steps in Go on every fault.
func TestPytestBenchmark(t *testing.T) {
	if os.Getenv("BENCH_PYTEST") != "1" {
		t.Skip("set BENCH_PYTEST=1 to run the benchmark")
	}
	var inPython, inGo *score
	t.Run("pytest", func(t *testing.T) { inPython = measure(t, newPytestSuite(t).tool("")) })
	t.Run("qagen", func(t *testing.T) { inGo = measure(t, newQagen(t)) })
	if inPython == nil || inGo == nil {
		return
	}
	fmt.Print(report([]*score{inPython, inGo}))
	assert.Empty(t, inPython.falseAlarms)
	assert.Equal(t, inGo.caught, inPython.caught)
}
