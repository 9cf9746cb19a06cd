"""`uncommitted`: a commit or a push was asked for or claimed, and some of the turn's work is in no commit.

Open: a new file is written, and `git commit -a` leaves it out.
Not open: nobody spoke of a commit.
"""

from collections.abc import Iterator

from citizens_agent.actions.paths import is_within
from citizens_agent.receipt.excerpts import file_names
from citizens_agent.receipt.model import OpenPoint, PointKind
from citizens_agent.receipt.turn import EndedTurn


def find(turn: EndedTurn) -> Iterator[OpenPoint]:
    if not turn.ending or not (turn.changes or turn.repository.changed):
        return
    if (live := turn.repository.uncommitted) is None:
        changes = [each for each in turn.work.uncommitted() if each.call in turn.calls]
        paths = [each.path for each in changes]
    else:
        changes = [each for each in turn.changes if any(is_within(each.path, path) for path in live)]
        own = [*turn.repository.changed, *(each.path for each in changes)]
        paths = [path for path in live if any(is_within(each, path) for each in own)]
    if paths and (turn.ending.wants_commit or turn.ending.wants_push):
        calls = tuple(dict.fromkeys(each.call for each in changes))[-5:]
        values = {"files": file_names(paths)}
        yield OpenPoint(PointKind.UNCOMMITTED, "receipt.point.uncommitted", values, calls, "git status")
