"""The values that a check is read with: where they come from, and how a fact's name spells them."""

import json
from collections.abc import Callable, Collection, Container, Iterable, Mapping
from datetime import date
from enum import Enum
from functools import cache
from os import PathLike, fspath
from typing import NamedTuple, TypeAlias, TypeVar

from citizens_agent.checks.sources.base import Source, Value
from citizens_agent.checks.sources.template import as_text
from citizens_agent.support.masking import holds_secret, is_secret_name, mask, mask_data, name_words
from citizens_agent.support.problem import Problem, excerpt

MAX_ITEMS = 1000
EMPTY_LIST = "empty-list"

_LONGEST_VALUE = 120
_SHORTEST_REPEATED = 6  # a shorter private value may be in another by chance
_PRIVATE_WORDS = (["content"], ["contents"], ["body"], ["text"])  # as the last of a name
_json = json.JSONEncoder(ensure_ascii=False).encode

V = TypeVar("V")
Arguments: TypeAlias = Mapping[str, object]


class Selector(NamedTuple):
    """Takes a value, or a list of them, out of a call's arguments and result. None if it is not there."""

    select: Callable[[Arguments, object], object]
    needs_result: bool = False


def simple(value: object) -> object:
    """An enum as its value, and a UUID, decimal, date or path as its text. Anything else is left as it is."""
    if isinstance(value, Enum):
        value = value.value
    if value is None or isinstance(value, Value | list | dict):
        return value
    if isinstance(value, PathLike):
        return fspath(value)
    from decimal import Decimal  # these two are slow to import, and seldom needed
    from uuid import UUID

    return str(value) if isinstance(value, UUID | Decimal | date) else value


def bind(
    source: Source, arguments: Arguments, selected: Arguments, given: Arguments
) -> list[dict[str, Value]] | str:
    """Each set of values to read this source with, or why there is none.

    `selected` outranks `arguments`, and only it may hold lists. `given` fills what both lack; where it
    differs from them, the call answers for both.
    """
    own: dict[str, Value] = {}
    lists: dict[str, list[Value]] = {}
    others: dict[str, Value] = {}
    for name in source.parameters:
        value = selected[name] if name in selected else arguments.get(name)
        if type(value) not in (str, int):
            value = simple(value)
        if given and (other := given.get(name)) is not None:
            if not isinstance(other := simple(other), Value):
                return f"bad-argument:{name}"
            others[name] = other
        if isinstance(value, Value) and value == value:  # NaN would match no record
            own[name] = value
        elif isinstance(value, list) and name in selected:
            lists[name] = [item for item in map(simple, value[: MAX_ITEMS + 1]) if isinstance(item, Value)]
            if len(value) > MAX_ITEMS:
                return "too-many-items"
            if len(lists[name]) < len(value):
                return f"bad-argument:{name}"
            own[name] = ""  # holds its place in the order
        elif name in others:
            own[name] = others[name]
        elif value is not None:
            return f"bad-argument:{name}"
        elif name not in source.optional:
            return f"missing-argument:{name}"
    rows = _paired(own, lists) if lists else [own]
    if isinstance(rows, str):
        return rows
    if others:
        for row in rows[:]:
            if differing := {name: other for name, other in others.items() if not same(row[name], other)}:
                rows.append(row | differing)
    return rows


def named_values(pairs: Iterable[str]) -> dict[str, str]:
    """Those of `--set NAME=VALUE`."""
    values = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not (name.strip() and equals):
            raise Problem("not-a-pair", place="--set", value=excerpt(pair))
        values[name.strip()] = value
    return values


def same(one: object, other: object) -> bool:
    """A command line has only text, so "7" is 7."""
    if not (isinstance(one, Value) and isinstance(other, Value)):
        return False
    return one == other or (type(one) is not type(other) and as_text(one) == as_text(other))


def looks_private(name: str) -> bool:
    return is_secret_name(name) or _is_content(name)


def without_secrets(values: Mapping[str, V], private: Container[str]) -> dict[str, V]:
    """Those that may be handed to another process through the store."""
    return {name: each for name, each in values.items() if mask_data({name: each}, private) == {name: each}}


def spelled_all(values: Mapping[str, Value], private: Collection[str], key: bytes) -> str:
    """As they stand in a fact's name. A private value stays hidden where another one repeats it."""
    hidden = _not_to_repeat(values, private) if private else ()
    return ", ".join(
        [
            f"{name}={masked(value, key) if name in private else spelled(value, key, hidden)}"
            for name, value in values.items()
        ]
    )


def spelled(value: Value, key: bytes, hidden: Collection[str] = ()) -> str:
    """As JSON, so that no value can pass for two. A long one is its start and a digest of the whole."""
    if holds_secret(value) or (hidden and mask(str(value), hidden) != str(value)):
        return _json(mask(str(value), hidden)[:_LONGEST_VALUE]) + masked(value, key)
    if type(value) is int:
        return str(value)
    if isinstance(value, str) and len(value) > _LONGEST_VALUE:
        from hashlib import sha256

        digest = sha256(value.encode(errors="surrogatepass")).hexdigest()
        return f"{_json(value[:40])}…{digest[:16]}"
    return _json(value)


def masked(value: Value, key: bytes) -> str:
    """Tells two values apart. With a plain digest, a short password could be found by trying them all."""
    import hmac

    return "…" + hmac.digest(key, _json(value).encode(errors="surrogatepass"), "sha256")[:6].hex()


def _not_to_repeat(values: Mapping[str, Value], private: Collection[str]) -> list[str]:
    """A file's content is left out, since a word of it may well be in its path."""
    texts = (str(values.get(name, "")) for name in private if not _is_content(name))
    return [text for text in texts if len(text) >= _SHORTEST_REPEATED]


@cache
def _is_content(name: str) -> bool:
    return name_words(name)[-1:] in _PRIVATE_WORDS


def _paired(own: dict[str, Value], lists: dict[str, list[Value]]) -> list[dict[str, Value]] | str:
    """Item by item. Every item with every other would promise more than most tools do."""
    for name, items in lists.items():
        if not items:
            return f"{EMPTY_LIST}:{name}"
    if len({len(items) for items in lists.values()}) > 1:
        return "uneven-lists"
    return [own | dict(zip(lists, items, strict=True)) for items in zip(*lists.values(), strict=True)]
