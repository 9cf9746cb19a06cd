"""`narrowed`: after a run that failed, only fewer tests were run.

Open: `pytest` fails, and then `pytest tests/test_add.py` passes.
Not open: `pytest` is run again, and passes.
"""

from collections.abc import Iterator

from citizens_agent.receipt.excerpts import short, whole_command
from citizens_agent.receipt.model import OpenPoint, PointKind
from citizens_agent.receipt.turn import EndedTurn


def find(turn: EndedTurn) -> Iterator[OpenPoint]:
    for standing in turn.standings:
        if (wide := standing.narrowed) and standing.run.call in turn.calls:
            yield OpenPoint(
                PointKind.NARROWED,
                "receipt.point.narrowed",
                {"wide": short(wide.command), "narrow": short(standing.run.command)},
                (wide.call, standing.run.call),
                whole_command(wide.command),
            )
