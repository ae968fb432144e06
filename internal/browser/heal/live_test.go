package heal_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/heal"
	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/toolchain"
)

// The example shop's tests do the same for Playwright Test.
func TestAPytestSuiteIsHealedInARealBrowser(t *testing.T) {
	var page atomic.Pointer[string]
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, *page.Load())
	}))
	defer server.Close()
	l := &lab{t: t, dir: t.TempDir()}
	options := suiterun.Options{Dir: l.dir, BaseURL: server.URL, Python: toolchain.Python(t), Chromium: toolchain.Chromium(t)}
	l.write("test_cart.py", `from playwright.sync_api import Page, expect


def test_total(page: Page) -> None:
    page.goto("/")
    assert page.locator("#pay").is_visible()
    expect(page.locator("#total")).to_have_text("$36.00")
`)
	page.Store(new(cartPage))
	passed, err := suiterun.Run(t.Context(), options)
	require.NoError(t, err)
	require.True(t, passed.Run.Clean(), passed.Run.Scenarios)
	page.Store(new(strings.NewReplacer(append(renamePay, renameTotal...)...).Replace(cartPage)))

	report, err := heal.Run(t.Context(), heal.Options{Run: options, Apply: true})

	require.NoError(t, err)
	assert.Equal(t, "1 test, 1 failed: 1 healed; changed test_cart.py, .qagen/locators.json", report.Summary(), report.Findings)
	assert.Equal(t, 2, strings.Count(l.read("test_cart.py"), "    # HYPOTHESIS: "))
	assert.Contains(t, l.read("test_cart.py"), `.to_have_text("$36.00")`)
}
