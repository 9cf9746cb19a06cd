"""A route as JSON, and back. It trusts its input: `reader.py` guards what comes from outside."""

import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, get_args, get_origin

from citizens_agent.hotz.budget import Settings, Tally
from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.critic import Clock, Judgement, Opening
from citizens_agent.hotz.events import (
    BUSY,
    SUPERSEDED,
    Answer,
    Claim,
    Closure,
    Detail,
    Event,
    Reply,
    Statement,
    Tick,
)
from citizens_agent.hotz.judge import RecordedJudge, Verdict
from citizens_agent.hotz.rules import RULES
from citizens_agent.route.model import Route, UnreadAttachment
from citizens_agent.support.gc_pause import gc_paused
from citizens_agent.support.to_json import to_json, with_tuples

FORMAT = "citizens-agent/route"
VERSION = 3  # the newest; a route is written in the oldest version that can hold it

_EVENTS: dict[str, type[Any]] = {event.kind: event for event in (*get_args(Event), Closure, Statement)}
_LISTS = {kind: [f.name for f in fields(kind) if get_origin(f.type) is tuple] for kind in _EVENTS.values()}
_VERDICTS = {verdict.value: verdict for verdict in Verdict}
# The keys that an opening or an event could have in versions 1 and 2.
_KEYS_1 = frozenset(
    {"settings", "carried", "rules_off", "stopped", "clock", "kind", "at", "registry", "n", "tool", "success"}
    | {"promises", "lasting", "before", "gap", "stage", "held", "of", "reply", "from_log", "rule", "on"}
    | {"warmup", "threshold", "grace", "raised", "upheld", "act", "by"}
)
_KEYS_2 = _KEYS_1 | {
    *("accounts", "per_check", "account", "graces", "watched", "beside", "quote", "calls", "basis")
}
_one_line = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


@gc_paused()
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
    opening = {
        key: value for key, value in to_json(route.opening, full=True).items() if value or key in _KEYS_1
    }
    events = [event_to_json(event) for event in route.events]
    data = {
        "format": FORMAT,
        "version": _oldest_version(opening, events),
        "opening": opening,
        "checks": to_json(route.checks, full=True),
        "events": events,
        "judgements": to_json(route.judgements),
    }
    if route.judge:
        answers = sorted(route.judge.answers.items())
        data["judge"] = {
            "name": route.judge.name,
            "answers": [{"n": n, "revised": revised, "text": text} for (n, revised), text in answers],
        }
    if route.office:
        data["office"] = route.office.to_json()
    return data


def _oldest_version(opening: dict[str, Any], events: list[dict[str, Any]]) -> int:
    keys = set(opening).union(*events)
    rules = {*opening["rules_off"], *(event["rule"] for event in events if "rule" in event)}
    if not keys <= _KEYS_2 or not rules <= set(RULES):
        return 3
    readings = (reading for event in events for reading in event.get("registry", {}).values())
    return 1 if keys <= _KEYS_1 and {BUSY, SUPERSEDED}.isdisjoint(readings) else 2


def route_from_json(data: Mapping[str, Any]) -> Route:
    checks, judge, office = data["checks"], data.get("judge"), data.get("office")
    return Route(
        Checks(with_tuples(checks["tools"]), tuple(checks["goal"])),
        opening_from_json(data["opening"]),
        tuple(map(_checked_event_from_json, data["events"])),
        tuple(map(_judgement_from_json, data["judgements"])),
        judge
        and RecordedJudge(judge["name"], None, {(a["n"], a["revised"]): a["text"] for a in judge["answers"]}),
        office and UnreadAttachment(office),
    )


def event_to_json(event: Event) -> dict[str, Any]:
    return {"kind": event.kind, **to_json(event)}


def event_from_json(data: Mapping[str, Any]) -> Event:
    values = {**data}
    kind = _EVENTS[values.pop("kind")]
    for key in _LISTS[kind]:
        if key in values:
            values[key] = tuple(values[key])
    if kind is Answer:
        values["reply"] = Reply(values["reply"])
    elif "details" in values:
        values["details"] = tuple(Detail(**detail) for detail in values["details"])
    event: Event = kind(**values)
    return event


def _checked_event_from_json(data: Mapping[str, Any]) -> Event:
    """Ticks, claims and judgements are spelt out: a route is little else, and that is much quicker."""
    if data["kind"] == Tick.kind:
        return Tick(data["at"], data.get("registry", {}), tuple(data.get("retried", ())))
    if data["kind"] != Claim.kind:
        return event_from_json(data)
    get = data.get
    return Claim(
        data["n"],
        data["at"],
        data["tool"],
        data["success"],
        tuple(get("promises", ())),
        tuple(get("lasting", ())),
        get("before", {}),
        get("registry", {}),
        get("gap", ""),
        get("graces", {}),
        get("watched", False),
        tuple(get("beside", ())),
        get("foregone", False),
        tuple(get("dismissed", ())),
    )


def _judgement_from_json(data: Mapping[str, Any]) -> Judgement:
    get = data.get
    return Judgement(
        data["n"],
        data["at"],
        data["tool"],
        data["success"],
        _VERDICTS[data["verdict"]],
        data["rule"],
        tuple(get("cites", ())),
        tuple(get("missing", ())),
        get("already_held", False),
        get("reason", ""),
        get("revised", False),
        get("closure", False),
    )


def opening_from_json(data: Mapping[str, Any]) -> Opening:
    return Opening(
        Settings(**data["settings"]),
        Tally(**data["carried"]),
        frozenset(data["rules_off"]),
        data["stopped"],
        Clock(data["clock"]),
        {account: Tally(**tally) for account, tally in data.get("accounts", {}).items()},
        data.get("per_check", False),
        data.get("lenient", False),
    )
