"""A rule of statements earns the right to interrupt, as the agent does: by its record on real traffic.

`earned.json` holds each rule's counts, as `benchmarks/score.py` measured them.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

ONE_IN = 20  # at most this share of a rule's flags may be wrong, so with fewer flags none may be
SWITCH = "statement:"  # and a rule's name: how the owner's record names a rule of statements that is off


class RuleRecord(NamedTuple):
    """How many of a rule's findings on real traffic were right, and how many wrong."""

    right: int
    wrong: int

    @property
    def interrupts(self) -> bool:
        return self.wrong * ONE_IN <= self.right + self.wrong


@cache
def rule_records() -> dict[str, RuleRecord]:
    """By the name of each rule that can contradict a statement."""
    counts = json.loads(Path(__file__).with_name("earned.json").read_bytes())
    return {name: RuleRecord(**each) for name, each in counts.items()}
