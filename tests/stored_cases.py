"""A case fed straight to a store, with no tools or registry. Child processes import it too."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.critic import Clock, Critic, Opening
from citizens_agent.hotz.events import Claim, Closure, Statement
from citizens_agent.store import Store, ending

CHECKS = Checks({"pay": ("paid",)})
OPENING = Opening(clock=Clock.SECONDS)
LEDGER = set()


class Run:
    def __init__(self, store, opening=OPENING, key=None, **how):
        self.case = store.join(key, CHECKS, opening, **how) if key else store.open_case(CHECKS, opening)
        self.critic = Critic(self.case.opening)
        self.events = []

    def feed(self, event):
        self.events.append(event)
        self.case.record(event, self.critic.feed(event))

    def claim(self, kind, tool, **fields):
        """Its id as a flag."""
        n = 1 + sum(isinstance(event, Claim) for event in self.events)
        self.feed(kind(n, 0, tool, True, **fields))
        return self.case.flag_id(n)

    def pay(self, reads=False, fact=None, tool="pay"):
        fact = fact or f"paid(n={len(self.events)})"
        return self.claim(Claim, tool, promises=(fact,), registry={fact: reads})

    def say(self, quote, **fields):
        return self.claim(Statement, "pay", quote=quote, **fields)

    def close(self, *goal):
        return self.claim(Closure, "closure", promises=goal)

    def end(self):
        for event in ending(self.critic):
            self.feed(event)
        return self.case.end(self.critic, self.events)

    @contextmanager
    def turn(self):
        with self.case.turn() as missed:
            for event in missed:
                self.events.append(event)
                self.critic.feed(event)
            yield


def lost_write(store, opening=OPENING):
    """One ended case with one flag: the flag's id, and the route."""
    run = Run(store, opening)
    return run.pay(), run.end()


def pay(watch, n):
    """A call through a whole watch. Its write is lost if `n` is negative."""
    watch.call("pay", {"n": n}, lambda: (n > 0 and LEDGER.add(n)) or "Paid")


def budget(store, account=""):
    store.refresh()
    tally = store.record.tally(account)
    return tally.raised, tally.upheld


def child(code, folder, url=None):
    """A process that runs `code` with `store` open, and the names of this module."""
    start = f"from stored_cases import *; store = Store(Path({str(folder)!r}), {url!r})\n"
    paths = os.pathsep.join(filter(None, (str(Path(__file__).parent), os.environ.get("PYTHONPATH"))))
    return subprocess.Popen(
        [sys.executable, "-c", start + code],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": paths},
    )


def kill_after(code, folder, url=None):
    with child(f"{code}\nprint(flush=True); input()", folder, url) as process:
        assert process.stdout.readline()
        assert Store(folder, url).recover() == []  # a live process's cases are left alone
        process.kill()
