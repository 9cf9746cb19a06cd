"""The items of OpenAI's Responses API, which the Agents SDK and Codex store too."""

import re
from typing import Any

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats.openai_chat import free_text
from citizens_agent.logs.shapes import Record, as_object, as_text, content_of, first_of, objects, parsed

_FORMAT = "openai-responses"
_BUILT_IN = {"local_shell_call": "shell", "shell_call": "shell", "apply_patch_call": "apply_patch"}
_RESULTS = frozenset(f"{kind}_output" for kind in (*_BUILT_IN, "function_call", "custom_tool_call"))
# The provider's own searches change nothing, and the rest are no calls.
_PASSED_OVER = frozenset(
    (
        *("web_search_call", "file_search_call", "tool_search_call", "tool_search_output"),
        *("reasoning", "mcp_approval_request", "mcp_approval_response"),
    )
)
# The lines that Codex puts before a command's output.
_HEADER = re.compile(
    r"(?:(?:Chunk ID|Wall time): .*\n)*"
    r"(?:(?:Process exited with code|Exit code:) (-?\d{1,9})|Process running with session ID (\d+))"
)
_REFUSALS = ("apply_patch verification failed", "exec command rejected", "patch rejected", "aborted by user")


def read_record(item: Record, kind: str, log: Builder) -> bool:
    key = first_of(item, "call_id", "callId", "id")
    if kind == "function_call":
        log.call(_FORMAT, key, item.get("name"), item.get("arguments"))
    elif kind == "custom_tool_call":
        log.call(_FORMAT, key, item.get("name"), free_text(item.get("input")))
    elif kind in _BUILT_IN:
        log.call(_FORMAT, key, _BUILT_IN[kind], first_of(item, "action", "operation"))
    elif kind in _RESULTS or kind == "function_call_result":
        _result(key, item, log)
    elif kind == "mcp_call":  # it carries its own result
        call = log.call(_FORMAT, None, item.get("name"), item.get("arguments"))
        if item.get("error") or item.get("status") == "failed":
            log.answer(call, item.get("error"), True)
        elif item.get("output") is not None:
            log.answer(call, item["output"])
    elif kind == "mcp_list_tools":
        log.declare(item.get("tools"))
    else:
        return kind in _PASSED_OVER
    return True


def _result(key: object, item: Record, log: Builder) -> None:
    call, output = log.take(key), content_of(item.get("output"))
    text = as_text(output)
    failed: Any = item.get("status") == "failed" or text.startswith(_REFUSALS) or None
    status = None
    if header := _HEADER.match(text):
        if call and call.tool == "write_stdin" and (call.arguments or {}).get("session_id") in log.background:
            return _polled(call, text, header[1], log)
        if header[1] is None:
            log.background.start(header[2], call, _printed(text))
            return log.keep(call, output)
        failed, status = False, int(header[1])
    elif text.startswith('{"output":') and (run := as_object(parsed(text))):
        if (status := as_object(run.get("metadata")).get("exit_code")) is not None:
            output, failed = run["output"], status != 0
    elif runs := [run for run in objects(output) if "outcome" in run and "stdout" in run]:
        output = "\n".join(as_text(run["stdout"]) + as_text(run.get("stderr")) for run in runs)
        failed = any(as_object(run["outcome"]).get("exit_code") != 0 for run in runs)
        status = as_object(runs[-1]["outcome"]).get("exit_code")
    return log.answer(call, output, failed, status)


def _polled(poll: ToolCall, text: str, status: str | None, log: Builder) -> None:
    """A look at a command that is running. How it ends is told of the call that started it."""
    session = (poll.arguments or {})["session_id"]
    log.answer(poll, text, False)
    log.background.printed(session, _printed(text))
    if status is not None:
        log.background.ended(session, int(status))
        log.background.forget(session)


def _printed(text: str) -> str:
    return text.partition("\nOutput:\n")[2]
