"""Bach, a mind: its error is how often its own predictions missed."""

from citizens_agent.office.mind import Minded
from citizens_agent.office.self_model import SelfModel


def bach(model: SelfModel) -> Minded:
    return Minded(model)
