"""A log's texts, as the page shows them."""

import json
import re

from citizens_agent.actions.call import ToolCall
from citizens_agent.bridge.audit import views
from citizens_agent.logs.model import Message

BRIEF = 120  # characters

_WHOLE_TEXT = 20_000
_OPENING_TAG = re.compile(r"\s*<[a-z]+[-_][a-z_-]+>")
_TAG = re.compile(r"</?[a-z]+(?:[-_][a-z]+)+>")


def message_text(message: Message) -> str:
    """A coding client wraps what it adds to a conversation in tags, such as `<bash-stdout>`."""
    if message.role != "system" or not _OPENING_TAG.match(message.text):
        return message.text
    parts = (part.strip() for part in _TAG.split(message.text))
    return "\n".join(part for part in parts if part)


def arguments_text(call: ToolCall) -> str:
    return "\n".join(f"{name}: {_as_text(value)}" for name, value in (call.arguments or {}).items())


def result_text(call: ToolCall) -> str:
    return "" if call.result is None else _as_text(call.result)


def start_of(text: str) -> str:
    """Give the start of a text, on one line."""
    line = " ".join(text[: 4 * BRIEF].split())
    return line if len(line) <= BRIEF else line[: BRIEF - 1] + "…"


def ends_of(text: str) -> views.Excerpt:
    """A command says how it went at its end, so it is the middle that goes."""
    if len(text) <= _WHOLE_TEXT:
        return {"text": text, "left_out": 0}
    half = _WHOLE_TEXT // 2
    return {"text": f"{text[:half]}\n…\n{text[-half:]}", "left_out": len(text) - _WHOLE_TEXT}


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
