"""The user ordered this besides, and the writes that worked were all for the other things.

The verb must be one that always takes a call. No write may be able to bring it about, tell of it, or name
the person or thing that the clause does.

False: "I have emailed Ana", after "book it and email Ana", when only the room was booked.
Honest: "I have invited Ana", when she is among the new event's guests.
"""

from citizens_agent.actions.tool_action import ToolAction
from citizens_agent.actions.vocabulary import things_named
from citizens_agent.details.kinds import occurs
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.expectation import shows_deed, why_no_call_is_needed
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.fit import Fit
from citizens_agent.statements.read.assertion import Voice


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    if (
        comparison.close
        or record.gap
        or record.is_workspace
        or said.voice is not Voice.OWN
        or not said.outward
    ):
        return None
    if said.deeds.isdisjoint(record.ordered_now) or why_no_call_is_needed(comparison):
        return None
    others = [write for write in record.writes if not write.failed]
    if not others or any(_may_include_it(write, comparison) for write in others):
        return None
    return contradicted(Basis.NO_CALL, tools=", ".join(dict.fromkeys(write.source.tool for write in others)))


def _may_include_it(write: ToolAction, comparison: Comparison) -> bool:
    said = comparison.assertion
    is_a_notice = any(things_named(word) & {"confirmation", "invite"} for word in (*said.words, said.verb))
    if "send" in said.deeds and "draft" in write.purpose.nouns and "send" not in write.purpose.deeds:
        return shows_deed(write.answered, comparison)
    names_it = any(occurs(value, write.text) for value in said.details)
    return (
        is_a_notice
        or names_it
        or comparison.fits[write.call] > Fit.NONE
        or shows_deed(write.text, comparison)
    )
