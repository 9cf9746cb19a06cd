"""Only the owner moves the switch and the settings, whatever else is open. The tests share two tabs."""

import json

import pytest
from playwright.sync_api import expect

from citizens_agent.support.assets import ROUTES
from driving import (
    attributes,
    downloaded,
    expect_value,
    reload,
    set_up,
    settle,
    type_in,
    unfold,
    upload,
)
from support import claim
from tabs import Tab, real_route

GRANT_PERSISTENCE = "if (navigator.storage) navigator.storage.persist = async () => (window.asked = true)"
HOLD_THE_LOCK = """() => new Promise((held) => {
  const forever = () => new Promise(() => held());
  navigator.locks.request(`citizens-agent:${location.pathname}`, forever).catch(() => {});
})"""

CLICK_WITHOUT_LOCKS = """(start) => {
  Object.defineProperty(navigator, "locks", { value: undefined, configurable: true });
  const click = () => document.querySelector("[data-testid=stop-office]").click();
  for (let count = 0; count < 5; count++) setTimeout(click, start - Date.now());
}"""

CHOSEN = "[...document.querySelectorAll('.setup fieldset :checked')].map((box) => box.dataset.testid)"

EMPTY_THE_RECORD = """async () => {
  const name = `citizens-agent:${location.pathname}`;
  const request = indexedDB.open(name);
  await new Promise((resolve) => (request.onsuccess = resolve));
  const transaction = request.result.transaction(["meta", "cases", "routes"], "readwrite");
  for (const table of ["meta", "cases", "routes"]) transaction.objectStore(table).clear();
  transaction.objectStore("meta").put(2, "version");
  transaction.objectStore("meta").put(String(Math.random()), "revision");
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  request.result.close();
}"""

# Playwright's own click waits for several frames, and these tests make some 200.
PRESS = """async (selectors) => {
  const until = async (found) => {
    const deadline = Date.now() + 30000;
    do await new Promise((resolve) => setTimeout(resolve));
    while (!found() && Date.now() < deadline);
    return found();
  };
  const idle = () => document.querySelector("body[data-state=ready]:not([data-busy])");
  for (const selector of selectors) {
    (await until(() => idle() && document.querySelector(`${selector}:not([aria-disabled])`))).click();
    await until(idle);
  }
}"""


def press(page, *test_ids):
    page.evaluate(PRESS, [f"[data-testid={test_id}]" for test_id in test_ids])


@pytest.fixture(scope="module")
def started(browser, site_url):
    context = browser.new_context(
        service_workers="block",
        locale="en-US",
        reduced_motion="reduce",
        viewport={"width": 360, "height": 400},
    )
    context.set_default_timeout(90_000)
    context.add_init_script(GRANT_PERSISTENCE)
    errors = []
    context.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)
    context.on("weberror", lambda raised: errors.append(str(raised.error)))
    pages = [context.new_page(), context.new_page()]
    for page in pages:
        page.goto(f"{site_url}?agent=hybrid&on=gateway-lies")
    yield pages, errors
    context.close()


@pytest.fixture
def tabs(started):
    """On an empty record, each with a blank case in which the gateway lies."""
    pages, errors = started
    for page in pages:
        settle(page)  # or the last test's writes could follow the emptying
    pages[0].evaluate(EMPTY_THE_RECORD)
    for page in pages:
        press(page, "page-office", "next-case")
        if page.evaluate(CHOSEN) != ["switch-gateway-lies", "agent-hybrid"]:
            set_up(page, "hybrid", "gateway-lies")
    yield pages
    found, errors[:] = errors[:], []
    assert found == []


@pytest.fixture
def page(tabs):
    return tabs[0]


def open_past(page, position):
    """Counted from the oldest, which is listed last."""
    press(page, "page-past")
    page.evaluate(PRESS, [f"[data-testid=past-case]:nth-last-child({position}) [data-testid=open-case]"])


def set_threshold(page, text):
    page.get_by_test_id("settings").evaluate("(fold) => (fold.open = true)")
    type_in(page, "threshold", text)


def expect_agent(page, status, threshold="95"):
    expect_value(page, "agent-status", status)
    expect(page.get_by_test_id("threshold")).to_have_value(threshold)


def scrub(page, moment):
    page.get_by_test_id("timeline").fill(str(moment))
    settle(page)


def someones_run():
    tab = Tab()
    tab.open(on="gateway-lies")
    tab("office.tune", settings={"threshold": 1.5, "warmup": 1})
    tab("office.finish")
    return tab("share.pack")["run"]


def test_the_office_cannot_stop_the_agent_through_an_old_case(page):
    set_threshold(page, "50")
    press(page, "finish", "stop-mine", "next-case", "stop-mine")
    set_threshold(page, "80")
    open_past(page, 1)
    press(page, "stop-office")
    assert attributes(page, "log-note", "data-kind")[-1] == "stop-refused"
    press(page, "next-case")
    expect_agent(page, "watching", "80")


def test_going_on_with_an_old_case_does_not_undo_a_stop(page):
    press(page, "step", "step", "step", "step", "next-case", "stop-mine")
    open_past(page, 1)
    press(page, "step", "next-case")
    expect_agent(page, "stopped")
    open_past(page, 1)
    scrub(page, 3)
    press(page, "uphold", "next-case")
    expect_agent(page, "stopped")


def test_an_act_reaches_the_other_tab_unasked_and_holds_there(tabs):
    first, second = tabs
    set_threshold(first, "80")
    press(first, "stop-mine")
    expect(second.get_by_test_id("agent-status")).to_have_attribute("data-value", "stopped")
    press(second, "next-case")
    for page in tabs:
        expect_agent(page, "stopped", "80")


def test_a_tab_that_is_behind_catches_up(tabs):
    first, second = tabs
    press(first, "step")
    open_past(second, 1)
    press(first, "finish", "dismiss")
    expect(second.get_by_test_id("dismiss")).to_have_attribute("aria-pressed", "true")
    second.get_by_test_id("step").dispatch_event("click")
    press(second, "page-past")
    assert attributes(second, "past-case", "data-counts") == ["true"]
    expect_value(second, "budget-now", 0)
    assert first.evaluate("window.asked")
    expect_value(second, "eviction", "safe")


def test_a_tab_that_hangs_does_not_keep_the_owner_from_the_switch(tabs):
    first, second = tabs
    first.evaluate(HOLD_THE_LOCK)
    press(second, "stop-mine")
    expect_agent(first, "stopped")


def test_a_stop_holds_and_shows_without_python(tabs, site_url):
    first, second = tabs
    held = first.context.new_page()
    held.route("**/*.wasm", lambda route: None)  # its Python never starts
    held.goto(f"{site_url}?agent=levin", wait_until="commit")
    press(first, "stop-mine")
    expect_value(held, "agent-status", "stopped")
    held.reload(wait_until="commit")
    expect_value(held, "agent-status", "stopped")
    press(first, "stop-mine")
    expect(held.get_by_test_id("stop-mine")).to_have_text("Stop my agent")

    held.get_by_test_id("stop-mine").click()
    held.reload(wait_until="commit")
    expect_value(held, "agent-status", "stopped")
    held.close()
    press(second, "next-case")
    expect_agent(second, "stopped")


def test_without_the_browsers_locks_two_acts_in_one_instant_are_both_kept(tabs):
    first, second = tabs
    press(first, "step")
    open_past(second, 1)
    start = first.evaluate("Date.now()") + 300
    for page in tabs:
        page.evaluate(CLICK_WITHOUT_LOCKS, start)
    for page in tabs:
        expect(page.get_by_test_id("log-note")).to_have_count(10)
        page.evaluate("delete navigator.locks")


def test_a_pasted_run_opens_keeps_its_answers_and_leaves_my_settings(page):
    page.evaluate("(run) => location.assign(`#run=${run}`)", someones_run())
    page.locator("[data-testid=source][data-value=link]").wait_for()
    settle(page)
    expect_agent(page, "silenced", "150")
    press(page, "dismiss")
    reload(page)
    expect_value(page, "source", "link")
    expect(page.get_by_test_id("dismiss")).to_have_attribute("aria-pressed", "true")
    assert json.loads(downloaded(page, "download-shown"))["events"][-1]["reply"] == "dismiss"

    page.get_by_test_id("stop-mine").dblclick(delay=90)
    press(page, "next-case")
    expect_agent(page, "stopped")
    press(page, "stop-mine", "finish")
    reload(page)
    expect_agent(page, "watching")
    expect_value(page, "precision", 1)
    expect(page.get_by_test_id("link-settings")).to_have_count(0)


def test_a_links_settings_hold_in_its_tab_until_they_are_kept_or_dropped(tabs, site_url):
    first, second = tabs
    first.goto(f"{site_url}?agent=hybrid&on=gateway-lies&threshold=1.5&warmup=0&grace=0")
    settle(first)
    press(first, "finish")
    reload(first)
    expect(first.get_by_test_id("link-settings")).to_contain_text("threshold 150% (yours is 95%)")
    expect_agent(first, "silenced", "150")
    expect_agent(second, "watching")
    set_threshold(first, "120")  # one's own act, which brings none of the link's other settings along
    expect_agent(second, "watching", "120")
    press(first, "keep-link-settings")
    expect_agent(second, "silenced", "120")
    expect(first.get_by_test_id("link-settings")).to_have_count(0)


@pytest.mark.parametrize(
    ("view", "opener", "source"), [("compare", "cell-careless", "cell"), ("lab", "lab-open", "file")]
)
def test_a_cell_or_an_example_is_still_there_after_a_reload(page, view, opener, source):
    set_threshold(page, "80")
    press(page, f"page-{view}", opener)
    expect_value(page, "source", source)
    settle(page)
    log = page.locator(".log .entries").text_content()
    reload(page)
    expect_value(page, "source", source)
    expect(page.locator(".log .entries")).to_have_text(log)
    press(page, "back-to-mine")
    expect_agent(page, "watching", "80")


def test_an_old_case_shows_todays_agent_and_the_chart_what_was_so(page):
    for _ in range(4):
        press(page, "finish", "dismiss", "next-case")
    expect(page.get_by_test_id("voice")).to_contain_text("take back 4 dismissals")
    press(page, "finish", "to-hidden")
    expect(page.locator(".log [data-verdict=Contradicted]")).to_be_in_viewport()
    open_past(page, 1)
    press(page, "undo")
    expect_value(page, "precision", 0.25)
    expect_agent(page, "silenced")

    press(page, "back-to-mine", "uphold", *["to-dismissal", "undo"] * 3)
    unfold(page, "charts")
    expect(page.get_by_role("img", name="0%, 0%, 0%, 0%, and 100%")).to_be_visible()


def test_a_superseded_fork_says_that_it_does_not_count(page):
    press(page, "finish")
    scrub(page, 3)
    press(page, "uphold")
    with page.expect_download() as download:
        press(page, "download-shown")
    assert download.value.suggested_filename == "case-1-fork-1.json"
    open_past(page, 1)
    press(page, "dismiss")
    expect(page.get_by_test_id("source")).to_contain_text("does not count")
    expect_value(page, "precision", 1)
    scrub(page, 3)
    expect(page.get_by_test_id("source")).to_contain_text("makes a fork")


def test_a_route_files_answers_are_kept_and_the_next_case_is_my_own(page):
    press(page, "page-past")
    upload(
        page,
        "route-file",
        "real.json",
        real_route(*(claim(n, n, f"f{n}", lands=False) for n in range(1, 303))),
    )
    expect_value(page, "source", "file")
    press(page, "earlier-shown", "dismiss")
    assert attributes(page, "flag", "data-n") == ["1", "2"]
    reload(page)
    expect(page.get_by_test_id("source")).to_contain_text("real.json")
    expect_value(page, "precision", 301 / 302)
    press(page, "next-case")
    expect(page.get_by_test_id("source")).to_have_count(0)

    press(page, "page-past")
    expect(page.get_by_test_id("borrowed-case")).to_contain_text("real.json")
    assert json.loads(downloaded(page, "download-case"))["events"][-1] == {
        "kind": "answer",
        "n": 1,
        "reply": "dismiss",
    }
    upload(
        page,
        "route-file",
        "short.json",
        (ROUTES.parent / "tests/frozen/route-v1-real-tools.json").read_bytes(),
    )
    timeline = page.get_by_test_id("timeline")
    expect(timeline).to_have_attribute("max", timeline.input_value())  # the handle is at the end


def test_forgetting_holds_in_the_other_tab_and_after_back(tabs):
    first, second = tabs
    set_threshold(first, "80")
    press(first, "stop-mine", "page-past", "forget")
    expect_agent(second, "stopped", "80")
    with first.expect_navigation(), second.expect_navigation():
        first.get_by_test_id("forget-confirm").click()
    first.go_back()
    for page in tabs:
        settle(page)
        press(page, "next-case")
        expect_agent(page, "watching")
        expect(page.get_by_test_id("link-settings")).to_have_count(0)
