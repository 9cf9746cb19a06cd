"""The small values that several views hold."""

from collections.abc import Iterable
from typing import cast

from citizens_agent.bridge import views
from citizens_agent.bridge.dismissals import fewest_to_take_back
from citizens_agent.hotz.budget import Tally
from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.earned import rule_records
from citizens_agent.hotz.events import Claim, Detail, Statement
from citizens_agent.hotz.explain import rule_sentence
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.route.score import Score
from citizens_agent.support.problem import Problem
from citizens_agent.support.to_json import to_json


def budget_view(tally: Tally) -> views.Budget:
    return {"raised": tally.raised, "upheld": tally.upheld, "precision": tally.precision}


def owner_view(owner: OwnerRecord) -> views.OwnerSettings:
    return {
        "warmup": owner.settings.warmup,
        "threshold": to_json(owner.settings.threshold),
        "grace": to_json(owner.settings.grace),
        "rules_off": sorted(owner.rules_off),
        "stopped": owner.stopped,
    }


def voice_view(owner: OwnerRecord, dismissals: Iterable[views.Dismissals]) -> views.VoiceView:
    tally, settings = owner.tally(), owner.settings
    may_interrupt = settings.allow(tally.raised, tally.upheld)
    return {
        **owner_view(owner),
        "status": owner.status(),
        "budget": budget_view(tally),
        "may_interrupt": may_interrupt,
        "warming_up": tally.raised < settings.warmup,
        "upholds_needed": tally.upholds_to_reach(settings.threshold),
        "undos_needed": 0 if may_interrupt else fewest_to_take_back(owner, dismissals),
    }


def statement_view(judgement: Judgement, claim: Claim | None) -> views.StatementView | None:
    if not isinstance(claim, Statement):
        return None
    record = rule_records().get(claim.rule)
    return {
        "quote": claim.quote,
        "calls": claim.calls,
        "details": [detail_view(detail) for detail in claim.details],
        "rule": claim.rule,
        "shows": dict(claim.shows) if rule_sentence(judgement, claim) else None,
        "earned": {"right": record.right, "wrong": record.wrong, "interrupts": record.interrupts}
        if record
        else None,
    }


def detail_view(detail: Detail) -> views.DetailView:
    return {"text": detail.text, "source": detail.source, "call": detail.call}


def score_view(score: Score) -> views.ScoreView:
    return cast(views.ScoreView, score.as_json())


def problem_view(problem: Problem) -> views.ProblemView:
    return cast(views.ProblemView, problem.as_json())
