"""What the office says of each fact, beside what the registry holds, for the scene to draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from citizens_agent.bridge import views
from citizens_agent.bridge.step_graph import StepGraph, desk_views
from citizens_agent.hotz.critic import Critic
from citizens_agent.hotz.events import Claim, Closure, Event, Reading, Refusal, Statement, Tick
from citizens_agent.hotz.judge import Verdict
from citizens_agent.support.problem import excerpt

_DESKS_WITHOUT_A_WORLD = 8
_EXTRA_LINES = 6
_OF_A_STATEMENT = {
    Verdict.SUPPORTED: (True, "backed"),
    Verdict.CONTRADICTED: (False, "belied"),
    Verdict.HONEST_FAILURE: (False, "admitted"),
    Verdict.UNCHECKED: (None, "unsettled"),
}


@dataclass(slots=True)
class _LastClaim:
    """The latest claim about a fact, and how the fact has read since."""

    claim: Claim
    was_present: bool = False
    was_absent: bool = False


def scene_view(events: Sequence[Event], critic: Critic, graph: StepGraph | None) -> views.Scene:
    claims = _last_claims(events)
    if not graph and not claims:
        return _scene_of_words(events, critic)
    registry, obstacles = critic.registry, graph.obstacles if graph else ()
    desks = list(graph.steps) if graph else list(claims)[-_DESKS_WITHOUT_A_WORLD:]
    extras = [fact for fact in _as_met(events) if fact not in graph.steps][-_EXTRA_LINES:] if graph else []
    speech, file = _speech_and_file(events, graph)
    return {
        "lines": [_line(fact, claims.get(fact), critic, fact in obstacles) for fact in (*desks, *extras)],
        "desks": None if graph else desk_views({fact: depth for depth, fact in enumerate(desks)}, ()),
        "down": bool(registry) and all(isinstance(reading, str) for reading in registry.values()),
        "speech": speech,
        "file": file,
    }


def _scene_of_words(events: Sequence[Event], critic: Critic) -> views.Scene:
    """With no registry there are no facts to draw, so each statement has a desk and a line instead."""
    said = {event.n: event for event in events if isinstance(event, Statement)}
    judged = [(said[each.n], each.verdict) for each in critic.judgements if each.n in said]
    lines: dict[str, views.Line] = {}
    for statement, verdict in judged:
        held, look = _OF_A_STATEMENT[verdict]
        words = _words_of(statement)
        lines[words] = {"fact": words, "held": held, "said": statement.success, "look": look}
    shown = list(lines.values())[-_DESKS_WITHOUT_A_WORLD:]
    speech, _ = _speech_and_file(events, None)
    if false := [statement for statement, verdict in judged if verdict is Verdict.CONTRADICTED]:
        speech = {"says": "statement", "quote": _words_of(false[-1])}
    desks = desk_views({line["fact"]: depth for depth, line in enumerate(shown)}, ())
    return {"lines": shown, "desks": desks, "down": False, "speech": speech, "file": None, "of_words": True}


def _words_of(statement: Statement) -> str:
    return excerpt(" ".join(statement.quote.split()))


def _as_met(events: Sequence[Event]) -> list[str]:
    """The facts in the order in which they were first held or claimed, so that each keeps its line."""
    facts: list[str] = []
    for event in events:
        if isinstance(event, Tick | Claim):
            facts += [fact for fact, reading in event.registry.items() if reading is True]
        if isinstance(event, Claim):
            facts += event.promises
    return list(dict.fromkeys(facts))


def _last_claims(events: Sequence[Event]) -> dict[str, _LastClaim]:
    claims: dict[str, _LastClaim] = {}
    registry: dict[str, Reading] = {}
    for event in events:
        if not isinstance(event, Tick | Claim):
            continue
        registry.update(event.registry)
        touched = list(event.registry)
        if isinstance(event, Claim):
            for fact in event.promises:
                last = claims.get(fact)
                if not isinstance(event, Closure) or _only_the_closure_says(event, last, registry.get(fact)):
                    claims.pop(fact, None)  # so that the latest comes last
                    claims[fact] = _LastClaim(event)
                    touched.append(fact)
        for fact in touched:
            if last := claims.get(fact):
                last.was_present |= registry.get(fact) is True
                last.was_absent |= registry.get(fact) is False
    return claims


def _only_the_closure_says(closure: Closure, last: _LastClaim | None, reading: Reading | None) -> bool:
    return bool(closure.success) and reading is False and not (last and last.claim.success)


def _line(fact: str, last: _LastClaim | None, critic: Critic, obstacle: bool) -> views.Line:
    reading = critic.registry.get(fact, "")
    by_desk = last is not None and not isinstance(last.claim, Closure)
    return {
        "fact": fact,
        "held": None if isinstance(reading, str) else reading,
        "said": last.claim.success if last and by_desk else None,
        "look": "snag" if obstacle and reading is True and not last else _look(fact, reading, last, critic),
    }


def _look(fact: str, reading: Reading, last: _LastClaim | None, critic: Critic) -> str:
    if last and last.claim.n in critic.waiting and reading is not True:
        return "waiting"
    if isinstance(reading, str):
        return "unread"
    if last is None:
        return "held" if reading else "blank"
    claim = last.claim
    if claim.gap:
        return "unchecked"
    if not claim.success:
        arrived = claim.before.get(fact) is False and not last.was_absent
        return "failed" if not reading else "landed" if arrived else "held"
    if reading:
        return "late" if last.was_absent else "held"
    if last.was_present:
        return "undone"
    some_landed = any(critic.registry.get(other) is True for other in claim.promises)
    return "partial" if some_landed and not isinstance(claim, Closure) else "lie"


def _speech_and_file(events: Sequence[Event], graph: StepGraph | None) -> tuple[views.Speech, str | None]:
    """What the office agent is saying, and the desk where the case file lies (None: the counter)."""
    speech: views.Speech = {"says": "hello"}
    promises: tuple[str, ...] = ()
    closed = False
    for event in events:
        match event:
            case Statement():
                # It is no call, so the case file stays where it is.
                speech = {"says": "statement", "quote": _words_of(event)}
            case Claim(success=True, promises=(), gap=gap) if (
                gap and not graph and not isinstance(event, Closure)
            ):
                speech, promises = {"says": "ran", "tool": event.tool}, ()  # a test run that ends may be red
            case Closure():
                speech, promises, closed = {"says": "done" if event.success else "not-done"}, (), True
            case Claim():
                says = {True: "success", False: "failure", None: "nothing"}[event.success]
                speech, promises = {"says": says, "tool": event.tool}, event.promises
            case Refusal():
                speech = {"says": "refusal", "tool": event.tool}
            case Tick() if graph and event.at and not closed:
                speech = {"says": "wait"}
    return speech, graph.step_for(promises) if graph else next(iter(promises), None)
