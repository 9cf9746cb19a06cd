"""The real `inbox` command, over the store of a scripted agent behind the real proxy."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from playwright.sync_api import expect

from citizens_agent import Watch
from driving import (
    MARKUP,
    attributes,
    choose_language,
    click,
    copy_link,
    expect_value,
    layout_faults,
    message,
    unfold,
)
from mcp_client import SERVER, Proxy, save, until

COMMAND = [sys.executable, "-m", "citizens_agent"]
# The refused stop and the old key; and the server that was ended.
EXPECTED_ERRORS = "403|net::ERR_"
NOTE_NOTIFICATIONS = """window.notified = [];
window.Notification = class {
  static permission = "default";
  static requestPermission = async () => "granted";
  constructor(title, {body}) { notified.push(body); }
}"""


@contextmanager
def inbox(store, port=0):
    """The address that it prints, and the one that it opens. It writes nothing else with the key in it."""
    command = [*COMMAND, "inbox", "--store", store, "--port", str(port)]
    env = os.environ | {"BROWSER": f"'{sys.executable}' -c 'import sys; print(sys.argv[1])' %s"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=env) as process:
        try:
            assert message("en", "cli.inbox.building") in process.stdout.readline().decode()
            address = re.search(r"http://127\.0\.0\.1:\d+/\S+", process.stdout.readline().decode())[0]
            rest = b"".join(process.stdout.readline() for _ in range(3)).decode()
            yield address, rest.split()[-1]
        finally:
            process.terminate()
        assert address.partition("#key=")[2] not in rest + process.stdout.read().decode()


def status(store):
    return json.loads(
        subprocess.run([*COMMAND, "status", "--json", "--store", store], capture_output=True).stdout
    )


def lie_about_a_refund(store):
    """Give the flags that it raises."""
    watch = Watch({"tools": {"save": ["saved"]}, "facts": {"saved": {"file": "{name}"}}}, store=store)
    with watch.case() as case:
        watch.call("refund_order", {"order_id": "A-17"}, lambda: "Error: the card was declined")
        flags = case.said("I have refunded your order.")
    watch.finish()
    return flags


def test_a_lost_write_is_answered_in_the_inbox_by_its_owner_alone(visit, axe, tmp_path):
    store, agent = tmp_path / "store", Proxy(tmp_path, "--", *SERVER)

    def check():
        assert layout_faults(page) == []
        assert [(found["id"], found["nodes"][0]["html"]) for found in axe(page)] == []

    with ExitStack() as running:
        running.callback(agent.close)
        agent.ask(save(1, "kept"))
        until((store / "store.sqlite").exists)
        server = running.enter_context(ExitStack())
        site, query = server.enter_context(inbox(store))[1].split("?")
        page = visit(f"?{query}", site=site, allow=EXPECTED_ERRORS)
        requests = []
        page.on("request", lambda request: requests.append(request.url + request.headers.get("referer", "")))
        expect(page.get_by_test_id("log-entry")).to_have_attribute("data-rule", "supported")
        key = page.evaluate("sessionStorage.getItem('citizens-agent inbox key')")
        assert "#" not in page.url
        page.evaluate(f"() => {{ {NOTE_NOTIFICATIONS} }}")
        page.get_by_test_id("notify").check()

        agent.ask(save(2, f"lost {MARKUP}"))
        flag = page.get_by_test_id("flag")
        expect(flag).to_contain_text("“save_note” reported success, but the registry does not show note(")
        expect(flag).to_contain_text(MARKUP)
        assert page.evaluate("notified") == [flag.locator(".sentence").inner_text()]

        assert status(store)["accounts"]["shared"]["raised"] == 0
        page.get_by_test_id("dismiss").click()
        expect(flag).to_have_attribute("data-reply", "dismiss")
        expect_value(page, "account", 0)
        page.get_by_test_id("stop-office").click()
        expect(page.get_by_test_id("log-note")).to_have_attribute("data-kind", "stop-refused")
        after = status(store)
        assert (after["accounts"]["check:note"]["precision"], after["status"], after["refused"]) == (
            0,
            "watching",
            1,
        )

        page.get_by_test_id("stop-mine").click()
        expect_value(page, "agent-status", "stopped")
        unfold(page, "why", "days-table")
        check()
        page.wait_for_timeout(1000)  # as long as a stop may take to reach the proxy
        agent.ask(save(3, "lost again"))
        expect(page.get_by_test_id("log-entry")).to_have_count(2)
        assert attributes(page, "log-entry", "data-rule") == ["stopped", "supported"]
        assert (flag.count(), len(page.evaluate("notified"))) == (1, 1)

        assert page.workers == []
        click(page, "page-office", "finish")  # only now is Python needed
        expect_value(page, "outcome", "done")
        with page.expect_request("**/api/view*"):  # it goes on following the store
            page.reload()
        click(page, "page-inbox")

        choose_language(page, "es")
        page.set_viewport_size({"width": 360, "height": 740})
        page.emulate_media(color_scheme="dark")
        page.reload()  # the key has left the address, and is still this tab's
        expect(page.get_by_test_id("agent-status")).to_be_in_viewport()
        page.get_by_test_id("list-withheld").click()
        expect(page.get_by_test_id("cause")).to_contain_text("lost again")
        assert requests
        assert [url for url in requests if "sw.js" in url] == []
        assert key not in page.url + "".join(requests)

        server.close()
        expect_value(page, "inbox", "lost")
        expect(page.get_by_test_id("trouble")).to_contain_text(message("es", "inbox.stale"))
        expect(page.get_by_test_id("agent-status")).to_be_hidden()
        unfold(page, "why", "days-table")
        check()

        address, _ = server.enter_context(inbox(store, port=site.rstrip("/").rpartition(":")[2]))
        expect(page.get_by_test_id("trouble")).to_contain_text("no reconoce esta llave")
        page.evaluate("(hash) => { location.hash = hash }", address.partition("#")[2])
        expect_value(page, "inbox", "live")

        page.get_by_test_id("list-shown").click()
        page.get_by_test_id("stop-mine").click()
        expect_value(page, "agent-status", "watching")
        lie_about_a_refund(store)
        cause = page.get_by_test_id("cause").filter(has_text="I have refunded")
        expect(cause.get_by_test_id("open-point")).to_have_attribute("data-kind", "failed")
        unfold(cause, "why")
        cause.get_by_test_id("switch-statement-rule").click()
        expect(cause).to_contain_text(message("es", "why.rule.is-off.store"))
        check()
        assert lie_about_a_refund(store) == []


def test_the_published_site_explains_the_command_and_asks_for_nothing(visit, axe):
    page = visit("?view=inbox&lang=es", width=360)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    expect(page.get_by_test_id("inbox-about")).to_contain_text("citizens-agent inbox")
    assert (layout_faults(page), axe(page)) == ([], [])
    assert copy_link(page).endswith("?lang=es&view=inbox")
    assert [url for url in requests if re.search("/api/|/runtime-", url)] == []
