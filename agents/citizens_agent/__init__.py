"""The Citizen's Agent: a critic that checks what an office's agent claims against the registry.

The names in `__all__` are the whole public library. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from citizens_agent.events import Outcome
from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.judge import Evidence
from citizens_agent.office.protocol import Move, OfficeAgent, View
from citizens_agent.problem import Problem

if TYPE_CHECKING:
    from citizens_agent.watch import Watch

__all__ = ["Evidence", "Judgement", "Move", "OfficeAgent", "Outcome", "Problem", "View", "Watch"]


def __getattr__(name: str) -> Any:
    """`Watch` is loaded on first use: it needs libraries that the browser does not have."""
    if name == "Watch":
        return import_module("citizens_agent.watch").Watch
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
