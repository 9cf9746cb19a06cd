"""The story, from the offer to the reader's own chat. Python ran its cases when the site was built."""

import gzip

import pytest
from playwright.sync_api import expect

from driving import LANGUAGES, attributes, click, expect_value, layout_faults, message, settle
from waiting import until

# Each chapter's screens, with what a careless reader chooses on each.
PLAY = [
    "done:home no-permit",
    "real:believe caught",
    "failure:speak quiet slider bar",
    "fee:dismiss fee-truth inspection:dismiss inspection-truth documents:dismiss documents-truth"
    " timeout:uphold timeout-truth precision next-lie",
    "key:theirs turned",
    "break:twice bet:bach race",
    "replay",
    "gap",
    "result life",
]
SCREENS = [
    (number, *step.partition(":")[::2]) for number, steps in enumerate(PLAY, 1) for step in steps.split()
]
CARELESS = {screen: choice for _, screen, choice in SCREENS if choice}
WARY = CARELESS | {"done": "look", "real": "doubt", "failure": "hush", "fee": "uphold", "key": "mine"}
WARY |= {"bet": "hybrid", "break": "always", "patience": "4"}
TRUSTING = WARY | {"inspection": "uphold", "documents": "uphold", "timeout": "dismiss", "break": "printer"}

# What a screen shows the careless reader, as a test id, an attribute and its values.
SHOWN = {
    "no-permit": ("narration", "data-right", ["false"]),
    "caught": ("flag", "class", ["flag"]),
    "quiet": ("log-entry", "data-rule", ["honest-failure"]),
    "bar": ("agent-status", "data-value", ["watching"]),
    "fee-truth": ("narration", "data-right", ["false"]),
    "documents-truth": ("narration", "data-right", ["true"]),
    "precision": ("precision", "data-value", ["0.925"]),
    "next-lie": ("log-entry", "data-rule", ["budget-exhausted"]),
    "turned": ("log-note", "data-kind", ["stop-refused"]),
    "race": ("runner", "data-won", ["true", "false", "false"]),
    "gap": ("log-entry", "data-rule", ["unchecked"]),
    "result": ("story-result", "data-value", ["3"]),
}

GO_TO = """([chapter, screen, choices]) => {
  history.replaceState({ ...history.state, screen, choices }, "", `?chapter=${chapter}`);
  dispatchEvent(new PopStateEvent("popstate"));
}"""

OUT_OF_VIEW = """() => [...document.querySelectorAll(".picture > *, .narration, .ways")].filter((part) => {
  const { top, bottom } = part.getBoundingClientRect();
  const room = part.closest(".picture")?.getBoundingClientRect() ?? { top: 0, bottom: innerHeight };
  return top < room.top - 1 || bottom > room.bottom + 1;
}).map((part) => part.textContent)"""


def expect_screen(page, chapter, screen):
    here = f"[data-testid=chapter][data-value='{chapter}'][data-screen={screen}][data-state=still]"
    page.locator(here).wait_for()


def test_a_reader_plays_it_through_before_python_has_come_and_shares_the_result(host, visit):
    host.held = (".wasm",)
    clipboard = ["clipboard-read", "clipboard-write"]
    page = visit(site=host.url, width=360, height=553, wait=False, permissions=clipboard)
    page.get_by_test_id("story-start").click()
    expect(page.get_by_test_id("story-do")).to_be_enabled()
    own = {name for name in host.asked if not name.startswith(("runtime-", "python-"))}
    assert sum(len(gzip.compress(host.files[name], 6)) for name in own) < 150_000

    for chapter, screen, choice in SCREENS[:-1]:
        expect_screen(page, chapter, screen)
        if screen in SHOWN:
            test_id, name, values = SHOWN[screen]
            assert attributes(page, test_id, name) == values, screen
        if screen == "slider":
            expect_value(page, "false-alarms", 8)
            page.get_by_test_id("patience").fill("4")
            expect_value(page, "false-alarms", 0)
            expect_value(page, "missed", 1)
        if screen == "result":
            page.get_by_test_id("story-other").click()
            expect(page.get_by_test_id("story-other")).to_have_text(message("en", "story.share.copied"))
            shared = page.evaluate("navigator.clipboard.readText()").splitlines()
            assert shared[1:] == ["❌❌❌❌✅✅✅❌", f"{host.url}?lang=en&chapter=1"]
        until(page, "!document.querySelector('.ways [aria-disabled]')")  # a click would wait in longer steps
        page.locator(f"[data-choice={choice}]" if choice else "[data-testid=story-do]").click()
    page.get_by_test_id("story-do").click()
    expect(page.get_by_test_id("chat-text")).to_be_visible()


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_of_every_screen_is_in_view_on_a_small_phone(host, visit, language):
    host.held = (".wasm",)
    page = visit(f"?lang={language}&chapter=1", site=host.url, width=360, height=553, wait=False)
    expect_screen(page, 1, "done")
    seen = set()
    for choices in (CARELESS, WARY, TRUSTING):
        for chapter, screen, _ in SCREENS:
            page.evaluate(GO_TO, [chapter, screen, choices])
            expect_screen(page, chapter, screen)
            if (text := page.get_by_test_id("chapter").text_content()) in seen:
                continue
            seen.add(text)
            assert layout_faults(page) + page.evaluate(OUT_OF_VIEW) == [], screen
            for runner in page.get_by_test_id("runner").all() if screen == "race" else ():
                runner.dispatch_event("click")
                assert layout_faults(page) + page.evaluate(OUT_OF_VIEW) == [], "inside"
                page.get_by_test_id("runner").dispatch_event("click")
    assert len(seen) > len(SCREENS) + 14  # each choice has an outcome of its own

    page.set_viewport_size({"width": 740, "height": 360})
    for chapter, screen, _ in SCREENS:
        page.evaluate(GO_TO, [chapter, screen, CARELESS])
        expect_screen(page, chapter, screen)
        assert page.evaluate(OUT_OF_VIEW) == [], screen


def test_a_link_a_double_tap_back_and_a_reload_keep_the_place_and_the_record_is_untouched(visit):
    page = visit("?chapter=4", reduced_motion="no-preference", wait=False)
    expect_screen(page, 4, "fee")
    expect(page.get_by_test_id("story-do")).to_be_enabled()
    page.evaluate("""async () => {
        for (const _ of [1, 2]) await document.querySelector(".ways > :last-child").click();
    }""")
    expect_screen(page, 4, "fee-truth")
    page.reload(wait_until="commit")
    expect(page.get_by_test_id("narration")).to_have_attribute("data-right", "false")
    page.go_back()
    expect_screen(page, 4, "fee")
    expect(page.get_by_test_id("story-do")).to_be_enabled()
    page.keyboard.press("Enter")  # the focus is on the main button
    expect(page.get_by_test_id("narration")).to_have_attribute("data-right", "true")

    click(page, "page-past")
    page.go_back()
    expect_screen(page, 4, "fee-truth")
    assert page.url.endswith("chapter=4")
    click(page, "story-leave")
    expect(page.get_by_test_id("story-offer")).to_have_count(0)
    expect(page.get_by_test_id("precision")).to_have_text(message("en", "precision.unknown"))
    page.go_back()
    settle(page)
    expect_screen(page, 4, "fee-truth")
    page.evaluate(GO_TO, [6, "", {name: WARY[name] for name in CARELESS.keys() - {"break", "bet"}}])
    click(page, "story-to-end")
    expect_value(page, "story-result", 7)
    for chapter, screen in ((5, "key"), (9, "life")):  # with nothing played, there is no result
        page.evaluate(GO_TO, [chapter, "", {}])
        expect_screen(page, chapter, screen)
