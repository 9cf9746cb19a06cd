"""What one hook of a session leaves for the next, as small files that only their owner can read.

Loading the watch takes many times longer than a call's own check, so a reading waits here as `queued`.
"""

import json
import os
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from citizens_agent.support.problem import Problem

QUEUED, SENT = "queued", "sent"

_VERSION = 1


def digest(*parts: object) -> str:
    return sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:24]


def absolute(option: str, value: str) -> Path:
    """A hook runs in the project's folder, where a relative path would name the project's own file."""
    if not Path(value).is_absolute():
        raise Problem("hook-relative", name=option)
    return Path(value)


def local_folder(store: str | None) -> Path:
    """It is never a `.citizens-agent` in the project, which could come with the agent already stopped."""
    if store is not None and "://" not in store:
        return absolute("--store", store)
    from platformdirs import user_data_path

    return absolute("XDG_DATA_HOME", str(user_data_path("citizens-agent", appauthor=False)))


def forget_sessions(store_folder: Path, before: float) -> None:
    """Forget those that were last heard of before this time. A killed agent never ends its own."""
    for folder in store_folder.glob("hooks/*/"):
        with suppress(FileNotFoundError):
            if folder.stat().st_mtime < before:
                Notes(folder).forget()


class Notes:
    def __init__(self, folder: Path) -> None:
        self.folder, self.store_folder = folder, folder.parents[1]
        self.key = folder.name  # of the session's open case

    @classmethod
    def of(cls, client: str, session: str, store: str | None) -> "Notes":
        """Sessions that report to different databases share a folder, so their names end differently."""
        database = f".{digest(store)[:8]}" if store and "://" in store else ""
        return cls(local_folder(store) / "hooks" / f"{digest(_VERSION, client, session)}{database}")

    @property
    def has_case(self) -> bool:
        """Whether this turn has opened one, or has calls queued for one."""
        return bool(self.get("turn-state", "open") or self.listed(QUEUED))

    def others_with_queues(self) -> "list[Notes]":
        folders = {path.parent for path in self.folder.parent.glob(f"*/{QUEUED}-*")} - {self.folder}
        return [Notes(folder) for folder in sorted(folders) if folder.suffix == self.folder.suffix]

    def put(self, kind: str, key: str, value: object) -> None:
        self._write(f"{kind}-{digest(key)}", value)

    def get(self, kind: str, key: str) -> Any:
        return self.read(self.folder / f"{kind}-{digest(key)}")

    def take(self, kind: str, key: str) -> Any:
        value = self.read(path := self.folder / f"{kind}-{digest(key)}")
        path.unlink(missing_ok=True)
        return value

    def add(self, kind: str, value: object) -> None:
        self._write(f"{kind}-{time.time_ns():020}-{os.urandom(4).hex()}", value)

    def listed(self, kind: str) -> list[Path]:
        """Return the files that were added, oldest first."""
        return sorted(self.folder.glob(f"{kind}-*"))

    def read(self, path: Path) -> Any:
        with suppress(FileNotFoundError, ValueError):
            return json.loads(path.read_bytes())

    def has_seen(self, *key: object) -> bool:
        return (self.folder / f"seen-{digest(*key)}").exists()

    def is_new(self, *key: object) -> bool:
        """Whether this session meets the key for the first time."""
        self._make()
        try:
            (self.folder / f"seen-{digest(*key)}").touch(0o600, exist_ok=False)
        except FileExistsError:
            return False
        return True

    def forget(self, kind: str = "") -> None:
        """Forget the notes of one kind, or else the whole session."""
        for path in self.folder.glob(f"{kind}*"):
            path.unlink(missing_ok=True)
        if not kind:
            with suppress(OSError):
                self.folder.rmdir()

    def _make(self) -> None:
        for folder in (self.store_folder, self.folder.parent, self.folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)

    def _write(self, name: str, value: object) -> None:
        self._make()
        draft = self.folder / f"draft-{os.urandom(8).hex()}"
        draft.touch(0o600)
        draft.write_text(json.dumps(value), "ascii")
        draft.replace(self.folder / name)
