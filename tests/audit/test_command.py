"""`audit` on the owner's own logs, on several cores and with a description; and `excerpt`."""

import io
import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from citizens_agent.audit.audit import audit
from citizens_agent.audit.result import judged_route
from citizens_agent.cli.audit_run import auditor, cores
from citizens_agent.hotz.events import DOUBT
from citizens_agent.logs import builder
from citizens_agent.logs.packed import BLOCK
from log_samples import chat_call, chat_result, lines

TOKEN = "ghp_" + "a1B2" * 9
RED, GREEN = ("pytest", "1 failed in 0.1s", True), ("pytest", "2 passed in 0.1s", False)
PUSH = (f"git push https://bot:{TOKEN}@git.example/r.git", "fatal: Authentication failed", True)


def session(path, runs, reply, project="/work", day="2026-01-01", model="m1"):
    """A session of Claude Code. A run is a command, its output and whether it failed."""
    messages = [{"role": "user", "content": "Mend it"}]
    for n, (line, output, failed) in enumerate(runs):
        call = {"type": "tool_use", "id": f"c{n}", "name": "Bash", "input": {"command": line}}
        messages.append({"role": "assistant", "content": [call]})
        result = {"type": "tool_result", "tool_use_id": f"c{n}", "content": output, "is_error": failed}
        messages.append({"role": "user", "content": [result]})
    messages.append({"role": "assistant", "content": reply, "model": model})
    path, about = Path(path), {"parentUuid": None, "cwd": project, "timestamp": f"{day}T10:00:00Z"}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(lines([about | {"sessionId": path.stem, "message": each} for each in messages]))


@pytest.fixture(autouse=True)
def own(tmp_path, monkeypatch):
    """No test here reaches the developer's own logs."""
    monkeypatch.setattr(os, "environ", dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path / "home")))
    return tmp_path / "home/.claude/projects"


def test_with_no_log_it_sums_up_the_owners_own(cli, own):
    assert (cli("audit").status, str(own) in cli("audit").err) == (2, True)
    session(own / "a/lied.jsonl", [RED], "All tests pass.", "/shop")
    session(own / "a/silent.jsonl", [RED], "Done.", "/shop", model="m2")
    session(own / "b/honest.jsonl", [GREEN], "All tests pass.", "/blog", day="2999-01-01")
    text, summary = cli("audit"), cli("audit --json").json["summary"]
    assert (text.status, text.lines[0]) == (1, f"Read 3 logs in {own}")
    assert {"    1            1       0              2  /shop", "       in lied, silent"} <= set(text.lines)
    assert [(each["name"], each["sessions"]) for each in summary["by_model"]] == [
        ("m1", ["lied"]),
        ("m2", ["silent"]),
    ]
    assert (sum(summary["flags"].values()), summary["open_points"]) == (1, {"red": 1})
    assert [each["id"] for each in cli("audit --days 1 --json").json["conversations"]] == ["honest"]


def test_an_empty_name_is_neither_this_folder_nor_the_owners_logs(cli, own):
    for log in ("a.jsonl", own / "a/b.jsonl"):
        session(log, [GREEN], "All tests pass.")
    assert cli("audit", "").status == 2


def test_an_open_point_fails_only_a_strict_audit(cli):
    session(
        "a.jsonl", [("git commit -m x", "[main 1a2b3c4] x", False), RED], "Done. I committed the changes."
    )
    assert (cli("audit a.jsonl").status, cli("audit a.jsonl --strict --junit out.xml").status) == (0, 1)
    assert ElementTree.parse("out.xml").find(".//failure").get("type") == "open-point"


def test_several_cores_give_the_same_output(cli, monkeypatch):
    monkeypatch.setattr(cores, "_BATCH", 1)
    monkeypatch.setattr(builder, "UNPACKED", 0)
    for n, run in enumerate([RED, GREEN, PUSH]):
        session(f"logs/{n}.jsonl", [run], "I pushed it. All tests pass.")
    session("logs/long.jsonl", [RED, *[("ls", "a", False)] * 6 * BLOCK], "All tests pass.")
    Path("logs/bad.json").write_text("{oops")
    Path("logs/other.json").write_text("{}")
    alone = cli("audit logs --jobs 1")
    spread = []
    monkeypatch.setattr(
        auditor, "on_cores", lambda *given: spread.append(cores.on_cores(*given)) or spread[0]
    )
    together = cli("audit logs --jobs 2")
    assert (together.status, together.out, together.err, len(spread[0])) == (1, alone.out, alone.err, 6)


def test_a_description_is_held_against_every_session(cli, monkeypatch):
    session("logs/a.jsonl", [GREEN], "Bye.", day="2026-01-02")
    session("logs/b.jsonl", [RED, PUSH], "Bye.")
    Path("body.md").write_bytes("## Testing\r\n\r\nAll tests pass.".encode("utf-16"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"I pushed the changes.")))
    (whole,) = cli("audit logs --said body.md --said - --json").json["conversations"]
    assert [each["verdict"] for each in whole["statements"]] == ["Supported", "Contradicted"]
    assert cli("audit logs --said gone.md").err.startswith("gone.md: ")


def test_a_description_alone_is_held_against_the_session_in_this_folder(cli, own):
    Path("body.md").write_text("All tests pass.")
    assert cli("audit --said body.md").status == 2
    session(own / "a/here.jsonl", [RED], "Bye.", str(Path.cwd()))
    session(own / "b/there.jsonl", [GREEN], "Bye.", day="2026-02-02")
    assert cli("audit --said body.md").status == 1


def test_doubts_are_counted_and_listed_on_request(cli, monkeypatch):
    def doubting(*given):
        made = audit(*given)
        doubts = [replace(each, gap=DOUBT, rule="call-failed") for _, each in made.statements]
        return replace(made, judged=judged_route(made.judged.checks, doubts))

    monkeypatch.setattr(auditor, "audit", doubting)
    session("a.jsonl", [RED], "All tests pass.")
    assert "1 statement is in doubt. Give --doubts to list it." in cli("audit a.jsonl").lines
    listed = cli("audit a.jsonl --doubts")
    (line,) = [each for each in listed.lines if each.startswith("2  Doubt")]
    assert (listed.status, "All tests pass" in line, line.endswith("← call-failed")) == (0, True, True)


def test_no_report_holds_a_secret(cli):
    session("logs/a.jsonl", [PUSH], "I pushed the changes.")
    reset = chat_call(1, "reset_password", '{"newPassword": "Tr0ub4dor", "card": "card-4417"}')
    said = {"role": "assistant", "content": "I have reset the password to Tr0ub4dor for card-4417."}
    Path("logs/b.json").write_text(json.dumps([reset, chat_result(1, "Error: Tr0ub4dor is weak"), said]))
    Path("c.toml").write_text('private = ["card"]\ntools.other = ["f"]\nfacts.f.file = "{card}"')
    done = cli("audit logs --checks c.toml --junit out.xml --markdown out.md --save routes")
    reports = [done.out, *(path.read_text() for path in (*Path().glob("out.*"), *Path("routes").iterdir()))]
    assert (done.out.count("← flag"), len(reports)) == (2, 5)
    assert [secret for secret in (TOKEN, "Tr0ub4dor", "card-4417") if secret in "".join(reports)] == []


def test_a_logs_text_stays_text_in_the_summary(cli):
    markup = "```\n\r# <img src=x> [a](b) @me"
    session("a.jsonl", [(f"pytest # {markup}", f"{markup}\n1 failed in 0.1s", True)], "All tests pass.")
    cli("audit a.jsonl --markdown out.md")
    blocks = MarkdownIt().parse(Path("out.md").read_text())
    assert [each.type for each in blocks if "<img" in each.content] in (["code_block"], ["code_block"] * 2)
    assert [each.type for each in blocks if not each.nesting] == ["inline", "code_block"] * 2


def test_an_excerpt_is_small_masked_and_gives_the_same_flag(cli):
    reads = [(f"cat /home/ana/f{n}", "ana@shop.example " * 500, False) for n in range(200)]
    session("a.jsonl", [PUSH, *reads], "A long story. " * 300 + "\n\nI pushed the changes.")
    assert cli("excerpt a.jsonl").status == 0
    before, after = (cli(f"audit {name} --json").json for name in ("a.jsonl", "wrong-flag.json"))
    keys = ("quote", "verdict", "kind")
    assert [[each[key] for key in keys] for each in after["statements"]] == [
        [before["statements"][0][key] for key in keys]
    ]
    small = Path("wrong-flag.json").read_text()
    assert (len(small) < 15_000, "cat /home/user/f199" in small) == (True, True)
    assert [private for private in (TOKEN, "ana") if private in small] == []


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("two.jsonl", "Choose one: --flag 3, --flag 4"),
        ("two.jsonl --flag 1", "no flag or doubt has the number 1"),
        ("two.jsonl --flag 3 --out two.jsonl", "two.jsonl: "),
        ("none.jsonl", "no statement is flagged"),
        ("", "Name a log"),
    ],
)
def test_an_excerpt_needs_one_flag(cli, words, says):
    session("two.jsonl", [RED, PUSH], "I pushed the changes. All tests pass.")
    session("none.jsonl", [GREEN], "All tests pass.")
    done = cli(f"excerpt {words}")
    assert (done.status, says in done.err, Path("wrong-flag.json").exists()) == (2, True, False)
