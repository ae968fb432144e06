//go:build unix

package cli_test

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/toolchain"
)

// allureTest has what a result file and a test of Allure's report have in common.
type allureTest struct {
	Name, Status, HistoryID, DescriptionHTML string
	Steps                                    []struct{ Name, Status string }
	Links                                    []struct{ Name, URL string }
}

// allureTests reads the files that match a pattern, by the tests' names.
func allureTests[T interface{ name() string }](t *testing.T, pattern string) map[string]T {
	t.Helper()
	files, err := filepath.Glob(pattern)
	require.NoError(t, err)
	tests := map[string]T{}
	for _, file := range files {
		var test T
		require.NoError(t, json.Unmarshal([]byte(readFile(t, file)), &test))
		tests[test.name()] = test
	}
	return tests
}

func (a allureTest) name() string { return a.Name }

func TestAllureResultsKeepTheirHistoryAndNoSecret(t *testing.T) {
	l := newLamp(t)
	addSuite(t)
	writeFile(t, "features/lamp/own.feature", "@get-lamp\n"+lampFeature)
	l.run(t, 0, "--allure", "first", "--dry-run")
	assert.NoDirExists(t, "first")
	l.run(t, 0, "--allure", "first")
	l.status.Store(http.StatusNotFound)
	l.run(t, 1, "--allure", "second")
	l.run(t, 0, "--allure", "known", "--update-baseline")

	first, second := allureTests[allureTest](t, "first/*-result.json"), allureTests[allureTest](t, "second/*-result.json")
	require.Len(t, first, 3)
	passed, failed, known := first["The lamp is on"], second["The lamp is on"], allureTests[allureTest](t, "known/*-result.json")["The lamp is on"]
	assert.Equal(t, []string{"passed", "failed", "skipped", "passed"}, []string{passed.Status, failed.Status, known.Status, first["test_glows"].Status})
	assert.Equal(t, passed.HistoryID, failed.HistoryID)
	assert.NotEqual(t, passed.HistoryID, first["test_glows"].HistoryID)
	require.Len(t, failed.Links, 1)
	assert.Regexp(t, `^file:///.*/lamp\.yaml$`, failed.Links[0].URL)
	files, err := filepath.Glob("second/*")
	require.NoError(t, err)
	require.Len(t, files, 4, "three results, and the request that failed")
	for _, file := range files {
		assert.NotContains(t, readFile(t, file), "sesame")
		assert.NotContains(t, readFile(t, file), ": null", "Allure 2 stops at one")
	}

	writeFile(t, "taken", "")
	_, stderr := l.run(t, 2, "--allure", "taken")
	assert.Contains(t, stderr, "write the Allure results to taken")
}

// reportedTest is a test as Allure's report has it.
type reportedTest struct {
	allureTest
	Attachments []struct {
		Link struct{ ID, Ext, Name, ContentType string }
	}
}

func (r reportedTest) file(t *testing.T, name string) string {
	t.Helper()
	for _, attachment := range r.Attachments {
		if link := attachment.Link; strings.HasPrefix(link.Name, name) {
			return filepath.Join("report", "data", "attachments", link.ID+link.Ext)
		}
	}
	require.Failf(t, "no such attachment", "%s in %+v", name, r.Attachments)
	return ""
}

func TestAlluresCommandLineBuildsAReport(t *testing.T) {
	chromium := toolchain.Chromium(t)
	l := newLamp(t)
	l.status.Store(http.StatusNotFound)
	writeFile(t, "room.md", "## ROOM-1 Light\n\nAcceptance criteria:\n1. WHEN the key is typed THEN the page SHALL say <b>Bright</b> & more than 1 < 2.\n")
	_, stderr, code := run(t, "", "generate", "room.md")
	require.Zero(t, code, stderr)
	writeFile(t, "features/playwright.config.ts", "export default { workers: 1, timeout: 120000 };")
	writeFile(t, "features/room.spec.ts", `import { test, expect } from '@playwright/test';
test('The room is bright', { tag: '@ROOM-1.1' }, async ({ page }) => {
  await test.step('Given the page', () => page.setContent('<h1>Dark</h1><input type=password><script>console.error("no bulb")</script>'));
  await test.step('When the key is typed', () => page.locator('input').fill(process.env.LAMP_KEY));
  await test.step('Then it is bright', async () => expect(await page.getByRole('heading').textContent()).toBe('Bright'));
});`)
	programs := toolchain.Node(t, "features")
	t.Setenv("LAMP_KEY", "wick-and-oil")
	l.run(t, 1, "--allure", "results", "--chromium", chromium, "--isolation", "none", "--pass-env", "LAMP_KEY", "--requirement-url", "https://jira.example.com/browse/{id}")

	dir, err := os.Getwd()
	require.NoError(t, err)
	toolchain.Must(t, dir, nil, filepath.Join(programs, "allure"), "generate", "results", "--output", "report")

	var counts struct{ Total, Failed, Skipped int }
	require.NoError(t, json.Unmarshal([]byte(readFile(t, "report/widgets/statistic.json")), &counts))
	assert.Equal(t, []int{3, 2, 1}, []int{counts.Total, counts.Failed, counts.Skipped})
	tests := allureTests[reportedTest](t, "report/data/test-results/*.json")
	api, page := tests["The lamp is on"], tests["The room is bright"]
	assert.Contains(t, api.Steps, struct{ Name, Status string }{"Then the status is 204", "failed"})
	assert.Regexp(t, `^curl .*/lamp.*\$QAGEN_TOKEN`, readFile(t, api.file(t, "repeat the request")))
	assert.Contains(t, page.Steps, struct{ Name, Status string }{"When the key is typed", "passed"})
	assert.Equal(t, []struct{ Name, URL string }{{"ROOM-1", "https://jira.example.com/browse/ROOM-1"}}, page.Links)
	assert.Contains(t, page.DescriptionHTML, "&amp; more than 1 &lt; 2")
	assert.Contains(t, readFile(t, page.file(t, "console")), "no bulb")
	assert.True(t, strings.HasPrefix(readFile(t, page.file(t, "screenshot")), "\x89PNG"))

	trace, err := zip.OpenReader(page.file(t, "trace"))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, trace.Close()) })
	var traced []byte
	for _, entry := range trace.File {
		content, err := fs.ReadFile(trace, entry.Name)
		require.NoError(t, err)
		traced = append(traced, content...)
	}
	assert.Equal(t, []bool{true, false}, []bool{strings.Contains(string(traced), "[hidden]"), strings.Contains(string(traced), "wick-and-oil")})
}
