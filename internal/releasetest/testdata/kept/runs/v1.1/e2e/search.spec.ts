import { expect, test } from '@playwright/test';

test('the catalogue can be searched', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Search' }).click();
  await expect(page.getByRole('heading', { name: 'Our goods' })).toBeVisible();
});
