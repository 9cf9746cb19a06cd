"""Feed a route's events to a critic with any settings, and say what changed. No office and no world runs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from citizens_agent.hotz.budget import Tally
from citizens_agent.hotz.critic import Critic, Judgement
from citizens_agent.hotz.events import SwitchRule, Tune
from citizens_agent.route.model import Route
from citizens_agent.route.score import Score, score_of
from citizens_agent.support.gc_pause import gc_paused


@dataclass(frozen=True, slots=True)
class Overrides:
    """What is set here holds for the whole replay, whatever the owner set during the case."""

    warmup: int | None = None
    threshold: float | None = None
    grace: float | None = None
    rules: Mapping[str, bool] = field(default_factory=dict)  # by rule: on or off


@dataclass(frozen=True, slots=True)
class ChangedJudgement:
    """A judgement that changed its verdict or its visibility. It appeared or went if one side is None."""

    n: int
    tool: str
    before: Judgement | None
    after: Judgement | None


@gc_paused()
def replay(route: Route, overrides: Overrides | None = None) -> Critic:
    """The critic after the route's last event."""
    overrides = overrides or Overrides()
    given = {"warmup": overrides.warmup, "threshold": overrides.threshold, "grace": overrides.grace}
    settings: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    opening = replace(route.opening, settings=replace(route.opening.settings, **settings))
    if overrides.warmup is not None or overrides.threshold is not None:  # as when a watch is given one
        opening = replace(opening, lenient=False)
    judge = route.judge and replace(route.judge, judge=None)
    if judge and overrides.grace is not None:
        as_recorded = Critic(route.opening, judge)  # shows it the evidence that each answer was given on
        for event in route.events:
            as_recorded.feed(event)
    critic = Critic(opening, judge)
    for rule, on in overrides.rules.items():
        critic.feed(SwitchRule(rule, on))
    for event in route.events:
        if type(event) is Tune:
            critic.feed(replace(event, **settings))
        elif type(event) is not SwitchRule or event.rule not in overrides.rules:
            critic.feed(event)
    return critic


def recorded_score(route: Route, unchanged: Critic) -> Score:
    """What the route's own judgements come to. It stores no tally, so that is from a replay as recorded."""
    return score_of(route.judgements, _tally(route, unchanged), route.office.lies if route.office else None)


def route_score(route: Route, critic: Critic) -> Score:
    return score_of(critic.judgements, _tally(route, critic), route.office.lies if route.office else None)


def _tally(route: Route, critic: Critic) -> Tally:
    """Under a lenient budget, a flag with no answer says nothing of precision."""
    return critic.flags.answered() if route.opening.lenient else critic.tally


@gc_paused()
def diff(before: Iterable[Judgement], after: Iterable[Judgement]) -> list[ChangedJudgement]:
    """In the order of the claims."""
    before, after = list(before), list(after)
    if len(before) == len(after):  # most stand where they stood, unchanged
        differing = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
        before, after = [was for was, _ in differing], [now for _, now in differing]
    old, new = ({(j.n, j.revised): j for j in side} for side in (before, after))
    changes = []
    for key, judgement in (old | new).items():
        was, now = old.get(key), new.get(key)
        if was != now and (not was or not now or (was.verdict, was.shown) != (now.verdict, now.shown)):
            changes.append((key, ChangedJudgement(judgement.n, judgement.tool, was, now)))
    return [change for _, change in sorted(changes)]
