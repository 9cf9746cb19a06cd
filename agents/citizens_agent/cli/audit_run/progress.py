"""How far an audit has come through its logs and its facts. It shows only on a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, BinaryIO, NamedTuple, cast

from citizens_agent.audit.claims import Track
from citizens_agent.support.i18n import Words


class Bar(NamedTuple):
    file: Callable[[IO[bytes]], IO[bytes]] = lambda file: file  # reading what it returns moves the bar
    facts: Track = iter
    advance: Callable[[int], None] = lambda _: None  # by so many bytes


@contextmanager
def progress_bar(words: Words, size: int, *, forks: bool = False) -> Iterator[Bar]:
    """A process that `forks` must have no other thread, so its bar is drawn only when it advances."""
    if not sys.stderr.isatty():
        yield Bar()
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, auto_refresh=not forks) as bar:
        reading = bar.add_task(words("cli.audit.reading"), total=size)
        looking = bar.add_task(words("cli.audit.looking"), visible=False)

        def facts(items: list[Any]) -> Iterable[Any]:
            bar.reset(looking, visible=bool(items))
            return bar.track(items, task_id=looking) if items else items

        def file(opened: IO[bytes]) -> IO[bytes]:
            return bar.wrap_file(cast(BinaryIO, opened), task_id=reading) if opened.seekable() else opened

        yield Bar(file, facts, lambda count: bar.update(reading, advance=count, refresh=True))
