"""The critic: events in, judgements out. Read the record, compare the claim with the registry, decide."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from citizens_agent.hotz.budget import (
    NO_FLAGS,
    RULE,
    SHARED,
    STATEMENTS,
    Flags,
    Settings,
    Tally,
    check_accounts,
)
from citizens_agent.hotz.events import (
    Answer,
    Carry,
    Claim,
    Closure,
    End,
    Event,
    Readings,
    Resume,
    Statement,
    Stop,
    SwitchRule,
    Tick,
    Tune,
)
from citizens_agent.hotz.evidence import evidence_of
from citizens_agent.hotz.judge import Grounds, Judge, Verdict, read_the_registry
from citizens_agent.hotz.pending import Judged, PendingClaims
from citizens_agent.hotz.pending_statements import RULE_OFF, PendingStatements, is_switched_off
from citizens_agent.hotz.rules import FLAG, UNFILTERED, decide

_CONTRADICTED, _UNCHECKED = Verdict.CONTRADICTED, Verdict.UNCHECKED  # an enum's members are slow to look up


class Clock(StrEnum):
    """A world's outage always ends, so a claim waits it out. A real one may not, so grace ends the wait."""

    TICKS = "ticks"
    SECONDS = "seconds"


@dataclass(frozen=True, slots=True)
class Opening:
    """The critic as a case finds it."""

    settings: Settings = Settings()  # noqa: RUF009 (frozen)
    carried: Tally = NO_FLAGS  # the shared account
    rules_off: frozenset[str] = frozenset()
    stopped: bool = False
    clock: Clock = Clock.TICKS
    accounts: Mapping[str, Tally] = field(default_factory=dict)  # what the other accounts carry in
    per_check: bool = False  # each check, and each rule of statements, earns and loses its own voice
    lenient: bool = False  # see `budget.py`


class Judgement(NamedTuple):
    """A verdict on a claim, and whether the owner saw it. A named tuple, as it is quicker to make."""

    n: int
    at: float
    tool: str
    success: bool | None  # what was reported
    verdict: Verdict
    rule: str  # the rule that hid it, or `flag`, or `unfiltered`
    cites: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    already_held: bool = False  # its facts were there before the call, which proves less
    reason: str = ""  # why it is Unchecked
    revised: bool = False  # a second judgement: a fact left the registry
    closure: bool = False

    @property
    def shown(self) -> bool:
        return self.rule in (FLAG, UNFILTERED)


class Critic:
    def __init__(self, opening: Opening, judge: Judge | None = None) -> None:
        self.settings = opening.settings
        self.per_check, self.lenient = opening.per_check, opening.lenient
        self.carried_by_account = {**opening.accounts, SHARED: opening.carried}
        self.rules_off = opening.rules_off
        self.stopped = opening.stopped
        self.ended = False
        self.judgements: list[Judgement] = []
        self.flags = Flags(lenient=opening.lenient)
        self._statements = PendingStatements()
        self._pending = PendingClaims(
            read_the_registry if judge is None else judge, outlasts_outages=opening.clock is Clock.TICKS
        )

    @property
    def now(self) -> float:
        return self._pending.now

    @property
    def registry(self) -> Readings:
        """How each fact read when the critic last heard of it."""
        return self._pending.registry

    @property
    def waiting(self) -> Mapping[int, Claim]:
        """The claims that are not judged yet, by number, oldest first."""
        return self._pending.waiting

    @property
    def retried(self) -> Container[int]:
        """The claims that were still waiting when a later call set out to do the same."""
        return self._pending.retried

    def deadline(self, n: int) -> float:
        """When the grace of a waiting claim runs out."""
        return max(self._pending.deadlines_of[n].values())

    @property
    def next_deadline(self) -> float | None:
        """No grace runs out before this."""
        return self._pending.next_deadline

    def deadlines(self, n: int) -> Mapping[str, float]:
        """The same for each of its facts."""
        return self._pending.deadlines_of[n]

    @property
    def carried(self) -> Tally:
        """The other cases' settled flags, in the shared account."""
        return self.carried_by_account[SHARED]

    @property
    def tally(self) -> Tally:
        """This case's own."""
        return self.flags.tallies.get(SHARED, NO_FLAGS)

    @property
    def budget(self) -> Tally:
        return self.budget_of(SHARED)

    @property
    def may_interrupt(self) -> bool:
        return self.settings.allow(*self._counts(SHARED), lenient=self.lenient)

    def budget_of(self, account: str) -> Tally:
        return Tally(*self._counts(account))

    def feed(self, event: Event) -> list[Judgement]:
        """Take one event, and return the judgements that it brought about."""
        if isinstance(event, Tick):
            if event.registry:
                self.flags.notice(event.registry)
            findings = self._pending.tick(event)
            return self._decide(findings) if findings else []
        if isinstance(event, Statement):
            return self._decide(self._statements.admit(event, self._pending))
        if isinstance(event, Claim):
            overtaken = []
            if self._pending.waiting and not isinstance(event, Closure):
                overtaken = self._decide(self._pending.overtake(event))
            if self.flags.awaiting:
                if not isinstance(event, Closure):
                    self.flags.promised_again(event.promises)
                self.flags.notice(event.registry)
            return overtaken + self._decide(self._pending.admit(event, self.settings.grace))
        if isinstance(event, End):
            last = self._decide(self._pending.close())
            self.flags.end()
            self.ended = True
            return last
        self._obey(event)
        return []

    def _obey(self, event: Event) -> None:
        """An act of the owner. A refusal, an approval or a denied act is only on the record."""
        match event:
            case Answer():
                self.flags.answer(event)
            case Stop() | Resume():
                self.stopped = isinstance(event, Stop)
            case SwitchRule(rule, on):
                self.rules_off = self.rules_off - {rule} if on else self.rules_off | {rule}
            case Tune(warmup, threshold, grace):
                self.settings = Settings(warmup, threshold, grace)
            case Carry(raised, upheld, account):
                self.carried_by_account[account] = Tally(raised, upheld)

    def _decide(self, findings: list[Judged]) -> list[Judgement]:
        decided = []
        for claim, evidence, verdict in self._statements.follow(findings, self._pending):
            if verdict is _CONTRADICTED and is_switched_off(claim, self.rules_off):
                evidence, verdict = evidence._replace(gap=RULE_OFF), Verdict.UNCHECKED
            n, tool, success, cites, missing, held, gap, revised = evidence
            accounts = accounts_of(evidence, claim) if verdict is _CONTRADICTED else ()
            rule = decide(
                verdict,
                self.rules_off,
                stopped=self.stopped,
                cited=bool(cites or missing or isinstance(claim, Statement)),
                dismissed=bool(accounts and claim.dismissed) and _was_dismissed(evidence, claim),
                may_interrupt=self._has_voice(accounts) if accounts else False,
            )
            judgement = Judgement(
                n,
                self._pending.now,
                tool,
                success,
                verdict,
                rule,
                cites,
                missing,
                0 < len(held) == len(claim.promises),
                (gap or "judge") if verdict is _UNCHECKED else "",
                revised,
                type(claim) is Closure,
            )
            self.judgements.append(judgement)
            decided.append(judgement)
            if accounts:
                awaited = missing if success and not self._is_retried(claim) else ()
                self.flags.add(n, shown=judgement.shown, awaited=awaited, accounts=accounts)
        return decided

    def _is_retried(self, claim: Claim) -> bool:
        """If so, its facts may yet come by the other call, which would not make its flag a false alarm."""
        numbers = claim.calls[-1:] if isinstance(claim, Statement) else (claim.n,)
        return not self._pending.retried.isdisjoint(numbers)

    def _has_voice(self, accounts: tuple[str, ...]) -> bool:
        """With a budget for each check, one check that may interrupt is enough."""
        deciding = (self.per_check and accounts[1:]) or accounts[:1]
        return any(self.settings.allow(*self._counts(account), lenient=self.lenient) for account in deciding)

    def _counts(self, account: str) -> tuple[int, int]:
        carried, own = (
            self.carried_by_account.get(account, NO_FLAGS),
            self.flags.tallies.get(account, NO_FLAGS),
        )
        return carried.raised + own.raised, carried.upheld + own.upheld


def _was_dismissed(found: Grounds, claim: Claim) -> bool:
    evidence = evidence_of(found, claim)
    return bool(evidence) and set(evidence) <= set(claim.dismissed)


def accounts_of(found: Grounds, claim: Claim | None) -> tuple[str, ...]:
    """Where a flag counts. Give its claim wherever that may be a statement."""
    if isinstance(claim, Statement):
        return (STATEMENTS, RULE + claim.rule) if claim.rule else (STATEMENTS,)
    return (SHARED, *check_accounts(found.missing if found.success else found.cites))
