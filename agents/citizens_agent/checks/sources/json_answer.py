"""Whether a JSON answer proves a fact: a pointer into it, and a value to find there."""

import re
from collections.abc import Callable
from typing import Any

from citizens_agent.actions.outcome import says_error
from citizens_agent.checks.sources.base import Count, Value, Values
from citizens_agent.checks.sources.template import as_text, fill, slots
from citizens_agent.support.problem import Problem

_POINTER = re.compile(r"(/([^~/]|~[01])*)*")
_INDEX = re.compile(r"0|[1-9][0-9]{0,17}")


class Expectation:
    def __init__(self, pointer: str, equals: Value | None) -> None:
        if not _POINTER.fullmatch(pointer):
            raise Problem("bad-pointer", place="pointer")
        self._steps = [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]
        self._equals = equals
        self.parameters = slots(*self._steps, equals if isinstance(equals, str) else "")
        self.is_empty = not pointer and equals is None

    def count(self, answer: Any, values: Values, counting: bool, warn: Callable[[str], None]) -> Count:
        """A list counts its items, and a whole number counts as itself."""
        if self._steps and not isinstance(answer, dict | list):
            return "nonsense"
        found = answer
        for step in self._steps:
            found = _child(found, fill(step, values))
        is_nothing = found is None or found in ([], {})
        if (is_nothing or not self._steps) and _is_error(answer):
            return "error-answer"
        if self._equals is not None:
            return self._is_equal(found, self._equals, values)
        if is_nothing or found is False:
            return False
        if counting and (isinstance(found, list) or type(found) is int):
            return len(found) if isinstance(found, list) else found
        if found in (0, ""):
            warn("trap.zero")
        elif not self._steps and isinstance(found, dict) and [] in found.values() and not any(found.values()):
            warn("trap.empty-inside")
        return True

    @staticmethod
    def _is_equal(found: object, equals: Value, values: Values) -> bool:
        if not isinstance(equals, str):
            return _same(found, equals)
        names = slots(equals)
        if names and equals == f"{{{names[0]}}}" and isinstance(found, Value):
            # The argument itself. It may be a number where the registry has text, or the other way round.
            return _same(found, values[names[0]]) or as_text(found) == as_text(values[names[0]])
        return _same(found, fill(equals, values))


def _is_error(answer: Any) -> bool:
    if not isinstance(answer, dict):
        return False
    return says_error(answer) or bool(answer.get("errors")) or answer.get("status") == "error"


def _child(node: Any, step: str) -> Any:
    if isinstance(node, list) and _INDEX.fullmatch(step) and int(step) < len(node):
        return node[int(step)]
    return node.get(step) if isinstance(node, dict) else None


def _same(found: object, expected: Value) -> bool:
    return found == expected and isinstance(found, bool) == isinstance(expected, bool)  # true is not 1
