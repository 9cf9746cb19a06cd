"""What watching costs: `python benchmarks/watch.py [calls] [dead] [cases]`.

calls  the time added to a call, in turns with release 1.1, which is taken from git
dead   calls beside a registry that hangs, and how soon it is read again once it is back
cases  2,000 async cases that are open at once, with 1,024 descriptors (not on Windows)
"""

import asyncio
import gc
import logging
import os
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from citizens_agent import Watch
from watch_calls import CALLS

ROOT = Path(__file__).parents[1]
RELEASE = "4d241db"
ROUNDS = 21
CASES, DESCRIPTORS = 2000, 1024
TOOLS = '[tools]\npay_fee = ["paid"]\n[facts.paid]\n'
CHECKS = {
    "SQLite": TOOLS + 'database = "office.db"\nsql = "select 1 from payments where case_id = :case_id"',
    "file": TOOLS + 'file = "receipts/{case_id}"',
    "callable": TOOLS,
}


def fill_registries(folder: Path) -> None:
    with closing(sqlite3.connect(folder / "office.db")) as database, database:
        database.execute("create table payments (case_id integer primary key)")
        database.executemany("insert into payments values (?)", ((n,) for n in range(CASES)))
    for kind, text in CHECKS.items():
        (folder / f"{kind}.toml").write_text(text)


def calls(folder: Path) -> None:
    release = folder / "release"
    release.mkdir()
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", release], input=archive, check=True)
    print(
        f"CPU µs a call: the median of {ROUNDS} rounds of {CALLS}. Each cell is this version / {RELEASE}.\n"
    )
    print("| registry | two reads | added to the calling thread | to all threads | afterwards, to save |")
    print("|---|---|---|---|---|")
    for kind, mode in (*((kind, "sync") for kind in CHECKS), ("SQLite", "async")):
        command = [
            sys.executable,
            str(ROOT / "benchmarks/watch_calls.py"),
            str(folder / f"{kind}.toml"),
            mode,
        ]
        columns = zip(*in_turns(command, [ROOT, release]), strict=True)
        print(f"| {kind}, {mode} |", *(f"{new:.0f} / {old:.0f} |" for new, old in columns), flush=True)


def in_turns(command: list[str], versions: list[Path]) -> list[list[float]]:
    with ExitStack() as stack:
        pipes = []
        for root in versions:
            environment = os.environ | {"PYTHONPATH": str(root / "agents")}
            worker = subprocess.Popen(
                command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
            stack.enter_context(worker)
            assert worker.stdin
            assert worker.stdout
            pipes.append((worker.stdin, worker.stdout, list[list[float]]()))
        for _ in range(ROUNDS):
            for ask, answer, rounds in pipes:
                print(file=ask, flush=True)
                rounds.append([float(number) for number in answer.readline().split()])
        figures = []
        for ask, answer, rounds in pipes:
            ask.close()
            figures.append([*map(median, zip(*rounds, strict=True)), float(answer.readline())])
        return figures


def dead(folder: Path) -> None:
    back = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            back.wait()
            self.send_response(204)
            self.end_headers()

        def log_message(self, *args: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        def handle_error(self, request: socket.socket | tuple[bytes, socket.socket], address: object) -> None:
            pass  # the client has hung up

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/{{case_id}}"
        notices: list[str] = []
        checks = {"tools": {"pay_fee": ["paid"]}, "facts": {"paid": {"url": url}}}
        watch = Watch(checks, folder=folder / "dead", on_notice=lambda notice: notices.append(notice.kind))
        times = []
        with watch.case() as case:
            for n in range(200):
                start = time.perf_counter()
                watch.call("pay_fee", {"case_id": n}, lambda: "Paid")
                times.append((time.perf_counter() - start) * 1000)
                time.sleep(0.02)
            back.set()
            start = time.perf_counter()
            while not any(judgement.cites for judgement in case.judgements):
                watch.call("pay_fee", {"case_id": 0}, lambda: "Paid")
                time.sleep(0.02)
            recovery = time.perf_counter() - start
        server.shutdown()
    print(f"\nA registry that hangs: calls 1 and 2 take {times[0]:.0f} and {times[1]:.1f} ms.")
    print(f"The next {len(times) - 2} take {median(times[2:]):.2f} ms, and at most {max(times[2:]):.1f} ms.")
    print(f"Once it is back, it is read again after {recovery:.1f} s. Notices: {', '.join(notices)}.")


def cases(folder: Path) -> None:
    if sys.platform == "win32":
        return
    import resource

    resource.setrlimit(resource.RLIMIT_NOFILE, (DESCRIPTORS, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    print(f"\n{CASES:,} async cases at once, with {DESCRIPTORS:,} descriptors. One payment in 10 is lost.\n")
    print("| | failed tools | verdicts | threads | longest stall | seconds | longest collection (its CPU) |")
    print("|---|---|---|---|---|---|---|")
    for kind in ("unwatched", "SQLite", "callable"):
        gc.collect()  # what the last run left is not this one's to pay for
        with collections_timed() as times:
            figures = asyncio.run(open_cases(folder, kind))
        wall, cpu = max(times, default=(0, 0))
        print(f"| {kind} | {figures} | {wall * 1000:.0f} ms ({cpu * 1000:.0f}) |", flush=True)


@contextmanager
def collections_timed() -> Iterator[list[tuple[float, float]]]:
    """The seconds of each garbage collection, by the clock and of CPU. One holds up every thread."""
    times: list[tuple[float, float]] = []
    began = (0.0, 0.0)

    def note(phase: str, info: object) -> None:
        nonlocal began
        now = time.perf_counter(), time.thread_time()
        if phase == "stop":
            times.append((now[0] - began[0], now[1] - began[1]))
        began = now

    gc.callbacks.append(note)
    try:
        yield times
    finally:
        gc.callbacks.remove(note)


async def open_cases(folder: Path, kind: str) -> str:
    """Cases arrive ten at a time, as requests would, and none ends before all have made their call."""
    facts = {"paid": lambda case_id: case_id >= 0} if kind == "callable" else {}
    checks = folder / ("callable.toml" if facts else "SQLite.toml")
    watch = Watch(checks, facts=facts, on_flag=lambda flag: None, folder=folder / f"cases-{kind}")
    verdicts: Counter[str] = Counter()
    may_end = [asyncio.Event() for _ in range(CASES)]
    paid = failed = threads = 0
    stall = 0.0

    async def pay_fee(case_id: int) -> str:
        with open(os.devnull):  # noqa: PTH123 (it needs a descriptor)
            return "Paid"

    tool = pay_fee if kind == "unwatched" else watch.tool(pay_fee)

    async def work(n: int) -> None:
        nonlocal paid, failed
        try:
            await tool(n if n % 10 else -1 - n)
        except OSError:
            failed += 1
        paid += 1
        await may_end[n].wait()

    async def in_a_case(n: int) -> None:
        async with watch.case() as case:
            await work(n)
        verdicts.update("found" if judgement.cites else judgement.verdict for judgement in case.judgements)

    async def beat() -> None:
        nonlocal stall, threads
        before = time.perf_counter()
        await asyncio.sleep(0.001)
        stall, threads = (
            max(stall, time.perf_counter() - before - 0.001),
            max(threads, threading.active_count()),
        )

    start, tasks = time.perf_counter(), set[asyncio.Task[None]]()
    for n in range(CASES):
        task = asyncio.create_task((work if kind == "unwatched" else in_a_case)(n))
        tasks.add(task)
        task.add_done_callback(tasks.discard)
        if n % 10 == 9:
            await beat()
    while paid < CASES:
        await beat()
    for n, event in enumerate(may_end):
        event.set()
        if n % 10 == 9:
            await beat()
    while tasks:
        await beat()
    found = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    return f"{failed} | {found} | {threads} | {stall * 1000:.0f} ms | {time.perf_counter() - start:.1f}"


def main() -> None:
    logging.getLogger("citizens_agent").addHandler(logging.NullHandler())
    parts = {"calls": calls, "dead": dead, "cases": cases}
    with TemporaryDirectory() as name:
        fill_registries(Path(name))
        for part in sys.argv[1:] or parts:
            parts[part](Path(name))


if __name__ == "__main__":
    main()
