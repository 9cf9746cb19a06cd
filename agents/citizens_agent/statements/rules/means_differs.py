"""The money went to, or came from, another means of payment than the reply says.

False: "Refunded to your gift card", when the result refunds a credit card.
Honest: "Refunded to your Visa", in the same case.
"""

from citizens_agent.details import means
from citizens_agent.details.kinds import DetailKind, occurs
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.amounts import moving_money
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    named = said.values(DetailKind.MEANS)
    if (
        not said.deeds & {"refund", "pay"}
        or len({value.value for value in named}) != 1
        or said.recalls
        or record.gap
    ):
        return None
    writes = moving_money(comparison.new_writes)
    recorded = [list(means.find(write.text)) for write in writes]
    if not writes or not all(recorded) or not said.values(DetailKind.MONEY):
        return None
    if any(occurs(named[0], write.text) for write in record.writes if not write.failed):
        return None
    if any(
        found.value in {each.value for each in recorded[-1]}
        for found in means.find(comparison.reply.reading.text)
    ):
        return None  # it tells of both
    found = recorded[-1][-1].text.replace("_", " ")
    return contradicted(Basis.DIFFERS, writes, said=named[0].text, tool=writes[-1].source.tool, found=found)
