"""A click with few and with many stored cases, in this tab and in another: `python benchmarks/record.py`."""

import json
import sys
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

sys.path.append(str(Path(__file__).resolve().parents[1] / "scripts"))

from browsers import chromium_options
from citizens_agent.bridge import Bridge
from citizens_agent.site.build import build_site
from startup_support.pages import Pages

SIZES = (5, 500)
REPEATS = 9
PATIENCE = 120_000

_IDLE = "body[data-state=ready]:not([data-busy])"
_SETUP = {
    "world": "permit-office",
    "agent": "hybrid",
    "switches": ["gateway-lies"],
    "stage": 3,
    "judge": None,
}

# Timed inside the page, since Playwright's own waits poll. All tabs share the clock of `Date.now`.
_AWAIT_STATUS = """() => {
  const status = () => document.querySelector("[data-testid=agent-status]").dataset.value;
  const wanted = status() === "stopped" ? "watching" : "stopped";
  window.changed = new Promise((done) => new MutationObserver(() => status() === wanted && done(Date.now()))
    .observe(document.body, { attributeFilter: ["data-value"], subtree: true }));
}"""
_PRESS = """() => {
  const start = Date.now();
  document.querySelector("[data-testid=stop-mine]").click();
  return start;
}"""


def record_of(cases: int) -> bytes:
    """As "Download the record" gives it."""
    bridge = Bridge()
    tables: dict[str, dict[str, Any]] = {}
    for _ in range(cases):
        bridge.handle(json.dumps({"do": "office.open", "setup": _SETUP}))
        for table, rows in json.loads(bridge.handle('{"do": "office.finish"}'))["writes"].items():
            tables.setdefault(table, {}).update(rows)
    listed = {table: list(rows.items()) for table, rows in tables.items()}
    return json.dumps(
        {"format": "citizens-agent/record", "version": 2, "databases": [{"tables": listed}]}
    ).encode()


def two_tabs(browser: Browser, url: str, cases: int) -> list[Page]:
    context = browser.new_context(locale="en-US", service_workers="block", reduced_motion="reduce")
    context.set_default_timeout(PATIENCE)
    first, second = context.new_page(), context.new_page()
    first.goto(f"{url}?view=past")
    first.get_by_test_id("restore-record").set_input_files(
        {"name": "record.json", "mimeType": "application/json", "buffer": record_of(cases)}
    )
    first.get_by_text(f"{cases} cases restored").wait_for()
    first.get_by_test_id("page-office").click()
    first.get_by_test_id("finish").click()
    first.wait_for_selector(_IDLE)
    second.goto(url)
    return [first, second]


def stop_or_resume(tabs: list[Page]) -> list[float]:
    """Milliseconds from a click in the first tab until each shows it."""
    tabs[0].wait_for_selector("[data-testid=stop-mine]:not([aria-disabled])")
    for tab in tabs:
        tab.wait_for_selector(_IDLE)
        tab.evaluate(_AWAIT_STATUS)
    start = tabs[0].evaluate(_PRESS)
    return [tab.evaluate("changed") - start for tab in tabs]


def main() -> None:
    with Pages(build_site().files) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium_options())
        print(f"Chromium {browser.version}, median of {REPEATS} clicks on the off switch")
        print(f"{'cases':>6}{'this tab, ms':>14}{'another tab, ms':>17}")
        pairs = [two_tabs(browser, site.url, cases) for cases in SIZES]
        rounds = [[stop_or_resume(tabs) for tabs in pairs] for _ in range(REPEATS)]
        for cases, times in zip(SIZES, zip(*rounds, strict=True), strict=True):
            here, there = map(median, zip(*times, strict=True))
            print(f"{cases:>6}{here:>14.0f}{there:>17.0f}")
        site.shutdown()


if __name__ == "__main__":
    main()
