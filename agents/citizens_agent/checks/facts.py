"""A check with a call's values is a fact, such as `fee.paid(case_id="A-17")`, and a fact can be read."""

import os
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from citizens_agent.actions.outcome import PREFIXES, CallOutcome, outcome_of
from citizens_agent.checks.sources.base import Count, Source, Value, Values
from citizens_agent.checks.values import EMPTY_LIST, Arguments, Selector, bind, same, simple, spelled_all
from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.events import NO_CHECK, Reading
from citizens_agent.hotz.fact_names import ADDED, REMOVED

TIMEOUT = 5
MIN_TIMEOUT, MAX_TIMEOUT = 0.01, 600
NO_RESULT = "no-result"

_NOTHING: Mapping[str, Any] = MappingProxyType({})
_NOT_RUN = object()
_RIGHT_FOR_COUNTING = "trap.zero"


class Effect(StrEnum):
    """What a tool does to a fact, as the checks file says it."""

    PROMISES = "promises"
    REMOVES = "removes"
    ADDS = "adds"


_PROMISES = Effect.PROMISES  # an enum's members are slow to look up

# How a fact's name starts. The critic knows only the name, and whether that promise is kept.
NAME_STARTS = {Effect.PROMISES: "", Effect.REMOVES: REMOVED, Effect.ADDS: ADDED}


@dataclass(frozen=True, slots=True, eq=False)
class Check:
    name: str
    source: Source
    lasting: bool = False
    grace: float | None = None  # None: the watch's
    private: frozenset[str] = frozenset()  # the parameters whose values stay out of a fact's name
    replacing: tuple[Effect, ...] = ()  # the effects that leave nothing of what was at the fact's target


class Fact(NamedTuple):
    check: Check
    values: Values
    effect: Effect = Effect.PROMISES
    subject: str = ""  # its name without the effect, which a call that creates and one that deletes share

    @property
    def target(self) -> Hashable:
        """The file, row or address that it is about. It may hold a secret: compare it, and never save it."""
        return self.check.source.target(self.values)


Facts: TypeAlias = dict[str, Fact]  # by the name that the critic knows them by


class Promise(NamedTuple):
    """What a claim can be held to. With a gap, the facts are those whose parameters were there."""

    facts: Facts
    gap: str = ""
    needs_result: bool = False  # there is more to it, once the result is known
    learnt: Mapping[str, Value | list[Value]] = _NOTHING  # for the goal, if the call succeeds
    selected: Arguments = _NOTHING  # what `with` took from the call


class Trap(NamedTuple):
    """A check that is valid, but likely not what its owner meant."""

    check: str
    key: str  # of the message, which takes `check`


@dataclass(frozen=True, slots=True)
class ToolChecks:
    name: str
    effects: tuple[tuple[Check, Effect], ...] = ()
    selectors: Mapping[str, Selector] = field(default_factory=dict)  # `with`, by parameter
    failed: Selector | None = None
    says: tuple[str, ...] = ()

    @property
    def needs_result(self) -> bool:
        return any(selector.needs_result for selector in self.selectors.values())


class CheckSet:
    """A checks file, ready for use. `key` masks private values; processes that share a case share it too."""

    def __init__(
        self,
        tools: Iterable[ToolChecks] = (),
        goal: Iterable[Check] = (),
        prefixes: tuple[str, ...] = PREFIXES,
    ) -> None:
        self.tool_checks = {tool.name: tool for tool in tools}
        self.goal = tuple(goal)
        self.prefixes = prefixes
        used = [check for tool in self.tool_checks.values() for check, _ in tool.effects]
        self.checks = {check.name: check for check in (*used, *self.goal)}
        self.private = frozenset(name for check in self.checks.values() for name in check.private)
        self.key = os.urandom(16)
        self._goal_parameters = {name for check in self.goal for name in check.source.parameters}

    @property
    def listed(self) -> Checks:
        tools = {
            name: tuple(NAME_STARTS[effect] + check.name for check, effect in tool.effects)
            for name, tool in self.tool_checks.items()
        }
        return Checks(tools, tuple(check.name for check in self.goal))

    @property
    def parameters(self) -> set[str]:
        return {name for check in self.checks.values() for name in check.source.parameters}

    @property
    def says(self) -> dict[str, tuple[str, ...]]:
        return {name: tool.says for name, tool in self.tool_checks.items() if tool.says}

    def tool(self, name: str) -> ToolChecks | None:
        """Clients name an MCP tool `mcp__server__tool`. A check under that whole name comes first."""
        found = self.tool_checks.get(name)
        if found is None and name.startswith("mcp__"):
            rest = name.removeprefix("mcp__")
            while found is None and "__" in rest:  # the server's name may have two underscores too
                rest = rest.partition("__")[2]
                found = self.tool_checks.get(rest)
        return found

    def report(
        self, tool: str, arguments: Arguments, result: object, error_flag: bool | None = None
    ) -> CallOutcome:
        """What a call reports, given its result or the exception that it raised."""
        report = outcome_of(result, self.prefixes, error_flag, tool, arguments)
        if report is CallOutcome.WORKED and (checks := self.tool(tool)) and checks.failed:
            return CallOutcome.FAILED if checks.failed.select(arguments, result) else report
        return report

    def promise(
        self,
        tool: str,
        arguments: Arguments,
        given: Arguments = _NOTHING,
        result: object = _NOT_RUN,
        before: Promise | None = None,
    ) -> Promise:
        """Without a result, the facts that need none. `given` are the case's values, or those of `--set`.

        The values that were taken `before` the call stand, since a tool may change its arguments.
        """
        checks = self.tool(tool)
        if checks is None:
            return Promise({}, NO_CHECK)
        if not checks.selectors:
            return Promise(*self._facts(checks.effects, arguments, _NOTHING, given))
        from_result = {name for name, selector in checks.selectors.items() if selector.needs_result}
        to_come = from_result if result is _NOT_RUN else set()
        result = None if isinstance(result, BaseException) else result
        selected = dict(before.selected) if before else {}
        for name, selector in checks.selectors.items():
            if name not in to_come and name not in selected:
                selected[name] = selector.select(arguments, result)
        effects = [each for each in checks.effects if to_come.isdisjoint(each[0].source.parameters)]
        facts, gap = self._facts(effects, arguments, selected, given)
        code, _, name = gap.partition(":")
        if len(effects) < len(checks.effects) and code in (NO_CHECK, EMPTY_LIST):
            gap = ""
        elif code == "missing-argument" and name in from_result:
            gap = f"not-in-result:{name}"
        return Promise(facts, gap, bool(to_come), self._learnt(checks, selected), selected)

    def goal_promise(self, given: Arguments, learnt: Arguments = _NOTHING) -> Promise:
        """What "done" promises. `learnt` is gathered from the promises of the calls that succeeded."""
        known = {
            name: value for name, value in learnt.items() if name not in given or same(value, given[name])
        }
        return Promise(
            *self._facts([(check, Effect.PROMISES) for check in self.goal], given, known, _NOTHING)
        )

    def fact(self, check: str, values: Values, effect: str = Effect.PROMISES) -> tuple[str, Fact]:
        return self._named(self.checks[check], values, Effect(effect))

    def traps(self) -> list[Trap]:
        """Those seen in the file, and those that reads have met since."""
        asked = {
            *self.goal,
            *(
                c
                for tool in self.tool_checks.values()
                for c, effect in tool.effects
                if effect is not Effect.ADDS
            ),
        }
        return [
            Trap(name, key)
            for name, check in self.checks.items()
            for key in sorted(check.source.traps)
            if check in asked or key != _RIGHT_FOR_COUNTING
        ]

    def close_connections(self) -> None:
        for check in self.checks.values():
            check.source.close_connections()

    def _facts(
        self,
        effects: Iterable[tuple[Check, Effect]],
        arguments: Arguments,
        selected: Arguments,
        given: Arguments,
    ) -> tuple[Facts, str]:
        facts: Facts = {}
        gap, if_none = "", NO_CHECK
        for check, effect in effects:
            rows = bind(check.source, arguments, selected, given)
            if not isinstance(rows, str):
                for values in rows:
                    name, fact = self._named(check, values, effect)
                    facts[name] = fact
            elif rows.startswith(EMPTY_LIST):  # a ticket with no tags is still a ticket
                if_none = rows
            else:
                gap = gap or rows
        return facts, gap or ("" if facts else if_none)

    def _named(self, check: Check, values: Values, effect: Effect) -> tuple[str, Fact]:
        inside = spelled_all(values, check.private, self.key)
        subject = f"{check.name}({inside})" if inside else check.name
        return NAME_STARTS[effect] + subject, Fact(check, values, effect, subject)

    def _learnt(self, tool: ToolChecks, selected: Arguments) -> dict[str, Value | list[Value]]:
        """The id of what a call deleted is not the one that the goal is about."""
        learnt: dict[str, Value | list[Value]] = {}
        if tool.effects and all(effect is Effect.REMOVES for _, effect in tool.effects):
            return learnt
        for name in self._goal_parameters.intersection(selected):
            value = simple(selected[name])
            if isinstance(value, Value) or (
                isinstance(value, list) and value and all(isinstance(item, Value) for item in value)
            ):
                learnt[name] = value
        return learnt


def with_gaps(checks: Checks, tools: Iterable[str]) -> Checks:
    """The checks, with each of these tools that has none listed as a gap."""
    return Checks({**dict.fromkeys(tools, ()), **checks.tools}, checks.goal)


def read(facts: Iterable[tuple[str, Fact]], timeout: float) -> dict[str, Reading]:
    """Whether each promise is kept, or why that cannot be read. For `adds`: whether there is any at all."""
    return {name: _kept(fact, timeout) for name, fact in facts}


def measure(facts: Iterable[tuple[str, Fact]], timeout: float) -> dict[str, Count]:
    """As `read`, but for `adds` how many there are."""
    measures: dict[str, Count] = {}
    for name, fact in facts:
        check, values, effect, _ = fact
        if effect is _PROMISES:
            measures[name] = check.source.read(values, timeout)
        else:
            measures[name] = (
                check.source.count(values, timeout) if effect is Effect.ADDS else _kept(fact, timeout)
            )
    return measures


def _kept(fact: Fact, timeout: float) -> Reading:
    reading = fact.check.source.read(fact.values, timeout)
    return not reading if fact.effect is Effect.REMOVES and not isinstance(reading, str) else reading
