"""The cases that this process has open, and their way through its journal into the database."""

import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

from citizens_agent.store.cases import LEASE
from citizens_agent.store.database import Database
from citizens_agent.store.encoding import encode
from citizens_agent.store.journal import Journal

if TYPE_CHECKING:
    from citizens_agent.store.stored_case import StoredCase


class Buffer:
    """Its lock is never held while waiting for the database, whose own lock is taken first."""

    def __init__(self, folder: Path) -> None:
        self.lock = threading.RLock()
        self.open: dict[str, StoredCase] = {}
        self._folder = folder
        self._journal: Journal | None = None  # while any case is open
        self._unsaved: dict[str, StoredCase] = {}
        self._unjournaled: set[str] = set()  # cases whose heading is not in the journal yet
        self._renewed: float = 0

    @property
    def holder(self) -> str:
        return self._journal.name if self._journal else ""

    def add(self, case: "StoredCase") -> None:
        with self.lock:
            if self._journal is None:
                self._journal, self._renewed = Journal.start(self._folder), time.time()
            self.open[case.id] = self._unsaved[case.id] = case
            self._unjournaled.add(case.id)

    def touch(self, case: "StoredCase") -> None:
        if case.id in self.open:
            self._unsaved[case.id] = case

    def write(self, case: "StoredCase", members: str) -> None:
        """With the lock held. `members` are those of a JSON object."""
        if self._journal is None or case.id not in self.open:
            return  # it has ended, or it stayed with the parent in a fork
        self._unsaved[case.id] = case
        if case.id in self._unjournaled:
            self._unjournaled.remove(case.id)
            members = f'"opened":{encode(case.opened)},"heading":{case.heading},{members}'
        self._journal.append(f'{{"case":"{case.id}",{members}}}\n')

    def draft(self, case: "StoredCase") -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        return (self._journal or Journal(self._folder, "", None)).draft(case.id)

    def flush(self, db: Database) -> None:
        with db.lock:
            with self.lock:
                now, journal = time.time(), self._journal
                renew = abs(now - self._renewed) > LEASE / 4
                if journal is None or not (self._unsaved or renew):
                    return
                batches = [(case, case.batch()) for case in self._unsaved.values()]
                part = journal.next_part()
            with db.writing():
                for case, batch in batches:
                    case.save(batch, journal.name)
                if renew:
                    renewal = "update cases set expires = ? where state = 'open' and holder = ?"
                    db.run(renewal, now + LEASE, journal.name)
            journal.delete_parts(part)
            self._renewed = now if renew else self._renewed
            for case, batch in batches:
                with self.lock:
                    if case.saved(batch):
                        self._unsaved.pop(case.id, None)
                    if batch.ending:
                        self.forget(case)

    def forget(self, case: "StoredCase") -> None:
        with self.lock:
            self.open.pop(case.id, None)
            self._unsaved.pop(case.id, None)
            self._unjournaled.discard(case.id)
            if not self.open and self._journal:
                self._journal.finish()
                self._journal = None

    def abandon(self) -> None:
        """Leave the open cases to the parent of a forked child, or else to a recovery."""
        with self.lock:
            if self._journal:
                self._journal.close()
            self._journal, self.open, self._unsaved, self._unjournaled = None, {}, {}, set()
