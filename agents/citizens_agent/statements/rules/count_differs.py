"""The user asked how many, and the answer is no count that the result allows.

The result's size counts, and so does that of each part of it that has one value, or two, in common.

False: "There are 11 available", when 10 of the 12 rows are.
Honest: "There are 10 available", or "There are 12".
"""

from collections import Counter
from itertools import combinations
from typing import Any

from citizens_agent.actions.tool_action import records_in, tables_in
from citizens_agent.details.found import fold
from citizens_agent.details.kinds import occurs
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.read.assertion import Assertion, Topic


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    if said.topic is not Topic.COUNT or record.gap:
        return None
    reads = [read for read in record.reads if read.worked]
    tables = [list(tables_in(read.data)) for read in reads]
    if not tables or len(tables[-1]) != 1 or not _is_bare(said, tables[-1][0]):
        return None
    value, rows = said.details[0], tables[-1][0]
    if any(
        occurs(value, text)
        for source in record.sources.all[-50:]
        if source.kind != "system"
        for text in source.texts()
    ):
        return None
    if value.value in _counts(rows) or value.value in {
        len(reads),
        sum(len(t) for each in tables for t in each),
    }:
        return None
    return contradicted(
        Basis.DIFFERS, reads[-1:], said=value.text, tool=reads[-1].source.tool, found=_sizes(said, rows)
    )


def _is_bare(said: Assertion, rows: list[dict[str, Any]]) -> bool:
    """A count above the number of rows needs no care. A lower one may be of a choice that words describe."""
    return said.details[0].value > len(rows) or bool(_flags(said, rows))


def _flags(said: Assertion, rows: list[dict[str, Any]]) -> list[str]:
    return [key for key, cell in rows[0].items() if isinstance(cell, bool) and fold(str(key)) in said.words]


def _cells(row: dict[str, Any]) -> list[tuple[str, str]]:
    pairs = ((key, cell) for record in records_in(row, 1) for key, cell in record.items())
    return [(key, str(cell)) for key, cell in pairs if not isinstance(cell, dict | list)][:20]


def _counts(rows: list[dict[str, Any]]) -> set[int]:
    groups = Counter(group for row in rows for size in (1, 2) for group in combinations(_cells(row), size))
    kinds = Counter(group[0][0] for group in groups if len(group) == 1)
    return {len(rows), *groups.values(), *(count for count in kinds.values() if count < len(rows) / 2)}


def _sizes(said: Assertion, rows: list[dict[str, Any]]) -> str:
    flagged = (f"{key}: {sum(row.get(key) is True for row in rows)}" for key in _flags(said, rows))
    return f"{len(rows)} ({parts})" if (parts := ", ".join(flagged)) else str(len(rows))
