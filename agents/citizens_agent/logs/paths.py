"""Logs on disk: the files of a folder, and the files of a session's sub-agents."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO

from citizens_agent.logs.beside import OWN_FOLDERS, BesideOnDisk
from citizens_agent.logs.builder import Options
from citizens_agent.logs.formats.opencode import is_database
from citizens_agent.logs.model import Conversation
from citizens_agent.logs.reader import read_log, read_opencode, read_tail
from citizens_agent.logs.unpack import MAX_BYTES, is_log_name
from citizens_agent.support import files
from citizens_agent.support.problem import Problem


def logs_in(folder: Path) -> list[Path]:
    """At any depth, but for the files in a session's own folder, which are read together with it."""

    def fail(error: OSError) -> None:
        raise files.os_problem(error, error.filename, "cannot-read")

    found = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        is_a_sessions = os.path.isfile(f"{parent}.jsonl")  # noqa: PTH113 (never raises)
        skipped = (".git", ".venv", "node_modules", *(OWN_FOLDERS if is_a_sessions else ()))
        folders[:] = [name for name in folders if name not in skipped]
        paths = (Path(parent, name) for name in names if not name.startswith("._"))
        found += [path for path in paths if is_log_name(path.name) or is_database(path)]
    return in_reading_order(filter(Path.is_file, found))


def in_reading_order(logs: Iterable[Path]) -> list[Path]:
    """By name. Sub-agents come last, as most are read together with their session."""
    return sorted(logs, key=lambda path: (path.name.startswith("agent-"), path))


def read_path(
    path: Path,
    options: Options | None = None,
    sub_agents: set[Path] | None = None,
    wrap: Callable[[IO[bytes]], IO[bytes]] = lambda file: file,
) -> Iterator[Conversation]:
    """`sub_agents` gets the files that were read along with this one. `wrap` may show progress."""
    try:
        if is_database(path) and path.is_file():
            yield from read_opencode(path, options)
            return
        files.check_size(path.stat().st_size, MAX_BYTES)
        with path.open("rb") as file:
            yield from read_log(wrap(file), options, BesideOnDisk(path, sub_agents))
    except OSError as error:
        raise files.os_problem(error, path, "cannot-read") from None
    except Problem as problem:
        raise problem.within(str(path)) from None


def read_end(path: Path, options: Options | None = None, start: int = 0) -> Conversation:
    """A session that may still be growing, from the byte `start` on, together with its sub-agents."""
    with path.open("rb") as file:
        file.seek(max(start - 1, 0))  # the byte before tells whether a line starts there
        return read_tail(file.read(), options, from_start=not start, beside=BesideOnDisk(path))
