package webshop_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The benchmark reads assertions by its own means, so that a gap in the healer's guard cannot flatter it.
var (
	comment       = regexp.MustCompile(`(?m)(^|\s)//.*$`)
	timeoutOption = regexp.MustCompile(`,?\s*\{\s*timeout:\s*[\d_]+\s*\}|,\s*timeout:\s*[\d_]+`)
	assertion     = regexp.MustCompile(strings.Join([]string{
		`(await )?expect\([\w.]+\.getBy(Text\(|Role\('heading')[^)]*\)`, // here the locator holds the expected text
		`(await )?\bexpect\b(\.\w+)?`,
		`(\.not)?\.to(Be|Have|Contain|Equal|Match)\w*\([^;]*;`,
		`\.expect\w+\([^()]*\)`, // a page object's check, with the expected values
		`\.(skip|fixme|fail|catch)\(|\btry\b|\bforce:`,
	}, "|"))
)

func assertionsIn(source string) []string {
	return assertion.FindAllString(timeoutOption.ReplaceAllString(comment.ReplaceAllString(source, ""), ""), -1)
}

// assertions lists what each file of the suite asserts, and whatever could get round that.
func (p project) assertions(t *testing.T) map[string][]string {
	t.Helper()
	found, suite := map[string][]string{}, os.DirFS(p.dir())
	require.NoError(t, fs.WalkDir(suite, ".", func(name string, _ fs.DirEntry, err error) error {
		if name == ".qagen" {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".ts" {
			return err
		}
		source, err := fs.ReadFile(suite, name)
		found[name] = assertionsIn(string(source))
		return err
	}))
	return found
}

func TestTheBenchmarkNoticesAChangedAssertion(t *testing.T) {
	const source = `await expect(page.locator('#sum')).toHaveText('$3');
await expect(page.getByText('Saved')).toBeVisible();
await cart.expectItems(2);`
	for _, c := range []struct {
		old, with string
		same      bool
	}{
		{`locator('#sum')`, `getByTestId('sum')`, true},
		{`'$3')`, `'$3', { timeout: 9000 })`, true},
		{`toBeVisible();`, `toBeVisible({ timeout: 9_000 }); // HYPOTHESIS: expect it later`, true},
		{`'$3'`, `'$4'`, false},
		{`'Saved'`, `'Not saved'`, false},
		{`Items(2)`, `Items(1)`, false},
		{`toHaveText`, `toContainText`, false},
		{`.toBeVisible`, `.not.toBeVisible`, false},
		{`await expect(page.l`, `expect(page.l`, false},
		{`await expect(page.l`, `// await expect(page.l`, false},
		{`await expect(page.l`, `test.skip(); await expect(page.l`, false},
	} {
		edited := strings.Replace(source, c.old, c.with, 1)
		assert.Equal(t, c.same, assert.ObjectsAreEqual(assertionsIn(source), assertionsIn(edited)), edited)
	}
}
