"""One connection to SQLite or PostgreSQL, shared by threads. Both let in one writer at a time."""

import sqlite3
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from citizens_agent.store import schema
from citizens_agent.store.location import postgresql_url, without_login
from citizens_agent.support.files import os_problem
from citizens_agent.support.problem import Problem, excerpt

WAIT = 10  # seconds, for another writer or for a server

_SCHEMA = "citizens_agent"


class Database(ABC):
    """Statements run inside `with db.reading():` or `with db.writing():`. An inner block joins the outer."""

    _serial_key: str
    _errors: type[Exception]

    def __init__(self, name: str, *, create: bool) -> None:
        self.name = name
        self.lock = threading.RLock()
        self._connection: Any = None
        self._inside = False
        try:
            self._check_schema(create)
        except BaseException:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction(write=False)

    def writing(self) -> AbstractContextManager[None]:
        return self._transaction(write=True)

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
        with self.lock:
            if self._inside:
                yield
                return
            try:
                self._begin(write)
                self._inside = True
                yield
                self._connection.execute("commit")
            except BaseException as error:
                self.close()  # which rolls back
                if isinstance(error, self._errors):
                    raise self._problem(error) from None
                if isinstance(error, OSError):
                    raise os_problem(error, error.filename or self.name, "cannot-write") from None
                raise
            finally:
                self._inside = False

    def _check_schema(self, create: bool) -> None:
        with self.reading():
            if self._has_schema():
                return
        if not create:
            raise Problem("no-store", file=self.name)
        self._prepare()
        with self.writing():
            if not self._has_schema():
                for statement in schema.TABLES.replace("SERIAL_KEY", self._serial_key).split(";\n"):
                    self.run(statement)
                self.set("version", str(schema.VERSION))

    def _has_schema(self) -> bool:
        if not (tables := self._tables()):
            return False
        version = self.get("version") if {"meta", "tallies"} <= {*tables} else None
        if not version or not version.isdecimal():
            raise Problem("not-a-store", file=self.name)
        if int(version) > schema.VERSION:
            raise Problem("newer-version", file=self.name, version=version, newest=schema.VERSION)
        return True

    def _dialect(self, sql: str) -> str:
        return sql

    @abstractmethod
    def _begin(self, write: bool) -> None:
        """Connect if need be, and start a transaction."""

    @abstractmethod
    def _tables(self) -> list[str]: ...

    @abstractmethod
    def _prepare(self) -> None:
        """What must be done once, before the tables are made."""

    @abstractmethod
    def _problem(self, error: Any) -> Problem: ...


class SQLite(Database):
    _serial_key = "integer primary key autoincrement"
    _errors = sqlite3.Error

    def __init__(self, path: Path) -> None:
        self._path = path
        self._inode: int | None = None
        super().__init__(str(path), create=True)

    def _begin(self, write: bool) -> None:
        # SQLite would go on writing to a file that was deleted, and nobody would ever read it.
        if self._inode is not None and self._path.stat().st_ino != self._inode:
            self.close()
        if self._connection is None:
            self._connection = sqlite3.connect(
                self._path, WAIT, isolation_level=None, check_same_thread=False
            )
            self._connection.execute("pragma synchronous = normal")
            self._inode = self._path.stat().st_ino
        self._connection.execute("begin immediate" if write else "begin")

    def _tables(self) -> list[str]:
        return [name for (name,) in self.rows("select name from sqlite_master")]

    def _prepare(self) -> None:
        """Two processes that both switch to WAL do not wait for each other: one fails at once."""
        deadline = time.monotonic() + WAIT
        while True:
            try:
                self._connection.execute("pragma journal_mode = wal").fetchall()
                return
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise self._problem(error) from None
                time.sleep(0.01)

    def _problem(self, error: Any) -> Problem:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            return Problem("store-busy", file=self.name, seconds=WAIT)
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            return Problem("store-damaged", file=self.name, detail=excerpt(error))
        return Problem("store-failed", file=self.name, detail=excerpt(error))


class PostgreSQL(Database):
    _serial_key = "bigint generated always as identity primary key"
    # Each setting lasts one transaction, so a pooler may stand between. A frozen writer is cut off.
    _SETTINGS = (
        f"set local search_path = {_SCHEMA}; set local lock_timeout = '{WAIT}s';"
        " set local idle_in_transaction_session_timeout = '60s'"
    )
    _READ = f"begin isolation level repeatable read read only; {_SETTINGS}"
    _WRITE = f"begin isolation level read committed; {_SETTINGS}; select pg_advisory_xact_lock(4849545)"

    def __init__(self, url: str, *, create: bool) -> None:
        self._url = postgresql_url(url)
        try:
            import psycopg
        except ImportError:
            raise Problem("store-needs-driver", file=without_login(url)) from None
        self._errors = psycopg.Error
        super().__init__(without_login(url), create=create)

    def _begin(self, write: bool) -> None:
        begin = self._WRITE if write else self._READ
        if self._connection is not None:
            try:
                self._connection.execute(begin)
                return
            except self._errors:
                if not self._connection.closed:  # else the server restarted, or dropped an idle connection
                    raise
        self._connection = self._connect()
        self._connection.execute(begin)

    def _connect(self) -> Any:
        import psycopg
        from psycopg.conninfo import conninfo_to_dict

        limits: dict[str, Any] = {"connect_timeout": WAIT, "tcp_user_timeout": 3000 * WAIT}
        try:
            settings: dict[str, Any] = limits | conninfo_to_dict(self._url) | {"client_encoding": "utf8"}
            return psycopg.connect(autocommit=True, prepare_threshold=None, **settings)
        except (psycopg.Error, ValueError) as error:
            # The driver's own text may quote the URL, or a part of the password that it took for a host.
            refused = "authentication failed" in str(error) or "no password" in str(error)
            raise Problem("store-login" if refused else "store-unreachable", file=self.name) from None

    def _dialect(self, sql: str) -> str:
        return sql.replace("?", "%s")

    def _tables(self) -> list[str]:
        return [
            name for (name,) in self.rows("select tablename from pg_tables where schemaname = ?", _SCHEMA)
        ]

    def _prepare(self) -> None:
        with self.writing():
            # "if not exists" would need the right to create one, even where an administrator has done so.
            if not self.row("select 1 from pg_namespace where nspname = ?", _SCHEMA):
                self.run(f"create schema {_SCHEMA}")

    def _problem(self, error: Any) -> Problem:
        if error.sqlstate == "55P03":
            return Problem("store-busy", file=self.name, seconds=WAIT)
        if error.sqlstate is None:
            return Problem("store-unreachable", file=self.name)
        return Problem("store-failed", file=self.name, detail=excerpt(error.diag.message_primary))


def _storable(values: Sequence[object]) -> list[object]:
    """Neither a NUL nor half of a surrogate pair fits in a text column."""
    return [
        value.encode(errors="backslashreplace").decode().replace("\0", "\\x00")
        if isinstance(value, str) and (not value.isascii() or "\0" in value)
        else value
        for value in values
    ]
