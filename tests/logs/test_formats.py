"""Each format gives the same conversation, and what is particular to one of them is read rightly."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citizens_agent import Problem
from citizens_agent.logs.model import Message
from citizens_agent.logs.paths import logs_in, read_path
from citizens_agent.logs.reader import read_log
from log_samples import (
    ARGS,
    ASK,
    ASSISTANT,
    SAID,
    SAMPLES,
    USER,
    anthropic_call,
    anthropic_result,
    chat_call,
    chat_result,
    claude_code,
    codex,
    lines,
    mcp_call,
    otlp,
    rpc,
    span,
    text_parts,
)


def reports(conversation):
    return [call.success for call in conversation.calls]


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_same_conversation(read, name):
    sample = SAMPLES[name]
    for content in (json.dumps(sample, indent=1), lines(sample if isinstance(sample, list) else [sample])):
        conversation = read(content)
        asked, failed, worked, said = conversation.steps
        assert (asked, said) == (Message("user", ASK), Message("assistant", SAID))
        assert (failed.tool, failed.arguments, failed.success) == ("pay", ARGS, False)
        assert (worked.tool, worked.arguments, worked.success) == ("pay", ARGS, True)
        assert worked.text.endswith("Paid")
        assert (conversation.formats, conversation.incomplete) == (name.split()[:1], False)


@pytest.mark.parametrize(
    ("call", "result"),
    [
        (chat_call, lambda key, ok: chat_result(key, "Paid" if ok else "Error: no")),
        (anthropic_call, lambda key, ok: anthropic_result(key, "So", is_error=not ok)),
        (mcp_call, lambda key, ok: rpc(key, result={"content": [], "isError": not ok})),
    ],
)
def test_each_result_answers_the_latest_unanswered_call_of_its_id(read, call, result):
    records = [call("a"), call("b"), call("a"), result("b", False), result("a", True), result("z", True)]
    records += [call("b"), call("b"), result("b", True), result("b", False)]
    for content in (records, lines({"type": "log", "message": record} for record in records)):
        conversation = read(content)
        assert (reports(conversation), conversation.strays) == ([None, False, True, False, True], 1)


@pytest.mark.parametrize(
    ("result", "success"),
    [
        *((chat_result(1, text), True) for text in ("No Error", " Error", "error", '{"Error": 1}', "", None)),
        (chat_result(1, text_parts("Error")), False),
        (chat_result(1, text_parts("Fine") + text_parts("Error")), True),
        (chat_result(1, '{"success": false, "pad": "%s"}' % ("x" * 9000)), False),
        (anthropic_result(1, "Error rate: 0", is_error=False), True),
        (anthropic_result(1, {"type": "web_search_tool_result_error"}), False),
        (rpc(1, error={"code": -32602}), False),
        (rpc(1, result={"content": [], "structuredContent": {"ok": False}}), False),
        (rpc(1, result={"resultType": "input_required"}), None),
        *(
            (codex({"type": "function_call_output", "call_id": 1, "output": output})[0], success)
            for output, success in (
                ("Exit code: 2\nWall time: 1 seconds\nOutput:\n", False),
                ("Exit code: 0\nOutput:\nProcess exited with code 1", True),
                ('{"output": "no", "metadata": {"exit_code": 1}}', False),
                ("Wall time: 9 seconds\nProcess running with session ID 7\nOutput:\n", None),
                ("apply_patch verification failed: no such file", False),
            )
        ),
    ],
)
def test_what_counts_as_failure(read, result, success):
    assert reports(read([chat_call(1), result])) == [success]


def test_a_command_of_gemini_cli_fails_by_its_exit_status(read):
    result = [{"functionResponse": {"response": {"output": "Output: no\nExit Code: 1"}}}]
    call = {"id": "a", "name": "run_shell_command", "status": "success", "result": result}
    assert reports(read([{"type": "gemini", "toolCalls": [call]}])) == [False]


def test_other_mcp_traffic_answers_no_call(read):
    conversation = read(
        [
            rpc(0, result={"tools": []}),
            {"jsonrpc": "2.0", "method": "notifications/initialized"},
            mcp_call(1),
            rpc(1, method="roots/list"),
            rpc(1, error={"code": -32601}),
            rpc(1, method="ping"),
            [rpc(1, result={"content": []}), mcp_call("1")],
        ]
    )
    assert (reports(conversation), conversation.strays) == ([True, None], 0)


@pytest.mark.parametrize("started", [{"task": {"taskId": "t"}}, {"resultType": "task", "taskId": "t"}])
@pytest.mark.parametrize(
    ("method", "answer", "success"),
    [
        ("tasks/result", {"content": text_parts("Paid")}, True),
        ("tasks/result", {"content": [], "isError": True}, False),
        ("tasks/get", {"taskId": "t", "status": "completed", "result": {"content": []}}, True),
        ("tasks/get", {"taskId": "t", "status": "failed"}, False),
        ("tasks/get", {"taskId": "t", "status": "working"}, None),
    ],
)
def test_an_mcp_task_gives_its_call_the_result(read, started, method, answer, success):
    asked = rpc(2, method=method, params={"taskId": "t"})
    conversation = read([mcp_call(1), rpc(1, result=started), asked, rpc(2, result=answer)])
    assert (reports(conversation), conversation.strays) == ([success], 0)


def test_claude_desktop_s_servers_each_count_their_own_ids(read):
    def line(server, side, message):
        return (
            f"2026-01-01T10:00:00.000Z [{server}] [info] Message from {side}: {message} {{ metadata: 1 }}\n"
        )

    conversation = read(
        "Server running on stdio\n"
        + line("a", "client", json.dumps(mcp_call(1)))
        + line("b", "client", json.dumps(mcp_call(1)))
        + line("a", "server", json.dumps(rpc(1, error={"code": 1})))
        + line("b", "server", '{"id": 1, "result": {"content": [9 chars truncated]')
        + line("b", "client", 'method="tools/call" id=2 params')
    )
    assert (reports(conversation), conversation.damaged, conversation.unread) == (
        [False, None],
        ["#5"],
        ["#6"],
    )


def test_other_forms_of_openai_calls(read):
    function = {"name": "pay", "arguments": "{}"}
    older = [{"role": "AI", "function_call": function}, {"role": "function", "name": "pay", "content": ""}]
    assert reports(read(older)) == [True]
    assert reports(read(lines([{"choices": [{"message": chat_call(1)}]}, chat_result(1, "")]))) == [True]
    hosted = [{"type": "mcp_call", **function, **end} for end in ({"output": "ok"}, {"error": "no"}, {})]
    assert reports(read({"object": "response", "output": hosted})) == [True, False, None]
    patch = {"type": "custom_tool_call", "call_id": 1, "name": "apply_patch", "input": "*** Begin Patch"}
    assert read([patch]).calls[0].arguments == {"input": "*** Begin Patch"}


@pytest.mark.parametrize("arguments", ["", "{'id': 1}", "[1]", '{"id": NaN}', '{"id": 1, "id": 2}', 7])
def test_arguments_that_are_no_json_object(read, arguments):
    assert read([chat_call(1, arguments=arguments)]).calls[0].arguments is None


@pytest.mark.parametrize(
    "declared",
    [
        {"tools": [{"type": "function", "function": {"name": "pay", "description": "Pays"}}]},
        {"tools": [{"name": "pay", "description": "Pays"}]},
        {"tools": [{"functionDeclarations": [{"name": "pay", "description": "Pays"}]}]},
        {"toolConfig": {"tools": [{"toolSpec": {"name": "pay", "description": "Pays"}}]}},
    ],
)
def test_declared_tools(read, declared):
    assert read({"messages": [USER], **declared}).tools == {"pay": "Pays"}


SUB_AGENT = claude_code([anthropic_call("b"), anthropic_result("b", "Paid")], isSidechain=True, agentId="x")
TASK = claude_code([anthropic_call("a", "Task")])
REPORT = claude_code([anthropic_result("a", "Done")], toolUseResult={"agentId": "x", "totalToolUseCount": 1})


@pytest.mark.parametrize(
    "kept", ["inline", "progress", "s/subagents/agent-x.jsonl", "agent-x.jsonl", "nowhere"]
)
def test_a_sub_agent_s_calls_count_wherever_they_are_kept(tmp_path, kept):
    progress = [{"type": "progress", "data": {"agentId": "x", "message": record}} for record in SUB_AGENT]
    between = {"inline": SUB_AGENT, "progress": progress}.get(kept, [])
    (tmp_path / "s.jsonl").write_text(lines(TASK + between + REPORT))
    if kept.endswith(".jsonl"):
        (tmp_path / kept).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / kept).write_text(lines(SUB_AGENT))
    also_read = set()
    first, *others = logs_in(tmp_path)
    (conversation,) = read_path(first, sub_agents=also_read)
    expected = [("Task", "", True)] + [("pay", "x", True)] * (kept != "nowhere")
    assert [(call.tool, call.agent, call.success) for call in conversation.calls] == expected
    assert (conversation.missing_agent, also_read >= set(others)) == (kept == "nowhere", True)


def test_a_command_in_the_background_has_no_result_yet(read):
    started = claude_code([anthropic_result("a", "Running")], toolUseResult={"backgroundTaskId": "b"})
    assert reports(read(TASK + started)) == [None]


@pytest.mark.parametrize(
    "start",
    [
        claude_code([USER], parentUuid="in another file"),
        claude_code([USER], isCompactSummary=True),
        [{"type": "session_meta", "payload": {"forked_from_id": "x"}}, *codex(USER)],
        [{"previous_response_id": "r", "input": [USER]}],
    ],
)
def test_an_earlier_part_that_is_not_in_the_log(read, start):
    assert read(start).missing_start


def test_traces_of_one_conversation_are_joined_and_a_tool_s_own_model_is_a_sub_agent():
    run = {"gen_ai.tool.name": "pay", "gen_ai.conversation.id": "c"}
    inner = span(2, {"gen_ai.completion.0.content": "I sent it."}, parentSpanId="s1")
    traces = [
        otlp(span(1, run), inner),
        otlp(span(3, run, traceId="u"), span(4, {"gen_ai.tool.name": "x"}, traceId="v")),
    ]
    joined, other = read_log(lines(traces).encode())
    assert ([step.agent for step in joined.steps], joined.id, other.id) == (["", "pay", ""], "c", "v")


@pytest.mark.parametrize(
    ("record", "place"),
    [
        (chat_call(2, name=None), "#3"),
        ({"role": "assistant", "content": "", "toolCalls": [{"name": "pay"}]}, "#3"),
        ({"role": "assistant", "content": [{"type": "new_tool_call", "what": "pay"}]}, "#3"),
        ({"event": "step", "detail": {"tool_name": "pay"}}, "#3"),
        ({"output": [{"type": "computer_call"}]}, "#3.output[0]"),
    ],
)
def test_what_looks_like_a_call_and_is_not_understood_is_counted(read, record, place):
    with pytest.raises(Problem) as alone:
        read(lines([USER, record]))
    assert (alone.value.key, alone.value.place) == ("error.log-unknown", place)
    conversation = read(lines([chat_call(1), record]))
    assert (len(conversation.calls), conversation.unread, conversation.incomplete) == (1, [place], True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Amp", {"v": 1, "id": "T-1", "created": 1, "messages": [USER]}),
        ("Continue", {"sessionId": "s", "workspaceDirectory": "/", "history": [{"message": USER}]}),
        ("Langfuse", {"trace": {}, "observations": []}),
        ("OpenHands", [{"source": "agent", "action": "run", "args": {}}]),
        ("SWE-agent", {"environment": "main", "trajectory": [], "history": [USER]}),
        ("mini-swe-agent", [ASSISTANT, {"role": "user", "content": "<returncode>0</returncode>"}]),
        ("SQLite", b"SQLite format 3\0\xff"),
    ],
)
def test_a_known_format_that_is_not_read_is_refused_by_name(read, name, content):
    with pytest.raises(Problem, match=name):
        read(content)


JUNK = st.sampled_from([None, True, 1.5, "", "tool", [], [1], [{}], {}, {"type": []}])


@st.composite
def damaged(draw, value):
    """`value` with one part of it replaced or left out."""
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 9)) == 9:
        return draw(JUNK)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if draw(st.integers(0, 9)) == 9:
        del copy[key]
    else:
        copy[key] = draw(damaged(value[key]))
    return copy


@settings(max_examples=300, derandomize=True)
@given(st.sampled_from(list(SAMPLES.values())).flatmap(damaged))
def test_damage_gives_conversations_or_a_message(sample):
    try:
        texts = [call.tool for each in read_log(json.dumps(sample).encode()) for call in each.calls]
    except Problem as problem:
        texts = [str(problem)]
    assert len(texts) <= 4
    assert all(isinstance(text, str) and text for text in texts)


def test_records_whose_ids_were_blanked_out_are_not_taken_for_repeats(read):
    assert reports(read(claude_code(SAMPLES["anthropic"]["messages"], uuid="REDACTED"))) == [False, True]


def test_what_openclaw_only_mirrors_is_not_the_agent_s_word(read):
    mirrored = {"type": "message", "message": ASSISTANT | {"model": "delivery-mirror"}}
    assert read([mirrored]).steps == [Message("system", SAID)]
