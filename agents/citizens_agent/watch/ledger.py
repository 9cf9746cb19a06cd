"""One case as one process knows it: its critic, its events, and the steps by which they change.

Each change is a step, taken under the watch's lock. In a case that processes share, a step is also a turn of
the store: it first catches up with the others, and at its end hands over what they must know. Registries are
read, and callbacks called, only between steps.
"""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from citizens_agent.checks.goal import Learnt
from citizens_agent.checks.sources.base import Value
from citizens_agent.checks.values import simple, without_secrets
from citizens_agent.hotz.critic import Critic, Judgement
from citizens_agent.hotz.events import Answer, Claim, Event, Statement
from citizens_agent.hotz.evidence import possible_evidence
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.store import StoredCase, ending
from citizens_agent.support.problem import Problem
from citizens_agent.watch import handover
from citizens_agent.watch.lifecycle import AT_WORK, CLOSING, ENDED, Lifecycle
from citizens_agent.watch.ordering import Ordering
from citizens_agent.watch.state import WatchState

R = TypeVar("R")
# It hears each event, with its judgements and whether it is this process's own, while the lock is held.
Hearer: TypeAlias = Callable[[Event, list[Judgement], bool], None]


class TurnRefused(Problem):
    """The store gave a shared case no turn."""


class Ledger:
    def __init__(
        self,
        state: WatchState,
        stored: StoredCase,
        life: Lifecycle,
        parameters: Mapping[str, object],
        hear: Hearer,
    ) -> None:
        self.stored, self.life, self.lock = stored, life, state.subjects.lock
        self.critic = Critic(stored.opening)
        self.ordering = Ordering(self.critic, self.tell, state.subjects, self.now)
        self.claims: dict[int, Claim] = {}
        self.parameters = dict(parameters)
        self.learnt = Learnt()
        self.numbers: dict[str, int] = {}  # of the claims, by the id that a call was given from outside
        self._state, self._hear = state, hear
        self._events: list[Event] = []
        self._closed_elsewhere = False
        self._record: OwnerRecord | None = None
        self._opened = time.monotonic() - max(time.time() - stored.opened, 0)
        self.takes_turns, self._turn_lock = stored.shared, threading.Lock()

    def now(self) -> float:
        return int((time.monotonic() - self._opened) * 1000) / 1000

    def step(self, work: Callable[..., R], *args: object) -> R | None:
        """Return None, and do nothing, if this process has done with the case."""
        with self.lock:
            if not self.takes_turns:
                return work(*args) if self.life.phase in AT_WORK else None
        with self._turn(), self.lock:
            return work(*args) if self.life.phase in AT_WORK else None

    def catch_up(self) -> None:
        if self.takes_turns:
            self.step(lambda: None)

    def share(self) -> None:
        with self.lock:
            self.takes_turns = True
        with self._turn_lock:
            if not self.stored.shared:
                self.stored.share()
        self.catch_up()

    def tell(self, event: Event) -> None:
        """Give the critic an event, within a step. It first learns what the owner has changed."""
        if self._record is not self._state.record:
            self._take_record()
        if self.critic.lenient and self._state.record.dismissed and isinstance(event, Claim):
            self._mark_dismissed(event)
        self._feed(event)

    def take_answer(self, answer: Answer) -> None:
        with self.lock:
            if not self.critic.ended:
                self._feed(answer)

    def end(self) -> bool:
        """Tell the last events and have the route saved, unless another has. Return whether this did."""
        with self._turn():
            with self.lock:
                if not self.life.move(ENDED):
                    return False
                for event in ending(self.critic):
                    self.tell(event)
            self.stored.end(self.critic, self._events)
        return True

    def _mark_dismissed(self, claim: Claim) -> None:
        """The route holds only those of the owner's dismissals that could hide a flag of this claim."""
        calls = [self.claims[n] for n in claim.calls[-1:]] if isinstance(claim, Statement) else []
        possible = [text for each in (claim, *calls) for text in possible_evidence(each, claim.success)]
        claim.dismissed = tuple(text for text in possible if text in self._state.record.dismissed)

    def _take_record(self) -> None:
        record = self._state.record
        others = record.recounted(self.stored.counted, {})
        if all(0 <= tally.upheld <= tally.raised for tally in others.tallies.values()):  # else read apart
            self._record = record
            for act in others.updates_for(self.critic):
                self._feed(act)

    def _feed(self, event: Event, own: bool = True) -> None:
        judgements = self.critic.feed(event)
        self._events.append(event)
        if isinstance(event, Claim):
            self.claims[event.n] = event
        self.ordering.hear(event, judgements)
        self._hear(event, judgements, own)
        if own:
            self.stored.record(event, judgements)

    # A case in several processes.

    @contextmanager
    def _turn(self) -> Iterator[None]:
        stored = self.stored
        with self._turn_lock:
            if not stored.shared or self.life.phase not in AT_WORK:
                yield
                return
            try:
                with stored.turn() as missed:
                    if stored.ended:
                        self.life.move(ENDED)
                        yield
                        return
                    self._take_over(missed, stored.take("state"))
                    yield
                    stored.put("state", self._hand_over())
            except Problem as problem:
                cause = problem.key.removeprefix("error.")
                raise TurnRefused(cause, file=problem.file, place=problem.place, **problem.values) from None

    def _take_over(self, missed: list[Event], saved: dict[str, Any] | None) -> None:
        state = self._state
        state.take_record()
        with self.lock:
            for event in missed:
                self._feed(event, own=False)
            if not saved:
                return
            handover.load(self.ordering, saved, state.check_set)
            self._closed_elsewhere = saved["closed"]
            if saved["closed"]:
                self.life.move(CLOSING)
            self.parameters = saved["given"] | self.parameters
            self.learnt.load(saved["learnt"])
            self.numbers = saved.get("numbers", {})
            if not state.cases:  # with another case open, the names of its facts must stay as they are
                state.check_set.key = bytes.fromhex(saved["key"])

    def _hand_over(self) -> dict[str, Any]:
        check_set = self._state.check_set
        private = check_set.private
        given = without_secrets({name: simple(value) for name, value in self.parameters.items()}, private)
        with self.lock:
            return handover.dump(self.ordering) | {
                "closed": self._closed_elsewhere or self.life.phase is CLOSING,  # leaving closes nothing
                "key": check_set.key.hex(),
                "given": {name: value for name, value in given.items() if isinstance(value, Value)},
                "learnt": self.learnt.dump(private),
                "numbers": self.numbers,
            }
