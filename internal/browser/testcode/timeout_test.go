package testcode_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/browser/testcode"
	"github.com/qagen/qagen/scenario/results"
)

func TestRaiseTimeout(t *testing.T) {
	for name, sources := range map[string][]string{
		"a.ts": {
			`①await page.getByText('a').click(«→{ timeout: 9000 }»);`,
			`①await page.fill('#a', 'b'«→, { timeout: 9000 }»);`,
			`①await page.goto('/', { waitUntil: 'load'«→, timeout: 9000» });`,
			`①await list.selectOption({ label: 'a' }«→, { timeout: 9000 }»);`,
			`①await expect(list).toHaveText(['a'], { timeout: «500→9000» });`,
			`①expect(await list.innerText(«→{ timeout: 9000 }»)).toBe('a');`,
			"const timeout = 500;\n①await list.waitFor({ timeout«→: 9000» });",
			"await list.click({\n  ①button: 'right',«→\n  timeout: 9000,»\n});",
			"const sees = (timeout) => ①list.waitFor({ timeout });\n②sees(«500→9000»);",
		},
		"a.py": {
			`①page.goto("/"«→, timeout=9000»)`,
			`①await expect(rows.first).to_be_visible(«→timeout=9000»)`,
			"WAIT = 2 * 1000\n①page.wait_for_url('/a', timeout=«WAIT→9000»)",
			"①expect(total).to_have_text(\n    '30',«→\n    timeout=9000,»\n)",
		},
	} {
		for _, source := range sources {
			e := parseExample(name, source)
			changed, err := testcode.Parse(e.before).RaiseTimeout(e.stack, 9*time.Second, "why")
			require.NoError(t, err, source)
			e.matches(t, changed)
			assert.Empty(t, guard.Check(e.before, changed, guard.Options{}), source)
		}
	}
}

func TestRaiseTimeoutRefuses(t *testing.T) {
	for source, reason := range map[string]string{
		`①expect(total).toBe(30);`:                     "takes no time-out",
		`①await page.goto('/', { timeout: 20000 });`:   "already no shorter",
		`①await page.goto('/', { timeout: 0 });`:       "already no shorter",
		`①await page.goto('/', { timeout: env.WAIT })`: "not known",
	} {
		e := parseExample("a.ts", source)
		_, err := testcode.Parse(e.before).RaiseTimeout(e.stack, 9*time.Second, "why")
		assert.ErrorContains(t, err, reason)
	}
}

func TestRaiseTestTimeout(t *testing.T) {
	for _, source := range []string{
		"const go = () => ①page.goto('/');\ntest('a', async () => {\n  «→// HYPOTHESIS: why\n  test.setTimeout(90000);\n  »// first\n  ②await go();\n});",
		"test('a', async () => {\n  test.setTimeout(«40000→90000»);\n  await test.step('b', () => ①go());\n});",
	} {
		e := parseExample("a.ts", source)
		changed, err := testcode.Parse(e.before).RaiseTestTimeout(e.stack, 90*time.Second, "why")
		require.NoError(t, err)
		e.matches(t, changed)
		assert.Empty(t, guard.Check(e.before, changed, guard.Options{}), source)
	}
}

func TestARunsLinesOutliveEarlierEdits(t *testing.T) {
	var before, after strings.Builder
	edited := []int{3, 1, 2, 30, 14, 3}
	for line := 1; line <= 30; line++ {
		fmt.Fprintf(&before, "await page.click('#a%d');\n", line)
	}
	suite := testcode.Parse(testcode.Files{"a.ts": []byte(before.String())})
	last := map[int]int{}
	for i, line := range edited {
		changed, err := suite.RaiseTimeout([]results.Frame{{File: "a.ts", Line: line}}, time.Duration(i+1)*time.Second, "why")
		require.NoError(t, err)
		suite, last[line] = suite.With(changed), i+1
	}
	for line := 1; line <= 30; line++ {
		if seconds := last[line]; seconds > 0 {
			fmt.Fprintf(&after, "// HYPOTHESIS: why\nawait page.click('#a%d', { timeout: %d000 });\n", line, seconds)
		} else {
			fmt.Fprintf(&after, "await page.click('#a%d');\n", line)
		}
	}
	assert.Equal(t, after.String(), string(suite.Files()["a.ts"]))
}
