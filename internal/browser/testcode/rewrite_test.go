package testcode_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/testcode"
	"github.com/qagen/qagen/scenario/results"
)

const (
	save   = `internal:role=button[name="Save"i]`
	store  = `internal:role=button[name="Store"i]`
	email  = `internal:label="Email"i`
	mugRow = `internal:role=row[name="Mug"i] >> `
	testID = `internal:testid=[data-testid="store"s]`
)

type rewriting struct{ ran, to, source string }

func (r rewriting) run(t *testing.T, name string) (example, testcode.Files, error) {
	t.Helper()
	e := parseExample(name, r.source)
	suite := testcode.Parse(e.before)
	to, ok := locator.FromSelector(r.to)
	require.True(t, ok, r.to)
	place, err := suite.Find(testcode.Call{Stack: e.stack, Selector: r.ran})
	if err != nil {
		return e, nil, err
	}
	changed, err := suite.Rewrite(to, "why", place)
	return e, changed, err
}

func verify(t *testing.T, name string, cases []rewriting) {
	t.Helper()
	for _, c := range cases {
		e, changed, err := c.run(t, name)
		if assert.NoError(t, err, c.source) {
			e.matches(t, changed)
			assert.Empty(t, guard.Check(e.before, e.before.With(changed), guard.Options{Recorded: true}), c.source)
		}
	}
}

func TestRewriteTypeScript(t *testing.T) {
	verify(t, "a.ts", []rewriting{
		{save, store, `①await page.getByRole("button", { name: "«Save→Store»" }).click();`},
		{save, `internal:role=button[name="Store"s]`, `①await page.getByRole('button', { name: '«Save'→Store', exact: true» }).click();`},
		{save, `internal:role=button[name="It's \"on\""i]`, `①await page.getByRole('button', { name: '«Save→It\'s "on"»' }).click();`},
		{save, `internal:role=button[name="It's"i]`, `①await page.getByRole('button', { name: «'Save'→"It's"» }).click();`},
		{save, "internal:role=button[name=\"`${x}\"i]", "①await page.getByRole('button', { name: `«Save→\\`\\${x}»` }).click();"},
		{"#save", store, `①await page.«locator("#save")→getByRole("button", { name: "Store" })».click();`},
		{"#save >> nth=0", testID + " >> nth=0", `①await page.«locator('#save')→getByTestId('store')».first().click();`},
		{"#form >> #save", "#form >> #store", `①await page.locator('#form >> «#save→#store»').click();`},
		{"#form >> " + save, store, `①await page.«locator('#form').getByRole('button', { name: 'Save' })→getByRole('button', { name: 'Store' })».click();`},
		{save, "#form >> " + save, `①await page.«→locator('#form').»getByRole('button', { name: 'Save' }).click();`},
		{"text=Save", `internal:text="Store"i`, `①await page.click('text=«Save→Store»');`},
		{`internal:role=button[name=/sav[e]/i]`, store, `①await page.getByRole('button', { name: «/sav[e]/i→'Store'» }).click();`},
		{`internal:role=row[name=/mug/i] >> ` + save, mugRow + store, `①await page.getByRole('row', { name: /mug/i }).getByRole('button', { name: '«Save→Store»' }).click();`},
		{`internal:role=tab[name="A"i][selected=false]`, `internal:role=tab[name="B"i]`, `①await page.getByRole('tab', { name: '«A→B»', selected: false }).click();`},
		{`#f >> internal:control=enter-frame >> #save`, "#f >> #store", `①await page.frameLocator('#f').locator('«#save→#store»').click();`},
		{`li.a >> internal:has-text="Mug"i >> #x`, `internal:role=listitem >> internal:has-text="Mug"i >> #x`,
			`①await page.«locator('li.a', { hasText: item })→getByRole('listitem').filter({ hasText: item })».locator('#x').click();`},
		{"#email", email, `①await page.«fill('#email', →getByLabel('Email').fill(»address, { timeout: 50 });`},
		{"#save", testID, `①await page.«waitForSelector('#save')→getByTestId('store').waitFor()»;`},
		{"#save", testID, `①const handle = await page.waitForSelector('«#save→[data-testid="store"]»');`},
		{"tr.a >> nth=2 >> #b", "tr.c >> nth=2 >> #b", "for (const row of await page.locator('tr.«a→c»').all()) ①await row.locator('#b').click();"},
		{"#a", "#b", "await Promise.all([page.waitForURL('/'), ①page.click('«#a→#b»')]);"},
		{"#a", "#b", "await expect\n  .soft(page.locator('«#a→#b»'))\n  ①.toHaveText('x');"},
		{"#a", "#b", "class P {\n a() { this.x = page.locator('#a'); }\n async b() {\n  this.x = page.locator('«#a→#b»');\n  ①await this.x.click();\n }\n}"},
		{"#b", "#c", `①await page.locator('#a').dragTo(page.locator('«#b→#c»'));`},
		{mugRow + save, mugRow + store, `test('a', async ({ page }) => {
	«→// HYPOTHESIS: why
	»await page
		.getByRole('row', { name: product })
		.getByRole('button', {
			name: '«Save→Store»',
		})
		①.click();
});`},
		{mugRow + save, `internal:role=listitem[name="Mug"i] >> ` + save, `async function add(product: string) {
  const row = page.getByRole('«row→listitem»', { name: product });
  ①await row.getByRole('button', { name: 'Save' }).click();
}`},
		{`internal:role=button[name="Remove Mug"i]`, `internal:role=button[name="Take Mug out"i]`,
			"①await page.getByRole('button', { name: `«Remove ${item.name}→Take ${item.name} out»` }).click();"},
		{`#add-mug`, `internal:testid=[data-testid="buy-mug"s]`, "①await page.«locator('#add-' + id)→getByTestId(`buy-${id}`)».click();"},
		{"#save", "#store", "const press = (id) => ①page.click(`#${id}`);\n②press('«save→store»');\npress('save');"},
		{"#save", "#store", "let b = page.locator('#save');\nb = page.locator('«#save→#store»');\n①await b.click();"},
		{save, store, "\uFEFF«→// HYPOTHESIS: why\r\n»①await page.getByRole('button', { name: '«Save→Store»' }).click();\r\n"},
		{"#save", "#store", "{\n  // HYPOTHESIS: «earlier→why»\n  // a note\n  ①await page.click('«#save→#store»');\n}"},
		{"#save", "#store", "«→// HYPOTHESIS: why\n»// qagen:allow selector: no role\n①await page.click('«#save→#store»');"},
	})
}

func TestRewriteTypeScriptAcrossFiles(t *testing.T) {
	verify(t, "a.ts", []rewriting{
		{"#save", store, `test('a', async ({ form }) => {
  ①await expect(form.save).toBeEnabled();
});
-- fixtures.ts --
import { Editor } from './pages';
export const test = base.extend<{ form: Editor }>({ form: async ({ page }, use) => { await use(new Editor(page)); } });
-- pages.ts --
export class Dialog { readonly save = this.page.locator('#save'); }
export class Editor extends Base<Options> {
  readonly save: Locator;
  constructor(private readonly page: Page) {
    super(page);
    «→// HYPOTHESIS: why
    »this.save = page.«locator('#save')→getByRole('button', { name: 'Store' })»;
  }
}`},
		{"#save", "#store", `class P {
  get save(): Locator { return this.page.locator('«#save→#store»'); }
  async submit() {
    ①await this.save.click();
  }
}`},
		{"#save", store, `import { S } from './names';
①await page.locator(S.form.save).click();
-- names.ts --
export const S = {
  form: {
    «→// HYPOTHESIS: why
    »save: '«#save→role=button[name="Store"]»',
  },
} as const;`},
		{"#email", email, "const EMAIL = '#email';\n①await page.«locator(EMAIL)→getByLabel('Email')».fill('a');"},
		{"#save", "#store", "enum Ids { Save = '«#save→#store»' }\n①await page.click(Ids.Save);"},
		{"#save", "#store", "const { S } = require('./names');\n①await page.click(S[key]);\n-- names.js --\nexports.S = { a: '#a', b: '«#save→#store»' };"},
		{save, store, `import { press } from './helpers';
await press(page, 'Save');
②await press(page, '«Save→Store»');
-- helpers.ts --
export async function press(page: Page, name: string) {
  ①await page.getByRole('button', { name }).click();
}`},
		{"#save", "#store", `class Base { async click(target: Locator) { ①await target.click(); } }
class Form extends Base {
  save = () => this.page.locator('«#save→#store»');
  async submit() { ②await this.click(this.save()); }
}`},
	})
}

func TestRewritePython(t *testing.T) {
	verify(t, "a.py", []rewriting{
		{save, `internal:role=button[name="Store"s]`, `①page.get_by_role('button', name='«Save'→Store', exact=True»).click()`},
		{"#save >> nth=0", store + " >> nth=0", `①await page.«locator("#save")→get_by_role("button", name="Store")».first.click()`},
		{"#email", email, `①page.«fill("#email", →get_by_label("Email").fill(»address)`},
		{"#save", testID, `①page.«wait_for_selector("#save", →get_by_test_id("store").wait_for(»state="visible")`},
		{`internal:role=button[name=/save/i]`, store, `①page.get_by_role("button", name=«re.compile(r"save", re.IGNORECASE)→"Store"»).click()`},
		{`internal:label="Size of Mug"i`, `internal:label="{Mug} size"i`, `①page.get_by_label(f"«Size of {item['name']}→{{{item['name']}}} size»").fill("1")`},
		{`#add-mug`, `#buy-mug`, `①page.click(«"#add-{}".format(item)→f"#buy-{item}"»)`},
		{"#save", "#store", "def test_a(page):\r\n\t«→# HYPOTHESIS: why\r\n\t»page.locator(\r\n\t\t'«#save→#store»'\r\n\t) \\\r\n\t①.click()\r\n"},
		{"#save", "#store", "«→# HYPOTHESIS: why\n»if ready: ①page.click('«#save→#store»')"},
		{mugRow + save, mugRow + store, `def test_a(cart):
    ②cart.add("Mug")
-- cart.py --
class Cart:
    def row(self, name: str) -> Locator:
        return self.page.get_by_role("row", name=name)
    def add(self, product):
        ①self.row(product).get_by_role("button", name="«Save→Store»").click()`},
		{"#save", "#store", `def test_a(editor):
    ①expect(editor.save).to_be_enabled()
-- conftest.py --
@pytest.fixture
def editor(page):
    return Form(page)
-- pages.py --
from . import names
class Dialog:
    def __init__(self, page):
        self.save = page.locator("#save")
class Form:
    @property
    def save(self):
        return self.page.locator(names.Form.SAVE)
-- names.py --
class Form:
    SAVE: str = "«#save→#store»"`},
		{email, `internal:label="E-mail"i`, "def enter(page, value, label):\n    ①page.get_by_label(label).fill(value)\n②enter(page, 'Email', label='«Email→E-mail»')"},
	})
}

func TestRefusals(t *testing.T) {
	for reason, c := range map[string]rewriting{
		"names no file":              {"#save", "#store", `page.click('#save');`},
		"cannot be read":             {"#save", "#store", `①page.click('#save';`},
		"cannot be traced":           {"#save", "#store", `①await library.save.click();`},
		"not known before":           {"#save", "#store", `①await page.click(process.env.SAVE);`},
		"already written so":         {"#save", "#save", `①await page.click('#save');`},
		"is generated":               {"#save", "#store", "// Do not edit.\n①await page.click('#save');"},
		"no place for the parameter": {mugRow + save, testID, `①await page.getByRole('row', { name: item }).getByRole('button', { name: 'Save' }).click();`},
		"in different places":        {"#f >> #save", testID, "const f = page.locator('#f');\n①await f.locator('#save').click();"},
		"cannot spell":               {"#email", email, "const go = (s) => ①page.fill(s, 'a');\n②go('#email');"},
		"would lose":                 {`internal:role=tab[selected=true]`, testID, `①await page.getByRole('tab', { selected: true }).click();`},
	} {
		_, _, err := c.run(t, "a.ts")
		assert.ErrorContains(t, err, reason)
	}
}

func TestAllPlacesOfALocatorChangeTogether(t *testing.T) {
	e := parseExample("a.ts", `const save = page.locator('«#save→#store»');
①await save.click();
await expect(save).toBeDisabled();
await page.click(unknown);
await page.locator('#dialog').locator('#save').click();
-- b.py --
page.click("«#save→#store»")`)
	suite := testcode.Parse(e.before)
	place, err := suite.Find(testcode.Call{
		Stack:   []results.Frame{{File: "/lib/node_modules/a.ts", Line: 1}, {File: "/home/tests/a.ts", Line: 2}},
		Locator: locator.Locator{{By: locator.CSS, Value: "#save"}},
	})
	require.NoError(t, err)
	assert.Equal(t, "locator('#save')", place.Code)
	assert.Equal(t, 1, place.Line)
	same := suite.Same(place)
	require.Len(t, same, 2)
	changed, err := suite.Rewrite(locator.Locator{{By: locator.CSS, Value: "#store"}}, "why", same...)
	require.NoError(t, err)
	e.matches(t, changed)
}

func TestAHypothesisStaysAComment(t *testing.T) {
	for _, name := range []string{"a.ts", "a.py"} {
		e := parseExample(name, `①page.click("#save")`)
		suite := testcode.Parse(e.before)
		place, err := suite.Find(testcode.Call{Stack: e.stack, Selector: "#save"})
		require.NoError(t, err)
		changed, err := suite.Rewrite(locator.Locator{{By: locator.CSS, Value: "#store"}}, "a\nexit()\u2028exit()\r*/ qagen:allow coding: utf-7", place)
		require.NoError(t, err)
		assert.Regexp(t, `^(//|#) HYPOTHESIS: [ -~]*\npage.click\("#store"\)$`, string(changed[name]))
		assert.Empty(t, guard.Check(e.before, changed, guard.Options{}))
	}
}
