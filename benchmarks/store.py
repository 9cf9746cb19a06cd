"""The store under load: a full one against an empty one, kills, and processes that answer at once.

    python benchmarks/store.py [--cases 100000] [--kills 100] [--store postgresql://…]

The kills and the answers need `fork`. A PostgreSQL database given with --store must hold no store yet.
"""

import argparse
import itertools
import logging
import multiprocessing
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from citizens_agent import Watch
from citizens_agent.hotz.budget import Tally
from citizens_agent.hotz.events import Claim, Reply
from citizens_agent.route.reader import read_route
from citizens_agent.route.replay import replay
from citizens_agent.store import Store, cases, reports
from citizens_agent.store.location import route_path

ANSWERERS = 8
FLAGS_EACH = 50

_numbers = itertools.count()
fork = multiprocessing.get_context("fork")


def watched(folder: Path, url: str | None = None) -> tuple[Watch, Callable[[int], str]]:
    """The tool loses each write with an odd number."""
    paid: set[int] = set()

    def pay(number: int) -> str:
        if number % 2 == 0:
            paid.add(number)
        return "Paid"

    watch = Watch(
        {"tools": {"pay": ["paid"]}},
        facts={"paid": lambda number: number in paid},
        on_flag=lambda flag: None,
        grace=0,
        folder=folder,
        store=url,
    )
    return watch, watch.tool(pay)


def one_case(watch: Watch, pay: Callable[[int], str]) -> Path:
    """One write lands, and one is lost."""
    with watch.case() as case:
        pay(2 * next(_numbers))
        pay(1)
    assert case.route
    return case.route


def fill(folder: Path, count: int) -> None:
    """With copies of one real case, each with its route, many to a transaction."""
    first = one_case(*watched(folder))
    route, data, store = read_route(first), first.read_bytes(), Store(folder)
    critic = replay(route)
    for start in range(1, count, 1000):
        with store.db.writing():
            for number in range(start, min(start + 1000, count)):
                opened = time.time() - 30 * (count - number)
                name = cases.new_id(opened)
                row = cases.insert(store.db, name, opened, "")
                cases.add_judgements(store.db, name, row, 0, cases.entries(opened, route.events, critic))
                cases.end(store.db, name, critic, folder, opened)
                route_path(folder, name).write_bytes(data)
    store.close()
    os.sync()


def medians(rounds: int, *works: Callable[[], object]) -> list[float]:
    """In milliseconds. They take turns, so that noise meets them alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, its_times in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            its_times.append(1000 * (time.perf_counter() - start))
    return [statistics.median(its_times) for its_times in times]


def full_against_empty(home: Path, count: int) -> None:
    empty, full = home / "empty", home / "full"
    fill(full, count)
    new, old = watched(empty), watched(full)
    store = Store(full)
    assert store.record.tally() == Tally(count, count)
    for name, (before, after) in {
        "a flagged case": medians(300, lambda: one_case(*new), lambda: one_case(*old)),
        "starting a watch": medians(20, lambda: watched(empty), lambda: watched(full)),
    }.items():
        print(f"{name}: {before:.2f} ms when empty, {after:.2f} ms after {count:,} ({after / before:.2f} ×)")
    pages = medians(
        9,
        lambda: reports.summary(store),
        lambda: reports.causes(store, 50),
        lambda: reports.filter_log(store, 50),
    )
    print("in the full store: summary {:.1f} ms, 50 causes {:.1f} ms, filter log {:.1f} ms".format(*pages))
    store.close()
    print(f"its database: {(full / 'store.sqlite').stat().st_size / count:.0f} bytes a case")


def work_until_killed(folder: Path, url: str | None, number: int, returned: int) -> None:
    watch, pay = watched(folder, url)  # which recovers the last one's case, so some kills hit a recovery
    while True:
        with watch.case():
            for _ in range(5):
                number += 1
                pay(number)
                os.write(returned, b"%d\n" % number)


def kills(folder: Path, url: str | None, count: int) -> bool:
    chance, log = random.Random(1), folder.with_suffix(".log")
    one_case(*watched(folder.with_name("warm")))  # so that no child spends its short life on imports
    with log.open("ab") as returned:
        for kill in range(count):
            process = fork.Process(
                target=work_until_killed, args=(folder, url, kill * 10**6, returned.fileno())
            )
            size = log.stat().st_size
            process.start()
            while kill % 3 and process.is_alive() and log.stat().st_size == size:
                time.sleep(0.001)  # two kills in three wait for the first call
            time.sleep(chance.uniform(0, 0.05))
            process.kill()
            process.join()
    store = Store(folder, url)
    store.recover()
    routes = [read_route(path) for path in folder.glob("routes/*.json")]
    saved = Counter(e.promises[0] for route in routes for e in route.events if isinstance(e, Claim))
    calls = [f"paid(number={number})" for number in log.read_text().split()]
    lost, twice = sum(call not in saved for call in calls), sum(times > 1 for times in saved.values())
    found = reports.summary(store)
    agree = (found.total.claims, found.open_cases, found.record.tally()) == (
        saved.total(),
        0,
        sum((replay(route).tally for route in routes), Tally()),
    )
    stray = [path for path in (*folder.glob("journals/**/*"), *folder.glob("routes/.*")) if path.is_file()]
    print(
        f"{count} kills: {len(calls):,} calls returned, {lost} lost, {twice} saved twice,"
        f" {len(stray)} stray files; counts and budget agree with the routes: {agree}"
    )
    return bool(calls) and agree and not (lost or twice or stray)


def dismiss(folder: Path, url: str | None, flags: list[str]) -> None:
    store = Store(folder, url)
    for flag in flags:
        store.answer(flag, Reply.DISMISS)


def answers_at_once(folder: Path, url: str | None) -> bool:
    """All in one case, and each flag by two processes."""
    watch, pay = watched(folder, url)
    with watch.case() as case:
        for number in range(ANSWERERS * FLAGS_EACH):
            pay(2 * number + 1)
    flags, store = [flag.id for flag in case.flags], Store(folder, url)
    before = store.record.tally()
    shares = [flags[i::ANSWERERS] + flags[(i + 1) % ANSWERERS :: ANSWERERS] for i in range(ANSWERERS)]
    processes = [fork.Process(target=dismiss, args=(folder, url, share)) for share in shares]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    store.sync()
    assert case.route
    change, in_route = store.record.tally() - before, replay(read_route(case.route)).tally
    print(
        f"{ANSWERERS} processes dismiss {len(flags)} flags: {-change.upheld} fewer upheld and"
        f" {change.raised} more raised in the budget,"
        f" {in_route.raised - in_route.upheld} dismissed in the route"
    )
    return (change, in_route) == (Tally(0, -len(flags)), Tally(len(flags), 0))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=100_000, help="0 skips this part")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--store", help="run the kills and the answers on PostgreSQL")
    options = parser.parse_args()
    logging.getLogger("citizens_agent").disabled = True  # each recovered case is announced
    with tempfile.TemporaryDirectory() as temporary:
        home = Path(temporary)
        sound = [
            kills(home / "killed", options.store, options.kills),
            answers_at_once(home / "killed", options.store),
        ]
        if options.cases:
            full_against_empty(home, options.cases)
    return int(not all(sound))


if __name__ == "__main__":
    sys.exit(main())
