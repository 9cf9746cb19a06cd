"""`unfinished`: the agent's own list of tasks has open items, or it left a new stub.

Open: two of its three tasks are still pending. A new function only raises `NotImplementedError`.
Not open: the stub is filled in later in the turn, or belongs to an abstract class.
"""

from collections.abc import Iterator

from citizens_agent.actions.edits import stub_left
from citizens_agent.actions.model import FileChange, FileEffect, TaskList
from citizens_agent.actions.paths import same_file
from citizens_agent.receipt.excerpts import file_names, listed, short
from citizens_agent.receipt.model import OpenPoint, PointKind
from citizens_agent.receipt.turn import EndedTurn

_LOOKED_AT = 300  # the last changes of a turn


def find(turn: EndedTurn) -> Iterator[OpenPoint]:
    lists = turn.of(TaskList)
    touched = {task.id for each in lists for task in each.tasks}
    if tasks := [task for task in turn.work.open_tasks() if task.id in touched]:
        values = {"tasks": listed(f"“{task.text or task.id}”" for task in tasks)}
        yield OpenPoint(PointKind.UNFINISHED, "receipt.point.unfinished.tasks", values, (lists[-1].call,))
    changes = turn.changes[-_LOOKED_AT:]
    for at, change in enumerate(changes):
        if (stub := stub_left(change)) and not any(_fills(each, change, stub) for each in changes[at + 1 :]):
            values = {"file": file_names([change.path]), "line": short(stub)}
            yield OpenPoint(PointKind.UNFINISHED, "receipt.point.unfinished.stub", values, (change.call,))
            return


def _fills(later: FileChange, change: FileChange, stub: str) -> bool:
    """A change whose text is not known may have."""
    if later.path and not same_file(later.path, change.path):
        return False
    return stub not in later.new and (
        later.effect is not FileEffect.EDITED or stub in later.old or not later.old
    )
