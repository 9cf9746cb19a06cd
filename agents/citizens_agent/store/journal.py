"""The files of one process: what its open cases recorded and the database may not hold yet.

`NAME.lock` is locked while the process has a case open, so a lock that is free belongs to a dead process.
`NAME.1.jsonl`, `NAME.2.jsonl`… are its parts. A part is deleted once the database holds all of it.
Two marks are empty files, for which even a full disk has room: `NAME.behind` says that the database cannot be
written, and `NAME.torn` that the journal cannot either, so that some of it is only in memory.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Any, Self

from citizens_agent.store.location import leave_mark
from citizens_agent.store.locks import remove_lock, try_lock
from citizens_agent.store.permissions import privately
from citizens_agent.support.files import os_problem
from citizens_agent.support.problem import Problem

FORMAT = "citizens-agent/journal"
VERSION = 3
PREFIX = "process-"
BEHIND, TORN = "behind", "torn"

_HEADING = f"{json.dumps({'format': FORMAT, 'version': VERSION})}\n"
_READABLE = [{"format": FORMAT, "version": version} for version in (2, VERSION)]


class Journal:
    """Not safe for threads: its user holds a lock."""

    def __init__(self, folder: Path, name: str, lock: FileIO | None) -> None:
        self.folder, self.name = folder, name
        self._lock = lock
        self._file: FileIO | None = None
        self._part = 1
        self._deleted = 0  # this part is gone, and those before it
        self.is_torn = False  # this part may stop early, but must have no hole
        self._failing = False
        self._marks: set[str] = set()

    @property
    def has_gaps(self) -> bool:
        return TORN in self._marks

    @classmethod
    def start(cls, folder: Path) -> Self:
        """If the folder cannot be written, `append` says so."""
        while True:
            name = f"{PREFIX}{os.urandom(8).hex()}"
            try:
                # This fails only if a recovery took the new file for a dead process's.
                if lock := try_lock(folder / f"{name}.lock"):
                    return cls(folder, name, lock)
            except OSError:
                return cls(folder, name, None)

    def append(self, line: str) -> None:
        """Raises once for each run of failures."""
        if self.is_torn:
            return
        try:
            if self._lock is None:  # the folder could not be written when this journal began
                self._lock = try_lock(self.folder / f"{self.name}.lock")
            if self._file is None:
                self._file = FileIO(self._path(self._part), "x", opener=privately)
                line = _HEADING + line
            data = line.encode()
            while data:
                data = data[self._file.write(data) :]
            self._failing = False
        except OSError as error:
            self.is_torn = True
            self.mark(TORN)
            if not self._failing:
                self._failing = True
                raise os_problem(error, self.folder, "cannot-write") from None

    def next_part(self) -> int:
        """Close the current part, and return its number."""
        if self._file is not None:
            self._file.close()
        self._file, self.is_torn = None, False
        self._part += 1
        return self._part - 1

    def drop_part(self) -> None:
        """Delete the current part, which is torn. It stays the current one."""
        if self._file is not None:
            self._file.close()
        self._file = None
        with suppress(OSError):
            self._path(self._part).unlink()

    def delete_parts(self, last: int) -> None:
        for part in range(self._deleted + 1, last + 1):
            with suppress(OSError):
                self._path(part).unlink()
        self._deleted = last

    def mark(self, what: str) -> None:
        self._marks.add(what)
        leave_mark(self.mark_path(what))

    def unmark(self, what: str) -> None:
        self._marks.discard(what)
        with suppress(OSError):
            self.mark_path(what).unlink()

    def mark_path(self, what: str) -> Path:
        return self.folder / f"{self.name}.{what}"

    def caught_up(self) -> None:
        """The database holds all but the current part."""
        for what in self._marks - ({TORN} if self.is_torn else set()):
            self.unmark(what)

    def draft(self, case_id: str) -> Path:
        """Where to write a route before it takes its name. After a kill, it goes with the journal."""
        return self.folder / f"{self.name}.{case_id}.tmp"

    def files(self, suffix: str) -> list[Path]:
        return list(self.folder.glob(f"{self.name}.*.{suffix}"))

    def close(self) -> None:
        """Let go of the files, and leave them."""
        self.next_part()
        if self._lock is not None:
            self._lock.close()

    def finish(self) -> None:
        self.delete_parts(self.next_part())
        self.caught_up()
        if self._lock is not None:
            remove_lock(self._lock, self.folder / f"{self.name}.lock")

    def _path(self, part: int) -> Path:
        return self.folder / f"{self.name}.{part}.jsonl"


def entries(path: Path) -> Iterator[dict[str, Any]]:
    """The lines of a part. What follows the last line end was being written, so its call had not returned."""
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not line.endswith(b"\n"):
                return
            try:
                entry = json.loads(line)
            except ValueError:
                entry = None
            if number == 1 and entry in _READABLE:
                continue
            if not isinstance(entry, dict) or not (isinstance(entry.get("case"), str) or "write" in entry):
                raise Problem("journal-damaged", file=str(path), line=number)
            yield entry
