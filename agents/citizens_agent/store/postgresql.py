"""A store on a server. A server that is frozen keeps its socket open, so every wait for it has a limit."""

import os
import threading
import time
from collections.abc import Generator
from contextlib import suppress
from math import ceil
from typing import Any

from citizens_agent.store.database import BRIEFLY, WAIT, Database, Prepare
from citizens_agent.store.location import postgresql_url, without_login
from citizens_agent.support.problem import Problem, excerpt

_SCHEMA = "citizens_agent"
_WRITERS_LOCK = 4849545
_LOCK_NOT_AVAILABLE = "55P03"

_inherited: list[object] = []  # in a forked child: connections that only the parent may end


class PostgreSQL(Database):
    serial_key = "bigint generated always as identity primary key"
    is_local = False

    def __init__(self, url: str, prepare: Prepare) -> None:
        super().__init__(without_login(url), prepare)
        self._url = postgresql_url(url)
        try:
            import psycopg
        except ImportError:
            raise Problem("store-needs-driver", file=self.name) from None
        self._errors = psycopg.Error
        self._answer_within: float = WAIT

    def tables(self) -> list[str]:
        return [
            name for (name,) in self.rows("select tablename from pg_tables where schemaname = ?", _SCHEMA)
        ]

    def make_room(self) -> None:
        with self.writing():
            # "if not exists" would need the right to create one, even where an administrator has done so.
            if not self.row("select 1 from pg_namespace where nspname = ?", _SCHEMA):
                self.run(f"create schema {_SCHEMA}")

    def revision(self) -> str:
        return str(self.row("select txid_current_snapshot()::text")[0])

    def check_pages(self) -> None:
        """The server looks after its own."""

    def before_fork(self) -> None:
        """It takes no lock, since the thread that holds it may be waiting for the server."""

    def after_fork(self, *, child: bool) -> None:
        if not child:
            return
        self.lock = threading.RLock()
        if self._connection is not None:
            _inherited.append(self._connection)
            with suppress(self._errors, OSError):
                os.close(self._connection.fileno())
        self._connection = None

    def _begin(self, write: bool, wait: float) -> None:
        """Each setting lasts one transaction, so a pooler may stand between. A frozen writer is cut off."""
        wait = max(wait, BRIEFLY)
        settings = (
            f"set local search_path = {_SCHEMA}; set local lock_timeout = {int(wait * 1000)};"
            " set local idle_in_transaction_session_timeout = '60s'"
        )
        begin = (
            f"begin isolation level read committed; {settings}; select pg_advisory_xact_lock({_WRITERS_LOCK})"
            if write
            else f"begin isolation level repeatable read read only; {settings}"
        )
        self._answer_within = 1.5 * wait
        if self._connection is not None:
            try:
                self._connection.execute(begin)
            except self._errors:
                if not self._connection.closed:  # else the server restarted, or dropped an idle connection
                    raise
                self.close()
        if self._connection is None:
            self._connection = self._connect(wait)
            self._connection.execute(begin)
        self._answer_within = 6 * wait

    def _connect(self, wait: float) -> Any:
        import psycopg
        from psycopg.conninfo import conninfo_to_dict

        in_time = self._in_time

        class Connection(psycopg.Connection[Any]):
            def wait(self, gen: Any, *args: Any, **options: Any) -> Any:
                return super().wait(in_time(gen), *args, **options)

        try:
            given: dict[str, Any] = conninfo_to_dict(self._url)
            settings = {"connect_timeout": ceil(wait), **given, "client_encoding": "utf8"}
            return Connection.connect(autocommit=True, prepare_threshold=None, **settings)
        except (psycopg.Error, ValueError) as error:
            # The driver's own text may quote the URL, or a part of the password that it took for a host.
            refused = "authentication failed" in str(error) or "no password" in str(error)
            raise Problem("store-login" if refused else "store-unreachable", file=self.name) from None

    def _in_time(self, exchange: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """The driver resumes an exchange several times a second, with nothing if the server is silent."""
        heard, ready = time.monotonic(), None
        try:
            while True:
                if ready := (yield exchange.send(ready)):
                    heard = time.monotonic()
                elif time.monotonic() > heard + self._answer_within:
                    raise self._errors
        except StopIteration as done:
            return done.value

    def _dialect(self, sql: str) -> str:
        return sql.replace("%", "%%").replace("?", "%s")

    def _problem(self, error: Any) -> Problem:
        if error.sqlstate == _LOCK_NOT_AVAILABLE:
            return Problem("store-busy", file=self.name)
        if error.sqlstate is None:
            return Problem("store-unreachable", file=self.name)
        return Problem("store-failed", file=self.name, detail=excerpt(error.diag.message_primary))
