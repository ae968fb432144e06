package locator_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/plugin/codegen"
)

func TestSelectorsBecomeCode(t *testing.T) {
	for _, c := range []struct{ selector, typeScript, python string }{
		{`internal:role=button[name="Save"i]`, `getByRole('button', { name: 'Save' })`, `get_by_role("button", name="Save")`},
		{`internal:role=link[name="a ] >> \"b\""s]`, `getByRole('link', { name: 'a ] >> "b"', exact: true })`, `get_by_role("link", name='a ] >> "b"', exact=True)`},
		{`internal:label="It's \\ here"i`, `getByLabel("It's \\ here")`, `get_by_label("It's \\ here")`},
		{`internal:text="Hi"s`, `getByText('Hi', { exact: true })`, `get_by_text("Hi", exact=True)`},
		{`internal:testid=[data-testid="total"s]`, `getByTestId('total')`, `get_by_test_id("total")`},
		{`internal:attr=[placeholder="Find"i]`, `getByPlaceholder('Find')`, `get_by_placeholder("Find")`},
		{`internal:attr=[alt="Logo"i]`, `getByAltText('Logo')`, `get_by_alt_text("Logo")`},
		{`internal:attr=[title="Help"s]`, `getByTitle('Help', { exact: true })`, `get_by_title("Help", exact=True)`},
		{`internal:role=row >> internal:has-text="Mug"i >> nth=-1`, `getByRole('row').filter({ hasText: 'Mug' }).nth(-1)`, `get_by_role("row").filter(has_text="Mug").nth(-1)`},
		{`form > [name=q] >> //b`, `locator('form > [name=q]').locator('//b')`, `locator("form > [name=q]").locator("//b")`},
	} {
		t.Run(c.selector, func(t *testing.T) {
			l, ok := locator.FromSelector(c.selector)
			require.True(t, ok)
			assert.Equal(t, c.typeScript, l.Code(codegen.TypeScript))
			assert.Equal(t, c.python, l.Code(codegen.Python))
			assert.Equal(t, c.selector, l.Selector(""))
		})
	}
}

func TestShorthandsAndDescriptions(t *testing.T) {
	for selector, want := range map[string]string{
		`text=it's here >> b`:                `getByText("it's here").locator('b')`,
		`"Save"`:                             `getByText('Save', { exact: true })`,
		`css=#a >> internal:describe="Main"`: `locator('#a')`,
	} {
		l, ok := locator.FromSelector(selector)
		require.True(t, ok, selector)
		assert.Equal(t, want, l.String())
	}
}

func TestWhatALocatorCannotHold(t *testing.T) {
	for _, selector := range []string{
		``, `a >> `, `nth=x`, `internal:text="open`, `internal:role=button[name="a"`, `internal:role=button[`, `internal:attr=x`, `_react=App`,
		`internal:role=button[name=/sa[\]v]e/i]`, `internal:role=checkbox[checked=true]`, `li >> internal:has="b"`,
		`iframe >> internal:control=enter-frame >> a`, `a >> visible=true`, `internal:text=/(?=a)/`,
	} {
		_, ok := locator.FromSelector(selector)
		assert.False(t, ok, selector)
	}
}
