import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from citizens_agent import Watch
from citizens_agent.checks.facts import CheckSet
from citizens_agent.connect.hooks import transcript
from citizens_agent.watch.recorder import Recorder
from listener import listening

FAILING = {"stdout": "FAILED test_a.py::test_a\n========= 1 failed, 2 passed in 0.10s =========\n"}
PASSING = {"stdout": "========= 3 passed in 0.10s =========\n"}
CHECKS = '[tools]\nsave = ["saved"]\n[facts.saved]\nfile = "{name}.txt"\ngrace = 0\n'


@pytest.fixture
def checks(tmp_path):
    (tmp_path / "checks.toml").write_text(CHECKS)
    return tmp_path / "checks.toml"


def test_a_false_statement_is_told_once_and_its_route_replays(agent, cli, data_folder):
    agent.call("Bash", {"command": "pytest"}, response=FAILING)
    assert agent.say("All tests pass.").keys() == {"systemMessage"}
    agent.say("All tests pass.")
    (told,) = agent.told
    assert "All tests pass" in told
    assert [cli("replay", route).status for route in (data_folder / "routes").iterdir()] == [0]


def test_a_statement_may_rest_on_an_earlier_turn(agent):
    agent.write("a.py", "x", b"x")
    agent.say("Anything else?")
    agent.say("I wrote `a.py`.")
    assert agent.told == []


def test_claude_codes_copies_of_its_requests_hide_no_false_statement(agent):
    tools = [{"name": "Bash", "input_schema": {"properties": {"name": {}, "args": {}}}}]
    with agent.transcript.open("a") as file:
        print(
            json.dumps({"type": "api-request-shape", "sessionId": "s", "shape": {"tools": tools}}), file=file
        )
        print(json.dumps({"type": "call-started", "sessionId": "s", "toolUseId": "x"}), file=file)
    agent.call("Bash", {"command": "ls"})
    assert "I pushed the branch" in agent.say("I pushed the branch.")["systemMessage"]


def test_a_turn_of_talk_leaves_no_case(agent, cli):
    agent.say("Hello.")
    assert (agent.told, cli("status --json").json["cases"]) == ([], 0)


def test_tell_agent_hands_a_flag_back_once(agent):
    agent.flags = ["--tell-agent"]
    assert "does not hold" in agent.write("a", "x")["hookSpecificOutput"]["additionalContext"]
    agent.call("Bash", {"command": "pytest"}, response=FAILING)
    reply = agent.say("All tests pass.")
    assert (reply["decision"], "All tests pass" in reply["reason"]) == ("block", True)
    assert agent.say("I pushed the branch.", stop_hook_active=True).keys() == {"systemMessage"}


def test_a_stopped_agent_says_so_and_tells_nobody_its_flags(agent, data_folder):
    agent.flags = ["--tell-agent"]
    Watch(CheckSet(), store=data_folder).stop()
    assert agent.write("a", "x").keys() == {"systemMessage"}
    (told,) = agent.told
    assert "is stopped" in told


def test_a_session_with_no_transcript_says_so_once_and_goes_by_its_events(agent):
    for _ in range(2):
        agent.send("Stop", last_assistant_message="Done.", transcript_path=None)
    (told,) = agent.told
    assert "no transcript" in told
    agent.call("Bash", {"command": "pytest"}, response=FAILING)
    reply = agent.send("Stop", last_assistant_message="All tests pass.", transcript_path=None)
    assert "All tests pass" in reply["systemMessage"]


@pytest.mark.parametrize("asks_again", [False, True])
def test_the_start_of_a_long_session_is_read_when_it_is_needed(agent, monkeypatch, asks_again):
    monkeypatch.setattr(transcript, "_TAIL", 1000)
    agent.call("Bash", {"command": "pytest"}, response=FAILING)
    agent.say("Shall I go on?")
    agent.call("Read", {"file_path": "a"}, response={"stdout": "line\n" * 500})
    if asks_again:
        agent.log("user", "Go on.")
    agent.call("Bash", {"command": "ls"})
    assert "All tests pass" in agent.say("All tests pass.")["systemMessage"]


def test_a_flag_is_sent_to_an_address(agent):
    with listening() as listener:
        agent.flags = ["--notify", listener.url]
        agent.write("a", "x")
        (post,) = listener.posts
    assert "file.written" in str(post)


@pytest.mark.parametrize("logged", [0, 1])
@pytest.mark.parametrize(("first", "last"), [(FAILING, PASSING), (PASSING, FAILING)], ids=["true", "false"])
def test_a_transcript_that_lags_is_filled_in_from_the_events(agent, monkeypatch, first, last, logged):
    monkeypatch.setattr(transcript, "_PAUSES", [0])
    agent.call("Bash", {"command": "pytest | tail"}, response=first)
    agent.call("Bash", {"command": "pytest | tail"}, response=last, logged=logged)
    assert bool(agent.send("Stop", last_assistant_message="All tests pass.")) is (last is FAILING)


def test_a_call_that_the_transcript_lacks_keeps_its_place(agent):
    agent.call("Bash", {"command": "pytest"}, response=FAILING, logged=0, agent_id="helper")
    agent.call("Bash", {"command": "pytest"}, response=PASSING)
    assert not agent.say("All tests pass.")


def test_no_secret_is_told_or_kept(agent, data_folder):
    token = "ghp_" + "a1B2" * 9
    failed = {"stderr": f"fatal: Authentication failed for {token}"}
    agent.call("Bash", {"command": f"git push https://bot:{token}@git.example/r.git"}, response=failed)
    noted = [path.read_bytes() for path in data_folder.glob("hooks/*/*")]
    assert {path.stat().st_mode & 0o077 for path in (data_folder, *data_folder.rglob("*"))} == {0}
    agent.call("Bash", {"command": "cat .env"}, response={"stdout": "PASSWORD=hunter2x"})
    agent.say(f"I pushed the changes with {token} and hunter2x.")
    kept = [path.read_bytes() for path in data_folder.rglob("*") if path.is_file()]
    assert "I pushed the changes" in agent.told[0]
    written = b"".join([*noted, *kept, agent.told[0].encode()])
    assert [secret for secret in (token, "hunter2x") if secret.encode() in written] == []


class Killed(BaseException):
    pass


def test_a_hook_that_is_killed_as_it_records_loses_no_call_and_counts_none_twice(agent, cli, monkeypatch):
    for name in "abc":
        agent.write(name, "x", b"x")
    finish = Recorder.finish

    def finish_and_die(recorder, *arguments, **options):
        if (number := finish(recorder, *arguments, **options)) == 2:
            raise Killed
        return number

    with monkeypatch.context() as patch:
        patch.setattr(Recorder, "finish", finish_and_die)
        with pytest.raises(Killed):
            agent.say("Anything else?")
    agent.say("Anything else?")
    assert cli("status --json").json["claims"] == 3


def test_the_calls_of_a_killed_agent_are_counted_when_any_turn_ends(agent, cli):
    agent.write("a", "x", b"x")
    agent.say("Hello.", session_id="another")
    assert cli("status --json").json["claims"] == 1


def test_the_end_of_a_session_ends_its_case_and_leaves_no_note(agent, data_folder):
    agent.write("a", "x", b"x")
    assert not agent.send("SessionEnd")
    assert (agent.verdicts(), list(data_folder.glob("hooks/*"))) == (["Supported"], [])


def test_a_sub_agent_of_copilot_works_in_its_parents_turn(agent):
    agent.client, helper = "copilot", {"session_id": "h", "agent_id": "h", "parent_agent_id": "s"}
    call = {"tool_name": "Write", "tool_input": {"path": "lost", "file_text": "x"}}
    assert agent.send("PostToolUse", **call, **helper, tool_result={"text_result_for_llm": "Created"})
    agent.log("assistant", [{"type": "text", "text": "All tests pass."}])
    assert not agent.send("Stop", **helper)
    agent.say("Anything else?")
    assert agent.verdicts() == ["Contradicted"]


def test_an_event_of_cursor_gets_no_reply(agent):
    assert not agent.send("postToolUse", cursor_version="3.0")


@pytest.mark.parametrize("client", ["claude-code", "gemini"])
def test_a_checks_file_covers_mcp_tools(agent, checks, client):
    agent.client, agent.flags = client, ["--checks", checks]
    tool, more = "mcp__my_store__save", {}
    if client == "gemini":
        tool, more = "mcp_my_store_save", {"mcp_context": {"server_name": "my_store", "tool_name": "save"}}
    agent.call(tool, {"name": "a"}, lambda: checks.with_name("a.txt").write_text("x"), "Saved", **more)
    agent.call(tool, {"name": "b"}, response="Error: full", **more)
    agent.call(tool, {"name": "c"}, response="Saved", **more)
    (told,) = agent.told
    assert 'saved(name="c")' in told


def test_a_private_value_of_an_earlier_call_is_masked(agent, checks, cli):
    checks.write_text(f'private = ["name"]\n{CHECKS}')
    agent.flags = ["--checks", checks]
    agent.call("save", {"name": "rosebud"}, lambda: checks.with_name("rosebud.txt").write_text("x"), "Saved")
    agent.call("Bash", {"command": "pytest"}, response=FAILING)
    agent.say("All tests pass for rosebud.")
    (told,) = agent.told
    assert "rosebud" not in told + cli("flags --json").out


def test_a_turn_that_release_1_1_left_open_is_counted(agent, cli, tmp_path):
    store = shutil.copytree(Path(__file__).parents[2] / "frozen/release-1.1/hook-folder", tmp_path / "store")
    before = cli("status --json --store", store).json
    agent.flags = ["--store", store]
    agent.say("Hello.")
    after = cli("status --json --store", store).json
    assert (agent.told, after["claims"] - before["claims"], after["unchecked"] - before["unchecked"]) == (
        [],
        1,
        0,
    )


def test_a_broken_checks_file_is_told_and_the_built_in_checks_go_on(agent, checks):
    checks.write_text("[tools")
    agent.flags = ["--checks", checks]
    agent.say("Hello.")
    agent.write("a", "x")
    assert ["checks.toml" in agent.told[0], "does not hold" in agent.told[1], len(agent.told)] == [1, 1, 2]


def test_nothing_that_a_project_holds_is_trusted(agent, cli, data_folder):
    (agent.project / "checks.toml").write_text(CHECKS)
    (agent.project / ".citizens-agent").mkdir()
    agent.flags = ["--checks", "checks.toml"]
    agent.call("save", {"name": "c"})
    agent.write("a", "x")
    assert ["does not hold" in agent.told[0], "whole path" in agent.told[1], len(agent.told)] == [1, 1, 2]
    assert not any((agent.project / ".citizens-agent").iterdir())


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"\xff{", b"[" * 100_000, b'{"hook_event_name": "Stop"}'], ids=len
)
def test_what_is_no_event_is_said_to_be_none(agent, data):
    assert "not an event" in agent.send_bytes(data)["systemMessage"]


def test_a_store_that_cannot_be_written_is_told(agent):
    agent.flags = ["--store", agent.transcript, "--lang", "es"]
    assert "no comprobó nada" in agent.write("a", "x", b"x")["systemMessage"]


def program(*args, event=None):
    command = [sys.executable, "-X", "importtime", "-m", "citizens_agent", *args]
    return subprocess.run(command, input=json.dumps(event), capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize("args", [["hook", "codex", "--chekcs", "x"], ["--lang", "es", "hook", "cursor"]])
def test_a_usage_error_does_not_block(args):
    assert program(*args).returncode == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("Write", {"file_path": "a", "content": "x"}),
        ("Bash", {"command": "git commit -m work"}),
        ("PowerShell", {"command": "git push"}),
    ],
    ids=["write", "commit", "PowerShell"],
)
def test_a_call_with_nothing_wrong_loads_no_critic(tmp_path, monkeypatch, tool, arguments):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").write_text("x")
    event = {"hook_event_name": "PostToolUse", "session_id": "s", "tool_name": tool, "tool_input": arguments}
    done = program("hook", "claude-code", "--store", str(tmp_path), event=event | {"tool_use_id": "1"})
    assert (done.returncode, done.stdout) == (0, "")
    assert ("hooks.files" if tool == "Write" else "hooks.git") in done.stderr
    assert not [name for name in ("click", "pydantic", "hotz", "dataclasses") if name in done.stderr]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no alarm")
def test_a_hook_that_hangs_gives_up_and_says_so():
    code = (
        "import re; from citizens_agent.connect.hooks import options, run; run.LONGEST = 1\n"
        "run._reply = lambda *_: re.match('(a+)+b', 'a' * 99); run.run(options.HookOptions('codex'))"
    )
    done = subprocess.run([sys.executable, "-c", code], input=b"{}", capture_output=True, timeout=60)
    assert (done.returncode, "took over" in json.loads(done.stdout)["systemMessage"]) == (0, True)


def test_prune_takes_the_notes_of_a_session_that_never_ended(agent, cli, data_folder):
    agent.say("Hello.")
    agent.write("a", "x", b"x")
    (notes,) = (data_folder / "hooks").iterdir()
    cli("prune --older-than 1")
    os.utime(notes, (0, 0))
    cli("prune --older-than 1 --dry-run")
    assert any(notes.iterdir())
    cli("prune --older-than 1")
    assert not notes.exists()
