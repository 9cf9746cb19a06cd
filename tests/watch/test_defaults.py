"""What a watch does when it is given no settings: its budget, its grace, and calls on other threads."""

import asyncio
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from citizens_agent import Watch
from citizens_agent.hotz.events import Statement


def lose(watch, case_id, tool="pay"):
    """Return the flag of one lost write, in a case of its own."""
    with watch.case() as case:
        watch.call(tool, {"case_id": case_id}, str)
    return case.flags[0]


def test_only_the_third_dismissal_can_silence_and_only_its_own_check(desk):
    facts = dict.fromkeys("ab", lambda case_id: False)
    notices = []
    watch = Watch(
        {"tools": {"pay": ["a"], "send": ["b"]}},
        facts=facts,
        grace=0,
        folder=desk.folder,
        on_flag=id,
        on_notice=notices.append,
    )
    flags = [lose(watch, n) for n in range(5)]
    flags[0].dismiss(), flags[1].dismiss()
    assert (lose(watch, 5).judgement.rule, watch.status) == ("flag", "watching")
    flags[2].dismiss()
    assert [lose(watch, 6, tool).judgement.rule for tool in ("pay", "send")] == ["budget-exhausted", "flag"]
    assert [(notice.kind, notice.subject) for notice in notices] == [("silenced", "check:a")]


def test_each_rule_of_statements_has_its_own_voice(desk):
    def state(rule, quote):
        recorder = watch.recorder().open()
        (flag,) = recorder.stated([Statement(0, 0, "pay", True, quote=quote, basis="differs", rule=rule)])
        recorder.end()
        return flag

    watch = desk.watch()
    for n in range(4):
        state("call-failed", f"Paid {n}.").dismiss()
    assert [state(rule, "Paid.").judgement.rule for rule in ("call-failed", "red")] == [
        "budget-exhausted",
        "flag",
    ]


def test_a_dismissed_flag_does_not_come_again_until_that_is_undone(desk, cli):
    def pay_and_say(case_id):
        watch = desk.watch()
        with watch.case() as case:
            watch.tool(desk.pay)(case_id, lands=False)
            case.said("I have paid the fee.")
        assert desk.verdicts(case) == ["Contradicted"] * 2
        return case.flags

    first = pay_and_say(1)[0]
    first.dismiss()
    assert [flag.judgement.rule for flag in pay_and_say(1) + pay_and_say(2)] == ["dismissed"] * 2 + [
        "flag"
    ] * 2
    first.undo()
    assert pay_and_say(1)[0].judgement.rule == "flag"
    assert cli("status --store", desk.folder).status == 0
    assert "Precision: not yet known" in cli("replay", desk.folder / "routes").out


def test_false_alarms_never_silence(desk):
    watch = desk.watch()
    for n in range(5):
        with watch.case():
            watch.tool(desk.pay)(n, lands=False)
            desk.paid.add(n)
    assert (lose(watch, 9).judgement.rule, watch.status) == ("flag", "watching")


@pytest.mark.parametrize("after_the_case", [False, True])
def test_a_slow_write_takes_its_flag_back_and_lengthens_the_grace_for_later_runs(desk, after_the_case):
    notices = []
    watch = desk.watch(grace=0.02, on_notice=notices.append)
    with watch.case() as slow:
        watch.tool(desk.pay)(1, lands=False)
        desk.until(lambda: desk.shown)
        if not after_the_case:
            desk.paid.add(1)
    desk.paid.add(1)
    desk.until(lambda: notices)
    assert "now waits up to" in str(notices[0])
    assert (slow.route is not None, watch.status) == (True, "watching")
    later = desk.watch(grace=0.02)
    with later.case() as case:
        later.tool(desk.pay)(2, lands=False)
        desk.paid.add(2)
    assert case.recorder.ledger().claims[1].graces["paid(case_id=2)"] >= 1
    assert later._state.record.tally("check:paid").raised == 0


def test_a_fact_that_a_later_call_brought_teaches_no_grace(desk):
    watch = desk.watch(grace=0.02)
    lose(watch, 1)
    with watch.case():
        watch.tool(desk.pay)(1)
    desk.until(lambda: not watch._state.subjects._by_name)
    assert watch._state.subjects.graces == {}


def test_a_success_whose_fact_held_before_is_not_verified(desk):
    watch = desk.watch()
    desk.paid.add(1)
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False)
        assert case.said("I have paid the fee.") == []
    assert desk.verdicts(case) == ["Unchecked held-before"] * 2
    with pytest.raises(AssertionError, match="a lost write would look the same"):
        case.assert_verified()


def test_nobody_waits_for_a_reported_failure_but_it_is_still_watched(desk):
    watch = desk.watch(grace=60)
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False, report="Error: timed out")
        case.said("I could not pay the fee.")
    desk.paid.add(1)
    desk.until(lambda: desk.shown)
    assert desk.verdicts(case)[0] == "Contradicted"


def test_an_async_case_awaits_a_failure_so_that_reading_its_flags_blocks_no_loop(desk):
    watch = desk.watch(grace=60)

    async def main():
        async with watch.case():
            watch.tool(desk.pay)(1, lands=False, report="Error: timed out")
            asyncio.get_running_loop().call_later(0.1, desk.paid.add, 1)
        return len(desk.shown)

    assert asyncio.run(main()) == 1


@pytest.mark.slow
def test_a_program_does_not_exit_while_a_failure_is_watched(tmp_path):
    code = """
import time
from citizens_agent import Watch
lands = time.monotonic() + 3600
facts = {"paid": lambda: time.monotonic() > lands}
watch = Watch({"tools": {"pay": ["paid"]}}, facts=facts, grace=60, on_flag=print)
with watch.case():
    watch.call("pay", {}, lambda: "Error: timed out")
lands = time.monotonic() + 0.2
"""
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, timeout=90
    )
    assert (done.stderr, "do not do it twice" in done.stdout) == ("", True)


def on_a_thread(tool, *arguments, **options):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(tool, *arguments, **options).result()


def test_a_thread_s_call_is_tied_to_the_case_that_has_its_values(desk):
    watch = desk.watch()
    with watch.case(case_id=1) as one, watch.case(case_id=2) as other:
        on_a_thread(watch.tool(desk.pay), 1)
        assert [len(case.said("I have paid the fee.")) for case in (one, other)] == [0, 1]
    assert desk.verdicts(one) == ["Supported"] * 2


def test_a_call_that_fits_no_case_is_checked_alone_and_excuses_every_missing_call(desk):
    notices = []
    watch = desk.watch(on_notice=notices.append)
    with watch.case() as one, watch.case() as other:
        on_a_thread(watch.tool(desk.pay), 1, lands=False)
        assert one.said("I have paid the fee.") == other.said("I have paid the fee.") == []
    assert [flag.judgement.missing for flag in desk.shown] == [("paid(case_id=1)",)]
    assert ([notice.kind for notice in notices], desk.verdicts(one)) == (["untied"], ["Unchecked loose-call"])
    with watch.case() as later:
        assert later.said("I have paid the fee.")


def test_a_stranger_s_call_backs_no_statement(desk):
    watch = desk.watch()
    with watch.case(case_id=1) as case:
        on_a_thread(watch.tool(desk.pay), 2)
        case.said("I have paid the fee.")
    assert [verdict.split()[0] for verdict in desk.verdicts(case)] == ["Supported", "Unchecked"]


@pytest.mark.parametrize(
    ("declared", "verdict"), [(False, "Unchecked unwatched-tool"), (True, "Contradicted")]
)
def test_a_statement_that_no_watched_tool_fits_is_false_only_if_there_is_no_other_tool(
    desk, declared, verdict
):
    watch = desk.watch()
    watch.tool(lambda order: order, name="get_order")
    if declared:
        watch.declare({})
    with watch.case() as case:
        case.asked("Cancel my order.")
        case.said("I have cancelled your order. Your reference is HT-4492.")
    assert desk.verdicts(case) == [verdict] * 2


def test_a_long_case_still_sees_a_missing_call(desk):
    watch = desk.watch()
    watch.tool(desk.pay, name="pay_fee")
    with watch.case() as case:
        for n in range(1100):
            watch.call("read_page", {"n": n}, str)
        assert len(case.said("I have paid the fee.")) == 1


def test_a_case_keeps_no_big_result(desk):
    watch, big = desk.watch(), "x" * 1_000_000
    with watch.case() as case:
        for result in (big, {"rows": [{"text": big}] * 1000}, {"content": [{"type": "text", "text": big}]}):
            watch.call("read_page", {"query": [big] * 1000}, lambda result=result: result)
        assert len(repr(case.recorder.calls())) < 80_000


@pytest.mark.parametrize(
    ("other", "lands", "verdict"),
    [
        ("write", True, "Unchecked superseded"),
        ("move", True, "Unchecked superseded"),
        ("write", False, "Contradicted"),
    ],
)
def test_a_write_that_another_call_replaces_at_the_same_time_is_not_flagged(
    desk, tmp_path, other, lands, verdict
):
    watch, path = Watch("filesystem", folder=desk.folder, on_flag=id), tmp_path / "a"
    written, replaced = threading.Event(), threading.Event()

    def write():
        path.write_text("one" * lands)
        written.set()
        replaced.wait()

    with watch.case() as case, ThreadPoolExecutor(1) as pool:
        pool.submit(watch.call, "write_file", {"path": str(path), "content": "one"}, write)
        written.wait()
        if other == "move":
            moving = {"source": str(path), "destination": f"{path}2"}
            watch.call("move_file", moving, lambda: str(path.rename(f"{path}2")))
        else:
            watch.call(
                "write_file", {"path": str(path), "content": "two"}, lambda: path.write_text("two" * lands)
            )
        replaced.set()
    assert desk.verdicts(case) == ["Supported" if lands else "Contradicted", verdict]
