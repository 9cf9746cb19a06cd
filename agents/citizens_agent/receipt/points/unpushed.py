"""`unpushed`: a push was asked for or claimed, and a commit is not pushed.

Open: "commit and push" gets a commit, and no push.
Not open: only a commit was asked for.
"""

from collections.abc import Iterator

from citizens_agent.receipt.excerpts import listed
from citizens_agent.receipt.model import OpenPoint, PointKind
from citizens_agent.receipt.turn import EndedTurn


def find(turn: EndedTurn) -> Iterator[OpenPoint]:
    """It names only the turn's own commits, since the user may have pushed the earlier ones."""
    may_be_open = turn.work.commits if turn.repository.unpushed is None else turn.repository.unpushed
    if not may_be_open or not turn.ending or not turn.ending.wants_push:
        return
    commits = [each for each in turn.work.unpushed() if each.call in turn.calls]
    if commits:
        names = listed(each.id or f"“{each.message.partition(chr(10))[0]}”" for each in commits)
        key, values = "receipt.point.unpushed", {"commits": names}
    elif turn.repository.unpushed:
        key, values = "receipt.point.unpushed.live", {"n": str(turn.repository.unpushed)}
    else:
        return
    calls = tuple(dict.fromkeys(each.call for each in reversed(commits[-5:])))
    yield OpenPoint(PointKind.UNPUSHED, key, values, calls, "git push")
