"""One connection to a database, shared by threads. SQLite and PostgreSQL both let in one writer at a time."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, TypeAlias

from citizens_agent.support.files import os_problem
from citizens_agent.support.problem import Problem

# How many seconds to wait for another writer, or for a server.
WAIT = 10  # for the owner's own acts
BRIEFLY = 1  # for a watch

Prepare: TypeAlias = "Callable[[Database], None]"


class _Thread(threading.local):
    wait: float = WAIT
    inside = False  # a transaction
    preparing = False


class Database(ABC):
    """Statements run inside `with db.reading():` or `with db.writing():`. An inner block joins the outer.

    It connects when it is first used, and then lets `prepare` make or upgrade the tables.
    """

    serial_key: str
    is_local: bool  # a try that does not wait for other writers comes back at once
    _errors: type[Exception]

    def __init__(self, name: str, prepare: Prepare) -> None:
        self.name = name
        self.lock = threading.RLock()
        self.away = False  # it has failed or kept us waiting, and nothing has been written since
        self._prepare, self._prepared = prepare, False
        self._connection: Any = None
        self._thread = _Thread()

    @property
    def in_transaction(self) -> bool:
        return self._thread.inside

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction(write=False)

    def writing(self) -> AbstractContextManager[None]:
        return self._transaction(write=True)

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        """Keep the connection for this block, and raise `Problem` after waiting this long at any step."""
        if not self.lock.acquire(timeout=max(seconds, BRIEFLY)):
            self.away = True
            raise Problem("store-busy", file=self.name)
        outer, self._thread.wait = self._thread.wait, seconds
        try:
            yield
        finally:
            self._thread.wait = outer
            self.lock.release()

    def kept(self) -> AbstractContextManager[None]:
        """Keep the connection from one transaction to the next."""
        return self.within(self._thread.wait)

    def briefly(self) -> AbstractContextManager[None]:
        """For the watched agent's own thread, which must not wait again for what is known to be away."""
        if self.away and not self.is_local:
            raise Problem("store-unreachable", file=self.name)
        return self.within(0 if self.away else BRIEFLY)

    def run(self, sql: str, *values: object) -> Any:
        return self._connection.execute(self._dialect(sql), _storable(values))

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.cursor().executemany(self._dialect(sql), map(_storable, rows))

    def rows(self, sql: str, *values: object) -> list[Any]:
        return list(self.run(sql, *values).fetchall())

    def row(self, sql: str, *values: object) -> Any:
        return next(iter(self.rows(sql, *values)), None)

    def get(self, name: str) -> str | None:
        row = self.row("select value from meta where name = ?", name)
        return str(row[0]) if row else None

    def set(self, name: str, value: str) -> None:
        self.run(
            "insert into meta values (?, ?) on conflict (name) do update set value = excluded.value",
            name,
            value,
        )

    def close(self) -> None:
        """The next transaction connects again."""
        with self.lock:
            connection, self._connection = self._connection, None
            if connection is not None:
                with suppress(self._errors):
                    connection.close()

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[None]:
        thread = self._thread
        if thread.inside:
            yield
            return
        with self.kept():
            self._see_to_tables()
            try:
                self._begin(write, thread.wait)
                thread.inside = True
                yield
                self._commit()
                self.away = self.away and not write
            except BaseException as error:
                if thread.inside or not isinstance(error, Problem):
                    self.close()  # which rolls back
                if not thread.inside and thread.wait:
                    self.away = True
                if isinstance(error, self._errors):
                    self.away = True
                    raise self._problem(error) from None
                if isinstance(error, OSError):
                    raise os_problem(error, error.filename or self.name, "cannot-write") from None
                raise
            finally:
                thread.inside = False

    def _see_to_tables(self) -> None:
        if self._prepared or self._thread.preparing:
            return
        self._thread.preparing = True
        try:
            self._prepare(self)
            self._prepared = True
        finally:
            self._thread.preparing = False

    def _dialect(self, sql: str) -> str:
        return sql

    def _commit(self) -> None:
        self._connection.execute("commit")

    @abstractmethod
    def _begin(self, write: bool, wait: float) -> None:
        """Connect if need be, and start a transaction."""

    @abstractmethod
    def _problem(self, error: Any) -> Problem:
        """Put the driver's error into words that hold no password."""

    @abstractmethod
    def tables(self) -> list[str]:
        """In a transaction: the names of the tables that are there."""

    @abstractmethod
    def make_room(self) -> None:
        """Do what must be done once, before the tables are made."""

    @abstractmethod
    def revision(self) -> str:
        """In a transaction: a text that changes whenever any process writes."""

    @abstractmethod
    def check_pages(self) -> None:
        """In a transaction: raise `Problem` for damage, also where no query has come upon it."""

    @abstractmethod
    def before_fork(self) -> None:
        """A child must inherit no held lock, and must not use its parent's connection."""

    @abstractmethod
    def after_fork(self, *, child: bool) -> None:
        """Undo `before_fork`, in the parent and in the child."""


def _storable(values: Sequence[object]) -> list[object]:
    """Neither a NUL nor half of a surrogate pair fits in a text column."""
    return [
        value.encode(errors="backslashreplace").decode().replace("\0", "\\x00")
        if isinstance(value, str) and (not value.isascii() or "\0" in value)
        else value
        for value in values
    ]
