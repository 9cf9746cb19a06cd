"""A fact that holds when a query returns a row, behind any SQLAlchemy URL."""

from collections.abc import Hashable
from importlib.util import find_spec
from math import ceil

from sqlalchemy import URL, Connection, create_engine, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from citizens_agent.checks.sources.base import UNREACHABLE, Count, Source, Values
from citizens_agent.checks.sources.query import Query
from citizens_agent.support.problem import Problem

# An application's URL may name an async driver. We read on a thread, with that database's plain one.
_POSTGRES = ("postgres", "postgresql", "postgresql+asyncpg", "postgresql+psycopg_async")
_PLAIN_DRIVERS = {
    "aiomysql": "pymysql",
    "asyncmy": "pymysql",
    "aioodbc": "pyodbc",
    "oracledb_async": "oracledb",
}
_NO_SUCH_OPERATOR, _NOT_ALLOWED = "42883", "42501"  # SQLSTATE


class ServerSource(Source):
    """`trust_policies`: row-level security hides none of the rows that this check asks for."""

    made_up = None  # it suits a column of any type

    def __init__(self, address: str, query: Query, *, trust_policies: bool = False) -> None:
        super().__init__()
        self.parameters = query.parameters
        self._query, self._trust_policies = query, trust_policies
        self._statement = text(_for_sqlalchemy(query))
        url = _parse_url(address)
        try:
            self._engine = create_engine(url, pool_pre_ping=True)
        except ImportError as error:
            raise Problem("no-driver", place="database", name=error.name or url.drivername) from None
        except Exception:
            raise Problem("bad-database-url", place="database") from None

    def target(self, values: Values) -> Hashable:
        url = self._engine.url
        return url.host, url.port, url.database, self._query.table, self.identity(values)

    def close_connections(self) -> None:
        self._engine.dispose()

    def forget_connections(self) -> None:
        self._engine.dispose(close=False)

    def look(self, values: Values, timeout: float, counting: bool) -> Count:
        pool = self._engine.pool
        try:
            connection = self._engine.connect()
        except DBAPIError:
            return UNREACHABLE
        try:
            with connection:  # never committed
                if self._engine.dialect.name == "postgresql":
                    connection.execution_options(postgresql_readonly=True)
                    return self._ask_postgres(connection, values, timeout, counting)
                return self._rows(connection, values, counting)
        except DBAPIError as error:
            return UNREACHABLE if error.connection_invalidated else f"query:{type(error.orig).__name__}"
        finally:
            if pool is not self._engine.pool:  # a slow read, which ended after `close_connections`
                pool.dispose()

    def _ask_postgres(self, connection: Connection, values: Values, timeout: float, counting: bool) -> Count:
        """With row_security off, a query that a policy would filter fails, and cannot pass for an absence."""
        policies_apply = self._trust_policies
        while True:
            # Just after we stop waiting, the server stops working.
            connection.exec_driver_sql(
                f"select set_config('statement_timeout', '{ceil(timeout * 1000) + 500}', true),"
                f" set_config('row_security', '{'on' if policies_apply else 'off'}', true)"
            )
            try:
                found = self._rows(connection, values, counting)
            except DBAPIError as error:
                state = getattr(error.orig, "sqlstate", None) or getattr(error.orig, "pgcode", None)
                as_text = {name: str(value) for name, value in values.items() if type(value) in (int, float)}
                if state == _NOT_ALLOWED and not policies_apply:
                    policies_apply = True
                elif state == _NO_SUCH_OPERATOR and as_text:  # text takes whatever type its column has
                    values = {**values, **as_text}
                else:
                    raise
                connection.rollback()
            else:
                may_be_hidden = policies_apply and not self._trust_policies and (counting or not found)
                return "row-security" if may_be_hidden else found

    def _rows(self, connection: Connection, values: Values, counting: bool) -> Count:
        with connection.execute(self._statement, values) as rows:
            return self._query.found_in(rows, counting=counting)


def _for_sqlalchemy(query: Query) -> str:
    """`text()` would bind `':x'` inside quotes, and miss `:id::int`. Leave it no doubt."""
    parts, start = [], 0
    for use in query.uses:
        parts += [query.sql[start : use.start()].replace(":", r"\:"), f"{use[0]} "]
        start = use.end()
    return "".join(parts) + query.sql[start:].replace(":", r"\:")


def _parse_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise Problem("bad-database-url", place="database") from None
    backend, _, driver = url.drivername.partition("+")
    if driver == "asyncpg" and "ssl" in url.query:  # its name for sslmode
        url = url.update_query_dict({"sslmode": str(url.query["ssl"])}).difference_update_query(["ssl"])
    if url.drivername in _POSTGRES:
        only_old_driver = find_spec("psycopg2") and not find_spec("psycopg")
        url = url.set(drivername="postgresql+psycopg2" if only_old_driver else "postgresql+psycopg")
    elif driver in _PLAIN_DRIVERS:
        url = url.set(drivername=f"{backend}+{_PLAIN_DRIVERS[driver]}")
    if url.drivername == "postgresql+psycopg":  # or it gives SQLAlchemy bytes from an SQL_ASCII database
        url = url.update_query_dict({"client_encoding": "utf8"})
    return url
