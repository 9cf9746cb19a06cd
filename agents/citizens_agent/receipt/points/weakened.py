"""`weakened`: a test that had failed was skipped, deleted or stripped of its assertion.

Open: `test_tax` fails, and is then marked with `@pytest.mark.skip`.
Not open: it fails, and the value that it expects is changed along with the code.
"""

import shlex
from collections.abc import Iterator

from citizens_agent.receipt.excerpts import file_names, whole_command
from citizens_agent.receipt.model import OpenPoint, PointKind
from citizens_agent.receipt.turn import EndedTurn


def find(turn: EndedTurn) -> Iterator[OpenPoint]:
    changes = [change for each in turn.standings for change in each.weakened]
    if own := [change for change in changes if change.call in turn.calls]:
        paths = list(dict.fromkeys(change.path for change in own))
        yield OpenPoint(
            PointKind.WEAKENED,
            "receipt.point.weakened",
            {"files": file_names(paths)},
            tuple(dict.fromkeys(change.call for change in own)),
            whole_command(shlex.join(["git", "diff", "HEAD", "--", *paths])),
        )
