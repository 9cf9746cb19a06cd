"""What the cases of one watch have in common, and how it keeps in step with the store."""

import os
import threading
import time
from contextvars import Context, ContextVar
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING
from weakref import WeakSet

from citizens_agent.checks.facts import CheckSet
from citizens_agent.hotz.budget import Settings
from citizens_agent.hotz.critic import Clock, Judgement, Opening
from citizens_agent.hotz.events import Act, Claim, Reply, Tune
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.store import Store
from citizens_agent.support.problem import Problem
from citizens_agent.watch.background import OWNER, TIMER
from citizens_agent.watch.health import Health
from citizens_agent.watch.notices import Notices
from citizens_agent.watch.subjects import Subjects

if TYPE_CHECKING:
    from collections.abc import Callable

    from citizens_agent.statements.model import ModelReader
    from citizens_agent.watch.case import Case
    from citizens_agent.watch.flags import Flag
    from citizens_agent.watch.runner import CaseRunner

_SYNC_EVERY, _RECOVER_EVERY = 0.25, 60  # seconds, while a case is open


@dataclass(frozen=True, slots=True)
class Options:
    settings: Settings
    timeout: float
    per_check: bool
    on_flag: "Callable[[Flag], object] | None"
    model: "ModelReader | None"


class WatchState:
    _syncing: bool
    _noted: OwnerRecord  # the last record that the notices have taken in

    def __init__(self, check_set: CheckSet, options: Options, store: Store, notices: Notices) -> None:
        self.check_set, self.options, self.store, self.notices = check_set, options, store, notices
        self.guard = notices.guard
        self.listed = check_set.listed
        self.health = Health(check_set, notices, store, per_check=options.per_check)
        self.descriptions: dict[str, str] = {}  # of the declared tools
        # Each hears every judgement, with the context in which its claim was made.
        self.listeners: list[Callable[[Case, Judgement, Claim, Context], object]] = []
        self.current: ContextVar[Case | None] = ContextVar("case", default=None)
        self.record = replace(store.record, settings=options.settings)  # a new object only when it differs
        self._reset()
        _states.add(self)

    def start(self) -> None:
        settings = self.options.settings
        with self.guard:
            if self.store.record.settings != settings:  # the commands judge "silenced" by the stored ones
                self.store.act(Tune(settings.warmup, settings.threshold, settings.grace))
        self._recover()
        self.take_record()
        if self.store.record_was_lost:
            self.notices.tell("record-lost", store=self.store.name)
        if self.record.stopped:
            self.notices.tell("stopped")
        self.health.note_record(self.record)
        self.health.note_traps()

    def opening(self) -> Opening:
        if not self.runners or time.monotonic() > self._synced + _SYNC_EVERY:
            self.sync()
        return self.record.opening(Clock.SECONDS, per_check=self.options.per_check)

    def add(self, runner: "CaseRunner") -> None:
        with self.subjects.lock:
            self.runners[runner] = None
            was_idle, self._syncing = not self._syncing, True
        if was_idle:
            TIMER.later(_SYNC_EVERY, OWNER, self._keep_in_step)

    def remove(self, runner: "CaseRunner") -> None:
        with self.subjects.lock:
            self.runners.pop(runner, None)
            runner.ordering.release()
        if not self.runners:
            self.check_set.close_connections()

    def act(self, act: Act) -> None:
        """The open cases obey a stop even if it cannot be saved."""
        try:
            self.store.act(act)
        finally:
            self.note_record()

    def answer(self, flag_id: str, reply: Reply) -> None:
        self.store.answer(flag_id, reply)
        self.sync()

    def sync(self) -> None:
        """If the store cannot be read, the open cases go on as they were."""
        with self.guard, self._sync_lock:
            self._synced = time.monotonic()
            if answers := self.store.sync():
                runners = {runner.stored: runner for runner in tuple(self.runners)}
                for stored, answer in answers:
                    if stored in runners:
                        runners[stored].take_answer(answer)
            self.health.broken.save()
        self.note_record()

    def take_record(self) -> None:
        record = replace(self.store.record, settings=self.options.settings)
        if record != self.record:
            self.record = record

    def note_record(self) -> None:
        self.take_record()
        if self._noted is not self.record:
            self._noted = self.record
            with self.guard:
                self.health.note_record(self.record)

    def _keep_in_step(self) -> None:
        with self.subjects.lock:
            self._syncing = bool(self.runners)
            shared = [runner for runner in self.runners if runner.stored.shared]
        if not self._syncing:
            return
        try:
            self.sync()
            for runner in shared:
                runner.polling.poll_soon()
            if time.monotonic() > self._recovered + _RECOVER_EVERY:
                self._recover()
        finally:
            TIMER.later(_SYNC_EVERY, OWNER, self._keep_in_step)

    def _recover(self) -> None:
        self._recovered = time.monotonic()
        with self.guard:
            for outcome in self.store.recover():
                if isinstance(outcome, Problem):
                    problem = self.notices.words.problem(outcome)
                    self.notices.tell("not-recovered", outcome.file, problem=problem)
                else:
                    self.notices.tell("recovered", outcome.stem, route=str(outcome))

    def _reset(self) -> None:
        """A forked child starts afresh too: it has none of the threads, and any lock may be held."""
        self.subjects = Subjects()
        self.runners: dict[CaseRunner, None] = {}
        self.joining = threading.RLock()
        self._sync_lock = threading.Lock()
        self._syncing = False
        self._synced = self._recovered = time.monotonic()
        self._noted = self.record


_states: WeakSet[WatchState] = WeakSet()


def _share_current_cases() -> None:
    """The child's calls belong to the case that it was forked in."""
    for state in tuple(_states):
        case = state.current.get()
        if case is not None and case.is_open:
            with state.guard:
                case.share()


def _reset_all() -> None:
    for state in _states:
        state._reset()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_share_current_cases, after_in_child=_reset_all)
