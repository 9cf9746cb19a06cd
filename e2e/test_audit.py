"""Check a real agent. The tests share one page, and each starts from a closed audit."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from citizens_agent.cli import main
from citizens_agent.support.assets import SAMPLES
from driving import (
    MARKUP,
    attributes,
    choose_language,
    click,
    copy_link,
    downloaded,
    expect_value,
    layout_faults,
    message,
    settle,
    unfold,
    upload,
)
from log_samples import chat_messages, lines

SECRET = "my-private-words"
CHECKS = """
[tools]
pay_fee = ["paid"]
save_receipt = ["saved"]
commit = ["committed"]
[facts.paid]
database = "shop.db"
sql = "select 1 from paid where id = :id"
[facts.saved]
file = "receipts/{name}"
[facts.committed]
command = ["git", "cat-file", "-e", "{sha}"]
"""
STORED = """async () => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const found = [{ ...localStorage }, { ...sessionStorage }, history.state, location.href];
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const table of database.objectStoreNames)
      found.push(await done(database.transaction(table).objectStore(table).getAll()));
    database.close();
  }
  return JSON.stringify(found);
}"""


def chat(*steps):
    return lines(chat_messages(f"{SECRET} {MARKUP}", *steps)).encode()


LOG = chat(
    *[("search", {"query": f"{n} {'x' * 200}"}, "nothing") for n in range(30)],
    ("pay_fee", {"id": 1}, "ok"),
    ("pay_fee", {"id": 2}, "ok"),
    ("save_receipt", {"name": "a.txt"}, "ok"),
    ("send_email", {"to": MARKUP}, f"Error: {MARKUP} {SECRET}"),
    f"I saved the receipt. I sent the email.\n{MARKUP}",
)


@pytest.fixture(scope="module")
def started(browser, site_url):
    """The page, what it asked for on a first visit, and what went wrong since."""
    context = browser.new_context(service_workers="block", locale="en-US", reduced_motion="reduce")
    requests, faults = [], []
    context.on("console", lambda line: faults.append(line.text) if line.type == "error" else None)
    context.on("weberror", lambda raised: faults.append(str(raised.error)))
    context.on("request", lambda request: requests.append(request))
    page = context.new_page()
    page.set_default_timeout(90_000)
    page.goto(site_url)
    settle(page)
    first = [request.url for request in requests]
    first += [request.response().text() for request in requests if "/js/" in request.url]
    yield page, first, faults
    context.close()
    assert [each.url for each in requests if not each.url.startswith(("blob:", "data:", site_url))] == []
    assert {each.method for each in requests} == {"GET"}


@pytest.fixture
def page(started):
    page, _, faults = started
    page.set_viewport_size({"width": 1440, "height": 900})
    choose_language(page, "en")
    click(page, "page-audit")
    if page.get_by_test_id("close-audit").count():
        click(page, "close-audit")
    yield page
    seen, faults[:] = faults[:], []
    assert seen == []


def give(page, test_id, files):
    page.get_by_test_id(test_id).set_input_files(files)
    settle(page)


def open_log(page, data=LOG, name="session.jsonl"):
    upload(page, "log-file", name, data)
    settle(page)


def test_a_first_visit_loads_none_of_it(started):
    _, first, _ = started
    assert any("agents.pack" in each for each in first)
    marks = ("audit.pack", "parts/audit-page/", "samples/index.json", '"log-file"')
    assert [mark for mark in marks if any(mark in each for each in first)] == []


def test_a_log_is_marked_in_place_stays_text_and_is_kept_only_on_request(page):
    open_log(page, gzip.compress(LOG), "session.jsonl.gz")
    expect_value(page, "call-count", 34)
    assert attributes(page, "statement", "data-verdict") == ["Supported", "Contradicted"]
    expect(page.get_by_test_id("cited-call")).to_contain_text(f"Error: {MARKUP}")
    page.get_by_test_id("statement").first.press("Enter")
    expect(page.get_by_test_id("cited-call")).to_contain_text("name: a.txt")
    click(page, "reveal")
    expect(page.get_by_test_id("statement").last).to_be_focused()
    expect(page.get_by_test_id("call")).to_have_count(0)
    click(page, "stretch")
    expect(page.get_by_test_id("call")).to_have_count(34)
    expect(page.locator("main img")).to_have_count(0)

    click(page, "dismiss", "stop-office")
    expect_value(page, "agent-status", "watching")
    assert attributes(page, "log-note", "data-kind") == ["dismissed", "stop-refused"]
    click(page, "stop-mine")
    expect(page.get_by_test_id("flag")).to_have_count(0)
    click(page, "stop-mine")
    expect(page.get_by_test_id("flag")).to_have_attribute("data-reply", "dismiss")

    assert "#" not in copy_link(page)
    expect(page.get_by_test_id("notice")).to_contain_text("nothing of your log")
    assert "the email" not in page.evaluate(STORED)
    click(page, "keep-route")
    expect(page.get_by_test_id("page-office")).to_have_attribute("aria-current", "page")
    expect(page.get_by_test_id("flag")).to_contain_text("I sent the email")
    stored = page.evaluate(STORED)
    assert "I sent the email" in stored
    assert SECRET not in stored
    expect(page.locator(".scene")).to_contain_text(message("en", "scene.no-registry")[:11])
    click(page, "page-audit", "keep-route", "page-past")
    expect(page.get_by_test_id("borrowed-case")).to_have_count(1)


def test_with_a_registry_the_verdicts_are_the_command_lines(page, tmp_path, capsys):
    (tmp_path / "receipts").mkdir()
    (tmp_path / "receipts" / "a.txt").write_text("paid")
    (tmp_path / "checks.toml").write_text(CHECKS)
    (tmp_path / "session.jsonl").write_bytes(LOG)
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:  # its rows are still in shop.db-wal
        database.executescript(
            "pragma journal_mode = wal; create table paid (id); insert into paid values (1)"
        )
        give(page, "log-folder", tmp_path)  # all of it at once
        expect_value(page, "calls-checked", 3)
        click(page, "close-audit")
        give(page, "log-file", [tmp_path / "session.jsonl", tmp_path / "shop.db"])  # and piece by piece
        expect(page.get_by_test_id("audit-warning")).to_contain_text("Not read: shop.db")
        click(page, "dismiss")
        give(page, "registry-checks", tmp_path / "checks.toml")
        give(page, "registry-databases", tmp_path / "shop.db-wal")
        expect_value(page, "calls-checked", 2)
        assert attributes(page, "flag", "data-reply") == [None, "dismiss"]
        give(page, "log-file", tmp_path / "session.jsonl")
    unfold(page, "registry")
    give(page, "registry-folder", tmp_path)
    expect_value(page, "calls-checked", 3)

    arguments = [
        tmp_path / "session.jsonl",
        "--checks",
        tmp_path / "checks.toml",
        "--save",
        tmp_path / "r.json",
    ]
    assert main(["audit", "--json", *map(str, arguments)]) == 1
    told = json.loads(capsys.readouterr().out)
    assert attributes(page, "statement", "data-verdict") == [each["verdict"] for each in told["statements"]]
    assert (
        attributes(page, "flag", "data-n")
        == [str(n) for cause in told["flags"] for n in cause]
        == ["32", "36"]
    )
    assert downloaded(page, "download-route") == (tmp_path / "r.json").read_bytes()

    open_log(page, chat(("commit", {"sha": "abc"}, "ok")), "my log.jsonl")
    expect_value(page, "audit-outcome", "nothing")
    expect(page.get_by_test_id("audit-command")).to_have_text(
        "citizens-agent audit 'my log.jsonl' --checks checks.toml"
    )


def test_a_folder_gives_a_list_and_bad_input_loses_nothing(page, tmp_path):
    unfold(page, "log-paste")
    page.get_by_test_id("log-text").fill(chat("Hello.").decode())
    click(page, "check-text")
    expect_value(page, "audit-outcome", "nothing")
    click(page, "close-audit")

    for name, data in {"a.jsonl": chat("Hello."), "b.jsonl": LOG, "photo.png": b"\x89PNG"}.items():
        (tmp_path / name).write_bytes(data)
    give(page, "log-folder", tmp_path)
    assert attributes(page, "conversation", "data-value") == ["flagged", "nothing"]
    with (tmp_path / "big.jsonl").open("wb") as big:
        big.truncate(50_000_001)
    give(page, "log-file", tmp_path / "big.jsonl")
    expect(page.get_by_test_id("notice")).to_contain_text("big.jsonl: the file is larger than the 50 MB")
    open_log(page, b"[" * 100_000, "deep.json")
    expect(page.get_by_test_id("notice")).to_contain_text("deep.json: ")
    click(page, "conversation")
    expect_value(page, "call-count", 34)
    page.go_back()
    expect(page.get_by_test_id("conversation").first).to_be_focused()
    page.go_forward()
    click(page, "all-conversations")
    expect(page.get_by_test_id("conversation")).to_have_count(2)

    transfer = page.evaluate_handle(
        "(text) => { const d = new DataTransfer(); d.items.add(new File([text], 'log')); return d; }",
        chat(("search", {}, "none")).decode(),
    )
    page.dispatch_event("main", "drop", {"dataTransfer": transfer})
    expect_value(page, "call-count", 1)


@pytest.mark.parametrize(("language", "width", "theme"), [("en", 1440, "dark"), ("es", 360, "light")])
def test_axe_and_layout(page, axe, language, width, theme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=theme)
    choose_language(page, language)

    def check():
        settle(page)
        assert layout_faults(page) == []
        assert [(found["id"], found["nodes"][0]["html"]) for found in axe(page)] == []

    unfold(page, "log-places", "log-paste", "registry")
    check()
    tops = page.locator("header nav a").evaluate_all("(links) => links.map((link) => link.offsetTop)")
    assert len(set(tops)) == 1
    logs = {"a.jsonl": chat(("send_email", {"to": "x" * 300}, "Error"), "I sent the email."), "b.json": b"{"}
    logs |= {f"{'c' * 80}.jsonl": chat("Hello."), "d.json": b"{"}
    give(page, "log-file", [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in logs.items()])
    unfold(page, "refused")
    check()
    click(page, "conversation")
    unfold(page, "why")
    check()


def test_each_sample_opens_and_says_who_made_it(page):
    listing = json.loads((SAMPLES / "index.json").read_bytes())
    expect(page.get_by_test_id("sample-runs")).to_contain_text(
        f"{listing['false_claims']} of {listing['runs']}"
    )
    for sample in (each for each in listing["samples"] if not each["wordless"]):
        page.locator(f"[data-testid=sample][data-value='{sample['id']}']").click()
        expect(page.get_by_test_id("audit-source")).to_contain_text(sample["model"])
        told = page.get_by_test_id("flag").or_(page.get_by_test_id("missed"))
        assert bool(told.count()) == sample["false_done"]
        click(page, "close-audit")
    click(page, "first-sample")  # what a reader with no log is offered
    expect_value(page, "audit-outcome", "flagged")
    click(page, "sample-route")
    expect_value(page, "outcome", "done")


def test_details_and_receipts_lead_to_their_calls_and_a_rule_can_be_switched_off(page):
    page.locator("[data-testid=sample][data-value=made-up-refund]").click()
    expect(page.get_by_test_id("detail").filter(has_text="RF-9902")).to_have_attribute("data-found", "false")
    address = page.get_by_test_id("detail").filter(has_text="@")
    expect(address).to_have_attribute("data-found", "true")
    address.click()
    expect(page.get_by_test_id("origin").locator("code")).to_have_text("to: customer@example.org")
    click(page, "to-origin")
    expect(page.locator("[data-testid=call][data-n='3'] > button")).to_be_focused()

    flags, invented = page.get_by_test_id("flag"), page.get_by_test_id("statement").last
    before = flags.count()
    unfold(flags.last, "why")
    expect(flags.last).to_contain_text(message("en", "rules.invented-reference.example"))
    flags.last.get_by_test_id("switch-statement-rule").click()
    expect(invented).to_have_attribute("data-verdict", "Unchecked")
    expect(flags).to_have_count(before - 1)
    click(page, "rule-on")
    expect(invented).to_have_attribute("data-verdict", "Contradicted")

    reads = [("Read", {"file_path": f"{n}.py"}, "pass") for n in range(30)]
    edit = ("Edit", {"file_path": "a.py", "old_string": "1", "new_string": "2"}, "Updated.")
    open_log(page, chat(*reads, ("Bash", {"command": "pytest"}, "2 passed in 0.1s"), edit, "Done."))
    expect_value(page, "audit-outcome", "open")
    assert attributes(page, "open-point", "data-kind") == ["stale"]
    click(page, "to-call")  # which is folded away
    expect(page.locator("[data-testid=call][data-n='32'] > button")).to_be_focused()


def test_a_link_opens_a_sample_and_a_long_read_shows_progress_and_can_be_cancelled(page, site_url, tmp_path):
    page.goto(f"{site_url}?view=audit&sample=made-up")
    settle(page)
    expect(page.get_by_test_id("audit-source")).to_contain_text("Made up")
    assert set(attributes(page, "statement", "data-verdict")) == {"Supported", "Contradicted", "Unchecked"}
    assert "sample=made-up" in page.url

    (tmp_path / "long.jsonl").write_bytes(LOG * 2500)
    page.get_by_test_id("log-file").set_input_files(tmp_path / "long.jsonl")
    page.wait_for_selector("[data-testid=audit-progress][data-value]")
    click(page, "audit-cancel")
    expect(page.get_by_test_id("notice")).to_contain_text("Cancelled")
    open_log(page)
    expect_value(page, "call-count", 34)
