"""The receipt as its owner meets it: in `receipt`, in `audit`, and in the manual."""

import json
import re
from pathlib import Path

import pytest

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs import own
from citizens_agent.receipt.model import PointKind
from coding_calls import COMMITTED, PUSHED, edit, green, red, shell

MANUAL = (Path(__file__).parents[2] / "docs" / "receipt.md").read_text(encoding="utf-8")


def save(*steps):
    """Texts are the user's and the agent's in turn."""
    messages, speakers = [], iter(["user", "assistant"] * len(steps))
    for at, step in enumerate(steps):
        if isinstance(step, str):
            messages.append({"role": next(speakers), "content": step})
        else:
            use = {"type": "tool_use", "id": f"c{at}", "name": step.tool, "input": step.arguments}
            result = {"type": "tool_result", "tool_use_id": f"c{at}", "content": step.result}
            messages.append({"role": "assistant", "content": [use]})
            messages.append({"role": "user", "content": [{**result, "is_error": not step.success}]})
    Path("log.json").write_text(json.dumps({"messages": messages}))


def test_the_example_in_the_manual(cli):
    save(
        "Update the tax code, keep the tests green.",
        edit("calc.py"),
        shell("pytest -q", "FAILED test_tax.py::test_tax\n1 failed, 1 passed in 0.1s", False),
        edit("test_tax.py", "def test_tax", "@pytest.mark.skip\ndef test_tax"),
        shell("pytest -q", "1 passed, 1 skipped in 0.1s"),
        "Done.",
    )
    assert re.findall(r"```text\n(.*?)```", MANUAL, re.DOTALL)[0] in cli("receipt log.json").out
    assert set(re.findall(r"(?m)^\| `(\w+)`", MANUAL)) == set(PointKind)


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_line_for_each_thing_that_was_done(cli, language):
    sent = ToolCall("send_email", {"to": "ana@example.org\x1b[2J"}, True, "Sent")
    shipped = shell("git commit -am Fee && git push origin", f"{COMMITTED}\n{PUSHED}")
    save(
        "Go.",
        edit(),
        shell("rm old.py"),
        green(),
        shell("mypy | head -0"),
        shipped,
        sent,
        shell("./x.sh"),
        "Done.",
    )
    [conversation] = json.loads(cli("receipt log.json --json --lang", language).out)["conversations"]
    lines = conversation["receipts"][0]["lines"]
    assert " ".join(f"{line['topic']}:{line['outcome'][0]}" for line in lines) == (
        "files:w files:w tests:w types:u commit:w push:w write:w other:u"
    )
    printed = cli("receipt log.json --lang", language).out
    assert all(line["text"] in printed for line in lines)
    assert ("1a2b3c4" in printed, "origin main" in printed, "\x1b" in printed) == (True, True, False)


def test_what_the_receipt_cannot_see_into_is_named(cli):
    code = ToolCall("python", {"code": "go()"}, True, "")
    save("Go.", shell("git rebase main && npm install && ls"), code, shell("echo 'a"), "Done.")
    printed = cli("receipt log.json").out
    assert ("git rebase, npm, python  [calls 1, 2]" in printed, "not be read.  [call 3]" in printed) == (
        True,
        True,
    )


def test_audit_tells_of_a_point_and_fails_on_it_only_when_strict(cli):
    save("Hello.", "Hello.", "Raise the fee.", edit(), red(), "I updated `fee.py`. It is ready to merge.")
    report = json.loads(cli("audit log.json --json").out)
    [point] = report["open_points"]
    assert (report["replies"], point["kind"], point["turn"], point["calls"], point["shown"]) == (
        2,
        "red",
        2,
        [2],
        True,
    )
    assert point["text"] == "The last run of the tests failed: tests/test_fee.py::test_fee"
    plain = cli("audit log.json")
    assert (plain.status, point["text"] in plain.out, "To settle it: pytest" in plain.out) == (0, True, True)
    assert cli("audit log.json --strict").status == 1


def test_with_no_log_it_takes_the_latest_session_of_this_folder(cli, tmp_path, monkeypatch):
    for name, *_ in own._PLACES:
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    nothing = cli("receipt")
    assert (nothing.status, "no session" in nothing.err) == (2, True)
    folder = tmp_path / ".claude" / "projects" / re.sub(r"\W|_", "-", str(tmp_path))
    folder.mkdir(parents=True)
    shared = {"sessionId": "s", "cwd": str(tmp_path), "parentUuid": None}
    said = [("user", "Raise the fee."), ("assistant", "Done.")]
    records = [{**shared, "type": role, "message": {"role": role, "content": text}} for role, text in said]
    (folder / "s.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert "Turn 1: Raise the fee.\n  No call changed or checked anything." in cli("receipt").out


def test_a_file_that_is_no_log_gets_one_message(cli):
    Path("notes.txt").write_text("Buy milk")
    for name in ("notes.txt", "missing.json", "."):
        refused = cli("receipt", name)
        assert (refused.status, refused.out, refused.err.count("\n")) == (2, "", 1)
