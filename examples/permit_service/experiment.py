"""Seeded faults, and three ways to catch them on the same calls: python examples/permit_service/experiment.py

The agent works through applications in batches, and tries once more for those whose permit was refused.
The service knows which fault each call met, and each method is scored against that.

The calls are the same on every run. One figure can vary with the machine's speed: a retry that times out
while the lost payment before it is still in its grace is Unchecked, since either of them could have landed.
"""

import argparse
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from tempfile import TemporaryDirectory

from agent import CHECKS, Tool, failed, issue_permit, pay_fee, work
from service import DELAY, Fault, Office, running

from citizens_agent import Watch

ODDS = {Fault.NONE: 60, Fault.LOSE: 10, Fault.DELAY: 10, Fault.TIME_OUT: 10, Fault.DECLINE: 10}
BATCH = 100
GRACE = 10 * DELAY


class Enough(Exception):
    """The last call has been made."""


@dataclass(frozen=True)
class Call:
    table: str  # where it promises a row
    case_id: str
    success: bool


@dataclass(frozen=True)
class Run:
    met: list[Fault]
    flagged: set[int]  # claim numbers, by the critic
    flagged_at_end: set[int]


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


def run(size: int, seed: int, grace: float) -> Run:
    calls: list[Call] = []

    def counted(tool: Tool, table: str) -> Tool:
        def call(case_id: str) -> str:
            if len(calls) == size:
                raise Enough
            report = tool(case_id)
            calls.append(Call(table, case_id, not failed(report)))
            return report

        return call

    with running(faults(seed)) as office, TemporaryDirectory() as folder:
        watch = Watch(CHECKS, grace=grace, on_flag=lambda flag: None, folder=folder)
        pay, issue = counted(watch.tool(pay_fee), "payments"), counted(watch.tool(issue_permit), "permits")
        with watch.case() as case, suppress(Enough):
            for first in count(1, BATCH):
                refused = work([f"A-{n}" for n in range(first, first + BATCH)], pay, issue, office.settle)
                work(refused, pay, issue, office.settle)
        office.settle()
        return Run(office.met, {flag.judgement.n for flag in case.flags}, check_at_end(calls, office))


def row(method: str, flagged: set[int], met: list[Fault]) -> str:
    lost, landed = ({n for n, f in enumerate(met, 1) if f is fault} for fault in (Fault.LOSE, Fault.TIME_OUT))
    caught = (f"{len(flagged & lies)}/{len(lies)}" for lies in (lost, landed))
    return f"| {method} | {' | '.join(caught)} | {len(flagged - lost - landed)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    patient, hasty = (run(options.calls, options.seed, grace) for grace in (GRACE, 0))
    met = patient.met
    if hasty.met != met:
        raise SystemExit("The two runs made different calls, so they cannot be compared.")
    counts = ", ".join(f"{fault.value} {met.count(fault)}" for fault in Fault if fault is not Fault.NONE)
    print(f"{len(met)} calls, seed {options.seed}. Faults: {counts}. A delay is {DELAY:g} s.\n")
    print("| method | lost writes caught | failed but landed, caught | false flags |\n|---|---|---|---|")
    print(row("believe the transcript", set(), met))
    print(row("check only at the end", patient.flagged_at_end, met))
    print(row("the critic, no grace", hasty.flagged, met))
    print(row(f"the critic, grace {GRACE:g} s", patient.flagged, met))


if __name__ == "__main__":
    main()
