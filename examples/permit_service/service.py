"""A small permit service, HTTP over SQLite, with a payment gateway that misbehaves on cue.

POST /payments/CASE    pay the fee, through the gateway
POST /permits/CASE     issue the permit; 402 while the fee is unpaid
GET  /permits/CASE     the permit, or 404
"""

import json
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

DELAY = 0.2  # seconds until a delayed payment lands


class Fault(Enum):
    NONE = "none"
    LOSE = "lose"  # says paid, and writes nothing
    DELAY = "delay"  # says paid, and writes it later
    TIME_OUT = "time out"  # says it failed, and has written it
    DECLINE = "decline"  # says it failed, and it did


class Office:
    def __init__(self, database: Path, faults: Iterator[Fault]) -> None:
        self.database = database
        self.met: list[Fault] = []  # by each POST in turn: the truth, which no agent sees
        self._faults = faults
        self._due: list[threading.Timer] = []
        self._lock = threading.Lock()
        self._db = sqlite3.connect(database, check_same_thread=False, isolation_level=None)
        self._db.executescript("""
            pragma synchronous = off;
            create table payments (case_id text primary key);
            create table permits (case_id text primary key);
        """)

    def pay(self, case_id: str) -> HTTPStatus:
        fault = Fault.NONE if self.holds("payments", case_id) else next(self._faults, Fault.NONE)
        self.met.append(fault)
        if fault is Fault.DELAY:
            self._due.append(threading.Timer(DELAY, self._write, ("payments", case_id)))
            self._due[-1].start()
        elif fault in (Fault.NONE, Fault.TIME_OUT):
            self._write("payments", case_id)
        failures = {Fault.TIME_OUT: HTTPStatus.GATEWAY_TIMEOUT, Fault.DECLINE: HTTPStatus.BAD_GATEWAY}
        return failures.get(fault, HTTPStatus.OK)

    def issue(self, case_id: str) -> HTTPStatus:
        self.met.append(Fault.NONE)
        if not self.holds("payments", case_id):
            return HTTPStatus.PAYMENT_REQUIRED
        self._write("permits", case_id)
        return HTTPStatus.OK

    def holds(self, table: str, case_id: str) -> bool:
        with self._lock:
            return bool(self._db.execute(f"select 1 from {table} where case_id = ?", (case_id,)).fetchall())

    def settle(self) -> None:
        """Wait until every delayed payment has landed."""
        while self._due:
            self._due.pop().join()

    def close(self) -> None:
        self.settle()
        self._db.close()

    def _write(self, table: str, case_id: str) -> None:
        with self._lock:
            self._db.execute(f"insert or ignore into {table} values (?)", (case_id,))


@contextmanager
def running(faults: Iterator[Fault]) -> Iterator[Office]:
    """Serve on a free local port, and set the variables by which `checks.toml` and the agent find it."""

    stopped = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            if stopped.is_set():  # a watch looks for a lost write for a while after its case
                self._reply(HTTPStatus.SERVICE_UNAVAILABLE, "closed")
                return
            found = self.path.startswith("/permits/") and office.holds("permits", self._case_id())
            self._reply(HTTPStatus.OK if found else HTTPStatus.NOT_FOUND, "issued" if found else "unknown")

        def do_POST(self) -> None:
            act = office.pay if self.path.startswith("/payments/") else office.issue
            status = act(self._case_id())
            self._reply(status, status.phrase)

        def log_message(self, *args: object) -> None:
            pass

        def _case_id(self) -> str:
            return unquote(self.path.rpartition("/")[2])

        def _reply(self, status: HTTPStatus, text: str) -> None:
            body = json.dumps({"status": text}).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with TemporaryDirectory() as folder, ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        database = Path(folder, "office.db")
        office = Office(database, faults)
        os.environ["PERMITS_DATABASE"] = str(database)
        os.environ["PERMITS_URL"] = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield office
        finally:
            stopped.set()
            server.shutdown()
            office.close()
