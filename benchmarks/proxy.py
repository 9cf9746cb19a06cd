"""What the stdio proxy adds to a call: `python benchmarks/proxy.py`.

One small server is called directly and through the proxy, in turns. A checked call has two reads of an SQLite
registry, which are timed by themselves in the same run and taken off. With `memory`, it gives the proxy's
peak memory after 600 replies of 1 MB instead (on Linux).
"""

import json
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from citizens_agent.checks.facts import TIMEOUT
from citizens_agent.checks.load import load_checks

ROUNDS, CALLS = 20, 100
SERVER = """
import json, sys
for line in sys.stdin:
    result = {"content": [{"type": "text", "text": "x" * 10**6 if "read_all" in line else "Paid"}]}
    print(json.dumps({"jsonrpc": "2.0", "id": json.loads(line)["id"], "result": result}), flush=True)
"""
CHECKS = """
tools.pay = ["paid"]
facts.paid = { database = "office.db", sql = "select 1 from payments where id = :id" }
"""

_numbers = count()


def call(process: "subprocess.Popen[bytes]", tool: str) -> None:
    assert process.stdin
    assert process.stdout
    number = next(_numbers)
    params = {"name": tool, "arguments": {"id": number}}
    request = {"jsonrpc": "2.0", "id": number, "method": "tools/call", "params": params}
    process.stdin.write(json.dumps(request).encode() + b"\n")
    process.stdin.flush()
    assert json.loads(process.stdout.readline())["id"] == number


def medians(ways: dict[str, Callable[[], object]]) -> dict[str, float]:
    """In milliseconds."""
    times: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(ROUNDS):
        for name, way in ways.items():
            for _ in range(CALLS):
                began = time.perf_counter()
                way()
                times[name].append((time.perf_counter() - began) * 1000)
    return {name: median(each) for name, each in times.items()}


def memory() -> None:
    with TemporaryDirectory() as folder:
        proxy = [sys.executable, "-m", "citizens_agent", "proxy", "--checks=git", "--store=store"]
        command = [*proxy, "--", sys.executable, "-c", SERVER]
        pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
        with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, stderr=quiet) as process:
            for tool, calls, what in (("read_all", 600, "of 1 MB"), ("look", 10_000, "short ones more")):
                for _ in range(calls):
                    call(process, tool)
                peak = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
                print(f"After {calls:,} replies, {what}: {int(peak) / 1000:.0f} MB at most")


def main() -> None:
    with TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        (folder / "checks.toml").write_text(CHECKS)
        with closing(sqlite3.connect(folder / "office.db")) as db, db:
            db.execute("create table payments (id integer primary key)")
            db.executemany("insert into payments values (?)", ((n,) for n in range(3 * ROUNDS * CALLS)))
        checks = load_checks(folder / "checks.toml")
        stack.callback(checks.close_connections)
        read = partial(checks.checks["paid"].source.read, {"id": 1}, TIMEOUT)
        server = [sys.executable, "-c", SERVER]
        proxy = [sys.executable, "-m", "citizens_agent", "proxy", "--checks=checks.toml", "--store=store"]
        direct, proxied = (
            stack.enter_context(
                subprocess.Popen(each, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            )
            for each in (server, [*proxy, "--", *server])
        )
        found = medians(
            {
                "direct": partial(call, direct, "pay"),
                "proxy, no check": partial(call, proxied, "look"),
                "proxy, checked": partial(call, proxied, "pay"),
                "two reads": lambda: (read(), read()),
            }
        )
    found["added, no check"] = found["proxy, no check"] - found["direct"]
    found["added, on top of the reads"] = found["proxy, checked"] - found["direct"] - found["two reads"]
    print(f"Median of {ROUNDS * CALLS:,} calls each")
    for way, milliseconds in found.items():
        print(f"{way:28}{milliseconds:7.3f} ms")


if __name__ == "__main__":
    memory() if sys.argv[1:] == ["memory"] else main()
