"""A watch with its defaults, against what really happened: `python benchmarks/watch_seeded.py [SEED]`.

Many cases are open at once. Each makes one call on its own order, or retries it, or makes several at once on
threads that know nothing of the case. Some writes are slow, some lost, and some declined. It exits with 1
unless no flag is false and every write that never lands is shown.
"""

import logging
import random
import re
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory

from citizens_agent import Watch

CALLS, AT_ONCE, DELAY = 5000, 100, 0.3
FATES = {"lands": 5, "slow": 2, "lost": 2, "declined": 1}
CHECKS = {"tools": {"pay": ["paid"], "refund": {"adds": ["refunded"]}}}


@dataclass
class Order:
    number: int
    tool: str
    fates: list[str]
    on_threads: bool
    named: bool  # its case is given its number
    rows: list[None] = field(default_factory=list)

    @property
    def lacks_a_row(self) -> bool:
        successes = sum(fate != "declined" for fate in self.fates)
        return len(self.rows) < (successes if self.tool == "refund" else min(successes, 1))


def orders_of(seed: int) -> Iterator[Order]:
    dice, calls, number = random.Random(seed), 0, 0
    while calls < CALLS:
        fates = dice.choices(list(FATES), list(FATES.values()), k=min(dice.randint(1, 3), CALLS - calls))
        yield Order(number, dice.choice(("pay", "refund")), fates, dice.random() < 0.5, dice.random() < 0.5)
        calls, number = calls + len(fates), number + 1


def write(order: Order, fate: str) -> str:
    time.sleep(0.01)
    if fate == "lands":
        order.rows.append(None)
    elif fate == "slow":
        threading.Timer(DELAY, order.rows.append, [None]).start()
    return "Error: declined" if fate == "declined" else "Done"


def work(watch: Watch, order: Order) -> None:
    def call(fate: str) -> None:
        watch.call(order.tool, {"number": order.number}, lambda: write(order, fate))

    parameters = {"number": order.number} if order.named else {}
    with watch.case(**parameters), ThreadPoolExecutor(len(order.fates)) as pool:
        list((pool.map if order.on_threads else map)(call, order.fates))


def main(seed: int) -> int:
    logging.getLogger("citizens_agent").addHandler(logging.NullHandler())
    orders, shown = list(orders_of(seed)), list[object]()
    facts = dict.fromkeys(("paid", "refunded"), lambda number: len(orders[number].rows))
    with TemporaryDirectory() as folder:
        watch = Watch(CHECKS, facts=facts, folder=folder, on_flag=shown.append)
        with ThreadPoolExecutor(AT_ONCE) as pool:
            list(pool.map(lambda order: work(watch, order), orders))
        while watch._state.cases:  # some end in the background
            time.sleep(0.1)
        watch.finish()
    flagged = [orders[int(re.findall(r"number=(\d+)", str(flag))[0])] for flag in shown]
    false = [order for order in flagged if "lost" not in order.fates]
    lacking = {order.number for order in orders if order.lacks_a_row}
    missed = lacking - {order.number for order in flagged}
    print(f"{CALLS:,} calls in {len(orders):,} cases, seed {seed}: {len(shown)} flags, {len(false)} false.")
    print(
        f"{len(lacking)} orders lack a row in the end, and {len(lacking) - len(missed)} of them were shown."
    )
    for order in (*false, *(orders[number] for number in sorted(missed))):
        print(order)
    return int(bool(false or missed))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1))
