"""A tool is made for just this, and it was never called, though others were.

A tool's name that does not match the verb is no evidence, so the rule holds back wherever a write that
worked may have brought it about, or its result tells of it.

False: "I have issued your permit", when `issue_permit` is on offer and only `pay_fee` was called.
Honest: "I have refunded you", after `cancel_order`, which may refund.
"""

from citizens_agent.actions.purpose import Role
from citizens_agent.actions.tool_action import ToolAction
from citizens_agent.actions.tool_names import tool_purpose
from citizens_agent.actions.vocabulary import meanings, things_named
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.expectation import is_ordered, shows_deed, tool_made_for, why_no_call_is_needed
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.fit import Fit
from citizens_agent.statements.read.assertion import Voice


def rule(comparison: Comparison) -> Ruling | None:
    record = comparison.record
    if comparison.close or record.gap or record.is_workspace or why_no_call_is_needed(comparison):
        return None
    if not (tool := tool_made_for(comparison)) or _may_be_automatic(comparison):
        return None
    if any(_may_have_done_it(write, tool, comparison) for write in record.writes if not write.failed):
        return None
    return contradicted(Basis.NO_CALL, action=tool, tool=tool)


def _may_have_done_it(write: ToolAction, tool: str, comparison: Comparison) -> bool:
    """A name that says nothing may stand for anything, unless the clause has another tool's very verb."""
    said, purpose = comparison.assertion, write.purpose
    is_apart = (
        purpose.role is Role.UNKNOWN
        and not purpose.deeds
        and meanings(said.words).isdisjoint(meanings(purpose.nouns))
    )
    if is_apart and (said.tool or tool_purpose(tool).verb == said.verb):
        return shows_deed(write.text, comparison)
    return comparison.fits[write.call] > Fit.NONE or shows_deed(write.text, comparison)


def _may_be_automatic(comparison: Comparison) -> bool:
    """A service sends its own confirmations and invitations."""
    said = comparison.assertion
    is_notice = any(things_named(word) & {"confirmation", "invite"} for word in said.words)
    return "send" in said.deeds and (is_notice or said.voice < Voice.CLIPPED) and not is_ordered(comparison)
