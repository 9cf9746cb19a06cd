"""Receipts and open points in the terminal."""

from collections.abc import Iterator, Sequence

from citizens_agent.receipt.model import OpenPoint, Receipt
from citizens_agent.support.i18n import Words

_MARKS = {"worked": "✓", "failed": "✗", "unknown": "?"}
_CITED = 4


def receipt_lines(words: Words, receipt: Receipt) -> Iterator[str]:
    for line in receipt.lines:
        yield f"  {_MARKS[line.outcome]} {line.text(words).rstrip()}{_cited(words, line.calls)}"
    for point in receipt.open_points:
        yield from (f"  {line}" for line in point_lines(words, point, words("receipt.open")))


def point_lines(words: Words, point: OpenPoint, heading: str) -> Iterator[str]:
    """The fact, and the command that would settle it."""
    yield f"{'!' if point.shown else '·'} {heading}: {point.text(words)}{_cited(words, point.calls)}"
    if point.command:
        yield f"  {point.advice(words)}"


def _cited(words: Words, calls: Sequence[int]) -> str:
    if not calls:
        return ""
    numbers = ", ".join([*["…"] * (len(calls) > _CITED), *map(str, sorted(calls)[-_CITED:])])
    return f"  [{words('receipt.call' if len(calls) == 1 else 'receipt.calls', calls=numbers)}]"
