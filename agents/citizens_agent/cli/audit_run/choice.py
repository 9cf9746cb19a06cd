"""What is audited: the logs that were named, or else the owner's own, and the texts that go with them."""

import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from citizens_agent.logs.own import changed_at, latest_session, own_logs
from citizens_agent.logs.paths import logs_in
from citizens_agent.logs.shapes import iso_time
from citizens_agent.logs.unpack import SUFFIXES
from citizens_agent.support import files
from citizens_agent.support.problem import Problem

_DAY = 86_400
_LONGEST_SAID = files.MB


@dataclass
class ChosenLogs:
    logs: list[Path]
    named: Sequence[Path] = ()
    folders: dict[Path, int] = field(default_factory=dict)  # the owner's own, with how many logs each has
    since: str = ""  # a conversation that ended before this time is left out
    only: str = ""  # the id of the one conversation that is wanted

    @property
    def one_file(self) -> bool:
        return len(self.named) == 1 and not self.named[0].is_dir()

    def none_found(self) -> Problem:
        if self.since:
            return Problem("no-recent-logs", since=self.since[:10])
        if self.named:
            return Problem("no-logs", file=str(self.named[0]), suffixes=" ".join(SUFFIXES))
        return Problem("no-own-logs", folders=", ".join(map(str, self.folders)))


def chosen_logs(paths: Sequence[Path], days: float | None) -> ChosenLogs:
    start = time.time() - days * _DAY if days else 0
    found = {path: logs_in(path) if path.is_dir() else [path] for path in paths} or own_logs()
    if start:
        found = {
            at: [log for log in logs if log in paths or changed_at(log) >= start]
            for at, logs in found.items()
        }
    logs = list(dict.fromkeys(log for logs in found.values() for log in logs))
    folders = {} if paths else {folder: len(logs) for folder, logs in found.items()}
    return ChosenLogs(logs, paths, folders, iso_time(int(start * 1000)))


def latest_log_here() -> ChosenLogs:
    if (latest := latest_session(Path.cwd())) is None:
        raise Problem("no-session-here", folder=str(Path.cwd()))
    log, conversation = latest
    return ChosenLogs([log], folders={log.parent: 1}, only=conversation.id)


def said_in(path: Path) -> str:
    """The text of a file that is given with `--said`. A dash stands for standard input."""
    try:
        piped = str(path) == "-"
        data = sys.stdin.buffer.read(_LONGEST_SAID + 1) if piped else files.read_bytes(path, _LONGEST_SAID)
        files.check_size(len(data), _LONGEST_SAID)
        return files.decode(data).replace("\r\n", "\n")
    except Problem as problem:
        raise problem.within(str(path)) from None
