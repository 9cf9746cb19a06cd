"""When a case's registries are read between its calls: in the background, and for whoever waits on it."""

import threading
from collections.abc import Callable, Container

from citizens_agent.checks.trouble import Trouble, trouble_of
from citizens_agent.hotz.events import Claim
from citizens_agent.hotz.fact_names import check_of
from citizens_agent.watch.background import POLLS, TIMER
from citizens_agent.watch.ledger import Ledger
from citizens_agent.watch.lifecycle import AT_WORK, OPEN
from citizens_agent.watch.pauses import Pauses
from citizens_agent.watch.state import WatchState

# Seconds between polls for the claims that wait: half the age of the oldest, within these bounds.
_QUICKEST_POLL, _SLOWEST_POLL = 0.02, 1
# Lasting and flagged facts are swept each second, or less often when a sweep is slow or the case is idle.
_QUICKEST_SWEEP, _SLOWEST_IDLE_SWEEP = 1, 60


class Polling:
    def __init__(self, state: WatchState, ledger: Ledger, poll: Callable[..., None]) -> None:
        self.lock = threading.RLock()  # held by a background poll, until its flags are delivered
        self._state, self._watch_lock, self._poll = state, ledger.lock, poll
        self._ledger, self._critic, self._waiting = ledger, ledger.critic, ledger.critic.waiting
        self._poll_at: float | None = None
        self._sweep_at = self._last_claim = ledger.now()

    def note_claim(self, claim: Claim) -> None:
        """In the step in which the critic has taken it."""
        self._last_claim = claim.at
        if self._poll_at is None or claim.n in self._waiting:
            self._schedule_next()

    def poll_soon(self) -> None:
        with self._watch_lock:
            self._schedule(0 if self._poll_at is None else _SLOWEST_POLL)

    def awaited(self, *, failures: bool = True, hopeless: bool = False) -> list[Claim]:
        """Return the claims that wait and are worth waiting for."""
        with self._watch_lock:
            return [
                claim
                for claim in self._waiting.values()
                if (failures or claim.success) and (hopeless or not self._is_hopeless(claim))
            ]

    def waiting_out(self, numbers: Container[int] | None = None, **which: bool) -> Pauses:
        """Wait until these of the `awaited` are judged. A fact that other calls keep busy is given up on."""
        ledger, waiting = self._ledger, self._waiting
        awaited = [claim.n for claim in self.awaited(**which) if numbers is None or claim.n in numbers]
        with self._watch_lock:
            latest = max((self._critic.deadline(n) for n in waiting), default=0)
        patience = max(latest, ledger.now()) + self._critic.settings.grace + self._state.options.timeout
        while (
            any(n in waiting for n in awaited) and ledger.now() <= patience and ledger.life.phase in AT_WORK
        ):
            with self._watch_lock:
                pause = self._next_pause() if waiting else 0
            yield pause
            self._poll(sweep=False)
        with self.lock:  # a poll that is under way delivers its flags first
            pass

    @property
    def _in_background(self) -> bool:
        """A short-lived process polls only as it waits, and so does whoever ends a case."""
        return self._ledger.life.phase is OPEN and not self._state.short_lived

    def _is_hopeless(self, claim: Claim) -> bool:
        """A check refuses its values, or had been down for longer than its grace already when it was made.

        Waiting for that would slow every case for as long as the outage lasts.
        """
        broken, age = self._state.health.broken, self._ledger.now() - claim.at
        for fact, deadline in self._critic.deadlines(claim.n).items():
            trouble = trouble_of(self._critic.registry.get(fact))
            long_broken = trouble and broken.seconds_broken(check_of(fact)) - age > deadline - claim.at
            if long_broken or trouble is Trouble.PARAMETER:
                return True
        return False

    def _schedule_next(self) -> None:
        if self._waiting:
            self._schedule(self._next_pause())
        elif self._ledger.ordering.needs_sweeps:
            self._schedule(max(self._sweep_at - self._ledger.now(), _QUICKEST_POLL))

    def _schedule(self, pause: float) -> None:
        at = self._ledger.now() + pause
        if self._in_background and (self._poll_at is None or at < self._poll_at):
            self._poll_at = at
            TIMER.later(pause, POLLS, lambda: self._poll_in_background(at))

    def _poll_in_background(self, at: float) -> None:
        if self._poll_at != at:  # an earlier one has taken its place
            return
        with self.lock, self._state.guard:
            began = self._ledger.now()
            try:
                if self._in_background:
                    self._poll(sweep=began >= self._sweep_at)
            finally:
                now = self._ledger.now()
                if began >= self._sweep_at:
                    idle = min((now - self._last_claim) / 10, _SLOWEST_IDLE_SWEEP)
                    self._sweep_at = now + max(_QUICKEST_SWEEP, idle, 10 * (now - began))
                with self._watch_lock:
                    self._poll_at = None
                    self._schedule_next()

    def _next_pause(self) -> float:
        now, oldest = self._ledger.now(), next(iter(self._waiting.values()))
        deadline = self._critic.next_deadline
        pause = min(
            (now - oldest.at) / 2, _SLOWEST_POLL, _SLOWEST_POLL if deadline is None else deadline - now
        )
        return max(pause, _QUICKEST_POLL)
