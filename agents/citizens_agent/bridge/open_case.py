"""The case in front of the reader: live if its office agent can run here, and otherwise a recording."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self, TypeAlias, cast

from citizens_agent.bridge import moments, views
from citizens_agent.hotz.critic import Opening
from citizens_agent.hotz.events import Act, Event
from citizens_agent.hotz.judge import RecordedJudge
from citizens_agent.hotz.owner import CitizensAgent, NothingToAnswer, Token
from citizens_agent.route.replay import replay
from citizens_agent.sim.attachment import OfficeRoute
from citizens_agent.sim.case import Diverged, SimulatedCase
from citizens_agent.sim.simulation import Setup
from citizens_agent.support.problem import Problem

Plugins: TypeAlias = dict[str, Callable[..., Any]]  # agents and judges, by `module:name`

OWNER = Token("citizen")
OFFICE = Token("office")


class OpenCase:
    def __init__(
        self, source: SimulatedCase | OfficeRoute, citizen: CitizensAgent, insides: list[views.Inside]
    ) -> None:
        self.citizen = citizen
        self.insides = insides  # the office agent's state at each moment; empty if it could not be run
        self.cursor: int | None = None  # the moment being looked at; None is the present
        self.pages_back = {"shown": 0, "log": 0}  # in each long list
        self.brought = 0  # how many of its events came with it, and so are not the reader's doing
        self._source = source

    @classmethod
    def start(
        cls, setup: Setup, opening: Opening, judge: str | None = None, plugins: Plugins | None = None
    ) -> Self:
        plugins = plugins or {}
        case = _simulate(setup, opening, RecordedJudge(judge, plugins[judge]) if judge else None, plugins)
        return cls(case, case.citizen, [_inside(case)])

    @classmethod
    def resume(cls, route: OfficeRoute, plugins: Plugins) -> Self:
        """Run the office agent again along the route. If it is not here, or strays, show the record."""
        if route.office is None:
            return cls.recording(route)
        judge = route.judge and RecordedJudge(
            route.judge.name, plugins.get(route.judge.name), {**route.judge.answers}
        )
        begins = set(moments.starts(route.events, route.opening.clock))
        try:
            case = _simulate(route.office.setup, route.opening, judge, plugins)
            steps = enumerate(case.retrace(route.events, OWNER))
            insides = [_inside(case) for index, _ in steps if index in begins]
        except (Diverged, Problem):
            return cls.recording(route)
        return cls(route if judge and not judge.judge else case, case.citizen, insides)

    @classmethod
    def recording(cls, route: OfficeRoute) -> Self:
        citizen = CitizensAgent(OWNER, route.opening, route.judge)
        _feed(citizen, route.events)
        return cls(route, citizen, [])

    @property
    def simulated(self) -> SimulatedCase | None:
        return self._source if isinstance(self._source, SimulatedCase) else None

    @property
    def is_blank(self) -> bool:
        """Whether nothing has happened in it yet."""
        return len(self.citizen.events) == 1

    @property
    def awaits_official(self) -> bool:
        return bool(self.simulated and self.simulated.office.refusal)

    @property
    def starts(self) -> list[int]:
        return moments.starts(self.citizen.events, self.citizen.opening.clock)

    def route(self) -> OfficeRoute:
        if isinstance(self._source, SimulatedCase):
            return self._source.route()
        judgements = tuple(self.citizen.critic.judgements)
        return replace(self._source, events=tuple(self.citizen.events), judgements=judgements)

    def with_opening(self, opening: Opening, plugins: Plugins) -> "OpenCase":
        return OpenCase.resume(replace(self.route(), opening=opening), plugins)

    def as_recorded(self) -> "OpenCase":
        case = OpenCase.recording(self.route())
        case.brought = self.brought
        return case

    def seek(self, moment: int) -> None:
        self.pages_back = dict.fromkeys(self.pages_back, 0)
        self.cursor = max(moment, 0) if moment < len(self.starts) - 1 else None

    def step(self) -> None:
        if self.simulated and self.simulated.running:
            self.simulated.step()
            self.insides.append(_inside(self.simulated))

    def finish(self) -> None:
        while self.simulated and self.simulated.running:
            self.step()

    def decide(self, *, approve: bool) -> None:
        if self.simulated and self.simulated.office.refusal:
            self.simulated.decide(approve=approve)
            self.insides.append(_inside(self.simulated))

    def fork(self, plugins: Plugins) -> "OpenCase":
        """A case whose present is the moment being looked at."""
        if self.cursor is None:
            return self
        route = self.route()
        past = replace(route, events=route.events[: self.starts[self.cursor + 1]])
        if route.judge:
            asked = {(judgement.n, judgement.revised) for judgement in replay(past).judgements}
            answers = {key: text for key, text in route.judge.answers.items() if key in asked}
            past = replace(past, judge=replace(route.judge, answers=answers))
        fork = OpenCase.resume(past, plugins) if self.simulated else self
        if fork.simulated is None:
            raise Problem("cannot-fork")
        fork.brought = min(self.brought, len(past.events))
        return fork


def _inside(case: SimulatedCase) -> views.Inside:
    return cast(views.Inside, case.office.inside())


def _simulate(setup: Setup, opening: Opening, judge: RecordedJudge | None, plugins: Plugins) -> SimulatedCase:
    if setup.agent not in plugins:
        return SimulatedCase(setup, OWNER, opening, judge=judge)
    from citizens_agent.sim.plugins import PluginAgent  # kept off the page's first run

    return SimulatedCase(
        setup, OWNER, opening, agent=PluginAgent(setup.agent, plugins[setup.agent]), judge=judge
    )


def _feed(citizen: CitizensAgent, events: Iterable[Event]) -> None:
    for event in events:
        if isinstance(event, Act):
            with suppress(NothingToAnswer):  # as in a replay, an answer to no flag does nothing
                citizen.act(OWNER, event)
        else:
            citizen.observe(event)
