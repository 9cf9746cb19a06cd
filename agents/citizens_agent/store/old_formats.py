"""The budget and the journals of release 1.0, which are only read."""

from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, with_config
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from citizens_agent.hotz.budget import Tally
from citizens_agent.route.model import Route
from citizens_agent.route.reader import checked_route
from citizens_agent.route.schema import Count
from citizens_agent.support import files
from citizens_agent.support.problem import Problem
from citizens_agent.support.validation import STRICT, check_format, place, validate

_MAX_BUDGET_BYTES = 50 * files.MB


@with_config(STRICT)
class _Entry(TypedDict):
    raised: Count
    upheld: Count
    seen: str


@with_config(STRICT)
class _Budget(TypedDict):
    format: Literal["citizens-agent/budget"]
    version: Literal[1]
    stopped: bool
    cases: dict[str, _Entry]


def read_budget(path: Path) -> tuple[bool, dict[str, Tally]]:
    """Whether the agent was stopped, and the settled flags of each case that found something."""
    if not path.exists():
        return False, {}
    try:
        document = files.parse_json(files.decode(files.read_bytes(path, _MAX_BUDGET_BYTES)))
        check_format(document, "budget", 1)
        budget: _Budget = validate(TypeAdapter(_Budget), document)
        for name, entry in budget["cases"].items():
            if entry["upheld"] > entry["raised"]:
                raise Problem("more-upheld-than-raised", place=place("cases", name))
    except Problem as problem:
        raise problem.within(str(path)) from None
    return budget["stopped"], {name: Tally(e["raised"], e["upheld"]) for name, e in budget["cases"].items()}


def read_journal(path: Path) -> Route | None:
    """Its heading and events, whatever their size; None if its process died before writing any."""
    try:
        data = path.read_bytes()
        # What follows the last line end was being written, so its call had not returned.
        lines = files.decode(data[: data.rfind(b"\n") + 1]).split("\n")[:-1]
        if not lines:
            return None
        heading = files.parse_json(lines[0])
        check_format(heading, "journal", 1)
        if not isinstance(heading.get("route"), dict):
            raise Problem("not-a-journal")
        events = [files.parse_json(line, number) for number, line in enumerate(lines[1:], 2)]
        return checked_route(heading["route"] | {"events": events})
    except Problem as problem:
        raise problem.within(str(path)) from None
