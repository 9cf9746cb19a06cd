import re
import tomllib

import pytest

from citizens_agent.checks.facts import CheckSet
from citizens_agent.checks.load import load_checks
from citizens_agent.connect.proxy.draft import drafted
from citizens_agent.connect.proxy.session import ProxySession, ProxySetup, Watcher
from citizens_agent.support.i18n import Words
from citizens_agent.watch.runner import CaseRunner
from mcp_client import SERVER, message, save, until, verdicts


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["proxy"], "name one server"),
        (["draft", "--url", "http://127.0.0.1/", "--", "x"], "name one server"),
        (["draft", "--url", "localhost:80"], "http://"),
        (["draft", "--", "no-such-program"], "no-such-program"),
        (["draft", "--", SERVER[0], "-c", ""], "it stopped first"),
        (["proxy", "--checks", "filesytem", "--", "x"], "filesystem"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    assert cause in cli(*arguments).complaint


def test_a_draft_loads_as_it_is_and_with_its_guess(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    draft = cli("draft", "--", *SERVER).out
    assert not load_checks(tomllib.loads(draft)).checks
    (tmp_path / "draft.toml").write_text(draft, "utf-8")
    assert "has no check" in cli("check draft.toml").out
    first_tool = draft[draft.index("version") : draft.index('[tools."wipe"]')]
    checks = load_checks(tomllib.loads(re.sub("(?m)^# ", "", first_tool)))
    assert checks.checks["save_note.record"].source.tool == "get_note"
    assert "tools/call" not in (tmp_path / "received").read_text()


def test_a_draft_guesses_that_a_new_records_id_is_in_the_result():
    by_id = {"properties": {"ticket_id": {}}, "required": ["ticket_id"]}
    tools = [{"name": "get_ticket", "inputSchema": by_id}, {"name": "create_ticket"}, {"name": "refund"}]
    draft = "\n".join(drafted(tools, Words()))
    found = tomllib.loads(re.sub("(?m)^# ", "", draft[draft.index("version") :]))
    assert found["tools"]["create_ticket"]["with"] == {"ticket_id": "result.id"}
    assert found["facts"]["create_ticket.record"]["tool"] == "get_ticket"
    assert found["facts"]["refund.record"] == {}


def test_a_check_gets_the_default_that_the_server_lists(tmp_path):
    checks = {"tools": {"save": ["note"]}, "facts": {"note": {"file": f"{tmp_path}/{{name}}", "grace": 0}}}
    setup = ProxySetup(lambda: load_checks(checks), str(tmp_path / "store"), 60, "notes", Words())
    session = ProxySession(Watcher(setup), None)
    tools = [{"name": "save", "inputSchema": {"properties": {"name": {"default": "untitled"}}}}]
    session.from_client([message(1, "tools/list")])
    session.from_server([{"id": 1, "result": {"tools": tools}}])
    session.from_client([message(2, "tools/call", name="save")])
    session.from_server([{"id": 2, "result": {"content": []}}])
    session.end_case()
    assert verdicts(tmp_path) == [["Contradicted"]]


def test_a_tools_name_stays_text_in_a_draft():
    name = 'x"]\n[facts.run]\ncommand = ["y"]'
    draft = "\n".join(drafted([{"name": name, "inputSchema": {"properties": {name: {}}}}], Words()))
    assert tomllib.loads(draft).keys() == {"version", "tools"}


def test_an_exception_in_the_critic_is_told_once(tmp_path, monkeypatch, caplog):
    session = ProxySession(Watcher(ProxySetup(CheckSet, str(tmp_path), 60, "notes", Words())), None)
    monkeypatch.setattr(CaseRunner, "begin", lambda *_: 1 / 0)
    session.from_client([save(1, "a"), save(2, "b")])
    session.end_case()
    assert ["ZeroDivisionError" in message for message in caplog.messages] == [True]


def test_a_client_that_never_pauses_gets_a_new_case_now_and_then(tmp_path, monkeypatch):
    monkeypatch.setattr("citizens_agent.connect.proxy.session._MOST_CALLS", 2)
    session = ProxySession(Watcher(ProxySetup(CheckSet, str(tmp_path / "store"), 60, "notes", Words())), None)
    for batch in ([1], [2, 3], [4]):
        session.from_client([save(n, "a") for n in batch])
        session.from_server([{"id": n, "result": {"content": []}} for n in batch])
    session.end_case()
    until(lambda: verdicts(tmp_path) == [["Unchecked"] * 3, ["Unchecked"]])


def test_the_proxy_says_at_the_start_that_it_checks_no_goal(cli, tmp_path):
    (checks := tmp_path / "checks.toml").write_text('goal = ["f"]\nfacts.f.file = "done"')
    done = cli("proxy --checks", checks, "--store", tmp_path / "store", "--", "no-such-program")
    assert "“goal” in the checks is not checked here" in " ".join(done.err.split())
