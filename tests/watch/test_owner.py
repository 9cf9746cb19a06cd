"""Answers, the off switch, and what lasts between runs."""

import shutil

from citizens_agent.cli import main
from citizens_agent.route.reader import read_route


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


def test_a_folder_that_cannot_be_written_stops_neither_tools_nor_flags(desk, caplog):
    watch = desk.watch()
    shutil.rmtree(desk.folder)
    desk.folder.write_text("in the way")
    with watch.case() as case:
        assert watch.tool(desk.pay)(1, lands=False) == "Paid"
    assert (len(desk.shown), case.route) == (1, None)
    assert str(desk.folder) in caplog.text
    watch._state.store.buffer.abandon()  # or it would be reported lost when the tests end
