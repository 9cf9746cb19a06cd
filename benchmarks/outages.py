"""A watch in outages: how long a case takes, and what is left after kills.

    python benchmarks/outages.py [--cases 1000] [--kills 100] [--store postgresql://…]

It needs Linux. A PostgreSQL database given with --store must hold no store yet. A full disk is a limit of no
bytes on the size of the process's files.
"""

import argparse
import itertools
import logging
import multiprocessing
import random
import resource
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path

from citizens_agent import Watch
from citizens_agent.store import Store, reports
from outage_rig import Lock, Relay, Webhook

_BLOCK = 100  # cases in a row with the database in one state
_PRELOADED = [
    "__main__",
    "httpx",
    "psycopg",
    "pydantic",
    "citizens_agent.receipt.book",
    "citizens_agent.store.recovery",
]


def watched(folder: Path, url: str | None, notify: str | None = None) -> tuple[Watch, Callable[[int], str]]:
    """The tool loses each write with an odd number."""
    paid: set[int] = set()

    def pay(number: int) -> str:
        if number % 2 == 0:
            paid.add(number)
        return "Paid"

    logging.getLogger("citizens_agent").disabled = True
    facts = {"paid": lambda number: number in paid}
    watch = Watch({"tools": {"pay": ["paid"]}}, facts=facts, grace=0, folder=folder, store=url, notify=notify)
    return watch, watch.tool(pay)


def caught_up(watch: Watch, store: Store) -> None:
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        assert watch.status == "watching"
        store.recover()
        found = reports.summary(store)
        if not (found.open_cases or found.backlog.unsaved or found.backlog.undelivered_flags):
            return
        time.sleep(0.2)


def delays(folder: Path, database: Lock | Relay, count: int) -> bool:
    (watch, pay), numbers = watched(folder, database.url), itertools.count(0, 2)
    store, outage = Store(folder, database.url), "frozen" if database.url else "locked"
    times: dict[str, list[float]] = {"up": [], outage: []}
    for state in ["up", outage] * (count // _BLOCK):
        database.set(state)
        for _ in range(_BLOCK):
            start = time.perf_counter()
            with watch.case():
                pay(next(numbers))
            times[state].append(1000 * (time.perf_counter() - start))
            time.sleep(0.015)  # so that each outage lasts until the watch has noticed it
        database.set("up")
        caught_up(watch, store)
    for name, figure in (("median", statistics.median), ("mean", statistics.mean), ("longest", max)):
        healthy, down = (figure(its_times[1:]) for its_times in times.values())
        print(f"a case of one call, {name}: {healthy:.2f} ms healthy, {down:.2f} ms {outage}", end="")
        print(f" ({down / healthy:.2f} ×)")
    watch.finish()
    return reports.summary(store).total.claims == sum(map(len, times.values()))


def work_until_killed(folder: Path, url: str | None, notify: str, number: int, raised: Connection) -> None:
    watch, pay = watched(folder, url, notify)
    while True:
        with watch.case() as case:
            for _ in range(4):
                number += 1
                pay(number)
                if number % 2:
                    raised.send(case.flags[-1].id)
                time.sleep(0.01)


def one_life(folder: Path, database: Lock | Relay, webhook: Webhook, life: int) -> tuple[list[str], bool]:
    """The flags that a process raised before it was killed, and whether its disk was full by then."""
    chance, processes = random.Random(life), multiprocessing.get_context("forkserver")
    heard, raised = processes.Pipe(duplex=False)
    arguments = (folder, database.url, webhook.url, life * 10**6, raised)
    process = processes.Process(target=work_until_killed, args=arguments)
    process.start()
    raised.close()
    assert process.pid
    heard.poll(0.1 if life % 10 == 0 else 30)  # one kill in ten may hit a start or a recovery
    is_full = False
    for _ in range(0 if life % 10 == 0 else 3):
        database.set(chance.choice(["up", "up", "frozen", "away"]))
        webhook.is_up, was_full, is_full = chance.random() < 0.6, is_full, chance.random() < 0.15
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0 if is_full else -1, -1))
        time.sleep(chance.uniform(0.02, 0.3) + 1.0 * (was_full and not is_full))
    process.kill()
    process.join()
    flags = []
    try:
        while True:
            flags.append(heard.recv())
    except (EOFError, OSError):
        return flags, is_full


def kills(folder: Path, database: Lock | Relay, count: int) -> bool:
    multiprocessing.set_forkserver_preload(_PRELOADED)
    webhook = Webhook()
    lives = [one_life(folder, database, webhook, life) for life in range(count)]
    database.set("up")
    webhook.is_up = True
    watch, store = watched(folder, database.url, webhook.url)[0], Store(folder, database.url)
    time.sleep(7)  # until the leases of the last process have run out
    caught_up(watch, store)
    stored, found = reports.flags_after(store, 0, 10**6), reports.summary(store)
    ids, facts = {flag.id for flag in stored}, Counter(flag.judgement.missing for flag in stored)
    lost = Counter(is_full for flags, is_full in lives for flag in flags if flag not in ids)
    twice = sum(times > 1 for times in facts.values())
    agree = found.total.shown == found.record.tally().raised == len(stored)
    unsent, repeats = len(ids - webhook.taken.keys()), sum(times > 1 for times in webhook.taken.values())
    print(
        f"{count} kills: {sum(len(flags) for flags, _ in lives):,} flags raised, {lost[False]} lost,"
        f" {twice} counted twice; the sums agree: {agree}; {unsent} never delivered, {repeats} sent again\n"
        f"{sum(is_full for _, is_full in lives)} kills came on a full disk, and lost {lost[True]} more;"
        f" status reports a loss: {bool(found.backlog.lost_at)}"
    )
    return agree and not (lost[False] or twice or unsent) and bool(found.backlog.lost_at or not lost[True])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=1000, help="in each state; 0 skips this part")
    parser.add_argument("--kills", type=int, default=100, help="0 skips this part")
    parser.add_argument("--store", help="run on PostgreSQL")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder, relay = Path(temporary), options.store and Relay(options.store)
        Store(folder, relay.url if relay else None).close()
        database = relay or Lock(folder)
        is_sound = not options.cases or delays(folder, database, options.cases)
        is_sound &= not options.kills or kills(folder, database, options.kills)
    return int(not is_sound)


if __name__ == "__main__":
    sys.exit(main())
