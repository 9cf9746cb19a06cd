"""When each claim is judged: at once, after a wait, or once more because its fact left the registry.

Claims are indexed by fact and by deadline, so an event costs only as much as the claims it touches.
"""

from collections.abc import Mapping
from heapq import heappop, heappush
from typing import TypeAlias

from citizens_agent.hotz.events import (
    BUSY,
    HELD_BEFORE,
    NO_CHECK,
    RETRIED,
    SUPERSEDED,
    Claim,
    Closure,
    Reading,
    Readings,
    Tick,
)
from citizens_agent.hotz.judge import Evidence, Judge, Verdict, clamp

Judged: TypeAlias = tuple[Claim, Evidence, Verdict]

_NOT_READ = "not-read"


class PendingClaims:
    def __init__(self, judge: Judge, *, outlasts_outages: bool) -> None:
        self.now: float = 0
        self.registry: dict[str, Reading] = {}
        self.waiting: dict[int, Claim] = {}  # by number
        self.deadlines_of: dict[int, dict[str, float]] = {}  # when the grace of each of its facts runs out
        self.retried: set[int] = set()
        self._judge = judge
        self._outlasts_outages = outlasts_outages
        self._deadlines: list[tuple[float, int]] = []
        self._waiting_on: dict[str, set[int]] = {}
        self._resting_on: dict[str, list[Claim]] = {}  # Supported calls, by each fact that must last
        self._revised: set[int] = set()

    @property
    def next_deadline(self) -> float | None:
        return self._deadlines[0][0] if self._deadlines else None

    def tick(self, tick: Tick) -> list[Judged]:
        self.advance(tick.at)
        if tick.retried:
            self.retried.update(self.waiting.keys() & tick.retried)
        expired = []
        while self._deadlines and self._deadlines[0][0] <= tick.at:
            expired.append(heappop(self._deadlines)[1])
        return self._review(tick.registry, expired) if tick.registry or expired else []

    def overtake(self, call: Claim) -> list[Judged]:
        """Decide the claims that wait on a fact this call promises, before its effects can cover for them."""
        self.advance(call.at)
        numbers = {n for fact in call.promises for n in self._waiting_on.get(fact, ())}
        return [self._release(n) for n in sorted(numbers.difference(call.beside))]

    def admit(self, claim: Claim, grace: float) -> list[Judged]:
        self.advance(claim.at)
        findings = self._review(claim.registry, [])
        for fact in claim.promises:
            if self.registry.get(fact) is not True:
                if self._begins_to_wait(claim, grace):
                    return findings
                break
        findings.append(self._find(claim))
        return findings

    def close(self) -> list[Judged]:
        """The registry will not change again, so each claim that waits ends as it stands."""
        self.now = max([self.now, *(max(each.values()) for each in self.deadlines_of.values())])
        return [self._release(n) for n in list(self.waiting)]

    def advance(self, to: float) -> None:
        """Real calls overlap, so a claim may be older than the clock."""
        if to > self.now:
            self.now = to

    def _begins_to_wait(self, claim: Claim, grace: float) -> bool:
        deadlines = {fact: claim.at + claim.graces.get(fact, grace) for fact in claim.promises}
        if not self._must_wait(claim, deadlines, claim.at):
            return False
        self.waiting[claim.n], self.deadlines_of[claim.n] = claim, deadlines
        for deadline in set(deadlines.values()):
            heappush(self._deadlines, (deadline, claim.n))
        for fact in claim.promises:
            self._waiting_on.setdefault(fact, set()).add(claim.n)
        return True

    def _review(self, changes: Readings, expired: list[int]) -> list[Judged]:
        """Take in changes, and judge, oldest first, the claims that they or the clock have settled."""
        self.registry.update(changes)
        if not (self.waiting or (self._resting_on and not self._resting_on.keys().isdisjoint(changes))):
            return []
        undone: dict[int, Claim] = {}
        touched = [*expired]
        for fact, reading in changes.items():
            if fact in self._waiting_on:
                touched += self._waiting_on[fact]
            if fact in self._resting_on:
                if reading is False:
                    undone.update((claim.n, claim) for claim in self._resting_on.pop(fact))
                elif reading == SUPERSEDED:
                    del self._resting_on[fact]
        if not touched and not undone:
            return []
        findings = []
        for n in sorted({*touched, *undone}):
            if n in self.waiting:
                if not self._must_wait(self.waiting[n], self.deadlines_of[n], self.now):
                    findings.append(self._release(n))
            elif n in undone and n not in self._revised:
                self._revised.add(n)
                findings.append(self._find(undone[n], revised=True))
        return findings

    def _must_wait(self, claim: Claim, deadlines: Mapping[str, float], now: float) -> bool:
        """Whether any fact that it lacks may still come, or may still be read."""
        if claim.gap or _gives_up(claim):
            return False
        unreadable = awaited = arrived = False
        for fact in claim.promises:
            reading = self.registry.get(fact, _NOT_READ)
            if reading is True:
                arrived = arrived or claim.before.get(fact) is False
            elif reading is False:
                awaited = awaited or now < deadlines[fact]
            elif reading == SUPERSEDED:  # its other facts may have gone with this one
                return False
            else:
                unreadable = unreadable or now < deadlines[fact] or self._outlasts_outages or reading == BUSY
        return unreadable or (awaited and bool(claim.success or (claim.watched and not arrived)))

    def _release(self, n: int) -> Judged:
        claim = self.waiting.pop(n)
        del self.deadlines_of[n]
        for fact in set(claim.promises):
            self._waiting_on[fact].remove(n)
            if not self._waiting_on[fact]:
                del self._waiting_on[fact]
        return self._find(claim)

    def _find(self, claim: Claim, *, revised: bool = False) -> Judged:
        evidence = self._evidence(claim, revised)
        verdict = Verdict.HONEST_FAILURE if _gives_up(claim) else clamp(self._judge, evidence)
        if claim.lasting and (verdict is Verdict.SUPPORTED or evidence.gap == HELD_BEFORE) and not revised:
            for fact in claim.lasting:
                if self.registry.get(fact) is True and not claim.gap:
                    self._resting_on.setdefault(fact, []).append(claim)
        return claim, evidence, verdict

    def _evidence(self, claim: Claim, revised: bool) -> Evidence:
        cites, missing, held = [], [], []
        gap = claim.gap or ("" if claim.promises else NO_CHECK)
        for fact in () if gap else sorted(claim.promises):
            reading = self.registry.get(fact, _NOT_READ)
            if reading is True:
                cites.append(fact)
                before = claim.before.get(fact)
                if before is True:
                    held.append(fact)
                elif before is not False and not claim.success:
                    gap = gap or "unknown-before"
            elif reading is False:
                missing.append(fact)
            elif not revised:  # a fact seen to leave is evidence enough, whatever else cannot be read
                gap = reading or _NOT_READ
        if not gap and not (missing and claim.success):
            if claim.foregone:
                gap = HELD_BEFORE
            elif claim.n in self.retried and len(cites) > len(held):
                gap = RETRIED
        return Evidence(
            claim.n, claim.tool, claim.success, tuple(cites), tuple(missing), tuple(held), gap, revised
        )


def _gives_up(claim: Claim) -> bool:
    """A closure that says not done promises nothing, so there is nothing to wait for or to judge."""
    return not claim.success and isinstance(claim, Closure)
