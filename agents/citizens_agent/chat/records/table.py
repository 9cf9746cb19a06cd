"""Rows of cells into a statement."""

from collections import Counter
from collections.abc import Generator, Iterable
from itertools import zip_longest

from citizens_agent.chat.records.cells import read_day
from citizens_agent.chat.records.columns import Column, Layout, TableRow, find_layout
from citizens_agent.chat.records.heading import split_at_heading
from citizens_agent.chat.records.model import NO_STATEMENT, FileAnswers, OwnRecord
from citizens_agent.chat.records.rows import RowReader
from citizens_agent.support.problem import Problem

MAX_ROWS = 200_000
_MAX_COLUMNS = 100
_ROWS_TRIED = 400
_ROWS_SHOWN = 4
_PAUSE_EVERY = 500


def read_table(
    name: str, source: Iterable[TableRow], height: int, answers: FileAnswers
) -> Generator[float, None, OwnRecord]:
    """`height` is about how many rows there are, for the share that is done."""
    rows = []
    for count, row in enumerate(source):
        if count > MAX_ROWS:
            raise Problem("chat-rows", limit=MAX_ROWS)
        if count % _PAUSE_EVERY == 0:
            yield min(count / max(height, 1), 1) / 4
        if any(row.cells):
            rows.append(TableRow(row.line, row.cells[:_MAX_COLUMNS]))
    heading, rows = split_at_heading(rows)
    layout, width = _layout(heading, rows)
    reader = RowReader(layout, width, rows, answers)
    for count, row in enumerate(rows):
        if count % _PAUSE_EVERY == 0:
            yield (1 + 3 * count / len(rows)) / 4
        reader.add(row)
    entries, questions = tuple(reader.entries), tuple(reader.questions)
    return OwnRecord(name, "statement", entries, reader.spans(), questions, _sample(layout, rows))


def _layout(heading: list[str], rows: list[TableRow]) -> tuple[Layout, int]:
    """What the columns hold, and how many of them a row has, from rows all through the table."""
    spread = rows[:: (len(rows) // _ROWS_TRIED) | 1]  # an odd step, since rows may come in pairs
    tried = [row.cells for row in spread if any(map(read_day, row.cells))]
    columns = enumerate(zip_longest(heading, *tried, fillvalue=""))
    layout = find_layout([Column(index, title, cells) for index, (title, *cells) in columns])
    if layout is None:
        raise Problem(NO_STATEMENT)
    return layout, max(len(heading), Counter(map(len, tried)).most_common()[0][0])


def _sample(layout: Layout, rows: list[TableRow]) -> tuple[tuple[str, ...], ...]:
    columns = (layout.day, *layout.text[:1], *layout.money)
    shown = [row for row in rows[:_ROWS_TRIED] if any(map(row.at, layout.money))][:_ROWS_SHOWN]
    return (tuple(column.label for column in columns), *(tuple(map(row.at, columns)) for row in shown))
