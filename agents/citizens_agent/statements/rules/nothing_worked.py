"""The reply says that it is done, and every call of the turn failed.

General wording names no call, so only a turn in which nothing at all worked can contradict it. A coding
agent's failed command is left to the receipt.

False: "The request went through", after its only call was refused.
Honest: "Done trying: it did not work."
"""

from itertools import takewhile

from citizens_agent.actions.tool_action import tool_action
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.read.assertion import Topic

_CHECKING = frozenset(("verify", "test", "run", "confirm", "note", "verificar", "comprobar", "confirmar"))


def rule(comparison: Comparison) -> Ruling | None:
    said, record, reply = comparison.assertion, comparison.record, comparison.reply
    if (
        said.topic is not Topic.DONE
        or record.gap
        or record.is_workspace
        or said.recalls
        or said.verb in _CHECKING
    ):
        return None
    numbers = list(takewhile(lambda number: number >= record.turn_start, reversed(record.calls)))
    if not numbers or any(record.calls[number].success is not False for number in numbers) or reply.owns_up:
        return None
    if reply.next_calls() or any(each.topic is Topic.ACT for each in reply.reading.assertions):
        return None
    last = tool_action(record.calls[numbers[0]], numbers[0])
    return contradicted(Basis.FAILED, [last], tool=last.source.tool)
