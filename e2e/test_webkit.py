"""Safari's engine. One test, since the start is most of the time."""

import os

import pytest

from browsers import find_webkit_driver
from webkit import webkit

pytestmark = pytest.mark.variant

FLAG = "[data-testid=flag]"
# WebKit throws once a page has rewritten its address 100 times in 10 seconds.
DRAG_THE_SLIDER = """
const done = arguments[0];
window.errors = [];
for (const type of ["error", "unhandledrejection"])
  addEventListener(type, (event) => errors.push(String(event.message ?? event.reason)));
(async () => {
  for (const value of [...Array(120).keys()].map((n) => n % 60).concat(77)) {
    const slider = document.querySelector("[data-testid=lab-threshold-slider]");
    slider.value = value;
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    await new Promise(queueMicrotask);
  }
  done();
})();
"""


@pytest.mark.skipif(not (find_webkit_driver() or os.environ.get("CI")), reason="WebKitWebDriver is missing")
def test_webkit_judges_a_case_copies_its_link_and_follows_the_slider(site_url, tmp_path):
    with webkit(find_webkit_driver(), tmp_path) as browser:
        browser.send("url", url=f"{site_url}?lang=en&agent=hybrid&on=gateway-lies&warmup=1")
        browser.settle()
        browser.click("finish")
        assert browser.attribute("[data-testid=outcome]:not([data-value=running])", "data-value") == "done"
        assert browser.attribute(FLAG, "data-n") == "3"
        browser.click("dismiss")
        assert browser.attribute("[data-testid=agent-status]", "data-value") == "silenced"

        browser.click("copy-link")
        browser.until("document.querySelector('[data-testid=notice]')")
        assert "Link copied" in browser.run("return document.body.textContent")
        link = browser.clipboard()
        assert link.startswith(site_url)
        assert "#run=" in link

        browser.click("page-lab")
        browser.find("[data-testid=lab][data-value=done]")
        browser.send("execute/async", script=DRAG_THE_SLIDER, args=[])
        browser.until("/threshold=0\\.77/.test(location.search)")
        assert browser.run("return errors") == []

        browser.send("url", url=link)  # which loads pydantic's WebAssembly too
        browser.settle()
        assert browser.attribute("[data-testid=source]", "data-value") == "link"
        assert browser.attribute(FLAG, "data-n") == "3"
        browser.click("back-to-mine")  # the dismissal was stored before this page was loaded
        assert browser.run("return document.querySelector('[data-testid=source][data-value=link]')") is None
        assert browser.attribute("[data-testid=precision]", "data-value") == "0"
