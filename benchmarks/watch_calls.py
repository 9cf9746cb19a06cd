"""Times watched calls with whichever `citizens_agent` it finds. `watch.py` runs one for each version.

Each line on its input asks for a round, and is answered by microseconds of CPU a call: for two bare reads,
and what watching adds to that on the calling thread, and on all threads.
"""

import asyncio
import inspect
import shutil
import sqlite3
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from citizens_agent import Watch

CALLS = 500
TIMEOUT = 5

writing: list[float] = []  # the seconds of each write in this round


def writer(checks: Path, paid: set[int]) -> Callable[[int], object]:
    """Return the quickest write that makes the fact hold. Its time is taken off."""
    if checks.stem == "callable":
        return paid.add
    if checks.stem == "file":
        (checks.parent / "receipts").mkdir()
        return lambda case_id: (checks.parent / "receipts" / str(case_id)).write_bytes(b"paid")
    database = sqlite3.connect(checks.parent / "office.db", isolation_level=None)
    database.executescript(
        "pragma synchronous = off; pragma journal_mode = off;"
        "create table payments (case_id integer primary key)"
    )
    return lambda case_id: database.execute("insert into payments values (?)", (case_id,))


def each_call(work: Callable[[int], Any], first: int) -> tuple[float, float]:
    async def calls() -> tuple[float, float]:
        is_async, thread, process = inspect.iscoroutinefunction(work), time.thread_time(), time.process_time()
        for case_id in range(first, first + CALLS):
            result = work(case_id)
            if is_async:
                await result
        thread, process = time.thread_time() - thread, time.process_time() - process
        return (thread - sum(writing)) / CALLS * 1e6, (process - sum(writing)) / CALLS * 1e6

    writing.clear()
    return asyncio.run(calls())


def main(checks: Path, is_async: bool, folder: str) -> None:
    checks, paid = Path(shutil.copy(checks, folder)), set[int]()
    write = writer(checks, paid)
    facts = {"paid": lambda case_id: case_id in paid} if checks.stem == "callable" else {}
    watch = Watch(checks, facts=facts)
    source = watch._state.check_set.checks["paid"].source

    def pay_fee(case_id: int) -> str:
        began = time.thread_time()
        write(case_id)
        writing.append(time.thread_time() - began)
        return "Paid"

    async def pay_fee_async(case_id: int) -> str:
        return pay_fee(case_id)

    def reads(case_id: int) -> None:
        source.read({"case_id": case_id}, TIMEOUT)
        pay_fee(case_id)
        source.read({"case_id": case_id}, TIMEOUT)

    async def reads_async(case_id: int) -> None:
        await asyncio.to_thread(source.read, {"case_id": case_id}, TIMEOUT)
        await pay_fee_async(case_id)
        await asyncio.to_thread(source.read, {"case_id": case_id}, TIMEOUT)

    tool = watch.tool(pay_fee_async if is_async else pay_fee, name="pay_fee")
    made = 0
    with watch.case() as case:
        began = time.process_time()
        for _ in sys.stdin:
            round_began = time.process_time()
            bare, watched = (
                each_call(reads_async if is_async else reads, -made - CALLS),
                each_call(tool, made),
            )
            made, began = made + CALLS, began + time.process_time() - round_began
            print(bare[1], watched[0] - bare[0], watched[1] - bare[1], flush=True)
    assert case.route
    print((time.process_time() - began) * 1e6 / made)  # between the rounds, and at the end
    assert [j.verdict for j in case.judgements] == ["Supported"] * made


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(sys.argv[1]), sys.argv[2] == "async", name)
