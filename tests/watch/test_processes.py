"""A case in several processes, forks, and many cases in one."""

import asyncio
import json
import os
import subprocess
import sys
import threading

import pytest

from citizens_agent import Watch
from citizens_agent.watch.call import WatchedCall

pytestmark = pytest.mark.slow

FORKS = """
import json, multiprocessing, os, sys, threading
from pathlib import Path
from citizens_agent import Watch

watch = Watch({"tools": {"pay": ["paid"]}, "facts": {"paid": {"file": "paid-{n}"}}}, grace=0, on_flag=id)

@watch.tool
def pay(n):
    if n % 4:
        Path(f"paid-{n}").write_text("paid")

def cases():
    while not done.is_set():
        with watch.case():
            pay(101)

done = threading.Event()
thread = threading.Thread(target=cases)
thread.start()
with watch.case() as case:
    pay(1)
    with multiprocessing.get_context("fork").Pool(4) as pool:
        pool.map_async(pay, range(2, 21), 1).get(60)
done.set()
thread.join()
print(json.dumps([len(case.judgements), sorted(flag.judgement.missing[0] for flag in case.flags)]))
"""


def files_watch(desk, **settings):
    """Each has its own store connection, ordering and critic, as another process would."""
    tools = {"write": ["written"], "delete": {"removes": ["written"]}, "add": {"adds": ["written"]}}
    checks = {"tools": tools, "facts": {"written": {"lasting": True}}}
    facts = {"written": lambda name: name in desk.paid}
    return Watch(
        checks, facts=facts, folder=desk.folder, on_flag=desk.shown.append, **{"grace": 0, **settings}
    )


@pytest.mark.skipif(not hasattr(os, "fork"), reason="no fork here")
def test_calls_in_forked_children_belong_to_the_case(tmp_path, cli):
    done = subprocess.run(
        [sys.executable, "-W", "ignore", "-c", FORKS], cwd=tmp_path, capture_output=True, timeout=90
    )
    assert done.stderr == b""
    assert json.loads(done.stdout) == [20, sorted(f"paid(n={n})" for n in range(4, 21, 4))]
    assert cli("replay", tmp_path / ".citizens-agent/routes").status == 0


def test_a_call_may_begin_in_one_process_and_finish_in_another(desk):
    def hook(step, tool, name, *result):
        with files_watch(desk).join("session-1") as case:
            getattr(case.recorder, step)(WatchedCall(tool, {"name": name}, f"{tool}-{name}"), *result)

    (
        hook("begin", "write", "a"),
        hook("begin", "write", "b"),
        hook("begin", "add", "c"),
        hook("begin", "write", "d"),
    )
    desk.paid.update("ac")
    hook("finish", "write", "a", "Error: timed out")
    hook("finish", "write", "b", "Done")
    hook("finish", "add", "c", "Done")
    desk.paid.add("e")
    hook("finish", "write", "e", "Done")  # its beginning was missed
    hook("begin", "delete", "e")
    desk.paid.remove("e")
    hook("finish", "delete", "e", "Done")
    with files_watch(desk).join("session-1") as case:
        case.end()
    assert desk.verdicts(case) == [*["Contradicted"] * 2, *["Supported"] * 3, "Unchecked no-result"]
    assert [flag.judgement.n for flag in desk.shown] == [1, 2]


def test_a_claim_that_one_process_leaves_waiting_is_decided_by_another(desk):
    with files_watch(desk, grace=30).case(name="a") as case:
        with (other := files_watch(desk, grace=30)).join(case.share()):
            other.call("write", {}, str)
        assert case.judgements == []
        desk.paid.add("a")
    assert [(j.verdict, j.cites) for j in case.judgements] == [("Supported", ('written(name="a")',))]


def test_a_private_value_is_not_handed_on(desk):
    def watch():
        checks = {"tools": {"set": ["is"]}}
        return Watch(checks, facts={"is": lambda password: password in desk.paid}, folder=desk.folder)

    call = ("set", {"password": "hunter2"}, "1")
    with watch().join("s", password="hunter2") as case:
        case.recorder.begin(WatchedCall(*call))
    assert not any(b"hunter2" in path.read_bytes() for path in desk.folder.rglob("*") if path.is_file())
    desk.paid.add("hunter2")
    with watch().join("s") as case:
        case.recorder.finish(WatchedCall(*call), "Error: timed out")
        case.end()
    assert desk.verdicts(case) == ["Contradicted"]


def test_another_process_s_answer_and_stop_reach_an_open_case(desk, cli):
    heard = []
    watch = desk.watch(warmup=1, on_notice=heard.append)
    with watch.case() as case:
        watch.tool(desk.pay)(1, lands=False)
        desk.until(lambda: cli("answer", case.flags[0].id, "dismiss", "--store", desk.folder).status == 0)
        desk.until(lambda: heard)
        watch.tool(desk.pay)(2, lands=False)
        desk.watch(warmup=1).stop()
        desk.until(lambda: watch._state.record.stopped)
        watch.tool(desk.pay)(3, lands=False)
    assert desk.verdicts(case) == ["Contradicted"] * 3
    assert [j.rule for j in case.judgements] == ["flag", "budget-exhausted", "stopped"]


def test_open_cases_take_no_thread_each(desk):
    watch, before = desk.watch(), threading.active_count()

    async def one_case(n, together):
        async with watch.case() as case:
            await watch.acall("pay", {"case_id": n}, lambda: asyncio.sleep(0, desk.pay(n)))
            await together.wait()
            threads.append(threading.active_count())
        return case.judgements[0].verdict

    async def main():
        together = asyncio.Barrier(150)
        return await asyncio.gather(*(one_case(n, together) for n in range(150)))

    threads = []
    assert set(asyncio.run(main())) == {"Supported"}
    assert max(threads) - before < 50


def test_importing_a_watch_loads_no_world_and_no_slow_library():
    code = "import sys; from citizens_agent import Watch; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "citizens_agent.watch.live" in loaded
    assert not {"citizens_agent.sim", "pydantic", "asyncio", "httpx", "sqlalchemy"}.intersection(loaded)
