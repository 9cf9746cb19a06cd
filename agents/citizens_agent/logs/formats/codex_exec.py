"""The events of `codex exec --json`."""

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats import mcp
from citizens_agent.logs.shapes import Record, as_object, as_text, looks_like_call

_FORMAT = "codex"


def read_record(record: Record, kind: str, log: Builder) -> bool:
    if kind in ("item.started", "item.completed"):
        _item(as_object(record.get("item")), kind == "item.completed", log)
    elif kind == "thread.started":
        log.conversation.id, log.conversation.workspace = as_text(record.get("thread_id")), True
    else:
        return kind == "item.updated"
    return True


def _item(item: Record, is_over: bool, log: Builder) -> None:
    """A call stands where it started. One that never ends, such as a server, has no result."""
    kind, status = item.get("type"), item.get("status")
    if kind == "agent_message" and is_over:
        log.say("assistant", as_text(item.get("text")))
    elif kind == "collab_tool_call":
        log.miss_agent()
    elif kind in ("command_execution", "file_change", "mcp_tool_call"):
        key = ("item", item.get("id"))
        if not log.waiting(key):
            log.call(_FORMAT, key, *_tool_and_arguments(item))
        if is_over and status != "in_progress":
            _answer(item, log.take(key), log)
    elif is_over and looks_like_call(item):
        log.unread()


def _tool_and_arguments(item: Record) -> tuple[object, object]:
    if item["type"] == "mcp_tool_call":
        return item.get("tool"), item.get("arguments")
    if item["type"] == "file_change":
        return "apply_patch", {"changes": item.get("changes")}
    return "shell", {"command": item.get("command")}


def _answer(item: Record, call: ToolCall | None, log: Builder) -> None:
    failed = item.get("status") != "completed" or bool(item.get("exit_code"))
    if item["type"] != "mcp_tool_call":
        log.answer(call, item.get("aggregated_output", ""), failed, item.get("exit_code"))
    elif failed:
        log.answer(call, item.get("error") or item.get("result"), True)
    else:
        mcp.answer(call, item.get("result"), log)
