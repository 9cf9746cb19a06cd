"""The one way in, as a hook or an adapter uses it."""

import asyncio

import pytest

from citizens_agent import Problem
from citizens_agent.connect.agent_run import AgentRun, RunEnd
from citizens_agent.watch.call import WatchedCall


def test_a_call_is_recorded_once_for_each_id_whichever_process_repeats_it(desk):
    numbers = []
    for call_id in ("a", "b", "a"):
        recorder = desk.watch().recorder(key="turn").open()
        numbers.append(recorder.finish(WatchedCall("pay", {"case_id": call_id}, call_id), "Paid"))
        recorder.leave()
    assert (numbers, len(desk.shown)) == ([1, 2, 1], 2)


def test_a_shared_case_that_gets_no_turn_goes_on_alone(desk, monkeypatch):
    def refuse():
        raise Problem("case-not-open")

    recorder = desk.watch().recorder(key="turn").open()
    shared, call = recorder.id, WatchedCall("pay", {"case_id": 1})
    recorder.begin(call)
    monkeypatch.setattr(recorder.ledger().stored, "turn", refuse)
    recorder.finish(call, "Paid")
    recorder.leave()
    assert (recorder.id != shared, recorder.troubled, len(desk.shown)) == (True, False, 1)
    assert recorder.ledger().stored.route.exists()


def test_nothing_is_recorded_before_a_case_opens_or_after_it_ends(desk, caplog):
    recorder = desk.watch().recorder()
    for step in (recorder.open, recorder.end, recorder.end, recorder.open, recorder.leave):
        recorder.finish(WatchedCall("pay", {"case_id": 1}), "Paid")
        step()
    assert (len(recorder.ledger().claims), recorder.is_open, caplog.text) == (1, False, "")


@pytest.mark.parametrize(("failed", "verdict"), [(None, "Contradicted"), (bool, "HonestFailure")])
def test_a_tool_that_an_adapter_watches_too_is_checked_once(desk, failed, verdict):
    watch = desk.watch()
    pay = watch.tool(desk.pay, failed=failed)

    async def main():
        async with watch.case() as case:
            run = AgentRun(watch)
            run.open()
            call = await run.begin("1", "pay", {"case_id": 1})
            result = await asyncio.get_running_loop().run_in_executor(None, pay, 1, False)
            await run.finish(call, result)
            await run.end(RunEnd())
            pay(2)
        return case

    assert desk.verdicts(asyncio.run(main())) == [verdict, "Contradicted" if failed else "Supported"]
