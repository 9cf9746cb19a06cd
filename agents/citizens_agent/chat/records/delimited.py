"""A statement as CSV, whatever separates its cells."""

import csv
import io
from collections.abc import Iterator

from citizens_agent.chat.records.cells import is_movement
from citizens_agent.chat.records.columns import TableRow
from citizens_agent.chat.records.model import FileAnswers, FileReading
from citizens_agent.chat.records.table import read_table
from citizens_agent.chat.records.text import decoded
from citizens_agent.support.problem import Problem

_SEPARATORS = "\t;|,"
_ROWS_TRIED = 100


def read(name: str, data: bytes, answers: FileAnswers) -> FileReading:
    text = decoded(data).replace("\0", "")
    separator = max(_SEPARATORS, key=lambda each: _movements(text, each))
    lines = max(text.count("\n"), text.count("\r"))
    return [(yield from read_table(name, _rows(text, separator), lines, answers))]


def _movements(text: str, separator: str) -> int:
    """How many of the first rows have a day and an amount, when cut at this separator."""
    lines = text[:100_000].splitlines()[:_ROWS_TRIED]
    return sum(
        is_movement([cell.strip() for cell in next(csv.reader([line], delimiter=separator))])
        for line in lines
    )


def _rows(text: str, separator: str) -> Iterator[TableRow]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and _swallows_a_row(cells, separator):
                raise csv.Error
            yield TableRow(line, [cell.strip() for cell in cells])
            line = reader.line_num + 1
    except csv.Error:
        raise Problem("chat-open-quote", line=line) from None


def _swallows_a_row(cells: list[str], separator: str) -> bool:
    """A quotation mark that is never closed makes one cell of the rows after it, which would be lost."""
    later_lines = (line for cell in cells for line in cell.splitlines()[1:])
    return any(is_movement([part.strip('" ') for part in line.split(separator)]) for line in later_lines)
