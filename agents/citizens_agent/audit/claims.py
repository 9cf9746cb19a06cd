"""A log's calls as claims, beside the registry as it is now. They say only what that can prove."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from citizens_agent.actions.call import ToolCall
from citizens_agent.audit.later_calls import LaterCalls
from citizens_agent.checks.facts import NO_RESULT, CheckSet, Effect, Promise, measure
from citizens_agent.checks.goal import Learnt
from citizens_agent.checks.sources.base import Value
from citizens_agent.checks.sources.template import as_text
from citizens_agent.hotz.events import CLOSURE, NO_CHECK, Claim, Closure, Reading

# Goes through the facts that are to be read, and may show how far it has come.
Track: TypeAlias = Callable[[list[Any]], Iterable[Any]]

_NO_CHECK = Promise({}, NO_CHECK)


def claims(
    calls: list[ToolCall],
    checks: CheckSet,
    given: Mapping[str, str],
    says_done: bool,
    timeout: float,
    track: Track,
    saved: float,
) -> Iterator[Claim]:
    """One for each call, and then the closure if the checks have a goal."""
    values = {name: _typed(name, text, calls) for name, text in given.items()}
    promises = [_promise(call, checks, values) for call in calls]
    learnt = Learnt()
    for call, promise in zip(calls, promises, strict=True):
        if call.success:
            learnt.note_success(promise)
    goal = checks.goal_promise(values, learnt.values)
    facts = {name: fact for each in (*promises, goal) if not each.gap for name, fact in each.facts.items()}
    registry = _Registry(measure(track(list(facts.items())), timeout))
    later = LaterCalls(calls, promises, saved)

    for n, (call, promise) in enumerate(zip(calls, promises, strict=True), 1):
        if promise.gap:
            yield Claim(n, 0, call.tool, call.success, gap=promise.gap)
            continue
        readings, gap = registry.readings(promise, bool(call.success)), ""
        if call.success:
            gone = {name for name, held in readings.items() if held is False}
            explained = {name for name in gone if later.may_have_undone(n, name, promise.facts[name])}
            if gone and gone == explained:
                gap = "changed-later"
            elif gone:
                readings = {name: held for name, held in readings.items() if name not in explained}
            elif all(held is True for held in readings.values()) and later.promise_again(n, promise):
                gap = "covered"
        # With no reading from before the call, the critic never contradicts a reported failure.
        yield Claim(n, 0, call.tool, call.success, tuple(readings), registry=registry.news(readings), gap=gap)
    if checks.goal:
        readings = {} if goal.gap else registry.readings(goal, says_done)
        news = registry.news(readings)
        yield Closure(len(calls) + 1, 0, CLOSURE, says_done, tuple(readings), registry=news, gap=goal.gap)


class _Registry:
    """Each fact is read once. Of calls that each add one, the third needs there to be three."""

    def __init__(self, measured: Mapping[str, Reading | int]) -> None:
        self._measured = measured
        self._added: Counter[str] = Counter()
        self._told: dict[str, Reading] = {}

    def readings(self, promise: Promise, success: bool) -> dict[str, Reading]:
        found: dict[str, Reading] = {}
        for name, fact in promise.facts.items():
            measured = self._measured[name]
            found[name] = measured if isinstance(measured, str) else measured > self._added[name]
            if success and fact.effect is Effect.ADDS:
                self._added[name] += 1
        return found

    def news(self, readings: dict[str, Reading]) -> dict[str, Reading]:
        """Those that the critic does not have yet."""
        news = {name: reading for name, reading in readings.items() if self._told.get(name) != reading}
        self._told |= news
        return news


def _promise(call: ToolCall, checks: CheckSet, given: Mapping[str, Value]) -> Promise:
    tool = checks.tool(call.tool)
    if tool is None or not tool.effects:
        return _NO_CHECK
    promise = checks.promise(call.tool, call.arguments or {}, given, call.result)
    if call.arguments is None:
        return promise._replace(gap="bad-arguments")
    return promise._replace(gap=NO_RESULT) if call.success is None else promise


def _typed(name: str, text: str, calls: list[ToolCall]) -> Value:
    """A command line has only text. Where the calls say 7, so does `--set n=7`."""
    said = (call.arguments.get(name) for call in calls if call.arguments)
    return next((value for value in said if isinstance(value, Value) and as_text(value) == text), text)
