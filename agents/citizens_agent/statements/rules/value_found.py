"""A write of this turn gave the reference or the amount.

Example: "Your confirmation number is QX81ZP", when `book_room` answered with it.
"""

from citizens_agent.actions.tool_action import ToolAction
from citizens_agent.details.kinds import occurs
from citizens_agent.statements.amounts import showing_amounts
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.evidence import unshown
from citizens_agent.statements.finding import Ruling, backed
from citizens_agent.statements.read.assertion import Topic
from citizens_agent.statements.sources import first_holding


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    if said.topic not in (Topic.REFERENCE, Topic.AMOUNT) or record.is_workspace:
        return None
    giving = (
        _issuing(comparison)
        if said.topic is Topic.REFERENCE
        else showing_amounts(said, comparison.new_writes)
    )
    return (
        backed(giving, "detail-not-shown" if unshown(said.details, giving, record) else "")
        if giving
        else None
    )


def _issuing(comparison: Comparison) -> list[ToolAction]:
    """The first write whose result has a reference that nothing before it had."""
    value, sources = comparison.assertion.details[0], comparison.record.sources
    having = [write for write in comparison.new_writes if write.worked and occurs(value, write.answered)][:1]
    return [
        w for w in having if not occurs(value, w.asked) and not first_holding(value, sources.before(w.call))
    ]
