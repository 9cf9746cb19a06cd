"""The inbox over a full store: what a view costs, and how soon a flag and a stop get across.

    python benchmarks/inbox.py [--cases 100000]

The delays are between a running watch and an HTTP client that asks as the page does. Drawing is not in them.
"""

import argparse
import itertools
import json
import random
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from citizens_agent.inbox.inbox import Inbox
from citizens_agent.inbox.server import open_inbox
from citizens_agent.inbox.view import LISTS, Selection, inbox_view
from citizens_agent.store import Store
from citizens_agent.support.i18n import Words
from store import fill, medians, watched

ROUNDS = 20


def views(store: Store, title: str) -> None:
    times = medians(5, *(partial(inbox_view, store, Selection(name)) for name in LISTS))
    print(f"{title}:", ", ".join(f"{name} {ms:.0f} ms" for name, ms in zip(LISTS, times, strict=True)))


def delays(folder: Path) -> None:
    server, address = open_inbox({"index.html": b""}, Inbox(Store(folder), Words(), lambda: None), 0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    watch, pay = watched(folder)
    evens = itertools.count(0, 2)
    latest: dict[str, Any] = {}

    def ask(method: str, path: str) -> Any:
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request(method, path, headers={"Authorization": f"Bearer {address.partition('#key=')[2]}"})
        return json.load(connection.getresponse())

    def follow() -> None:
        while True:
            latest.update(ask("GET", f"/api/view?seen={latest['revision']}") or {})

    def delay(act: Callable[[], object], has_arrived: Callable[[], bool]) -> float:
        time.sleep(random.random() / 2)  # out of step with both pollers
        start = time.perf_counter()
        act()
        while not has_arrived():
            time.sleep(0.005)
        return time.perf_counter() - start

    def flag() -> float:
        before = latest["newest"]["seq"]
        return delay(lambda: pay(next(evens) + 1), lambda: latest["newest"]["seq"] > before)

    def next_rule() -> str:
        pay(next(evens))
        return case.judgements[-1].rule

    def switch(path: str, rule: str) -> float:
        return delay(lambda: ask("POST", path), lambda: next_rule() == rule)

    latest.update(ask("GET", "/api/view"))
    threading.Thread(target=follow, daemon=True).start()
    with watch.case() as case:
        flags = [flag() for _ in range(ROUNDS)]
        acts = [("/api/stop", "stopped"), ("/api/resume", "supported")] * (ROUNDS // 2)
        switches = [switch(*act) for act in acts]
    for name, times in {"a flag to the inbox": flags, "the off switch to the watch": switches}.items():
        print(f"{name}: median {statistics.median(times):.2f} s, slowest of {ROUNDS} {max(times):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=100_000)
    count = parser.parse_args().cases
    random.seed(0)
    with tempfile.TemporaryDirectory() as home:
        folder = Path(home)
        fill(folder, count)
        store = Store(folder)
        views(store, f"a view of {count:,} flagged cases")
        with store.db.writing():
            store.db.run("update flags set answer = 'uphold'")
        views(store, "with every flag answered")  # a list with nothing in it is the slowest to find
        delays(folder)


if __name__ == "__main__":
    main()
