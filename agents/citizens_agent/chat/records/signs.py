"""Whether a positive amount is money in, as in most accounts, or money out, as on many credit cards."""

from collections.abc import Iterable

from citizens_agent.chat.records.cells import Amount
from citizens_agent.chat.words import words
from citizens_agent.details.found import fold

_SAYS_IN = words(
    r"refund\w*|reembolso|devolucion|abono|salary|payroll|nomina|deposit|ingreso|payment received|thank you"
    r"|credit(?! card)|\w*gutschrift|\w*erstattung|gehalt|remboursement|rimborso|cashback"
)
_SAYS_OUT = words(
    r"purchase|compra|debit(?! card)|withdrawal|retiro|atm|pos|sale|recibo|adeudo|\w*lastschrift\w*"
    r"|kartenzahlung|prelevement|achat"
)
_ENOUGH = 3  # rows with a minus; fewer may be all the refunds on a card


def positive_is(rows: Iterable[tuple[Amount, str]]) -> str | None:
    """`in` or `out`, if the signs and the words of the rows agree. Most rows of any account are spending."""
    plus = minus = bare = 0
    says: set[str] = set()
    for amount, text in rows:
        minus += amount.sign == "-"
        plus += amount.sign == "+"
        bare += not amount.sign
        comes = _SAYS_IN.search(fold(text))
        if comes or _SAYS_OUT.search(fold(text)):
            says.add("in" if bool(comes) == (amount.sign != "-") else "out")
    if not minus:
        return None
    if plus and not bare:
        return "in"
    if says == {"out"}:
        return "out" if bare + plus >= minus else None
    if says == {"in"}:
        return "in" if minus >= bare + plus else None
    return "in" if minus >= max(_ENOUGH, 2 * (bare + plus)) else None
