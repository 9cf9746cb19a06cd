"""Waits that end. Playwright's `wait_for_function` needs `eval`, which the page's policy refuses."""

import time

from playwright.sync_api import expect

PATIENCE = 60  # seconds


def until(page, expression):
    """Wait until the JavaScript `expression` is true."""
    deadline = time.monotonic() + PATIENCE
    while not page.evaluate(expression):
        assert time.monotonic() < deadline, f"never true: {expression}"
        page.wait_for_timeout(100)


def expect_state(page, state):
    expect(page.locator("body")).to_have_attribute("data-state", state, timeout=PATIENCE * 1000)
