import { expect, test } from '@playwright/test';
import { CheckoutPage } from './pages/checkout.page';

let checkout: CheckoutPage;

test.beforeEach(async ({ page }) => {
  checkout = new CheckoutPage(page);
  await checkout.open();
  await checkout.enterAddress();
});

test('places an express order', async ({ page }) => {
  await page.getByRole('radio', { name: 'Express' }).check();
  await checkout.terms.check();
  await checkout.placeOrder();
  await expect(page.locator('.address')).toHaveText('Test Shopper, 1 Sample Street, Canada');
  await expect(page.getByTestId('order-total')).toHaveText('$21.00');
});

test('places an order for a gift', async ({ page }) => {
  await page.getByLabel('Wrap it as a gift').check();
  await checkout.terms.check();
  await checkout.placeOrder();
  await expect(page.getByRole('heading', { name: 'Thank you for your order' })).toBeVisible();
});

test('asks for the terms', async ({ page }) => {
  await checkout.placeOrder();
  await expect(page.getByRole('alert')).toHaveText('Please accept the terms of sale');
});
