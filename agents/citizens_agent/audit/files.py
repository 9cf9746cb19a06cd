"""The one loop over logs on disk, for the command line and for the page."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Generic, TypeVar

from citizens_agent.logs.builder import Options
from citizens_agent.logs.model import Conversation
from citizens_agent.logs.paths import read_path
from citizens_agent.support.gc_pause import gc_paused
from citizens_agent.support.problem import Problem

Made = TypeVar("Made")  # what is made of each conversation, such as its audit

_NO_CONVERSATION = ("error.not-a-transcript", "error.empty")


@dataclass
class FromFile(Generic[Made]):
    made: list[Made] = field(default_factory=list)
    problem: Problem | None = None
    read_along: set[Path] = field(default_factory=set)  # the files of its sub-agents


@dataclass
class FromFiles(Generic[Made]):
    made: list[tuple[Path, Made]] = field(default_factory=list)
    refused: list[tuple[Path, Problem]] = field(default_factory=list)
    passed_over: list[Path] = field(default_factory=list)  # files in a folder that hold no conversation


def from_file(
    log: Path,
    make: Callable[[Conversation], Made],
    options: Options | None = None,
    wrap: Callable[[IO[bytes]], IO[bytes]] = lambda file: file,
) -> FromFile[Made]:
    """A file that cannot be read to its end gives nothing but the problem. `wrap` may show progress."""
    read_along: set[Path] = set()
    try:
        with gc_paused():
            return FromFile(
                [make(each) for each in read_path(log, options, read_along, wrap)], None, read_along
            )
    except Problem as problem:
        return FromFile(problem=problem)


def from_files(
    logs: Iterable[Path], named: Container[Path], read: Callable[[Path], FromFile[Made]]
) -> FromFiles[Made]:
    """A sub-agent's file is read only with its session, if that is there. `named` are the user's picks."""
    found: FromFiles[Made] = FromFiles()
    read_along: set[Path] = set()
    for log in (log for log in logs if log not in read_along):
        one = read(log)
        read_along |= one.read_along
        found.made += [(log, each) for each in one.made]
        if one.problem and (log in named or one.problem.key not in _NO_CONVERSATION):
            found.refused.append((log, one.problem))
        elif one.problem:
            found.passed_over.append(log)
    return found
