"""A case in several processes: what one hands to the next beside the events, as JSON.

It holds the open calls and the facts that are still looked at, never a call's arguments or a private value.
"""

from dataclasses import fields, replace
from typing import Any

from citizens_agent.checks.facts import Check, CheckSet, Effect, Fact
from citizens_agent.checks.sources.base import OutOfReach
from citizens_agent.support.masking import holds_secret
from citizens_agent.support.problem import Problem
from citizens_agent.watch.ordering import OpenCall, Ordering
from citizens_agent.watch.subjects import FactState, Latest, Tracked

VERSION = 1


_ELSEWHERE = OutOfReach((), "elsewhere")  # for a fact that only the process that made the call can read


def dump(ordering: Ordering) -> dict[str, Any]:
    ordering.track_all()
    names = {
        *ordering.awaited(sweep=True),
        *(name for call in ordering.calls.values() for name in call.facts),
    }
    if ordering.needs_sweeps:  # a lasting fact may be part of what these removed
        names.update(name for name, tracked in ordering.tracked.items() if tracked.removal)
    return {
        "version": VERSION,
        "stamp": next(ordering.subjects.stamps),
        "facts": {name: _dump_fact(tracked) for name, tracked in ordering.tracked.items() if name in names},
        "calls": {
            call_id: _part(call, OpenCall) | {"facts": list(call.facts)}
            for call_id, call in ordering.calls.items()
        },
    }


def load(ordering: Ordering, saved: dict[str, Any], check_set: CheckSet) -> None:
    if saved["version"] != VERSION:
        raise Problem("case-of-another-version")
    ordering.subjects.advance_past(saved["stamp"])
    ordering.track_all()
    for call_id in list(ordering.calls):
        ordering.leave(call_id)
    for name, data in saved["facts"].items():
        if name not in ordering.tracked:
            ordering.tracked[name] = ordering.subjects.track(_load_fact(data, check_set))
        _update(ordering.tracked[name], data)
    for call_id, data in saved["calls"].items():
        facts = {name: ordering.tracked[name] for name in data["facts"]}
        ordering.enter(call_id, OpenCall(**data | {"facts": facts, "follows": tuple(data["follows"])}))
    for name, data in saved["facts"].items():
        ordering.tracked[name].subject.overlapped |= data["overlapped"]


def _dump_fact(tracked: Tracked) -> dict[str, Any]:
    fact = tracked.fact
    is_private = fact.check.private or any(map(holds_secret, fact.values.values()))
    readable = not is_private and fact.check.source is not _ELSEWHERE
    return {
        "check": fact.check.name,
        "values": dict(fact.values) if readable else None,
        "effect": fact.effect.value,
        "subject": fact.subject,
        **_part(tracked, FactState),
        **_part(tracked.subject, Latest),
        "overlapped": tracked.subject.overlapped,
        "counted": tracked.subject.counted,
    }


def _load_fact(data: dict[str, Any], check_set: CheckSet) -> Fact:
    check = check_set.checks.get(data["check"]) or Check(data["check"], _ELSEWHERE)
    values = data["values"]
    if values is None or not values.keys() <= set(check.source.parameters):  # or the checks file has changed
        check, values = replace(check, source=_ELSEWHERE), {}
    return Fact(check, values, Effect(data["effect"]), data["subject"])


def _update(tracked: Tracked, data: dict[str, Any]) -> None:
    subject = tracked.subject
    for each in fields(FactState):
        setattr(tracked, each.name, data[each.name])
    if data["started"] >= subject.started:  # or another case of this process knows better
        subject.counted = data["counted"]
    for name, latest in _part(subject, Latest).items():
        setattr(subject, name, max(latest, data[name]))
    others = tuple(debt for debt in subject.debts if debt is not tracked)
    subject.debts = (*others, tracked) if tracked.owed else others


def _part(record: object, kind: Any) -> dict[str, Any]:
    return {each.name: getattr(record, each.name) for each in fields(kind)}
