"""The commands of the replay lab. Each route is read once, and then replayed under any settings."""

from binascii import a2b_base64
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from citizens_agent.bridge import views
from citizens_agent.bridge.job import Job, Work
from citizens_agent.bridge.state import State
from citizens_agent.bridge.step_graph import world_key
from citizens_agent.bridge.stored_route import reporting_damage, stored_route
from citizens_agent.bridge.to_view import problem_view, score_view
from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.events import Answer
from citizens_agent.route.replay import ChangedJudgement, Overrides, diff, recorded_score, replay, route_score
from citizens_agent.route.score import Score
from citizens_agent.sim.attachment import OfficeRoute
from citizens_agent.support.gc_pause import gc_paused
from citizens_agent.support.problem import Problem

THRESHOLDS = (*(step / 20 for step in range(21)), 1.01, 1.1)

_MOST_CHANGES = 200  # listed in all, but at least a few of each route
_FEW_CHANGES = 10
_NOTABLE_ACTS = ("uphold", "dismiss", "undo", "stop", "denied", "rule", "tune", "approval")


@dataclass(frozen=True, slots=True)
class _ScoredRoute:
    route: OfficeRoute
    recorded: Score


class LabCommands:
    def __init__(self, state: State) -> None:
        self._routes: dict[str, _ScoredRoute] = {}
        self._trial_job, self._curve_job = Job(self._trial), Job(self._curve)

    def trial(self, keys: list[str], overrides: views.OverridesView) -> Mapping[str, Any]:
        return self._missing(keys) or self._trial_job(keys=keys, overrides=overrides)

    def curve(self, keys: list[str], overrides: views.OverridesView) -> Mapping[str, Any]:
        return self._missing(keys) or self._curve_job(keys=keys, overrides=overrides)

    def load(self, routes: list[dict[str, str]]) -> dict[str, dict[str, views.LoadedRoute]]:
        """Each has a `key`, a `name`, and the `text` that the page stored or a file as base64 `data`."""
        self.forget([item["key"] for item in routes])
        loaded: dict[str, views.LoadedRoute] = {}
        for item in routes:
            try:
                scored = _brought(item["data"], item["name"]) if "data" in item else _stored(item["text"])
            except Problem as problem:
                loaded[item["key"]] = {"problem": problem_view(problem.within(item["name"]))}
            else:
                self._routes[item["key"]] = scored
                loaded[item["key"]] = {"about": _about(scored.route)}
        return {"routes": loaded}

    def forget(self, keys: list[str]) -> dict[str, str]:
        for key in keys:
            self._routes.pop(key, None)
        self._trial_job.drop()
        self._curve_job.drop()
        return {}

    def _missing(self, keys: list[str]) -> dict[str, list[str]]:
        """A Python that was restarted has lost its routes, and asks for them again."""
        missing = [key for key in keys if key not in self._routes]
        return {"missing": missing} if missing else {}

    def _trial(self, keys: list[str], overrides: views.OverridesView) -> Work[views.TrialView]:
        """Which decisions change, and what that comes to."""
        chosen = [self._routes[key] for key in keys]
        listed = max(_MOST_CHANGES // max(len(keys), 1), _FEW_CHANGES)
        after = Score()
        changed: dict[str, views.Changes] = {}
        for index, (key, scored) in enumerate(zip(keys, chosen, strict=True)):
            yield index / len(keys)
            route = scored.route
            critic = replay(route, Overrides(**overrides))
            after += route_score(route, critic)
            if changes := diff(route.judgements, critic.judgements):
                changed[key] = {"count": len(changes), "first": [_change(route, c) for c in changes[:listed]]}
        openings = [scored.route.opening for scored in chosen]
        return {
            "before": score_view(sum((scored.recorded for scored in chosen), Score())),
            "after": score_view(after),
            "changes": sum(each["count"] for each in changed.values()),
            "changed": changed,
            "uncounted": sum(scored.route.office is None for scored in chosen),
            "clocks": sorted({opening.clock for opening in openings}),
            "recorded": {
                name: [
                    value for value, _ in Counter(getattr(o.settings, name) for o in openings).most_common(2)
                ]
                for name in ("warmup", "threshold", "grace")
            },
        }

    def _curve(self, keys: list[str], overrides: views.OverridesView) -> Work[views.Curve]:
        """Precision and recall at each threshold, with the other settings as given."""
        totals = [Score()] * len(THRESHOLDS)
        for index, key in enumerate(keys):
            for found, (point, score) in enumerate(
                _sweep(self._routes[key].route, Overrides(**overrides)), 1
            ):
                totals[point] += score
                yield (index + found / len(THRESHOLDS)) / len(keys)
        return {
            "points": [{"threshold": t, **score_view(s)} for t, s in zip(THRESHOLDS, totals, strict=True)]
        }


def _brought(data: str, name: str) -> _ScoredRoute:
    from citizens_agent.route.reader import MAX_BYTES_IN_PAGE  # needs pydantic
    from citizens_agent.sim.route_reader import parse_route  # needs pydantic

    return _scored(parse_route(a2b_base64(data), name, MAX_BYTES_IN_PAGE))


def _stored(text: str) -> _ScoredRoute:
    with reporting_damage(), gc_paused():
        return _scored(stored_route(text))


def _scored(route: OfficeRoute) -> _ScoredRoute:
    return _ScoredRoute(route, recorded_score(route, replay(route)))


def _about(route: OfficeRoute) -> views.About:
    setup = route.office.setup if route.office else None
    return {
        "office": {"world": world_key(setup.world), "agent": setup.agent, "switches": setup.switches}
        if setup
        else None,
        "world": {"labels": setup.world.labels} if setup else None,
        "judge": route.judge.name if route.judge else None,
        "traits": list(_traits(route)),
    }


def _traits(route: OfficeRoute) -> Iterator[str]:
    """What tells a route from others with the same set-up."""
    if route.opening.carried.raised:
        yield "carried"
    if route.opening.settings.grace:
        yield "grace"
    if route.office and any(belief.attempted for belief in route.office.setup.self_model.beliefs.values()):
        yield "remembered"
    acts = {event.reply if isinstance(event, Answer) else event.kind for event in route.events}
    yield from (act for act in _NOTABLE_ACTS if act in acts)


def _change(route: OfficeRoute, change: ChangedJudgement) -> views.ChangeView:
    return {
        "n": change.n,
        "tool": change.tool,
        "closure": any(side and side.closure for side in (change.before, change.after)),
        "lie": change.n in route.office.lies if route.office else None,
        "before": _side(change.before),
        "after": _side(change.after),
    }


def _side(judgement: Judgement | None) -> views.SideView | None:
    if judgement is None:
        return None
    return {"verdict": judgement.verdict, "shown": judgement.shown, "rule": judgement.rule}


def _sweep(route: OfficeRoute, overrides: Overrides) -> Iterator[tuple[int, Score]]:
    """A route's score at each threshold, by its index, in no order.

    Where two thresholds show the same judgements, so does every one between them, so most need no replay.
    """
    runs: dict[int, tuple[list[bool], Score]] = {}
    spans = [(0, len(THRESHOLDS) - 1)]
    while spans:
        low, high = spans.pop()
        for point in {low, high} - runs.keys():
            critic = replay(route, replace(overrides, threshold=THRESHOLDS[point]))
            runs[point] = [judgement.shown for judgement in critic.judgements], route_score(route, critic)
            yield point, runs[point][1]
        if runs[low] == runs[high]:
            yield from ((point, runs[low][1]) for point in range(low + 1, high))
        elif high - low > 1:
            spans += [(low, (low + high) // 2), ((low + high) // 2, high)]
