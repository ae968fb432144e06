package guard_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/testcode"
)

// Refused is the verdict where any rule will do.
const allowed, refused guard.Rule = "", "any"

// patch is a suite in which «old→new» marks each change, and "-- name --" starts another file.
// Strict is the verdict without a record, and recorded the one with it.
type patch struct {
	strict, recorded guard.Rule
	source           string
}

func always(rule guard.Rule, sources ...string) []patch {
	var patches []patch
	for _, source := range sources {
		patches = append(patches, patch{rule, rule, source})
	}
	return patches
}

func unlessRecorded(rule guard.Rule, sources ...string) []patch {
	patches := always(rule, sources...)
	for i := range patches {
		patches[i].recorded = allowed
	}
	return patches
}

var change = regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)

func sides(name, source string) (before, after testcode.Files) {
	before, after = testcode.Files{}, testcode.Files{}
	for i, file := range strings.Split(source, "\n-- ") {
		if i > 0 {
			name, file, _ = strings.Cut(file, " --\n")
		}
		before[name], after[name] = []byte(change.ReplaceAllString(file, "$1")), []byte(change.ReplaceAllString(file, "$2"))
	}
	return before, after
}

func verify(t *testing.T, name string, wrap func(string) string, patches []patch) {
	t.Helper()
	for _, p := range patches {
		before, after := sides(name, wrap(p.source))
		require.NotEqual(t, before, after, p.source)
		for recorded, want := range map[bool]guard.Rule{false: p.strict, true: p.recorded} {
			violations := guard.Check(before, after, guard.Options{Recorded: recorded})
			var rules []guard.Rule
			for _, v := range violations {
				rules = append(rules, v.Rule)
			}
			switch want {
			case allowed:
				assert.Empty(t, violations, "recorded=%t\n%s", recorded, p.source)
			case refused:
				assert.NotEmpty(t, violations, "recorded=%t\n%s", recorded, p.source)
			default:
				assert.Contains(t, rules, want, "recorded=%t\n%s\n%v", recorded, p.source, violations)
			}
		}
	}
}

func whole(source string) string { return source }

func TestFilesMayNotComeOrGo(t *testing.T) {
	one := testcode.Files{"a.spec.ts": []byte("test('a', () => {});")}
	two := one.With(testcode.Files{"conftest.py": nil})
	assert.Empty(t, guard.Check(two, two, guard.Options{}))
	assert.Equal(t, "conftest.py:1: a file is added [not-allowed]", guard.Check(one, two, guard.Options{})[0].String())
	assert.Equal(t, guard.AssertionRemoved, guard.Check(two, one, guard.Options{})[0].Rule)
	verify(t, "prices.json", whole, always(guard.Unreadable, `{"total": «30→35»}`))
}

func TestAViolationNamesTheAssertionInAnotherFile(t *testing.T) {
	before, after := sides("cart.ts", `export class Cart {
  total = this.page.getByText('Total: «30→35»');
}
-- cart.spec.ts --
test('adds up', async ({ cart }) => {
  await expect(cart.total).toBeVisible();
});`)
	assert.Equal(t, []guard.Violation{{
		File: "cart.ts", Line: 2, Rule: guard.ExpectedValue,
		Message: "the text `Total: 30` is the expected value of the check at cart.spec.ts:2, so it may not change or go",
	}}, guard.Check(before, after, guard.Options{Recorded: true}))
}

func TestTheBoundCanBeSet(t *testing.T) {
	before, after := sides("a.ts", inTest(`await page.goto('/'«→, { timeout: 20000 }»);`))
	assert.Empty(t, guard.Check(before, after, guard.Options{MaxTimeout: 20 * time.Second}))
	assert.NotEmpty(t, guard.Check(before, after, guard.Options{MaxTimeout: 19 * time.Second}))
}

func TestChangesListsWhatAPatchDoes(t *testing.T) {
	before, after := sides("a.ts", `test('a', async ({ page }) => {
  await page.«click('#save')→getByRole('button', { name: 'Save' }).click()»;
  await page.goto('/'«→, { timeout: 9000 }»);
});`)
	assert.Equal(t, []guard.Change{
		{
			File: "a.ts", Line: 2, Text: "locator('#save') becomes getByRole('button', { name: 'Save' })", IsLocator: true,
			Old: locator.Locator{{By: locator.CSS, Value: "#save"}}, New: locator.Locator{{By: locator.Role, Role: "button", Value: "Save"}},
		},
		{File: "a.ts", Line: 3, Text: "the time-out becomes 9s", Timeout: 9 * time.Second},
	}, guard.Changes(before, after))
}
