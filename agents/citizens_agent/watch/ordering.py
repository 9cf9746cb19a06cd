"""What the critic is told, and when. It alone judges; this module sees to it that its evidence is sound.

Theory of operation
-------------------
The critic takes each event as the truth of one instant. A real reading takes time, and other calls go on
meanwhile. So every reading is a `ReadRequest`: stamped under the lock, read with the lock let go, and brought
back. A call goes through four steps, and polls go on between them:

    begin → (read) → start → the tool runs → stop → (read) → claim

Five rules turn what comes back into events.

1. A reading is dropped if a fresher one has been told.
2. A tool may take a fact away for a moment, as when it rewrites a file. So an absence is told as `busy` if
   any call on that subject ran during the reading, and claims wait until a quiet reading decides them.
3. A retry cuts no grace short, and covers for nothing. The claim that it follows goes on waiting, but can no
   longer be credited with the fact. Of calls that overlap and report success, only the last answers for it.
4. An arrival is blamed on a call that reported failure only if no other call can have brought it.
5. Once a call has set out to do the opposite, as a delete after a create, a fact is told as `superseded`.
   The same goes for a fact about a file that another call has since written anew, moved or removed.

Most calls are alone on their facts and keep their promise, and no rule bears on those. So a lone call's facts
are tracked only once that changes.

Rules 2, 4 and 5 look at the calls of every case of the watch, through `Subjects`. Nothing here reads a
registry or waits, and every method needs the lock of `Subjects`.
"""

import time
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeAlias

from citizens_agent.checks.facts import NO_RESULT, Check, Effect, Facts, Promise
from citizens_agent.hotz.critic import Critic, Judgement
from citizens_agent.hotz.events import (
    BUSY,
    CLOSURE,
    SUPERSEDED,
    Claim,
    Closure,
    Event,
    Happening,
    Reading,
    Readings,
    Tick,
)
from citizens_agent.hotz.fact_names import REMOVED, numbered
from citizens_agent.hotz.judge import Verdict
from citizens_agent.watch import counting
from citizens_agent.watch.counting import OVERLAP, UNKNOWN_BEFORE
from citizens_agent.watch.subjects import Subjects, Tracked

Measures: TypeAlias = Mapping[str, int | str]  # readings, but a count of rows for each fact of `adds`

_ADDS = Effect.ADDS
_MOST_AT_ONCE = 16  # calls on one file
_LATEST_LOOK = 2  # seconds after its grace: a fact first seen any later says nothing about a failure


@dataclass(slots=True, eq=False)
class OpenCall:
    tool: str
    facts: dict[str, Tracked]
    began: int
    before: dict[str, Reading] = field(default_factory=dict)
    follows: tuple[int, ...] = ()  # the waiting claims that it retries
    running: bool = False
    after_slow_write: bool = False  # when it started, an earlier call's write could still land
    removes_unnamed: bool = False
    lone: Facts | None = None  # its facts, while they are not tracked


class ReadRequest(NamedTuple):
    facts: Facts
    stamp: int


class Ordering:
    """`tell` gives an event to the critic, and must pass it on to `hear`."""

    def __init__(
        self, critic: Critic, tell: Callable[[Happening], None], subjects: Subjects, now: Callable[[], float]
    ) -> None:
        self.calls: dict[str, OpenCall] = {}  # by id, in the order begun
        self.tracked: dict[str, Tracked] = {}
        self.subjects = subjects
        self.last_number = 0
        self._critic, self._registry, self._waiting = critic, critic.registry, critic.waiting
        self._tell, self._now = tell, now
        self._ticked: float = 0
        self._waiters: dict[str, list[int]] = {}  # by fact: the claims that have had to wait on it
        self._replacing: dict[Hashable, deque[str]] = {}  # by target: the latest facts that replace all of it
        self._lasting: set[str] = set()
        self._lacking: set[str] = set()  # flagged as missing: if they turn up, that was a false alarm

    def hear(self, event: Event, judgements: list[Judgement]) -> None:
        """The critic has taken an event, of this process or of another."""
        if isinstance(event, Claim):
            self.last_number = event.n
            self._lasting.update(event.lasting)
            if event.n in self._waiting:
                for name in event.promises:
                    self._waiters[name] = [*self._waiting_on((name,)), event.n]
        elif isinstance(event, Tick):
            self._ticked = event.at
        for judgement in judgements:
            if not judgement.missing:
                continue
            if judgement.verdict is Verdict.CONTRADICTED and judgement.success:
                self._lacking.update(judgement.missing)
            for name in judgement.missing:
                if name in self.tracked:
                    self.tracked[name].flagged = True

    # A call.

    def begin(self, call_id: str, tool: str, facts: Facts, *, removes_unnamed: bool = False) -> ReadRequest:
        """The request also covers the claims that wait on the same subjects: it is their last chance."""
        if call_id in self.calls:
            self.drop(call_id)
        if facts and not (removes_unnamed or self._waiting) and self.subjects.are_new(facts):
            call = self.calls[call_id] = OpenCall(tool, {}, next(self.subjects.stamps), lone=facts)
            self.subjects.lone.update(dict.fromkeys(facts, partial(self._track_lone, call_id)))
            return ReadRequest(facts, call.began)
        call = OpenCall(tool, self._track(facts), next(self.subjects.stamps), removes_unnamed=removes_unnamed)
        self.enter(call_id, call)
        if self._waiting:
            subjects = [fact.subject for fact in facts.values()]
            waiters = self._waiting_on([*subjects, *(REMOVED + subject for subject in subjects)])
            facts = self._named(self._promised_by(waiters)) | facts
        return ReadRequest(facts, call.began)

    def start(self, call_id: str, request: ReadRequest, measures: Measures) -> None:
        """The registry has been read, and the tool runs next."""
        call = self.calls.get(call_id)
        if call is None:
            return
        if call.lone:
            call.running = True
            for name, measure in measures.items():
                call.before[name] = measure if isinstance(measure, str) else bool(measure)
            return
        if not self._registry.keys().isdisjoint(measures):
            known = {name: measure for name, measure in measures.items() if name in self._registry}
            self._tell_at_once(self._news(known, request.stamp))
        if self._waiting:
            call.follows = tuple(self._waiting_on(self._unproven(_retried(call))))
            if retried := tuple(n for n in call.follows if n not in self._critic.retried):
                self._tell(Tick(self._ticked, retried=retried))
        started = next(self.subjects.stamps)
        for name, tracked in call.facts.items():
            measure, subject = measures[name], tracked.subject
            if tracked.fact.effect is _ADDS:
                counting.start(subject, measure, request.stamp)
                measure = measure if isinstance(measure, str) else False
            call.before[name] = measure if isinstance(measure, str) else bool(measure)
            if subject.creation_due or subject.removal_due:
                call.after_slow_write |= time.time() < tracked.due
                if time.time() < tracked.opposite_due and measures[name] is not False:
                    call.began = -1  # the opposite may land at any moment, and undo this call's work
            subject.started = started
            if tracked.fact.effect in tracked.fact.check.replacing:
                self._replacing.setdefault(tracked.fact.target, deque(maxlen=_MOST_AT_ONCE)).append(name)
        self._run(call, 1)

    def stop(self, call_id: str, facts: Facts) -> ReadRequest:
        """The tool has returned or raised. `facts` now include those that its result names."""
        call = self.calls.get(call_id)
        if call is not None and call.lone != facts and not call.facts.keys() >= facts.keys():
            self._track_lone(call_id)
            self.leave(call_id)
            call.facts |= self._track(facts)
            self.enter(call_id, call)
        return ReadRequest(facts, next(self.subjects.stamps))

    def claim(self, call_id: str, success: bool, gap: str, request: ReadRequest, measures: Measures) -> None:
        call = self.calls.get(call_id)
        if call is None:
            return
        if gap:
            self.drop(call_id, success, gap)
            return
        if call.lone and success and self._claim_lone(call_id, call, measures):
            return
        self._track_lone(call_id)
        rivals, beside = self._waiting_beside(call) if self._waiting else ((), ())
        if rivals and not success:  # they keep their grace: a failure has nothing to cover them with
            self.drop(call_id, success, OVERLAP)
            return
        self.leave(call_id)
        if rivals:
            self._hand_over(rivals, measures)

        n, stamp = self.last_number + 1, next(self.subjects.stamps)
        before: dict[str, Reading] = {}
        news: dict[str, Reading] = {}
        promises, lasting, graces = [], [], {}
        for promised, measure in measures.items():
            name, tracked = promised, call.facts[promised]
            check = tracked.fact.check
            if tracked.fact.effect is _ADDS:
                if name in self._registry:
                    name = numbered(name, n)
                    tracked = self.tracked[name] = self.subjects.track(tracked.fact)
                measure = (
                    self._one_more(tracked, measure, success, _overlaps(call))
                    if promised in call.before
                    else UNKNOWN_BEFORE
                )
            elif check.lasting:
                lasting.append(name)
            self._take_over(name, tracked, call.began, stamp)
            if promised in call.before:
                before[name] = call.before[promised]
            if (grace := self._own_grace(check)) is not None:
                graces[name] = grace
            reading = self._reading(name, tracked, measure, request.stamp)
            if reading is None:  # stale: what the critic knows will do, if it is a reading at all
                reading = known if isinstance(known := self._registry.get(name), bool) else BUSY
            if self._registry.get(name) != reading:
                news[name] = reading
            if success and reading is not True:
                tracked.due = time.time() + self._grace(tracked)
            promises.append(name)

        claim = Claim(n, self._now(), call.tool, success, tuple(promises), tuple(lasting), before, news)
        claim.graces, claim.beside = graces, beside
        if success:
            claim.foregone = len(before) == len(promises) > 0 and all(
                held is True for held in before.values()
            )
        else:
            self._weigh_failure(claim, call)
        self._mark_returned(call, success)
        self._tell(claim)

    def drop(self, call_id: str, success: bool | None = None, gap: str = NO_RESULT) -> None:
        """Put a call on record that cannot be held to anything."""
        if call := self.withdraw(call_id):
            self._tell(Claim(self.last_number + 1, self._now(), call.tool, success, gap=gap))

    def withdraw(self, call_id: str) -> OpenCall | None:
        """A call leaves with no claim. For all that is known, its work goes on."""
        call = self.calls.get(call_id)
        if call is not None:
            self._track_lone(call_id)
            self.leave(call_id)
            if call.running:
                self._mark_returned(call, success=True)
                for tracked in call.facts.values():
                    tracked.due = time.time() + self._grace(tracked)
        return call

    def drop_all(self) -> None:
        for call_id in list(self.calls):
            self.drop(call_id)

    def track_all(self) -> None:
        for call_id in list(self.calls):
            self._track_lone(call_id)

    def enter(self, call_id: str, call: OpenCall) -> None:
        self.calls[call_id] = call
        for tracked in call.facts.values():
            subject = tracked.subject
            subject.overlapped = subject.calls > 0
            subject.calls += 1
        if call.running:
            self._run(call, 1)

    def leave(self, call_id: str) -> None:
        call = self.calls.pop(call_id)
        for tracked in call.facts.values():
            tracked.subject.calls -= 1
        if call.running:
            self._run(call, -1)

    # Between calls.

    def awaited(self, *, sweep: bool) -> list[str]:
        """The facts that claims wait on. A sweep adds those that must last, and those flagged as missing."""
        names = self._promised_by(self._waiting)
        if sweep:
            registry = self._registry
            self._lacking = {name for name in self._lacking if registry.get(name) not in (True, SUPERSEDED)}
            self._lasting = {name for name in self._lasting if registry.get(name) != SUPERSEDED}
            names += sorted(self._lasting | self._lacking)
        return names

    @property
    def needs_sweeps(self) -> bool:
        return bool(self._lasting or self._lacking)

    def poll(self, *, sweep: bool, goal: Facts | None = None) -> ReadRequest:
        stamp = next(self.subjects.stamps)
        for name, tracked in self._track(goal or {}).items():
            self._take_over(name, tracked, stamp, tracked.claimed)
        return ReadRequest(self._named([*self.awaited(sweep=sweep), *(goal or ())]), stamp)

    def tick(self, at: float, request: ReadRequest, measures: Measures) -> None:
        """`at` is when the reading began, so no claim runs out of grace on a reading from within it."""
        critic = self._critic
        if at < critic.now:
            ended = (
                n for n in self._waiting if any(at < t <= critic.now for t in critic.deadlines(n).values())
            )
            overdue = set(self._promised_by(ended))
            measures = {name: measure for name, measure in measures.items() if name not in overdue}
        news = self._news(measures, request.stamp)
        self._tell(Tick(max(self._ticked, at), news))

    def close(self, done: bool, goal: Promise) -> None:
        facts = {} if goal.gap else goal.facts
        graces = {
            name: own for name, fact in facts.items() if (own := self._own_grace(fact.check)) is not None
        }
        n = self.last_number + 1
        self._tell(Closure(n, self._now(), CLOSURE, done, tuple(facts), gap=goal.gap, graces=graces))

    def release(self) -> None:
        """The case is over, and no longer counts for the others."""
        self.track_all()
        for call_id in list(self.calls):
            self.leave(call_id)
        for tracked in self.tracked.values():
            self.subjects.forget(tracked)
        self.tracked.clear()

    # A lone call.

    def _claim_lone(self, call_id: str, call: OpenCall, measures: Measures) -> bool:
        """Put it on record if all its facts have come, and return whether they have."""
        for measure in measures.values():
            if measure is not True:
                return False
        del self.calls[call_id]
        for name in measures:
            del self.subjects.lone[name]
        names = tuple(measures)
        claim = Claim(
            self.last_number + 1,
            self._now(),
            call.tool,
            True,
            names,
            (),
            call.before,
            dict.fromkeys(names, True),
        )
        claim.foregone = call.before == measures
        self._tell(claim)
        return True

    def _track_lone(self, call_id: str) -> None:
        call = self.calls[call_id]
        if not (facts := call.lone):
            return
        for name in facts:
            del self.subjects.lone[name]
        call.lone, call.facts = None, self._track(facts)
        self.enter(call_id, call)
        for tracked in call.facts.values() if call.running else ():
            tracked.subject.started = call.began

    # From readings to news.

    def _news(self, measures: Measures, stamp: int) -> dict[str, Reading]:
        """Of the readings begun at `stamp`, those that are fresh and differ from what the critic knows."""
        news = {}
        for name, measure in measures.items():
            tracked = self.tracked[name]
            if tracked.fact.effect is _ADDS:
                reading = counting.poll(tracked, measure, stamp) if self._is_awaited(name) else None
            else:
                reading = measure if isinstance(measure, str) else bool(measure)
            if reading is True and self._came_otherwise(name, tracked):
                self._tell_at_once({name: SUPERSEDED})
            if reading is not None:
                reading = self._reading(name, tracked, reading, stamp)
            if reading is not None and self._registry.get(name) != reading:
                news[name] = reading
        return news

    def _reading(self, name: str, tracked: Tracked, measure: int | str, stamp: int) -> Reading | None:
        """Rules 1, 2 and 5. None if it is stale."""
        if stamp < tracked.fresh:
            return None
        if measure is True:
            # A presence outranks every reading that is under way, whichever of them began first.
            tracked.fresh, tracked.due = next(self.subjects.stamps), 0
            return True
        tracked.fresh = stamp
        if tracked.superseded:
            return SUPERSEDED
        if isinstance(measure, str):
            return measure
        if tracked.subject.busy_since(stamp) and not self._is_only_retried(name, tracked, stamp):
            return BUSY
        if self._replacing and (replaced := self._replaced(tracked, stamp)):
            return replaced
        if name in self._lasting and not tracked.removal and not self._is_awaited(name):
            wholes = list(self.subjects.wholes_removed(tracked.fact))
            if any(whole.removed > tracked.since for whole in wholes):
                return SUPERSEDED
            if self.subjects.unnamed_removals or any(whole.running for whole in wholes):
                return BUSY
        return False

    def _replaced(self, tracked: Tracked, stamp: int) -> str:
        """Rule 5. Only a call that has landed explains it, so two lost writes never excuse each other."""
        reading = ""
        for other_name in self._replacing.get(tracked.fact.target, ()):
            other = self.tracked.get(other_name)
            if other is None or other.subject is tracked.subject:
                continue
            done = other.subject.removed if other.removal else other.subject.created
            if done > tracked.since and self._registry.get(other_name) is True:
                return SUPERSEDED
            if other.subject.busy_since(stamp):
                reading = BUSY
        return reading

    def _is_only_retried(self, name: str, tracked: Tracked, stamp: int) -> bool:
        """Rule 3: a fact that never came is still absent while its retry runs, so its grace can run out."""
        subject = tracked.subject
        if self._registry.get(name) is not False or subject.running > 1 or subject.returned > stamp:
            return False
        return any(call.follows and name in call.facts for call in self.calls.values())

    def _came_otherwise(self, name: str, tracked: Tracked) -> bool:
        """Rule 4: whether an arrival would wrongly flag a failure, or turn a true flag into a false alarm."""
        if self._registry.get(name) is True:
            return False
        by_a_call = tracked.subject.started > tracked.claimed and not tracked.paid
        waiters = self._waiting_on((name,))
        if failures := [n for n in waiters if not (self._waiting[n].success or n in self._critic.retried)]:
            return by_a_call or self._now() > self._critic.deadline(failures[-1]) + _LATEST_LOOK
        return by_a_call and not waiters and name in self._lacking

    def _is_awaited(self, name: str) -> bool:
        return name in self._lacking or bool(self._waiting_on((name,)))

    def _tell_at_once(self, news: Readings) -> None:
        """The clock stays where the last poll left it, so that no grace runs out on an older reading."""
        if news:
            self._tell(Tick(self._ticked, news))

    # Parts of a claim.

    def _waiting_beside(self, call: OpenCall) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Return the waiting claims that it takes the place of, and those that it leaves to wait."""
        rivals: list[int] = []
        beside: list[int] = []
        for n in self._waiting_on(_retried(call)):
            unproven = self._unproven(self._waiting[n].promises)
            if n in call.follows or call.facts.keys().isdisjoint(unproven):
                beside.append(n)
            elif self._waiting[n].success:
                (rivals if call.facts.keys() >= set(unproven) else beside).append(n)
        return tuple(rivals), tuple(beside)

    def _hand_over(self, rivals: Iterable[int], measures: Measures) -> None:
        """A call that ran beside these claims is about to cut their grace short. That must not flag them."""
        unproven = self._unproven(self._promised_by(rivals))
        self._tell_at_once({name: measures.get(name) is True or OVERLAP for name in unproven})

    def _take_over(self, name: str, tracked: Tracked, since: int, claimed: int) -> None:
        """A new claim will answer for this fact, so those from before its opposite are let go first."""
        if tracked.superseded and self._registry.get(name, SUPERSEDED) != SUPERSEDED:
            self._tell_at_once({name: SUPERSEDED})
        tracked.since, tracked.claimed = since, claimed

    def _one_more(self, tracked: Tracked, rows: int | str, success: bool, overlapped: bool) -> Reading:
        return counting.claim(
            tracked, rows, success=success, overlapped=overlapped, grace=self._grace(tracked)
        )

    def _weigh_failure(self, claim: Claim, call: OpenCall) -> None:
        """Rule 4."""
        if _overlaps(call) or call.after_slow_write:
            claim.before = {name: reading is True or OVERLAP for name, reading in claim.before.items()}
            after = {name: claim.registry.get(name, self._registry.get(name)) for name in claim.promises}
            if any(now in (True, BUSY) and claim.before.get(name) is not True for name, now in after.items()):
                claim.gap = OVERLAP
        else:
            absent = (name for name, reading in claim.before.items() if reading is False)
            claim.watched = any(self._grace(self.tracked[name]) > 0 for name in absent)

    def _mark_returned(self, call: OpenCall, success: bool) -> None:
        stamp = next(self.subjects.stamps)
        for name, tracked in call.facts.items():
            subject = tracked.subject
            subject.returned = stamp
            if not success and call.before.get(name) is True:
                continue  # it failed, and had nothing to do anyway
            if tracked.removal:
                subject.removed, subject.counted = stamp, None
            else:
                subject.created = stamp

    def _run(self, call: OpenCall, change: int) -> None:
        call.running = True
        for tracked in call.facts.values():
            tracked.subject.running += change
        if call.removes_unnamed:
            self.subjects.unnamed_removals += change

    # Look-ups.

    def _track(self, facts: Facts) -> dict[str, Tracked]:
        found = {}
        for name, fact in facts.items():
            tracked = self.tracked.get(name)
            if tracked is None:
                tracked = self.tracked[name] = self.subjects.track(fact)
            tracked.fact, found[name] = fact, tracked
        return found

    def _grace(self, tracked: Tracked) -> float:
        own = self._own_grace(tracked.fact.check)
        return self._critic.settings.grace if own is None else own

    def _own_grace(self, check: Check) -> float | None:
        """The checks file has the last word. What was learnt only lengthens a grace, and never one of 0."""
        learnt = self.subjects.graces.get(check.name) if check.grace is None else None
        return learnt if learnt and 0 < self._critic.settings.grace < learnt else check.grace

    def _unproven(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if self._registry.get(name) is not True]

    def _waiting_on(self, names: Iterable[str]) -> list[int]:
        return sorted({n for name in names for n in self._waiters.get(name, ()) if n in self._waiting})

    def _promised_by(self, numbers: Iterable[int]) -> list[str]:
        return [name for n in numbers if n in self._waiting for name in self._waiting[n].promises]

    def _named(self, names: Iterable[str]) -> Facts:
        return {name: self.tracked[name].fact for name in names}


def _retried(call: OpenCall) -> list[str]:
    """A second call that adds a row is no retry of the first."""
    return [name for name, tracked in call.facts.items() if tracked.fact.effect is not _ADDS]


def _overlaps(call: OpenCall) -> bool:
    return any(tracked.subject.overlapped for tracked in call.facts.values())
