"""Kills, leases, full disks and damage."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from citizens_agent import Problem
from citizens_agent.cli.store_options import recover
from citizens_agent.hotz.budget import Settings, Tally
from citizens_agent.hotz.events import Reply, Resume, Stop
from citizens_agent.route import reader
from citizens_agent.route.reader import read_route
from citizens_agent.route.replay import diff, replay
from citizens_agent.store import Store, cases, reports, routes
from citizens_agent.support.i18n import Words
from postgres_server import PASSWORD
from stored_cases import OPENING, Run, budget, child, kill_after, lost_write

pytestmark = pytest.mark.slow

THREE_CALLS = (
    "run = Run(store); run.pay(True); store.sync(); run.pay(); run.case.label({'a': 1}); run.pay(True)"
)


def verdicts(path):
    route = read_route(path)
    assert diff(route.judgements, replay(route).judgements) == []
    return [judgement.verdict for judgement in route.judgements]


def leftovers(store):
    return [path.suffix for path in store.journals.iterdir() if path.is_file()]


def expire(store):
    with store.db.writing():
        store.db.run("update cases set expires = 1")


def fail(*_, **__):
    raise OSError(28, "No space left on device")


def test_a_killed_process_loses_no_call_and_counts_none_twice(store, folder, url):
    kill_after(THREE_CALLS, folder, url)
    left = {path: path.read_bytes() for path in store.journals.iterdir()}
    (part,) = store.journals.glob("*.jsonl")
    part.write_bytes(left[part] + b'{"case":"half of a li')
    part.with_suffix(".tmp").write_text("half of a route")
    store.home.draft.write_text("half of another")
    (route,) = store.recover()
    assert (verdicts(route), leftovers(store)) == (["Supported", "Contradicted", "Supported"], [])
    for path, data in left.items():  # as if killed again, just before the journal was removed
        path.write_bytes(data)
    assert (store.recover(), budget(store), reports.summary(store).total.claims) == ([], (1, 1), 3)
    assert reports.flags_after(store, 0, 9)[0].labels == {"a": 1}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_kills_at_any_moment_lose_no_call(connect, folder):
    code = """
import itertools, random, time
lost_write(store)
chance = random.Random(1)
for life in range(12):
    called, calling = os.pipe()
    if not (pid := os.fork()):
        store.recover()
        for number in itertools.count():
            run = Run(store)
            for fact in (f"a({life},{number})", f"b({life},{number})"):
                run.pay(fact=fact)
                os.write(1, f"{fact} ".encode())
                os.write(calling, b".")
                store.sync()
            run.end()
    os.close(calling)
    if life % 2:  # on a busy machine, a short life may never get as far as a call
        os.read(called, 1)
    time.sleep(chance.uniform(0.01, 0.08))
    os.kill(pid, 9), os.wait()
"""
    with child(code, folder) as process:
        returned = process.stdout.read().decode().split()
    store = connect()
    store.recover()
    saved = [j.missing[0] for path in folder.glob("routes/*") for j in read_route(path).judgements]
    assert set() < {*returned} < {*saved}
    assert (budget(store), len({*saved}), leftovers(store)) == ((len(saved), len(saved)), len(saved), [])


def test_a_claim_whose_grace_was_cut_short_is_unchecked(connect):
    store = connect()
    Run(store, replace(OPENING, settings=Settings(grace=60))).pay()
    store.buffer.abandon()
    assert (verdicts(*connect().recover()), budget(store)) == (["Unchecked"], (0, 0))


def test_a_recovery_that_fails_is_done_again(connect, monkeypatch):
    store = connect()
    Run(store).pay()
    store.buffer.abandon()
    with monkeypatch.context() as full_disk:
        full_disk.setattr(routes.os, "fsync", fail)
        assert "No space" in str(*store.recover())
    assert (verdicts(*store.recover()), leftovers(store)) == (["Contradicted"], [])


def test_a_recovery_that_loses_its_database_leaves_no_case_waiting(connect, monkeypatch):
    store = connect()
    Run(store).pay()
    store.buffer.abandon()
    with monkeypatch.context() as outage:
        outage.setattr(routes, "ending", lambda _: outage.setattr(store.db, "_begin", fail) or [])
        with pytest.raises(Problem):
            store.recover()
    assert (verdicts(*store.recover()), leftovers(store)) == (["Contradicted"], [])


def test_a_case_past_the_size_limit_of_a_route_is_saved_counted_and_replayed(connect, monkeypatch, cli):
    monkeypatch.setattr(reader, "MAX_BYTES", 100)
    store = connect()
    flag = Run(store).pay()
    store.buffer.abandon()
    (route,) = store.recover()
    store.answer(flag, Reply.DISMISS)
    assert [event["kind"] for event in json.loads(route.read_bytes())["events"]] == ["claim", "end", "answer"]
    assert (cli("replay", route).status, cli("replay", shutil.copy(route, "copy.json")).status) == (0, 2)
    assert (store.recover(), budget(store)) == ([], (1, 0))


def test_another_machine_recovers_by_the_lease_and_gives_way_if_the_process_returns(
    connect, postgres_url, tmp_path
):
    here, there = connect(postgres_url), connect(postgres_url, tmp_path / "there")
    run = Run(here, replace(OPENING, settings=Settings(grace=60)))
    run.pay(True), run.pay(fact="paid")
    here.sync()
    assert there.recover() == []
    expire(here)
    assert connect(postgres_url).recover() == []  # this machine can see that it is alive
    assert verdicts(*there.recover()) == ["Supported", "Unchecked"]
    run.pay(True, fact="paid")
    assert verdicts(run.end()) == ["Supported", "Contradicted", "Supported"]
    assert (reports.summary(there).total, budget(there)) == (reports.Counts(claims=3, shown=1), (1, 1))


def test_a_process_renews_its_lease(connect, postgres_url, tmp_path, monkeypatch):
    here, there = connect(postgres_url), connect(postgres_url, tmp_path / "there")
    Run(here).pay()
    here.sync()
    later = cases.time.time() + 2 * cases.LEASE
    monkeypatch.setattr(cases.time, "time", lambda: later)
    here.sync()
    assert there.recover() == []


def test_an_answer_given_elsewhere_reaches_the_route_later(connect, postgres_url):
    here = connect(postgres_url)
    flag, route = lost_write(here)
    connect(postgres_url, None).answer(flag, Reply.DISMISS)
    here.recover()
    assert replay(read_route(route)).tally == here.record.tally() == Tally(1, 0)


def test_a_joined_case_ends_when_it_has_been_idle(store):
    run = Run(store, key="session")
    with run.turn():
        run.pay()
    assert store.recover() == []
    expire(store)
    assert (verdicts(*store.recover()), budget(store)) == (["Contradicted"], (1, 1))


def test_a_dropped_connection_is_made_again(connect, postgres_url, server):
    store = connect(postgres_url)
    others = "from pg_stat_activity where backend_type = 'client backend' and pid != pg_backend_pid()"
    server.execute(f"select pg_terminate_backend(pid, 5000) {others}")
    lost_write(store)
    assert budget(store) == (1, 1)


@pytest.mark.parametrize(
    "mistake",
    [
        "postgresql://clerk:hunter2@127.0.0.1:{port}/postgres",
        "postgresql+psycopg://clerk@127.0.0.1:{port}/postgres?password=hunter2",
        "postgresql://clerk:hunter2%zz@127.0.0.1:{port}/postgres",
        "postgresql://clerk:hunter2@127.0.0.1:{port}/postgres?hunter2=1",
        "postgres:/clerk:hunter2@127.0.0.1:{port}/postgres",
        "host=127.0.0.1 password=hunter2",
    ],
)
def test_no_message_holds_the_password(server, mistake):
    with pytest.raises(Problem) as raised:
        Store.existing(mistake.format(port=server.info.port))
    assert PASSWORD[:7] not in f"{raised.value} {raised.value.as_json()}"


def test_a_stop_on_a_full_disk_holds_everywhere_until_it_is_saved(connect, monkeypatch):
    store, other = connect(), connect()
    with monkeypatch.context() as full_disk:
        full_disk.setattr(type(store.db), "set", fail)
        with pytest.raises(Problem, match="No space"):
            store.act(Stop())
        with pytest.raises(Problem):
            other.sync()
        assert [each.record.stopped for each in (store, other, connect())] == [True] * 3
    other.sync()
    assert (connect().record.stopped, (store.folder / "stopped").exists()) == (True, False)
    other.act(Resume())
    store.sync()
    assert not store.record.stopped


def test_a_case_that_could_not_be_saved_is_saved_later(connect, monkeypatch):
    store = connect()
    run = Run(store)
    run.pay()
    with monkeypatch.context() as full_disk:
        full_disk.setattr(routes.os, "fsync", fail)
        with pytest.raises(Problem, match="No space"):
            run.end()
    assert (run.case.route, budget(store)) == (None, (0, 0))
    store.sync()
    assert (verdicts(run.case.route), budget(store), leftovers(store)) == (["Contradicted"], (1, 1), [])


def test_a_damaged_journal_is_kept_and_reported_once(connect):
    store = connect()
    run = Run(store)
    run.pay(), run.pay()
    store.buffer.abandon()
    (part,) = store.journals.glob("*.jsonl")
    damaged = part.read_bytes().replace(b'"n":2', b'"n":?')
    part.write_bytes(damaged)
    problem, route = store.recover()
    assert (f"{part}: line 3 is damaged" in str(problem), verdicts(route)) == (True, ["Contradicted"])
    assert (part.with_suffix(".damaged").read_bytes(), store.recover()) == (damaged, [])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"not a database" * 99, "damaged"),
        (lambda data: data[:5000], "damaged"),
        ("update meta set value = '99' where name = 'version'", "newer release"),
        ("drop table meta", "not a store"),
        ("update meta set value = '{' where name = 'owner'", "damaged"),
    ],
)
def test_a_damaged_store_gets_one_message_and_is_never_overwritten(connect, folder, damage, message):
    store = connect()
    store.act(Stop())
    store.close()
    path = folder / "store.sqlite"
    if callable(damage):
        path.write_bytes(damage(path.read_bytes()))
    else:
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(damage)
    damaged = path.read_bytes()
    with pytest.raises(Problem, match=rf"store\.sqlite: .*{message}"):
        connect()
    assert path.read_bytes() == damaged


def test_a_command_that_recovers_a_case_leaves_a_notice(store, folder, url, cli):
    kill_after(THREE_CALLS, folder, url)
    recover(Words(), store)
    [notice] = cli("status --json --store", url or folder).json["notices"]
    assert notice["text"].startswith("A case was cut short in an earlier run.")
