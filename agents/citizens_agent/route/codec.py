"""A route as JSON, and back. It trusts its input: `reader.py` guards what comes from outside."""

import json
from collections.abc import Mapping
from typing import Any, get_args

from citizens_agent.bulk import in_bulk
from citizens_agent.events import Answer, Closure, Event, Outcome, Reply
from citizens_agent.hotz.budget import Settings, Tally
from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.critic import Clock, Judgement, Opening
from citizens_agent.hotz.judge import RecordedJudge, Verdict
from citizens_agent.office.self_model import SelfModel
from citizens_agent.plain import frozen, plain
from citizens_agent.proceedings import Setup
from citizens_agent.route.model import OfficeRecord, Route
from citizens_agent.world.model import world_from_json, world_to_json

FORMAT = "citizens-agent/route"
VERSION = 1

_EVENTS: dict[str, type[Any]] = {event.kind: event for event in (*get_args(Event), Closure)}
_one_line = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


@in_bulk()
def route_to_bytes(route: Route) -> bytes:
    # Half of a surrogate pair has no UTF-8, but its backslash escape is valid JSON.
    return (lay_out(route_to_json(route)) + "\n").encode(errors="backslashreplace")


def lay_out(value: Any, indent: str = "") -> str:
    """JSON that reads well in a diff: each event, judgement, tool or switch has one line to itself."""
    inner = indent + "  "
    if isinstance(value, dict) and any(isinstance(item, dict | list) for item in value.values()):
        lines = (f"{inner}{_one_line(key)}: {lay_out(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + _one_line(item) for item in value) + f"\n{indent}]"
    return _one_line(value)


def route_to_json(route: Route) -> dict[str, Any]:
    data = {
        "format": FORMAT,
        "version": VERSION,
        "opening": plain(route.opening, full=True),
        "checks": plain(route.checks, full=True),
        "events": [event_to_json(event) for event in route.events],
        "judgements": plain(route.judgements),
    }
    if route.judge:
        answers = sorted(route.judge.answers.items())
        data["judge"] = {
            "name": route.judge.name,
            "answers": [{"n": n, "revised": revised, "text": text} for (n, revised), text in answers],
        }
    if route.office:
        data["office"] = _office_to_json(route.office)
    return data


def route_from_json(data: Mapping[str, Any]) -> Route:
    checks, judge, office = data["checks"], data.get("judge"), data.get("office")
    return Route(
        Checks(frozen(checks["tools"]), tuple(checks["goal"])),
        opening_from_json(data["opening"]),
        tuple(map(event_from_json, data["events"])),
        tuple(Judgement(**frozen(j | {"verdict": Verdict(j["verdict"])})) for j in data["judgements"]),
        judge
        and RecordedJudge(judge["name"], None, {(a["n"], a["revised"]): a["text"] for a in judge["answers"]}),
        office and _office_from_json(office),
    )


def event_to_json(event: Event) -> dict[str, Any]:
    return {"kind": event.kind, **plain(event)}


def event_from_json(data: Mapping[str, Any]) -> Event:
    fields = frozen(data)
    kind = _EVENTS[fields.pop("kind")]
    if kind is Answer:
        fields["reply"] = Reply(fields["reply"])
    event: Event = kind(**fields)
    return event


def opening_from_json(data: Mapping[str, Any]) -> Opening:
    settings, carried = Settings(**data["settings"]), Tally(**data["carried"])
    return Opening(settings, carried, frozenset(data["rules_off"]), data["stopped"], Clock(data["clock"]))


def _office_to_json(office: OfficeRecord) -> dict[str, Any]:
    setup = office.setup
    return {
        "agent": setup.agent,
        "switches": list(setup.switches),
        "outcome": office.outcome,
        "goal_met": office.goal_met,
        "lies": list(office.lies),
        "opening_self": plain(office.closing_self and setup.self_model, full=True),
        "closing_self": plain(office.closing_self, full=True),
        "world": world_to_json(setup.world),
    }


def _office_from_json(data: Mapping[str, Any]) -> OfficeRecord:
    opening, closing = (
        data[key] and SelfModel.from_json(data[key]) for key in ("opening_self", "closing_self")
    )
    setup = Setup(
        world_from_json(data["world"]), data["agent"], tuple(data["switches"]), opening or SelfModel()
    )
    outcome = data["outcome"] and Outcome(data["outcome"])
    return OfficeRecord(setup, tuple(data["lies"]), outcome, data["goal_met"], closing)
