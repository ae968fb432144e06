package record_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/trace"
)

func TestWhatSurroundsAnElementTellsAChangeFromAFault(t *testing.T) {
	const (
		form    = `<h1>Invoices</h1><form><h2>Guests</h2><label>Who <input name="who"></label><button>Save</button></form>`
		results = `<h1>Results</h1><div class="results"><a href="/a">Open days</a><a href="/b">Book club</a></div>`
		rows    = `<h1>Goods</h1><ul><li>Mug <button>Add</button></li><li>Pen <button>Add</button></li></ul>`
	)
	save := click(`internal:role=button[name="Save"s]`)
	for name, c := range map[string]struct {
		html string
		call *trace.Call
		// want is empty for a refusal.
		old, now, want string
	}{
		"the page's noun":    {form, save, "Save", "Save invoice", "getByRole('button', { name: 'Save invoice', exact: true })"},
		"the section's noun": {form, save, "Save", "Save guest", "getByRole('button', { name: 'Save guest', exact: true })"},
		"another noun":       {form, save, "Save", "Save discount", ""},
		"a wrapped path": {
			`<div class="box"><h1>Done</h1><p>Thank you, <b>Sam</b></p></div>`, hasText(".box > p > b", "Sam"),
			"<p>Thank you, <b>Sam</b></p>", "<div><p>Thank you, <b>Sam</b></p></div>", "locator('.box p b')",
		},
		"a new first result": {results, click(".results a >> nth=0"), `<a href="/a">`, `<a href="/c">Zoo</a><a href="/a">`, ""},
		"a new first row":    {rows, click("li button >> nth=0"), "<ul>", "<ul><li>Cup <button>Add</button></li>", ""},
	} {
		t.Run(name, func(t *testing.T) {
			match, err := record.Relocate(observe(t, parse(t, "", c.html), c.call), parse(t, "", strings.Replace(c.html, c.old, c.now, 1)))
			assert.Equal(t, c.want, match.Locator.String(), err)
		})
	}
}

func TestAnXPathThatLandedOnANeighbour(t *testing.T) {
	const tools = `<h1>Invoices</h1><div><button id="a">Export</button><button id="b">Print</button></div>`
	page := parse(t, "", tools)
	entry := record.Observe(click("//div/button[1]"), []*dom.Node{page.ByID("a")})

	match, displaced := record.Displaced(entry, page, page.ByID("b"))
	assert.True(t, displaced)
	assert.Equal(t, "getByRole('button', { name: 'Export' })", match.Locator.String())
	_, displaced = record.Displaced(entry, page, page.ByID("a"))
	assert.False(t, displaced, "it found its own element")
}
