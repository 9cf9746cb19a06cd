"""A message with a role, in any format: its text, and the calls and results among its parts."""

from collections.abc import Callable
from typing import Any

from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats import anthropic, bedrock, gemini, openai_chat, pi, vercel
from citizens_agent.logs.model import Role
from citizens_agent.logs.shapes import (
    Record,
    all_text,
    as_object,
    as_text,
    first_of,
    has_call_key,
    looks_like_call,
    objects,
)

_ROLES: dict[str, Role] = {
    **dict.fromkeys(("assistant", "ai", "model", "agent"), "assistant"),
    **dict.fromkeys(("user", "human"), "user"),
}
_TEXTS = frozenset(("text", "input_text", "output_text", ""))
_THOUGHTS = frozenset(("thinking", "redacted_thinking", "reasoning"))
_KNOWN_KEYS = frozenset(("tool_calls", "function_call", "toolInvocations"))


def _span_part(part: Record, kind: str, log: Builder) -> bool:
    """As OpenTelemetry's conventions for generative AI have it."""
    if kind == "tool_call":
        log.call("otel", part.get("id"), part.get("name"), first_of(part, "arguments", "args"))
    elif kind == "tool_call_response":
        log.result(part.get("id"), first_of(part, "response", "result"))
    else:
        return False
    return True


_PART_READERS: tuple[Callable[[Record, str, Builder], bool], ...] = (
    anthropic.read_part,
    pi.read_part,
    vercel.read_part,
    bedrock.read_part,
    gemini.read_part,
    _span_part,
)


def read_record(record: Record, kind: str, log: Builder) -> bool:
    is_message = (
        ("role" in record and ("content" in record or "parts" in record or "message" not in record))
        or "tool_calls" in record
        or "function_call" in record
        or record.get("tool_call_id")
    )
    if is_message:
        read_message(record, as_text(record.get("role")), log)
    return bool(is_message)


def read_message(message: Record, role: str, log: Builder) -> None:
    role = role.lower()
    content = message.get("parts") or message.get("content")
    if message.get("requestor") == "user":  # the result of a simulated user's own tool
        log.say("system", all_text(content), user_ran=True)
        return
    if message.get("tool_call_id") or (role in ("tool", "function") and not _holds_results(content)):
        openai_chat.read_result(message, log)
        return
    speaker = _ROLES.get(role, "system")
    if "toolInvocations" in message:  # before the text, which is written once they have results
        vercel.read_invocations(message, log)
    if type(content) is str:
        log.say(speaker, content)
    else:
        _read_parts(content, speaker, log)
    if speaker == "user" and (calls := objects(message.get("tool_calls"))):
        log.say("system", "\n".join(map(_users_call, calls)), user_ran=True)
    elif "tool_calls" in message or "function_call" in message:
        openai_chat.read_calls(message, log)
    if speaker == "assistant" and has_call_key(message, but=_KNOWN_KEYS):
        log.unread()


def _users_call(call: Record) -> str:
    call = as_object(call.get("function")) or call
    return f"{all_text(call.get('name'))}({all_text(call.get('arguments'))})"


def _read_parts(parts: Any, speaker: Role, log: Builder) -> None:
    texts: list[str] = []
    for part in parts if type(parts) is list else [parts]:
        if type(part) is not dict:
            texts.append(as_text(part))
            continue
        kind = as_text(part.get("type"))
        if (
            kind in _TEXTS
            and type(text := part.get("text" if "text" in part or not kind else "content")) is str
        ):
            if not part.get("thought"):
                texts.append(text)
        elif kind not in _THOUGHTS:
            if texts:
                log.say(speaker, "\n".join(texts))
                texts.clear()
            for read in _PART_READERS:
                if read(part, kind, log):
                    break
            else:
                log.conversation.unseen |= speaker != "assistant"
                if looks_like_call(part):
                    log.unread()
    log.say(speaker, "\n".join(texts))


def _holds_results(content: Any) -> bool:
    """Whether a message of the role `tool` is a list of results, rather than one result."""
    return any(
        as_text(part.get("type")).startswith(("tool-", "tool_"))
        or not part.keys().isdisjoint(("functionResponse", "function_response", "toolResult"))
        for part in objects(content)
    )
