"""The built-in office agents, by name."""

from collections.abc import Callable

from citizens_agent.office.bach import bach
from citizens_agent.office.careless import Careless
from citizens_agent.office.hybrid import hybrid
from citizens_agent.office.levin import levin
from citizens_agent.office.protocol import Agent
from citizens_agent.office.self_model import SelfModel
from citizens_agent.problem import unknown

AGENTS: dict[str, Callable[[SelfModel], Agent]] = {
    "careless": lambda model: Careless(),
    "levin": lambda model: levin(),
    "bach": bach,
    "hybrid": hybrid,
}


def hire(name: str, model: SelfModel) -> Agent:
    """A fresh agent. It never imports anything by name, so a route or a link cannot run code through it."""
    if name not in AGENTS:
        raise unknown("agent", name, AGENTS)
    return AGENTS[name](model)
