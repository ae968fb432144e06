import { expect, test } from '@playwright/test';
import { CartPage } from './pages/cart.page';

test('totals a changed quantity', async ({ page }) => {
  const cart = new CartPage(page);
  await cart.openWith('mug');
  await cart.setQuantity(3);
  await expect(cart.total).toHaveText('$36.00');
});

test('takes a coupon off the total', async ({ page }) => {
  const cart = new CartPage(page);
  await cart.openWith('teapot');
  await cart.applyCoupon('WELCOME10');
  await expect(page.getByText('Coupon applied')).toBeVisible();
  await expect(cart.total).toHaveText('$36.00');
});

test('refuses an unknown coupon', async ({ page }) => {
  const cart = new CartPage(page);
  await cart.openWith('teapot');
  await cart.applyCoupon('BOGUS');
  await expect(page.getByText('This coupon is not valid')).toBeVisible();
});

test('removes a line', async ({ page }) => {
  const cart = new CartPage(page);
  await cart.openWith('mug', 'green-mug');
  await cart.remove('Blue mug');
  await expect(cart.lines).toHaveCount(1);
});

test('leads to the checkout', async ({ page }) => {
  await new CartPage(page).openWith('lamp');
  await page.getByRole('link', { name: 'Proceed to checkout' }).click();
  await expect(page).toHaveURL(/\/checkout$/);
});
