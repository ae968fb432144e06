import { expect, test } from '@playwright/test';

test.beforeEach(async ({ page }) => {
  await page.goto('/');
});

test('finds a product by its name', async ({ page }) => {
  await page.locator('#search').fill('teapot');
  await page.locator('form.search > button').click();
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['Iron teapot']);
});

test('says when nothing matches', async ({ page }) => {
  const search = page.getByPlaceholder('Find a product');
  await search.fill('piano');
  await search.press('Enter');
  await expect(page.getByText('No products match your search')).toBeVisible();
});

test('confirms an added product', async ({ page }) => {
  await page.getByTestId('product-mug').getByRole('button', { name: 'Add to cart' }).click();
  await expect(page.locator('#notice')).toHaveText('Blue mug was added to your cart');
});

test('counts what is in the cart', async ({ page }) => {
  await page.locator('li.product', { hasText: 'Green mug' }).locator('button.add').click();
  await expect(page.getByTestId('cart-count')).toHaveText('1');
});
