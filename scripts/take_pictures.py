"""Take the pictures of the office and of the story, and the icons, from the real page."""

import threading
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from browsers import chromium_options
from citizens_agent.site.build import build_site
from citizens_agent.site.server import Server
from citizens_agent.support.assets import WEB

DOCS = Path(__file__).resolve().parents[1] / "docs"
PLAY_THROUGH = ("done", "no-permit", "real", "caught", "failure", "quiet", "slider", "bar", "fee")
SHOWN = ("done", "no-permit", "fee")
STRIP_STYLE = """
html { background: #0c6468 }
body { display: flex; align-items: start; justify-content: space-evenly; margin: 30px 0 0 }
img { width: 360px; border-radius: 18px }
"""


def lie_caught(browser: Browser, url: str, width: int, height: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page.goto(f"{url}?lang=en&agent=hybrid&on=gateway-lies")
    page.wait_for_selector("body[data-state=ready]")
    for control in ("step", "step", "step", "stop-office"):
        page.get_by_test_id(control).click()
    page.wait_for_selector("body:not([data-busy])")
    page.mouse.move(0, 0)
    return page


def story_strip(browser: Browser, url: str) -> Page:
    """Lay three screens of a play-through side by side, at the size of a link's preview card."""
    phone = browser.new_page(
        viewport={"width": 360, "height": 570}, reduced_motion="reduce", device_scale_factor=2
    )
    phone.goto(f"{url}?lang=en&chapter=1")
    pictures = []
    for screen in PLAY_THROUGH:
        phone.locator(f"[data-screen={screen}] [data-testid=story-do]:not([aria-disabled])").wait_for()
        if screen in SHOWN:
            phone.evaluate("document.activeElement.blur()")
            pictures.append(f'<img src="data:image/png;base64,{b64encode(phone.screenshot()).decode()}">')
        phone.get_by_test_id("story-do").dispatch_event("click")
    card = browser.new_page(viewport={"width": 1200, "height": 630})
    card.set_content(f"<style>{STRIP_STYLE}</style>{''.join(pictures)}")
    return card


def main() -> None:
    with Server(build_site().files) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(**chromium_options())
        lie_caught(browser, server.url, 1440, 1002).screenshot(path=DOCS / "office.png")
        story_strip(browser, server.url).screenshot(path=WEB / "preview.png")
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.goto((WEB / "icon.svg").as_uri())
            page.screenshot(path=WEB / f"icon-{size}.png", omit_background=True)
        server.shutdown()


if __name__ == "__main__":
    main()
