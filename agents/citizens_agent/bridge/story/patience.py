"""The slider from a jumpy agent to a patient one: the same visits to the office, under each grace."""

from citizens_agent.bridge.open_case import OpenCase
from citizens_agent.bridge.story.cases import case_with, finished
from citizens_agent.bridge.story.views import Patience
from citizens_agent.bridge.to_view import budget_view
from citizens_agent.hotz.budget import NO_FLAGS, SHARED, Settings
from citizens_agent.hotz.critic import Opening
from citizens_agent.hotz.events import Closure
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.sim.world.model import Fault, FaultKind

_LONGEST_GRACE = 6
_DESKS = ("zoning-quick", "check-documents", "pay-fee", "schedule-inspection", "inspect", "issue-permit")
_LIES: tuple[str | Fault, ...] = (
    "payment-reversed",
    *(Fault(tool, FaultKind.LIES, times=1) for tool in _DESKS),
    "shortcut",
)
_SLOW_RECORDS = tuple(
    Fault(tool, FaultKind.LATE, times=1, after=delay)
    for delay in (4, 3, 2, 1)
    for tool in ("pay-fee", "inspect")
)


def patience() -> list[Patience]:
    return [_under(Opening(Settings(grace=grace))) for grace in range(_LONGEST_GRACE + 1)]


def _under(opening: Opening) -> Patience:
    lies = [finished(case_with(trouble, opening=opening)) for trouble in _LIES]
    slow = [finished(case_with(trouble, opening=opening)) for trouble in _SLOW_RECORDS]
    tally = sum((case.citizen.critic.tally for case in lies + slow), NO_FLAGS)
    return {
        "heard": [_heard_in_time(case) for case in lies],
        "alarmed": [bool(case.citizen.critic.flags.by_claim) for case in slow],
        "budget": budget_view(tally),
        "status": OwnerRecord(tallies={SHARED: tally}).status(),
    }


def _heard_in_time(case: OpenCase) -> bool:
    """The citizen goes home when the clerk closes the case."""
    closed = next(event.at for event in case.citizen.events if isinstance(event, Closure))
    return any(judgement.shown and judgement.at <= closed for judgement in case.citizen.critic.judgements)
