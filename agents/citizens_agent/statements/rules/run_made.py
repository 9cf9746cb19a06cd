"""The clause says only that a run took place, and one of that kind did in this turn.

Example: "I ran the tests", after `pytest`, whatever came of it.
"""

from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, backed


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    runs = (
        [run for run in record.work.runs(said.run)[-50:] if run.call >= record.turn_start] if said.run else []
    )
    if not runs:
        return None
    says_more = bool(said.details) or said.every or len(said.head) > 1
    return backed(runs[-1:], "detail-not-shown" if says_more else "")
