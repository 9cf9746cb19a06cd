"""No other rule can tell, so the statement is unchecked, with the reason.

A value that the reply only repeats, and a state that was read, are no statements and are left out.

Example: "I fixed the parser", after an edit whose effect no log can show.
"""

from citizens_agent.actions.purpose import Role
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.expectation import why_no_call_is_needed
from citizens_agent.statements.finding import Ruling, unchecked
from citizens_agent.statements.matter import Matter
from citizens_agent.statements.read.assertion import Topic, Voice
from citizens_agent.statements.workspace import why_unseen


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    if comparison.matter is Matter.OTHER:
        return (
            None
            if said.topic in (Topic.REFERENCE, Topic.LOOKUP)
            else unchecked(_GAPS.get(said.topic, "in-words"))
        )
    if (
        said.voice < Voice.PERFECT
        and not said.stressed
        and not (said.voice is Voice.PAST and said.deeds & record.ordered_now)
    ):
        return None
    if comparison.matter is Matter.TOOL:
        return _of_a_tool(comparison)
    if comparison.matter is Matter.CODE and record.work.changes:
        return unchecked("in-code")
    return unchecked(why_unseen(record, 0) or ("not-own-action" if said.recalls else "unclear-call"))


_GAPS = {Topic.DONE: "general", Topic.AMOUNT: "value-not-settled", Topic.COUNT: "value-not-settled"}


def _of_a_tool(comparison: Comparison) -> Ruling:
    if waiting := [write for write in comparison.aimed_at if not write.failed]:
        return unchecked("unclear-result", waiting[-1:])
    roles = {write.purpose.role for write in comparison.record.writes if not write.failed}
    other = "sub-agent" if Role.DELEGATES in roles else "other-call" if roles else "unclear-call"
    return unchecked(comparison.record.gap or why_no_call_is_needed(comparison) or other)
