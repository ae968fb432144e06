package suiterun_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/scenario/results"
)

func TestPytestTracesWithAndWithoutFixtures(t *testing.T) {
	t.Parallel()
	dir := project(t, files{
		"pytest.ini": "[pytest]\naddopts = --headed --tracing on --base-url http://localhost:9",
		"test_a.py": `from playwright.sync_api import sync_playwright
def test_by_hand():
    with sync_playwright() as p:
        page = p.chromium.launch().new_page()
        page.goto("/")
        assert page.get_by_role("heading").text_content() == "Shed"
def test_by_fixture(page):
    page.goto("/")
    assert page.get_by_role("heading").text_content() == "Shop"`,
	})
	result := mustRun(t, suiterun.Options{Dir: dir, BaseURL: shop(t), Python: toolchain.Python(t), Chromium: toolchain.Chromium(t), NoRecord: true})
	require.Equal(t, "2 scenarios: 1 passed, 1 failed", result.Run.Counts().String(), verdicts(result))
	failed := result.Run.Scenarios[0]
	assert.Equal(t, "'Shed' 'Shop' [{test_a.py 6 0}]", fmt.Sprint(failed.Failure.Expected, " ", failed.Failure.Got, " ", failed.Failure.Stack))
	assert.Subset(t, kinds(failed), []results.ArtifactKind{results.Trace, results.Console, results.Network})

	assert.NoFileExists(t, dir+"/.qagen/locators.json")
	warnings, err := suiterun.Record(result)
	require.NoError(t, err)
	assert.Empty(t, warnings)
	assert.FileExists(t, dir+"/.qagen/locators.json")
}

func TestPytestGoesOnAfterAHangACrashAndAModuleThatDoesNotLoad(t *testing.T) {
	t.Parallel()
	dir := project(t, files{
		"test_a.py": `import os, pytest
def test_loops():
    while True: pass
def test_crashes(): os._exit(7)
def test_after(): pass
@pytest.mark.xfail(reason="a bug")
def test_known(): assert False
def test_unready(nothing): pass`,
		"test_b.py": "import nowhere",
		"test_c.py": "import pytest\npytest.skip('no printer', allow_module_level=True)",
	})
	assert.Equal(t, []string{
		"test_a.py test_loops: failed: the test hung, and was ended with its processes: it ran past its time-out of 4s",
		"test_a.py test_crashes: failed: the runner ended during the test, with exit code 7",
		"test_a.py test_after: passed",
		"test_a.py test_known: skipped: it is expected to fail: a bug",
		"test_a.py test_unready: blocked: fixture 'nothing' not found",
		"test_b.py (outside any test): failed: ModuleNotFoundError: No module named 'nowhere'",
		"test_c.py (all tests): skipped: no printer",
	}, verdicts(mustRun(t, suiterun.Options{Dir: dir, Python: toolchain.Python(t), TestTimeout: 4 * time.Second})))
}

func TestPytestSelects(t *testing.T) {
	t.Parallel()
	const module = `import pytest
@pytest.mark.criterion(id="CART-1.2")
@pytest.mark.parametrize("text", ["a b", "a::b]", pytest.param("c", marks=pytest.mark.boundary)])
def test_it(text): pass`
	options := suiterun.Options{Dir: project(t, files{"test_a.py": module, "test_b.py": module}), Python: toolchain.Python(t), Workers: 2}
	filtered := options
	filtered.Tags, filtered.Grep = "@CART-1.2 and not @boundary", "A::"
	result := mustRun(t, filtered)
	assert.Equal(t, []string{"test_a.py test_it[a::b]]: passed", "test_b.py test_it[a::b]]: passed"}, verdicts(result))
	assert.Equal(t, 4, result.Run.Unselected)

	options.Only = []results.Scenario{result.Run.Scenarios[1], {File: "test_b.py", Name: "test_gone"}}
	result, err := suiterun.Run(t.Context(), options)
	require.EqualError(t, err, `test_b.py has no test "test_gone"`)
	assert.Equal(t, []string{"test_b.py test_it[a::b]]: passed"}, verdicts(result))
}
