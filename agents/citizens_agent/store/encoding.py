"""Events, judgements and headings as the one-line JSON that journals and tables hold."""

import json
from collections.abc import Callable, Mapping, Sequence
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

_JUDGEMENT_DEFAULTS = [Judgement._field_defaults.get(name, ...) for name in Judgement._fields]
_IN_SCHEMA_1 = (
    *("n", "at", "tool", "success", "verdict", "rule"),
    *("cites", "missing", "already_held", "reason", "revised", "closure"),
)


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
    return encode([_entry_to_json(*entry) for entry in entries])


def _entry_to_json(at: float, judgement: Judgement, statement: Statement | None) -> dict[str, Any]:
    """A field at its default is left out. `to_json` would do the same, but too slowly for each call."""
    fields = zip(Judgement._fields, judgement, _JUDGEMENT_DEFAULTS, strict=True)
    data = {"at": at, "judgement": {name: value for name, value, default in fields if value != default}}
    return data | {"statement": to_json(statement)} if statement else data


def read_entries(line: str) -> list[Entry]:
    return [_read_entry(_by_name(*data) if type(data) is list else data) for data in json.loads(line)]


def _by_name(at: float, values: list[Any], statement: object) -> dict[str, Any]:
    """Schema 1 stored these by position, and its rows are left as they are."""
    return {"at": at, "judgement": dict(zip(_IN_SCHEMA_1, values, strict=True)), "statement": statement}


def _read_entry(data: dict[str, Any]) -> Entry:
    fields, said = data["judgement"], data.get("statement")
    judgement = Judgement(**with_tuples({**fields, "verdict": Verdict(fields["verdict"])}))
    statement: Any = said and event_from_json({**said, "kind": Statement.kind})
    return Entry(data["at"], judgement, statement)


def heading_line(checks: Checks, opening: Opening) -> str:
    return encode(route_to_json(Route(checks, opening, (), ())))


def read_heading(line: str) -> Route:
    return route_from_json(json.loads(line))


def plain_labels(labels: Mapping[str, object]) -> dict[str, Any]:
    """What JSON cannot hold, such as a date or NaN, becomes text."""
    return dict(json.loads(json.dumps(dict(labels), default=str), parse_constant=str))
