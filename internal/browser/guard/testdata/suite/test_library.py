import re

from playwright.async_api import Page, expect


async def sees(page: Page, text: str) -> None:
    await expect(page.get_by_text(text)).to_be_visible()


async def test_renews_a_loan(page: Page) -> None:
    await page.goto("/loans")
    await page.locator("#search").fill("Winter")
    await sees(page, "Due in 14 days")
    await expect(page.get_by_role("heading", name="Your loans")).to_be_visible()
    await expect(page.get_by_text("Overdue")).not_to_be_visible()
    await expect(page.locator("tr.loan")).to_have_count(2)
    await expect(page.get_by_test_id("fine")).to_have_text("$1.50", timeout=3000)
    await expect(page).to_have_url(re.compile("loans$"))
    assert await page.locator(".title").all_text_contents() == ["Winter roads", "Salt"]
    assert "1" in await page.get_by_label("Renewals").input_value()
