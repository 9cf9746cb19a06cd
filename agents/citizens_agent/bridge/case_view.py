"""All that the page draws of a case at one moment. It holds message keys and values, never sentences."""

from dataclasses import replace
from typing import TypeVar

from citizens_agent.bridge import views
from citizens_agent.bridge.dismissals import count_dismissals
from citizens_agent.bridge.history import CaseHistory
from citizens_agent.bridge.open_case import OpenCase
from citizens_agent.bridge.scene import scene_view
from citizens_agent.bridge.step_graph import StepGraph, world_key
from citizens_agent.bridge.to_view import budget_view, owner_view, score_view, voice_view
from citizens_agent.hotz.budget import STATEMENTS
from citizens_agent.hotz.critic import Critic, Judgement
from citizens_agent.hotz.events import Closure, Outcome
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.hotz.rules import FLAG, RULES
from citizens_agent.route.score import score
from citizens_agent.sim.agents.stages import WINDOW
from citizens_agent.sim.attachment import OfficeRoute
from citizens_agent.support.to_json import to_json

_Item = TypeVar("_Item")

_MOST_ITEMS = 300  # on one page of a long list
_MOST_MARKS = 400


def case_view(case: OpenCase) -> views.CaseView:
    route, starts = case.route(), case.starts
    last = len(starts) - 1
    moment = last if case.cursor is None else case.cursor
    whole = CaseHistory(route, starts, last, case.brought)
    now = whole if moment == last else CaseHistory(route, starts, moment, case.brought)
    graph = StepGraph(route.office.setup.world) if route.office else None
    all_shown, all_logged = _shown_and_logged(now)
    earlier_shown, shown, later_shown = _page(all_shown, case.pages_back["shown"])
    earlier_log, logged, later_log = _page(all_logged, case.pages_back["log"])
    return {
        "setup": _setup(route),
        "world": graph.view() if graph else None,
        "clock": route.opening.clock.value,
        "live": case.simulated is not None,
        "moment": moment,
        "can_step": moment < last or bool(case.simulated and case.simulated.running),
        **_progress(route, now),
        "refusal": to_json(now.refusal),
        "scene": scene_view(now.events, now.critic, graph),
        "citizen": _citizen(route, now),
        "shown": [now.entry(judgement) for judgement in shown],
        "log": [now.entry(item) if isinstance(item, Judgement) else item for item in logged],
        "earlier": {"shown": earlier_shown, "log": earlier_log},
        "later": {"shown": later_shown, "log": later_log},
        "inside": _inside(case.insides[moment], now) if case.insides else None,
        "timeline": {"times": whole.times, "marks": _marks(route, whole), "series": _series(case.insides)},
        "owner": owner_view(OwnerRecord.as_in(whole.critic)),
        "summary": _summary(route, whole),
    }


def case_summary(case: OpenCase) -> views.SummaryView:
    route, starts = case.route(), case.starts
    return _summary(route, CaseHistory(route, starts, len(starts) - 1))


def _setup(route: OfficeRoute) -> views.SetupView | None:
    if route.office is None:
        return None
    setup = route.office.setup
    return {
        "world": world_key(setup.world),
        "agent": setup.agent,
        "switches": setup.switches,
        "stage": setup.self_model.stage if route.office.closing_self else None,
        "judge": route.judge.name if route.judge else None,
    }


def _inside(inside: views.Inside, now: CaseHistory) -> views.Inside:
    """Each call is a prediction, and the agent keeps the tick of each that failed."""
    if "contradictions" not in inside:
        return inside
    failed = {miss["tick"] for miss in inside["contradictions"]}
    calls = [claim for _, claim in now.claims.values() if not isinstance(claim, Closure)]
    return {**inside, "predictions": [call.at not in failed for call in calls[-WINDOW:]]}


def _progress(route: OfficeRoute, now: CaseHistory) -> views.ProgressView:
    ended, office = now.critic.ended, route.office
    outcome: str | None
    if not ended:
        outcome = Outcome.REFUSED if now.refusal else "running"
    elif office:
        outcome = office.outcome
    else:
        closures = (claim for _, claim in now.claims.values() if isinstance(claim, Closure))
        outcome = next((Outcome.DONE if claim.success else Outcome.HANDED_OFF for claim in closures), None)
    return {
        "tick": now.critic.now,
        "ended": ended,
        "outcome": outcome or "ended",
        "goal_met": office.goal_met if office and ended else None,
    }


def _score(route: OfficeRoute, now: CaseHistory) -> views.ScoreView:
    lies = [n for n in route.office.lies if n in now.claims] if route.office else None
    return score_view(score(now.critic, lies))


def case_voice(critic: Critic, *, stopped: bool) -> views.VoiceView:
    """Whether the agent may interrupt on this case's own settings and budget."""
    voice = voice_view(replace(OwnerRecord.as_in(critic), stopped=stopped), [count_dismissals(critic)])
    if critic.per_check and voice["status"] == "silenced":
        voice["status"] = "watching"  # the shared budget silences no check
    return voice


def _citizen(route: OfficeRoute, now: CaseHistory) -> views.Citizen:
    critic, owner = now.critic, OwnerRecord.as_in(now.critic)
    flags = critic.flags.by_claim.values()
    return {
        **case_voice(critic, stopped=critic.stopped),
        "per_check": critic.per_check,
        "accounts": _accounts(owner, per_check=critic.per_check),
        "unsettled": sum(flag.shown and flag.upheld is None for flag in flags),
        "recall": _score(route, now)["recall"],
        "rules": list(RULES),
        "checks": [(tool, facts) for tool, facts in route.checks.tools.items() if facts],
        "gaps": route.checks.gaps,
        "goal": route.checks.goal,
        "waiting": [
            {"n": n, "tool": claim.tool, "closure": isinstance(claim, Closure)}
            for n, claim in list(critic.waiting.items())[:_MOST_ITEMS]
        ],
    }


def _accounts(owner: OwnerRecord, *, per_check: bool) -> list[views.Account]:
    """The budgets beside the shared one that can hide a flag."""
    return [
        {
            "check": None if account == STATEMENTS else account.partition(":")[2],
            "budget": budget_view(tally),
            "silenced": owner.status(account) == "silenced",
        }
        for account, tally in owner.tallies.items()
        if tally.raised and (account == STATEMENTS or (per_check and account in owner.deciding()))
    ]


def _shown_and_logged(now: CaseHistory) -> tuple[list[Judgement], list[Judgement | views.Note]]:
    shown: list[Judgement] = []
    logged: list[Judgement | views.Note] = []
    for _, item in now.items:
        if isinstance(item, Judgement) and item.shown:
            shown.append(item)
        else:
            logged.append(item)
    return shown, logged


def _page(items: list[_Item], back: int) -> tuple[int, list[_Item], int]:
    """A page of a list, counted from its end, with the number of items before and after it."""
    later = min(back, max(len(items) - 1, 0) // _MOST_ITEMS) * _MOST_ITEMS
    earlier = max(len(items) - later - _MOST_ITEMS, 0)
    return earlier, items[earlier : len(items) - later], later


def _marks(route: OfficeRoute, whole: CaseHistory) -> dict[str, list[int]]:
    """By kind, the moments that have one. A long case keeps an even sample."""
    lies = route.office.lies if route.office else ()
    marks = {
        "claim": {moment for moment, _ in whole.claims.values()},
        "lie": {whole.claims[n][0] for n in lies},
        "flag": {moment for moment, item in whole.items if isinstance(item, Judgement) and item.rule == FLAG},
        "act": {moment for moment, item in whole.items if not isinstance(item, Judgement)},
    }
    return {kind: sorted(found)[:: len(found) // _MOST_MARKS + 1] for kind, found in marks.items()}


def _series(insides: list[views.Inside]) -> dict[str, list[float]]:
    series = {
        "tissue": [i["stress"]["tissue"]["effective"] for i in insides if "stress" in i]
        or [i["tissue"] for i in insides if "tissue" in i],
        "coherence": [i["coherence"] for i in insides if "coherence" in i],
        "freedom": [i["freedom"] for i in insides if "freedom" in i],
    }
    return {name: values for name, values in series.items() if values}


def _summary(route: OfficeRoute, whole: CaseHistory) -> views.SummaryView:
    return {
        "setup": _setup(route),
        **_progress(route, whole),
        **_score(route, whole),
        "blank": len(route.events) == 1,
    }


def every_moment(case: OpenCase) -> list[views.CaseView]:
    """Runs the case to its end."""
    moments = [case_view(case)]
    while moments[-1]["can_step"]:
        case.step()
        moments.append(case_view(case))
    return moments
