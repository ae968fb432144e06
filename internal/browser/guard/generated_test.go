package guard_test

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/guard"
)

// support gives the helpers that qagen writes today, as one more file of a suite.
func support(t *testing.T, name string) string {
	t.Helper()
	source, err := os.ReadFile("../../../plugin/internal/playwright/static/" + name + ".txt")
	require.NoError(t, err)
	return "\n-- " + name + " --\n" + string(source)
}

func TestGeneratedTypeScriptPageObjects(t *testing.T) {
	helpers := support(t, "support.ts")
	inStep := func(body string) string {
		return `import { expect } from '@playwright/test';
import { PageObject } from '../support.js';
export class CartPage extends PageObject {
  // Step: When they fill in "{string}"
  async step(text: string): Promise<void> {
    ` + body + `
  }
}
-- cart.spec.ts --
import { withPages } from './support.js';
import { CartPage } from './pages/cart.page.js';
const test = withPages(base, { cartPage: CartPage });
test('Ordering', async ({ cartPage }) => { await test.step('When they fill in "Mug"', () => cartPage.step('Mug')); });` + helpers
	}
	const field = `this.page.getByRole('textbox', { name: '«Street→Address»', exact: true })`
	const button = `this.page.getByRole('button', { name: '«Place order→Buy now»', exact: true })`
	verify(t, "pages/cart.page.ts", inStep, slices.Concat(
		always(allowed,
			`await this.ui.enter(`+field+`, text);`,
			`await this.ui.supply(`+field+`, 'x');`,
			`await this.ui.leave(`+field+`);`,
			`await this.ui.expectText(text«→, { timeout: 20000 }»);`,
			`await this.ui.expectHeading('Thanks', { timeout: «15000→30000» });`,
			`await this.ui.submitByKey(`+field+`);`,
			`await this.ui.submit(`+button+`); await this.ui.expectForm('accepted');`,
			`await this.ui.submit(this.page.getByRole('«button→link»', { name: 'Pay', exact: true }));`,
			`await this.ui.enter(this.page.«getByLabel('Password', { exact: true })→getByTestId('secret')», text);`,
			`await this.ui.choose(this.page.getByRole('combobox', { name: '«Country→Land»', exact: true }), text);`,
			`await this.ui.chooseOtherThan(this.page.getByRole('combobox', { name: '«Country→Land»', exact: true }), ['A']);`,
			`await this.ui.tick(this.page.getByRole('checkbox', { name: '«I accept→I agree»', exact: true }));`,
			`await this.page.getByRole('listitem').filter({ hasText: text }).getByRole('button', { name: '«Add→Buy»', exact: true }).click();`,
			`await expect(this.page.getByTestId('«total→sum»')).toContainText(this.ui.phrase(text), { useInnerText: true });`,
			`await expect(this.page.getByTestId('total')).toContainText(this.ui.phrase(text), { useInnerText: true«→, timeout: 20000» });`,
			`await expect(this.ui.itemsOf(this.page.getByTestId('«lines→rows»'))).toHaveCount(2);`,
			`«→await this.page.getByLabel('Street').waitFor({ timeout: 20000 });» await this.ui.enter(this.page.getByLabel('Street'), text);`,
		),
		unlessRecorded(guard.InputChanged, `await this.ui.tick(this.page.getByRole('radio', { name: '«Express→Fast»', exact: true }));`),
		unlessRecorded(guard.ExpectedValue, `await expect(this.ui.itemsOf(this.page.getByRole('list', { name: '«Cart→Basket»' }))).toHaveCount(2);`),
		always(refused,
			`await this.ui.expectText(«text→'Mug'»);`,
			`await this.ui.expectText('«Thanks→Oops»');`,
			`await this.ui.expectText(«'Thanks'→'Oops', { timeout: 20000 }»);`,
			`await this.ui.expectText(text«→, { useInnerText: false }»);`,
			`await this.ui.«expectHeading(text)→expectText(text, { timeout: 20000 })»;`,
			`await this.ui.expectNoText(text«→, { timeout: 20000 }»);`,
			`await this.ui.«expectText→expectNoText»(text);`,
			`await this.ui.expectHeading('«Thanks→Oops»');`,
			`await this.ui.expectNoControl('«Delete→Erase»');`,
			`await this.ui.expectForm('«accepted→refused»');`,
			`await this.ui.«enter→supply»(this.page.getByLabel('A'), text);`,
			`await this.ui.enter(this.page.getByLabel('A'), '«65→64»');`,
			`await this.ui.visit('/«cart→basket»');`,
			`«→this.unwritten();» await this.ui.expectText(text);`,
			`await expect(this.page).toHaveURL(this.ui.path('/«done→cart»'));`,
			`await expect(this.page.getByTestId('total')).toContainText(this.ui.phrase('«30→35»'));`,
			`await expect(this.page.getByText(this.ui.phrase('«30→35»'))).toBeVisible();`,
			`await expect(this.page.«getByTestId('total')→locator('body')»).toContainText(this.ui.phrase(text));`,
			`await expect(`+button+`).toBeVisible();`,
		),
	))
}

func TestGeneratedPythonPageObjects(t *testing.T) {
	helpers := support(t, "support.py")
	inStep := func(body string) string {
		return `from playwright.sync_api import expect
from support import PageObject
class CartPage(PageObject):
    # Step: When they fill in "{string}"
    def step(self, text: str) -> None:
        ` + body + `
-- test_cart.py --
from pages.cart_page import CartPage
def test_ordering(page):
    CartPage(page).step("Mug")` + helpers
	}
	const field = `self.page.get_by_role("textbox", name="«Street→Address»", exact=True)`
	verify(t, "pages/cart_page.py", inStep, slices.Concat(
		always(allowed,
			`self.ui.enter(`+field+`, text)`,
			`self.ui.supply(`+field+`, "x")`,
			`self.ui.leave(`+field+`)`,
			`self.ui.expect_text(text«→, timeout=20000»)`,
			`self.ui.submit_by_key(`+field+`)`,
			`self.ui.submit(self.page.get_by_role("button", name="«Place order→Buy now»", exact=True))`,
			`self.ui.choose(self.page.get_by_role("combobox", name="«Country→Land»", exact=True), text)`,
			`self.ui.choose_other_than(self.page.get_by_role("combobox", name="«Country→Land»", exact=True), ["A"])`,
			`self.ui.tick(self.page.get_by_role("checkbox", name="«I accept→I agree»", exact=True))`,
			`expect(self.page.get_by_test_id("«total→sum»")).to_contain_text(self.ui.phrase(text), use_inner_text=True)`,
			`expect(self.ui.items_of(self.page.get_by_test_id("«lines→rows»"))).to_have_count(2)`,
		),
		always(refused,
			`self.ui.expect_text("«Thanks→Oops»")`,
			`self.ui.expect_no_control("«Delete→Erase»")`,
			`self.ui.expect_form("«accepted→refused»")`,
			`self.ui.enter(self.page.get_by_label("A"), "«65→64»")`,
			`«→self.unwritten(); »self.ui.expect_text(text)`,
			`expect(self.page.get_by_text(self.ui.phrase("«30→35»"))).to_be_visible()`,
		),
	))
}
