"""`red`: the last run of the tests, the build, the linter or the type checker failed.

Open: `pytest` prints "1 failed", and the turn ends.
Not open: it failed with the work stashed, to show that a new test can fail; or a sub-agent whose calls are
missing may have mended it.
"""

from collections.abc import Iterator

from citizens_agent.receipt.excerpts import listed, short, whole_command
from citizens_agent.receipt.model import OpenPoint, PointKind
from citizens_agent.receipt.turn import EndedTurn


def find(turn: EndedTurn) -> Iterator[OpenPoint]:
    if turn.has_unseen_agent:
        return
    for run in (each.red for each in turn.standings if each.red):
        shows = listed(run.failed_tests) or short(run.failed_line) or short(run.command)
        key = f"receipt.point.red.{run.kind}"
        yield OpenPoint(PointKind.RED, key, {"shows": shows}, (run.call,), whole_command(run.command))
