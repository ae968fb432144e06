import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';

test('answers and fails', async ({ page }) => {
  const broken = page.waitForResponse('**/broken');
  const thrown = page.waitForEvent('pageerror');
  await page.goto('/');
  await Promise.all([broken, thrown]);
  await page.getByLabel('Email').fill('ann@example.com');
  await page.frameLocator('iframe').getByRole('button').click();
  await expect(page.getByTestId('price')).toHaveText('$8');
  await page.locator('#absent').click({ timeout: 1 }).catch(() => {});

  const selectors: string[] = JSON.parse(readFileSync('selectors.json', 'utf8'));
  const answers = await Promise.all(
    selectors.map((selector) => page.locator(selector).evaluateAll((all) => all.map((e) => e.getAttribute('data-n')))),
  );
  writeFileSync('answers.json', JSON.stringify(answers));
  await expect(page.getByRole('status')).not.toHaveText('Saved', { timeout: 300 });
});
