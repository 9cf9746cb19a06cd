"""All the kinds of detail together: those of a sentence, and whether a record's text holds one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any

from citizens_agent.details import (
    addresses,
    branches,
    commits,
    counts,
    dates,
    ids,
    links,
    means,
    money,
    names,
    paths,
    times,
)
from citizens_agent.details.found import Found


class DetailKind(StrEnum):
    """Where two kinds would take the same characters, the one that is listed first has them."""

    LINK = "link"
    ADDRESS = "address"
    PATH = "path"
    BRANCH = "branch"
    MONEY = "money"
    DATE = "date"
    TIME = "time"
    COMMIT = "commit"
    ID = "id"
    MEANS = "means"
    NAME = "name"
    COUNT = "count"


@dataclass(frozen=True, slots=True)
class Value:
    """A detail as a sentence gives it. `value` is of the type that its kind's module finds."""

    kind: DetailKind
    start: int
    end: int
    text: str
    value: Any


_Finder = Callable[[str], Iterator[Found[Any]]]
_READERS: dict[DetailKind, tuple[_Finder, Callable[[Any, Any], bool]]] = {
    DetailKind.LINK: (links.find, links.same),
    DetailKind.ADDRESS: (addresses.find, addresses.same),
    DetailKind.PATH: (paths.find, paths.same),
    DetailKind.BRANCH: (branches.find, branches.same),
    DetailKind.MONEY: (money.find, lambda a, b: money.same(a.amount, b.amount)),
    DetailKind.DATE: (dates.find, dates.same),
    DetailKind.TIME: (times.find, times.same),
    DetailKind.COMMIT: (commits.find, commits.same),
    DetailKind.ID: (ids.find, ids.same),
    DetailKind.MEANS: (means.find, means.same),
    DetailKind.NAME: (names.find, names.same),
    DetailKind.COUNT: (counts.find, counts.same),
}
_NUMBER = re.compile(r"(?<![\w.])\d{1,15}(?:\.\d{1,20})?(?!\w)")
_COMMIT_LENGTH = 7  # the shortest that git prints


def values_in(text: str) -> list[Value]:
    """In the order of the text. No two overlap."""
    taken, values = bytearray(len(text)), []
    for kind, (find, _) in _READERS.items():
        for found in find(text):
            if taken.find(1, found.start, found.end) < 0:
                taken[found.start : found.end] = b"\1" * (found.end - found.start)
                values.append(Value(kind, found.start, found.end, found.text, found.value))
    return sorted(values, key=lambda value: value.start)


def numbers_in(text: str) -> Iterator[Decimal]:
    """As a program prints them, and as amounts are written for people."""
    yield from map(Decimal, _NUMBER.findall(text))
    yield from (found.value.amount for found in money.find(text))


def occurs(value: Value, text: str) -> bool:
    """Whether the text holds this value, in any of the ways in which it may be written."""
    match value.kind:
        case DetailKind.MONEY:
            return any(money.same(value.value.amount, number) for number in numbers_in(text))
        case DetailKind.ID:
            return ids.occurs(value.value, text)
        case DetailKind.NAME:
            return names.occurs(value.value, text)
        case DetailKind.COMMIT:
            return value.value[:_COMMIT_LENGTH] in text
        case DetailKind.BRANCH:
            return value.value.removeprefix("origin/").removeprefix("upstream/") in text
        case DetailKind.PATH if paths.name_of(value.value) not in text:
            return False
    find, same = _READERS[value.kind]
    return any(same(value.value, found.value) for found in find(text))
