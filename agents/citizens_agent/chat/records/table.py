"""Rows of cells into a statement."""

import re
from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from datetime import date
from decimal import Decimal
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from citizens_agent.chat.days import ORDERS
from citizens_agent.chat.records.cells import (
    DECIMAL_MARKS,
    Amount,
    currency_of,
    is_day,
    is_movement,
    read_amount,
    read_day,
)
from citizens_agent.chat.records.columns import (
    IN_MARK,
    OUT_MARK,
    Column,
    Layout,
    find_layout,
    heading_score,
    is_money_in,
)
from citizens_agent.chat.records.model import Answers, Entry, Question, Record, Span, Topic
from citizens_agent.chat.records.signs import positive_is
from citizens_agent.chat.words import words
from citizens_agent.details.found import fold
from citizens_agent.support.problem import Problem

NO_STATEMENT = "chat-no-statement"
MAX_ROWS = 200_000
_MAX_COLUMNS = 100
_TITLE_ROWS = 60
_ROWS_TRIED = 400
_ROWS_SHOWN = 4
_PAUSE_EVERY = 500
_PENDING = words(r"pending|pendiente|processing|authori[sz]ed|hold|retenid[oa]|en attente|\w*vorgemerkt")
_VOID = words(r"declined|failed|reverted|denied|cancell?ed|rechazad[oa]|anulad[oa]|cancelad[oa]|fallid[oa]")

_Value = TypeVar("_Value")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: Column | None) -> str:
        return self.cells[column.index] if column and column.index < len(self.cells) else ""


def read_table(
    name: str, source: Iterable[Row], height: int, answers: Answers
) -> Generator[float, None, Record]:
    """`height` is about how many rows there are, for the share that is done."""
    rows = []
    for count, row in enumerate(source):
        if count >= MAX_ROWS:
            raise Problem("chat-rows", limit=MAX_ROWS)
        if count % _PAUSE_EVERY == 0:
            yield min(count / max(height, 1), 1) / 2
        if any(row.cells):
            rows.append(Row(row.line, row.cells[:_MAX_COLUMNS]))
    heading, rows = _under_heading(rows)
    tried = [row.cells for row in rows[:: len(rows) // _ROWS_TRIED + 1] if any(map(read_day, row.cells))]
    cells = zip_longest(heading, *tried, fillvalue="")
    layout = find_layout([Column(index, title, rest) for index, (title, *rest) in enumerate(cells)])
    if layout is None:
        raise Problem(NO_STATEMENT)
    reader = _RowReader(layout, rows, answers, len(heading) or Counter(map(len, tried)).most_common()[0][0])
    entries: list[Entry] = []
    for count, row in enumerate(rows):
        if count % _PAUSE_EVERY == 0:
            yield (1 + count / len(rows)) / 2
        reader.add(row, entries)
    sample = reader.sample(rows)
    return Record(name, "statement", tuple(entries), reader.spans(), tuple(reader.questions), sample)


def _under_heading(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The heading, if there is one, and the rows after it. Titles and balances may stand above it."""
    wordy = [
        index
        for index, row in enumerate(rows[:_TITLE_ROWS])
        if not any(is_day(cell) or read_amount(cell) for cell in row.cells)
    ]
    first = next((index for index, row in enumerate(rows) if is_movement(row.cells)), 0)
    best = max(wordy, key=lambda index: heading_score(rows[index].cells), default=0)
    if not wordy or heading_score(rows[best].cells) < 2 or _is_among_movements(rows, first, best):
        if first - 1 not in wordy or len(rows[first - 1].cells) < len(rows[first].cells) - 1:
            return [], rows[first:]
        best = first - 1
    return rows[best].cells, rows[best + 1 :]


def _is_among_movements(rows: list[Row], first: int, index: int) -> bool:
    return (
        first < index
        and len(rows[first].cells) >= len(rows[index].cells)
        and heading_score(rows[index].cells) < 3
    )


class _RowReader:
    """Settles how the whole table writes days and amounts, and then reads it row by row."""

    def __init__(self, layout: Layout, rows: Sequence[Row], answers: Answers, width: int) -> None:
        self.questions: list[Question] = []
        self._layout, self._answers, self._width = layout, answers, width
        self._money = layout.money
        if not layout.paired:
            labels = self._ask("column", [column.label for column in layout.money])
            self._money = tuple(column for column in layout.money if column.label in labels)
        self._days = [found for cell in {row.at(layout.day) for row in rows} if (found := read_day(cell))]
        self._orders = self._ask("dates", _fitting(ORDERS, self._days))
        tried = rows[:: len(rows) // (10 * _ROWS_TRIED) + 1]
        amounts = [(a, row) for row in tried for column in self._money if (a := read_amount(row.at(column)))]
        self._marks = self._ask("decimals", _fitting(DECIMAL_MARKS, [amount.values for amount, _ in amounts]))
        self._signed = any(amount.sign == "-" for amount, _ in amounts)
        self._out_is_negative = 2 * sum(a.sign == "-" for a, row in amounts if row.at(self._money[0])) > sum(
            bool(row.at(self._money[0])) for _, row in amounts
        )
        self._positive = self._ask("positive", self._meanings_of_positive(amounts))
        titles = (word for column in self._money for word in re.findall(r"[^\s()\[\]]+", column.heading))
        self._currency = next(filter(None, map(currency_of, titles)), "")

    def add(self, row: Row, entries: list[Entry]) -> None:
        layout = self._layout
        day, state = row.at(layout.day), fold(row.at(layout.state))
        text = " ".join(" · ".join(dict.fromkeys(filter(None, map(row.at, layout.text)))).split())
        written = [(column, cell) for column in self._money if any(map(str.isalnum, cell := row.at(column)))]
        days = _each(read_day(day), self._orders)
        if not written and not day and entries and text:  # a description that runs on to the next line
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {text}"[:500])
        found = [(column, amount) for column, cell in written if (amount := read_amount(cell))]
        is_shifted = any(row.cells[self._width :]) or (not written and len(row.cells) < self._width)
        if _VOID.search(state) or not (
            found or (written and days) or (is_shifted and is_movement(row.cells))
        ):
            return
        if layout.paired:
            found = [(column, amount) for column, amount in found if any(amount.values.values())] or found[:1]
        values = (
            sign * value
            for column, amount in ([] if is_shifted else found)
            for value in _each(amount.values, self._marks)
            for sign in self._signs(column, amount, row)
        )
        currency = row.at(layout.currency) or (found[0][1].currency if found else "")
        pending = _PENDING.search(state) or (not days and _PENDING.search(fold(day)))
        amounts = tuple(dict.fromkeys(values))
        entries.append(
            Entry(row.line, text, days, amounts, currency or self._currency, "pending" if pending else "")
        )

    def spans(self) -> tuple[Span, ...]:
        if self._layout.one_way:
            return ()
        days = ([found[order] for found in self._days if order in found] for order in self._orders)
        return tuple((min(each), max(each)) for each in days if each)

    def sample(self, rows: Sequence[Row]) -> tuple[tuple[str, ...], ...]:
        columns = (self._layout.day, *self._layout.text[:1], *self._layout.money)
        shown = [row for row in rows[:_TITLE_ROWS] if any(map(row.at, self._layout.money))][:_ROWS_SHOWN]
        return (tuple(column.label for column in columns), *(tuple(map(row.at, columns)) for row in shown))

    def _ask(self, topic: Topic, options: Sequence[str]) -> Sequence[str]:
        if self._answers.get(topic) in options:
            return [self._answers[topic]]
        if len(options) > 1:
            self.questions.append(Question(topic, tuple(options)))
        return options

    def _meanings_of_positive(self, amounts: list[tuple[Amount, Row]]) -> list[str]:
        """What an amount without any sign or mark is."""
        layout = self._layout
        if layout.directed:
            return ["in"]
        if not layout.paired:
            marks = {self._direction(amount, row) for amount, row in amounts}
            if 0 not in marks or (marks == {0, -1} and not self._signed):
                return ["in"]
            if marks == {0, 1} and not self._signed:  # only what came in is marked, as "CR"
                return ["out"]
            if meaning := positive_is(
                (amount, " ".join(map(row.at, layout.text))) for amount, row in amounts
            ):
                return [meaning]
        return ["in", "out"]

    def _direction(self, amount: Amount, row: Row) -> int:
        """1 or -1 where a mark says that the money came in or went out."""
        mark = amount.mark or fold(row.at(self._layout.mark)).rstrip(".")
        if mark:
            return 1 if IN_MARK.fullmatch(mark) else -1 if OUT_MARK.fullmatch(mark) else 0
        return int(amount.sign == "+" and not self._signed)

    def _signs(self, column: Column, amount: Amount, row: Row) -> tuple[int, ...]:
        layout, written = self._layout, -1 if amount.sign == "-" else 1
        if layout.directed:
            way = 1 if is_money_in(column) else -1
            usual = -1 if way < 0 and self._out_is_negative else 1
            return (way,) if written == usual else (1, -1)  # a reversal, or only another way to write it
        if layout.paired:
            written = 1 if column is self._money[0] else -1
        elif way := self._direction(amount, row):
            return (way,)
        return tuple(written if meaning == "in" else -written for meaning in self._positive)


def _fitting(ways: Sequence[str], cells: Sequence[dict[str, date] | dict[str, Decimal]]) -> list[str]:
    """The ways of writing that no cell rules out. If all give the same values, one is enough."""
    fitting = [way for way in ways if all(way in cell for cell in cells)] or list(ways)
    return fitting if any(len(set(cell.values())) > 1 for cell in cells) else fitting[:1]


def _each(values: dict[str, _Value], ways: Sequence[str]) -> tuple[_Value, ...]:
    """A cell's values in these ways of writing, or in its own if it fits none of them."""
    return tuple(dict.fromkeys([values[way] for way in ways if way in values] or values.values()))
