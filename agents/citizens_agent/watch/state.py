"""What the cases of one watch have in common, and what they hear from the store."""

import threading
from collections.abc import Callable, Sequence
from contextvars import Context
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Protocol
from weakref import WeakSet

from citizens_agent.checks.facts import CheckSet
from citizens_agent.hotz.budget import Settings
from citizens_agent.hotz.critic import Clock, Judgement, Opening
from citizens_agent.hotz.events import Act, Answer, Claim, Reply
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.store import Store, StoredCase
from citizens_agent.support.forks import at_fork
from citizens_agent.watch.courier import Courier
from citizens_agent.watch.flags import Flag
from citizens_agent.watch.health import Health
from citizens_agent.watch.keeper import Keeper
from citizens_agent.watch.notices import Notices
from citizens_agent.watch.notify import Address
from citizens_agent.watch.subjects import Subjects

if TYPE_CHECKING:
    from citizens_agent.statements.read.model import ModelReader


@dataclass(frozen=True, slots=True)
class WatchOptions:
    settings: Settings
    timeout: float
    per_check: bool
    lenient: bool
    on_flag: Callable[[Flag], object] | None
    model: "ModelReader | None"
    notify: Sequence[Address] = ()

    def applied_to(self, record: OwnerRecord) -> OwnerRecord:
        return replace(record, settings=self.settings, per_check=self.per_check, lenient=self.lenient)


class Heard(NamedTuple):
    """A judgement as a listener gets it, with the context in which its claim was made."""

    case: str
    flag: str  # its id, if it is a flag
    judgement: Judgement
    claim: Claim
    context: Context


class CaseAtWork(Protocol):
    def take_answer(self, answer: Answer) -> None: ...

    def poll_soon(self) -> None: ...


class LooseCalls:
    """It counts the calls that could not be tied to a case, each of which runs inside it."""

    def __init__(self) -> None:
        self.begun = self.ended = 0
        self._lock = threading.Lock()

    def __enter__(self) -> None:
        with self._lock:
            self.begun += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self.ended += 1


class WatchState:
    _noted: OwnerRecord  # the last record that the notices have taken in

    def __init__(self, check_set: CheckSet, options: WatchOptions, store: Store, notices: Notices) -> None:
        self.check_set, self.options, self.store, self.notices = check_set, options, store, notices
        self.guard = notices.guard
        self.listed = check_set.listed
        self.health = Health(check_set, notices, store)
        self.descriptions: dict[str, str] = {}  # of the declared tools
        self.knows_every_tool = False  # the owner has declared them
        self.short_lived = notices.across_processes
        self.listeners: list[Callable[[Heard], object]] = []
        self.record = options.applied_to(store.record)  # a new object only when it differs
        self.courier = Courier(store, notices, options.on_flag, options.notify, self.answer)
        self.keeper = Keeper(store, notices, self.courier, self._keep_in_step)
        self._reset()
        _states.add(self)

    def start(self) -> None:
        settings = self.options.settings
        with self.guard:
            if self.store.record.settings != settings:  # the commands judge "silenced" by the stored ones
                self.store.tune(settings)
            self.keeper.start()
        self.take_record()
        if self.store.record_was_lost:
            self.notices.tell("record-lost", store=self.store.name)
        if self.record.stopped:
            self.notices.tell("stopped")
        self.health.note_record(self.record)
        self.health.note_traps()

    def opening(self) -> Opening:
        self.store.freshen()
        self.note_record()
        return self.record.opening(Clock.SECONDS)

    def add(self, stored: StoredCase, case: CaseAtWork) -> None:
        with self.subjects.lock:
            self.cases[stored] = case
        self.keeper.keep_going(case_is_open=True)

    def remove(self, stored: StoredCase) -> None:
        with self.subjects.lock:
            self.cases.pop(stored, None)
        self.close_if_idle()

    def close_if_idle(self) -> None:
        if not self.cases:
            self.check_set.close_connections()

    def act(self, act: Act) -> None:
        """The open cases obey a stop even if it cannot be saved."""
        try:
            self.store.act(act)
        finally:
            self.note_record()

    def answer(self, flag_id: str, reply: Reply) -> None:
        self.store.answer(flag_id, reply)
        self._take_news()

    def sync(self) -> None:
        """It waits a few seconds at most. If the store cannot be read, the open cases go on as they were."""
        self.keeper.sync()
        self._take_news()

    def take_record(self) -> None:
        record = self.options.applied_to(self.store.record)
        if record != self.record:
            self.record = record
            self._take_graces()

    def _take_graces(self) -> None:
        graces = self.subjects.graces
        graces |= {check: max(grace, graces.get(check, 0)) for check, grace in self.record.graces.items()}

    def note_record(self) -> None:
        self.keeper.report_journal()
        self.take_record()
        if self._noted is not self.record:
            self._noted = self.record
            with self.guard:
                self.health.note_record(self.record)

    def _take_news(self) -> None:
        with self.guard, self._news_lock:
            for stored, answer in self.store.new_answers():
                if case := self.cases.get(stored):
                    case.take_answer(answer)
        self.note_record()

    def _keep_in_step(self) -> bool:
        """What follows each of the keeper's reads. Return whether a case is open."""
        self._take_news()
        self.health.broken.save()
        for stored, case in tuple(self.cases.items()):
            if stored.shared:
                case.poll_soon()
        return bool(self.cases)

    def _reset(self) -> None:
        """A forked child starts afresh too: it has none of the threads, and any lock may be held."""
        self.subjects = Subjects(graces=dict(self.record.graces))
        self.cases: dict[StoredCase, CaseAtWork] = {}
        self.loose_calls = LooseCalls()
        self.joining = threading.RLock()
        self._news_lock = threading.Lock()
        self.keeper.reset()
        self._noted = self.record


_states: WeakSet[WatchState] = WeakSet()


def _reset_all() -> None:
    for state in _states:
        state._reset()
        if not state.store.db.is_local:  # a worker that waits long for its first case must hear of a stop
            state.keeper.keep_going()


at_fork(after_in_child=_reset_all)
