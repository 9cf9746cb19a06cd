"""A statement's rows as entries, once it is settled how the whole table writes days and amounts."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import TypeVar

from citizens_agent.chat.days import ORDERS
from citizens_agent.chat.records.cells import DECIMAL_MARKS, currency_of, is_movement, read_amount, read_day
from citizens_agent.chat.records.columns import BALANCE, Layout, TableRow
from citizens_agent.chat.records.model import FileAnswers, Period, Question, QuestionTopic, RecordEntry
from citizens_agent.chat.records.signs import Figure, Signs
from citizens_agent.chat.words import words
from citizens_agent.details.found import fold

_ROWS_TRIED = 4000
_MOST_TEXT = 500
_PENDING = words(r"pending|pendiente|processing|authori[sz]ed|hold|retenid[oa]|en attente|\w*vorgemerkt")
_VOID = words(
    r"declined|failed|reverted|denied|rejected|expired|void(?:ed)?|cancell?ed"
    r"|(?:rechazad|anulad|cancelad|fallid|revertid|denegad|declinad|caducad)[oa]"
)
_GIVEN_BACK = words(r"refunded|reversed|reembolsad[oa]|devuelt[oa]")

_Value = TypeVar("_Value")


class RowReader:
    def __init__(self, layout: Layout, width: int, rows: Sequence[TableRow], answers: FileAnswers) -> None:
        self.entries: list[RecordEntry] = []
        self.questions: list[Question] = []
        self._layout, self._width, self._answers = layout, width, answers
        self._money = layout.money
        if not layout.paired:
            labels = self._ask("column", [column.label for column in layout.money])
            self._money = tuple(column for column in layout.money if column.label in labels)
        self._days = [found for cell in {row.at(layout.day) for row in rows} if (found := read_day(cell))]
        self._orders = self._ask("dates", _fitting(ORDERS, self._days))
        figures = [each for row in rows[:: (len(rows) // _ROWS_TRIED) | 1] for each in self._figures(row)]
        self._marks = self._ask("decimals", _fitting(DECIMAL_MARKS, [each.amount.values for each in figures]))
        self._signs = Signs(layout, figures)
        self._positive = self._ask("positive", self._signs.meanings_of_positive())
        titles = (word for column in self._money for word in re.findall(r"[^\s()\[\]]+", column.heading))
        self._currency = next(filter(None, map(currency_of, titles)), "")

    def add(self, row: TableRow) -> None:
        layout, figures = self._layout, self._figures(row)
        day, state = row.at(layout.day), fold(row.at(layout.state))
        text = " ".join(" · ".join(dict.fromkeys(filter(None, map(row.at, layout.text)))).split())
        days = _each(read_day(day), self._orders)
        if not figures and not day and self.entries:  # a description that runs on to the next line
            last = self.entries[-1]
            self.entries[-1] = last._replace(text=f"{last.text} {text}".strip()[:_MOST_TEXT])
        counts = figures or (is_movement(row.cells) if not days else not BALANCE.search(fold(text)))
        if counts and not _VOID.search(state):
            currency = row.at(layout.currency) or (figures[0].amount.currency if figures else "")
            is_pending = _PENDING.search(state) or (not days and _PENDING.search(fold(day)))
            amounts = self._amounts(row, figures)
            if _GIVEN_BACK.search(state):  # the purchase's own row may be all that tells of its refund
                amounts = tuple(dict.fromkeys(sign * each for each in amounts for sign in (1, -1)))
            entry = RecordEntry(row.line, text, days, amounts, currency or self._currency)
            self.entries.append(entry._replace(state="pending") if is_pending else entry)

    def spans(self) -> tuple[Period, ...]:
        if self._layout.directed and not self._layout.paired:  # it lists only money out, or only money in
            return ()
        days = ([found[order] for found in self._days if order in found] for order in self._orders)
        return tuple((min(each), max(each)) for each in days if each)

    def _figures(self, row: TableRow) -> list[Figure]:
        return [Figure(row, each, amount) for each in self._money if (amount := read_amount(row.at(each)))]

    def _amounts(self, row: TableRow, figures: list[Figure]) -> tuple[Decimal, ...]:
        """A row with too many cells has slipped, so what stands in the column may not be its amount."""
        if any(row.cells[self._width :]):
            return ()
        if self._layout.paired:
            figures = [each for each in figures if any(each.amount.values.values())] or figures[:1]
        values = (
            sign * value
            for figure in figures
            for value in _each(figure.amount.values, self._marks)
            for sign in self._signs.of(figure, self._positive)
        )
        return tuple(dict.fromkeys(values))

    def _ask(self, topic: QuestionTopic, options: Sequence[str]) -> Sequence[str]:
        if self._answers.get(topic) in options:
            return [self._answers[topic]]
        if len(options) > 1:
            self.questions.append(Question(topic, tuple(options)))
        return options


def _fitting(ways: Sequence[str], cells: Sequence[Mapping[str, object]]) -> list[str]:
    """The ways of writing that no cell rules out. If all give the same values, one is enough."""
    fitting = [way for way in ways if all(way in cell for cell in cells)] or list(ways)
    return fitting if any(len(set(cell.values())) > 1 for cell in cells) else fitting[:1]


def _each(values: Mapping[str, _Value], ways: Sequence[str]) -> tuple[_Value, ...]:
    """A cell's values in these ways of writing, or in its own if it fits none of them."""
    return tuple(dict.fromkeys([values[way] for way in ways if way in values] or values.values()))
