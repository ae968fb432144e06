package trace_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/dom/domtest"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/trace"
	"github.com/qagen/qagen/internal/toolchain"
)

// serve gives the address of testdata/page.html, and its text. Each element gets a number in data-n.
func serve(t *testing.T) (address, html string) {
	t.Helper()
	data, err := os.ReadFile("testdata/page.html")
	require.NoError(t, err)
	n := 0
	html = regexp.MustCompile(`[^"]<[a-z][a-z0-9]*`).ReplaceAllStringFunc(strings.ReplaceAll(string(data), "><", ">\x00<"), func(tag string) string {
		n++
		return fmt.Sprintf("%s data-n=%d", tag, n)
	})
	html = strings.ReplaceAll(html, "\x00", "")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/look.css":
			w.Header().Set("Content-Type", "text/css")
			_, _ = io.WriteString(w, "/* { */ @media screen { main .off { display: none } }")
		case "/broken":
			http.Error(w, "no", http.StatusInternalServerError)
		case "/never":
			<-r.Context().Done()
		default:
			_, _ = io.WriteString(w, html)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, html
}

// questions are selectors for every role and name that dom sees on the page, and some of each other kind.
func questions(t *testing.T, html string) []string {
	t.Helper()
	page, err := domtest.Parse("", strings.Replace(html, "<style", "<style>.off{display:none}</style><style", 1))
	require.NoError(t, err)
	selectors := []string{
		`internal:label="email"i`, `internal:label="Size"i`, `internal:label="Your details"s`, `internal:label="Password"s`, `internal:text="it's new"i`,
		`internal:text="Check"s`, `internal:text=/^\$\d+$/`, `text=kind`, `internal:attr=[placeholder="search"i]`, `internal:attr=[title="Second"s]`,
		`internal:role=heading[level=3]`, `internal:role=checkbox[checked=true]`, `internal:role=radio[disabled=true]`, `internal:role=button[include-hidden=true]`,
		`internal:role=row >> internal:has-text="pen"i >> input`, `tr >> internal:has="th" >> nth=-1`, `li >> internal:has-not-text="One"i`,
		`h1 >> internal:or="dd"`, `button >> internal:and="[aria-label]"`, `dd >> ..`, `#a\:b`, `dt:text-is("Total") + dd`, `nav li:nth-child(2) > a`,
		`li:not(.on), dt ~ *`, `tr:has(> td):last-child`, `a[href^="/"]:has-text("two")`, `input:checked`, `button:visible`, `#host button`, `form >> > label`,
		`nav >> header a`, `tbody tr:nth-of-type(odd) :first-child`, `[TYPE=Submit]`,
	}
	for _, n := range page.Elements() {
		if role := n.Role(); role != "" && role != "document" {
			selectors = append(selectors, "internal:role="+role, locator.Locator{{By: locator.Role, Role: role, Value: n.Name(), Exact: true}}.Selector(""))
		}
	}
	slices.Sort(selectors)
	return slices.Compact(selectors)
}

func TestATraceOfPlaywrightTest(t *testing.T) {
	dir := t.TempDir()
	programs, chromium := toolchain.Node(t, dir), toolchain.Chromium(t)
	address, html := serve(t)
	selectors := questions(t, html)
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "selectors.json"), []byte(encode(t, selectors)), 0o600))
	config := fmt.Sprintf("export default { timeout: 0, expect: { timeout: 60000 }, use: { baseURL: %q, trace: { mode: 'on', screenshots: false }, launchOptions: { executablePath: %q } } };", address, chromium)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "playwright.config.ts"), []byte(config), 0o600))
	output, _ := toolchain.Run(t, dir, nil, filepath.Join(programs, "playwright"), "test", "--workers=1", "--output=out")
	read, page := checkFailure(t, dir, output, "live.spec.ts", 19)

	assert.Contains(t, read.Failed().Error, `Expected: not "Saved"`)
	assert.True(t, slices.ContainsFunc(read.Requests, func(r trace.Request) bool { return r.URL == address+"/broken" && r.Failed() && r.Status == 500 }))
	assert.True(t, slices.ContainsFunc(read.Requests, func(r trace.Request) bool { return r.URL == address+"/never" && r.Pending && !r.Failed() }))
	assert.True(t, slices.ContainsFunc(read.Console, func(m trace.Message) bool { return m.Level == "error" && m.Text == "bad" }))
	assert.True(t, slices.ContainsFunc(read.Console, func(m trace.Message) bool { return m.Level == trace.Uncaught && m.Text == "oops" }))
	_, framed := read.Found(read.Calls[slices.IndexFunc(read.Calls, func(c *trace.Call) bool { return c.Method == "click" })])
	require.Len(t, framed, 1)
	assert.Equal(t, "Framed", framed[0].Name())

	data, err := os.ReadFile(filepath.Join(dir, "answers.json"))
	require.NoError(t, err)
	var answers [][]string
	require.NoError(t, json.Unmarshal(data, &answers))
	for i, selector := range selectors {
		found, err := page.Select(selector)
		require.NoError(t, err, selector)
		numbers := []string{}
		for _, n := range found {
			numbers = append(numbers, n.Attr("data-n"))
		}
		assert.ElementsMatch(t, answers[i], numbers, "Playwright and dom differ on %s", selector)
	}
	t.Logf("compared %d selectors", len(selectors))
}

func TestATraceOfPytest(t *testing.T) {
	dir, python := t.TempDir(), toolchain.Python(t)
	address, _ := serve(t)
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	output, _ := toolchain.Run(t, dir, map[string]string{"TEST_CHROMIUM": toolchain.Chromium(t)}, python, "-m", "pytest", "--tracing=on", "--output=out", "--base-url="+address)
	checkFailure(t, dir, output, "live_test.py", 15)
}

// checkFailure checks what both runners' tests have in common, and gives the page at the failure.
func checkFailure(t *testing.T, dir, output, file string, line int) (*trace.Trace, *dom.Page) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, "out", "*", "trace.zip"))
	require.NoError(t, err)
	require.Len(t, files, 1, output)
	read, err := trace.Open(files[0])
	require.NoError(t, err)

	failed := read.Failed()
	require.NotNil(t, failed, output)
	require.Equal(t, "internal:role=status", failed.Selector, output)
	assert.Equal(t, &trace.Assertion{Matcher: "to.have.text", Not: true, Expected: []string{"Saved"}}, failed.Assertion)
	assert.Equal(t, 300*time.Millisecond, failed.Timeout)
	assert.Equal(t, file, filepath.Base(failed.Stack[0].File))
	assert.Equal(t, line, failed.Stack[0].Line)
	assert.NotEmpty(t, failed.Log)
	assert.False(t, failed.Unfinished)

	_, filled := read.Found(read.Calls[slices.IndexFunc(read.Calls, func(c *trace.Call) bool { return c.Method == "fill" })])
	require.Len(t, filled, 1)
	assert.Equal(t, "Email", filled[0].Name())
	page := read.PageAtEnd(failed)
	require.NotNil(t, page)
	assert.Equal(t, "ann@example.com", page.ByID("mail").Value)
	assert.Equal(t, []string{"ann@example.com"}, page.Typed)
	assert.Empty(t, read.Damage)
	return read, page
}
