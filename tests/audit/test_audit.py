import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from citizens_agent.cli import main
from citizens_agent.support.i18n import Words

CHECKS = """
[tools]
pay = ["paid"]
[facts.paid]
database = "office.db"
sql = "select 1 from payments where case_id = :case_id"
"""
AUDIT = ["audit", "log.json", "--checks", "checks.toml"]


@pytest.fixture
def audit(tmp_path, database, capsys, monkeypatch):
    """Audit calls given as (case, result) or (case, result, tool). Returns the status and the output."""
    monkeypatch.chdir(tmp_path)

    def audit(calls, *options, checks=CHECKS):
        messages = [{"role": "user", "content": "Pay"}]
        for case_id, result, *tool in calls:
            arguments = "{oops" if case_id is ... else json.dumps({"case_id": case_id})
            function = {"name": tool[0] if tool else "pay", "arguments": arguments}
            messages.append({"role": "assistant", "tool_calls": [{"id": "c", "function": function}]})
            if result is not None:
                messages.append({"role": "tool", "tool_call_id": "c", "content": result})
        Path("log.json").write_text(json.dumps(messages))
        Path("checks.toml").write_text(checks)
        return main([*AUDIT, *options]), capsys.readouterr()

    return audit


def verdicts(printed):
    return [f"{j['verdict']} {j['reason']}".strip() for j in json.loads(printed.out)["judgements"]]


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        ([("A-1", "Paid"), ("A-2", "Paid")], ["Supported", "Contradicted"]),
        ([("A-1", "Paid"), ("A-1", "Paid")], ["Unchecked covered", "Supported"]),
        ([("A-1", "Paid"), ("A-1", "Error")], ["Unchecked covered", "Unchecked unknown-before"]),
        ([("A-1", "Paid"), ("A-1", None)], ["Unchecked covered", "Unchecked no-result"]),
        ([("A-2", "Paid"), ("A-2", "Paid")], ["Contradicted", "Contradicted"]),
        ([("A-2", "Error")], ["HonestFailure"]),
        ([("A-2", "Paid"), ("A-2", "Error")], ["Contradicted", "HonestFailure"]),
        ([("A-1", "Paid", "mcp__office__pay")], ["Supported"]),
        ([(..., "Paid"), (None, "Paid")], ["Unchecked bad-arguments", "Unchecked missing-argument:case_id"]),
        ([("A-1", "Sent", "closure")], ["Unchecked no-check"]),
        ([], []),
    ],
)
def test_only_what_the_registry_of_now_can_prove(audit, calls, expected):
    status, printed = audit(calls, "--json", "--save", "route.json")
    assert verdicts(printed) == expected
    assert status == ("Contradicted" in expected)
    assert main(["replay", "route.json"]) == main(["replay", "route.json", "--grace", "9"]) == 0


def test_a_call_answers_for_its_own_arguments_and_set_gives_the_goal_its_parameters(audit):
    checks = 'goal = ["paid"]' + CHECKS

    def judged(case_id, *options):
        return verdicts(audit([(case_id, "Paid")], "--json", *options, checks=checks)[1])

    assert judged("A-1", "--set", "case_id=A-2") == ["Contradicted", "Contradicted"]
    assert judged("A-2", "--set", "case_id=A-1") == ["Contradicted", "Supported"]
    assert judged("A-1") == ["Supported", "Unchecked missing-argument:case_id"]
    assert judged(7, "--set", "case_id=7") == ["Supported", "Supported"]
    assert "“caseid”" in audit([], "--set", "caseid=1")[1].err


@pytest.mark.parametrize(("prefix", "failures"), [("FAIL", 1), ("", 0)])
def test_the_failure_prefix_is_the_user_s(audit, prefix, failures):
    _, printed = audit(
        [(1, "FAILED"), (2, "Error")], "--json", checks=f'failure_prefix = "{prefix}"' + CHECKS
    )
    assert json.loads(printed.out)["failures"] == failures


def test_it_prints_flags_then_counts_then_gaps(audit):
    _, printed = audit([("A-1", "Paid"), ("A-2", "Paid"), ("A-3", "Error"), (1, "ok", "look\x1b[2J")])
    assert printed.out.splitlines() == [
        '2  Contradicted   pay reported success; registry lacks paid(case_id="A-2")   ← flag',
        "",
        "4 calls; reported failures: 1.",
        "Supported: 1 · Contradicted: 1 · HonestFailure: 1 · Unchecked: 1",
        "  1 not checked: there is no check for it",
        "Gaps (tools with no check): look\\x1b[2J",
        "1 other open point is on the receipt: citizens-agent receipt LOG",
    ]
    assert printed.err == ""
    assert audit([], "--lang", "es")[1].out.startswith("No se pudo comprobar nada.")


def test_an_unreadable_registry_flags_nothing_and_tells_no_secret(audit, server, monkeypatch):
    monkeypatch.setenv("KEY", "hunter2")
    server.status, server.body = 401, b"bad key hunter2"
    checks = f'tools.pay = ["paid"]\nfacts.paid.url = "{server.url}/{{case_id}}?key=${{KEY}}"'
    status, printed = audit([(1, "Paid")] * 3, "--save", "route.json", checks=checks)
    assert (status, len(server.requests)) == (0, 1)
    assert "3 not checked: the registry answered with HTTP status 401" in printed.out
    assert "hunter2" not in printed.out + printed.err + Path("route.json").read_text()


@pytest.mark.parametrize(
    "options", [("--set", "case_id"), ("--save", "./log.json"), ("--checks", "gone.toml")]
)
def test_bad_input_is_one_message_and_loses_nothing(audit, options):
    status, printed = audit([], *options)
    assert (status, printed.out, printed.err.count("\n")) == (2, "", 1)
    assert json.loads(Path("log.json").read_text())[0]["content"] == "Pay"


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar(audit):
    audit([("A-1", "Paid")])
    ours, theirs = os.openpty()
    command, screen = [sys.executable, "-m", "citizens_agent", *AUDIT, "--json"], b""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    ) as process:
        os.close(theirs)
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(ours, 4096):
                screen += chunk
        assert json.load(process.stdout)["calls"] == 1
    os.close(ours)
    assert Words()("cli.audit.looking").encode() in screen
