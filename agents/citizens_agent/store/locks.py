"""File locks that the system frees when their process dies.

`filelock` is slow to import, and unlocks explicitly, which in a forked child would free the parent's lock.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from citizens_agent.store.permissions import privately


def try_lock(path: Path) -> FileIO | None:
    """The file, locked until it is closed; None if another holds it, or has just deleted it."""
    file = FileIO(path, "a", opener=privately)
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if os.path.samestat(path.stat(), os.fstat(file.fileno())):
            return file
    except (BlockingIOError, PermissionError, FileNotFoundError):
        pass
    except OSError:
        file.close()
        raise
    file.close()
    return None


def remove_lock(lock: FileIO, path: Path) -> None:
    """Deleted while held, so that nobody locks a file that is about to go. Windows forbids that."""
    if sys.platform == "win32":
        lock.close()
    with suppress(OSError):
        path.unlink()
    lock.close()


@contextmanager
def locked(file: Path) -> Iterator[None]:
    """Wait for other commands that edit this file. Where no lock can be made, saving will fail too."""
    real = file.resolve()
    path, lock = real.parent / f".{real.name}.lock", None
    with suppress(OSError):
        while not (lock := try_lock(path)):
            time.sleep(0.02)
    try:
        yield
    finally:
        if lock:
            remove_lock(lock, path)
