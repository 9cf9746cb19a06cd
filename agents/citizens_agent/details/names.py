"""Names of people and things: words in quotation marks, and capitalised words inside a sentence."""

import re
from collections.abc import Iterator

from citizens_agent.details.found import Found, fold, found_at

_CAPITALISED = r"[A-ZÁÉÍÓÚÑ][a-záéíóúüñ]+"
_NAME = re.compile(
    r"[\"“«]([^\"“”«»]{1,200}?)[.,]?[\"”»]|(?<!\w)['‘]([^'‘’]{1,200}?)[.,]?['’](?!\w)"
    rf"|(?<=[\w,])\s+\**({_CAPITALISED}(?:\s+{_CAPITALISED})*)\b"
)
_WORD = re.compile(r"[^\W_]+")
_LABELS = frozenset(("id", "order", "item", "flight", "reservation", "ticket", "task", "event", "user"))


def find(text: str) -> Iterator[Found[str]]:
    for match in _NAME.finditer(text):
        group = match.lastindex or 0
        if not _LABELS.issuperset(words_in(match[group])):
            yield found_at(match, match[group], group)


def same(a: str, b: str) -> bool:
    return words_in(a) == words_in(b)


def occurs(value: str, text: str) -> bool:
    """Whether the text holds each of its words, as `ana.ruiz@example.org` holds Ana Ruiz."""
    folded = fold(text)
    return all(word in _LABELS or re.search(rf"(?<![^\W_]){word}", folded) for word in words_in(value))


def words_in(text: str) -> list[str]:
    """Its words and numbers, folded."""
    return _WORD.findall(fold(text))
