"""Going blind or quiet is never quiet."""

import asyncio
from contextvars import ContextVar
from pathlib import Path

import pytest

from citizens_agent import Problem, Watch
from citizens_agent.watch.broken_checks import BrokenChecks


@pytest.fixture
def heard():
    class Heard(list):
        @property
        def kinds(self):
            return [f"{notice.kind} {notice.subject}".strip() for notice in self]

    return Heard()


def test_silence_and_its_end_are_each_told_once(desk, heard, caplog):
    watch = desk.watch(warmup=1, threshold=0.5, on_notice=heard.append)
    with watch.case() as case:
        watch.tool(desk.pay)(0, lands=False)
        case.flags[0].dismiss()
        for n in range(1, 9):
            watch.tool(desk.pay)(n, lands=False)
        assert (heard.kinds, len(desk.shown)) == (["silenced"], 1)
        case.flags[1].uphold()
    assert heard.kinds == ["silenced", "heard"]
    assert "0 of 1" in str(heard[0])
    assert caplog.messages == list(map(str, heard))


def test_a_watch_that_starts_silenced_or_stopped_says_so(desk, heard):
    desk.watch(warmup=0, threshold=1.5, on_notice=heard.append).stop()
    desk.watch(on_notice=heard.append)
    assert heard.kinds == ["silenced", "stopped"]


def test_a_false_alarm_asks_for_more_grace(desk, heard):
    watch = desk.watch(on_notice=heard.append)
    with watch.case():
        watch.tool(desk.pay)(1, lands=False)
        desk.paid.add(1)
    assert heard.kinds == ["late paid"]


def test_with_a_budget_for_each_check_one_bad_check_silences_no_other(desk, heard):
    facts = {"a": lambda: False, "b": lambda: False}
    settings = {"grace": 0, "warmup": 1, "budget": "per-check", "on_notice": heard.append}
    watch = Watch({"tools": {"a": ["a"], "b": ["b"]}}, facts=facts, store=desk.folder, **settings)
    with watch.case() as first:
        watch.call("a", {}, str)
    first.flags[0].dismiss()
    with watch.case() as case:
        watch.call("a", {}, str), watch.call("b", {}, str)
    assert desk.verdicts(case) == ["Contradicted"] * 2
    assert [j.rule for j in case.judgements] == ["budget-exhausted", "flag"]
    assert (heard.kinds, watch.status) == (["silenced check:a"], "silenced")


def test_a_check_that_breaks_and_recovers(desk, heard, cli):
    table = {}
    watch = desk.watch(check=lambda case_id: case_id in table["payments"], on_notice=heard.append)
    pay = watch.tool(desk.pay)
    with watch.case() as broken:
        pay(1), pay(2)
    assert cli("status --json --store", desk.folder).json["broken_checks"]
    with pytest.raises(AssertionError, match=r"Claim 2: pay reported success; not checked: .* KeyError"):
        broken.assert_verified()
    table["payments"] = desk.paid
    with watch.case() as mended:
        pay(3)
    mended.assert_verified()
    assert heard.kinds == ["check-broken paid", "check-recovered paid"]
    assert cli("status --store", desk.folder).status == 0


def test_a_process_that_can_read_a_check_does_not_hide_that_another_cannot(desk, cli):
    def pay_once(watch):
        with watch.case():
            watch.tool(desk.pay)(1)
        return cli("status --json --store", desk.folder).json["broken_checks"]

    blind = desk.watch(check=lambda case_id: 1 / 0)
    assert pay_once(blind) == ["paid"]
    assert pay_once(desk.watch()) == []
    assert pay_once(blind) == ["paid"]


def test_a_long_outage_keeps_no_case_waiting_and_is_still_the_reason(desk, monkeypatch):
    watch = desk.watch(check=lambda case_id: 1 / 0, goal=["paid"], grace=3600)
    monkeypatch.setattr(BrokenChecks, "seconds_broken", lambda self, check: 2 * 3600)
    with watch.case(case_id=1) as case:
        watch.tool(desk.pay)(1)
        assert case.said("I have paid the fee.") == []
    assert desk.verdicts(case)[::2] == ["Unchecked raised:ZeroDivisionError"] * 2
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        case.assert_verified()


def test_a_short_outage_is_waited_out(desk):
    failures = [0, 0, 0]
    watch = desk.watch(check=lambda case_id: 1 / failures.pop() if failures else True, grace=60)
    with watch.case() as case:
        watch.tool(desk.pay)(1)
    assert desk.verdicts(case) == ["Supported"]


@pytest.mark.parametrize(
    "lose", [Path.unlink, lambda path: path.write_bytes(b"")], ids=["deleted", "emptied"]
)
def test_a_lost_record_is_told_once(desk, heard, lose):
    first = desk.watch()
    with first.case():
        first.stop()
    first._state.store.close()
    lose(desk.folder / "store.sqlite")
    assert [desk.watch(on_notice=heard.append).status for _ in range(2)] == ["watching"] * 2
    assert heard.kinds == ["record-lost"]


def test_a_check_that_flaps_floods_no_log(desk, heard):
    watch = desk.watch(check=lambda case_id: 1 / (case_id % 2), on_notice=heard.append)
    with watch.case():
        for n in range(100):
            watch.tool(desk.pay)(n)
    assert len(heard) == 10


def test_a_value_that_the_tool_refuses_too_is_no_news_and_no_reason_to_wait(desk, heard):
    checks = {"tools": {"write": ["written"]}, "facts": {"written": {"file": "letters/{name}"}}}
    watch = Watch(checks, folder=desk.folder, grace=3600, on_notice=heard.append)
    for result, notices in (("Error: access denied", []), ("Written", ["parameter written:outside"])):
        with watch.case() as case:
            watch.call("write", {"name": "../secret"}, result.strip)
        assert (desk.verdicts(case), heard.kinds) == (["Unchecked outside"], notices)


def test_a_check_whose_value_no_call_has_is_broken_until_one_has(desk, cli):
    watch = desk.watch()

    def status_after(*calls):
        with watch.case():
            for arguments in calls:
                watch.call("pay", arguments, lambda: "Paid")
        watch.finish()
        return cli("status --store", desk.folder)

    assert status_after({"caseid": 1}, {"caseid": 2}).status == 0
    blind = status_after({"caseid": 3})
    assert (blind.status, "paid: the check needs a value for “case_id”" in blind.out) == (1, True)
    assert status_after({"case_id": 4}, {}, {}, {}).status == 0


def test_a_misspelt_tool_or_parameter(desk, heard):
    checks = {"tools": {"pay_fe": ["paid"], "pay": ["paid"], "never_wrapped": ["paid"]}}
    watch = Watch(checks, facts={"paid": lambda caseid: True}, folder=desk.folder, on_notice=heard.append)
    with watch.case() as case:
        watch.tool(desk.pay, name="pay_fee")(1)
        watch.tool(desk.pay)(1)
    assert heard.kinds == [
        "misspelt-tool pay_fe",
        "parameter pay:missing-argument:caseid",
        "unmatched-tool never_wrapped",
        "unmatched-tool pay_fe",
    ]
    with pytest.raises(AssertionError, match=r"(?s)caseid.*pay_fe, which matches nothing"):
        case.assert_verified()


def test_one_cause_is_listed_once_with_its_labels_and_id(desk, caplog, cli):
    watch = desk.watch(goal=["paid"], on_flag=None)
    with watch.case(case_id=1) as case:
        case.label(trace_id="t-1")
        watch.tool(desk.pay)(1, lands=False)
    line = "Claim 1: pay reported success, but the registry lacks paid(case_id=1) [trace_id=t-1]"
    with pytest.raises(AssertionError) as caught:
        case.assert_verified()
    assert (len(case.flags), caplog.messages, str(caught.value).splitlines()[1:]) == (2, [line], [line])
    listed = cli("flags --store", desk.folder).out
    assert case.flags[0].id in listed
    assert "t-1" in listed


def test_a_callback_that_fails_reaches_no_tool(desk, caplog):
    watch = desk.watch(on_notice=lambda notice: 1 / 0)
    assert watch.tool(desk.pay)(1) == "Paid"
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("case_inside_the_loop", [False, True])
def test_an_async_callback_is_run_even_if_its_loop_ends_first(desk, case_inside_the_loop):
    async def on_flag(flag):
        await asyncio.sleep(0.01)
        desk.shown.append(flag)

    watch = desk.watch(on_flag=on_flag)

    async def agent():
        if case_inside_the_loop:
            with watch.case():
                watch.tool(desk.pay)(1, lands=False)
        else:
            watch.tool(desk.pay)(1, lands=False)

    with watch.case():
        asyncio.run(agent())
    assert len(desk.shown) == 1


@pytest.mark.parametrize("setting", [{"budget": "each"}, {"on_notice": 1}, {"store": "elsewhere"}])
def test_a_bad_new_setting_is_named(desk, setting):
    with pytest.raises(Problem) as caught:
        desk.watch(**setting)
    assert [caught.value.place] == list(setting)


def test_a_listener_hears_a_late_judgement_with_the_context_of_its_call(desk):
    watch, span, heard = desk.watch(grace=0.05, goal=["paid"]), ContextVar("span"), []
    watch.listeners.append(lambda each: heard.append((each.judgement.n, each.context[span])))
    with watch.case(case_id=1):
        span.set("call")
        watch.tool(desk.pay)(1, lands=False)
        span.set("end")
    assert heard == [(1, "call"), (2, "end")]


def test_status_does_not_count_a_statement_as_a_call(desk, cli):
    watch = desk.watch()
    with watch.case() as case:
        watch.tool(desk.pay)(1)
        case.said("I have paid it.")
    tools = cli("status --json --store", desk.folder).json["tools"]
    assert {tool: counts["claims"] for tool, counts in tools.items()} == {"pay": 1, "(statements)": 1}


def test_any_label_gives_valid_json(desk, cli):
    watch = desk.watch()
    with watch.case() as case:
        case.label(score=float("nan"), costs=[float("inf")], folder=Path("a"))
        watch.tool(desk.pay)(1, lands=False)
    [flag] = cli("flags --json --store", desk.folder).json
    assert flag["labels"] == {"score": "NaN", "costs": ["Infinity"], "folder": "a"}
