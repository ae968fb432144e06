package dom_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/dom/domtest"
	"github.com/qagen/qagen/internal/browser/locator"
)

// The tests of package trace compare roles, names and selectors with a real Playwright's answers.

func parse(t *testing.T, html string) *dom.Page {
	t.Helper()
	page, err := domtest.Parse("http://shop/", html)
	require.NoError(t, err)
	return page
}

func TestSelect(t *testing.T) {
	page := parse(t, `<style>.a{display:none} #shown.a{display:block} .b{display:none!important} @media print{p{display:none}}</style>
<form><label>Name <input id="name"></label><button id="save">Save <b id="all">all</b></button><button id="off" class="a">Save</button></form>
<p id="shown" class="a">x</p><p id="forced" class="b" style="display:block">y</p><iframe srcdoc="<a id=inner href=/>In</a>"></iframe>
<i id="loop" role="button" aria-labelledby="loop">Round</i>`)
	for selector, want := range map[string]string{
		`internal:role=button[name="save"i]`:           "save",
		`internal:role=button[name="Save"s]`:           "",
		`internal:role=button[name="Round"s]`:          "loop",
		`internal:label="name"i`:                       "name",
		`internal:text="all"i`:                         "all",
		`p:visible`:                                    "shown",
		`form > button >> nth=-1`:                      "off",
		`button:has(b), label + * ~ .a`:                "save off",
		`iframe >> internal:control=enter-frame >> a`:  "inner",
		`button >> internal:has-not="b" >> nth=7 >> b`: "",
	} {
		found, err := page.Select(selector)
		require.NoError(t, err, selector)
		var ids []string
		for _, n := range found {
			ids = append(ids, n.Attr("id"))
		}
		assert.Equal(t, want, strings.Join(ids, " "), selector)
	}
}

func TestWhatOnlyABrowserCanTellIsAnError(t *testing.T) {
	page := parse(t, "<p>x</p>")
	for _, selector := range []string{"//p", "p:near(b)", "p::before", "p >", "p,", "[", "p:is(:is(:is(:is(:is(p)))))", `internal:role=button[description="x"i]`} {
		_, err := page.Select(selector)
		assert.Error(t, err, selector)
	}
}

func TestOutlineQuotesThePageAndHidesWhatWasTyped(t *testing.T) {
	page := parse(t, `<h1>Hi hunter2</h1><form><label>Password <input type="password" value="hunter2"></label><textarea>diary</textarea>
<button disabled>Go "now"</button><button hidden>No</button></form><p>Last</p><p>Beyond</p><p>Too</p>`)
	page.Typed = []string{"hunter2"}
	assert.Equal(t, `heading "Hi {typed 1}"
<form>
  text "Password"
  textbox "Password" type="password"
  textbox
  button "Go \"now\"" disabled
text "Last"
(2 more lines)`, page.Outline(7))
}

func TestMask(t *testing.T) {
	page := &dom.Page{Typed: []string{"Ann", "2", "Ann Lee"}}
	for text, want := range map[string]string{
		"Ann Lee, Ann and Anna have 2":             "{typed 3}, {typed 1} and Anna have 2",
		"to bo@example.com":                        "to {email}",
		"key sk_live_a81f03c97b2e55":               "key {token}",
		"/r/123e4567-e89b-12d3-a456-426614174000":  "/r/{token}",
		"card 4111 1111 1111 1111, code 493817":    "card {number}, code {number}",
		"shippingAddress2 costs $1,299.00 in 2026": "shippingAddress2 costs $1,299.00 in 2026",
	} {
		assert.Equal(t, want, page.Mask(text))
	}
}

// FuzzSelect covers Playwright's selectors, the locators behind them, and style sheets.
func FuzzSelect(f *testing.F) {
	f.Add(`a[b="c"]:not(.d) > :nth-child(2n+1) >> internal:role=button[name=/x/i]`, `@media (min-width:1px){a{display:none`)
	f.Add(`internal:has="\`, `a\`)
	f.Add(`form >> internal:has-text="B\"l"i >> internal:role=button[name="x"s] >> nth=-1`, `a[b] button{visibility:hidden}`)
	f.Add(`internal:testid=[data-testid="a"s] >> internal:attr=[alt="b"i] >> internal:label="c"i >> text=x`, `/* a */ *{}`)
	f.Add(`//a[@b="c" and contains(., 'x')]/button[1] >> xpath=.. >> internal:or="a >> visible=true"`, ``)
	f.Fuzz(func(t *testing.T, selector, sheet string) {
		for _, part := range dataflow.ParseSelector(selector) {
			assert.Contains(t, selector, part.Spelled)
		}
		if read, ok := locator.FromSelector(selector); ok && utf8.ValidString(selector) {
			written := read.Selector("")
			again, ok := locator.FromSelector(written)
			require.True(t, ok, written)
			assert.Len(t, again, len(read), written)
		}
		page, err := domtest.Parse("", "<a b=c><button>x</button></a><style>"+sheet)
		if err != nil {
			return
		}
		found, _ := page.Select(selector)
		for _, n := range found {
			assert.True(t, slices.Contains(page.Elements(), n))
		}
	})
}
