import { expect, test, type Page } from '@playwright/test';

const FINE = '$1.50';

class Loans {
  constructor(private readonly page: Page) {}

  async renew(title: string): Promise<void> {
    await this.page.getByRole('row', { name: title }).getByRole('button', { name: 'Renew' }).click();
    await expect(this.page.getByRole('status')).toHaveText(`${title} is renewed`);
  }
}

test('renews a loan', async ({ page }) => {
  await page.goto('/loans');
  await page.locator('#search').fill('Winter');
  await new Loans(page).renew('Winter roads');
  await expect(page.getByText('Due in 14 days')).toBeVisible();
  await expect(page.locator('tr.loan')).toHaveCount(2);
  await expect(page.getByTestId('fine')).toHaveText(FINE);
  await expect(page.getByRole('heading', { name: 'Your loans' })).toBeVisible({ timeout: 3000 });
  await expect(page.getByText('Overdue')).not.toBeVisible();
  await expect(page).toHaveURL(/loans$/);
  expect(await page.locator('.title').allTextContents()).toEqual(['Winter roads', 'Salt']);
  expect({ renewals: await page.getByLabel('Renewals').inputValue() }).toMatchObject({ renewals: '1' });
});
