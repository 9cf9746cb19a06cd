"""A third language is one new file. A made-up one, longer and with no plain letter, shows up the rest."""

import json
import re
import shutil
import string

import pytest

from citizens_agent.site.build import build_site
from citizens_agent.support.assets import WEB
from citizens_agent.support.i18n import messages
from driving import click, layout_faults, settle, unfold
from hosting import hosted

pytestmark = pytest.mark.variant

ACCENTED = str.maketrans(string.ascii_letters, "àƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýžÀƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ")

# What the browser itself writes for this language (lists, dates), and the other languages' own names.
NOT_OURS = r"\b(and|or|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|AM|PM|English|Español)\b"

VIEWS = {
    "compare": "[data-testid=totals][data-value='32']",
    "lab": "[data-testid=lab][data-value=done]",
    "make": "[data-testid=findings][data-value=sound]",
    "past": "[data-testid=forget]",
}

TEXTS = """() => [...document.querySelectorAll("#app *, title")]
  .filter((element) => !element.closest("[translate=no], textarea"))
  .flatMap((element) => [
    ...[...element.childNodes].map((node) => node.data),
    ...["aria-label", "aria-valuetext", "title", "placeholder"].map((name) => element.getAttribute(name)),
  ])
  .filter(Boolean)"""


def pseudo(message):
    if not isinstance(message, str):
        return {form: pseudo(text) for form, text in message.items()}
    parts = re.split(r"(\{.*?\})", message)
    text = "".join(part if index % 2 else part.translate(ACCENTED) for index, part in enumerate(parts))
    return text + " ẋẋẋ" * (len("".join(parts[::2])) // 12)  # about a third longer


@pytest.fixture(scope="module")
def third_site(tmp_path_factory):
    web = shutil.copytree(WEB, tmp_path_factory.mktemp("third") / "web")
    english = messages("en")
    (web / "i18n" / "en-XA.json").write_text(json.dumps({key: pseudo(text) for key, text in english.items()}))
    with hosted(build_site(web).files) as server:
        yield server.url


def test_no_text_is_hard_coded_or_clipped(visit, third_site):
    page = visit("?agent=hybrid&on=gateway-lies,zoning-conflict", site=third_site, locale="en-XA")

    def check():
        settle(page)
        for width in (1440, 360):
            page.set_viewport_size({"width": width, "height": 900})
            assert layout_faults(page) == [], width
            texts = (re.sub(NOT_OURS, "", text) for text in page.evaluate(TEXTS))
            assert [text for text in texts if re.search("[A-Za-z]{2}", text)] == []

    click(page, "finish", "dismiss", "stop-office")
    unfold(page, "switches", "settings", "checks", "inside", "charts", "rules", "why")
    check()
    for world in ("service", "water-board", "herd"):
        page.get_by_test_id("world").select_option(world)
        settle(page)
        page.locator("input[data-testid^=switch-]").first.check()
        click(page, "finish")
        check()
    for name, when_whole in VIEWS.items():
        click(page, f"page-{name}")
        page.wait_for_selector(when_whole, state="attached")
        check()
    click(page, "story", "story-do")
    check()
