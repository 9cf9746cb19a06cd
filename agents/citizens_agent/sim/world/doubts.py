"""What is probably not meant in a world that runs: misspelt names, circles, and faults that never happen."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from citizens_agent.sim.world.model import Tool, World
from citizens_agent.sim.world.names import possible_facts, strays
from citizens_agent.support.problem import Problem, excerpt
from citizens_agent.support.validation import place

_MOST_LISTED = 50  # each may take a search for the nearest valid name
_MOST_IN_CIRCLE = 10


def doubts(world: World) -> list[Problem]:
    return first_few(_doubts(world))


def first_few(problems: Iterator[Problem]) -> list[Problem]:
    """List the problems. A list that had to be cut ends by saying so."""
    found = list(islice(problems, _MOST_LISTED + 1))
    return [*found[:-1], Problem("more-doubts")] if len(found) > _MOST_LISTED else found


def _doubts(world: World) -> Iterator[Problem]:
    possible = possible_facts(world)
    yield from strays(world.steps, possible, "nothing-grants", "steps")
    yield from strays(world.looks_done, possible, "nothing-grants", "looks_done")
    for index, tool in enumerate(world.tools):
        conditional = {*tool.also_needs}.union(*tool.also_needs.values())
        yield from strays(tool.needs, possible, "nothing-grants", "tools", index, "needs")
        yield from strays(tool.blocked_by, possible, "nothing-grants", "tools", index, "blocked_by")
        yield from strays(conditional, possible, "nothing-grants", "tools", index, "also_needs")
    yield from _circles(world)
    yield from _idle_switches(world)
    yield from _idle_faults(world, possible)
    ids = {world.id, *world.facts, *(tool.id for tool in world.tools), *(s.id for s in world.switches)}
    for language, labels in world.labels.items():
        yield from strays({*labels}, ids, "label-for-nothing", "labels", language)


def _circles(world: World) -> Iterator[Problem]:
    """From each fact that cannot be had, follow what it waits for, until that leads back or nowhere."""
    reachable = _reachable(world)
    giver = {fact: tool for tool in reversed(world.tools) for fact in tool.grants if fact not in reachable}
    seen: set[str] = set()
    for start in world.facts:
        fact, path = start, []
        while fact in giver and fact not in seen:
            seen.add(fact)
            path.append(fact)
            fact = next(need for need in giver[fact].needs if need not in reachable)
        if fact in path:
            circle = [excerpt(each) for each in path[path.index(fact) :]]
            names = circle if len(circle) <= _MOST_IN_CIRCLE else [*circle[:_MOST_IN_CIRCLE], "…"]
            where = place("tools", world.tools.index(giver[fact]), "needs")
            yield Problem("circle-of-needs", place=where, facts=", ".join(names), count=len(circle))


def _reachable(world: World) -> set[str]:
    """Give the facts that can be had if every switch helps and nothing blocks."""
    revealed = (fault.reveals for switch in world.switches for fault in switch.faults)
    facts, waiting = set(world.start).union(*revealed), list(world.tools)
    while ready := [tool for tool in waiting if facts.issuperset(tool.needs)]:
        waiting = [tool for tool in waiting if not facts.issuperset(tool.needs)]
        facts.update(*(tool.grants for tool in ready))
    return facts


def _idle_switches(world: World) -> Iterator[Problem]:
    with_tools = {tool.only_with for tool in world.tools}
    for index, switch in enumerate(world.switches):
        if not (switch.faults or switch.removes or switch.outage or switch.id in with_tools):
            yield Problem("idle-switch", place=place("switches", index))
        yield from strays(switch.removes, world.start, "not-in-start", "switches", index, "removes")


def _idle_faults(world: World, possible: set[str]) -> Iterator[Problem]:
    useful, grants = _useful_tools(world), {tool.id: tool.grants for tool in world.tools}
    # A misspelt need cuts off all that comes before it, and has a doubt of its own.
    is_linked = possible.issuperset(need for tool in world.tools for need in tool.needs)
    for index, switch in enumerate(world.switches):
        always: set[str] = set()
        for number, fault in enumerate(switch.faults):
            where, name = place("switches", index, "faults", number, "tool"), excerpt(fault.tool)
            if not grants[fault.tool]:
                yield Problem("fault-on-nothing", place=where, name=name)
            elif fault.tool not in useful and is_linked:
                yield Problem("fault-off-the-way", place=where, name=name)
            elif fault.tool in always:
                yield Problem("fault-behind-another", place=where, name=name)
            if fault.times is None:
                always.add(fault.tool)


def _useful_tools(world: World) -> set[str]:
    """Give the ids of the tools that an agent may call on its way to the goal, or to what looks like it."""
    givers: dict[str, list[Tool]] = defaultdict(list)
    for tool in world.tools:
        for fact in tool.grants:
            givers[fact].append(tool)
    useful: set[str] = set()
    wanted = [*world.goal, *world.looks_done]
    while wanted:
        for tool in givers.pop(wanted.pop(), ()):
            if tool.id not in useful:
                useful.add(tool.id)
                wanted += tool.needs_given(tool.also_needs)
    return useful
