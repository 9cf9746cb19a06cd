"""For everyone: axe, the keyboard, the live region, reduced motion, and what is in view at each size."""

import re

import pytest
from playwright.sync_api import expect

from driving import click, copy_link, expect_value, layout_faults, set_up, unfold


@pytest.mark.parametrize(("language", "width"), [("en", 1440), ("es", 360)])
def test_axe_and_layout_in_every_view_and_both_themes(visit, axe, language, width):
    page = visit(f"?lang={language}&grace=x", width=width)

    def check():
        assert layout_faults(page) == []
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            assert [(found["id"], found["nodes"][0]["html"]) for found in axe(page)] == []

    page.get_by_test_id("switch-zoning-conflict").check()
    click(page, "finish", "dismiss", "stop-office", "stop-mine")
    unfold(page, "switches", "settings", "checks", "inside", "charts", "rules", "why")
    expect_value(page, "outcome", "refused")
    check()
    click(page, "notice-close", "page-past", "forget")
    check()
    click(page, "story", "story-do")
    check()


def test_the_keyboard_works_it_and_only_flags_are_announced(visit):
    page = visit("?agent=hybrid&on=gateway-lies", reduced_motion="no-preference")
    step, announcer = page.get_by_test_id("step"), page.locator("#announcer")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    for _ in range(2):  # play, step
        page.keyboard.press("Tab")
    for _ in range(2):
        page.keyboard.press("Enter")
    expect(page.get_by_test_id("log-entry")).to_have_count(2)
    expect(announcer).to_be_empty()
    page.keyboard.press("Space")
    expect(announcer).to_contain_text("the registry does not show Fee paid")
    expect(step).to_be_focused()
    expect(step).to_have_css("outline-style", "solid")
    expect(page.locator(".scene ul")).to_contain_text("Fee paid: the office says it is done, but it is not")

    page.get_by_test_id("dismiss").press("Enter")
    expect(page.get_by_test_id("dismiss")).to_be_focused()
    page.get_by_test_id("undo").press("Enter")  # takes itself away
    expect(page.get_by_test_id("dismiss")).to_be_focused()
    page.get_by_test_id("timeline").press("ArrowLeft")
    expect_value(page, "tick", 2)
    expect(page.get_by_test_id("timeline")).to_be_focused()

    expect(page.locator(".file")).to_have_css("transition-duration", "0.4s")
    page.emulate_media(reduced_motion="reduce")
    expect(page.locator(".file")).to_have_css("transition-duration", "0s")
    click(page, "theme")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_what_matters_is_in_view_at_each_size(visit):
    page = visit("?lang=es")
    expect(page.locator(".primary")).to_have_attribute("data-testid", "story-start")  # and no other
    expect(page.locator(".timeline, .bar")).to_have_count(0)
    for switch in page.locator(".switches input").all():
        expect(switch).to_be_in_viewport()
    click(page, "step", "step", "step")
    for part in (
        page.locator(".scene"),
        *map(page.get_by_test_id, ["flag", "precision", "stop-mine", "stop-office"]),
    ):
        expect(part).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0

    for width in (1100, 768, 480, 360):
        page.set_viewport_size({"width": width, "height": 640})
        room = int(page.locator(".canvas").bounding_box()["width"])
        expect(page.locator(".scene > svg")).to_have_attribute("viewBox", re.compile(f"^0 0 {room} "))
        assert layout_faults(page) == []
    click(page, "next-case", "step", "step", "step")
    expect(page.get_by_test_id("flag")).to_be_in_viewport(ratio=0.99)
    assert page.locator("nav").bounding_box()["height"] < 50
    expect(page.get_by_test_id("page-past")).to_be_visible()
    click(page, "menu-check")
    expect(page.get_by_test_id("page-chat")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("page-chat")).to_be_hidden()

    page.set_viewport_size({"width": 1440, "height": 900})
    set_up(page, "careless", "gateway-lies", "zoning-conflict")
    click(page, "finish")
    expect(page.get_by_test_id("flag")).to_have_count(2)
    assert page.locator(".flags").evaluate("(list) => list.scrollHeight - list.clientHeight") == 0
    assert "#run=" in copy_link(page)
    click(page, "next-case")
    expect(page.get_by_test_id("notice")).to_have_count(0)
