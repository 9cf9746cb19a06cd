"""A route: all that the critic was told in one case, and what it made of it."""

from dataclasses import dataclass

from citizens_agent.events import Event, Outcome
from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.critic import Judgement, Opening
from citizens_agent.hotz.judge import RecordedJudge
from citizens_agent.office.self_model import SelfModel
from citizens_agent.proceedings import Setup


@dataclass(frozen=True, slots=True)
class OfficeRecord:
    """What only a world knows. The critic never reads it."""

    setup: Setup
    lies: tuple[int, ...]  # claim numbers
    outcome: Outcome | None  # None until the closure
    goal_met: bool
    closing_self: SelfModel | None  # None for an agent that has no self-model


@dataclass(frozen=True, slots=True)
class Route:
    checks: Checks
    opening: Opening
    events: tuple[Event, ...]
    judgements: tuple[Judgement, ...]
    judge: RecordedJudge | None = None  # None: the default judge
    office: OfficeRecord | None = None  # None: real tools, or a transcript
