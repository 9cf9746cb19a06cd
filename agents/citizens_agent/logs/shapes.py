"""Looking into JSON that may have any shape. A value of the wrong type reads as an empty one."""

import json
import re
import time
from functools import lru_cache
from typing import Any, TypeAlias

from citizens_agent.actions.results import shallow

Record: TypeAlias = dict[str, Any]

_TEXT_PARTS = frozenset(("text", "input_text", "output_text", "inputText"))
_MEDIA_PARTS = frozenset(("image", "input_image", "image_url", "audio", "document", "file", "resource_link"))
_CALL_TYPE = re.compile(r"(?:^|[-_.])(?:tool|function)[-_.]?(?:call|use|invoc|exec|req)|_call$|^tool$", re.I)
_CALL_KEY = re.compile(r"tool|(?:tool|function)_?(?:calls?|uses?|name|requests?|invocations?)", re.I)
_SEARCH_DEPTH = 8


def as_text(value: Any) -> str:
    return value if type(value) is str else ""


def as_object(value: Any) -> Record:
    return value if type(value) is dict else {}


def objects(value: Any) -> list[Record]:
    return [item for item in value if type(item) is dict] if type(value) is list else []


def first_of(record: Record, *keys: str) -> Any:
    """The value of the first of these keys that has one."""
    for key in keys:
        if (value := record.get(key)) is not None:
            return value
    return None


def parsed(value: Any) -> Any:
    """The value that JSON text holds. Anything else stays as it is."""
    if type(value) is str and value.startswith(("{", "[", '"')):
        try:
            return json.loads(shallow(value))
        except (ValueError, RecursionError):
            pass
    return value


def content_of(value: Any) -> Any:
    """The text of a list of content parts, without its images. Any other value stays as it is."""
    if type(value) is str:
        return value
    if (
        type(value) is list
        and len(value) == 1
        and type(only := value[0]) is dict
        and only.get("type") == "text"
        and type(only.get("text")) is str
    ):
        return only["text"]
    parts = [value] if type(value) is dict and as_text(value.get("type")) in _TEXT_PARTS else value
    if type(parts) is not list or not parts:
        return value
    texts = []
    for part in parts:
        if type(part) is not dict:
            return value
        kind, text = as_text(part.get("type")), part.get("text")
        if type(text) is str and (kind in _TEXT_PARTS or len(part) == 1):
            texts.append(text)
        elif kind not in _MEDIA_PARTS and not (texts and kind):
            return value
    return "\n".join(texts)


def iso_time(milliseconds: Any) -> str:
    """A time as JavaScript counts it."""
    if type(milliseconds) is not int or not 0 < milliseconds < 10**13:
        return ""
    return time.strftime(f"%Y-%m-%dT%H:%M:%S.{milliseconds % 1000:03}Z", time.gmtime(milliseconds // 1000))


def has_media(content: Any) -> bool:
    """Whether a list of content parts holds an image, a sound or a document."""
    return type(content) is list and any(
        as_text(part.get("type")) in _MEDIA_PARTS for part in objects(content)
    )


def all_text(value: Any) -> str:
    """Every text and number in a value, one on each line."""
    if type(value) in (dict, list):
        return "\n".join(filter(None, map(all_text, value.values() if type(value) is dict else value)))
    return str(value) if type(value) in (str, int, float) else ""


def looks_like_call(value: Any, depth: int = _SEARCH_DEPTH) -> bool:
    """Whether something that no reader knows has, somewhere in it, the words of a tool call."""
    if type(value) is dict:
        if _CALL_TYPE.search(as_text(first_of(value, "type", "kind", "part_kind", "event"))):
            return True
        if has_call_key(value) or ("name" in value and not value.keys().isdisjoint(("arguments", "args"))):
            return True
        value = list(value.values())
    return type(value) is list and depth > 0 and any(looks_like_call(item, depth - 1) for item in value)


def has_call_key(record: Record, but: frozenset[str] = frozenset()) -> bool:
    keys = _call_keys(tuple(record), but)
    return bool(keys) and any(map(record.get, keys))


@lru_cache(maxsize=256)  # a log's records have few different sets of keys
def _call_keys(keys: tuple[str, ...], but: frozenset[str]) -> list[str]:
    return [key for key in keys if key not in but and _CALL_KEY.fullmatch(key)]
