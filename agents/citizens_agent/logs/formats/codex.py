"""Codex's session files, which wrap the items of the Responses API, and the events of `codex exec --json`."""

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs import message
from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats import mcp, openai_responses
from citizens_agent.logs.shapes import Record, as_object, as_text, looks_like_call

_FORMAT = "codex"


def read_record(record: Record, kind: str, log: Builder) -> bool:
    if kind in ("item.started", "item.completed"):
        _item(as_object(record.get("item")), kind == "item.completed", log)
    elif kind == "thread.started":
        log.conversation.id = as_text(record.get("thread_id"))
        log.conversation.workspace = True
    elif kind in ("response_item", "event_msg", "session_meta", "turn_context", "compacted"):
        log.format, log.conversation.workspace = _FORMAT, True
        log.note(time=record.get("timestamp"))
        _entry(kind, as_object(record.get("payload")), log)
    else:
        return kind in ("item.updated", "request_user_input")
    return True


def _entry(entry: str, payload: Record, log: Builder) -> None:
    kind, conversation = as_text(payload.get("type")), log.conversation
    if entry == "response_item":
        if payload.get("name") == "spawn_agent":
            log.miss_agent()
        known = openai_responses.read_record(payload, kind, log) or message.read_record(payload, kind, log)
        if not known and looks_like_call(payload):
            log.unread()
    elif entry == "session_meta":
        conversation.id = conversation.id or as_text(payload.get("id"))
        conversation.missing_start |= bool(payload.get("forked_from_id") or payload.get("history_base"))
        log.note(project=payload.get("cwd"))
        log.say_prompt([payload.get("base_instructions"), payload.get("git")])
    elif entry == "turn_context":
        log.note(model=payload.get("model"))
    elif entry == "compacted":
        conversation.missing_start |= not log.has_begun
        log.say("system", as_text(payload.get("message")))
    elif kind in ("collab_agent_spawn_end", "sub_agent_activity"):  # other events repeat the items
        log.miss_agent()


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
