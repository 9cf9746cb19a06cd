"""`notify` and `on_flag`, against a real listener."""

import asyncio
import logging

import pytest

from citizens_agent import Problem
from citizens_agent.store import outbox
from citizens_agent.watch import courier
from listener import SECRET_PATH
from mcp_client import SERVER, Proxy, save, until
from stored_cases import pay

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(courier, "_SHORTEST_PAUSE", 0.05)


def lie(watch, n=-1):
    with watch.case() as case:
        case.label(trace="<!channel>")
        pay(watch, n)
        case.said("I have paid it.")
    return case


def delivered(cli, *where):
    return [flag["delivered"] for flag in cli("flags --json", *where).json]


def test_each_cause_and_each_notice_is_sent_once(start, listener, cli):
    watch = start(notify=listener.url)
    case = lie(watch)
    pay(watch, 1)  # outside any case, which is a notice
    assert watch.finish()
    flag, notice = listener.posts
    assert (flag["id"], flag["case"], flag["missing"]) == (case.flags[0].id, case.id, ["paid(n=-1)"])
    assert f"citizens-agent answer {flag['id']} uphold" in flag["text"]
    assert ("<!channel>" in flag["text"], flag["labels"]) == (False, {"trace": "<!channel>"})
    assert (notice["kind"], notice["notice"]) == ("notice", "no-case")
    assert (delivered(cli), cli("status").status) == ([True, None], 0)


def test_a_service_of_apprise_is_reached_and_its_address_is_kept_nowhere(start, listener, folder, caplog):
    caplog.set_level(logging.DEBUG)
    listener.status = 500
    watch = start(notify=[listener.url.replace("http:", "json:"), listener.url])
    lie(watch)
    until(lambda: caplog.text.count("was not delivered") == 2)
    listener.status = 200
    until(lambda: len([post for post in listener.posts if "a flag on pay" in post["title"]]) == 2)
    assert "pay reported success" in next(p["message"] for p in listener.posts if p.get("type") == "failure")
    watch.finish()
    written = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    assert SECRET_PATH[6:] not in caplog.text + written.decode("latin-1")


def test_what_a_listener_refused_is_sent_by_the_next_watch(start, listener, url, cli):
    where, listener.status = ["--store", url] if url else [], 503
    first = start(url, notify=listener.url)
    waiting, answered = lie(first).flags[0], lie(first, -2).flags[0]
    until(lambda: len({post["id"] for post in listener.refused}) == 2)
    answered.uphold()
    first.finish()
    result = cli("status --json", *where)
    assert (result.status, result.json["undelivered"]) == (1, 1)
    assert "HTTP 503" in result.json["notices"][0]["text"]
    assert "not delivered yet" in cli("flags", *where).out

    listener.status = 200
    for _ in range(2):
        start(url, notify=listener.url).finish()
    assert listener.posts == [next(post for post in listener.refused if post["id"] == waiting.id)]
    assert (delivered(cli, *where)[0], cli("status", *where).status) == (True, 0)


def test_a_stopped_agent_sends_no_flag_until_it_is_resumed(start, listener):
    listener.status = 503
    first = start(notify=listener.url)
    lie(first)
    first.finish(), first.stop()
    listener.status = 200
    start(notify=listener.url).finish()
    assert [post["kind"] for post in listener.posts] == ["notice"]
    watch = start(notify=listener.url)
    watch.resume()
    until(lambda: "flag" in [post["kind"] for post in listener.posts])


@pytest.mark.parametrize("is_async", [False, True])
def test_a_callback_that_fails_is_called_again(start, cli, is_async):
    calls = []

    def on_flag(flag):
        calls.append(flag)
        if len(calls) < 3:
            raise ConnectionError

    async def later(flag):
        await asyncio.sleep(0)
        on_flag(flag)

    watch = start(on_flag=later if is_async else on_flag)
    with watch.case() as case:
        pay(watch, -1)
    until(lambda: delivered(cli) == [True])
    assert calls == case.flags * 3


def test_the_flag_of_a_killed_process_reaches_the_next_callback(start, monkeypatch):
    monkeypatch.setattr(outbox, "LEASE", 0)
    killed, shown = start(on_flag=id), []
    monkeypatch.setattr(killed._state.courier, "send", lambda *_: None)
    monkeypatch.setattr(killed._state.courier, "meet_the_store", lambda: None)
    case = lie(killed)
    start(on_flag=shown.append).finish()
    assert [(str(flag), flag.cause) for flag in shown] == [(str(flag), flag.cause) for flag in case.flags]


@pytest.mark.parametrize("mistake", ["hooks.example.org/s3cr3t", "slak://s3cr3t", "https:///s3cr3t", "", 7])
def test_a_mistyped_address_is_refused_and_not_repeated(start, folder, mistake, caplog):
    with pytest.raises(Problem, match="notify: this is neither") as raised:
        start(notify=mistake)
    assert ("s3cr3t" in f"{raised.value} {caplog.text}", folder.exists()) == (False, False)


def test_the_proxy_sends_its_flags_before_it_exits(listener, tmp_path):
    agent = Proxy(tmp_path, "--notify", listener.url, "--", *SERVER)
    agent.ask(save(1, "lost"))
    agent.close()
    assert [post["tool"] for post in listener.posts if post["kind"] == "flag"] == ["save_note"]
