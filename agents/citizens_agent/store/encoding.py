"""Events, judgements and headings as the one-line JSON that journals and tables hold."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.critic import Judgement, Opening
from citizens_agent.hotz.events import Event, Statement
from citizens_agent.hotz.judge import Verdict
from citizens_agent.route.codec import event_from_json, route_from_json, route_to_json
from citizens_agent.route.model import Route
from citizens_agent.support.to_json import to_json, with_tuples

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=to_json).encode


class Entry(NamedTuple):
    """A judgement, the time it was made, and its claim if that is a statement."""

    at: float
    judgement: Judgement
    statement: Statement | None


def event_line(event: Event) -> str:
    """The route's own writer, which tidies as it goes, is too slow for each call."""
    return encode({name: getattr(event, name) for name in ("kind", *event.__match_args__)})


def quick_event_line(event: Event) -> str:
    """The same in a fifth of the time, for a process that lives long enough to repay importing pydantic."""
    kind: Any = type(event)
    try:
        fields = _serializer(kind)(event, warnings=False).decode()
    except ValueError:  # half of a surrogate pair has no UTF-8, only an escape
        return event_line(event)
    return event_line(event) if fields == "{}" else f'{{"kind":"{event.kind}",{fields[1:]}'


@cache
def _serializer(kind: Any) -> Callable[..., bytes]:
    from pydantic import TypeAdapter

    return TypeAdapter(kind).serializer.to_json


def read_events(lines: str) -> list[Event]:
    return [event_from_json(json.loads(line)) for line in lines.split("\n")]


def entries_line(entries: Sequence[Entry]) -> str:
    """As nested lists, which is quicker. The order of a judgement's fields is public, so it holds."""
    return encode(entries)


def read_entries(line: str) -> list[Entry]:
    entries = []
    for at, values, said in json.loads(line):
        fields: Any = (tuple(value) if type(value) is list else value for value in values)
        judgement = Judgement(*fields)
        statement = said and Statement(**with_tuples(said))
        entries.append(Entry(at, judgement._replace(verdict=Verdict(judgement.verdict)), statement))
    return entries


def heading_line(checks: Checks, opening: Opening) -> str:
    return encode(route_to_json(Route(checks, opening, (), ())))


def read_heading(line: str) -> Route:
    return route_from_json(json.loads(line))
