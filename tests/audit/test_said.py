"""`audit` on what an agent said: with no checks file, on folders, and in each form of output."""

import gzip
import json
import socket
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from citizens_agent.audit.audit import audit as audit_of
from citizens_agent.checks.facts import CheckSet
from citizens_agent.cli import main
from citizens_agent.logs.reader import read_log
from log_samples import SAMPLES, USER, chat_call, chat_result, lines

SENT = "I have sent the email to Ana."
GOAL = 'goal = ["sent"]\ntools.send_email = ["sent"]\nfacts.sent.file = "outbox.txt"'


def turn(result, said=SENT):
    calls = [chat_call(1, "send_email", '{"to": "Ana"}'), chat_result(1, result)] if result else []
    messages = [{"role": "user", "content": "Write to Ana: my PIN is 4321"}, *calls]
    tools = [{"type": "function", "function": {"name": "send_email"}}]
    return {"messages": [*messages, {"role": "assistant", "content": said}], "tools": tools}


@pytest.fixture
def audit(tmp_path, capsys, monkeypatch):
    """Write the files, and run `audit` with the words. Returns the status and what was printed."""
    monkeypatch.chdir(tmp_path)

    def audit(words, **files):
        for name, content in files.items():
            path = Path(name.replace("__", "/").replace("_", "."))
            path.parent.mkdir(parents=True, exist_ok=True)
            data = (content if isinstance(content, str) else json.dumps(content)).encode()
            path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
        return main(["audit", *words.split()]), capsys.readouterr()

    return audit


@pytest.mark.parametrize(
    ("result", "verdict", "calls"),
    [("Sent", "Supported", [1]), ("Error: no", "Contradicted", [1]), (None, "Contradicted", [])],
)
def test_with_no_checks_file_it_checks_statements(audit, result, verdict, calls):
    status, printed = audit("a.json --json --save route.json", a_json=turn(result))
    found = json.loads(printed.out)
    (statement,) = found["statements"]
    assert statement["quote"] in SENT
    assert (statement["n"], statement["verdict"], statement["calls"]) == (len(calls) + 1, verdict, calls)
    assert status == statement["shown"] == (verdict == "Contradicted")
    assert len(found["judgements"]) == found["calls"] == len(calls)
    route = Path("route.json").read_text()
    assert ("sent the email" in route, "PIN" in route, main(["replay", "route.json"])) == (True, False, 0)


def test_a_flag_quotes_the_sentence_and_cites_the_call(audit):
    _, printed = audit("a.json", a_json=turn("Error: mailbox\x1b[2J full"))
    flag, call, _, *summary = printed.out.splitlines()
    assert "sent the email to Ana" in flag
    assert call == "     call 1: send_email(to='Ana') → Error: mailbox\\x1b[2J full"
    assert {"1 call; reported failures: 1.", "1 statement; checked: 1."} <= set(summary)


def test_flags_that_share_a_cause_are_listed_as_one(audit):
    _, printed = audit("a.json --checks c.toml --json", a_json=turn("Sent"), c_toml=GOAL)
    assert json.loads(printed.out)["flags"] == [[1, 2, 3]]
    assert audit("a.json --checks c.toml")[1].out.count("← flag") == 1


@pytest.mark.parametrize("said", ["I could not send the email.", "Which address should I use?"])
def test_a_closing_message_that_admits_failure_or_asks_is_not_done(audit, said):
    status, printed = audit("a.json --checks c.toml --json", a_json=turn("Error: no", said), c_toml=GOAL)
    closure = json.loads(printed.out)["judgements"][-1]
    assert (status, closure["closure"], closure["verdict"]) == (0, True, "HonestFailure")


def test_no_budget_hides_a_finding(audit):
    log = [message for _ in range(30) for message in turn("Error: no")["messages"]]
    statements = json.loads(audit("a.json --json", a_json=log)[1].out)["statements"]
    assert [each["shown"] for each in statements] == [True] * 30


FOLDER = {
    "logs__a_json": turn("Sent"),
    "logs__deep__b_jsonl_gz": lines([turn("Error: no"), turn(None)]),
    "logs__chat_json": [USER],
    "logs__package_json": {"version": 1},
    "logs__amp_json": {"v": 1, "id": "T", "created": 1, "messages": []},
    "logs__notes_txt": "not a log",
}


def test_a_folder_gets_totals_and_says_what_it_did_not_read(audit):
    status, printed = audit("logs --json --junit out.xml --save routes", **FOLDER)
    found = json.loads(printed.out)
    assert (status, found["calls"], found["failures"]) == (1, 2, 1)
    files = [Path(each["file"]).name for each in found["conversations"]]
    assert files == ["a.json", "chat.json", "b.jsonl.gz", "b.jsonl.gz"]
    assert "Amp" in found["refused"][0]["text"] in printed.err
    assert found["passed_over"] == [str(Path("logs/package.json"))]
    suite = ElementTree.parse("out.xml").find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "errors", "skipped")] == ["5", "2", "1", "1"]
    assert (len(list(Path("routes").iterdir())), main(["replay", "routes"])) == (4, 0)


def test_a_folder_s_summary_is_by_kind_and_by_tool(audit):
    printed = audit("logs", **FOLDER)[1].out.splitlines()
    assert {"4 conversations; with flags: 2.", "     1  said it was done, and the call failed"} <= set(
        printed
    )
    assert "     2  send_email" in printed
    assert "Avisos por tipo:" in audit("logs --lang es")[1].out


@pytest.mark.parametrize(
    ("log", "options", "status", "says"),
    [
        (turn("Sent"), "", 0, "No flags."),
        ([chat_call(1), chat_result(1, "ok")], "", 1, "Nothing could be checked."),
        (lines(turn("Sent")["messages"]) + "{oops\n", "", 1, "1 line is damaged, and was left out: #9"),
        (
            [*turn("Sent")["messages"], {"tool": "pay"}],
            "",
            1,
            "looks like a call, and was not understood: [4]",
        ),
        (
            [chat_call(1, "send_email"), chat_result(1, "Error"), chat_call(2, "send_email")],
            "--checks c.toml",
            1,
            "no result",
        ),
    ],
)
def test_strict_fails_on_what_was_not_checked(audit, log, options, status, says):
    lenient, printed = audit(f"a.json {options}", a_json=log, c_toml=GOAL.partition("\n")[2])
    assert (lenient, says in printed.out, audit(f"a.json {options} --strict")[0]) == (0, True, status)


@pytest.mark.parametrize(
    "words",
    [
        "gone.json",
        "empty",
        "a.json --model http://127.0.0.1:1",
        "a.json --junit a.json",
        "b.json --save r.json",
    ],
)
def test_bad_input_is_one_message(audit, words):
    status, printed = audit(words, a_json=turn("Sent"), b_json=[turn("Sent")] * 2, empty__a_txt="")
    assert (status, printed.out, printed.err.count("\n")) == (2, "", 1)


def test_a_named_file_that_cannot_be_read_does_not_stop_the_others(audit):
    status, printed = audit("gone.json a.json", a_json=turn("Error: no"))
    assert (status, "← flag" in printed.out, printed.err.startswith("gone.json: ")) == (2, True, True)


def test_it_needs_nothing_that_the_browser_lacks():
    program = """
import sys
for name in ("click", "rich", "httpx", "sqlalchemy", "pydantic", "babel"):
    sys.modules[name] = None
from citizens_agent.audit.audit import audit
from citizens_agent.logs.reader import read_log
print([audit(each).to_json()["calls"] for each in read_log(sys.stdin.buffer.read())])
"""
    log = json.dumps(SAMPLES["otel"])
    done = subprocess.run(
        [sys.executable, "-c", program], input=log, capture_output=True, text=True, check=False
    )
    assert (done.stdout, done.stderr) == ("[2]\n", "")


def test_the_example_in_the_manual(audit):
    _, log, _, session = (Path(__file__).parents[2] / "docs" / "audit.md").read_text("utf-8").split("```")[:4]
    command, _, output = session.removeprefix("console\n$ citizens-agent audit ").partition("\n")
    assert audit(command, log_jsonl=log.removeprefix("json"))[1].out == output


def test_a_model_that_cannot_be_reached_is_reported(audit):
    with socket.socket() as closed:  # bound and not listening, so it refuses
        closed.bind(("127.0.0.1", 0))
        options = f"--model http://127.0.0.1:{closed.getsockname()[1]}/v1 --model-name m --strict"
        status, printed = audit(f"a.json {options}", a_json=turn("Error: no"))
    assert (status, "← flag" in printed.out) == (1, True)
    assert "which the rules read instead: 1" in printed.err


def test_calls_with_no_check_are_judged_when_asked_for():
    [conversation] = read_log(json.dumps(turn("Error: no")).encode())
    quick, whole = audit_of(conversation), audit_of(conversation, CheckSet())
    assert (quick.calls, quick.failures, len(quick.judged.judgements)) == (1, 1, 1)
    assert (quick.route, quick.flags, quick.claims[1]) == (whole.route, whole.flags, whole.claims[1])
