"""The commands of Compare: the four agents in one case, tick by tick, and in every combination of switches.

Each names its world by `world`, with its text in `source` if it is the reader's own.
"""

from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from citizens_agent.bridge import views
from citizens_agent.bridge.case_view import case_view
from citizens_agent.bridge.job import Job, Work
from citizens_agent.bridge.open_case import OpenCase
from citizens_agent.bridge.state import State
from citizens_agent.bridge.step_graph import StepGraph
from citizens_agent.hotz.critic import Opening
from citizens_agent.sim.agents.factory import AGENTS
from citizens_agent.sim.compare import MAX_SWITCHES, default_switches, grid, run_cell, totals
from citizens_agent.sim.simulation import Setup
from citizens_agent.support.to_json import to_json


@dataclass(frozen=True, slots=True)
class _FinishedCase:
    setup: Setup
    case: OpenCase
    times: list[float]  # of each moment


class CompareCommands:
    def __init__(self, state: State) -> None:
        self._find_world = lru_cache(maxsize=1)(state.find_world)
        self._finished: dict[str, _FinishedCase] = {}  # by agent, so that scrubbing runs no case again
        self._race_job, self._grid_job = Job(self._race), Job(self._grid)

    def race(
        self, world: str, switches: list[str], tick: int | None, source: str | None = None
    ) -> dict[str, Any]:
        return self._race_job(world=world, switches=switches, tick=tick, source=source)

    def grid(self, world: str, over: list[str], source: str | None = None) -> dict[str, Any]:
        return self._grid_job(world=world, over=over, source=source)

    def describe(self, world: str, source: str | None = None) -> dict[str, views.Description]:
        found = self._find_world(world, source)
        usual = default_switches(found)
        return {"result": {"world": StepGraph(found).view(), "usual": usual, "most": MAX_SWITCHES}}

    def _race(
        self, world: str, switches: list[str], tick: int | None, source: str | None = None
    ) -> Work[views.Race]:
        """Each agent at a tick, or at the end. As in the grid, no official approves a release."""
        found = self._find_world(world, source)
        lanes = []
        for index, agent in enumerate(AGENTS):
            setup = Setup(found, agent, found.pick(switches))
            if agent not in self._finished or self._finished[agent].setup != setup:
                case = OpenCase.start(setup, Opening())
                while not case.citizen.critic.ended:
                    yield index / len(AGENTS)
                    case.step()
                    case.decide(approve=False)
                self._finished[agent] = _FinishedCase(setup, case, case_view(case)["timeline"]["times"])
            lanes.append(_lane(self._finished[agent], tick))
        last = max(finished.times[-1] for finished in self._finished.values())
        return {"tick": last if tick is None else min(tick, last), "last": last, "lanes": lanes}

    def _grid(self, world: str, over: list[str], source: str | None = None) -> Work[views.Grid]:
        setups = grid(self._find_world(world, source), over)
        cells = []
        for setup in setups:
            cells.append(run_cell(setup))
            yield len(cells) / len(setups)
        rows = [cells[start : start + len(AGENTS)] for start in range(0, len(cells), len(AGENTS))]
        return {"rows": [[to_json(cell) for cell in row] for row in rows], "totals": totals(cells)}


def _lane(finished: _FinishedCase, tick: int | None) -> views.Lane:
    finished.case.seek(len(finished.times) if tick is None else bisect_right(finished.times, tick) - 1)
    view = case_view(finished.case)
    steps = view["scene"]["lines"][: len(StepGraph(finished.setup.world).steps)]
    return {"view": view, "steps": len(steps), "held": sum(line["held"] is True for line in steps)}
