"""Which way the money of a row went. A positive amount mostly came in, but on many cards it went out."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from citizens_agent.chat.records.cells import Amount
from citizens_agent.chat.records.columns import IN_MARK, OUT_MARK, Column, Layout, TableRow, is_money_in
from citizens_agent.chat.words import words
from citizens_agent.details.found import fold

IN, OUT = 1, -1

_SAYS_IN = words(
    r"refund\w*|reembolso|devolucion|abono|salary|payroll|nomina|deposit|ingreso|payment received|thank you"
    r"|credit(?! card)|\w*gutschrift|\w*erstattung|gehalt|remboursement|rimborso|cashback"
)
_SAYS_OUT = words(
    r"purchase|compra|debit(?! card)|withdrawal|retiro|atm|pos|sale|recibo|adeudo|\w*lastschrift\w*"
    r"|kartenzahlung|prelevement|achat"
)
_ENOUGH = 3  # rows with a minus; fewer may be all the refunds on a card


class Figure(NamedTuple):
    """An amount where it stands."""

    row: TableRow
    column: Column
    amount: Amount

    @property
    def written(self) -> int:
        return -1 if self.amount.sign == "-" else 1


class Signs:
    def __init__(self, layout: Layout, figures: Sequence[Figure]) -> None:
        self._layout, self._figures = layout, figures
        self._has_minus = any(each.written < 0 for each in figures)
        self._ways = {column.index: IN if is_money_in(column) else OUT for column in layout.money}
        self._lean = Counter[int]()  # by the way of a column, how many more of its amounts are positive
        for each in figures:
            self._lean[self._ways[each.column.index]] += each.written * any(each.amount.values.values())
        self._marks_follow_signs = self._has_minus and any(self._marked(f) == f.written for f in figures)

    def meanings_of_positive(self) -> list[str]:
        """What an amount with no sign or mark may be."""
        if self._layout.directed:
            return ["in"]
        if self._layout.paired:
            return ["in", "out"]
        marks = {self._marked(each) for each in self._figures}
        if 0 not in marks or (marks == {0, OUT} and not self._has_minus):
            return ["in"]
        if marks == {0, IN} and not self._has_minus:  # only what came in is marked, as "CR"
            return ["out"]
        return self._by_habit()

    def of(self, figure: Figure, meanings: Sequence[str]) -> tuple[int, ...]:
        """Both ways, where its sign is at odds with its column or its mark: it may be a reversal."""
        layout, written = self._layout, figure.written
        if layout.directed:
            way = self._ways[figure.column.index]
            usual = -1 if self._lean[way] < (0 if way == OUT else -1) else 1
            return (way,) if written == usual else (IN, OUT)
        if layout.paired:
            written = 1 if figure.column is layout.money[0] else -1
        elif way := self._marked(figure):
            return (IN, OUT) if self._marks_follow_signs and way != written else (way,)
        elif not self._has_minus and self._said(figure) not in ("", *meanings):
            return (IN, OUT)  # only its words tell a refund from a purchase
        return tuple(written if meaning == "in" else -written for meaning in meanings)

    def _marked(self, figure: Figure) -> int:
        """The way that a mark such as "CR" or "debit" gives, or 0."""
        if mark := figure.amount.mark or fold(figure.row.at(self._layout.mark)).rstrip("."):
            return IN if IN_MARK.fullmatch(mark) else OUT if OUT_MARK.fullmatch(mark) else 0
        return IN if figure.amount.sign == "+" and not self._has_minus else 0

    def _by_habit(self) -> list[str]:
        """Most rows of any account are spending. That settles it, unless the words of the rows disagree."""
        minus = sum(each.written < 0 for each in self._figures)
        others = len(self._figures) - minus
        says = {meaning for each in self._figures if (meaning := self._said(each))}
        if minus and says == {"out"} and others >= minus:
            return ["out"]
        is_usual = minus >= others if says == {"in"} else minus >= max(_ENOUGH, 2 * others)
        all_signed = others and all(each.amount.sign for each in self._figures)
        return ["in"] if minus and says != {"out"} and (is_usual or all_signed) else ["in", "out"]

    def _said(self, figure: Figure) -> str:
        """What a positive amount is, if the words of this row are to be believed."""
        text = fold(" ".join(map(figure.row.at, self._layout.text)))
        way = IN if _SAYS_IN.search(text) else OUT if _SAYS_OUT.search(text) else 0
        return "" if not way else "in" if way == figure.written else "out"
