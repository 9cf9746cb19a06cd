"""The Citizen's Agent: a critic that checks what an office's agent claims against the registry.

The names in `__all__` and the adapters of `docs/watch.md` are the whole public library.
Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from citizens_agent.hotz.critic import Judgement
    from citizens_agent.hotz.events import Outcome
    from citizens_agent.hotz.judge import Evidence
    from citizens_agent.sim.agents.protocol import Move, OfficeAgent, View
    from citizens_agent.support.problem import Problem
    from citizens_agent.watch.live import Watch

__all__ = ["Evidence", "Judgement", "Move", "OfficeAgent", "Outcome", "Problem", "View", "Watch"]

_MODULES = {
    "Evidence": "hotz.judge",
    "Judgement": "hotz.critic",
    "Move": "sim.agents.protocol",
    "OfficeAgent": "sim.agents.protocol",
    "Outcome": "hotz.events",
    "Problem": "support.problem",
    "View": "sim.agents.protocol",
    "Watch": "watch.live",
}


def __getattr__(name: str) -> Any:
    """Each name is loaded on first use: a watch needs no simulation, and the browser has no watch."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
