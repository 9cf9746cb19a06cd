"""A value in a text."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Found(Generic[T_co]):
    """`text` is as written, from `start` to `end`, and `value` is what it means."""

    start: int
    end: int
    text: str
    value: T_co


V = TypeVar("V")


def found_at(match: re.Match[str], value: V, group: int | str = 0) -> Found[V]:
    return Found(*match.span(group), match[group], value)


def fold(text: str) -> str:
    """In lower case and without accents, for comparing words."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))
