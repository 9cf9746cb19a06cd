"""How the story sets up a case, and takes a picture of it."""

from dataclasses import replace

from citizens_agent.bridge.case_view import case_view
from citizens_agent.bridge.open_case import OpenCase
from citizens_agent.bridge.story.views import Shot
from citizens_agent.hotz.critic import Opening
from citizens_agent.sim.simulation import Setup
from citizens_agent.sim.world.model import Fault, Switch, World, builtin

PERMITS = builtin("permit-office")


def case_with(
    *troubles: str | Fault, agent: str = "careless", opening: Opening | None = None, world: World = PERMITS
) -> OpenCase:
    """Open a case in the permit office. A trouble is one of its switches, or a fault of the story's own."""
    faults = Switch("story", tuple(trouble for trouble in troubles if isinstance(trouble, Fault)))
    world = replace(world, switches=(*world.switches, faults))
    switches = (*(trouble for trouble in troubles if isinstance(trouble, str)), faults.id)
    return OpenCase.start(Setup(world, agent, switches), opening or Opening())


def stepped(case: OpenCase, ticks: int) -> OpenCase:
    for _ in range(ticks):
        case.step()
    return case


def finished(case: OpenCase) -> OpenCase:
    case.finish()
    return case


def at_first_finding(case: OpenCase) -> OpenCase:
    while not case.citizen.critic.flags.by_claim and not case.citizen.critic.ended:
        case.step()
    return case


def shot(case: OpenCase) -> Shot:
    view = case_view(case)
    return {
        "agent": view["setup"]["agent"] if view["setup"] else None,
        "status": view["citizen"]["status"],
        "world": view["world"],
        "scene": view["scene"],
        "outcome": view["outcome"],
        "flag": view["shown"][-1] if view["shown"] else None,
        "logged": view["log"][-1] if view["log"] else None,
    }
