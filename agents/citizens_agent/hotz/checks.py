"""What the citizen's agent can check, and what it cannot, listed before the case begins."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Checks:
    tools: Mapping[str, tuple[str, ...]]  # the facts that each tool promises
    goal: tuple[str, ...] = ()  # the facts that a closure promises

    @property
    def gaps(self) -> list[str]:
        return [tool for tool, facts in self.tools.items() if not facts]
