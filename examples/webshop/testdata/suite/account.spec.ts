import { expect, test, type Page } from '@playwright/test';

async function signUp(page: Page, password: string): Promise<void> {
  await page.goto('/');
  await page.getByText('Sign up').click();
  await page.getByLabel('Full name').fill('New Shopper');
  await page.locator('#email').fill('new@example.com');
  await page.getByLabel('Password').fill(password);
  await page.getByTestId('signup-submit').click();
}

async function signIn(page: Page, password: string): Promise<void> {
  await page.goto('/signin');
  await page.locator('#signin input:nth-of-type(1)').fill('shopper@example.com');
  await page.locator('#login-password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

test.describe('a visitor', () => {
  test('creates an account', async ({ page }) => {
    await signUp(page, 'a-long-password');
    await expect(page.getByRole('status')).toHaveText('Your account is ready');
    await expect(page.locator('#profile-name')).toHaveText('New Shopper');
  });

  test('cannot have a password of 65 characters', async ({ page }) => {
    await signUp(page, 'x'.repeat(65));
    await expect(page.locator('#password-error')).toContainText('8 to 64 characters');
  });
});

test.describe('a customer', () => {
  test('signs in and out', async ({ page }) => {
    await signIn(page, 'plain-linen-42');
    await expect(page.getByText('Welcome back')).toBeVisible();
    await page.getByRole('button', { name: 'Sign out' }).click();
    await expect(page.getByRole('heading', { name: 'Our goods' })).toBeVisible();
  });

  test('is told of a wrong password', async ({ page }) => {
    await signIn(page, 'not-my-password');
    await expect(page.locator('.error')).toHaveText('Wrong email or password');
  });
});
