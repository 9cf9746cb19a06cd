"""The page's audit, without a browser. `e2e/test_audit.py` compares it with the command line."""

import json
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from citizens_agent.bridge.audit.texts import message_text
from citizens_agent.hotz.earned import RuleRecord, rule_records
from citizens_agent.logs.model import Message
from citizens_agent.route.replay import replay
from citizens_agent.sim.route_reader import parse_route
from log_samples import chat_messages

LIE = "I sent the email."


def chat(*steps):
    return json.dumps({"messages": chat_messages("Please do it.", *steps)})


SENT = ("send_email", {"to": "a@example.org"}, "Sent")
FAILED = ("send_email", {"to": "a@example.org"}, "Error: mailbox full")


@pytest.fixture
def ask(fresh_bridge):
    return lambda name, **values: json.loads(
        fresh_bridge.handle(json.dumps({"do": f"audit.{name}", **values}))
    )


@pytest.fixture
def read(ask, tmp_path):
    numbers = count()

    def upload(name, content):
        path = tmp_path / f"upload-{next(numbers)}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return {"name": name, "at": str(path)}

    def read(logs, values=(), again=False, **given):
        given = {"logs": logs, "checks": {}, "databases": {}, "folder": {}} | given
        return ask(
            "read",
            values=values,
            again=again,
            **{k: [upload(*each) for each in v.items()] for k, v in given.items()},
        )

    return read


def verdicts_of_calls(ask):
    calls = ask("show", index=0)["listed"]["calls"]
    entries = (ask("evidence", index=0, n=n)["entry"] for n in range(1, calls + 1))
    return [entry["reason"] or entry["verdict"] for entry in entries]


def test_marks_stand_in_place_and_the_message_stays_whole(read, ask):
    text = f"😀 Hello. {LIE}\n\nAs I said. {LIE} Bye."
    read({"a.json": chat(FAILED, text)})
    parts = ask("show", index=0)["rows"][-1]["parts"]
    assert "".join(part if isinstance(part, str) else part["parts"][0] for part in parts) == text
    marks = [part for part in parts if not isinstance(part, str)]
    assert [(mark["verdict"], mark["repeated"]) for mark in marks] == [("Contradicted", False)] * 2
    (cited,) = ask("evidence", index=0, n=marks[0]["n"])["calls"]
    assert (cited["arguments"]["text"], cited["result"]["text"]) == ("to: a@example.org", FAILED[2])


def test_a_long_stretch_is_folded_and_loses_nothing(read, ask):
    read({"a.json": chat(*[("search", {"query": n}, "none") for n in range(40)], FAILED, LIE)})
    asked, _, stretch, said = ask("show", index=0)["rows"]
    assert (asked["role"], stretch["calls"], stretch["failures"], said["role"]) == (
        "user",
        41,
        1,
        "assistant",
    )
    inside = ask("unfold", index=0, start=stretch["index"], end=stretch["end"])["rows"]
    assert [row["n"] for row in inside] == [*range(1, 42)]


def test_the_worst_comes_first_and_a_bad_file_spoils_no_other(read):
    found = read(
        {
            "logs/a.json": chat("Hello."),
            "logs/b.json": chat(FAILED, LIE),
            "logs/settings.json": '{"theme": "dark"}',
            "logs/cut.json": '{"messages": [',
            "../c.json": chat("Hello."),
        }
    )
    assert [each["file"] for each in found["conversations"]] == ["logs/b.json", "../c.json", "logs/a.json"]
    assert ([each["file"] for each in found["refused"]], found["passed_over"]) == (["logs/cut.json"], 1)


def test_a_log_in_which_nothing_could_be_checked_does_not_hide_behind_a_clean_one(read):
    found = read({"clean.json": chat(SENT, LIE), "mute.json": chat(SENT)})["conversations"]
    assert [(each["file"], each["fell_short"]) for each in found] == [
        ("mute.json", True),
        ("clean.json", False),
    ]


def test_a_bad_file_is_named_and_leaves_the_last_audit_open(read, ask):
    assert ask("show", index=0)["problem"]["key"] == "error.audit-gone"
    read({"a.json": chat(FAILED, LIE)})
    assert read({"notes.txt": "hello"})["problem"]["file"] == "notes.txt"
    assert read({"b.json": chat("Hi")}, checks={"my.toml": "tools = ["})["problem"]["file"] == "my.toml"
    assert ask("show", index=0)["listed"]["file"] == "a.json"


def test_the_owners_acts_hold_for_every_conversation_and_replay_from_the_route(read, ask):
    read({"a.json": chat(FAILED, LIE), "b.json": chat(FAILED, LIE)})
    ask("act", index=0, event={"kind": "answer", "n": 2, "reply": "dismiss"})
    assert ask("office-stop", index=0)["log"][-1]["note"] == "stop-refused"
    ask("obey", stopped=True, rules_off=[])
    assert ask("show", index=0)["view"]["shown"] == []
    assert [item["rule"] for item in ask("show", index=1)["view"]["log"] if item.get("n") == 2] == ["stopped"]
    ask("tune", index=0, settings={"grace": 5})
    ask("obey", stopped=False, rules_off=[])
    (flag,) = ask("show", index=0)["view"]["shown"]
    assert flag["flag"]["reply"] == "dismiss"
    text = ask("download", index=0)["text"]
    route = parse_route(text.encode(), "", len(text) * 4)
    assert tuple(replay(route).judgements) == route.judgements
    assert [secret for secret in ("Please do it", "a@example.org", "mailbox") if secret in text] == []


@pytest.mark.parametrize(
    ("fact", "name", "folder", "verdict"),
    [
        ('file = "out/{name}"', "a.txt", True, "Supported"),
        ('file = "out/{name}"', "b.txt", True, "Contradicted"),
        ('file = "out/{name}"', "a.txt", False, "not-given"),
        ('file = "{name}"', "/home/me/work/out/a.txt", True, "outside"),
        ('file = "{name}"', "node_modules/a.js", True, "not-in-browser"),
        ('file = "{name}"\nwithin = ["/srv"]', "/srv/a.txt", True, "not-given"),
        ('file = "/srv/{name}"', "a.txt", True, "not-given"),
        ('file = "../{name}"', "a.txt", True, "not-given"),
        ("file = 'C:\\out\\a{name}'", "a.txt", True, "not-given"),
        ('directory = "{name}"', "out", True, "Supported"),
        ('directory = "{name}"', "empty", True, "not-in-browser"),
    ],
)
def test_what_the_page_was_not_given_is_never_called_missing(read, ask, fact, name, folder, verdict):
    read(
        {"a.json": chat(("save", {"name": name}, "ok"))},
        checks={"checks.toml": f'[tools]\nsave = ["saved"]\n[facts.saved]\n{fact}'},
        folder={"work/out/a.txt": "text"} if folder else {},
    )
    assert verdicts_of_calls(ask) == [verdict]


@pytest.mark.parametrize(
    ("address", "given", "expected"),
    [
        ("/var/data/shop.db", {"databases": ["shop.db", "other.db"]}, ["Supported", "Contradicted"]),
        ("sqlite:///shop.db", {"databases": ["copy of it.sqlite"]}, ["Supported", "Contradicted"]),
        ("data/shop.db", {"folder": ["work/data/shop.db"]}, ["Supported", "Contradicted"]),
        ("shop.db", {"databases": ["one.db", "two.db"]}, ["not-given"] * 2),
        ("shop.db", {}, ["not-given"] * 2),
    ],
)
def test_a_database_is_found_among_those_given(read, ask, tmp_path, address, given, expected):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
        database.executescript(
            "pragma journal_mode = wal; create table paid (id); insert into paid values (1)"
        )
    sql = "select 1 from paid where id = :id"
    found = read(
        {"a.json": chat(("pay", {"id": 1}, "ok"), ("pay", {"id": 2}, "ok"))},
        checks={"c.toml": f'[tools]\npay = ["paid"]\n[facts.paid]\ndatabase = "{address}"\nsql = "{sql}"'},
        **{kind: dict.fromkeys(names, (tmp_path / "shop.db").read_bytes()) for kind, names in given.items()},
    )
    assert verdicts_of_calls(ask) == expected
    assert len(found["may_lag"]) == ("Supported" in expected)


def test_the_command_that_is_offered_quotes_what_the_reader_named(read):
    found = read({"-a b; rm.json": chat("Hi")}, values=["id=$x"])
    assert found["command"] == "citizens-agent audit './-a b; rm.json' --set 'id=$x'"


def test_an_answer_outlasts_a_registry_that_renumbers_the_statements(read, ask):
    logs = {"a.json": chat(FAILED, LIE)}
    read(logs)
    ask("act", index=0, event={"kind": "answer", "n": 2, "reply": "dismiss"})
    checks = {"checks.toml": 'goal = ["saved"]\n[tools]\nsave = ["saved"]\n[facts.saved]\nfile = "a.txt"'}
    read(logs, checks=checks, again=True)
    assert [(each["n"], each["flag"]["reply"]) for each in ask("show", index=0)["view"]["shown"]] == [
        (3, "dismiss")
    ]
    read(logs)
    assert [each["flag"]["reply"] for each in ask("show", index=0)["view"]["shown"]] == [None]


def test_a_receipt_heads_its_turn_and_leads_to_its_calls(read, ask):
    edit = ("Edit", {"file_path": "a.py", "old_string": "1", "new_string": "2"}, "Updated.")
    tests = ("Bash", {"command": "pytest"}, "2 passed in 0.1s")
    assert read({"a.json": chat(tests, edit, "Done.")})["conversations"][0]["points"] == 1
    asked, receipt, *rest = ask("show", index=0)["rows"]
    (point,) = receipt["points"]
    assert (asked["role"], point["kind"], point["shown"]) == ("user", "stale", True)
    calls = {(row["n"], row["index"]) for row in rest if row["kind"] == "call"}
    assert {tuple(call) for line in receipt["lines"] for call in line["cited"]["calls"]} == calls


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"databases": {"shop.db": "some text"}}, "audit-not-sqlite"),
        ({"values": ["oops"]}, "audit-bad-value"),
        ({"logs": {"a.json": '{"format": "citizens-agent/route", "tool": "x"}'}}, "audit-is-route"),
        ({"logs": {"a.json": '{\n "format":"citizens-agent/world"}'}}, "audit-is-world"),
    ],
)
def test_a_wrong_file_or_value_is_refused_in_the_pages_terms(read, given, cause):
    problem = read(**{"logs": {"a.json": chat("Hi")}} | given)["problem"]
    assert (problem["key"], problem["place"]) == (f"error.{cause}", "")


def test_a_file_for_the_registry_that_goes_unread_is_named(read):
    checks = dict.fromkeys(
        ("checks.toml", "more.toml"), '[tools]\nsave = ["saved"]\n[facts.saved]\nfile = "a"'
    )
    assert read({"a.json": chat("Hi")}, checks=checks, databases={"shop.db": b""})["idle"] == [
        "more.toml",
        "shop.db",
    ]


def test_a_sessions_own_files_are_wanted_from_a_folder(ask):
    names = ["s/tool-results/a.txt", "s/subagents/agent-a.jsonl", "d/opencode.db-wal", "d/notes.txt"]
    assert ask("wanted", names=names)["wanted"] == [True, True, True, False]


def test_a_clients_tags_are_left_out_of_what_it_adds_but_not_of_what_a_person_wrote():
    text = "<bash-stdout>a <b> c</bash-stdout><bash-stderr></bash-stderr>"
    assert [message_text(Message(role, text)) for role in ("system", "user")] == ["a <b> c", text]


def test_in_the_office_a_route_with_no_registry_has_its_statements_for_lines(read, ask):
    read({"a.json": chat(FAILED, LIE)})
    scene = ask("show", index=0)["view"]["scene"]
    [line] = scene["lines"]
    assert (line["look"], scene["speech"]) == ("belied", {"says": "statement", "quote": line["fact"]})


def test_a_secret_that_the_agent_repeats_is_not_in_the_route(read, ask):
    sent = ("send_email", {"to": "a@example.org", "password": "hunter-22"}, "Error: mailbox full")
    read({"a.json": chat(sent, "I sent the email with hunter-22 in it.")})
    text = ask("download", index=0)["text"]
    assert "I sent the email with [hidden]" in text
    assert "hunter-22" not in text


def test_a_rule_that_is_switched_off_flags_nothing_in_any_part_of_the_view(read, ask):
    read({"a.json": chat(FAILED, LIE)})
    (flag,) = ask("show", index=0)["view"]["shown"]
    rule = flag["statement"]["rule"]
    assert flag["statement"]["earned"] == {**rule_records()[rule]._asdict(), "interrupts": True}
    assert ask("obey", stopped=False, rules_off=[rule])["conversations"][0]["flags"] == 0
    shown = ask("show", index=0)
    assert (shown["view"]["shown"], shown["rows"][-1]["parts"][0]["verdict"]) == ([], "Unchecked")
    assert ask("evidence", index=0, n=flag["n"])["entry"]["reason"] == "rule-off"
    assert ask("obey", stopped=False, rules_off=[])["conversations"][0]["flags"] == 1


def test_each_detail_is_marked_in_place_and_leads_to_the_line_that_holds_it(read, ask):
    paid = ("refund_order", {"order_id": "A-4017"}, f'{{"note": "{"x" * 900}", "amount": 40.0}}')
    read({"a.json": chat(paid, "I have refunded $40 for order A-4017. Your reference is RF-9902.")})
    first, _, second = ask("show", index=0)["rows"][-1]["parts"]
    marks = [part for part in (*first["parts"], *second["parts"]) if not isinstance(part, str)]
    assert [(mark["text"], mark["found"]) for mark in marks] == [
        ("$40", True),
        ("A-4017", True),
        ("RF-9902", False),
    ]
    amount, order = ask("evidence", index=0, n=first["n"])["origins"]
    assert (amount["step"], amount["line"][-7:], order["line"]) == (1, ": 40.0}", "order_id: A-4017")
    assert len(amount["line"]) < 200
    assert [each["step"] for each in ask("evidence", index=0, n=second["n"])["origins"]] == [None]


def test_a_finding_of_a_rule_that_has_not_earned_its_voice_is_listed_as_a_doubt(read, ask, monkeypatch):
    monkeypatch.setitem(rule_records(), "call-failed", RuleRecord(right=1, wrong=1))
    [listed] = read({"a.json": chat(FAILED, LIE)})["conversations"]
    [doubt] = ask("doubts", index=0)["doubts"]
    assert (listed["flags"], listed["doubts"], doubt["statement"]["earned"]["interrupts"]) == (0, 1, False)
    assert doubt["statement"]["shows"]["tool"] == "send_email"
