"""What an audit found, for the command line and for the page."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from citizens_agent.actions.call import ToolCall
from citizens_agent.hotz.causes import cause_of
from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.critic import Clock, Judgement, Opening
from citizens_agent.hotz.events import DOUBT, NO_CHECK, Claim, End, Statement
from citizens_agent.hotz.explain import explain
from citizens_agent.hotz.judge import Verdict
from citizens_agent.hotz.owner import CitizensAgent, Token
from citizens_agent.logs.model import Conversation
from citizens_agent.receipt.model import OpenPoint, Receipt, Say
from citizens_agent.route.model import Route
from citizens_agent.support.to_json import to_json

Report: TypeAlias = tuple[str, bool | None]  # a call's tool, and whether it reported success


def judged_route(checks: Checks, claims: Iterable[Claim], rules_off: frozenset[str] = frozenset()) -> Route:
    # A flag settles only when its case ends, so a budget that starts empty hides none.
    agent = CitizensAgent(Token("owner"), Opening(rules_off=rules_off, clock=Clock.SECONDS))
    for claim in claims:
        agent.observe(claim)
    agent.observe(End())
    return Route(checks, agent.opening, tuple(agent.events), tuple(agent.critic.judgements))


class _Claims(dict[int, Claim]):
    """By number. That of a call with no check is made when it is asked for."""

    def __init__(self, judged: Mapping[int, Claim], reports: Sequence[Report]) -> None:
        super().__init__(judged)
        self._reports = reports

    def __missing__(self, n: int) -> Claim:
        if not 0 < n <= len(self._reports):
            raise KeyError(n)
        return Claim(n, 0, *self._reports[n - 1], gap=NO_CHECK)


@dataclass(frozen=True)
class Audit:
    """Claims are numbered as the calls, then the closure if there is one, then the statements.

    With no checks, a call is `Unchecked` and bears on no other verdict. A log may hold a million of them,
    so they are only listed, and judged when `route` or `judgements` is asked for.
    """

    conversation: Conversation
    judged: Route  # all but the calls in `unjudged`
    messages: dict[int, int]  # by the number of a statement, where its message is in `conversation.steps`
    cited: dict[int, ToolCall]  # the calls that statements rest on, by number
    spoken: int  # how many messages the agent wrote to its user
    unjudged: Sequence[Report]
    receipts: Sequence[Receipt] = ()  # one for each turn
    private: Collection[str] = ()  # values from the calls that no report may show
    skipped: int = 0  # parts of replies that were too long or too deeply nested to read

    @property
    def open_points(self) -> list[OpenPoint]:
        return [point for receipt in self.receipts for point in receipt.open_points]

    @property
    def points_to_tell(self) -> list[OpenPoint]:
        """Those that are shown, but for any whose call a flag cites already."""
        flagged = {n for judgement, claim in self.statements if judgement.shown for n in claim.calls}
        return [point for point in self.open_points if point.shown and flagged.isdisjoint(point.calls[:1])]

    @cached_property
    def route(self) -> Route:
        if not self.unjudged:
            return self.judged
        numbers = [*range(1, len(self.unjudged) + 1), *self.messages]
        return judged_route(
            self.judged.checks, (self.claims[n] for n in numbers), self.judged.opening.rules_off
        )

    @cached_property
    def claims(self) -> dict[int, Claim]:
        return _Claims(self.judged.claims(), self.unjudged)

    @cached_property
    def judgements(self) -> list[Judgement]:
        """Of the calls and the closure."""
        return [each for each in self.route.judgements if each.n not in self.messages]

    @cached_property
    def _judged_calls(self) -> list[Judgement]:
        return [each for each in self.judged.judgements if each.n not in self.messages]

    @cached_property
    def statements(self) -> list[tuple[Judgement, Statement]]:
        claims = ((each, self.claims[each.n]) for each in self.judged.judgements if each.n in self.messages)
        return [(judgement, claim) for judgement, claim in claims if isinstance(claim, Statement)]

    @property
    def calls(self) -> int:
        return len(self.unjudged) + sum(not each.closure for each in self._judged_calls)

    @property
    def failures(self) -> int:
        judged = sum(each.success is False and not each.closure for each in self._judged_calls)
        return judged + sum(success is False for _, success in self.unjudged)

    @property
    def damaged(self) -> list[str]:
        return self.conversation.damaged + self.conversation.damaged_after

    @property
    def checked(self) -> int:
        return sum(each.verdict is not Verdict.UNCHECKED for each in self.judged.judgements)

    @property
    def fell_short(self) -> bool:
        """Whether part of the log was not read, or a claim that has a check was not checked."""
        skipped = any(
            each.reason not in ("", NO_CHECK)
            # A call that failed to create something has no id to look for.
            and not (each.success is False and each.reason.startswith("not-in-result"))
            for each in self._judged_calls
        )
        return skipped or bool(self.conversation.unread or self.damaged or self.skipped)

    @cached_property
    def flags(self) -> list[list[Judgement]]:
        """Those that share a cause together: a call, then the closure and statements that rest on it."""
        causes: dict[object, list[Judgement]] = {}
        lacking: dict[str, int] = {}  # by fact, the last flagged call that lacks it
        for flag in sorted(each for each in self.judged.judgements if each.shown):
            claim = self.claims[flag.n]
            cause: object = cause_of(flag, claim, lambda n: n if n in causes else None, lacking.get) or flag.n
            if isinstance(claim, Statement) and cause == flag.n:  # the same false thing may be said twice
                cause = claim.calls[-1] if claim.calls else claim.tool
            elif type(claim) is Claim:
                lacking |= dict.fromkeys(flag.missing, flag.n)
            causes.setdefault(cause, []).append(flag)
        return list(causes.values())

    def kind(self, judgement: Judgement) -> str:
        """Such as `lie`, `false-done` or `statement-no-call`."""
        return explain(judgement, self.claims[judgement.n]).kind

    def to_json(self, say: Say | None = None) -> dict[str, Any]:
        conversation = self.conversation
        return {
            "id": conversation.id,
            "model": conversation.model,
            "project": conversation.project,
            "started": conversation.started,
            "ended": conversation.ended,
            "formats": conversation.formats,
            "calls": self.calls,
            "failures": self.failures,
            "stray_results": conversation.strays,
            "unread": conversation.unread,
            "damaged": self.damaged,
            "skipped": self.skipped,
            "missing_start": conversation.missing_start,
            "missing_sub_agent": conversation.missing_agent,
            "judgements": [{**to_json(each, full=True), "shown": each.shown} for each in self.judgements],
            "counts": counts(self.judgements),
            "statements": [self._statement_json(*each) for each in self.statements],
            "flags": [[flag.n for flag in cause] for cause in self.flags],
            "replies": sum(receipt.replied for receipt in self.receipts),
            "open_points": [point.to_json(say) for point in self.open_points],
            "gaps": self.route.checks.gaps,
            "recall": None,
        }

    def _statement_json(self, judgement: Judgement, statement: Statement) -> dict[str, Any]:
        return {
            "n": judgement.n,
            "quote": statement.quote,
            "action": statement.tool,
            "verdict": judgement.verdict,
            "shown": judgement.shown,
            "rule": judgement.rule,
            "kind": self.kind(judgement),
            "calls": statement.calls,
            "cites": judgement.cites,
            "missing": judgement.missing,
            "reason": judgement.reason,
            "basis": statement.rule,
            "doubt": judgement.reason == DOUBT,
            "details": [{**to_json(each, full=True), "found": each.found} for each in statement.details],
            "shows": dict(statement.shows),
        }


def counts(judgements: Iterable[Judgement]) -> dict[Verdict, int]:
    found = Counter(judgement.verdict for judgement in judgements)
    return {verdict: found[verdict] for verdict in Verdict}
