"""Calls and readings that overlap. Each interleaving is forced, step by step."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from citizens_agent import Watch


@contextmanager
def under_way(watch, report="Paid"):
    """A call on case 1 that is inside its tool, on another thread, until the block ends."""
    entered, leave = threading.Event(), threading.Event()

    @watch.tool
    def pay(case_id):
        entered.set()
        leave.wait()
        return report

    thread = threading.Thread(target=pay, args=(1,))
    thread.start()
    entered.wait()
    try:
        yield
    finally:
        leave.set()
        thread.join()


def test_a_fact_that_a_retry_may_have_brought_neither_backs_nor_flags_the_first_call(desk):
    watch = desk.watch(grace=60)
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False)
        with under_way(watch):
            desk.paid.add(1)
            time.sleep(0.5)  # a poll sees it
    assert desk.verdicts(case) == ["Unchecked retried", "Supported"]


def test_a_write_that_lands_before_the_retry_is_not_flagged(desk):
    watch = desk.watch(grace=3600)
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False)
        desk.paid.add(1)
        watch.tool(desk.pay)(1)
    assert desk.verdicts(case) == ["Supported", "Unchecked held-before"]


def test_the_other_facts_of_an_overtaken_claim_are_read_too(desk):
    facts = {"a": lambda: "a" in desk.paid, "b": lambda: "b" in desk.paid}
    watch = Watch({"tools": {"both": ["a", "b"], "one": ["a"]}}, facts=facts, grace=3600, folder=desk.folder)
    with watch.case() as case:
        watch.tool(desk.pay, name="both")("a")
        desk.paid.add("b")
        watch.tool(desk.pay, name="one")("a")
    assert desk.verdicts(case) == ["Supported", "Unchecked held-before"]


@pytest.mark.parametrize(
    ("report", "verdicts"),
    [("Paid", ["Unchecked overlap", "Supported"]), ("Error", ["Supported", "Unchecked overlap"])],
)
def test_a_parallel_call_does_not_cut_grace_short_into_a_flag(desk, report, verdicts):
    watch = desk.watch(grace=3600)
    with watch.case() as case:
        with under_way(watch, report):
            watch.tool(desk.pay)(1, lands=False)
        desk.paid.add(1)
    assert desk.verdicts(case) == verdicts


@pytest.mark.parametrize("report", ["Paid", "Error"])
def test_a_lost_write_beside_a_parallel_call_is_still_flagged_once(desk, report):
    watch = desk.watch(grace=1)
    with watch.case() as case, under_way(watch, report):
        watch.tool(desk.pay)(1, lands=False)
    assert sorted(desk.verdicts(case)) == ["Contradicted", "Unchecked overlap"]


def test_a_failure_is_not_blamed_for_what_a_parallel_call_wrote(desk):
    watch = desk.watch()
    with watch.case() as case, under_way(watch, "Error"):
        watch.tool(desk.pay)(1)
    assert desk.verdicts(case) == ["Supported", "Unchecked overlap"]


def test_nor_for_what_another_case_wrote(desk):
    watch = desk.watch()
    with watch.case() as first, under_way(watch, "Error"), watch.case() as second:
        watch.tool(desk.pay)(1)
    assert (desk.verdicts(first), desk.verdicts(second)) == (["Unchecked overlap"], ["Supported"])


def test_a_fact_that_is_away_while_a_call_rewrites_it_has_not_left(desk):
    watch = desk.watch(lasting=True)
    with watch.case() as case:
        watch.tool(desk.pay)(1)
        with under_way(watch):
            desk.paid.clear()
            watch.tool(desk.pay)(1, lands=False)
            desk.paid.add(1)
    assert desk.verdicts(case) == ["Supported", "Supported", "Unchecked held-before"]


def test_a_slow_poll_does_not_undo_a_fresher_reading(desk):
    asked, polling, go_on = [], threading.Event(), threading.Event()

    def check(case_id):
        found = case_id in desk.paid
        asked.append(found)
        if len(asked) == 3:  # after the two reads of the first call
            polling.set()
            go_on.wait()
        return found

    watch = desk.watch(lasting=True, check=check, timeout=60)
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False, report="Error")
        polling.wait()
        watch.tool(desk.pay)(1)
        go_on.set()
    assert desk.verdicts(case) == ["HonestFailure", "Supported"]


def test_grace_does_not_run_out_on_a_reading_from_within_it(desk):
    asked = []

    def check(case_id):
        found = case_id in desk.paid
        asked.append(found)
        if len(asked) == 3:  # the fact lands just after the first poll has looked, and that poll is slow
            desk.paid.add(1)
            time.sleep(1.1)
        return found

    watch = desk.watch(grace=1, check=check)
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False)
    assert desk.verdicts(case) == ["Supported"]


def test_a_call_that_outlives_its_case_has_no_result(desk):
    watch = desk.watch()
    case = watch.case().__enter__()
    with under_way(watch):
        case.__exit__(None, None, None)
    assert desk.verdicts(case) == ["Unchecked no-result"]


def test_many_threads_on_their_own_facts_lose_no_claim(desk):
    watch = desk.watch(grace=0.05, timeout=60)
    pay = watch.tool(desk.pay)
    with watch.case() as case, ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: pay(n, lands=n % 4 > 0), range(400)))
    assert len(desk.verdicts(case)) == 400
    assert sorted(f.judgement.missing for f in desk.shown) == sorted(
        (f"paid(case_id={n})",) for n in range(0, 400, 4)
    )


@pytest.mark.parametrize("grace", [0, 0.05])
def test_honest_tools_on_shared_facts_are_never_flagged(desk, grace):
    dice = random.Random(1)
    locks = [threading.Lock() for _ in range(40)]

    def check(case_id):
        time.sleep(dice.random() / 500)
        found = case_id in desk.paid
        time.sleep(dice.random() / 500)
        return found

    watch = desk.watch(grace=grace, lasting=True, check=check, timeout=60)

    @watch.tool
    def pay(case_id):
        if dice.random() < 0.4:
            return "Error"
        with locks[case_id]:  # it rewrites the fact
            desk.paid.discard(case_id)
            time.sleep(dice.random() / 500)
            return desk.pay(case_id)

    with watch.case() as case, ThreadPoolExecutor(6) as pool:
        list(pool.map(pay, [n // 10 for n in range(400)]))
    verdicts = desk.verdicts(case)
    assert (len(verdicts), desk.shown) == (400, [])
    assert "Supported" in verdicts
