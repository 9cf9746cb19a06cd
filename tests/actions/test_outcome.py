"""The one test of failure, on each form that a tool, a framework or MCP gives a result."""

import json
from dataclasses import dataclass
from types import SimpleNamespace as Object
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citizens_agent.actions.outcome import CallOutcome, outcome_of
from citizens_agent.actions.results import payload


def block(text):
    return {"type": "text", "text": text}


def mcp(text, **more):
    return {"content": [block(text)], "isError": False, **more}


def mcp_object(text, **more):
    return Object(**{"content": [Object(type="text", text=text)], "is_error": False, **more})


WRAPPERS = [
    str,
    block,
    mcp,
    mcp_object,
    lambda text: [block(text)],
    lambda text: json.dumps(mcp(text)),
    lambda text: {"jsonrpc": "2.0", "id": 1, "result": mcp(text)},
    lambda text: mcp(text, structuredContent={"result": text}),
    lambda text: Object(content=text, tool_call_id="1", status="success"),
]
RECORDS = [
    ({"error": "no such case"}, CallOutcome.FAILED),
    ({"error": {"code": -32602}}, CallOutcome.FAILED),
    ({"ok": False}, CallOutcome.FAILED),
    ({"success": False}, CallOutcome.FAILED),
    ({"isError": True}, CallOutcome.FAILED),
    ({"is_error": True}, CallOutcome.FAILED),
    ({"status": "error"}, CallOutcome.FAILED),
    ({"status": "FAILED"}, CallOutcome.FAILED),
    ({"status_code": 503}, CallOutcome.FAILED),
    *(({"error": empty, "ok": True}, CallOutcome.WORKED) for empty in (None, "", [], {}, False, 0)),
    ({"status": "rejected"}, CallOutcome.WORKED),
    ({"status": 201}, CallOutcome.WORKED),
    ({"ticket": {"error": "printer on fire"}}, CallOutcome.WORKED),
    ({"id": 7, "content": "Error: in the login form", "text": "Error: again"}, CallOutcome.WORKED),
    ({"task": {"task_id": "7", "status": "open"}}, CallOutcome.WORKED),
    ({"resultType": "complete"}, CallOutcome.WORKED),
    ({"resultType": "input_required", "requestState": "x"}, CallOutcome.UNKNOWN),
    ({"result_type": "task"}, CallOutcome.UNKNOWN),
    ({"task": {"taskId": "7", "status": "working"}}, CallOutcome.UNKNOWN),
    ({"status": "requires_approval"}, CallOutcome.UNKNOWN),
    ({"error": "This tool call requires confirmation, please approve or reject."}, CallOutcome.UNKNOWN),
    ({"error": {"code": -32042}}, CallOutcome.UNKNOWN),
]


@pytest.mark.parametrize(("record", "report"), RECORDS, ids=str)
def test_a_record_reports_the_same_in_every_form(record, report):
    forms = [record, Object(**record), mcp("", structuredContent=record)]
    forms += [wrap(json.dumps(record)) for wrap in WRAPPERS]
    assert [outcome_of(form) for form in forms] == [report] * len(forms)


@pytest.mark.parametrize(
    "text",
    [
        "An error occurred while running the tool. Please try again.",
        "Tool 'pay' timed out after 2 seconds.",
        "Tool execution was not approved.",
        "Error executing tool pay: no such case",
        "MCP error -32602: Invalid arguments",
        "<tool_use_error>File has not been read yet.</tool_use_error>",
        "No such case\n\nFix the errors and try again.",
    ],
)
def test_a_framework_s_own_error_text_is_a_failure_with_any_prefixes(text):
    assert {outcome_of(wrap(text), ()) for wrap in WRAPPERS} == {CallOutcome.FAILED}


def test_prefixes():
    assert {outcome_of(wrap("Error: declined")) for wrap in WRAPPERS} == {CallOutcome.FAILED}
    assert {outcome_of(wrap("No Error")) for wrap in WRAPPERS} == {CallOutcome.WORKED}
    assert outcome_of("Error: declined", ()) is outcome_of('{"error": cut sh') is CallOutcome.WORKED
    assert outcome_of("Fallo total", ("Failed", "Fallo")) is CallOutcome.FAILED


def test_a_flag_beside_the_result():
    assert outcome_of("Paid", error_flag=True) is outcome_of("Error rate: 0") is CallOutcome.FAILED
    assert (
        outcome_of("Error rate: 0", error_flag=False)
        is outcome_of(mcp("Error rate: 0"))
        is CallOutcome.WORKED
    )
    assert outcome_of("Error: no", error_flag=False) is CallOutcome.FAILED


def test_an_exception_is_a_failure_unless_it_pauses_the_run():
    pause = type("NodeInterrupt", (type("GraphInterrupt", (Exception,), {}),), {})
    assert [outcome_of(error).success for error in (TimeoutError(), pause())] == [False, None]


def test_odd_objects_report_success():
    @dataclass
    class Touchy:
        @property
        def status(self):
            raise RuntimeError

        def error(self):
            pass

    assert {outcome_of(result) for result in (Touchy(), Mock(), None, False, b"Error", [])} == {
        CallOutcome.WORKED
    }


KEYS = st.sampled_from(["content", "text", "type", "task", "taskId", "status", "error", "structuredContent"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(JSON)
def test_no_result_raises(result):
    assert outcome_of(result) in CallOutcome
    assert payload(json.dumps([result])) is not None


def test_the_payload_is_the_tool_s_own_answer():
    wrappers = [wrap for wrap in WRAPPERS if "jsonrpc" not in str(wrap(""))]
    assert [payload(wrap('{"id": 7}')) for wrap in wrappers] == [{"id": 7}] * len(wrappers)
    assert {payload(wrap("Ticket 7")) for wrap in wrappers} == {"Ticket 7"}
    assert payload(mcp("Done", structuredContent={"id": 7})) == {"id": 7}
    assert payload(mcp('{"result": 7}', structuredContent={"result": 7})) == {"result": 7}
    assert payload([block('{"id": 1}'), block('{"id": 2}')]) == [{"id": 1}, {"id": 2}]


def test_deep_nesting_never_reaches_the_browser_s_parser(monkeypatch):
    monkeypatch.setattr("citizens_agent.actions.results._IN_BROWSER", True)
    deep = "[" * 500 + "]" * 500
    assert (payload(deep), payload("[[]]")) == (deep, [[]])


@pytest.mark.parametrize(
    "result",
    [
        *("Invalid recipient.", "Access denied", "Write denied: the file is protected", "Email not found."),
        *("Mailbox is over quota", "The entry was not saved.", "Destinatario no válido.", "403 Forbidden"),
        *("AccessDenied: s3:PutObject", "ETIMEDOUT: no answer", "Traceback (most recent call last):"),
        *("<html><h1>502 Bad Gateway</h1></html>", "UPDATE 0"),
        *({"status": "declined"}, {"estado": "rechazada"}, {"errors": [{"message": "No"}]}, {"sent": False}),
        *({"errorCode": "QUOTA"}, {"exit_code": 2}, {"detail": "Not found."}, {"result": "Invalid card"}),
        {"data": {"create": {"userErrors": [{"message": "No"}]}}},
        {"before": "x" * 3000, "status": "declined", "after": "y" * 3000},
    ],
    ids=lambda result: str(result)[:30],
)
def test_a_write_s_refusal_in_plain_words_is_a_failure(result):
    text = result if isinstance(result, str) else json.dumps(result)
    forms = [result, text, mcp(text), [block(text)]]
    assert {outcome_of(form, tool="send_email") for form in forms} == {CallOutcome.FAILED}
    assert outcome_of(text, tool="read_file") is CallOutcome.WORKED
    assert outcome_of(text, tool="terminal", arguments={"command": "cat log"}) is CallOutcome.WORKED


@pytest.mark.parametrize(
    ("tool", "arguments", "result"),
    [
        ("create_ticket", {"title": "Login failed"}, "Ticket 7: Login failed"),
        ("send_email", {}, "Sent. One copy bounced."),
        ("send_email", {}, "Message 'Payment declined' is on its way."),
        ("book_visit", {}, "Visit 77 holds. Payment not processed until then."),
        ("update_menu", {}, "Soup is sold out."),
        ("kill_job", {}, {"exit_code": 137}),
        ("decline_invite", {}, {"status": "declined"}),
        ("deny_request", {}, "Request denied."),
        ("update_job", {"status": "failed"}, {"status": "failed"}),
        ("create_booking", {}, {"id": 7, "confirmed": False}),
        ("import_rows", {}, {"created": 9, "errors": ["row 3"]}),
        ("send_email", {}, {"status": "queued", "errors": []}),
    ],
    ids=str,
)
def test_words_of_failure_in_a_result_that_worked(tool, arguments, result):
    assert outcome_of(result, tool=tool, arguments=arguments) is CallOutcome.WORKED
