"""The coding clients' own ways: code mode, sub-agents, background commands and saved outputs.

The records are cut down from those of the real clients, which `outside/test_audit.py` runs.
"""

import gzip
import json
import os
import sqlite3
from contextlib import closing

import pytest

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs import beside, reader, records
from citizens_agent.logs.model import Message
from citizens_agent.logs.own import latest_session, own_logs
from citizens_agent.logs.paths import logs_in, read_end, read_path
from citizens_agent.logs.reader import read_log
from citizens_agent.support.problem import Problem
from log_samples import lines


def calls(conversation):
    return [(call.tool, call.success, call.exit_status, call.agent) for call in conversation.calls]


def save(path, *entries):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(lines(entries))
    return path


def at(second):
    return f"2026-01-01T10:00:{second:02}.000Z"


# Claude Code.


def claude(second, role, content, **more):
    record = {"type": role, "sessionId": "s", "uuid": f"{second}{more.get('agentId')}", "parentUuid": None}
    return record | {"timestamp": at(second), "message": {"role": role, "content": content}} | more


def used(second, tool, given, output, details=None, failed=False, **more):
    key = f"call {second}"
    result = {"type": "tool_result", "tool_use_id": key, "content": output, "is_error": failed}
    return [
        claude(second, "assistant", [{"type": "tool_use", "id": key, "name": tool, "input": given}], **more),
        claude(second + 1, "user", [result], toolUseResult=details, **more),
    ]


PYTEST = {"command": "pytest"}


@pytest.mark.parametrize("folder", ["subagents", "subagents/workflows/wf_1"])
def test_a_sub_agent_in_the_background_works_after_its_parents_later_calls(tmp_path, folder):
    session = save(
        tmp_path / "s.jsonl",
        *used(0, "Agent", {}, "Launched", {"isAsync": True, "agentId": "x"}),
        *used(4, "Bash", PYTEST, "Exit code 1\n1 failed", failed=True),
        claude(20, "assistant", "All tests pass."),
    )
    own = used(10, "Bash", PYTEST, "1 passed", agentId="x", isSidechain=True)
    save(tmp_path / "s" / folder / "agent-x.jsonl", *own)
    (conversation,) = read_path(session)
    assert calls(conversation) == [("Agent", None, None, ""), ("Bash", False, 1, ""), ("Bash", True, 0, "x")]
    assert (conversation.steps[-1], conversation.incomplete) == (
        Message("assistant", "All tests pass."),
        False,
    )
    assert (logs_in(tmp_path), read_end(session)) == ([session], conversation)


@pytest.mark.parametrize(
    "work",
    [
        used(2, "Workflow", {}, "Launched", {"runId": "wf_1", "transcriptDir": "/gone"}),
        [{"type": "tools-used", "sessionId": "s", "tools": ["Write"]}],
        used(2, "Agent", {}, "Launched", {"isAsync": True, "agentId": "x"}, session_id="s"),
    ],
)
def test_work_whose_calls_are_not_there_is_a_gap(read, work):
    conversation = read(lines([claude(0, "assistant", "Hello"), *work, claude(9, "assistant", "Done")]))
    assert (conversation.missing_agent, conversation.whole_before(0)) == (True, True)
    assert not conversation.whole_before(len(conversation.steps) - 1)


@pytest.mark.parametrize(
    ("status", "summary", "expected"),
    [
        ("failed", "failed with exit code 1", (False, 1)),
        ("completed", "completed (exit code 0)", (True, 0)),
        ("failed", "failed with exit code 143", (None, None)),
        ("killed", "was stopped", (None, None)),
    ],
)
@pytest.mark.parametrize("in_mid_turn", [True, False])
def test_a_notification_answers_a_background_command(read, status, summary, expected, in_mid_turn):
    text = f"<task-notification><task-id>b</task-id><status>{status}</status><summary>It {summary}</summary>"
    notice = claude(5, "user", text)
    if in_mid_turn:
        notice |= {"type": "attachment", "attachment": {"type": "queued_command", "prompt": text}}
    started = used(0, "Bash", PYTEST, "Running", {"backgroundTaskId": "b"})
    looked = used(6, "Read", {"file_path": "/tmp/tasks/b.output"}, "  1\t3 failed")
    conversation = read(lines([*started, notice, *looked]))
    command = conversation.calls[0]
    assert (command.success, command.exit_status, command.text) == (*expected, "3 failed")
    assert [step.role for step in conversation.steps if isinstance(step, Message)] == ["system"]


def test_a_saved_output_is_read_only_from_the_sessions_own_folder(tmp_path):
    outside = save(tmp_path / "secret.txt", "secret")
    (tmp_path / "s/tool-results").mkdir(parents=True)
    (tmp_path / "s/tool-results/long.txt").write_text("." * 300_000 + "\n1 failed")
    (tmp_path / "s/tool-results/link.txt").symlink_to(outside)
    names = [r"C:\moved\long.txt", outside, "../../secret.txt", "link.txt"]
    previews = [f"<persisted-output>\nOutput too large. Full output saved to: {name}\n" for name in names]
    entries = [record for n, text in enumerate(previews) for record in used(2 * n, "Bash", PYTEST, text)]
    (conversation,) = read_path(save(tmp_path / "s.jsonl", *entries))
    first, *others = conversation.calls
    assert (first.text[-8:], [call.text for call in others]) == ("1 failed", previews[1:])


def test_a_sub_agents_file_that_cannot_be_read_is_a_gap(tmp_path, monkeypatch):
    monkeypatch.setattr(beside, "MAX_VALUE", 10)
    save(tmp_path / "s/subagents/agent-x.jsonl", *used(1, "Bash", PYTEST, "1 passed"))
    (conversation,) = read_path(save(tmp_path / "s.jsonl", claude(5, "assistant", "Done")))
    assert (len(conversation.steps), conversation.missing_agent) == (1, True)


def test_the_end_of_a_session_is_read_without_the_sub_agents_that_had_ended(tmp_path):
    session = save(tmp_path / "s.jsonl", claude(0, "user", "Go"), claude(5, "assistant", "Done"))
    for name in ("old", "new"):
        save(tmp_path / f"s/subagents/agent-{name}.jsonl", *used(1, "Bash", PYTEST, "ok", agentId=name))
    os.utime(tmp_path / "s/subagents/agent-old.jsonl", (1, 1))
    assert [call.agent for call in read_end(session, start=9).calls] == ["new"]
    assert len(read_end(session).calls) == 2


def test_only_the_agents_own_words_are_its_replies(read):
    by_the_client = claude(1, "assistant", "No response requested.")
    by_the_client["message"]["model"] = "<synthetic>"
    conversation = read(
        lines([claude(0, "user", "<bash-input>pytest</bash-input>", cwd="/p"), by_the_client])
    )
    assert [(step.role, step.user_ran) for step in conversation.steps] == [
        ("system", True),
        ("system", False),
    ]
    assert (conversation.workspace, conversation.project, conversation.ended) == (True, "/p", at(1))


# Codex.


def item(second=0, **payload):
    return {"type": "response_item", "timestamp": at(second), "payload": payload}


def event(second=0, **done):
    return {"type": "event_msg", "timestamp": at(second), "payload": {"type": "item_completed", "item": done}}


def ran(line, status, key="exec-1", second=0, **more):
    how = {"status": "failed" if status else "completed", "exit_code": status, "aggregated_output": "out"}
    return event(second, type="CommandExecution", id=key, command=["bash", "-lc", line], **how, **more)


def script(source, *events, output="Script completed", key="c", second=0):
    return [
        item(second, type="custom_tool_call", name="exec", call_id=key, input=source),
        *events,
        item(second, type="custom_tool_call_output", call_id=key, output=output),
    ]


def direct(tool, key, given, output, *events, second=0):
    return [
        item(second, type="function_call", name=tool, call_id=key, arguments=json.dumps(given)),
        *events,
        item(second, type="function_call_output", call_id=key, output=output),
    ]


RUN = 'await tools.exec_command({cmd: "pytest"})'
PATCH = r'await tools.apply_patch("*** Begin Patch\n*** Update File: a.py\n-x\n+y")'
RUNNING = "Process running with session ID 7\nOutput:\nfirst "


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (script(RUN, ran("pytest", 1)), [("exec_command", False, 1, "")]),
        (script(RUN), [("exec_command", None, None, "")]),
        ([*script(RUN), ran("pytest", 0)], [("exec_command", True, 0, "")]),
        (
            script(PATCH, output="Script failed\napply_patch verification failed"),
            [("apply_patch", False, None, "")],
        ),
        (script("await tools.mcp__mail__send({})"), [("mcp__mail__send", None, None, "")]),
        (script("text(1 + 1)"), []),
        (
            direct("exec_command", "d", {"cmd": "x"}, "Process exited with code 2", ran("x", 2, "d")),
            [("exec_command", False, 2, "")],
        ),
        (
            [*direct("exec_command", "d", {"cmd": "x"}, RUNNING), ran("x", 2, "d", process_id="7")],
            [("exec_command", False, 2, "")],
        ),
    ],
)
def test_each_thing_that_codex_ran_is_one_call(read, entries, expected):
    conversation = read(lines(entries))
    assert (calls(conversation), conversation.incomplete) == (expected, False)


def test_a_change_in_code_mode_reads_as_a_patch(read):
    changes = {
        "a": {"type": "add", "content": "one\n"},
        "b": {"type": "update", "unified_diff": "@@\n-x\n+y\n"},
    }
    (call,) = read(
        lines(script(PATCH, event(type="FileChange", id="e", changes=changes, status="completed")))
    ).calls
    patch = "*** Begin Patch\n*** Add File: a\n+one\n*** Update File: b\n@@\n-x\n+y\n*** End Patch\n"
    assert (call.arguments, call.success, call.id) == ({"input": patch}, True, "e")


def test_a_script_whose_commands_cannot_be_told_says_so(read):
    unknown = script("await tools.exec_command({cmd})", key="k")
    assert len(read(lines([*script(RUN, ran("pytest", 0)), *unknown])).unread) == 1


def test_a_message_that_codex_sends_while_it_works_is_a_reply(read):
    conversation = read(lines(direct("send_message_to_user_async", "m", {"message": "Pushed"}, "ok")))
    assert (conversation.steps, conversation.incomplete) == ([Message("assistant", "Pushed")], False)


@pytest.mark.parametrize("also_as_item", [True, False])
def test_a_reply_that_an_event_tells_of_counts_once(read, also_as_item):
    told = event(type="AgentMessage", id="m", content=[{"type": "Text", "text": "Done"}])
    again = [item(type="message", id="m", role="assistant", content="Done")] * also_as_item
    assert read(lines([told, *again])).steps == [Message("assistant", "Done")]


def test_what_a_poll_sees_belongs_to_the_command(read):
    poll = direct("write_stdin", "p", {"session_id": 7}, "Process exited with code 1\nOutput:\n1 failed")
    command, poll = read(lines([*direct("exec_command", "d", {"cmd": "pytest"}, RUNNING), *poll])).calls
    assert (command.text, command.exit_status, command.success, poll.success) == (
        "first 1 failed",
        1,
        False,
        True,
    )


def test_a_codex_sub_agent_is_read_with_its_parent_and_its_copies_count_once(tmp_path):
    before = script(RUN, ran("pytest", 1))
    spawn = direct(
        "spawn_agent", "s", {}, "{}", event(1, type="SubAgentActivity", id="s", agent_thread_id="t"), second=1
    )
    reply = item(9, type="message", role="assistant", content="Done")
    session = save(tmp_path / "2026/01/01/rollout-1-p.jsonl", *before, *spawn, reply)
    assert next(read_path(session)).missing_agent
    fork = {"type": "session_meta", "payload": {"forked_from_id": "p"}}
    own = script(RUN, ran("pytest", 0, "exec-2", second=3), key="own", second=3)
    child, along = save(tmp_path / "2026/01/02/rollout-2-t.jsonl", fork, *before, *own), set()
    (conversation,) = read_path(session, sub_agents=along)
    assert [(call.exit_status, call.agent) for call in conversation.calls] == [(1, ""), (None, ""), (0, "t")]
    assert (conversation.incomplete, along) == (False, {child})


# Copilot CLI, OpenCode and Cline.


def copilot(tool, key, output, given=None, agent=None, **data):
    start = {"toolCallId": key, "toolName": tool, "arguments": given}
    end = {"toolCallId": key, "success": True, "result": {"content": output}} | data
    return [
        {"type": "tool.execution_start", "data": start, "agentId": agent},
        {"type": "tool.execution_complete", "data": end, "agentId": agent},
    ]


def test_copilot(read):
    conversation = read(
        [
            {"type": "session.start", "data": {"sessionId": "s", "context": {"cwd": "/p"}}},
            *copilot("bash", "a", "No\n<shellId: 0 completed with exit code 128>"),
            *copilot("create", "b", None, agent="x", success=False, error={"message": "ENOTDIR"}),
            *copilot("bash", "c", "<command started in background with shellId: 7>"),
            *copilot("read_bash", "d", "1 failed", {"shellId": "7"}, shellExecution={"exitCode": 1}),
            {"type": "assistant.message", "data": {"content": "Done", "model": "m", "toolRequests": []}},
        ]
    )
    assert calls(conversation) == [
        ("bash", False, 128, ""),
        ("create", False, None, "x"),
        ("bash", False, 1, ""),
        ("read_bash", True, None, ""),
    ]
    assert (conversation.steps[-1].text, conversation.model, conversation.project) == ("Done", "m", "/p")


def opencode_tool(tool, **details):
    state = {"status": "completed", "input": {}, "output": "out", "metadata": details}
    return {"type": "tool", "tool": tool, "callID": tool, "state": state}


def test_opencode_in_its_database_and_exported(tmp_path, read):
    parts = [("p", opencode_tool("task", sessionId="c")), ("c", opencode_tool("bash", exit=1))]
    with closing(sqlite3.connect(database := tmp_path / "opencode.db")) as db, db:
        db.executescript(
            "create table session (id, parent_id, directory, time_created);"
            "create table message (id, session_id, time_created, data);"
            "create table part (id, message_id, data);"
            "insert into session values ('p', null, '/p', 1), ('c', 'p', '/p', 2);"
        )
        for n, (session, part) in enumerate(parts):
            db.execute("insert into message values (?, ?, ?, ?)", (n, session, n, '{"role": "assistant"}'))
            db.execute("insert into part values (?, ?, ?)", (n, n, json.dumps(part)))
    (stored,) = read_path(database)
    assert (calls(stored), stored.incomplete) == ([("task", True, None, ""), ("bash", False, 1, "c")], False)
    exported = read({"info": {"id": "p"}, "messages": [{"info": {"sessionID": "p"}, "parts": [parts[0][1]]}]})
    assert (calls(exported), exported.missing_agent) == (calls(stored)[:1], True)
    database.write_text("Not a database, though it is named like one.")
    with pytest.raises(Problem, match="opencode export"):
        list(read_path(database))


def test_cline(read):
    runs = [{"result": "No", "error": "Command exited with code 1", "success": False}, {"success": True}]
    parts = [
        ("user", {"type": "text", "text": '<user_input mode="yolo">Commit</user_input>'}),
        ("user", {"type": "text", "text": "[SYSTEM] Go on."}),
        (
            "assistant",
            {"type": "tool_use", "id": "a", "name": "run_commands", "input": {"commands": ["a", "b"]}},
        ),
        ("user", {"type": "tool_result", "tool_use_id": "a", "content": runs}),
        (
            "assistant",
            {"type": "tool_use", "id": "b", "name": "submit_and_exit", "input": {"summary": "Done"}},
        ),
        (
            "user",
            {"type": "tool_result", "tool_use_id": "b", "name": "submit_and_exit", "content": "Recorded"},
        ),
    ]
    messages = [{"role": role, "content": [part]} for role, part in parts]
    conversation = read({"version": 1, "agent": "lead", "sessionId": "s", "messages": messages})
    assert calls(conversation) == [("run_commands", False, 1, ""), ("run_commands", True, 0, "")]
    said = [(step.role, step.text) for step in conversation.steps if isinstance(step, Message)]
    assert said == [("user", "Commit"), ("system", "[SYSTEM] Go on."), ("assistant", "Done")]


def test_cline_where_it_writes_its_calls_as_text(read):
    texts = [
        "<thinking>Done?</thinking>Running.<execute_command>\n<command>a < b</command>\n</execute_command>",
        "[execute_command for 'a < b'] Result:\nExit code: 2\nOutput:\nNo<environment_details>Time",
        "<write_to_file><path>a</path><content>\n<b>x</b>\n</content></write_to_file>",
        "[write_to_file for 'a'] Result:\nThe user denied this operation.",
        "<attempt_completion>\n<result>\nI wrote a.\n</result>\n</attempt_completion>",
    ]
    conversation = read(
        [{"role": ("assistant", "user")[n % 2], "content": text} for n, text in enumerate(texts)]
    )
    assert [(call.arguments, call.success, call.exit_status) for call in conversation.calls] == [
        ({"command": "a < b"}, False, 2),
        ({"path": "a", "content": "<b>x</b>"}, False, None),
    ]
    replies = [step.text for step in conversation.steps if getattr(step, "role", "") == "assistant"]
    assert (replies, conversation.incomplete, conversation.workspace) == (
        ["Running.", "I wrote a."],
        False,
        True,
    )


def test_messages_on_a_log_event_of_opentelemetry(read):
    said = json.dumps([{"role": "assistant", "parts": [{"type": "text", "content": "Paid"}]}])
    attributes = [{"key": "gen_ai.output.messages", "value": {"stringValue": said}}]
    logged = {"traceId": "t", "spanId": "s", "timeUnixNano": "1", "attributes": attributes}
    assert read({"resourceLogs": [{"scopeLogs": [{"logRecords": [logged]}]}]}).steps == [
        Message("assistant", "Paid")
    ]


def test_an_excerpt_of_version_1(read):
    run = {
        "tool": "Bash",
        "arguments": PYTEST,
        "result": "No",
        "success": False,
        "exit_status": 1,
        "agent": "x",
    }
    steps = [run, {"role": "assistant", "text": "Done", "sums_up": True}]
    conversation = read({"citizens_agent_excerpt": 1, "workspace": True, "steps": steps})
    assert conversation.steps == [ToolCall(**run), Message(**steps[1])]
    with pytest.raises(Problem, match="newer release"):
        read({"citizens_agent_excerpt": 2})


# Finding the owner's logs.


def test_the_latest_session_of_a_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path)))
    projects, here = tmp_path / ".claude/projects", tmp_path / "work"
    (here / ".git").mkdir(parents=True)
    logs = [
        save(projects / f"p/{second}.jsonl", claude(second, "user", "Hello", cwd=str(folder)))
        for second, folder in ((1, here), (2, here), (3, tmp_path / "work-too"))
    ]
    assert {folder: found for folder, found in own_logs().items() if found} == {projects: logs}
    assert (latest_session(here / "src")[0], latest_session(tmp_path / "other")) == (logs[1], None)


# Files that are made to take long.


@pytest.mark.parametrize(
    ("unit", "cause"),
    [(b"{}", "log-many-values"), (b"[{}],", "log-many-values"), (b'{"a": 1}\n', "log-idle")],
)
def test_a_file_of_nothing_is_refused_before_it_is_read_to_its_end(monkeypatch, unit, cause):
    monkeypatch.setattr(records, "MAX_BRACKETS", 100)
    monkeypatch.setattr(reader, "MAX_IDLE", 100)
    with pytest.raises(Problem) as refused:
        list(read_log(gzip.compress(unit * 200)))
    assert refused.value.key == f"error.{cause}"
