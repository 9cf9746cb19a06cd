"""A store is its owner's alone: no other account may read its files or list its folders."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from citizens_agent.store import location

FILE, FOLDER = 0o600, 0o700

_OF_OTHERS = 0o077
_OURS = (
    *(location.DATABASE, f"{location.DATABASE}-wal", f"{location.DATABASE}-shm"),
    *(location.ROUTES, location.JOURNALS, location.HOOKS, location.URL_NOTE),
    *(location.UNSAVED_STOP, location.LAST_STOPPED, location.OLD_BUDGET, location.OLD_BUDGET_READ),
)


def privately(path: str, flags: int) -> int:
    """An opener for `open` and `FileIO`."""
    return os.open(path, flags, FILE)


def make_folders(*folders: Path) -> None:
    for folder in folders:
        folder.mkdir(FOLDER, parents=True, exist_ok=True)


def tighten(folder: Path) -> None:
    """The folder itself is left as it is if it holds anything else, since it may be a project's or shared."""
    if os.name != "posix":
        return
    with suppress(OSError):
        entries = list(folder.iterdir())
        for entry in entries:
            if entry.name in _OURS and _is_open(entry):
                for path in (*entry.rglob("*"), entry):  # itself last, so that a kill leaves it to do again
                    _close(path)
        if all(entry.name in _OURS for entry in entries) and not folder.stat().st_mode & stat.S_ISVTX:
            _close(folder)


def _is_open(path: Path) -> bool:
    with suppress(FileNotFoundError):
        return not path.is_symlink() and bool(path.stat().st_mode & _OF_OTHERS)
    return False


def _close(path: Path) -> None:
    with suppress(OSError):
        if _is_open(path):
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~_OF_OTHERS)
