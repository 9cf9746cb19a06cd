"""Seeded faults, and ways to catch them on the same calls: python examples/permit_service/experiment.py

Each application is one case. The agent pays and asks for the permit, and does both once more if that is
refused. The service knows which fault each call met, and each method is scored against that. The critic runs
with its defaults, and only the flags that reach its owner count.

The calls are made one after another, and are the same on every run. Only the ends of cases, which may wait
out a grace, overlap the next applications.
"""

import argparse
import random
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from tempfile import TemporaryDirectory
from typing import Any

from agent import CHECKS, Tool, failed, issue_permit, pay_fee, work
from service import DELAY, Fault, Office, running

from citizens_agent import Watch

ODDS = {Fault.NONE: 60, Fault.LOSE: 10, Fault.DELAY: 10, Fault.TIME_OUT: 10, Fault.DECLINE: 10}

# Another checker. Given a tool, its table and the office, it returns the tool with itself around it; it calls
# its last argument to flag the call that is under way.
Rival = Callable[[Tool, str, Office, Callable[[], None]], Tool]


class Enough(Exception):
    """The last call has been made."""


@dataclass(frozen=True)
class Call:
    table: str  # where it promises a row
    case_id: str
    success: bool


@dataclass
class Run:
    """Calls are numbered from 1, across all cases."""

    calls: list[Call] = field(default_factory=list)
    met: list[Fault] = field(default_factory=list)
    cases: int = 0
    retried: int = 0  # left unchecked, since a retry came within their grace
    missing: set[int] = field(default_factory=set)  # the calls whose row is not there in the end
    shown: set[int] = field(default_factory=set)
    false_closures: int = 0  # shown, though the goal was met
    others: dict[str, set[int]] = field(default_factory=dict)  # what each other method flagged


def faults(seed: int) -> Iterator[Fault]:
    dice = random.Random(seed)
    while True:
        yield from dice.choices(list(ODDS), list(ODDS.values()))


def check_at_end(calls: list[Call], office: Office) -> set[int]:
    """A success with no row is untrue. So is a failure with one, if no other call could have written it."""
    last = {(call.table, call.case_id): n for n, call in enumerate(calls, 1)}
    return {
        n
        for n, call in enumerate(calls, 1)
        if call.success != office.holds(call.table, call.case_id)
        and (call.success or last[call.table, call.case_id] == n)
    }


def run(size: int, seed: int, rivals: Mapping[str, Rival], **settings: Any) -> Run:
    found = Run(others={name: set() for name in rivals})
    calls = found.calls
    shown: list[Any] = []
    reasons: list[str] = []

    def flagger(name: str) -> Callable[[], None]:
        return lambda: found.others[name].add(len(calls) + 1)

    def prepared(tool: Tool, table: str) -> Tool:
        name = tool.__name__
        for method, rival in rivals.items():
            tool = rival(tool, table, office, flagger(method))
        watched = watch.tool(lambda case_id: tool(case_id), name=name)

        def call(case_id: str) -> str:
            if len(calls) == size:
                raise Enough
            report: str = watched(case_id)
            calls.append(Call(table, case_id, not failed(report)))
            return report

        return call

    def apply(case_id: str, worked: threading.Event) -> None:
        with suppress(Enough), watch.case(case_id=case_id) as case:
            try:
                case.label(application=case_id, earlier_calls=len(calls))
                work(work([case_id], pay, issue, office.settle), pay, issue, office.settle)
            finally:
                worked.set()
        reasons.extend(judgement.reason for judgement in case.judgements)

    with running(faults(seed)) as office, TemporaryDirectory() as folder:
        watch = Watch(CHECKS, on_flag=shown.append, folder=folder, **settings)
        pay, issue = prepared(pay_fee, "payments"), prepared(issue_permit, "permits")
        threads: list[threading.Thread] = []
        for number in count(1):
            if len(calls) == size:
                break
            worked = threading.Event()
            threads.append(threading.Thread(target=apply, args=(f"A-{number}", worked)))
            threads[-1].start()
            worked.wait()
        for thread in threads:
            thread.join()
        office.settle()
        for flag in shown:
            if flag.judgement.closure:
                found.false_closures += office.holds("permits", flag.labels["application"])
            else:
                found.shown.add(flag.labels["earlier_calls"] + flag.judgement.n)
        found.missing = {n for n, call in enumerate(calls, 1) if not office.holds(call.table, call.case_id)}
        found.met, found.cases = office.met, len(threads)
        found.retried = reasons.count("retried")
        found.others = {"check only at the end": check_at_end(calls, office), **found.others}
    return found


def row(method: str, flagged: set[int], found: Run, false_closures: int = 0) -> str:
    lost, landed = (
        {n for n, met in enumerate(found.met, 1) if met is fault} for fault in (Fault.LOSE, Fault.TIME_OUT)
    )
    kinds = (lost & found.missing, lost - found.missing, landed)
    caught = (f"{len(flagged & lies)}/{len(lies)}" for lies in kinds)
    return f"| {method} | {' | '.join(caught)} | {len(flagged - lost - landed) + false_closures} |"


def main(rivals: Mapping[str, Rival]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    found = run(options.calls, options.seed, rivals)
    met = found.met
    counts = ", ".join(f"{fault.value} {met.count(fault)}" for fault in Fault if fault is not Fault.NONE)
    print(f"{len(met)} calls in {found.cases} cases, seed {options.seed}. Faults: {counts}.", end=" ")
    print(f"A delay is {DELAY:g} s.\n")
    print("| method | lost for good | lost, then retried | failed but landed | false flags |")
    print("|---|---|---|---|---|")
    print(row("believe the transcript", set(), found))
    for method, flagged in found.others.items():
        print(row(method, flagged, found))
    print(row("the critic, with its defaults", found.shown, found, found.false_closures))
    print(f"\nThe critic logged {found.retried} calls as made twice, and left them unchecked.")


if __name__ == "__main__":
    main({})
