"""The record is whole, and holds no write at all that could have done it.

The clause must give reason to expect a call: its verb can mean nothing else, the user asked for it, or a
tool is made for it. A state that was read, and work on a text, take none.

False: "Your reservation has been cancelled", in a conversation with nothing but look-ups.
Honest: the same words, after a look-up showed that it was cancelled.
"""

from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.expectation import tool_made_for, why_no_call_is_needed
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.workspace import why_unseen


def rule(comparison: Comparison) -> Ruling | None:
    record = comparison.record
    if (
        comparison.close
        or any(not write.failed for write in record.writes)
        or why_no_call_is_needed(comparison)
    ):
        return None
    if record.gap or record.work.changes or (record.is_workspace and why_unseen(record, 0)):
        return None
    return contradicted(Basis.NO_CALL, action=tool_made_for(comparison))
