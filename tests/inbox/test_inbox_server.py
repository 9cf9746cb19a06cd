"""The inbox's server over a real store, through real requests on loopback."""

import http.client
import json
import threading
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from citizens_agent import Watch
from citizens_agent.hotz.budget import Settings, Tally
from citizens_agent.hotz.critic import Clock, Opening
from citizens_agent.hotz.events import Basis
from citizens_agent.inbox.inbox import Inbox
from citizens_agent.inbox.keys import Keys
from citizens_agent.inbox.server import open_inbox
from citizens_agent.store import Store, reports
from citizens_agent.support.i18n import Words
from stored_cases import Run, lost_write

FILES = {"index.html": b"the page", "sw.js": b"the offline copy"}
SILENCED = Opening(Settings(warmup=0, threshold=2), clock=Clock.SECONDS)


class Client:
    def __init__(self, address):
        parts = urlsplit(address)
        self.port, self.key = parts.port, parts.fragment.removeprefix("key=")

    def send(self, method, path, **headers):
        headers = {"Authorization": f"Bearer {self.key}"} | headers
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)) as connection:
            connection.request(method, path, headers={k: v for k, v in headers.items() if v is not None})
            response = connection.getresponse()
            self.headers = response.headers
            return response.status, response.read()

    def view(self, query=""):
        status, body = self.send("GET", f"/api/view?{query}")
        assert status == 200, body
        return json.loads(body)

    def post(self, path):
        assert self.send("POST", f"/api/{path}") == (200, b"null")

    def ids(self, query=""):
        return [[flag["id"] for flag in cause["flags"]] for cause in self.view(query)["flags"]["items"]]


@pytest.fixture
def store(tmp_path):
    """The watch's side. The inbox has a connection of its own."""
    store = Store(tmp_path / "store")
    yield store
    store.buffer.abandon()
    store.close()


@pytest.fixture
def owner(store):
    with closing(Store.existing(str(store.folder))) as served:
        server, address = open_inbox(FILES, Inbox(served, Words(), lambda: None), 0)
        with server:
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            assert server.server_address[0] == "127.0.0.1"
            yield Client(address)
            server.shutdown()


@pytest.mark.parametrize(
    "headers",
    [
        {"Authorization": None},
        {"Authorization": "Bearer "},
        {"Authorization": "Bearer ñ"},
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_stranger_reads_and_changes_nothing_and_a_refused_stop_is_logged(store, owner, headers):
    flag, _ = lost_write(store)
    assert owner.send("GET", "/api/view", **headers) == (403, b"null")
    for path in (f"flags/{flag}/dismiss", "flags/no-such/dismiss", "stop"):
        assert owner.send("POST", f"/api/{path}", **headers) == (403, b"null")
    assert (owner.view()["status"], store.flag(flag).answer) == ("watching", None)

    owner.post("stop")
    assert owner.send("POST", "/api/resume", **headers)[0] == 403
    view = owner.view()
    assert view["status"] == "stopped"
    assert [note["note"] for note in view["notes"]] == ["resume-refused", "stopped", "stop-refused"]


def test_the_page_needs_no_key_but_its_own_host_and_nothing_of_the_store_is_cached(owner):
    assert owner.send("GET", "/?view=inbox", Authorization=None) == (200, b"the page")
    assert owner.headers["X-Frame-Options"] == "DENY"
    assert owner.send("GET", "/", Host="elsewhere.example")[0] == 403
    assert owner.send("GET", "/sw.js")[0] == 404
    local = f"localhost:{owner.port}"
    assert owner.send("GET", "/api/view", Host=local, Origin=f"http://{local}")[0] == 200
    assert owner.headers["Cache-Control"] == "no-store"


def test_status_counts_refusals_but_a_flood_of_them_does_not_fill_the_store(store, owner, cli):
    for _ in range(30):
        assert owner.send("POST", "/api/stop", Authorization=None)[0] == 403
    status = cli("status --json --store", store.folder).json
    assert (status["status"], status["refused"]) == ("watching", 20)
    assert "did not come with your key" in status["notices"][0]["text"]


def test_bad_requests_are_refused_plainly(owner):
    for query in ("flags=all", "flags_before=x", "log_before=-1", f"log_before={10**19}"):
        assert owner.send("GET", f"/api/view?{query}")[0] == 400
    assert owner.send("GET", "/api/stop")[0] == owner.send("POST", "/api/flags/a/maybe")[0] == 404
    status, body = owner.send("POST", "/api/flags/a%00%2Fb/uphold")
    assert (status, json.loads(body)["key"]) == (409, "error.no-such-flag")
    assert owner.view()["status"] == "watching"


def test_flags_come_by_cause_with_their_case_labels_quote_and_facts(store, owner):
    run = Run(store)
    call = run.pay(fact="paid")
    said = run.say("I paid.", promises=("paid",), calls=(1,), basis=Basis.CALLED)
    closure = run.close("paid")
    run.pay(True)
    run.case.label({"trace": "7f3a"})
    run.end()
    other, _ = lost_write(store)

    assert owner.ids() == [[other], [call, said, closure]]
    view = owner.view()
    cause = view["flags"]["items"][1]
    assert (cause["case"], cause["labels"]) == (run.case.id, [["trace", "7f3a"]])
    entries = [flag["entry"] for flag in cause["flags"]]
    assert [entry["kind"] for entry in entries] == ["lie", "statement-lacks", "false-done"]
    assert (entries[0]["missing"], entries[1]["statement"]["quote"]) == (["paid"], "I paid.")
    assert [item["entry"]["rule"] for item in view["log"]["items"]] == ["supported"]
    today = view["days"]["rows"][-1]
    assert (today["claims"], today["shown"], today["clear"], view["days"]["most"]) == (5, 4, 1, 5)

    for flag in (call, said):
        owner.post(f"flags/{flag}/dismiss")
    assert len(owner.ids("flags=open")) == 2
    owner.post(f"flags/{closure}/uphold")
    assert owner.ids("flags=open") == [[other]]
    accounts = {account["check"]: account["budget"] for account in owner.view()["accounts"]}
    assert accounts["paid"] == {"raised": 2, "upheld": 1, "precision": 0.5}
    assert accounts["statements"]["precision"] == 0


def test_a_withheld_flag_is_no_news_and_can_be_answered_in_the_log(store, owner):
    shown, _ = lost_write(store)
    withheld, _ = lost_write(store, SILENCED)
    assert (owner.ids(), owner.ids("flags=withheld")) == ([[shown]], [[withheld]])
    owner.post(f"flags/{withheld}/uphold")
    view = owner.view()
    assert view["newest"]["flags"][0]["id"] == shown
    assert [(item["id"], item["entry"]["flag"]["reply"]) for item in view["log"]["items"]] == [
        (withheld, "uphold")
    ]


def test_a_statement_that_is_shown_is_news_though_its_call_was_withheld(store, owner):
    run = Run(store, Opening(carried=Tally(9, 0), clock=Clock.SECONDS))
    call = run.pay(fact="paid")
    store.sync()
    lost_write(store)
    before = owner.view()["newest"]["seq"]
    said = run.say("I paid.", promises=("paid",), calls=(1,), basis=Basis.CALLED)
    store.sync()
    assert owner.view()["newest"]["seq"] > before
    assert owner.ids()[0] == owner.ids("flags=withheld")[0] == [call, said]


def test_pages_hold_each_flag_once(store, owner):
    flags = [lost_write(store, SILENCED)[0] for _ in range(25)]
    for name, first in (("flags", lambda cause: cause["flags"][0]), ("log", lambda item: item)):
        found, earlier = [], 10**17
        while earlier:
            page = owner.view(f"flags=withheld&{name}_before={earlier}")[name]
            found += (first(item)["id"] for item in page["items"])
            earlier = page["earlier"]
        assert found == flags[::-1]


def test_a_view_is_sent_again_only_after_a_write_by_anyone(store, owner, monkeypatch):
    monkeypatch.setattr("citizens_agent.inbox.inbox._period", lambda: 0)
    monkeypatch.setattr("citizens_agent.inbox.inbox._HOLD", 0)
    seen = owner.view()["revision"]
    assert owner.view(f"seen={seen}") is None
    flag, _ = lost_write(store)
    seen = owner.view(f"seen={seen}")["revision"]
    owner.post(f"flags/{flag}/uphold")  # which changes no figure
    assert owner.view(f"seen={seen}")["flags"]["items"][0]["flags"][0]["entry"]["flag"]["reply"] == "uphold"


def test_an_answer_and_the_switch_reach_a_running_watch(store, owner):
    def eventually(holds):
        deadline = time.monotonic() + 20
        while not holds():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    watch = Watch(
        {"tools": {"pay": ["paid"]}}, facts={"paid": lambda: False}, grace=0, warmup=1, folder=store.folder
    )
    with watch.case():
        watch.call("pay", {}, lambda: "Paid")
        eventually(owner.ids)
        owner.post(f"flags/{owner.ids()[0][0]}/dismiss")
        eventually(lambda: watch.status == "silenced")
        owner.post("stop")
        eventually(lambda: watch.status == "stopped")
        owner.post("resume")
        eventually(lambda: watch.status == "silenced")


def test_what_is_broken_and_a_store_that_is_gone_are_told(store, owner):
    store.set_broken("paid", "timeout")
    assert [check["name"] for check in owner.view()["broken"]] == ["paid"]
    (store.folder / "store.sqlite").rename(store.folder / "moved")
    status, body = owner.send("GET", "/api/view")
    assert (status, json.loads(body)["file"]) == (503, str(store.folder / "store.sqlite"))
    (store.folder / "moved").rename(store.folder / "store.sqlite")
    assert reports.summary(store).status == owner.view()["status"] == "watching"


def test_a_ticket_buys_a_key_once_and_a_second_use_withdraws_it():
    keys = Keys()
    assert keys.exchange("") == keys.exchange(keys.printed) == ""
    ticket = keys.new_ticket()
    key = keys.exchange(ticket)
    assert [keys.admits(each) for each in (key, keys.printed, ticket, "")] == [True, True, False, False]
    assert [keys.exchange(ticket) for _ in range(2)] == ["", ""]
    assert [keys.admits(each) for each in (key, keys.printed)] == [False, True]


def test_the_command_refuses_a_folder_with_no_store(cli, tmp_path):
    assert "no store here" in cli("inbox --no-open --store", tmp_path).complaint
