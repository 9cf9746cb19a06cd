"""`stale`: code changed after the last run that passed.

Open: the tests pass, and then `calc.py` is edited.
Not open: only the README or a comment is edited, or a formatter runs.
"""

from collections.abc import Iterator

from citizens_agent.actions.model import RunKind
from citizens_agent.receipt.excerpts import file_names, whole_command
from citizens_agent.receipt.model import OpenPoint, PointKind
from citizens_agent.receipt.turn import EndedTurn


def find(turn: EndedTurn) -> Iterator[OpenPoint]:
    """It goes by the tests. Where none were run, it goes by the check that ran last."""
    standing = max(
        turn.standings, key=lambda each: (each.run.kind is RunKind.TESTS, each.run.call), default=None
    )
    if standing and standing.stale and standing.stale[-1].call in turn.calls:
        run, changes = standing.run, standing.stale
        yield OpenPoint(
            PointKind.STALE,
            f"receipt.point.stale.{run.kind}",
            {"files": file_names(each.path for each in changes)},
            tuple(dict.fromkeys((run.call, *(each.call for each in changes[-5:])))),
            whole_command(run.command),
        )
