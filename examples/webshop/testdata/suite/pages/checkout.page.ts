import type { Page } from '@playwright/test';

const selectors = {
  country: 'select#country',
  placeOrder: '#place-order',
};

export class CheckoutPage {
  constructor(private readonly page: Page) {}

  get terms() {
    return this.page.locator('#terms');
  }

  async open(): Promise<void> {
    await this.page.request.post('/api/cart', { form: { product: 'mug' } });
    await this.page.goto('/checkout');
  }

  async enterAddress(): Promise<void> {
    await this.page.getByLabel('Recipient').fill('Test Shopper');
    await this.page.getByLabel('Street address').fill('1 Sample Street');
    await this.page.locator(selectors.country).selectOption('Canada');
  }

  async placeOrder(): Promise<void> {
    await this.page.locator(selectors.placeOrder).click();
  }
}
