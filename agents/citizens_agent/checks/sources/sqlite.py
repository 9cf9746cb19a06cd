"""A fact that holds when a query of an SQLite file returns a row."""

import os
import re
import sqlite3
import time
from collections.abc import Hashable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path, PurePath
from urllib.parse import quote

from citizens_agent.checks.sources.base import LOCKED, SLOW, Count, Source, Value, Values
from citizens_agent.checks.sources.query import Query

_REASONS = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_INTERRUPT: SLOW,
    sqlite3.SQLITE_CANTOPEN: "no-database",
    sqlite3.SQLITE_NOTADB: "nonsense",
    sqlite3.SQLITE_CORRUPT: "nonsense",
}
# To read a database in WAL mode, SQLite must find or make a file beside it.
_CANNOT_SHARE = (sqlite3.SQLITE_READONLY_DIRECTORY, sqlite3.SQLITE_READONLY_CANTINIT)
_STEPS_PER_GLANCE = 20_000  # of SQLite's machine, between two looks at the clock
_MOST_IDLE = 8
_EQUALS = re.compile(r"(?<![!<>=])==?\s*:([^\W\d]\w*)\b(?!\s*(?:[-+*/%|&<>]|collate\b))", re.IGNORECASE)
_RESPELLED = re.compile(
    r"(?P<uuid>[0-9a-fA-F]{8}(?:-?[0-9a-fA-F]{4}){3}-?[0-9a-fA-F]{12})"
    r"|(?P<time>\d{4}-\d\d-\d\d[ T]\d\d:\d\d.*)"
    r"|(?P<number>0|-?[1-9][0-9]{0,17})"
)
_OTHER_SPELLINGS = 3


class SQLiteSource(Source):
    made_up = None
    may_hang = False  # SQLite keeps to a time limit by itself

    def __init__(self, path: Path, query: Query) -> None:
        super().__init__()
        self.parameters = query.parameters
        self._path, self._query = path.absolute(), query
        self._wal = f"{os.path.realpath(path)}-wal"
        self._sql, self._respelled = _with_other_spellings(query)
        self._idle: list[tuple[sqlite3.Connection, int, float]] = []  # with its file's inode, and its timeout

    def target(self, values: Values) -> Hashable:
        return self._path, self._query.table, self.identity(values)

    def look(self, values: Values, timeout: float, counting: bool) -> Count:
        deadline = time.monotonic() + timeout
        try:
            inode = self._path.stat().st_ino
            connection = self._connection(inode, timeout)
        except (OSError, sqlite3.Error):
            return "no-database"
        keep = False
        try:
            connection.set_progress_handler(lambda: time.monotonic() > deadline, _STEPS_PER_GLANCE)
            with closing(connection.execute(*self._bound(values))) as rows:  # or it would keep its read lock
                found = self._query.found_in(rows, counting=counting)
            # In WAL mode even an idle connection holds a lock, which blocks the owner's exclusive work.
            keep = not os.access(self._wal, os.F_OK)
            return found
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) in _CANNOT_SHARE:
                return "folder-read-only"
            primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            return _REASONS.get(primary_code) or f"query:{self._cause(connection, error)}"
        finally:
            if keep and len(self._idle) < _MOST_IDLE:
                self._idle.append((connection, inode, timeout))
            else:
                connection.close()

    def close_connections(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop()[0].close()

    def forget_connections(self) -> None:
        self._idle = []

    def _connection(self, inode: int, timeout: float) -> sqlite3.Connection:
        with suppress(IndexError):
            connection, *opened = self._idle.pop()
            if opened == [inode, timeout]:
                return connection
            connection.close()  # as when the file was replaced
        return sqlite3.connect(read_only_uri(self._path), uri=True, timeout=timeout, check_same_thread=False)

    def _bound(self, values: Values) -> tuple[str, Values]:
        others = {name: found for name in self._respelled if (found := _other_spellings(values[name]))}
        if not others:
            return self._query.sql, values
        bound = dict(values)
        for name in self._respelled:
            spellings = others.get(name) or [values[name]] * _OTHER_SPELLINGS
            bound.update((f"{name}__{n}", spelling) for n, spelling in enumerate(spellings))
        return self._sql, bound

    def _cause(self, connection: sqlite3.Connection, error: sqlite3.Error) -> str:
        """An error from running the query may quote a row. One from only compiling it can quote no more than
        the query, and names the table or column at fault."""
        try:
            connection.execute(f"explain {self._query.sql}", dict.fromkeys(self.parameters)).close()
        except sqlite3.Error as in_the_query:
            return str(in_the_query)
        return getattr(error, "sqlite_errorname", type(error).__name__)


def read_only_uri(path: PurePath) -> str:
    """With an empty authority, since SQLite refuses the server of a UNC path as one."""
    text = quote(path.as_posix(), safe="/:", errors="surrogateescape")
    return f"file:///{text.removeprefix('/')}?mode=ro"


def _with_other_spellings(query: Query) -> tuple[str, tuple[str, ...]]:
    """`= :id` as `in (:id, :id__0, …)`. Each writer spells a UUID or a time in its own way."""
    sql, found = query.sql, list(_EQUALS.finditer(query.code))
    for use in reversed(found):
        others = ", ".join(f":{use[1]}__{n}" for n in range(_OTHER_SPELLINGS))
        sql = f"{sql[: use.start()]} in (:{use[1]}, {others}){sql[use.end() :]}"
    return sql, tuple(dict.fromkeys(use[1] for use in found))


def _other_spellings(value: Value) -> list[Value] | None:
    if not (isinstance(value, str) and (kind := _RESPELLED.fullmatch(value))):
        return None
    if kind["number"]:  # as a pattern or a command line gives it
        return [int(value)] * _OTHER_SPELLINGS
    if kind["uuid"]:
        digits = value.replace("-", "").lower()
        dashed = "-".join((digits[:8], digits[8:12], digits[12:16], digits[16:20], digits[20:]))
        return [digits, dashed, dashed.upper()]
    try:
        moment = datetime.fromisoformat(value)
    except ValueError:
        return None
    # SQLAlchemy's, which drops the time zone; the sqlite3 module's; ISO 8601.
    return [moment.replace(tzinfo=None).isoformat(" ", "microseconds"), str(moment), moment.isoformat()]
