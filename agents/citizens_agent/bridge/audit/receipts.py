"""A turn's receipt, as the page draws it."""

from collections.abc import Sequence

from citizens_agent.bridge.audit import views
from citizens_agent.receipt.model import Receipt

_MOST_CALLS = 3  # that one line leads to


def receipt_row(receipt: Receipt, places: Sequence[int]) -> views.ReceiptRow:
    """`places` has the index of each call among the conversation's steps."""

    def cited(calls: Sequence[int]) -> views.Cited:
        last = calls[-_MOST_CALLS:]
        return {"calls": [(n, places[n - 1]) for n in last], "more": len(calls) - len(last)}

    return {
        "kind": "receipt",
        "turn": receipt.turn,
        "lines": [
            {
                "outcome": line.outcome,
                "key": line.key,
                "values": dict(line.values),
                "cited": cited(line.calls),
            }
            for line in receipt.lines
        ],
        "points": [
            {
                "kind": point.kind,
                "key": point.key,
                "values": dict(point.values),
                "cited": cited(point.calls),
                "command": point.command,
                "shown": point.shown,
            }
            for point in receipt.open_points
        ],
    }
