package heal_test

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/heal"
	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/scenario/results"
)

const (
	specFile    = "shop.spec.ts"
	helpersFile = "ui.ts"

	cartPage = `<title>Cart</title><h1>Your cart</h1>
<form action="/coupon"><label for="coupon">Coupon code</label><input id="coupon" name="code">
<label for="pin">Gift card PIN</label><input id="pin" name="pin" type="password"><button id="redeem">Apply coupon</button></form>
<dl><dt>Goods</dt><dd id="goods">$36.00</dd><dt>Total</dt><dd id="total">$36.00</dd></dl>
<p id="notice" role="status">Your cart was saved</p>
<div class="tools"><button type="button">Print list</button><button type="button">Export CSV</button><button type="button">Share by mail</button></div>
<button id="pay">Place order</button><button id="later">Save order for later</button>`

	helpers = `import type { Page } from '@playwright/test';

export const coupon = (page: Page) => page.locator('#coupon');
export const total = (page: Page) => page.locator('#total');
export const pay = (page: Page) => page.locator('#pay');
`
	openCart    = "await page.goto('/cart');"
	fillCoupon  = "await coupon(page).fill('WELCOME10');"
	expectTotal = "await expect(total(page)).toHaveText('$36.00');"
	clickPay    = "await pay(page).click();"
)

func test(name string, statements ...string) string {
	return "\ntest('" + name + "', async ({ page }) => {\n  " + strings.Join(statements, "\n  ") + "\n});\n"
}

// lab is a suite, an application, and a [heal.Runner] that needs no browser.
type lab struct {
	t    *testing.T
	dir  string
	site map[string]screen
	// limitMs is the time that a test has.
	limitMs int
	// ran has the names of the tests of each run.
	ran [][]string
	// meddle may change a test's result and its trace.
	meddle func(test *results.Scenario, trace *[]byte)
	// before is called at the start of each run, and may fail it.
	before func() error
}

// newLab gives a suite that has passed once, on two paths that both show the cart.
func newLab(t *testing.T, tests ...string) *lab {
	t.Helper()
	l := unrecordedLab(t, tests...)
	l.pass()
	return l
}

func unrecordedLab(t *testing.T, tests ...string) *lab {
	t.Helper()
	l := &lab{t: t, dir: t.TempDir(), limitMs: 30_000, site: map[string]screen{"/cart": {html: cartPage}, "/old-cart": {html: cartPage}}}
	l.write(helpersFile, helpers)
	l.write(specFile, "import { expect, test } from '@playwright/test';\nimport { coupon, pay, total } from './ui';\n"+strings.Join(tests, ""))
	return l
}

func (l *lab) pass() {
	l.t.Helper()
	result, err := l.Run(l.t.Context(), suiterun.Options{})
	require.NoError(l.t, err)
	require.True(l.t, result.Run.Clean(), result.Run.Scenarios)
}

func (l *lab) write(file, content string) {
	require.NoError(l.t, os.WriteFile(filepath.Join(l.dir, file), []byte(content), 0o600))
}

func (l *lab) read(file string) string {
	content, _ := os.ReadFile(filepath.Join(l.dir, file))
	return string(content)
}

// release changes the page at /cart by pairs of an old and a new text.
func (l *lab) release(changed screen, pairs ...string) {
	changed.html = strings.NewReplacer(pairs...).Replace(cartPage)
	l.site["/cart"] = changed
}

func (l *lab) files() map[string]string {
	return map[string]string{specFile: l.read(specFile), helpersFile: l.read(helpersFile), record.File: l.read(record.File)}
}

func (l *lab) heal(options heal.Options) (heal.Report, string) {
	l.t.Helper()
	options.Run.Dir, options.Runner, l.ran = l.dir, l, nil
	report, err := heal.Run(l.t.Context(), options)
	require.NoError(l.t, err)
	var text strings.Builder
	require.NoError(l.t, report.WriteText(&text))
	l.t.Log(text.String())
	return report, text.String()
}

// mustNotChange heals, and gives the one finding of a healing that must leave every file as it was.
func (l *lab) mustNotChange(options heal.Options) (heal.Finding, string) {
	l.t.Helper()
	before := l.files()
	report, text := l.heal(options)
	assert.True(l.t, maps.Equal(before, l.files()), "a file has changed")
	assert.Empty(l.t, report.Changed)
	assert.False(l.t, report.Clean())
	require.Len(l.t, report.Findings, 1)
	return report.Findings[0], text
}

var testLine = regexp.MustCompile(`^test\('(.*?)'`)

func (l *lab) Run(ctx context.Context, options suiterun.Options) (suiterun.Result, error) {
	if l.before != nil {
		if err := l.before(); err != nil {
			return suiterun.Result{}, err
		}
	}
	recording, err := runs.Open(l.dir).Begin(ctx, options.Start())
	require.NoError(l.t, err)
	recording.Describe("none", []runs.Suite{{Root: ".", Runner: string(suiterun.Playwright)}})
	var run results.Run
	var names []string
	lines := strings.Split(strings.ReplaceAll(l.read(specFile), "\r", ""), "\n")
	for at, line := range lines {
		found := testLine.FindStringSubmatch(line)
		if found != nil && (options.Only == nil || slices.ContainsFunc(options.Only, func(s results.Scenario) bool { return s.Name == found[1] })) {
			run.Scenarios, names = append(run.Scenarios, l.play(recording, found[1], lines, at)), append(names, found[1])
		}
	}
	l.ran = append(l.ran, names)
	run, err = recording.Finish(run)
	require.NoError(l.t, err)
	result, err := l.Load(l.dir, run.ID)
	if err == nil && !options.NoRecord {
		_, err = l.Record(result)
	}
	return result, cmp.Or(err, ctx.Err())
}

func (l *lab) play(recording *runs.Recording, name string, lines []string, at int) results.Scenario {
	scenario := results.Scenario{File: specFile, Line: at + 1, Name: name, Status: results.Passed}
	p := &player{site: l.site, helpers: l.read(helpersFile), file: specFile, limit: l.limitMs}
	for at++; lines[at] != "});" && scenario.Failure == nil; at++ {
		if scenario.Failure = p.play(strings.TrimSpace(lines[at]), at+1); scenario.Failure != nil {
			scenario.Status = results.Failed
		}
	}
	trace := p.archive()
	if l.meddle != nil {
		l.meddle(&scenario, &trace)
	}
	if trace != nil {
		artifact, err := recording.Add(scenario, results.Trace, "trace.zip", trace)
		require.NoError(l.t, err)
		scenario.Artifacts = []results.Artifact{artifact}
	}
	return scenario
}

func (l *lab) Load(dir, id string) (suiterun.Result, error) { return suiterun.Load(dir, id) }

func (l *lab) Record(result suiterun.Result) ([]string, error) { return suiterun.Record(result) }

var (
	apply        = heal.Options{Apply: true}
	renameCoupon = []string{`"coupon"`, `"promo"`}
	renameTotal  = []string{`id="total"`, `id="due"`}
	renamePay    = []string{`id="pay"`, `id="submit-order"`}
	wrongTotal   = []string{`$36.00</dd></dl>`, `$38.00</dd></dl>`}
	removePay    = []string{`<button id="pay">Place order</button>`, ""}
)
