"""A folder of the first release."""

import shutil
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from citizens_agent import Problem
from citizens_agent.hotz.events import Resume, Stop, SwitchRule
from citizens_agent.store import reports
from stored_cases import budget

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[1] / "frozen" / "release-1" / "watch-folder"
RELEASE_1_1 = RELEASED.parents[1] / "release-1.1"


@pytest.fixture(autouse=True)
def released(folder):
    shutil.copytree(RELEASED, folder)


def test_it_migrates_whole_and_once(connect, url, folder):
    store = connect(url)
    assert (store.record.stopped, len(store.recover()), budget(store)) == (True, 1, (9, 7))
    summary = reports.summary(store)
    assert (summary.cases_by_day, summary.total.shown, summary.total.withheld) == ({"2026-12-25": 6}, 6, 3)
    answers = [flag.answer for flag in reports.flags_after(store, 0, 99) if flag.answer]
    assert answers == ["dismiss", "dismiss", "uphold"]
    store.act(Resume())
    again = connect(url)
    assert (again.record.stopped, again.recover(), budget(again)) == (False, [], (9, 7))
    for path in (*RELEASED.glob("routes/*"), RELEASED / "budget.json"):
        assert (folder / path.relative_to(RELEASED)).read_bytes() == path.read_bytes()


@pytest.mark.parametrize(("step", "calls"), [("cases.end", 3), ("notices.add", 0)])
def test_a_migration_that_is_killed_can_be_run_again(connect, folder, step, calls):
    """It is killed inside a transaction: that of the second batch of routes, or the last."""
    code = f"""
import pathlib, sys
from citizens_agent.store import Store, migration
works = [migration.{step}] * {calls}
def work(*args, **named):
    return works.pop()(*args, **named) if works else input("waiting\\n")
migration._BATCH, migration.{step} = 2, work
Store(pathlib.Path(sys.argv[1]))
"""
    with subprocess.Popen([sys.executable, "-c", code, folder], stdin=PIPE, stdout=PIPE) as process:
        assert process.stdout.readline().strip() == b"waiting"
        process.kill()
    store = connect()
    assert (store.record.stopped, budget(store), reports.summary(store).total.shown) == (True, (9, 7), 6)


def test_a_budget_that_was_started_afresh_stays_so(connect, folder):
    (folder / "budget.json").unlink()
    store = connect()
    assert (budget(store), len(reports.flags_after(store, 0, 99))) == ((0, 0), 8)


def test_a_damaged_route_keeps_its_count(connect, folder):
    (folder / "routes" / "20261225-171245-932668-b90109.json").write_text("{")
    assert budget(connect()) == (9, 7)


@pytest.mark.parametrize("damage", ["", "{", '{"format": "citizens-agent/budget", "version": 2}'])
def test_a_damaged_budget_stops_the_migration_until_it_is_mended(connect, folder, damage):
    (folder / "budget.json").write_text(damage)
    with pytest.raises(Problem, match=r"budget\.json"):
        connect()
    assert (folder / "budget.json").read_text() == damage
    shutil.copy(RELEASED / "budget.json", folder)
    assert budget(connect()) == (9, 7)


def test_a_damaged_old_journal_is_left_as_it_is(connect, folder):
    (journal,) = folder.glob("journals/*.jsonl")
    journal.write_text("[]\n")
    assert (journal.name in str(*connect().recover()), journal.read_text()) == (True, "[]\n")


def listed(cli, *where):
    return [
        (flag["tool"], flag["shown"], flag["answer"]) for flag in cli("flags --json --store", *where).json
    ]


def test_the_hooks_store_of_release_1_1_opens_whole(tmp_path, cli):
    folder = shutil.copytree(RELEASE_1_1 / "hook-folder", tmp_path / "hooks")
    flags = cli("flags --json --store", folder).json
    assert [(flag["shown"], flag["quote"], flag["labels"]["client"]) for flag in flags] == [
        (True, None, "claude-code"),
        (True, "I created one-b.py.", "claude-code"),
        (True, None, "claude-code"),
    ]
    status = cli("status --json --store", folder).json
    assert (status["cases"], status["claims"], status["accounts"]["shared"]["unanswered"]) == (2, 5, 2)


def test_a_postgresql_store_of_release_1_1_opens_whole(postgres_url, server, start, cli, folder):
    shutil.rmtree(folder)
    server.execute((RELEASE_1_1 / "postgresql.sql").read_text("utf-8") + "reset all;")
    before = [("pay_fee", True, "uphold"), ("pay_fee", True, None), ("pay_fee", True, "dismiss")]
    assert listed(cli, postgres_url) == [*before, ("pay_fee", True, None)]
    watch = start(postgres_url)
    with watch.join("chat-1") as case:
        case.end()
    status = cli("status --json --store", postgres_url).json
    assert (watch.status, status["open_cases"], status["broken_checks"]) == ("stopped", 0, ["sent"])
    shared = status["accounts"]["shared"]
    assert (shared["raised"], shared["precision"], shared["unanswered"]) == (3, 0.5, 1)


def test_moving_to_postgresql_keeps_what_was_switched_off(connect, postgres_url):
    old = connect()
    old.act(Stop()), old.act(SwitchRule("supported", on=False))
    record = connect(postgres_url).record
    assert (record.stopped, record.rules_off) == (True, {"supported"})


def test_an_old_budget_is_read_only_once(connect, folder):
    first = connect()
    first.close()
    (folder / "store.sqlite").unlink()
    again = connect()
    assert (first.record.stopped, again.record.stopped, again.record_was_lost) == (True, False, True)
    assert again.record.tallies == {}
