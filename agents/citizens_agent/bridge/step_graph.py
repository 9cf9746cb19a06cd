"""A world's steps, and which leads to which. The scene draws each as a desk."""

from collections.abc import Iterable, Mapping

from citizens_agent.bridge import views
from citizens_agent.sim.world.model import World, is_builtin


def world_key(world: World) -> str:
    """How the page and its links name a world. A user's own may have any id, a built-in one's too."""
    return world.id if is_builtin(world) else f"own:{world.id}"


class StepGraph:
    def __init__(self, world: World) -> None:
        self.world = world
        self.steps = {fact: index for index, fact in enumerate(dict.fromkeys((*world.steps, *world.goal)))}
        revealed = (fault.reveals for switch in world.switches for fault in switch.faults)
        self.obstacles = set().union(*revealed) - self.steps.keys()  # facts that are news, but not progress
        self._leads_to: dict[str, set[str]] = {}
        for tool in world.tools:
            for need in set(tool.needs).union(*tool.also_needs.values()):
                self._leads_to.setdefault(need, set()).update(tool.grants)

    def step_for(self, facts: Iterable[str]) -> str | None:
        """Where a call that promises these facts is made: at their step, or at the next one on."""
        return min(self._next_steps(facts), key=self.steps.__getitem__, default=None)

    def view(self) -> views.WorldView:
        world, depths = self.world, dict.fromkeys(self.steps, 0)
        paths = []
        for step, index in self.steps.items():
            # Only paths that go forward in drawing order count, so a cycle cannot deepen for ever.
            onward = self._next_steps(self._leads_to.get(step, ()))
            for later in sorted(other for other in onward if self.steps[other] > index):
                depths[later] = max(depths[later], depths[step] + 1)
                paths.append((index, self.steps[later]))
        return {
            "key": world_key(world),
            "id": world.id,
            "labels": world.labels,
            "switches": [switch.id for switch in world.switches],
            "desks": desk_views(depths, world.goal),
            "paths": paths[: 4 * len(depths)],  # more would be a tangle, and slow to draw
        }

    def _next_steps(self, facts: Iterable[str]) -> set[str]:
        seen = set(facts)
        pending = list(seen)
        while pending:
            fact = pending.pop()
            if fact not in self.steps:
                fresh = self._leads_to.get(fact, set()) - seen
                seen |= fresh
                pending += fresh
        return seen & self.steps.keys()


def desk_views(depths: Mapping[str, int], goal: tuple[str, ...]) -> list[views.SceneDesk]:
    return [{"fact": fact, "depth": depth, "goal": fact in goal} for fact, depth in depths.items()]
