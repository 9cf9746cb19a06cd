"""What a tool returned, taken out of the wrapper that MCP or a framework put around it."""

import json
import sys
from collections.abc import Mapping
from typing import Any

from citizens_agent.support.json_faults import deeper_than

ERROR_FLAGS = ("is_error", "isError")

_STRUCTURED = ("structured_content", "structuredContent")
# A mapping with any other key is the tool's own record, even if it has a `content`.
_WRAPPER_KEYS = frozenset(
    ("content", "resultType", "result_type", "_meta", "meta", *_STRUCTURED, *ERROR_FLAGS)
)
_BLOCK_KEYS = frozenset(("type", "text", "annotations", "_meta", "meta", "id", "citations", "cache_control"))
_IN_BROWSER, _BROWSER_DEPTH = sys.platform == "emscripten", 400
_TEXT_BLOCKS = ("text", "input_text", "output_text")


def field(holder: object, *names: str) -> Any:
    """The first of these keys or attributes that is not None."""
    is_mapping = type(holder) is dict or isinstance(holder, Mapping)
    for name in names:
        try:
            value = holder.get(name) if is_mapping else getattr(holder, name, None)  # type: ignore[attr-defined]
        except Exception:  # a property may do anything
            continue
        if value is not None:
            return value
        if name == _STRUCTURED[0] and not is_mapping and hasattr(holder, name):
            break  # fastmcp warns of each use of the other spelling
    return None


def texts(result: object) -> list[str]:
    """The result's text, in its parts. A record or a number has none."""
    content = field(result, "content") if is_wrapper(result) else result
    if isinstance(content, str):
        return [content]
    if not isinstance(content, list | tuple):
        content = [content]
    elif content and _text_of(content[0]) is None and not isinstance(field(content[0], "type"), str):
        return []  # records, of which there may be many
    return [text for block in content if (text := _text_of(block)) is not None]


def is_wrapper(result: object) -> bool:
    """An MCP result, as an object or as JSON, or a framework's message for one."""
    if type(result) is dict or isinstance(result, Mapping):
        if "tool_call_id" in result:
            return True
        if not result.keys() <= _WRAPPER_KEYS:
            return False
        return (
            isinstance(result.get("content"), list) or field(result, *ERROR_FLAGS, *_STRUCTURED) is not None
        )
    return field(result, *ERROR_FLAGS, "tool_call_id") is not None and field(result, "content") is not None


def structured(result: object) -> Any:
    """An MCP result's structured content, or None."""
    found = field(result, *_STRUCTURED) if is_wrapper(result) else None
    if isinstance(found, dict) and found.keys() == {"result"}:
        # The Python SDK puts whatever is not an object under this key, and leaves the text without it.
        parts = texts(result)
        if not parts or parsed(parts[0]) != found:
            return found["result"]
    return found


def payload(result: object) -> Any:
    """The tool's own answer: JSON text is parsed, and of an MCP result its structured content or its text."""
    for _ in range(3):  # text may spell a wrapper, whose text is JSON again
        if isinstance(result, str):
            inner = parsed(result)
        elif (inner := structured(result)) is None:
            parts = texts(result)
            inner = result if not parts else parts[0] if len(parts) == 1 else _joined(parts)
        if inner is result:
            break
        result = inner
    return result


def parsed(text: str) -> Any:
    """The object or list that the text spells as JSON; else the text."""
    if not text[:64].lstrip().startswith(("{", "[")):
        return text
    try:
        return json.loads(shallow(text))
    except (ValueError, RecursionError):
        return text


def shallow(text: str) -> str:
    """CPython's parser gives up on deep nesting by itself. In the browser it would end Python for good."""
    if _IN_BROWSER and deeper_than(_BROWSER_DEPTH, text):
        raise RecursionError
    return text


def _joined(parts: list[str]) -> Any:
    """A server sends a list as one part for each item."""
    items = [parsed(part) for part in parts]
    return "\n".join(parts) if any(isinstance(item, str) for item in items) else items


def _text_of(block: object) -> str | None:
    text = field(block, "text")
    if not isinstance(text, str):
        return None
    if type(block) is dict or isinstance(block, Mapping):
        is_text = block.keys() <= _BLOCK_KEYS and (len(block) == 1 or block.get("type") in _TEXT_BLOCKS)
        return text if is_text else None
    return text if field(block, "type") in _TEXT_BLOCKS else None
