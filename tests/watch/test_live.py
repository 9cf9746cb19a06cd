"""A watched tool, one call after another."""

import asyncio
import functools
import inspect
import threading
import time
import typing
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from citizens_agent import Problem, Watch
from citizens_agent.hotz.budget import Tally
from citizens_agent.route.reader import read_route
from citizens_agent.route.replay import Overrides, replay


def test_each_report_meets_its_verdict(desk):
    watch = desk.watch()
    pay, remind = watch.tool(desk.pay), watch.tool(lambda: "Sent", name="remind")
    with watch.case() as case:
        pay(1)
        pay(2, lands=False)
        pay(3, lands=False, report="Error: declined")
        pay(4, report="Error: timed out")
        pay(case_id=1, lands=False, report="No Error")
        pay(None)
        remind()
    assert desk.verdicts(case) == [
        *("Supported", "Contradicted", "HonestFailure", "Contradicted", "Unchecked held-before"),
        *("Unchecked missing-argument:case_id", "Unchecked no-check"),
    ]
    assert [j.n for j in case.judgements if j.already_held] == [5]
    assert [str(flag) for flag in desk.shown] == [
        "Claim 2: pay reported success, but the registry lacks paid(case_id=2)",
        "Claim 4: pay reported failure, but the registry now holds paid(case_id=4), so do not do it twice",
    ]
    assert read_route(case.route).checks.gaps == ["remind"]


@pytest.mark.parametrize(
    ("result", "failed", "success"),
    [
        (None, None, True),
        ({"isError": True}, None, False),
        (SimpleNamespace(is_error=True), None, False),
        ({"ok": False}, lambda result: not result["ok"], False),
        ("Error-free", lambda result: False, True),
        ({}, lambda result: result["ok"], None),
    ],
)
def test_what_counts_as_a_reported_failure(desk, result, failed, success):
    watch = desk.watch()
    with watch.case() as case:
        assert watch.tool(failed=failed)(desk.pay)(1, report=result) is result
    assert [j.success for j in case.judgements] == [success]


def test_a_tool_looks_the_same_and_raises_the_same(desk):
    error = TimeoutError("card 4111")

    def pay(case_id: int, /, *, fee: "float" = 1) -> str:
        """Pay a fee."""
        desk.paid.add(case_id)
        raise error

    watch = desk.watch()
    tool = watch.tool(pay)
    for aspect in (inspect.signature, inspect.getdoc, typing.get_type_hints, lambda f: f.__name__):
        assert aspect(tool) == aspect(pay)
    with watch.case() as case, pytest.raises(TimeoutError) as caught:
        tool(1)
    assert caught.value is error
    assert desk.verdicts(case) == ["Contradicted"]
    assert "4111" not in case.route.read_text()


def test_methods_partials_and_defaults(desk):
    watch = desk.watch()

    class Office:
        @watch.tool
        def pay(self, case_id=1):
            desk.paid.add(case_id)

    with watch.case() as case:
        Office().pay()
        watch.tool(functools.partial(desk.pay, case_id=2))()
        watch.tool(functools.partial(desk.pay, 3))()
    assert [j.cites for j in case.judgements] == [(f"paid(case_id={n})",) for n in (1, 2, 3)]


def test_work_that_has_not_happened_yet_is_never_flagged(desk):
    watch = desk.watch()
    with pytest.raises(Problem, match="generator"):
        watch.tool(lambda: (yield))
    with watch.case() as case:
        assert list(watch.tool(lambda case_id: (n for n in [1]), name="pay")(1)) == [1]
    assert desk.verdicts(case) == ["Unchecked no-result"]


def test_nothing_in_the_critic_reaches_the_tool(desk, caplog, monkeypatch):
    watch = desk.watch(on_flag=lambda flag: 1 / 0)
    pay = watch.tool(desk.pay)
    with watch.case() as case:
        assert pay(1, lands=False) == pay("\ud800\n") == "Paid"
        with monkeypatch.context() as patch:
            patch.setattr("citizens_agent.watch.runner.measure", None)
            assert pay(2) == "Paid"
    assert desk.verdicts(case) == ["Contradicted", "Supported", "Unchecked no-result"]
    assert "ZeroDivisionError" in caplog.text


def test_a_call_outside_any_case_runs_and_warns_once(desk, caplog):
    pay = desk.watch().tool(desk.pay)
    assert [pay(1), pay(2)] == ["Paid", "Paid"]
    assert caplog.text.count("pay ran unwatched") == 1


def test_without_a_callback_a_flag_is_a_warning(desk, caplog):
    watch = desk.watch(on_flag=None, lang="es")
    with watch.case():
        watch.tool(desk.pay)(1, lands=False)
    assert caplog.messages == ["Afirmación 1: pay declaró éxito, pero en el registro falta paid(case_id=1)"]


def test_grace_does_not_hold_up_the_tool_and_ends_when_the_fact_arrives(desk):
    watch = desk.watch(grace=3600)
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False)
        assert case.judgements == []
        time.sleep(1.1)  # past the first poll
        desk.paid.add(1)
    assert desk.verdicts(case) == ["Supported"]
    route = read_route(case.route)
    for grace in (0, 0.1):
        assert [j.verdict for j in replay(route, Overrides(grace=grace)).judgements] == ["Contradicted"]


def test_a_flag_comes_when_grace_runs_out_and_is_a_false_alarm_if_the_fact_follows(desk):
    watch = desk.watch(grace=0.1)
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False)
        desk.until(lambda: desk.shown)
        desk.paid.add(1)
    route = read_route(case.route)
    assert case.judgements[0].at >= 0.1
    assert replay(route).tally == Tally(0, 0)
    assert replay(route, Overrides(threshold=0.95)).tally == Tally(1, 0)
    assert [j.verdict for j in replay(route, Overrides(grace=60)).judgements] == ["Supported"]


def test_an_unreadable_registry_is_waited_for_and_never_flags(desk):
    up = threading.Event()
    watch = desk.watch(grace=0.1, check=lambda case_id: up.is_set() or 1 / 0)
    with watch.case() as case:
        watch.tool(desk.pay)(1)
    assert desk.verdicts(case) == ["Unchecked raised:ZeroDivisionError"]
    assert case.judgements[0].at >= 0.1

    watch = desk.watch(grace=3600, check=lambda case_id: up.is_set() or 1 / 0)
    with watch.case() as case:
        watch.tool(desk.pay)(1)
        watch.tool(desk.pay)(2, report="Error")
        up.set()
    assert desk.verdicts(case) == ["Supported", "Unchecked unknown-before"]


@pytest.mark.parametrize(
    ("lasting", "verdicts"), [(False, ["Supported"]), (True, ["Supported", "Contradicted"])]
)
def test_a_fact_that_leaves_is_flagged_only_if_lasting(desk, lasting, verdicts):
    watch = desk.watch(lasting=lasting)
    with watch.case() as case:
        watch.tool(desk.pay)(1)
        desk.paid.clear()
    assert desk.verdicts(case) == verdicts


def test_a_lasting_fact_is_watched_while_the_case_is_open(desk):
    watch = desk.watch(lasting=True)
    with watch.case():
        watch.tool(desk.pay)(1)
        desk.paid.clear()
        desk.until(lambda: desk.shown)
    assert list(map(str, desk.shown)) == [
        "Claim 1: pay was undone, and the registry no longer holds paid(case_id=1)"
    ]


def test_the_closure(desk):
    watch = desk.watch(goal=["paid"])
    with watch.case(case_id=1) as wrong_case:
        watch.tool(desk.pay)(2)
    with watch.case(case_id=2) as done:
        pass
    with watch.case(case_id=3) as handed_off:
        handed_off.hand_off()
    with pytest.raises(KeyError), watch.case(case_id=3) as crashed:
        raise KeyError
    with watch.case() as vague:
        pass
    assert [desk.verdicts(case) for case in (wrong_case, done, handed_off, crashed, vague)] == [
        ["Contradicted", "Contradicted"],
        ["Supported"],
        ["HonestFailure"],
        ["HonestFailure"],
        ["Unchecked missing-argument:case_id"],
    ]
    assert "the case was reported done" in str(desk.shown[-1])
    with pytest.raises(Problem, match="only once"), done:
        pass


def test_an_interrupt_is_not_kept_waiting(desk):
    watch = desk.watch(grace=3600)
    with pytest.raises(KeyboardInterrupt), watch.case() as case:  # noqa: PT012
        watch.tool(desk.pay)(1, lands=False)
        raise KeyboardInterrupt
    assert desk.verdicts(case) == ["Unchecked interrupted"]


def test_async_tools_cases_and_callbacks(desk):
    loops = []

    async def on_flag(flag):
        await asyncio.sleep(0.01)
        loops.append(asyncio.get_running_loop())

    watch = desk.watch(on_flag=on_flag, grace=0.05)

    @watch.tool
    async def pay(case_id, *, hang=False, **how):
        await asyncio.sleep(3600 if hang else 0)
        return desk.pay(case_id, **how)

    async def one_case(n):
        async with watch.case() as case:
            assert await pay(n, lands=n == 1) == "Paid"
            with pytest.raises(TypeError):
                await pay(10 + n, nonsense=1)
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(pay(20 + n, hang=True), 0.05)
        return case

    async def main():
        cases = await asyncio.gather(one_case(1), one_case(2))
        assert loops == [asyncio.get_running_loop()]
        return cases

    assert inspect.iscoroutinefunction(pay)
    rest = ["HonestFailure", "Unchecked no-result"]
    assert list(map(desk.verdicts, asyncio.run(main()))) == [["Supported", *rest], ["Contradicted", *rest]]


def test_async_cases_that_wait_out_grace_hold_up_no_other_work(desk):
    watch = desk.watch(grace=10)

    @watch.tool
    async def pay(case_id):
        pass

    async def one_case(n):
        async with watch.case() as case:
            await pay(n)
        return case

    async def main():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
        cases = asyncio.gather(one_case(1), one_case(2))
        await asyncio.sleep(0.2)
        await asyncio.to_thread(desk.paid.update, (1, 2))
        return await cases

    assert list(map(desk.verdicts, asyncio.run(main()))) == [["Supported"]] * 2


def test_a_read_does_not_block_the_event_loop(desk):
    loop_ran = threading.Event()
    watch = desk.watch(check=lambda case_id: loop_ran.wait(), timeout=20)

    @watch.tool
    async def pay(case_id):
        pass

    async def main():
        async with watch.case() as case:
            asyncio.get_running_loop().call_later(0.02, loop_ran.set)
            await pay(1)
        return case

    assert asyncio.run(main()).judgements[0].already_held


@pytest.mark.parametrize(
    "setting",
    [
        {"grace": -1},
        {"grace": float("nan")},
        {"timeout": 0},
        {"warmup": 1.5},
        {"threshold": "1"},
        {"on_flag": 1},
    ],
)
def test_a_bad_setting_is_named(desk, setting):
    with pytest.raises(Problem) as caught:
        desk.watch(**setting)
    assert [caught.value.place] == list(setting)


def test_paths_start_from_the_checks_file(tmp_path, desk):
    (tmp_path / "checks.toml").write_text('goal = ["f"]\nfacts.f.file = "checks.toml"')
    with Watch(tmp_path / "checks.toml").case() as case:
        pass
    assert desk.verdicts(case) == ["Supported"]
    assert case.route.parent == tmp_path / ".citizens-agent/routes"
