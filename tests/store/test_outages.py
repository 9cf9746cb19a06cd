"""A whole watch while its store is locked, frozen, full or away."""

import os
import signal
import sqlite3
import sys
import threading
from contextlib import ExitStack, closing, contextmanager

import pytest

from citizens_agent import Problem
from citizens_agent.hotz.events import Stop
from citizens_agent.store import buffer, cases, database, reports
from citizens_agent.store.postgresql import PostgreSQL
from mcp_client import until
from stored_cases import child, pay

pytestmark = pytest.mark.slow
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it uses signals and limits")

# With this limit no file can grow, as on a full disk, though an empty one can still be made.
ON_A_FULL_DISK = """
import resource
from citizens_agent import Watch
facts = {"paid": lambda n: n in LEDGER}
watch = Watch({"tools": {"pay": ["paid"]}}, facts=facts, folder=store.folder, grace=0)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, -1))
for n in (1, 2, -3):
    with watch.case():
        pay(watch, n)
"""


@contextmanager
def locked(folder):
    with closing(sqlite3.connect(folder / "store.sqlite", isolation_level=None)) as other:
        other.execute("begin immediate")
        yield


def cases_of(watch, *numbers):
    for n in numbers:
        with watch.case() as case:
            pay(watch, n)
    return case


def counted(store):
    found = reports.summary(store)
    return sum(found.cases_by_day.values()), found.open_cases, found.total.shown, found.is_healthy


def note_threads(monkeypatch, owner, name):
    """The threads that call this method from now on."""
    threads, method = set(), getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: threads.add(threading.current_thread()) or method(*args))
    return threads


def test_a_locked_store_holds_up_no_case_and_memory_stays_bounded(start, connect, folder, monkeypatch, cli):
    monkeypatch.setattr(buffer, "MOST_WAITING", 10)
    shown = []
    watch, owner = start(on_flag=shown.append), connect()
    ours = watch._state.store
    waiters = note_threads(monkeypatch, ours.db, "_pause")
    with locked(folder):
        with watch.case():
            pay(watch, -1)
            watch._state.notices.tell("saved-again")
            assert cases_of(watch, *range(-10, -1), *range(1, 10)).route.exists()
            until(lambda: len(ours.buffer.open) == 1)
        result = cli("status --json")
        assert (result.status, result.json["unsaved"], len(shown)) == (1, True, 10)
        assert threading.current_thread() not in waiters
    until(lambda: counted(owner) == (19, 0, 10, True))
    assert [flag.delivered for flag in reports.flags_after(owner, 0, 99)] == [True] * 10
    assert len(shown) == 10


def test_a_stop_holds_while_the_store_is_locked(start, connect, folder):
    watch, owner = start(), connect()
    with locked(folder):
        with pytest.raises(Problem, match="locked"), owner.db.within(0):
            owner.act(Stop())
        assert cases_of(watch, -1).judgements[0].rule == "stopped"


def test_a_joined_case_is_recorded_while_the_store_is_locked(start, connect, folder, monkeypatch):
    monkeypatch.setattr(database, "BRIEFLY", 0.05)
    watch = start()
    with watch.join("chat") as case:
        pay(watch, 1)
        with locked(folder):
            pay(watch, -1)
            with watch.join("chat") as again:
                pay(watch, -2)
    assert [len(each.flags) for each in (case, again)] == [1, 1]
    until(lambda: counted(connect()) == (3, 1, 2, True))


def test_a_shared_case_that_could_not_be_ended_is_ended_later(start, connect, folder, monkeypatch):
    monkeypatch.setattr(database, "BRIEFLY", 0.05)
    monkeypatch.setattr(cases, "LEASE", 0)
    watch, owner = start(), connect()
    with watch.case(), ExitStack() as outage:  # the first keeps this process's journal alive
        with watch.case() as case:
            pay(watch, -1)
            case.share()
            outage.enter_context(locked(folder))
        outage.close()
        assert watch.status == "watching"
        owner.recover()
        assert counted(owner) == (2, 1, 1, True)


@posix_only
def test_a_frozen_server_holds_up_no_case_and_is_left_behind(start, connect, postgres_url, monkeypatch):
    watch, owner = start(postgres_url), connect(postgres_url)
    db = watch._state.store.db
    with db.reading():
        (backend,) = db.row("select pg_backend_pid()")
    callers = note_threads(monkeypatch, db, "_begin")
    with db.lock:
        os.kill(backend, signal.SIGSTOP)
    try:
        cases_of(watch, 1, -2)
        until(lambda: counted(owner) == (2, 0, 1, True))
    finally:
        os.kill(backend, signal.SIGCONT)
    assert threading.current_thread() not in callers


def test_a_watch_starts_stopped_while_its_server_is_away(start, connect, postgres_url, monkeypatch):
    def refuse(*_):
        raise Problem("store-unreachable")

    owner, notices = connect(postgres_url), []
    owner.act(Stop())
    with monkeypatch.context() as outage:
        outage.setattr(PostgreSQL, "_connect", refuse)
        watch = start(postgres_url, on_notice=notices.append)
        assert cases_of(watch, -1).judgements[0].rule == "stopped"
        until(lambda: "trouble" in [notice.kind for notice in notices])
    until(lambda: notices[-1].kind == "saved-again")
    assert reports.summary(owner).total.withheld == 1


@posix_only
@pytest.mark.parametrize(
    ("then", "status", "flags"),
    [
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))", 0, 1),
        ("", 1, 0),
        ("os.kill(os.getpid(), 9)", 1, 0),
    ],
)
def test_what_a_full_disk_kept_out_is_saved_at_exit_or_reported_lost(folder, cli, then, status, flags):
    with child(ON_A_FULL_DISK + then, folder) as process:
        process.wait()
    for _ in range(2):
        result = cli("status --json")
        assert (result.status, result.json["shown"], bool(result.json["lost"])) == (
            status,
            flags,
            bool(status),
        )
    assert ("were lost" in cli("status").out) == bool(status)


@posix_only
def test_a_journal_is_mended_once_the_disk_has_room_though_the_store_is_locked(folder, cli):
    more = """
import sqlite3
resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))
with watch._state.store.db.lock:
    other = sqlite3.connect(store.folder / "store.sqlite", 30)
    other.execute("begin immediate")
watch.status
os.kill(os.getpid(), 9)
"""
    with child(ON_A_FULL_DISK + more, folder) as process:
        process.wait()
    result = cli("status --json")
    assert (result.status, result.json["claims"], result.json["shown"]) == (0, 3, 1)


@posix_only
def test_with_no_disk_either_the_cases_without_a_flag_are_dropped_first(folder, cli):
    more = """
from citizens_agent.store import buffer
buffer.MOST_WAITING, buffer.MOST_WITH_NO_DISK = 1, 20
for n in range(4, 30):
    with watch.case():
        pay(watch, n)
watch.status
print(len(watch._state.store.buffer.open))
resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))
"""
    with child(ON_A_FULL_DISK + more, folder) as process:
        assert int(process.stdout.read()) <= 10
    result = cli("status --json")
    assert (result.status, result.json["shown"], bool(result.json["lost"])) == (1, 1, True)
