"""An audit sees only how things ended."""

import json
import os

import pytest

from citizens_agent.audit.audit import audit, reading_options
from citizens_agent.checks.load import load_checks
from citizens_agent.logs.reader import read_log
from citizens_agent.route.replay import diff, replay
from log_samples import chat_call, chat_result

CHECKS = {
    "tools": {
        "write": ["written"],
        "delete": {"removes": ["there"]},
        "add": {"adds": ["line"]},
        "create": {"promises": ["there"], "with": {"path": "result.path"}},
    },
    "facts": {
        "written": {"file": "{path}", "contains": "{text}"},
        "there": {"file": "{path}"},
        "line": {"file": "a.txt", "contains": "new"},
    },
}
OLD, NEW = ("write", {"path": "a.txt", "text": "old"}), ("write", {"path": "a.txt", "text": "new"})
LATER, LOST, UNCHECKED = "Unchecked changed-later", "Contradicted", "Unchecked no-check"


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        ([OLD, NEW], [LATER, "Supported"]),
        ([NEW, OLD], ["Supported", LOST]),
        ([OLD, OLD, NEW, OLD], [LATER, LATER, "Supported", LOST]),
        ([OLD, ("write", {"path": "a.txt", "text": "other"}, "Error: no")], [LOST, "HonestFailure"]),
        ([OLD, ("write", {"path": "b.txt", "text": "new"})], [LOST, LOST]),
        ([("write", {"path": "b.txt", "text": "x"}), ("delete", {"path": "b.txt"})], [LATER, "Supported"]),
        ([OLD, ("MultiEdit", {"file_path": "/work/a.txt"})], [LATER, UNCHECKED]),
        ([OLD, ("Bash", {"command": "sed -i s/old/new/ a.txt"})], [LATER, UNCHECKED]),
        ([OLD, ("Bash", {"command": "cat a.txt 2>&1"})], [LOST, UNCHECKED]),
        ([OLD, ("Read", {"file_path": "a.txt"})], [LOST, UNCHECKED]),
        ([("add", {})] * 3, ["Supported", "Supported", LOST]),
        ([("create", {}, json.dumps({"a": "x" * 9000, "path": "a.txt", "z": "x" * 9000}))], ["Supported"]),
    ],
)
def test_a_later_call_on_the_same_target_explains_a_missing_fact(tmp_path, monkeypatch, calls, expected):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("new\nnew\n")
    checks, log = load_checks(CHECKS), []
    for tool, arguments, *result in calls:
        log += [chat_call(1, tool, json.dumps(arguments)), chat_result(1, result[0] if result else "ok")]
    (conversation,) = read_log(json.dumps(log).encode(), reading_options(checks))
    route = audit(conversation, checks).route
    assert [f"{each.verdict} {each.reason}".strip() for each in route.judgements] == expected
    assert diff(route.judgements, replay(route).judgements) == []


@pytest.mark.parametrize(("newer", "status"), [(-60, 1), (0.1, 1), (60, 0)])
def test_a_file_that_is_newer_than_the_log_explains_a_missing_fact(tmp_path, cli, newer, status):
    log, checks, file = (tmp_path / name for name in ("log.json", "checks.toml", "a.txt"))
    log.write_text(json.dumps([chat_call(1, "write", json.dumps(OLD[1])), chat_result(1, "ok")]))
    checks.write_text('tools.write = ["written"]\nfacts.written = { file = "{path}", contains = "{text}" }')
    file.write_text("new")
    os.utime(file, (0, log.stat().st_mtime + newer))
    assert cli("audit", log, "--checks", checks).status == status
