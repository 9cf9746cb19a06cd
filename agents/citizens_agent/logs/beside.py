"""What a coding client keeps beside a session: the files of its sub-agents, and long outputs that it saved.

A name comes from the log and goes into a path, so only plain names are looked up, and only near the session.
"""

import os
import re
from functools import cached_property
from pathlib import Path, PureWindowsPath

from citizens_agent.logs.room import MAX_VALUE
from citizens_agent.logs.shapes import iso_time
from citizens_agent.support import files

OWN_FOLDERS = ("subagents", "tool-results", "workflows")  # in the folder that is named like a session

_PLAIN_NAME = re.compile(r"[\w-][\w.-]{0,200}", re.A)
# The client's own helpers. They repeat the session, and do no work.
_HELPERS = ("acompact-", "aprompt_suggestion-", "aside_question-")
_OUTPUT_END = 200_000  # bytes


class Beside:
    """A log that is not on disk has nothing beside it."""

    def sub_agents(self, since: str = "") -> list[str]:
        """Those in the session's own folder that worked since then, even if the session names none."""
        return []

    def has_workflow(self, run: str) -> bool:
        return False

    def sub_agent(self, name: str) -> bytes:
        return b""

    def saved_output(self, path: str) -> str:
        """The end of an output that was too long for the log."""
        return ""


class BesideOnDisk(Beside):
    def __init__(self, session: Path, read_along: set[Path] | None = None) -> None:
        """`read_along` gets each sub-agent's file that is read."""
        self._session, self._folder = session, session.parent / session.stem
        self._read_along = set() if read_along is None else read_along

    @cached_property
    def _own(self) -> dict[str, Path]:
        folder = self._folder / "subagents"
        found = sorted(folder.rglob("agent-*.jsonl")) if os.path.isdir(folder) else []  # noqa: PTH112
        return {file.stem.removeprefix("agent-"): file for file in found if file.is_file()}

    def sub_agents(self, since: str = "") -> list[str]:
        return [
            name
            for name, file in self._own.items()
            if not name.startswith(_HELPERS)
            and (not since or iso_time(file.stat().st_mtime_ns // 10**6) >= since)
        ]

    def has_workflow(self, run: str) -> bool:
        return any(file.parent.name == run for file in self._own.values())

    def sub_agent(self, name: str) -> bytes:
        file = self._own.get(name) or self._near(name)
        if file is None or file == self._session or not file.is_file():
            return b""
        self._read_along.add(file)
        return files.read_bytes(file, MAX_VALUE)

    def saved_output(self, path: str) -> str:
        name = PureWindowsPath(path).name  # which takes either kind of slash
        file = self._folder / "tool-results" / name
        try:
            if not _PLAIN_NAME.fullmatch(name) or file.is_symlink() or not file.is_file():
                return ""
            with file.open("rb") as saved:
                saved.seek(max(file.stat().st_size - _OUTPUT_END, 0))
                return saved.read(_OUTPUT_END).decode(errors="replace")
        except OSError:
            return ""

    def _near(self, name: str) -> Path | None:
        """Codex keeps sessions in a folder for each day, and a sub-agent may start on a later one."""
        if not _PLAIN_NAME.fullmatch(name):
            return None
        folder = self._session.parent
        if (file := folder / f"agent-{name}.jsonl").is_file():
            return file
        if not self._session.name.startswith("rollout-"):
            return None
        pattern = f"rollout-*-{name}.jsonl"
        found = next(folder.glob(pattern), None)
        if not found and re.fullmatch(r"\d{4}/\d\d/\d\d", "/".join(folder.parts[-3:])):
            found = next(folder.parents[2].glob(f"*/*/*/{pattern}"), None)
        return found
