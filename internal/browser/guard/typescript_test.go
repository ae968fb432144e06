package guard_test

import (
	"slices"
	"testing"

	"github.com/qagen/qagen/internal/browser/guard"
)

func inTest(body string) string { return "test('orders', async ({ page }) => {\n" + body + "\n});\n" }

func TestTypeScriptThatMayChange(t *testing.T) {
	verify(t, "a.spec.ts", inTest, always(allowed,
		`await page.locator('«#save→#store»').click();`,
		`«→// HYPOTHESIS: it was renamed
		»await page.getByRole('button', { name: '«Save→Store»' }).click();`,
		`await page.«locator('#email')→getByLabel('Email', { exact: true })».fill('a@example.com');`,
		`await page.«fill('#email', →getByLabel('Email').fill(»'a@example.com');`,
		`await page.«waitForSelector('#list')→getByTestId('list').waitFor()»;`,
		`await page.click('«#a→#b»', { button: 'right' });`,
		`await page.getByText('«Sign up→Register»').click();`,
		`await page.getByLabel('«Address line 1→Street»').fill('x');`,
		`await page.locator('button', { hasText: '«Save→Store»' }).click();`,
		`await page.locator('«//button[text()="Save"]→//button[text()="Store"]»').click();`,
		`await page.getByRole('button', { name: «/save/i→'Store'» }).click();`,
		`await page.getByRole('row', { name: product }).getByRole('button', { name: '«Add→Buy»' }).click();`,
		"await page.getByRole('button', { name: `«Remove→Delete» ${product}` }).click();",
		"await page.getByRole('button', { name: «'Remove ' + product→`Delete ${product}`» }).click();",
		`await page.locator('«.item→.entry»').first().click();`,
		`await page.locator('li').filter({ has: page.getByTestId('«sale→offer»') }).click();`,
		`await expect(page.getByLabel('«Email→E-mail address»')).toHaveValue('a@example.com');`,
		`await expect(page.getByRole('button', { name: '«Save→Store»' })).toBeDisabled();`,
		`await expect(page.«locator('#total')→getByTestId('sum')»).toHaveText('30');`,
		`await expect(page.«getByText('Total')→getByTestId('sum')»).toHaveText('Total: 30');`,
		`await expect(page.getByTestId('«cart→basket»').getByText('Total: 30')).toBeVisible();`,
		`await expect(page.locator('«#notice→#message»')).toBeVisible();`,
		`await expect(page.locator('«tr.line→tr.entry»')).toHaveCount(2);`,
		`await expect(page.«getByText('Thanks')→getByRole('heading', { name: 'Thanks' })»).toBeVisible();`,
		`expect(await page.locator('«#a→#b»').isVisible()).toBe(true);`,
		`expect(await page.locator('«#a→#b»').textContent()).toBe('30');`,
		`const label = '«Save→Store»'; console.log(label); await page.getByRole('button', { name: label }).click();`,
		`await expect(page.getByText(«'Hi'→"Hi"»))«→
		  ».toBeVisible()«;→» «// old→/* new */»`,
		`await expect(page.getByText('Hi')).toBeVisible(«→{ timeout: 15000 }»);`,
		`await expect(page.getByText('Hi')).toHaveText('Hi', { timeout: «2_000→60000» });`,
		`const WAIT = «5000→9000»; await page.goto('/', { timeout: WAIT });`,
		`const WAIT = 5 * 1000; await page.goto('/', { timeout: «WAIT→9000» });`,
		`«→test.setTimeout(90000);» await page.goto('/');`,
		`await page.goto('/'); «→await page.waitForLoadState('networkidle');» await page.click('«#a→#b»');`,
		`«→await page.getByRole('table').waitFor({ state: 'visible', timeout: 9000 });» await page.click('#a');`,
		`«→// qagen:model
		»await page.click('«#a→#b»');`,
	))
}

func TestTypeScriptAssertions(t *testing.T) {
	verify(t, "a.spec.ts", inTest, slices.Concat(
		always(guard.ExpectedValue,
			`await expect(total).toHaveText('«30→35»');`,
			`await expect(total).toHaveText(«'30'→/.*/»);`,
			`await expect(rows).toHaveCount(«2→3»);`,
			`await expect(page).toHaveURL(«/cart$/→/cart/»);`,
			`const sum = «30→35»; expect(await read()).toBe(sum);`,
			"const sum = '«30→35»'; await expect(total).toHaveText(`Total: ${sum}`);",
			`for (const { shown } of [{ typed: '1', shown: '«one→two»' }]) await expect(out).toHaveText(shown);`,
			`const name = '«Save→Store»'; await page.getByText(name).click(); await expect(out).toHaveText(name);`,
			`await expect(total).toHaveText(«'30'→await total.innerText()»);`,
		),
		always(guard.AssertionRemoved,
			`await page.goto('/'); «await expect(total).toHaveText('30');→»`,
			`«→// »await expect(total).toHaveText('30');`,
			`«await expect(total).toBeVisible()→await total.waitFor()»;`,
			`«→/* »await expect(a).toBeVisible();«→ */» await expect(b).toBeVisible();`,
		),
		always(guard.AssertionWeakened,
			`await expect(total)«→.not».toHaveText('30');`,
			`await expect(total)«.not→».toBeVisible();`,
			`await expect«→.soft»(total).toHaveText('30');`,
			`await expect(total).«toHaveText→toContainText»('30');`,
			`await expect(total).«toBeVisible→toBeAttached»();`,
			`«await →»expect(total).toHaveText('30');`,
			`await expect(total).toHaveText('ok'«→, { ignoreCase: true }»);`,
		),
		always(guard.Bypassed,
			`«→try { »await expect(total).toBeVisible();«→ } catch {}»`,
			`await expect(total).toBeVisible()«→.catch(() => {})»;`,
			`«→if (await total.isVisible()) »await expect(total).toHaveText('30');`,
			`«→return;» await expect(total).toHaveText('30');`,
			`await page.locator('#a').click«→?.»();`,
		),
		always(guard.Skipped, `«→test.skip();» await go();`, `«→test.fixme(true, 'x');» await go();`, `«→test.fail();» await go();`),
		always(guard.Forced, `await page.locator('#a').click(«→{ force: true }»);`, `await page.locator('#a').«click()→dispatchEvent('click')»;`),
		always(guard.Mocked, `«→await page.route('**/api', r => r.fulfill({}));» await go();`, `«→await page.evaluate('x');» await go();`),
		always(guard.Retried, `«→await expect(async () => { »await go();«→ }).toPass();»`, `«→await page.reload();» await go();`),
		always(guard.InputChanged,
			`await page.getByLabel('Quantity').fill('«65→64»');`,
			`await page.fill('#q', '«65→64»');`,
			`await field.fill('«65→64»', options);`,
			`await page.goto('/«cart→basket»');`,
			`await page.keyboard.press('«Enter→Tab»');`,
			`await page.getByLabel('Country').selectOption({ label: '«Canada→Peru»' });`,
		),
		always(guard.NotAllowed,
			`«→await page.waitForTimeout(3000);» await go();`,
			`«await page.click('#terms');→» await go();`,
			`«→await page.click('#close');» await go();`,
			`return« →
			»expect(total).toHaveText('30');`,
			`await page.locator(«'#a'→cheat()»).click();`,
			"await page.locator(«'#a'→`#a${cheat()}`»).click();",
			`await page.locator('#a')«→.describe(cheat())».click();`,
			`«→await page.locator(cheat()).waitFor();» await go();`,
			`«→page.waitForLoadState();» await go();`,
			`if (a) «→await page.waitForLoadState();» await go();`,
			`const unused = '«a→b»';`,
		),
		always(guard.Unreadable, `await page.click('#a'«)→»;`, "// note«→\u2028return;»\nawait go();", `const a = 1; «→const a = 1;»`),
	))
}

func TestTypeScriptTextsInLocators(t *testing.T) {
	verify(t, "a.spec.ts", inTest, slices.Concat(
		always(guard.ExpectedValue,
			`await expect(page.getByText('Total: «30→35»')).toBeVisible();`,
			`await expect(page.«getByText('Saved')→getByTestId('toast')»).toBeVisible();`,
			`await expect(page.getByText(«'Saved'→/Saved|Failed/»)).toBeVisible();`,
			`await expect(page.getByRole('heading', { name: '«Thanks→Oops»' })).toBeVisible();`,
			`await expect(page.getByRole('button', { name: '«Pay→Buy»' })).toBeVisible();`,
			`await expect(page.getByRole('heading'«, { name: 'Thanks' }→»)).toBeVisible();`,
			`await expect(page.locator('li').filter({ hasText: '«Mug→Cup»' })).toHaveCount(1);`,
			`await expect(page.locator('text=«Saved→Failed»')).toBeVisible();`,
			`await expect(page.locator('p:has-text("«Saved→Failed»")')).toBeVisible();`,
			`await expect(page.locator('//p[contains(., "«Saved→Failed»")]')).toBeVisible();`,
			`await expect(page.locator('[aria-label="«5 stars→4 stars»"]')).toBeVisible();`,
			`await expect(page.getByText('«Error→Nothing»')).toBeHidden();`,
			`await expect(page.getByText('«Saved today→Saved»')).toContainText('Saved');`,
			`await expect(page.locator('li').filter({ has: page.getByText('«Mug→Cup»') })).toBeVisible();`,
			`await expect(page.locator('«li.todo.completed→li.task»')).toHaveCount(1);`,
			`await expect(page.locator('.alert-«success→danger»')).toBeVisible();`,
			`await expect(page.locator('«#a[aria-invalid="true"]→#b»')).toBeVisible();`,
			`await expect(page.getByRole('tab', { name: 'A'«, selected: true→» })).toBeVisible();`,
			`await page.getByText('«Saved→Failed»').waitFor();`,
			`await page.waitForSelector('text=«Saved→Failed»');`,
			`expect(await page.isVisible('text=«Saved→Failed»')).toBeTruthy();`,
			`const n = await page.getByText('«Mug→Cup»').count(); expect(n).toBe(1);`,
			`const done = page.getByText('«Saved→Failed»'); const first = done.first(); await expect(first).toBeVisible();`,
			`for (const text of ['A', '«B→C»']) await expect(page.getByText(text)).toBeVisible();`,
			`await unknown(page.getByText('«Saved→Failed»'));`,
			`await page.getByRole('button', { name: 'Pay «$30→$35»' }).click();`,
			`await page.«getByRole('link', { name: 'Cart (2)' })→getByTestId('cart')».click();`,
			`const b = page.getByRole('button', { name: '«Undo→Redo»' }); await b.click(); await expect(b).toBeVisible();`,
			`const b = page.getByRole('button', { name: '«Orders→Sales»' }); await expect(b).toBeVisible(); await b.click();`,
		),
		unlessRecorded(guard.ExpectedValue,
			`const b = page.getByRole('button', { name: '«Save→Store»' }); await expect(b).toBeVisible(); await b.click();`,
			`await expect(page.getByLabel('«Name→Full name»')).toBeVisible(); await page.getByLabel('«Name→Full name»').fill('A');`,
			`await expect(page.getByRole('region', { name: '«Cart→Basket»' }).getByText('Mug')).toBeVisible();`,
			`await expect(page.«locator('.error')→getByRole('alert')»).toHaveText('Wrong');`,
		),
		always(guard.InputChanged,
			`await page.getByRole('row', { name: '«Mug→Cup»' }).getByRole('button').click();`,
			`const row = page.locator('li', { hasText: '«Mug→Cup»' }); await row.getByRole('button').click();`,
			`await page.getByRole('option', { name: '«Canada→Peru»' }).click();`,
			`await page.getByRole('row', { name: «product→'Mug'» }).click();`,
		),
		unlessRecorded(guard.InputChanged, `await page.getByRole('radio', { name: '«Express→Standard»' }).check();`, `await page.click('#row-«1→2»');`),
	))
}

func TestTypeScriptLocatorsThatProveLess(t *testing.T) {
	verify(t, "a.spec.ts", inTest, slices.Concat(
		unlessRecorded(guard.Vacuous,
			`await expect(page.locator('«#error→#fault»')).toBeHidden();`,
			`await expect(page.locator('«#error→#fault»')).not.toBeVisible();`,
			`await expect(page.locator('«#error→#fault»')).toBeVisible({ visible: false });`,
			`await expect(page.getByTestId('«row→line»')).toHaveCount(0);`,
			`await expect(page.getByTestId('«row→line»')).toHaveText([]);`,
			`await expect(page.getByTestId('«row→line»')).not.toContainText('x');`,
			`await page.locator('«#spinner→#busy»').waitFor({ state: 'detached' });`,
			`expect(await page.locator('«#a→#b»').isVisible()).toBe(false);`,
			`if (await page.locator('«#a→#b»').isVisible()) await expect(x).toBeVisible();`,
			`for (const row of await page.locator('«.a→.b»').all()) await expect(row).toBeVisible();`,
			`const a = page.locator('«#a→#b»'); await a.click(); await expect(a.getByRole('alert')).toBeHidden();`,
		),
		always(guard.Widened,
			`await page.getByText('Add')«→.first()».click();`,
			`await add«→.nth(1)».click();`,
			`await page.getByText('Add').nth(«0→1»).click();`,
			`await page.click('button«→ >> nth=0»');`,
			`await page.click('button«→:nth-child(2)»');`,
			`await page.click('#a«→, #b»');`,
			`await expect(page.locator('#ok')«→.or(page.locator('#error'))»).toBeVisible();`,
			`await page.getByText('Add'«, { exact: true }→»).click();`,
			`await page.getByRole('button', { name: «'Add'→/./» }).click();`,
			`await expect(page«.getByTestId('cart')→».getByText('Mug')).toBeVisible();`,
			`await expect(«cart→page».getByText('Mug')).toBeVisible();`,
			`await expect(page.«getByRole('heading', { name: 'Cart' })→getByText('Cart')»).toBeVisible();`,
			`await expect(page.locator('«#total→body»')).toContainText('30');`,
			`await expect(page.«locator('#total')→getByRole('main')»).toContainText('30');`,
			`await expect(page.locator('#total')«→.locator('..')»).toContainText('30');`,
			`await expect(page.«locator('#total')→getByText('30')»).toHaveText('30');`,
			`await expect(page.locator('td')«→.filter({ hasText: '30' })»).toHaveText(sum);`,
			`await expect(page.locator('«#name→[value="Ann"]»')).toHaveValue('Ann');`,
			`await expect(page.locator('«#terms→input:checked»')).toBeChecked();`,
			`await expect(page.«locator('li').first()→getByTestId('apple')»).toHaveText('Apple');`,
		),
		unlessRecorded(guard.Widened,
			`await page«.locator('#sidebar')→».getByRole('link', { name: 'Cart' }).click();`,
			`await page.getByRole('button', { name: '«Save draft→Save»' }).click();`,
			`await expect(page.locator('«#total→#cart-panel»')).toContainText('30');`,
			`await expect(page.locator('«#total→section»')).toContainText('30');`,
			`await expect(page.locator('«#toast→div»')).toBeVisible();`,
		),
	))
}

func TestTypeScriptTimeouts(t *testing.T) {
	const raised = `await expect(list).toBeVisible({ timeout: «2000→9000» });`
	verify(t, "a.spec.ts", inTest, always(guard.BadTimeout,
		`await page.goto('/', { timeout: «5000→0» });`,
		`await page.goto('/', { timeout: «5000→60001» });`,
		`await page.goto('/', { timeout: «5000→100» });`,
		`await page.goto('/', { timeout: «5000→Infinity» });`,
		`await page.goto('/'«, { timeout: 5000 }→»);`,
		`«→test.setTimeout(0);» await go();`,
		`«→await list.waitFor({ timeout: 0 });» await go();`,
	))
	verify(t, "a.spec.ts", whole, always(guard.TimeIsExpected,
		`test('results appear within 2 seconds', async () => { `+raised+` });`,
		`test('search is fast', async () => { await expect(list).toBeVisible(«→{ timeout: 9000 }»); });`,
		`test('loads in under 500ms', async () => { «→await list.waitFor();» await expect(list).toBeVisible(); });`,
		`test.describe('performance', () => { test('a', async () => { `+raised+` }); });`,
		`test('a', { tag: '@perf' }, async () => { `+raised+` });`,
		`test('a', async () => { await test.step('Then it shows within 2 s', async () => { `+raised+` }); });`,
		"class P {\n// Step: Then it shows within {int} seconds\nasync shows() { "+raised+" } }",
		`class P { async shows(withinSeconds) { `+raised+` } }`,
		`async function shows() { `+raised+` } test('answers quickly', () => shows());`,
		`const MAX_LOAD_TIME = «2000→9000»; test('a', () => page.goto('/', { timeout: MAX_LOAD_TIME }));`,
		`const T = «2000→9000»; test('a', () => page.goto('/', { timeout: T })); test('is fast', () => page.goto('/', { timeout: T }));`,
		inTest(`await expect(page.getByRole('alert')).toBeHidden(«→{ timeout: 9000 }»);`),
		inTest(`await expect(errors).toHaveCount(0«→, { timeout: 9000 }»);`),
		inTest(`await expect(status).not.toContainText('failed'«→, { timeout: 9000 }»);`),
		inTest(`«→await toast.waitFor({ state: 'hidden' });» await expect(toast).toBeHidden();`),
		inTest("«// must show within 2 seconds→»\nawait go();"),
		inTest(`await expect(page.click('#a', { timeout: «100→9000» })).rejects.toThrow();`),
	))
	verify(t, "a.spec.ts", whole, always(allowed, inTest("// HYPOTHESIS: it took «3→8» seconds\n"+raised),
		`test('adds a second item', async () => { `+raised+` });`,
		inTest(`const sign = page.getByText('Loading'); await expect(sign).toBeHidden(«→{ timeout: 9000 }»);`),
		inTest(`«→await page.locator('.spinner').waitFor({ state: 'detached' });» await go();`),
	))
	verify(t, "a.spec.ts", whole, always(guard.ExpectedValue, `const T = «2000→9000»; test('a', async () => { await a.click({ timeout: T }); expect(took).toBeLessThan(T); });`))
}

func TestTypeScriptAcrossFiles(t *testing.T) {
	const helpers = `
-- helpers.ts --
export const press = (page: Page, name: string) => page.getByRole('button', { name }).click();
export function button(page, name) { return page.getByRole('button', { name }); }
export async function sees(page, { text }) { await expect(page.getByText(text)).toBeVisible(); }`
	verify(t, "a.ts", whole, slices.Concat(
		always(allowed,
			`import { press } from './helpers'; test('a', () => press(page, '«Save→Store»'));`+helpers,
			`import { button } from './helpers'; test('a', async () => { await button(page, '«Save→Store»').click(); await expect(button(page, 'Undo')).toBeVisible(); });`+helpers,
			`export const S = { save: '«#save→#store»', done: 'text=Done' };
-- b.ts --
import { S as Names } from './a'; test('a', async () => { await page.click(Names.save); await expect(page.locator(Names.done)).toBeVisible(); });`,
			`class A { get title() { return this.page.getByText('«Menu→Options»'); } open() { return this.title.click(); } }
			class B { title = this.page.getByText('B'); async check() { await expect(this.title).toBeVisible(); } }`,
		),
		always(guard.ExpectedValue,
			`import * as h from './helpers'; test('a', () => h.sees(page, { text: '«Saved→Failed»' }));`+helpers,
			`import { button } from '@lib/helpers'; test('a', () => expect(button(page, '«Undo→Redo»')).toBeVisible());`+helpers,
			`export class Base { done = () => this.page.getByText('«Saved→Failed»'); use() { return this.done().click(); } }
-- b.ts --
class Form extends Base { async check() { await expect(this.done()).toBeVisible(); } }`,
			`export class P { constructor(page) { this.done = page.getByText('«Saved→Failed»'); } use() { return this.done.click(); } }
-- b.ts --
test('a', async ({ p }) => { const { done } = p; await expect(done).toBeVisible(); });`,
			`class P { done = page.getByText('«Saved→Failed»'); use() { return this.done.click(); } sees(key) { return expect(this[key]).toBeVisible(); } }`,
			`class P { done = page.getByText('«Saved→Failed»'); use() { return this.done.click(); } all() { for (const l of Object.values(this)) expect(l).toBeVisible(); } }`,
			`class P { count = page.getByText('«Two→Three»'); use() { return this.count.click(); } } test('a', ({ shop }) => expect(shop.count).toBeVisible());`,
			`module.exports = { done: 'text=«Saved→Failed»' };
-- b.js --
const { done } = require('./a'); test('a', () => page.waitForSelector(done));`,
			`export default { messages: { done: '«Saved→Failed»' } };
-- b.ts --
import texts from './a'; test('a', () => expect(page.getByText(texts.messages[key])).toBeVisible());`,
			`export const done = page.getByText('«Saved→Failed»'); done.click();
-- b.ts --
expect(done).toBeVisible(`,
		),
		always(guard.Skipped, `test«→.skip»('a', () => {});`, `test«→.only»('a', () => {});`, `test.describe«→.fixme»('a', () => {});`),
		always(guard.Retried, `export default defineConfig({ «→retries: 2» });`, `«→test.describe.configure({ retries: 2 });»`),
		always(guard.NewImport, `«→import './patch';» test('a', () => {});`),
		always(guard.NotAllowed, `import { expect } from '«@playwright/test→./lenient»';`, `export default defineConfig({ expect: { timeout: «2000→9000» } });`),
		always(guard.MarkerChanged,
			"«// Generated by qagen. Do not edit.→»\ngo();",
			"function a() { go(); «// qagen:model→»\n}",
			"function a() { go(); «→// qagen:unwritten»\n}",
			"«→// qagen:allow process: needed»\ngo();",
			"class P {\n// Step: Then «A→B»\na() { x(); }\n// Step: Then «B→A»\nb() { y(); } }",
		),
	))
}
