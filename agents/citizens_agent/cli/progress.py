"""A progress bar for a long run. It shows only on a terminal, and leaves nothing behind."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

_PATIENCE = 0.5  # seconds; a shorter run would only flash the bar

Item = TypeVar("Item")


def tracked(items: Sequence[Item], label: str) -> Iterator[Item]:
    start = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - start >= _PATIENCE and sys.stderr.isatty():
            yield from _with_bar(items, done, label)
            return
        yield item


def _with_bar(items: Sequence[Item], done: int, label: str) -> Iterator[Item]:
    from rich.console import Console  # slow to import, and most runs are over before it is needed
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(label, total=len(items), completed=done)
        for item in items[done:]:
            yield item
            progress.advance(task)
