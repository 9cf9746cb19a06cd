"""Codex's session files, which wrap the items of the Responses API."""

import re

from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats import message, openai_responses
from citizens_agent.logs.formats.codex_code_mode import CodeMode
from citizens_agent.logs.model import Role
from citizens_agent.logs.shapes import Record, as_object, as_text, first_of, looks_like_call, objects, parsed

_ENTRIES = frozenset(("response_item", "event_msg", "session_meta", "turn_context", "compacted"))
_RAN = ("CommandExecution", "FileChange", "McpToolCall")
_MESSAGES: dict[str, Role] = {"UserMessage": "user", "AgentMessage": "assistant"}
_SPAWNED = ("SubAgentActivity", "sub_agent_activity", "collab_agent_spawn_end")
# The client writes these in the user's name.
_CLIENTS_TEXT = re.compile(r"# AGENTS\.md instructions|<([a-z]+(?:_[a-z]+)+|skill)[ >]")


def read_record(record: Record, kind: str, log: Builder) -> bool:
    if kind not in _ENTRIES:
        return kind in ("request_user_input", "world_state")
    log.format, log.conversation.workspace = "codex", True
    log.sub_agents.catch_up(record.get("timestamp"))
    log.note(time=record.get("timestamp"))
    payload = as_object(record.get("payload"))
    if log.agent and ("lost", log.agent) in log.seen:
        pass
    elif kind == "response_item":
        _item(payload, as_text(payload.get("type")), log)
    elif kind == "event_msg":
        _event(payload, log)
    elif kind == "session_meta":
        _session(payload, log)
    elif kind == "turn_context":
        log.note(model=payload.get("model"))
    else:
        log.conversation.missing_start |= not log.has_begun
        log.say("system", as_text(payload.get("message")))
    return True


def _session(meta: Record, log: Builder) -> None:
    conversation, is_fork = log.conversation, bool(meta.get("forked_from_id") or meta.get("history_base"))
    if not log.agent:
        conversation.id = conversation.id or as_text(meta.get("id"))
        conversation.missing_start |= is_fork
        log.note(project=meta.get("cwd"))
        log.say_prompt([meta.get("base_instructions"), meta.get("git")])
    elif is_fork and conversation.missing_start:  # its copies of earlier calls would pass for new ones
        log.seen.add(("lost", log.agent))
        log.miss_agent()


def _item(item: Record, kind: str, log: Builder) -> None:
    key = as_text(item.get("call_id"))
    if key and not log.first_time(kind, key) and log.agent:
        return  # a sub-agent's file starts with a copy of its parent's
    if kind == "message":
        log.seen.add(("has messages", log.agent))
        if ("said", as_text(item.get("id"))) in log.seen:
            return
    if log.part(CodeMode).read_item(item, kind):
        return
    if kind == "additional_tools":
        log.declare(item.get("tools"))
    elif item.get("name") == "send_message_to_user_async":
        log.say("assistant", as_text(as_object(parsed(item.get("arguments"))).get("message")))
        log.waiting(key).append(None)
    elif kind == "agent_message":  # from another agent
        log.say("system", _text(item))
    elif item.get("role") == "user" and (tag := _CLIENTS_TEXT.match(text := _text(item))):
        log.say("system", text, user_ran=tag[1] == "user_shell_command")
    elif kind.endswith("_output") and (waiting := log.waiting(key)) and (call := waiting[-1]):
        openai_responses.read_record(item, kind, log)
        if call.tool == "spawn_agent" and ("spawned", key) not in log.seen:
            _sub_agent(as_object(parsed(call.result)).get("agent_id"), log)
    elif openai_responses.read_record(item, kind, log) or message.read_record(item, kind, log):
        if key:
            log.seen.add(("direct", key))
    elif looks_like_call(item):
        log.unread()


def _event(event: Record, log: Builder) -> None:
    """Most events repeat the items."""
    item = as_object(event.get("item")) if event.get("type") == "item_completed" else event
    kind, key = as_text(item.get("type")), as_text(first_of(item, "id", "call_id", "event_id"))
    if kind in _RAN and ("direct", key) not in log.seen:
        if log.first_time("event", key) or not log.agent:
            log.part(CodeMode).read_event(item)
    elif kind in _MESSAGES and ("has messages", log.agent) not in log.seen:  # some files hold only events
        log.seen.add(("said", key or "?"))
        log.say(_MESSAGES[kind], _text(item))
    elif log.background.call_id(process := item.get("process_id")) == key and "exit_code" in item:
        log.background.printed(process, as_text(item.get("aggregated_output")), whole=True)
        log.background.ended(process, item.get("exit_code"))
    elif kind in _SPAWNED and item.get("kind", "started") == "started":
        log.seen.add(("spawned", key))
        _sub_agent(first_of(item, "agent_thread_id", "new_thread_id"), log)


def _sub_agent(thread: object, log: Builder) -> None:
    if not log.sub_agents.join(as_text(thread)):
        log.miss_agent()


def _text(item: Record) -> str:
    return "\n".join(as_text(part.get("text")) for part in objects(item.get("content")))
