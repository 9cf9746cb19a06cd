"""A reply that is wrapped in JSON, as its user would see it."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

_SPOKEN_KEYS = "message|text|content|response|reply|answer|final_answer|output|summary|mensaje|respuesta"
_SPOKEN = re.compile(rf'"(?:{_SPOKEN_KEYS})"\s*:\s*"([^"\\]*(?:\\.[^"\\]*)*)"')
_CALL = re.compile(r'"(?:arguments|parameters|action_input|tool_input)"\s*:')
_CHARACTER = re.compile(r'(?:\\u[0-9a-fA-F]{4})+|\\["\\/bfnrt]|.', re.DOTALL)


class Unwrapped(NamedTuple):
    text: str
    places: Sequence[int]  # where each character is in the message, and then where the last one ends


def unwrap(message: str) -> Unwrapped:
    """The message itself, unless it is one JSON object. A call that is typed as JSON says nothing."""
    inside = message.strip().removeprefix("```json").removesuffix("```").strip()
    if not (inside.startswith("{") and inside.endswith("}")):
        return Unwrapped(message, range(len(message) + 1))
    text: list[str] = []
    places: list[int] = []
    for spoken in () if _CALL.search(message) else _SPOKEN.finditer(message):
        for character in _CHARACTER.finditer(message, *spoken.span(1)):
            decoded = json.loads(f'"{character[0]}"') if len(character[0]) > 1 else character[0]
            text += decoded
            places += [character.start()] * len(decoded)
        text += "\n\n"
        places += [spoken.end(1)] * 2
    return Unwrapped("".join(text), [*places, len(message)])
