import os

import pytest
from playwright.sync_api import Page, expect


@pytest.fixture(scope="session")
def browser_type_launch_args() -> dict[str, str]:
    return {"executable_path": os.environ["TEST_CHROMIUM"]}


def test_fails(page: Page) -> None:
    page.goto("/")
    page.get_by_label("Email").fill("ann@example.com")
    expect(page.get_by_role("status")).not_to_have_text("Saved", timeout=300)
