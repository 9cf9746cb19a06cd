"""What this process has recorded and the database lacks, on its way there through the journal.

In an outage, what has ended is moved out of memory into a journal that belongs to no process, which any
recovery takes in. Only if the disk is full too can anything be lost, and then a mark says so.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from citizens_agent.hotz.budget import Tally
from citizens_agent.store import writes
from citizens_agent.store.cases import LEASE
from citizens_agent.store.database import Database
from citizens_agent.store.encoding import encode
from citizens_agent.store.journal import BEHIND, TORN, Journal
from citizens_agent.store.writes import Write
from citizens_agent.support.problem import Problem

# How many events of ended cases, and small writes, may wait in memory.
MOST_WAITING = 1000
MOST_WITH_NO_DISK = 50_000

_MEND_EVERY = 0.1  # seconds between tries at a journal whose disk was full


class BufferedCase(Protocol):
    id: str
    ended: bool
    counted: dict[str, Tally]

    @property
    def size(self) -> int: ...
    @property
    def is_flagged(self) -> bool: ...
    def introduction(self) -> str: ...
    def unsaved_lines(self) -> Iterator[str]: ...
    def save_route(self) -> None: ...
    def batch(self) -> Any: ...
    def save(self, batch: Any, holder: str) -> None: ...
    def saved(self, batch: Any) -> bool: ...


class Buffer:
    """Its lock is never held while waiting for the database, whose own lock is taken first."""

    def __init__(self, folder: Path) -> None:
        self.lock = threading.RLock()
        self.trouble: Problem | None = None  # with the journal, until someone has reported it
        self._folder = folder
        self._lost = 0
        self._reset()

    @property
    def holder(self) -> str:
        return self._journal.name if self._journal else ""

    @property
    def is_saved(self) -> bool:
        return not (self._unsaved or self._writes)

    def add(self, case: BufferedCase) -> None:
        with self.lock:
            self._start_journal()
            self.open[case.id] = self._unsaved[case.id] = case
            self._unjournaled.add(case.id)

    def touch(self, case: BufferedCase) -> None:
        if case.id in self.open:
            self._unsaved[case.id] = case

    def write(self, case: BufferedCase, members: str) -> None:
        """With the lock held. `members` are those of a JSON object."""
        if case.id not in self.open:
            return  # it has ended, or it stayed with the parent in a fork
        self._unsaved[case.id] = case
        if case.id in self._unjournaled:
            self._unjournaled.remove(case.id)
            members = f"{case.introduction()},{members}"
        self._append(f'{{"case":"{case.id}",{members}}}\n')

    def add_write(self, write: Write) -> None:
        with self.lock:
            self._start_journal()
            self._writes.append(write)
            self._append(_write_line(write))

    def draft(self, case: BufferedCase) -> Path:
        return (self._journal or Journal(self._folder, "", None)).draft(case.id)

    def flush(self, db: Database) -> None:
        """A route that cannot be saved keeps only its own case from ending."""
        renew = abs(time.time() - self._renewed) > LEASE / 4
        if self.is_saved and not (db.away or (renew and self.open)):
            return
        with db.kept():
            no_route = self._save_routes()
            self._move_into(db, renew)
        if no_route:
            raise no_route

    def fall_behind(self) -> None:
        """After a flush has failed, with the database's lock: say so on disk, and keep memory bounded."""
        with self.lock:
            if self._journal is None or self.is_saved:
                return
            self._journal.mark(BEHIND)
            self._mend_journal(self._journal)
            ended = [case for case in self._unsaved.values() if case.ended]
            waiting = len(self._writes) + sum(case.size for case in ended)
            if waiting > MOST_WAITING and not self._set_aside(ended):
                self._lose(ended, waiting - MOST_WITH_NO_DISK)

    def leave(self) -> bool:
        """At exit. Whether all that the database lacks is in a journal, for the next recovery."""
        with self.lock:
            journal = self._journal
            if journal is None or self.is_saved:
                return not self._lost
            journal.mark(BEHIND)
            return self._mend_journal(journal) and not self._lost

    def take_lost(self) -> int:
        """How many cases and writes were dropped since this was last asked."""
        with self.lock:
            lost, self._lost = self._lost, 0
        return lost

    def forget(self, case: BufferedCase) -> None:
        with self.lock:
            self.open.pop(case.id, None)
            self._unsaved.pop(case.id, None)
            self._unjournaled.discard(case.id)
            self._finish_journal()

    def abandon(self) -> None:
        """Leave the open cases to the parent of a forked child, or else to a recovery."""
        with self.lock:
            if self._journal:
                self._journal.close()
            self._reset()

    def _reset(self) -> None:
        self.open: dict[str, BufferedCase] = {}  # until the database knows of its end
        self._journal: Journal | None = None  # while a case is open or a write waits
        self._unsaved: dict[str, BufferedCase] = {}
        self._unjournaled: set[str] = set()  # cases whose introduction is not in the journal yet
        self._writes: list[Write] = []
        self._renewed: float = 0
        self._mend_at: float = 0
        self._lost = 0

    def _start_journal(self) -> None:
        if self._journal is None:
            self._journal, self._renewed = Journal.start(self._folder), time.time()

    def _finish_journal(self) -> None:
        if self._journal and not (self.open or self._writes or self._lost):
            self._journal.finish()
            self._journal = None

    def _append(self, line: str) -> None:
        """A journal with gaps is mended here too, since the thread that flushes may hang for a while."""
        assert self._journal
        if self._journal.has_gaps and time.monotonic() > self._mend_at:
            self._mend_at = time.monotonic() + _MEND_EVERY
            if self._mend_journal(self._journal):
                return
        try:
            self._journal.append(line)
        except Problem as problem:
            self.trouble = problem

    def _save_routes(self) -> Problem | None:
        try:
            for case in tuple(self._unsaved.values()):
                case.save_route()
        except Problem as problem:
            return problem
        return None

    def _move_into(self, db: Database, renew: bool) -> None:
        with db.writing():  # first, since other threads may flush while this one waits for its turn
            with self.lock:
                if (journal := self._journal) is None:
                    return
                batches = [(case, case.batch()) for case in self._unsaved.values()]
                made, part, now = self._writes[:], journal.next_part(), time.time()
            for case, batch in batches:
                case.save(batch, journal.name)
            for write in made:
                writes.make(db, write)
            if renew:
                renewal = "update cases set expires = ? where state = 'open' and holder = ?"
                db.run(renewal, now + LEASE, journal.name)
        self._renewed = now if renew else self._renewed
        with self.lock:
            journal.delete_parts(part)
            if not self._lost:
                journal.caught_up()
            del self._writes[: len(made)]
            for case, batch in batches:
                if case.saved(batch):
                    self._unsaved.pop(case.id, None)
                    if case.ended:
                        self.forget(case)
            self._finish_journal()

    def _mend_journal(self, journal: Journal) -> bool:
        """If the disk was full, write all that is unsaved anew. False if it still is."""
        if not journal.has_gaps:
            return True
        part = journal.next_part()
        if not self._copy_into(journal, list(self._unsaved.values())):
            journal.drop_part()
            return False
        journal.delete_parts(part)
        self._unjournaled -= self._unsaved.keys()
        if not self._lost:
            journal.unmark(TORN)
        return True

    def _copy_into(self, journal: Journal, cases: list[BufferedCase], more: str = "") -> bool:
        with suppress(Problem):
            for case in cases:
                lines = (case.introduction() + more, *case.unsaved_lines())
                journal.append("".join(f'{{"case":"{case.id}",{line}}}\n' for line in lines))
                if journal.is_torn:
                    break
            journal.append("".join(map(_write_line, self._writes)))
        return not journal.is_torn

    def _set_aside(self, cases: list[BufferedCase]) -> bool:
        """False if the disk would not take them."""
        journal = Journal.start(self._folder)
        if not self._copy_into(journal, cases, ',"left":true'):
            journal.finish()
            return False
        journal.mark(BEHIND)
        journal.close()
        self._writes = []
        for case in cases:
            self.forget(case)
        self._finish_journal()
        return True

    def _lose(self, ended: list[BufferedCase], excess: int) -> None:
        """The oldest cases with no flag go first."""
        for case in sorted(ended, key=lambda case: case.is_flagged):
            if excess <= 0:
                return
            self._lost, excess = self._lost + 1, excess - case.size
            self.forget(case)
        if excess > 0:
            self._lost += excess
            del self._writes[:excess]


def _write_line(write: Write) -> str:
    return f'{{"write":{encode(write)}}}\n'
