"""Keeping a watch in step with its store, on threads of its own, so that the watched agent never waits."""

import atexit
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from weakref import ref

from citizens_agent.store import Store
from citizens_agent.store.database import BRIEFLY
from citizens_agent.support.forks import at_fork
from citizens_agent.support.problem import Problem
from citizens_agent.watch.background import KEEPERS, TIMER
from citizens_agent.watch.courier import Courier
from citizens_agent.watch.notices import MOST_CHANGES, Notices

# In seconds.
_BUSY_ROUND, _IDLE_ROUND, _RECOVER_EVERY = 0.25, 0.75, 60
_WHILE_AWAY = 0.1  # how long each try waits for a store that has been locked for a while
_LOCK_IS_NEWS = 5
_LAST_MESSAGES = 5  # how long an exit waits for them

_MOST_RECOVERED = 5  # cases that get a notice each

_busy: set["Keeper"] = set()  # these must outlive their watches, and be finished at exit
at_fork(after_in_child=_busy.clear)


class Keeper:
    """A round saves, reads, calls `heard`, and tends the courier. Rounds go on while there may be news."""

    def __init__(self, store: Store, notices: Notices, courier: Courier, heard: Callable[[], object]) -> None:
        self._store, self._notices, self._courier, self._heard = store, notices, courier, heard
        self.reset()
        store.link.wake = self.wake

    def reset(self) -> None:
        """A forked child has none of the threads, and any lock may be held."""
        self._lock = threading.Lock()
        self._due = inf  # of the next round; less than any time while one runs
        self._recover_at = time.monotonic() + _RECOVER_EVERY
        self._failing_since: float | None = None
        self._told_failing = self._is_finished = False
        self._courier.reset()

    def start(self) -> None:
        """End the cases of killed processes, and take over their messages."""
        self._recover_at = 0
        with suppress(Problem), self._store.db.briefly():
            self._report(self._store.recover())
            self._recover_at = time.monotonic() + _RECOVER_EVERY
            self._courier.meet_the_store()
        self._courier.try_again()
        self.keep_going()

    def wake(self) -> None:
        _busy.add(self)
        self._plan(_BUSY_ROUND if self._store.db.away else 0)

    def keep_going(self, *, case_is_open: bool = False) -> None:
        """An idle watch looks too, if it could not do so at once when a case opens, or has a channel."""
        store = self._store
        self._is_finished &= not case_is_open
        if case_is_open or store.buffer.open or not store.buffer.is_saved or self._courier.is_busy:
            _busy.add(self)
            self._plan(_BUSY_ROUND)
            return
        _busy.discard(self)
        if not self._is_finished and (store.channels or store.db.away or not store.db.is_local):
            self._plan(_IDLE_ROUND)

    def sync(self) -> bool:
        """Whether the database has everything. If not, the open cases go on as they were."""
        db, buffer = self._store.db, self._store.buffer
        try:
            with db.within(_WHILE_AWAY if db.away else BRIEFLY):
                self._store.link.flush()
        except Exception as error:
            self._store.link.obey_unsaved_stop()
            self._fall_behind(error)
            return False
        if buffer.take_lost():
            self._notices.tell("lost", most=MOST_CHANGES)
        if self._failing_since is not None:
            self._failing_since, self._recover_at = None, 0
        if self._told_failing:
            self._told_failing = False
            self._notices.tell("saved-again", most=MOST_CHANGES)
        return True

    def report_journal(self) -> None:
        buffer = self._store.buffer
        if trouble := buffer.trouble:
            buffer.trouble = None
            self._notices.trouble(trouble)

    def finish(self) -> bool:
        """Before an exit. Whether all that was recorded is in the database, or in a journal."""
        buffer = self._store.buffer
        self._courier.wait(_LAST_MESSAGES)
        self._is_finished = True
        if not buffer.is_saved and not self.sync():
            self._courier.wait(BRIEFLY)
        if not (is_kept := buffer.leave()):
            self._notices.tell("lost")
            self._courier.wait(_LAST_MESSAGES)
        self._courier.let_go()
        return is_kept

    def _plan(self, pause: float) -> None:
        due = time.monotonic() + pause
        with self._lock:
            if due >= self._due:
                return
            self._due = due
        with suppress(RuntimeError):  # no new thread: the interpreter is ending
            TIMER.later(pause, KEEPERS, partial(self._round_of, ref(self), due))

    @staticmethod
    def _round_of(keeper: "ref[Keeper]", due: float) -> None:
        """An idle keeper goes with its watch."""
        if alive := keeper():
            alive._round(due)

    def _round(self, due: float) -> None:
        with self._lock:
            if due != self._due:
                return
            self._due = -inf
        cases_are_open = False
        try:
            with self._notices.guard:
                is_saved = self.sync()
                cases_are_open = bool(self._heard())
                if is_saved and not self._is_finished:
                    self._tend()
                self._courier.try_again()
        finally:
            self._due = inf
            self.keep_going(case_is_open=cases_are_open)

    def _tend(self) -> None:
        """An idle watch looks for killed cases only after an outage, or if it could send their flags."""
        with suppress(Problem), self._store.db.within(BRIEFLY):
            self._courier.meet_the_store()
        may_recover = self in _busy or self._store.channels or not self._recover_at
        if may_recover and time.monotonic() > self._recover_at:
            self._recover_at = inf
            KEEPERS.submit(self._recover)  # it may take long, and the off switch must be read meanwhile

    def _recover(self) -> None:
        pause = BRIEFLY
        with self._notices.guard, suppress(Problem):
            self._report(self._store.recover())
            pause = _RECOVER_EVERY
        self._recover_at = min(self._recover_at, time.monotonic() + pause)

    def _report(self, outcomes: list[Path | Problem]) -> None:
        notices, routes = self._notices, [outcome for outcome in outcomes if isinstance(outcome, Path)]
        for problem in (outcome for outcome in outcomes if isinstance(outcome, Problem)):
            if problem.key == "error.journal-lost":
                notices.tell("lost")
            else:
                notices.tell("not-recovered", problem.file, problem=notices.words.problem(problem))
        for route in routes[:_MOST_RECOVERED]:
            notices.tell("recovered", route.stem, route=str(route))
        if more := routes[_MOST_RECOVERED:]:
            notices.tell("recovered-more", more[0].stem, count=len(more))

    def _fall_behind(self, error: Exception) -> None:
        """An idle watch says nothing, and neither does one that has been locked out for a moment."""
        store, notices, now = self._store, self._notices, time.monotonic()
        if store.buffer.is_saved and not store.buffer.open:
            return
        with suppress(Problem), store.db.within(BRIEFLY):
            store.buffer.fall_behind()
        self._failing_since = now if self._failing_since is None else self._failing_since
        if not isinstance(error, Problem):
            notices.trouble(error)
        elif error.key != "error.store-busy" or now > self._failing_since + _LOCK_IS_NEWS:
            detail = notices.words("cli.watch.unsaved", problem=notices.words.problem(error))
            self._told_failing |= notices.tell("trouble", detail, detail=detail)


@atexit.register
def _finish_all() -> None:
    for keeper in tuple(_busy):
        keeper.finish()
