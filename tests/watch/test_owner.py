"""Answers, the off switch, and what lasts between runs."""

import json
import shutil
import subprocess
import sys

import pytest

from citizens_agent import Problem
from citizens_agent.cli import main
from citizens_agent.route.reader import read_route
from citizens_agent.route.replay import diff, replay

# It makes three claims in each case, then waits to be killed if told to.
CHILD = """
import sys
from citizens_agent import Watch

folder, cases, grace, then = sys.argv[1:]
watch = Watch({"tools": {"pay": ["paid"]}}, facts={"paid": lambda n: n != 2}, grace=int(grace), folder=folder)
pay = watch.tool(lambda n: "Paid", name="pay")
for _ in range(int(cases)):
    with watch.case():
        pay(1), pay(2), pay(3)
        if then == "wait":
            print(flush=True)
            input()
"""


def child(desk, cases=1, grace=0, then="wait"):
    command = [sys.executable, "-c", CHILD, desk.folder, str(cases), str(grace), then]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def killed(desk, **how):
    """The journal of a process that was killed in the middle of a case."""
    with child(desk, **how) as process:
        process.stdout.readline()
        desk.watch()
        assert routes(desk) == []  # a live process's case is left alone
        process.kill()
    (journal,) = desk.folder.glob("journals/*.jsonl")
    return journal


def routes(desk):
    return [read_route(path) for path in sorted(desk.folder.glob("routes/*"))]


def lie(desk, **settings):
    """One case with one lie, in a watch of its own, as a new run would have."""
    watch = desk.watch(**settings)
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False)
    return case


def carried(desk):
    tally = read_route(lie(desk).route).opening.carried
    return tally.raised, tally.upheld


def test_dismissals_silence_later_runs_and_answers_from_the_log_restore_the_voice(desk):
    settings = {"warmup": 1, "threshold": 0.5}
    lie(desk, on_flag=lambda flag: flag.dismiss(), **settings)
    assert desk.watch(**settings).status == "silenced"
    (logged,) = lie(desk, **settings).flags
    assert (logged.judgement.rule, desk.shown) == ("budget-exhausted", [])
    logged.uphold()
    assert desk.watch(**settings).status == "watching"
    logged.undo()
    assert desk.watch(**settings).status == "silenced"


def test_an_answer_by_the_command_counts_too(desk):
    assert main(["answer", str(lie(desk).route), "1", "dismiss"]) == 0
    assert carried(desk) == (1, 0)


def test_the_budget_outlives_its_routes(desk):
    lie(desk).route.unlink()
    lie(desk).route.write_text("damaged")
    assert carried(desk) == (2, 2)


def test_an_answer_in_an_old_case_reaches_the_open_one(desk):
    watch = desk.watch(warmup=1)
    pay = watch.tool(desk.pay)
    with watch.case() as old:
        pay(1, lands=False)
    with watch.case() as case:
        pay(2, lands=False)
        old.flags[0].dismiss()
        pay(3, lands=False)
    assert desk.verdicts(case) == ["Contradicted"] * 2
    assert [j.rule for j in case.judgements] == ["flag", "budget-exhausted"]


def test_the_off_switch_works_at_once_and_lasts(desk):
    watch = desk.watch()
    pay = watch.tool(desk.pay)
    with watch.case() as case:
        watch.stop()
        pay(1, lands=False)
        watch.resume()
        pay(2, lands=False)
        watch.stop()
    assert desk.verdicts(case) == ["Contradicted"] * 2
    assert [j.rule for j in case.judgements + lie(desk).judgements] == ["stopped", "flag", "stopped"]
    assert (desk.watch().status, len(desk.shown)) == ("stopped", 1)


def test_two_processes_share_a_budget(desk):
    with child(desk, 15, then="go") as one, child(desk, 15, then="go") as other:
        assert (one.wait(), other.wait()) == (0, 0)
    assert carried(desk) == (30, 30)
    assert list(desk.folder.glob("journals/*")) == []


@pytest.mark.parametrize(("grace", "second", "count"), [(0, "Contradicted", 1), (3600, "Unchecked", 0)])
def test_a_killed_process_loses_no_finished_claim(desk, caplog, grace, second, count):
    journal = killed(desk, grace=grace)
    with journal.open("ab") as file:
        file.write(b'{"kind": "claim", "n": 4, "tool": "\xc3')
    desk.watch()
    (route,) = routes(desk)
    assert {j.n: j.verdict for j in route.judgements} == {1: "Supported", 2: second, 3: "Supported"}
    assert diff(route.judgements, replay(route).judgements) == []
    assert "cut short" in caplog.text
    assert list(desk.folder.glob("journals/*")) == []
    assert carried(desk) == (count, count)


def test_a_damaged_journal_is_kept_and_a_case_never_counts_twice(desk, caplog):
    journal = killed(desk)
    whole = journal.read_bytes()
    for damaged in (
        whole.replace(b'"n":2', b'"n":?'),
        whole.replace(b'"version":1', b'"version":2', 1),
        b"[]\n",
    ):
        journal.write_bytes(damaged)
        caplog.clear()
        desk.watch()
        assert (journal.read_bytes(), routes(desk)) == (damaged, [])
        assert journal.name in caplog.text
    for _ in range(2):  # as if killed again just before the journal was removed
        journal.write_bytes(whole)
        desk.watch()
    assert carried(desk) == (1, 1)


@pytest.mark.parametrize("damage", ["", "{", json.dumps({"format": "citizens-agent/budget", "version": 2})])
def test_a_damaged_budget_is_never_overwritten(desk, caplog, damage):
    watch = desk.watch()
    budget = desk.folder / "budget.json"
    budget.write_text(damage)
    with watch.case() as case:
        assert watch.tool(desk.pay)(1, lands=False) == "Paid"
    assert desk.verdicts(case) == ["Contradicted"]
    assert "budget.json" in caplog.text
    with pytest.raises(Problem, match=r"budget\.json"):
        desk.watch()
    assert budget.read_text() == damage
    budget.unlink()
    assert carried(desk) == (1, 1)


def test_a_folder_that_cannot_be_written_stops_neither_tools_nor_flags(desk, caplog):
    watch = desk.watch()
    shutil.rmtree(desk.folder)
    desk.folder.write_text("in the way")
    with watch.case() as case:
        assert watch.tool(desk.pay)(1, lands=False) == "Paid"
    assert (len(desk.shown), case.route) == (1, None)
    assert str(desk.folder) in caplog.text
