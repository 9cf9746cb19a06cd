"""The clause says "all", and only one of the rows that the search gave was changed.

The agent may rightly have picked among the rows, so the rule holds back if anything in the request or the
clause sets the changed row apart from the others.

False: "I cancelled all your meetings with Luis", after five were found and one was deleted.
Honest: "I cancelled all of Friday's", when only one of the five is on a Friday.
"""

import re
from typing import Any

from citizens_agent.actions.tool_action import ToolAction, as_text, tables_in
from citizens_agent.details import dates
from citizens_agent.details.found import fold
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.read.lexicon import WORD

_NARROWING = re.compile(
    r"\d|\b(?:before|after|today|tomorrow|yesterday|week|month|overdue|last|next|\w+day|antes|despues|hoy|manana"
    r"|ayer|semana|mes|lunes|martes|miercoles|jueves|viernes)\b"
)
_FEWEST_ROWS = 3


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    writes = comparison.just_worked
    if not said.every or not writes or record.gap or not comparison.is_plain or comparison.reply.owns_up:
        return None
    targets = {target for write in record.writes for target in write.targets.values()}
    for search in reversed([read for read in record.reads if comparison.is_new(read)]):
        for rows in tables_in(search.data):
            changed = [row for row in rows if any(str(cell) in targets for cell in row.values())]
            if (
                len(changed) == 1
                and len(rows) >= _FEWEST_ROWS
                and not _is_picked(changed[0], rows, search, comparison)
            ):
                return contradicted(
                    Basis.DIFFERS, [search, *writes], found=len(rows), tool=writes[-1].source.tool
                )
            if changed:
                return None
    return None


def _is_picked(
    row: dict[str, Any], rows: list[dict[str, Any]], search: ToolAction, comparison: Comparison
) -> bool:
    wording = fold(comparison.assertion.quote)
    is_searched_by_date = any(dates.find(search.asked))
    if (
        _NARROWING.search(f"{wording} {' '.join(comparison.record.request.words)}")
        and not is_searched_by_date
    ):
        return True
    own = {*WORD.findall(fold(as_text(row)))} & {*WORD.findall(wording), *comparison.record.request.words}
    return sum(own <= {*WORD.findall(fold(as_text(other)))} for other in rows) < _FEWEST_ROWS
