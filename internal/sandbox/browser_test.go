//go:build unix

package sandbox_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/sandbox"
	"github.com/qagen/qagen/internal/toolchain"
)

const playwrightSpec = `import { expect, test } from '@playwright/test';

test.use({ launchOptions: { executablePath: process.env.BROWSER_PATH } });
test('opens the page', async ({ page }) => {
  test.setTimeout(0);
  await page.goto(process.env.PAGE_URL!);
  expect(await page.getByRole('heading').textContent()).toBe('Shop');
  await page.screenshot({ path: 'page.png' });
});
`

const pytestFile = `import os

from playwright.sync_api import Playwright


def test_opens_the_page(playwright: Playwright) -> None:
    page = playwright.chromium.launch(executable_path=os.environ["BROWSER_PATH"]).new_page()
    page.goto(os.environ["PAGE_URL"])
    assert page.get_by_role("heading").text_content() == "Shop"
    page.screenshot(path="page.png")
`

func TestBrowserTestsRunUnderBubblewrap(t *testing.T) {
	box, chromium := choose(t, sandbox.Bubblewrap), toolchain.Chromium(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<h1>Shop</h1>") }))
	defer server.Close()
	project := t.TempDir()
	toolchain.Node(t, project)
	write(t, project, map[string]string{"ts/shop.spec.ts": playwrightSpec, "py/test_shop.py": pytestFile})
	for folder, argv := range map[string][]string{
		"ts": {"node", filepath.Join(project, "node_modules/@playwright/test/cli.js"), "test", "--workers=1"},
		"py": {toolchain.Python(t), "-m", "pytest"},
	} {
		dir := filepath.Join(project, folder)
		assert.Contains(t, outputOf(t, box, sandbox.Command{
			Path: argv[0], Args: argv[1:], Dir: dir, Writable: []string{dir}, Tools: []string{chromium},
			Env: []string{"BROWSER_PATH=" + chromium, "PAGE_URL=" + server.URL}, Limits: sandbox.Limits{Memory: 2 << 30},
		}), "1 passed")
		assert.FileExists(t, filepath.Join(dir, "page.png"))
	}
}
