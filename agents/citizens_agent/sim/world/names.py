"""Whether the names in a world fit together. A world that fails here cannot run."""

from collections.abc import Collection, Iterable, Iterator

from citizens_agent.hotz.events import CLOSURE
from citizens_agent.sim.world.model import Fault, FaultKind, World
from citizens_agent.sim.world.schema import MAX_FACTS
from citizens_agent.support.problem import Problem, excerpt, nearest
from citizens_agent.support.validation import place


def misfits(world: World) -> Iterator[Problem]:
    if len(world.facts) > MAX_FACTS:
        yield Problem("too-many-facts", limit=MAX_FACTS)
        return
    yield from _repeats(world.steps, "steps")
    yield from _repeats(world.goal, "goal")
    yield from _repeats((tool.id for tool in world.tools), "tools")
    yield from _repeats((switch.id for switch in world.switches), "switches")
    yield from strays(world.goal, possible_facts(world), "nothing-grants", "goal")
    yield from _in_tools(world)
    yield from _in_switches(world)


def possible_facts(world: World) -> set[str]:
    """Give the facts that something can put into the registry."""
    revealed = (fault.reveals for switch in world.switches for fault in switch.faults)
    return set(world.start).union(*(tool.grants for tool in world.tools), *revealed)


def strays(
    names: tuple[str, ...] | set[str], valid: Collection[str], cause: str, *path: str | int
) -> Iterator[Problem]:
    """Yield a problem for each name that is not valid. A name in a list is placed by its index too."""
    listed = isinstance(names, tuple)
    for index, name in enumerate(names if listed else sorted(names)):
        if name not in valid:
            where, guess = place(*path, index) if listed else place(*path), nearest(name, sorted(valid))
            yield Problem(
                cause if guess else "nothing-to-name", place=where, name=excerpt(name), nearest=guess
            )


def _in_tools(world: World) -> Iterator[Problem]:
    switches = {switch.id for switch in world.switches}
    for index, tool in enumerate(world.tools):
        if tool.id == CLOSURE:
            yield Problem("reserved-name", place=place("tools", index, "id"), name=CLOSURE)
        yield from _repeats(tool.grants, "tools", index, "grants")
        if tool.only_with is not None:
            yield from strays({tool.only_with}, switches, "no-such-switch", "tools", index, "only_with")


def _in_switches(world: World) -> Iterator[Problem]:
    grants = {tool.id: tool.grants for tool in world.tools}
    for index, switch in enumerate(world.switches):
        if switch.outage and switch.outage[0] > switch.outage[1]:
            yield Problem("outage-backwards", place=place("switches", index, "outage"))
        for number, fault in enumerate(switch.faults):
            path = ("switches", index, "faults", number)
            yield from strays({fault.tool}, grants, "no-such-tool", *path, "tool")
            yield from _in_fault(fault, grants.get(fault.tool), *path)


def _in_fault(fault: Fault, grants: tuple[str, ...] | None, *path: str | int) -> Iterator[Problem]:
    timed, partial = fault.kind in (FaultKind.LATE, FaultKind.UNDONE), fault.kind is FaultKind.PARTIAL
    for key, wanted, given in (("after", timed, fault.after), ("lands", partial, fault.lands)):
        if wanted != bool(given):
            cause = "fault-needs" if wanted else "fault-takes-no"
            yield Problem(cause, place=place(*path), kind=fault.kind, name=key)
    if partial and fault.lands and grants is not None:
        yield from strays(fault.lands, grants, "not-a-grant", *path, "lands")
        if set(fault.lands) == set(grants):
            yield Problem("all-lands", place=place(*path, "lands"))


def _repeats(names: Iterable[str], *path: str | int) -> Iterator[Problem]:
    first: dict[str, int] = {}
    for index, name in enumerate(names):
        if first.setdefault(name, index) != index:
            where, earlier = place(*path, index), place(*path, first[name])
            yield Problem("duplicate-id", place=where, name=excerpt(name), first=earlier)
