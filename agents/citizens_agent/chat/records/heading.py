"""Where a statement's rows begin. Titles and balances may stand above its heading, or it may have none."""

from citizens_agent.chat.records.cells import is_day, is_movement, read_amount
from citizens_agent.chat.records.columns import TableRow, heading_score

_TITLE_ROWS = 60
_SURE = 3  # things named; fewer may be chance, in a row that comes after the first movement


def split_at_heading(rows: list[TableRow]) -> tuple[list[str], list[TableRow]]:
    first = next((index for index, row in enumerate(rows) if is_movement(row.cells)), 0)
    scores = {
        index: heading_score(row.cells)
        for index, row in enumerate(rows[:_TITLE_ROWS])
        if not any(is_day(cell) or read_amount(cell) for cell in row.cells)
    }
    best = max(scores, key=scores.__getitem__, default=None)
    if best is not None and scores[best] >= (2 if best <= first else _SURE):
        return rows[best].cells, rows[best + 1 :]
    if first - 1 in scores and len(rows[first - 1].cells) >= len(rows[first].cells) - 1:
        return rows[first - 1].cells, rows[first:]  # in a language that is not known here
    return [], rows[first:]
