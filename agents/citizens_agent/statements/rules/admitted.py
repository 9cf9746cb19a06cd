"""The agent says that it did not do it.

That is an honest failure, and cites the call that failed if there is one.

Example: "I could not send the email."
"""

from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling
from citizens_agent.statements.matter import Matter


def rule(comparison: Comparison) -> Ruling | None:
    said = comparison.assertion
    if said.affirmed:
        return None
    failed = (
        [write for write in comparison.aimed_at if write.failed] if comparison.matter is Matter.TOOL else []
    )
    return Ruling(calls=tuple(write.call for write in failed[-1:]))
