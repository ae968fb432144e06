package record_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/dom/domtest"
	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/trace"
)

// change is a call on a page of testdata, and what happens to that page.
type change struct {
	name, page string
	call       *trace.Call
	// edits are pairs of an old and a new text. Each old one is replaced everywhere.
	edits []string
	// want is the new locator, or the reason of the refusal.
	want string
}

func edits(pairs ...string) []string { return pairs }

func role(role, name string) string { return "internal:role=" + role + `[name="` + name + `"i]` }
func label(text string) string      { return `internal:label="` + text + `"i` }
func text(text string) string       { return `internal:text="` + text + `"i` }
func testID(id string) string       { return `internal:testid=[data-testid="` + id + `"s]` }
func row(text string) string        { return `internal:role=row >> internal:has-text="` + text + `"i >> ` }

func click(selector string) *trace.Call { return &trace.Call{Method: "click", Selector: selector} }
func fill(selector string) *trace.Call  { return &trace.Call{Method: "fill", Selector: selector} }

func expect(selector, matcher string, expected ...string) *trace.Call {
	return &trace.Call{Method: "expect", Selector: selector, Assertion: &trace.Assertion{Matcher: matcher, Expected: expected}}
}

func hasText(selector, text string) *trace.Call { return expect(selector, "to.have.text", text) }
func visible(selector string) *trace.Call       { return expect(selector, "to.be.visible") }

func source(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".html"))
	require.NoError(tb, err)
	return string(data)
}

func parse(tb require.TestingT, path, html string) *dom.Page {
	page, err := domtest.Parse("http://localhost:3000/"+path, html)
	require.NoError(tb, err)
	return page
}

func observe(tb require.TestingT, page *dom.Page, call *trace.Call) record.Entry {
	found, err := page.Select(call.Selector)
	require.NoError(tb, err)
	require.NotEmpty(tb, found, "the selector must work before the change")
	return record.Observe(call, found)
}

func (c change) apply(t *testing.T) (record.Entry, *dom.Page) {
	t.Helper()
	html := source(t, c.page)
	entry := observe(t, parse(t, c.page, html), c.call)
	for i := 0; i < len(c.edits); i += 2 {
		require.Contains(t, html, c.edits[i])
		html = strings.ReplaceAll(html, c.edits[i], c.edits[i+1])
	}
	return entry, parse(t, c.page, html)
}
