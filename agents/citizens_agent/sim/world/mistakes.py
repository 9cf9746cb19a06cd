"""Every mistake in a world at once, for the editor. The reader stops at the first.

Each tool, switch and fault has its shape checked by itself. Where the meaning of a wrong key or value is
plain, the check reads on as if it had been mended, so that the names can be checked too.
"""

from collections.abc import Iterator
from typing import Any

from pydantic import TypeAdapter

from citizens_agent.sim.world.doubts import first_few
from citizens_agent.sim.world.model import world_from_json
from citizens_agent.sim.world.names import misfits
from citizens_agent.sim.world.reader import reworded, world_document
from citizens_agent.sim.world.schema import WORLD, FaultShape, SwitchShape, ToolShape
from citizens_agent.support.problem import Problem
from citizens_agent.support.validation import place, problems, validate

_SHAPES: dict[str, TypeAdapter[Any]] = {
    "tools": TypeAdapter(ToolShape),
    "switches": TypeAdapter(SwitchShape),
    "faults": TypeAdapter(FaultShape),
}
_LISTS_IN = {"world": ("tools", "switches"), "switches": ("faults",)}
_NAMING_NOTHING = ("times", "release", "unchecked", "outage", "labels")  # the names fit without these keys


def mistakes(data: bytes) -> list[Problem]:
    try:
        return first_few(_mistakes(world_document(data)))
    except Problem as problem:
        return [problem]


def _mistakes(document: Any) -> Iterator[Problem]:
    found = False
    for problem in _in_shape(document, "world"):
        found = True
        yield problem
    try:
        validate(WORLD, document)
    except Problem:
        if found:
            return  # one of those could not be mended, so the names cannot be read yet
        raise
    yield from misfits(world_from_json(document))


def _in_shape(part: Any, kind: str, *path: str | int) -> Iterator[Problem]:
    lists = _LISTS_IN.get(kind, ())
    for location, problem in problems(_SHAPES.get(kind, WORLD), part):
        key = location[0] if location else None
        is_in_item = key in lists and len(location) > 1
        is_mended = problem.key == "error.missing-key" and key in part
        if not (is_in_item or is_mended):
            _mend(part, key, problem)
            problem.place = f"{place(*path)}.{problem.place}".strip(".")
            yield reworded(problem)
    for name in lists:
        items = part.get(name) if isinstance(part, dict) else None
        for index, item in enumerate(items if isinstance(items, list) else ()):
            yield from _in_shape(item, name, *path, name, index)


def _mend(part: Any, key: str | int | None, problem: Problem) -> None:
    guess = problem.values.get("nearest")
    if problem.key == "error.unknown-key":
        part.setdefault(guess, part.pop(key, None))
    elif problem.key == "error.not-among":
        part[key] = guess
    elif problem.key == "error.unknown-key-among" or key in _NAMING_NOTHING:
        part.pop(key, None)
