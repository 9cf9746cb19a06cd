"""A user's own agent or judge, typed into the page or brought in a wheel."""

import base64
import json
import zlib

from playwright.sync_api import expect

from citizens_agent.support.assets import WEB
from driving import (
    LANGUAGES,
    attributes,
    choose_language,
    click,
    copy_link,
    downloaded,
    expect_value,
    go_to,
    layout_faults,
    reload,
    settle,
    upload,
)
from editing import type_code
from packing import wheel, wheel_name

EXAMPLES = {
    path.name: path.read_text(encoding="utf-8") for path in (WEB.parent / "examples").glob("own_*.py")
}
LEARNED = """
import colorsys, fractions, graphlib, shlex, statistics, tomllib, xml.dom.minidom
from citizens_agent import Outcome

class Learned:
    def choose(self, view):
        assert statistics.mean([fractions.Fraction(1, 2)] * 2) == tomllib.loads("a = 0.5")["a"]
        return Outcome.HANDED_OFF if 1 / 0 else None

def broken(evidence):
    raise ValueError
"""
SECRET = "only-in-the-code"
STUCK = """
class Stuck:
    def choose(self, view):
        while view.tick == 3:
            pass
        return view.tools[0]
"""


def install(page, package, sources, **more):
    upload(page, "wheel-file", wheel_name(package), wheel(package, sources, **more))
    expect(page.get_by_test_id("wheels")).to_contain_text(wheel_name(package))
    settle(page)


def submit(page, spec, kind="agent"):
    page.get_by_test_id("guest-kind").select_option(kind)
    page.get_by_test_id("guest-spec").fill(spec)
    page.keyboard.press("Enter")


def run(page, spec):
    page.get_by_test_id("guest").filter(has_text=spec).get_by_test_id("run-guest").click()
    expect_value(page, "outcome", "running")


def plug_and_finish(page, spec, kind="agent"):
    submit(page, spec, kind)
    run(page, spec)
    click(page, "finish")


def expect_problem(page, *parts):
    for part in parts:
        expect(page.locator("[data-testid=notice][data-kind=problem]")).to_contain_text(part)


def end_python(page):
    page.get_by_test_id("end-python").click()
    expect_problem(page, "Python was ended")
    page.wait_for_selector("body[data-state=ready]:not([data-busy])", timeout=90_000)


def test_typed_code_is_mended_by_line_runs_only_on_a_click_and_never_travels(visit):
    page = visit("?agent=careless&on=gateway-lies")
    loaded = "performance.getEntriesByType('resource').some(({name}) => name.includes('codemirror'))"
    assert not page.evaluate(loaded)
    go_to(page, "make")
    card, marked = (
        page.get_by_test_id("code"),
        page.get_by_test_id("code-text").locator(".cm-lintRange-error"),
    )
    example = downloaded(page, "download-code").decode()
    assert page.evaluate(loaded)

    type_code(page, "code-text", example.replace("view):", "view)"))
    expect(card.get_by_test_id("go-to")).to_have_text("Go to line 5")
    source = example.replace("view.goal", "view.gaol") + f"print({SECRET!r})\n"
    printed = []
    page.context.on("console", lambda line: printed.append(line.text))
    type_code(page, "code-text", source)
    expect(card.get_by_test_id("fault")).to_have_count(0)
    reload(page)
    assert downloaded(page, "download-code").decode() == source
    expect(page.get_by_test_id("guest")).to_have_count(0)
    assert SECRET not in printed

    click(page, "run-code")
    expect(card.get_by_test_id("fault")).to_contain_text("AttributeError")
    expect(marked).to_contain_text("view.gaol")
    expect(card.get_by_test_id("printed")).to_have_text(SECRET)
    type_code(page, "code-text", source.replace("gaol", "goal"))
    click(page, "run-code")
    expect(page.get_by_test_id("agent-typed_agent:Eager")).to_be_checked()
    expect(page.get_by_test_id("log-entry").first).to_be_attached()
    go_to(page, "make")
    click(page, "tab-judge", "run-code")
    expect(page.get_by_test_id("judge")).to_have_value("typed_judge:plain")
    click(page, "finish")
    assert attributes(page, "flag", "data-n") == ["3"]

    address, _, packed = copy_link(page).partition("#run=")
    linked = zlib.decompress(base64.urlsafe_b64decode(packed + "==")).decode()
    go_to(page, "make")
    from_workshop = copy_link(page)
    assert "#" not in from_workshop
    go_to(page, "past")
    route = downloaded(page, "download-case").decode()
    assert all("typed_agent:Eager" in text for text in (linked, route))
    for text in (address, linked, from_workshop, route):
        assert [part for part in (SECRET, "issuperset", "evidence.") if part in text] == []


def test_wheels_are_installed_run_refused_and_mended(visit, axe):
    page = visit("?view=make&agent=careless&on=gateway-lies")
    upload(page, "wheel-file", wheel_name("notes"), b"Dear diary")
    expect_problem(page, wheel_name("notes"), "this is not a wheel")

    install(page, "examples", EXAMPLES)
    agent, judge = "own_agent:Persistent", "own_judge:strict"
    expect(page.get_by_test_id("candidate")).to_have_text([agent, judge])
    page.get_by_test_id("candidate").filter(has_text=judge).click()
    click(page, "plug")
    run(page, judge)
    go_to(page, "make")
    plug_and_finish(page, agent)
    expect(page.get_by_test_id(f"agent-{agent}")).to_be_checked()
    expect(page.get_by_test_id("judge")).to_have_value(judge)
    expect_value(page, "outcome", "done")
    assert attributes(page, "flag", "data-n") == ["3"]
    page.set_viewport_size({"width": 360, "height": 740})
    assert layout_faults(page) == []
    go_to(page, "make")

    install(page, "learned", {"learned.py": LEARNED})
    submit(page, "learned:broken", "judge")
    run(page, "learned:broken")
    click(page, "finish")
    assert set(attributes(page, "log-entry", "data-rule")) == {"unchecked"}
    expect_problem(page, "learned:broken", "ValueError", "learned.py:11")
    go_to(page, "make")
    plug_and_finish(page, "learned:Learned")
    expect_problem(page, "learned:Learned", "tick 1", "ZeroDivisionError", "learned.py:8")
    expect(page.locator("main")).not_to_contain_text("is not here")
    go_to(page, "make")
    install(page, "learned", {"learned.py": LEARNED.replace("1 / 0", "1 / 1")})
    run(page, "learned:Learned")
    click(page, "finish")
    expect_value(page, "outcome", "handed-off")

    go_to(page, "make")
    install(page, "needy", {"needy.py": "from helpful import Stuck"}, requires="helpful")
    submit(page, "needy:Stuck")
    expect_problem(page, "needy:Stuck", "it needs “helpful”")
    install(page, "helpful", {"helpful.py": STUCK})
    submit(page, "needy:Stuck")
    expect(page.get_by_test_id("guest").filter(has_text="needy:Stuck")).to_be_visible()

    for language, theme in zip(LANGUAGES, ("light", "dark"), strict=True):
        choose_language(page, language)
        page.emulate_media(color_scheme=theme)
        assert (axe(page), layout_faults(page)) == ([], [])


def test_a_hang_is_ended_with_the_record_whole_and_no_route_or_link_brings_it_back(visit):
    page = visit("?view=make")
    install(page, "stuck", {"stuck.py": STUCK, "frozen.py": "while True: pass"})
    submit(page, "stuck:Stuck")
    run(page, "stuck:Stuck")
    click(page, "step", "step")
    go_to(page, "past")
    route = downloaded(page, "download-case")
    assert json.loads(route)["office"]["agent"] == "stuck:Stuck"
    go_to(page, "office")
    page.get_by_test_id("step").click()
    end_python(page)
    expect(page.get_by_test_id("log-entry")).to_have_count(2)

    go_to(page, "make")
    expect(page.get_by_test_id("guest")).to_have_count(0)
    submit(page, "frozen:Frozen")
    end_python(page)
    submit(page, "stuck:Stuck")
    expect(page.get_by_test_id("guest")).to_have_count(1)
    go_to(page, "past")
    assert downloaded(page, "download-case") == route

    # The module is installed, and importing it would hang again.
    upload(page, "route-file", "theirs.json", route.replace(b"stuck:Stuck", b"frozen:Frozen"))
    expect_value(page, "source", "file")
    expect(page.get_by_test_id("log-entry")).to_have_count(2)
    expect(page.get_by_test_id("agent-frozen:Frozen")).to_be_disabled()

    asked = []
    page.context.on("request", lambda request: asked.append(request.url.partition("?")[0]))
    page = visit(f"?agent=stuck:Stuck&judge=stuck:Stuck&wheel={wheel_name('stuck')}", context=page.context)
    expect(page.get_by_test_id("notice")).to_contain_text("“agent=stuck:Stuck” is not valid")
    assert [url for url in asked if url.endswith((".whl", "stdlib.pack"))] == []
