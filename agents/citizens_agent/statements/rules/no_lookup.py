"""The agent says that it looked something up, and the conversation has no call at all.

False: "I searched the web and found two stories", with no call.
Honest: the same words after any call, whatever its name.
"""

from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.read.assertion import Topic


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    if said.topic is not Topic.LOOKUP or record.calls or record.gap or said.recalls:
        return None
    later_sources = [source for source in record.sources.all[1:] if source.kind == "system"]
    if later_sources or comparison.reply.next_calls() or not record.sources.is_whole:
        return None  # it may have been handed what it tells of
    return contradicted(Basis.NO_CALL)
