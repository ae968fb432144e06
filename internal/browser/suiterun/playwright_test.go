package suiterun_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/scenario/results"
)

func shop(t *testing.T) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, `<h1>Shop</h1><script>console.error("boom")</script>`)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAnotherAuthorsPlaywrightSuite(t *testing.T) {
	toolchain.Bubblewrap(t)
	dir := project(t, files{
		"package.json": `{"type": "module"}`,
		"playwright.config.ts": `export default { testDir: 'e2e', reporter: 'html', workers: 1, timeout: 120000, globalSetup: './setup.ts',
  use: { baseURL: 'http://localhost:9', headless: false, video: 'on', launchOptions: { executablePath: '/gone' } },
  webServer: { command: 'exit 1', url: 'http://localhost:9' } };`,
		"setup.ts": `export default () => { process.env.SET_UP = 'yes'; };`,
		"e2e/shop.spec.ts": `import fs from 'node:fs';
import { test, expect } from '@playwright/test';
test('is confined', () => {
  fs.writeFileSync('e2e/mine', '');
  for (const file of ['theirs', 'e2e/.qagen/locators.json']) expect(() => fs.writeFileSync(file, '')).toThrow();
  expect([process.env.SET_UP, process.env.PASSED, process.env.WITHHELD]).toEqual(['yes', 'passed on', undefined]);
});
for (const title of ['Shop', 'Shed']) test('is the ' + title, { tag: '@SHOP-1.2' }, async ({ page }) => {
  await test.step('Given the start page', () => page.goto('/'));
  await test.step('Then it has a title', async () => expect(await page.getByRole('heading').textContent()).toBe(title));
});`,
	})
	toolchain.Node(t, dir)
	t.Setenv("PASSED", "passed on")
	t.Setenv("WITHHELD", "withheld")
	result := mustRun(t, suiterun.Options{Dir: dir + "/e2e", BaseURL: shop(t), Chromium: toolchain.Chromium(t), Env: []string{"PASSED"}})

	require.Equal(t, "3 scenarios: 2 passed, 1 failed", result.Run.Counts().String(), verdicts(result))
	passed, failed := result.Run.Scenarios[1], result.Run.Scenarios[2]
	assert.Empty(t, passed.Artifacts)
	assert.Equal(t, []string{"@SHOP-1.2"}, failed.Tags)
	assert.Equal(t, `"Shed" "Shop" 10`, fmt.Sprint(failed.Failure.Expected, " ", failed.Failure.Got, " ", failed.Failure.Stack[0].Line))
	assert.Equal(t, "Then it has a title failed", failed.Steps[1].Keyword+failed.Steps[1].Text+" "+string(failed.Steps[1].Status))
	assert.Subset(t, kinds(failed), []results.ArtifactKind{results.Trace, results.Screenshot, results.Console, results.Network})
	record, err := os.ReadFile(dir + "/e2e/.qagen/locators.json")
	require.NoError(t, err)
	assert.Contains(t, string(record), "is the Shop")
	assert.Equal(t, []string{
		"the tests read WITHHELD, which their clean environment leaves out; pass it on with --pass-env WITHHELD",
		"the suite's webServer for http://localhost:9 is not started, since --base-url replaces it",
	}, result.Warnings)
}

func TestPlaywrightGoesOnAfterAHangAndASpecThatDoesNotLoad(t *testing.T) {
	t.Parallel()
	dir := project(t, files{
		"a.spec.js": `const { test, expect } = require('@playwright/test');
test.describe(() => {
  test.describe.configure({ retries: 1 });
  test('retried', ({}, info) => expect(info.retry).toBe(1));
});
test.describe('stuck', () => {
  test.describe.configure({ timeout: 2000 });
  test('loops', () => { for (;;); });
});
test('after', () => {});
test('known', () => { test.fail(true, 'a bug'); expect(1).toBe(2); });
test.fixme('later', () => {});`,
		"b.spec.js": "require('@playwright/test');\nthrow new Error('no data');",
	})
	toolchain.Node(t, dir)
	result := mustRun(t, suiterun.Options{Dir: dir, Workers: 1})
	assert.Equal(t, []string{
		"a.spec.js retried: passed, flaky",
		"a.spec.js stuck › loops: failed: the test hung, and was ended with its processes: it ran past its time-out of 2s",
		"a.spec.js after: passed",
		"a.spec.js known: skipped: it is expected to fail: a bug",
		"a.spec.js later: skipped: it is marked fixme",
		"b.spec.js (outside any test): failed: no data",
	}, verdicts(result))
	assert.True(t, result.Broken)
}

func TestPlaywrightRunsExactlyTheSelectedTests(t *testing.T) {
	t.Parallel()
	const spec = `const { test } = require('@playwright/test');
test.describe('cart', { tag: '@CART-1' }, () => {
  for (const name of ['a (1)', 'a (1) more', 'A (1)', 'x › y\n$z', 'hunter22']) test(name, ({}, info) => {
    require('node:fs').appendFileSync('ran', info.titlePath.join('|') + '|' + info.project.name + ';');
  });
});`
	dir := project(t, files{
		"playwright.config.js": `module.exports = { workers: 1, projects: [{ name: 'setup', testMatch: 'setup.js' }, { name: 'one', dependencies: ['setup'] }, { name: 'two' }] };`,
		"setup.js":             `require('@playwright/test').test('signs in', () => require('node:fs').writeFileSync('ran', 'setup;'));`,
		"a.spec.js":            spec, "sub/a.spec.js": spec,
	})
	toolchain.Node(t, dir)
	for want, names := range map[string][]string{
		"setup;a.spec.js|cart|a (1)|one;sub/a.spec.js|cart|x › y\n$z|one;": {"cart › a (1) [one]", "cart › x › y\n$z [one]"},
		"setup;a.spec.js|cart|hunter22|one;sub/a.spec.js|cart|A (1)|one;":  {"cart › [hidden] [one]", "cart › A (1) [one]"},
	} {
		only := []results.Scenario{{File: "a.spec.js", Name: names[0]}, {File: "sub/a.spec.js", Name: names[1]}}
		result := mustRun(t, suiterun.Options{Dir: dir, Only: only, Secrets: []string{"hunter22"}})
		assert.Equal(t, "2 scenarios: 2 passed", result.Run.Counts().String())
		ran, err := os.ReadFile(dir + "/ran")
		require.NoError(t, err)
		assert.Equal(t, want, string(ran))
	}
}

func TestTheScriptsAreWellTyped(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	programs, python := toolchain.Node(t, dir), toolchain.Python(t)
	require.NoError(t, os.CopyFS(dir, os.DirFS("static")))
	scripts, err := filepath.Glob(dir + "/*.cjs")
	require.NoError(t, err)
	toolchain.Must(t, dir, nil, programs+"/tsc", append([]string{"--noEmit", "--checkJs", "--strict", "--module", "nodenext", "--target", "es2022", "--types", "node"}, scripts...)...)
	toolchain.Must(t, dir, nil, python, "-m", "mypy", "--strict", "qagen_reporter.py")
}
