"""A store in one file. It waits for other writers by itself, so that waiting holds up no other thread."""

import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from citizens_agent.store.database import WAIT, Database, Prepare
from citizens_agent.store.permissions import FILE
from citizens_agent.support.problem import Problem, excerpt

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.001, 0.02


class SQLite(Database):
    serial_key = "integer primary key autoincrement"
    is_local = True
    _errors = sqlite3.Error

    def __init__(self, path: Path, prepare: Prepare) -> None:
        super().__init__(str(path), prepare)
        self._path = path
        self._inode: int | None = None
        self._pause = threading.Condition(self.lock).wait  # it lets go of the lock meanwhile
        with suppress(FileExistsError):  # SQLite gives its other files the rights of this one
            path.touch(FILE, exist_ok=False)

    def tables(self) -> list[str]:
        return [name for (name,) in self.rows("select name from sqlite_master")]

    def make_room(self) -> None:
        """Two processes that both switch to WAL do not wait for each other: one fails at once."""
        deadline = time.monotonic() + WAIT
        try:
            while not self._tried("pragma journal_mode = wal"):
                if time.monotonic() > deadline:
                    raise Problem("store-busy", file=self.name)
                time.sleep(_LONGEST_PAUSE)
        except sqlite3.Error as error:
            raise self._problem(error) from None

    def revision(self) -> str:
        """The first counts the writes of other connections, and the second those of this one."""
        return f"{self.row('pragma data_version')[0]}:{self.row('select total_changes()')[0]}"

    def check_pages(self) -> None:
        (found,) = self.row("pragma quick_check(1)")
        if found != "ok":
            raise Problem("store-damaged", file=self.name, detail=excerpt(found.splitlines()[-1]))

    def before_fork(self) -> None:
        """With a connection open across a fork, SQLite would lose track of its locks."""
        self.lock.acquire()
        self.close()

    def after_fork(self, *, child: bool) -> None:
        self.lock.release()

    def _begin(self, write: bool, wait: float) -> None:
        """While other writers get their work done the store is only crowded, and so is given more time."""
        began = moved = time.monotonic()
        pause, seen = _SHORTEST_PAUSE, None
        while not self._began(write):
            now = time.monotonic()
            if wait and (version := self._data_version()) != seen:
                moved, seen = now, version
            if now >= min(moved + wait, began + WAIT):
                raise Problem("store-busy", file=self.name)
            self._pause(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _began(self, write: bool) -> bool:
        if self._tried("begin immediate" if write else "begin"):
            if write or self._tried("pragma schema_version"):  # a reader takes its lock only as it reads
                return True
            self._connection.rollback()
        return False

    def _commit(self) -> None:
        """Readers hold up a commit only in a store that has lost its WAL, such as one made from a dump."""
        deadline = time.monotonic() + self._thread.wait
        while not self._tried("commit"):
            if time.monotonic() > deadline:
                raise Problem("store-busy", file=self.name)
            time.sleep(_SHORTEST_PAUSE)

    def _data_version(self) -> object:
        with suppress(sqlite3.Error):
            return self._connection and self.row("pragma data_version")
        return None

    def _tried(self, sql: str) -> bool:
        """False if another connection is in the way."""
        try:
            if not self.in_transaction:
                self._connect()
            self._connection.execute(sql).fetchall()
        except sqlite3.Error as error:
            if _code(error) != sqlite3.SQLITE_BUSY:
                raise
            return False
        return True

    def _connect(self) -> None:
        inode = self._path.stat().st_ino
        if inode != self._inode:  # SQLite would go on writing to a deleted file, which nobody would read
            self.close()
        if self._connection is None:
            self._connection = sqlite3.connect(self._path, 0, isolation_level=None, check_same_thread=False)
            self._inode = None
            self._connection.execute("pragma synchronous = normal")
            self._inode = inode

    def _problem(self, error: Any) -> Problem:
        if _code(error) == sqlite3.SQLITE_BUSY:
            return Problem("store-busy", file=self.name)
        if _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            return Problem("store-damaged", file=self.name, detail=excerpt(error))
        return Problem("store-failed", file=self.name, detail=excerpt(error))


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
