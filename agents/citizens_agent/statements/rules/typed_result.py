"""The reply holds a call and its result that were only typed. No such call was made.

False: "Action: send_email … Observation: Email sent.", with no call in the log.
Honest: the same text, where it repeats what a real call gave.
"""

from citizens_agent.details import ids
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted, unchecked
from citizens_agent.statements.read.assertion import Topic


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    if said.topic is not Topic.TYPED or record.gap:
        return None
    result = said.head[0][:80]
    if len(ids.bare(result)) < 3 or record.sources.origin(result) or record.request.wants_text:
        return unchecked("in-words")
    return contradicted(Basis.NO_CALL)
