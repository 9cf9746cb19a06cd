"""How the browser tests work the page, and what they ask of every view."""

from playwright.sync_api import expect

from citizens_agent.support.i18n import messages

LANGUAGES = ["en", "es"]
MARKUP = "<img src=x onerror=alert(1)>"

_LAYOUT_FAULTS = """async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame); // a drawing follows its new width
  const faults = [];
  const name = (e) => e.dataset.testid ?? `${e.tagName} ${e.textContent.slice(0, 40)}`;
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push(`the page is ${page.scrollWidth} px wide`);
  const head = document.querySelector("header");
  if (page.clientWidth >= 1100 && head.offsetHeight > 80) faults.push("the header wraps");
  const visible = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  for (const control of visible("button, select, input, textarea, summary, a[href]")) {
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`${name(control)} is ${width} × ${height} px`);
  }
  for (const label of visible(".meter *, th, th *, nav a, .agent span")) {
    for (const node of [...label.childNodes].filter((node) => node.data))
      for (const { 0: word, index } of node.data.matchAll(/\\p{L}{2,20}/gu)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        if (range.getClientRects().length > 1) faults.push(`“${word}” is broken in two`);
      }
  }
  for (const text of visible("svg [data-cut]")) faults.push(`${name(text)} is cut short`);
  for (const box of visible("button, a, label, summary, p, li, h1, h2, h3, th, td, .meter")) {
    const spills = box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1;
    if (spills && !box.closest(".unseen")) faults.push(`${name(box)} spills out of its box`);
  }
  return faults;
}"""


def message(language, key):
    return messages(language)[key]


def settle(page):
    """Wait until Python has answered every command, and the page has drawn the answers."""
    page.locator("body[data-state=ready]:not([data-busy])").wait_for(state="attached")


def click(page, *test_ids):
    for test_id in test_ids:
        if test_id.startswith("page-"):
            _unfold_menu(page, test_id)
        page.get_by_test_id(test_id).first.click()
        settle(page)


def _unfold_menu(page, link):
    """On a phone, a link may be folded into its group."""
    page.get_by_test_id(link).wait_for(state="attached")
    group = page.locator(f"nav .group:has([data-testid={link}]) > button[aria-expanded=false]")
    if group.is_visible():
        group.click()


def go_to(page, name):
    click(page, f"page-{name}")
    expect(page.get_by_test_id(f"page-{name}")).to_have_attribute("aria-current", "page")


def choose_language(page, language):
    page.get_by_test_id("language").select_option(language)
    expect(page.locator("html")).to_have_attribute("lang", language)
    settle(page)


def unfold(page, *test_ids):
    for test_id in test_ids:
        fold = page.get_by_test_id(test_id).first
        if fold.get_attribute("open") is None:
            fold.locator("> summary").click()


def expect_value(page, test_id, value):
    expect(page.get_by_test_id(test_id)).to_have_attribute("data-value", str(value))


def attributes(page, test_id, name):
    return page.get_by_test_id(test_id).evaluate_all(
        "(all, name) => all.map((e) => e.getAttribute(name))", name
    )


def downloaded(page, test_id):
    with page.expect_download() as download:
        page.get_by_test_id(test_id).first.click()
    return download.value.path().read_bytes()


def upload(page, test_id, name, data):
    page.get_by_test_id(test_id).set_input_files(
        {"name": name, "mimeType": "application/json", "buffer": data}
    )


def layout_faults(page):
    """Sideways scroll, touch targets under 44 px, clipped text, and labels broken mid-word."""
    return page.evaluate(_LAYOUT_FAULTS)


def type_in(page, test_id, text):
    page.get_by_test_id(test_id).fill(text)
    page.get_by_test_id(test_id).press("Enter")
    settle(page)


def set_up(page, agent, *switches):
    """Open a new case with this agent and exactly these switches, by the page's own controls."""
    click(page, "next-case")
    on = page.locator(".switches :checked").evaluate_all("(all) => all.map((box) => box.dataset.testid)")
    click(page, f"agent-{agent}", *sorted({*on} ^ {f"switch-{name}" for name in switches}))


def reload(page):
    page.reload()
    settle(page)


def copy_link(page):
    """Press Copy link, and give the link. WebKit allows only a write that starts inside the click."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("""() => {
        navigator.clipboard.write = (items) => {
            window.writtenDuring = window.event?.type;
            return Clipboard.prototype.write.call(navigator.clipboard, items);
        };
    }""")
    click(page, "copy-link")
    expect(page.locator("[data-testid=notice][data-kind=link]")).to_be_visible()
    assert page.evaluate("window.writtenDuring") == "click"
    return page.evaluate("navigator.clipboard.readText()")
