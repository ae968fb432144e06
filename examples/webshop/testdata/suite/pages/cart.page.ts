import { expect, type Locator, type Page } from '@playwright/test';

export class CartPage {
  readonly total: Locator;
  readonly lines: Locator;
  private readonly couponField: Locator;
  private readonly applyButton: Locator;

  constructor(private readonly page: Page) {
    this.total = page.getByTestId('total');
    this.lines = page.locator('tr.line');
    this.couponField = page.locator('#coupon');
    this.applyButton = page.getByRole('button', { name: 'Apply coupon' });
  }

  async openWith(...products: string[]): Promise<void> {
    for (const product of products) {
      const response = await this.page.request.post('/api/cart', { form: { product } });
      await expect(response).toBeOK();
    }
    await this.page.goto('/cart');
  }

  async setQuantity(quantity: number): Promise<void> {
    await this.page.fill('input[name="quantity"]', String(quantity));
    await this.page.click('button.update');
  }

  async applyCoupon(code: string): Promise<void> {
    await this.couponField.fill(code);
    await this.applyButton.click();
  }

  async remove(product: string): Promise<void> {
    const row = this.page.getByRole('row', { name: product });
    await row.getByRole('button', { name: 'Remove' }).click();
  }
}
