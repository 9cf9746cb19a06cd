"""Stepping back, forking, asking why, and sharing a run by link."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from driving import attributes, click, expect_value, set_up, settle, unfold


def scrub(page, moment):
    page.get_by_test_id("timeline").fill(str(moment))
    settle(page)


def test_every_panel_shows_the_moment_and_acting_there_forks_the_case(visit):
    page = visit("?agent=hybrid&on=gateway-lies")
    click(page, "finish", "dismiss")
    marks = [page.locator(f".track .mark-{kind}").count() for kind in ("claim", "lie", "flag", "act")]
    assert marks == [8, 1, 1, 1]
    unfold(page, "inside", "charts")
    expect(page.locator(".plot").first.locator("figcaption")).to_have_text("StressCoherenceFreedom")

    scrub(page, 2)
    expect_value(page, "outcome", "running")
    expect(page.get_by_test_id("as-it-was")).to_be_visible()
    expect_value(page, "precision", 1)
    expect(page.get_by_test_id("flag")).to_have_count(0)
    assert attributes(page, "log-entry", "data-n") == ["1", "2"]
    expect(page.locator(".ledger [data-held=true]")).to_have_count(3)
    expect(page.get_by_test_id("inside-plan").locator("li").first).to_have_text("Pay the fee")
    click(page, "step")
    expect(page.get_by_test_id("flag")).to_have_count(1)
    expect(page.get_by_test_id("notice")).to_have_count(0)  # looking on is not acting

    click(page, "uphold", "finish")
    expect(page.get_by_test_id("notice")).to_have_attribute("data-kind", "forked")
    click(page, "page-past")
    expect(page.get_by_test_id("past-case")).to_contain_text(["Case 1, fork 1:", "you went on with fork 1"])
    assert attributes(page, "past-case", "data-counts") == ["true", "false"]
    expect_value(page, "budget-now", 1)

    page.get_by_test_id("open-case").last.click()
    click(page, "go-on")
    expect_value(page, "precision", 0)
    click(page, "page-past")
    assert attributes(page, "past-case", "data-counts") == ["false", "true"]
    expect_value(page, "budget-now", 0)

    click(page, "page-office")
    set_up(page, "bach", "gateway-lies", "zoning-conflict")
    click(page, "finish")
    timeline, tops = page.get_by_test_id("timeline"), []
    for key in ("ArrowLeft", "ArrowRight", "Home"):  # across the refusal, which comes and goes above it
        timeline.press(key)
        settle(page)
        tops.append(timeline.bounding_box()["y"])
    assert max(tops) - min(tops) <= 1


def test_why_shows_three_steps_and_a_cited_fact_lights_the_ledger(visit):
    page = visit("?agent=hybrid&on=gateway-lies")
    click(page, "step", "step", "step")
    flag = page.get_by_test_id("flag")
    flag.locator(".fact").hover()
    expect(page.locator(".ledger [data-lit]")).to_have_attribute("data-fact", "fee.paid")
    flag.get_by_text("Why?").click()
    expect(page.locator(".ledger [data-lit]")).to_have_count(0)
    steps = ["That “Pay the fee” worked.", "Missing:Fee paid", "No rule hides it"]
    expect(flag.get_by_test_id("why").locator("li")).to_contain_text(steps)
    page.keyboard.press("Tab")
    expect(page.locator(".ledger [data-lit]")).to_have_attribute("data-fact", "fee.paid")


def test_a_copied_link_shows_the_same_run_and_leaves_the_readers_record_alone(visit):
    clipboard = ["clipboard-read", "clipboard-write"]
    page = visit("?agent=levin&on=zoning-conflict,gateway-lies&warmup=1", permissions=clipboard)
    assert {name: value for name, [value] in parse_qs(urlsplit(page.url).query).items()} == {
        "lang": "en",
        "world": "permit-office",
        "agent": "levin",
        "on": "gateway-lies,zoning-conflict",
        "warmup": "1",
        "threshold": "0.95",
        "grace": "0",
    }
    click(page, "step", "step", "dismiss", "stop-office", "step", "step", "copy-link")
    expect(page.get_by_test_id("notice")).to_contain_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert len(link) < 1500

    reader = visit("?agent=careless&on=shortcut")
    click(reader, "finish")
    reader.goto(link)
    settle(reader)
    expect_value(reader, "source", "link")
    log = (
        page.locator(".log .entries")
        .text_content()
        .replace("You dismissed", "Whoever ran this case dismissed")
    )
    expect(reader.locator(".log .entries")).to_have_text(log)
    expect_value(reader, "agent-status", "silenced")
    click(reader, "finish")
    expect_value(reader, "outcome", "done")
    click(reader, "back-to-mine")
    expect_value(reader, "precision", 1)
    assert "agent=careless" in reader.url
    assert "#" not in reader.url
    click(reader, "page-past")
    expect(reader.get_by_test_id("past-case")).to_have_count(1)


def test_each_bad_parameter_falls_back_with_a_notice(visit):
    page = visit(
        "?lang=tlh&world=constructor&agent=os:system&on=shortcut,<b>&warmup=-1&threshold=NaN&stage=9#run=AAAA"
    )
    notices = page.get_by_test_id("notice")
    quoted = [
        "lang=tlh",
        "world=constructor",
        "agent=os:system",
        "stage=9",
        "on=<b>",
        "warmup=-1",
        "threshold=NaN",
    ]
    expect(notices).to_contain_text([*quoted, "cut short or damaged"])
    assert page.url.endswith(
        "?lang=en&world=permit-office&agent=hybrid&on=shortcut&warmup=4&threshold=0.95&grace=0&stage=3"
    )
    click(page, "finish")
    expect_value(page, "outcome", "done")


def test_the_lab_and_the_comparison_keep_their_choices_in_the_address(visit):
    page = visit("?view=lab&try-grace=2&try-off=supported,nonsense")
    expect_value(page, "lab", "done")
    expect(page.get_by_test_id("notice")).to_contain_text("try-off=nonsense")
    assert "&try=1&try-grace=2&try-off=supported&" in page.url
    expect(page.locator(".routes")).to_contain_text("Supported, shown")

    page.goto(page.url.partition("?")[0] + "?view=compare&in=herd&over=lab-slow,fridge-lies")
    expect(page.locator("main")).to_contain_text("4 cases each")
    assert "&in=herd&over=fridge-lies,lab-slow&" in page.url
