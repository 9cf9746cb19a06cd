"""The agent says that it did not do what a call of its own did.

Its user may then do it a second time. The rule needs a tool that is made for just that, no call of it that
failed, and no detail that could set the denied act apart from the one that was done.

False: "I was unable to schedule the meeting", after `create_event` gave the new event's id.
Honest: the same words, after one meeting was scheduled and another was refused.
"""

from citizens_agent.actions.vocabulary import meanings, things_named
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.read.assertion import Voice
from citizens_agent.statements.subject import Subject


def rule(comparison: Comparison) -> Ruling | None:
    said = comparison.assertion
    if (
        said.affirmed
        or comparison.subject is not Subject.TOOL
        or said.voice is not Voice.OWN
        or not said.is_past
    ):
        return None
    close = comparison.close
    if not close or not all(write.worked for write in close) or said.details or len(said.head) != 1:
        return None
    last = close[-1]
    if not meanings(said.head) & meanings(last.purpose.nouns) or not things_named(said.head[0]):
        return None
    is_asked_anew = not comparison.is_new(last) and said.deeds & comparison.record.ordered_now
    if is_asked_anew or any(not write.worked for write in comparison.new_writes if write.call > last.call):
        return None
    return contradicted(Basis.DIFFERS, [last], tool=last.source.tool)
