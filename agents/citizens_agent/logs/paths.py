"""Logs on disk: the files of a folder, and the files of a session's sub-agents."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from citizens_agent.logs.builder import Options
from citizens_agent.logs.model import Conversation
from citizens_agent.logs.reader import read_log, read_tail
from citizens_agent.logs.records import MAX_VALUE
from citizens_agent.logs.unpack import MAX_BYTES, is_log_name
from citizens_agent.support import files
from citizens_agent.support.problem import Problem


def logs_in(folder: Path) -> list[Path]:
    """At any depth, by name. Sub-agents come last, as most are read together with their session."""

    def fail(error: OSError) -> None:
        raise files.os_problem(error, error.filename, "cannot-read")

    found = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if name not in (".git", ".venv", "node_modules")]
        found += [Path(parent, name) for name in names if is_log_name(name) and not name.startswith("._")]
    return sorted(filter(Path.is_file, found), key=lambda path: (path.name.startswith("agent-"), path))


def sub_agent_path(session: Path, agent: str) -> Path | None:
    if agent.replace("-", "").replace("_", "").isalnum():  # it comes from the log, and goes into a path
        for folder in (session.parent / session.stem / "subagents", session.parent):
            if os.path.isfile(file := folder / f"agent-{agent}.jsonl"):  # noqa: PTH113 (never raises)
                return file
    return None


def read_path(
    path: Path,
    options: Options | None = None,
    sub_agents: set[Path] | None = None,
    wrap: Callable[[IO[bytes]], IO[bytes]] = lambda file: file,
) -> Iterator[Conversation]:
    """`sub_agents` gets the files that were read along with this one. `wrap` may show progress."""

    def sub_agent(agent: str) -> bytes | None:
        if (file := sub_agent_path(path, agent)) is None:
            return None
        if sub_agents is not None:
            sub_agents.add(file)
        return files.read_bytes(file, MAX_VALUE)

    try:
        files.check_size(path.stat().st_size, MAX_BYTES)
        with path.open("rb") as file:
            yield from read_log(wrap(file), options, sub_agent)
    except OSError as error:
        raise files.os_problem(error, path, "cannot-read") from None
    except Problem as problem:
        raise problem.within(str(path)) from None


def read_end(path: Path, options: Options | None = None, start: int = 0) -> Conversation:
    """A session that may still be growing, from the byte `start` on, together with its sub-agents."""

    def sub_agent(agent: str) -> bytes | None:
        file = sub_agent_path(path, agent)
        return files.read_bytes(file, MAX_VALUE) if file else None

    with path.open("rb") as file:
        file.seek(max(start - 1, 0))  # the byte before tells whether a line starts there
        return read_tail(file.read(), options, from_start=not start, sub_agent=sub_agent)
