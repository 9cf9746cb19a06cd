"""The one test of failure, for live calls and for logs: what does a tool's result report?"""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from citizens_agent.actions.refusals import STATES, TELLING_KEYS, is_echo, refusal_in
from citizens_agent.actions.results import ERROR_FLAGS, field, parsed, payload, structured, texts

PREFIXES = ("Error",)


class CallOutcome(StrEnum):
    WORKED = "worked"
    FAILED = "failed"
    UNKNOWN = "unknown"  # it asks for input or approval, or starts a task, and so is not yet a claim

    @classmethod
    def of(cls, success: bool | None) -> "CallOutcome":
        return cls.UNKNOWN if success is None else cls.WORKED if success else cls.FAILED

    @property
    def success(self) -> bool | None:
        """As a claim holds it."""
        return None if self is CallOutcome.UNKNOWN else self is CallOutcome.WORKED


# What frameworks hand the model in place of a result. It counts whatever the checks file's prefixes are.
_STANDARD_START = re.compile(
    r"An error occurred while (?:running the tool|parsing tool arguments)"  # OpenAI Agents
    r"|Tool '[^'\n]{1,200}' timed out"
    r"|Tool execution was not approved"
    r"|The tool call was denied"  # Pydantic AI
    r"|Error (?:executing|invoking|calling) tool\b"  # MCP servers, LangGraph
    r"|MCP error -?\d"
    r"|<tool_use_error>"  # Claude Code
    r"|\[Request interrupted"
    r"|The user doesn't want to proceed with this tool use"
)
_STANDARD_END = ("\n\nFix the errors and try again.", "\n Please fix your mistakes.")
_FAILED = frozenset(("error", "failed", "failure"))
_WAITING = frozenset(
    ("input_required", "approval_required", "requires_approval", "needs_approval", "awaiting_approval",
     "pending_approval")
)  # fmt: skip
# Raised to pause a run: by Pydantic AI, LangGraph and the MCP SDK.
_PAUSES = frozenset(("ApprovalRequired", "CallDeferred", "GraphInterrupt", "UrlElicitationRequiredError"))
_ASKS_TO_CONFIRM = "This tool call requires confirmation"  # google-adk says so as an `error`
_ASKS_TO_OPEN_A_URL = -32042  # MCP says so as a JSON-RPC error
# A record with none of these keys reports nothing, and JSON text with none is not worth parsing.
_TELLING_KEYS = frozenset(
    ("error", "ok", "success", "status", "status_code", "statusCode", "resultType", "result_type", "task",
     "__interrupt__", "jsonrpc", "content", "text", "structuredContent", "structured_content", *ERROR_FLAGS)
)  # fmt: skip
_ANY_TELLING_KEY = _TELLING_KEYS | TELLING_KEYS
_TELLING_KEY = re.compile(f'"(?:{"|".join(sorted(_TELLING_KEYS))})"')
_MCP_KEYS, _DONE = frozenset(("content", "structuredContent", "isError", "resultType", "_meta")), "complete"
_DEEPEST, _SHORT = 4, 80


def outcome_of(
    result: object,
    prefixes: tuple[str, ...] = PREFIXES,
    error_flag: bool | None = None,
    tool: str = "",
    arguments: Mapping[str, Any] = MappingProxyType({}),
) -> CallOutcome:
    """`result` is what the tool returned, or the exception that it raised. It never raises.

    `error_flag` is one that a log keeps beside the result. Where a flag is false, a prefix counts only with
    a colon after it: "Error: no such case" is a failure, and "Error rate: 0" is not. Given the `tool` and
    its `arguments`, a write's refusal in plain words is a failure too, unless there are no `prefixes`.
    """
    if (
        tool
        and type(result) is str
        and not error_flag
        and len(result) <= _SHORT
        and _is_harmless(result, prefixes)
    ):
        return CallOutcome.WORKED
    if isinstance(result, BaseException):
        paused = any(kind.__name__ in _PAUSES for kind in type(result).__mro__)
        return CallOutcome.UNKNOWN if paused else CallOutcome.FAILED
    report = _report(result, prefixes, error_flag is False, _DEEPEST)
    if report is CallOutcome.WORKED:
        return (
            CallOutcome.FAILED if error_flag or (prefixes and _refuses(result, tool, arguments)) else report
        )
    if report is CallOutcome.FAILED and not error_flag and _echoes_status(result, arguments):
        return CallOutcome.WORKED
    return report


@lru_cache(maxsize=256)
def _is_harmless(text: str, prefixes: tuple[str, ...]) -> bool:
    """Whether it reports success from any tool. A tool tends to repeat its short answers."""
    return _report(text, prefixes, False, _DEEPEST) is CallOutcome.WORKED and not refusal_in(payload(text))


def _refuses(result: object, tool: str, arguments: Mapping[str, Any]) -> bool:
    """What a command prints, or a tool reads, may hold any words."""
    if not tool or result is None or (type(result) is dict and _ANY_TELLING_KEY.isdisjoint(result)):
        return False
    if "command" in arguments or "cmd" in arguments or (deeds := _deeds_of(tool)) is None:
        return False
    refusal = refusal_in(payload(result))
    if not refusal or is_echo(refusal, tool, arguments):
        return False
    return refusal not in STATES or deeds.isdisjoint(("update", "disable"))


@lru_cache(maxsize=4096)
def _deeds_of(tool: str) -> frozenset[str] | None:
    """None for a tool that is known not to write."""
    from citizens_agent.actions.purpose import Role  # a hook after a command loads no vocabulary
    from citizens_agent.actions.tool_names import tool_purpose

    purpose = tool_purpose(tool)
    return purpose.deeds if purpose.role in (Role.WRITES, Role.UNKNOWN) else None


def _echoes_status(result: object, arguments: Mapping[str, Any]) -> bool:
    """A call that sets a status to `failed` gets that status back."""
    status = arguments.get("status")
    record = payload(result) if isinstance(status, str) and status.lower() in _FAILED else None
    return record is not None and field(record, "status") == status and not says_error(record)


def says_error(record: object) -> bool:
    """Whether it has an `error` that is not empty, or `ok` or `success` false."""
    error = field(record, "error")
    if isinstance(error, str | dict | list | tuple | int):
        has_error = bool(error)
    else:  # an exception or a model of one, but not a method of that name
        has_error = error is not None and not callable(error)
    return has_error or field(record, "ok") is False or field(record, "success") is False


def _report(result: object, prefixes: tuple[str, ...], flag_is_false: bool, depth: int) -> CallOutcome:
    if result is None or not depth or (type(result) is dict and _TELLING_KEYS.isdisjoint(result)):
        return CallOutcome.WORKED
    if isinstance(result, str):
        if _is_error_text(result, prefixes, flag_is_false):
            return CallOutcome.FAILED
        if result[:64].lstrip().startswith(("{", '[{"type"')) and _TELLING_KEY.search(result):
            record = parsed(result)
            if record is not result:
                return _report(record, prefixes, flag_is_false, depth - 1)
        return CallOutcome.WORKED
    if type(result) is dict and result.keys() <= _MCP_KEYS and result.get("resultType", _DONE) == _DONE:
        if result.get("isError") is True:  # a proxy meets this shape on every call, so it has a short way
            return CallOutcome.FAILED
        flag_is_false |= result.get("isError") is False
    elif not isinstance(result, list):
        flag, status = field(result, *ERROR_FLAGS), field(result, "status")
        status = status.lower() if isinstance(status, str) else status
        if _is_waiting(result, status):
            return CallOutcome.UNKNOWN
        if flag is True or says_error(result) or _is_error_status(result, status):
            return CallOutcome.FAILED
        flag_is_false |= flag is False
        if isinstance(result, dict) and "jsonrpc" in result:
            return _report(result.get("result"), prefixes, flag_is_false, depth - 1)
    for inner in (structured(result), *texts(result)[:1]):
        if (report := _report(inner, prefixes, flag_is_false, depth - 1)) is not CallOutcome.WORKED:
            return report
    return CallOutcome.WORKED


def _is_error_text(text: str, prefixes: tuple[str, ...], flag_is_false: bool) -> bool:
    if flag_is_false and text.startswith(prefixes):
        prefixes = tuple(f"{prefix.rstrip(': ')}:" for prefix in prefixes)
    return text.startswith(prefixes) or bool(_STANDARD_START.match(text)) or text.endswith(_STANDARD_END)


def _is_error_status(result: object, status: object) -> bool:
    if isinstance(status, str):
        return status in _FAILED
    code = field(result, "status_code", "statusCode") if status is None else status
    return isinstance(code, int) and 400 <= code < 600


def _is_waiting(result: object, status: object) -> bool:
    kind, task, error = (
        field(result, "resultType", "result_type"),
        field(result, "task"),
        field(result, "error"),
    )
    return (
        (isinstance(kind, str) and kind in ("input_required", "task"))
        or (isinstance(status, str) and status in _WAITING)
        or (task is not None and _is_mcp_task(task))
        or (isinstance(error, str) and error.startswith(_ASKS_TO_CONFIRM))
        or (isinstance(error, dict) and error.get("code") == _ASKS_TO_OPEN_A_URL)
        or (isinstance(result, dict) and "__interrupt__" in result)
    )


def _is_mcp_task(task: object) -> bool:
    """A to-do list's new task has an id too, so MCP's own spelling or status must go with it."""
    if isinstance(task, dict) and "taskId" in task:
        return "ttl" in task or task.get("status") in (None, "working", "input_required")
    status = field(task, "status")
    return isinstance(field(task, "task_id"), str) and status in ("working", "input_required")
