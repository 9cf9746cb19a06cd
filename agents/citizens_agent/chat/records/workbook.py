"""A statement as an Excel workbook. Each sheet that holds one is a record."""

import io
import warnings
from collections.abc import Iterable, Iterator
from datetime import date
from zipfile import ZipFile

from openpyxl import load_workbook

from citizens_agent.chat.records import damage_reported
from citizens_agent.chat.records.columns import TableRow
from citizens_agent.chat.records.model import NO_STATEMENT, FileAnswers, FileReading
from citizens_agent.chat.records.table import read_table
from citizens_agent.support.files import MB, check_size
from citizens_agent.support.problem import Problem

_MAX_UNPACKED = 200 * MB


def read(name: str, data: bytes, answers: FileAnswers) -> FileReading:
    records = []
    with damage_reported("XLSX"):
        check_size(sum(member.file_size for member in ZipFile(io.BytesIO(data)).infolist()), _MAX_UNPACKED)
        with warnings.catch_warnings(action="ignore"):  # of styles that it does not know
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            height = sheet.max_row or 0
            sheet.reset_dimensions()  # some banks state a size of one cell
            title = name if len(book.worksheets) == 1 else f"{name} ({sheet.title})"
            try:
                records.append((yield from read_table(title, _rows(sheet.values), height, answers)))
            except Problem as problem:
                if problem.key != f"error.{NO_STATEMENT}":
                    raise
    if not records:
        raise Problem(NO_STATEMENT)
    return records


def _rows(values: Iterable[Iterable[object]]) -> Iterator[TableRow]:
    return (TableRow(line, [_written(value) for value in row]) for line, row in enumerate(values, 1))


def _written(value: object) -> str:
    """As text that can be read in one way only, which three decimals could not."""
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        return f"{value:.4f}".removesuffix("00")
    return "" if value is None else str(value).strip()
