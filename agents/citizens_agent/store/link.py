"""One process's link with the database: its buffer goes out, and the owner's record comes in."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from citizens_agent.hotz.events import Act, Resume, Stop
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.store import flags, location, record
from citizens_agent.store.buffer import Buffer
from citizens_agent.store.flags import StoredFlag
from citizens_agent.store.home import Home
from citizens_agent.store.writes import Write
from citizens_agent.support.problem import Problem


class Link:
    """Until `wake` is set, it saves at once, and so may wait and raise. That is right for a command."""

    def __init__(self, home: Home) -> None:
        self.buffer = Buffer(home.journals)
        self.wake: Callable[[], object] | None = None  # has another thread call `flush` soon
        self.answered: dict[str, list[StoredFlag]] = {}  # by open case
        self._db, self._folder = home.db, home.folder
        self._stop_unsaved = False
        self._noted_stop = self._has(location.LAST_STOPPED)
        self.record = OwnerRecord(stopped=self._noted_stop)  # as last read

    def write(self, *write: object) -> None:
        self.buffer.add_write(write)
        self.save_soon()

    def write_later(self, write: Write) -> None:
        """While a case is open, it goes with that case's next events."""
        self.buffer.add_write(write)
        if not self.buffer.open:
            self.save_soon()

    def save_soon(self) -> None:
        if self.wake is None:
            self.flush()
        elif not self.at_once(self.flush):
            self.wake()

    def call_for_a_round(self) -> None:
        if self.wake is not None:
            self.wake()

    def at_once(self, work: Callable[[], object]) -> bool:
        """Do it on this thread, if that can be done without waiting for another process or a network."""
        db = self._db
        if db.is_local and not (db.away or db.in_transaction):
            with suppress(Problem), db.within(0):
                work()
                return True
        return False

    def flush(self) -> None:
        try:
            self.buffer.flush(self._db)
            self._save_stop()
        except Problem:
            with suppress(Problem):  # a database that is full or locked can still be read
                self.refresh()
            raise
        self.refresh()

    def refresh(self) -> None:
        """Read the record, together with how much of each open case it counts."""
        stop_waited = self.obey_unsaved_stop()
        with self._db.reading():
            current = record.read(self._db)
            answered = defaultdict(list)
            if holder := self.buffer.holder:
                ours = "f.unrouted = 1 and c.state = 'open' and c.holder = ?"
                for flag in flags.select(self._db, ours, holder):
                    answered[flag.case].append(flag)
            for case_id, its_flags in answered.items():
                if case := self.buffer.open.get(case_id):
                    case.counted = flags.tallies(its_flags)
            self._note_stop(current.stopped)
            self.record = replace(current, stopped=True) if stop_waited or self._stop_waits() else current
            self.answered = answered

    def act(self, act: Act) -> None:
        if isinstance(act, Stop):
            self._stop_unsaved, self.record = True, replace(self.record, stopped=True)
            if self._folder and location.leave_mark(self._folder / location.UNSAVED_STOP):
                self._stop_unsaved = False  # the file speaks for it, and a resume anywhere removes that
        with self._db.writing():
            record.act(self._db, act)
            if isinstance(act, Resume):
                self._drop_stop()
        if isinstance(act, Stop):
            self._drop_stop()
        self.refresh()

    def obey_unsaved_stop(self) -> bool:
        """Whether there is a stop that the database does not have yet. It holds all the same."""
        if (waits := self._stop_waits()) and not self.record.stopped:
            self.record = replace(self.record, stopped=True)
        return waits

    def _stop_waits(self) -> bool:
        return self._stop_unsaved or self._has(location.UNSAVED_STOP)

    def _save_stop(self) -> None:
        if not self._stop_waits():
            return
        with self._db.writing():
            if self._stop_waits():  # or another process has resumed meanwhile
                record.act(self._db, Stop())
        self._drop_stop()

    def _drop_stop(self) -> None:
        self._stop_unsaved = False
        if self._folder:
            with suppress(FileNotFoundError, NotADirectoryError):
                (self._folder / location.UNSAVED_STOP).unlink()

    def _note_stop(self, stopped: bool) -> None:
        """A watch that starts while the database is away goes by this note."""
        if self._folder and stopped != self._noted_stop:
            self._noted_stop, note = stopped, self._folder / location.LAST_STOPPED
            if stopped:
                location.leave_mark(note)
            else:
                with suppress(OSError):
                    note.unlink()

    def _has(self, name: str) -> bool:
        return bool(self._folder and (self._folder / name).exists())
