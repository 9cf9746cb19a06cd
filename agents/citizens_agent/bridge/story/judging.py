"""The round of flags that the reader judges, and what each set of answers makes of the agent."""

from itertools import product

from citizens_agent.bridge.open_case import OWNER, OpenCase
from citizens_agent.bridge.story.cases import at_first_finding, case_with, finished, shot, stepped
from citizens_agent.bridge.story.views import RoundFlag, StandingView
from citizens_agent.bridge.to_view import budget_view
from citizens_agent.hotz.budget import SHARED, Tally
from citizens_agent.hotz.events import Answer, Reply
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.sim.world.model import Fault, FaultKind

_DELAY = 2
_TROUBLES: dict[str, str | Fault] = {
    "fee": "gateway-lies",
    "inspection": Fault("inspect", FaultKind.LATE, times=1, after=_DELAY),
    "documents": Fault("check-documents", FaultKind.LATE, times=1, after=_DELAY),
    "timeout": "gateway-timeout",
}
# With this record behind it, the agent can afford the round's false alarms and not one dismissal more.
RECORD = OwnerRecord(tallies={SHARED: Tally(raised=36, upheld=36)})


def round_of_flags() -> list[RoundFlag]:
    cases = {name: _flagged(trouble, RECORD) for name, trouble in _TROUBLES.items()}
    return [
        {"name": name, "raised": shot(case), "later": shot(stepped(case, _DELAY))}
        for name, case in cases.items()
    ]


def right_answers() -> dict[str, str]:
    """The world, not the agent, knows where there was a lie."""
    offices = {name: finished(case_with(trouble)).route().office for name, trouble in _TROUBLES.items()}
    return {
        name: Reply.UPHOLD if office and office.lies else Reply.DISMISS for name, office in offices.items()
    }


def standings() -> dict[str, StandingView]:
    every_way = product((Reply.UPHOLD, Reply.DISMISS), repeat=len(_TROUBLES))
    return {" ".join(replies): _standing(replies) for replies in every_way}


def _standing(replies: tuple[Reply, ...]) -> StandingView:
    """The four flags were all raised on the same record, and then answered."""
    record = RECORD
    for trouble, reply in zip(_TROUBLES.values(), replies, strict=True):
        citizen = _flagged(trouble, RECORD).citizen
        (claim,) = citizen.critic.flags.by_claim
        citizen.act(OWNER, Answer(claim, reply))
        record = record.recounted({}, citizen.critic.flags.tallies)
    return {"budget": budget_view(record.tally()), "next_lie": shot(_flagged("gateway-lies", record))}


def _flagged(trouble: str | Fault, record: OwnerRecord) -> OpenCase:
    return at_first_finding(case_with(trouble, opening=record.opening()))
