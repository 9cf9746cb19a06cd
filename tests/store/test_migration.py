"""A folder of the first release."""

import shutil
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from citizens_agent import Problem
from citizens_agent.hotz.events import Resume
from citizens_agent.store import reports
from stored_cases import budget

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[1] / "frozen" / "release-1" / "watch-folder"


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
