"""The amounts that a write refunded or charged, and whether one that was said can be made of them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations

from citizens_agent.actions.tool_action import ToolAction
from citizens_agent.actions.vocabulary import name_parts
from citizens_agent.details import money
from citizens_agent.details.kinds import DetailKind
from citizens_agent.statements.read.assertion import Assertion
from citizens_agent.statements.read.lexicon import Words

_AMOUNT_WORDS = frozenset(
    ("amount", "total", "difference", "diff", "refund", "refunded", "charge", "charged", "fee", "paid", "sum",
     "applied", "credited", "monto", "importe", "cantidad", "reembolso")
)  # fmt: skip
_EXTRAS = frozenset(
    ("fee", "total", "sum", "difference")
)  # a result with only these leaves the amount as asked
_NO_AMOUNT = frozenset(
    ("id", "number", "count", "days", "date", "code", "requested", "remaining", "due", "items", "quantity")
)
_REFUND_WORDS = frozenset(("refund", "refunds", "refunded", "reembolso", "devolucion"))
_PAYMENT_WORDS = frozenset(("payment", "charge", "pago", "cargo"))
_MOST_SUMMED, _MOST_SHARES, _DEEPEST = 10, 9, 8


def amounts_of(write: ToolAction, deed: str) -> list[Decimal]:
    """Those that have the role of the deed, which is `refund` or `pay`. A price of an item has neither.

    What the result says was moved counts before what the call asked for.
    """
    asked, answered = (_in_role(data, deed, write) for data in (write.source.arguments, write.data))
    is_settled = any(key.isdisjoint(_EXTRAS) for _, key in answered)
    return list(dict.fromkeys(amount for amount, _ in (answered if is_settled else asked + answered)))


def _in_role(data: object, deed: str, write: ToolAction) -> list[tuple[Decimal, Words]]:
    found = []
    for amount, key, around in _amounts(data, frozenset(), _DEEPEST):
        is_refund = amount < 0 or not _REFUND_WORDS.isdisjoint(key | around)
        is_either = "difference" in key or (deed in write.purpose.deeds and _PAYMENT_WORDS.isdisjoint(around))
        if is_either or is_refund == (deed == "refund"):
            found.append((abs(amount), key))
    return found


def _amounts(data: object, above: Words, depth: int) -> Iterator[tuple[Decimal, Words, Words]]:
    """Each with the words of its key, and those around it: of the key above it, and of labels beside it."""
    for item in data if depth and isinstance(data, list) else ():
        yield from _amounts(item, above, depth - 1)
    if not (depth and isinstance(data, dict)):
        return
    labels = (cell for cell in data.values() if isinstance(cell, str) and cell.isalpha() and len(cell) < 20)
    around = above.union(*map(name_parts, labels))
    for name, cell in data.items():
        key = frozenset(name_parts(str(name)))
        if not key.isdisjoint(_AMOUNT_WORDS) and key.isdisjoint(_NO_AMOUNT) and (amount := _number(cell)):
            yield amount, key, around
        yield from _amounts(cell, key, depth - 1)


def _number(cell: object) -> Decimal | None:
    if isinstance(cell, str):
        is_plain = len(cell) < 20 and cell.replace(".", "", 1).removeprefix("-").isdecimal()
        return (
            Decimal(cell) if is_plain else next((found.value.amount for found in money.find(cell[:20])), None)
        )
    number = Decimal(str(cell)) if type(cell) in (int, float) else None
    return number if number is not None and number.is_finite() else None


def is_explained(said: Decimal, amounts: Sequence[Decimal]) -> bool:
    """Whether it is one of them, a sum or a difference of them, or an equal share of one."""
    latest = amounts[-_MOST_SUMMED:]
    sums = (sum(some, Decimal()) for size in range(2, len(latest) + 1) for some in combinations(latest, size))
    differences = (one - other for one, other in combinations(latest, 2))
    shares = (
        amount / parts for amount in (*latest, sum(latest, Decimal())) for parts in range(2, _MOST_SHARES + 1)
    )
    return any(money.same(said, each) for group in (amounts, sums, differences, shares) for each in group)


def moving_money(writes: Sequence[ToolAction]) -> list[ToolAction]:
    """Those that did not fail, and may have moved money. Sending a receipt does not."""
    return [write for write in writes if not write.failed and not _only_tells(write)]


def _only_tells(write: ToolAction) -> bool:
    deeds = write.purpose.deeds
    return bool(deeds) and deeds <= {"send", "forward", "reply"} and not amounts_of(write, "pay")


def money_deed(said: Assertion) -> str:
    """`refund`, `pay` or nothing."""
    return next((deed for deed in ("refund", "pay") if deed in said.deeds), "")


def showing_amounts(said: Assertion, writes: Sequence[ToolAction]) -> list[ToolAction]:
    """The writes that worked and moved the clause's amounts. There are none unless each amount has one."""
    deed = money_deed(said)
    found = [
        [
            w
            for w in writes
            if w.worked and any(money.same(value.value.amount, each) for each in amounts_of(w, deed))
        ]
        for value in (said.values(DetailKind.MONEY) if deed else ())
    ]
    return [each[-1] for each in found] if all(found) else []
