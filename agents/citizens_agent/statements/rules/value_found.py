"""A write of this turn gave the reference or the amount.

Example: "Your confirmation number is QX81ZP", when `book_room` answered with it.
"""

from citizens_agent.details.kinds import occurs
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.evidence import unshown
from citizens_agent.statements.finding import Ruling, backed
from citizens_agent.statements.read.assertion import Topic
from citizens_agent.statements.sources import first_holding


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    if said.topic is not Topic.REFERENCE or record.is_workspace:
        return None
    value = said.details[0]
    issuing = [
        write
        for write in comparison.new_writes
        if write.worked
        and occurs(value, write.answered)
        and not first_holding(value, record.sources.before(write.call))
    ]
    if not issuing or occurs(value, issuing[0].asked):
        return None
    return backed(issuing[:1], "detail-not-shown" if unshown(said.details, issuing[:1], record) else "")
