"""`stale`: code changed after the last run that passed.

Open: the tests pass, and then `calc.py` is edited.
Not open: only the README or a comment is edited, or a formatter runs.
"""

from collections.abc import Iterator

from citizens_agent.actions.model import Commit, GitStep, Means, Run, RunKind
from citizens_agent.actions.paths import is_code, same_file
from citizens_agent.receipt.excerpts import file_names, whole_command
from citizens_agent.receipt.model import OpenPoint, PointKind
from citizens_agent.receipt.turn import EndedTurn


def find(turn: EndedTurn) -> Iterator[OpenPoint]:
    """It goes by the tests. Where none were run, it goes by the check that ran last."""
    if not turn.standings:
        return
    standing = max(turn.standings, key=lambda each: (each.run.kind is RunKind.TESTS, each.run.call))
    run = standing.run
    changed = {each.path: each.call for each in standing.stale} | _changed_unseen(turn, run)
    if any(call in turn.calls for call in changed.values()):
        yield OpenPoint(
            PointKind.STALE,
            f"receipt.point.stale.{run.kind}",
            {"files": file_names(changed)},
            tuple(dict.fromkeys((run.call, *sorted(changed.values())[-5:]))),
            whole_command(run.command),
        )


def _changed_unseen(turn: EndedTurn, run: Run) -> dict[str, int]:
    """The code that changed on disk during a later call, where no action accounts for it."""
    explained = {each.call for each in turn.changes if each.means in (Means.FORMATTER, Means.GIT)}
    explained |= {each.call for each in turn.actions if isinstance(each, Run | Commit | GitStep)}
    return {
        path: call
        for path, call in turn.repository.changed_in.items()
        if run.worked and call > run.call and call not in explained and is_code(path)
        if not any(each.call == call and same_file(each.path, path) for each in turn.changes)
    }
