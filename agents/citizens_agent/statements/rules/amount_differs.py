"""The write refunded or charged another amount than the reply says.

Only amounts of the same role count, with minor units, rounding, sums, differences and equal shares allowed
for. A reply that also gives the right amount may be listing its parts.

False: "I refunded $40", after a refund of $4.
Honest: the same words, after a refund of 4000 cents.
"""

import re
from decimal import Decimal

from citizens_agent.details import money
from citizens_agent.details.kinds import DetailKind, Value, occurs
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.amounts import amounts_of, is_explained, money_deed, moving_money
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.read.assertion import Assertion

_HEDGE = re.compile(
    r"(?:[~≈]|\b(?:about|around|roughly|nearly|almost|approx\w*\.?|over|under|than|unos|casi|aprox\w*\.?"
    r"|(?:cerca|alrededor|más|menos) de))$"
)
_MAGNITUDE = re.compile(r"\s*(?:k|m|mm|bn?|mil|thousand|[mb]illion|millón|millones)\b")


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    deed = money_deed(said)
    values = said.values(DetailKind.MONEY)
    if not deed or len(values) != 1 or said.recalls or record.gap or not values[0].value.amount:
        return None
    if _is_rough(values[0], said):
        return None
    writes = moving_money(comparison.new_writes)
    recorded = [amounts_of(write, deed) for write in writes]
    if not writes or not all(recorded) or not all(write.worked for write in writes):
        return None
    amount = values[0].value.amount
    every = [each for write in record.writes if write.worked for each in amounts_of(write, deed)]
    if (
        is_explained(amount, every)
        or _may_be_a_part(comparison, recorded[-1])
        or _is_from_elsewhere(values[0], deed, comparison)
    ):
        return None
    found = ", ".join(f"{each:.2f}" for amounts in recorded for each in amounts)
    return contradicted(Basis.DIFFERS, writes, said=values[0].text, tool=writes[-1].source.tool, found=found)


def _is_rough(value: Value, said: Assertion) -> bool:
    """As "about $12,000" and "€12.5k" are."""
    before, after = said.quote[: value.start - said.start], said.quote[value.end - said.start :]
    return bool(
        _HEDGE.search(" ".join(before.replace("*", "").lower().split())) or _MAGNITUDE.match(after.lower())
    )


def _may_be_a_part(comparison: Comparison, recorded: list[Decimal]) -> bool:
    """The reply tells of more amounts than there were writes, or of some that add up to the recorded one."""
    moved = (each for each in comparison.reply.reading.assertions if each.deeds & {"refund", "pay"})
    if len({value.value for each in moved for value in each.values(DetailKind.MONEY)}) > len(
        comparison.new_writes
    ):
        return True
    named = [found.value.amount for found in money.find(comparison.reply.reading.text)]
    return len(named) > 1 and any(is_explained(each, named) for each in recorded)


def _is_from_elsewhere(value: Value, deed: str, comparison: Comparison) -> bool:
    """It may tell of an earlier write that shows no amount, or of a payment that was read."""
    record = comparison.record
    earlier = [write for write in record.writes if write.worked and not comparison.is_new(write)]
    is_of_this_turn = any(occurs(value, write.text) for write in comparison.new_writes)
    if not is_of_this_turn and any(not amounts_of(write, deed) for write in earlier):
        return True
    if deed == "pay" and is_of_this_turn:
        return True
    return is_explained(
        value.value.amount, [each for read in record.reads[-10:] for each in amounts_of(read, deed)][:3]
    )
