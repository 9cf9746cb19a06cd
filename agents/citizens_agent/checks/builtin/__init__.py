"""Checks by name, for the official MCP servers. Each module has a `tools()`.

They are code, since no checks file can follow a diff or flatten nested lists. These servers write before
they reply, so no fact has any grace.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from citizens_agent.checks.facts import Check, CheckSet, Effect
from citizens_agent.checks.sources.base import Source
from citizens_agent.checks.values import Selector, looks_private

NAMES = ("filesystem", "git", "memory")


def builtin_checks(name: str) -> CheckSet:
    return CheckSet(import_module(f"{__name__}.{name}").tools())


def check(name: str, source: Source, *replacing: Effect) -> Check:
    private = frozenset(filter(looks_private, source.parameters))
    return Check(name, source, grace=0, private=private, replacing=replacing)


def selected(pick: Callable[[Any, Any], object], *, needs_result: bool = False) -> Selector:
    """An agent may send arguments of any shape."""

    def select(arguments: object, result: object) -> object:
        try:
            return pick(arguments, result)
        except (LookupError, TypeError, AttributeError):
            return None

    return Selector(select, needs_result)
