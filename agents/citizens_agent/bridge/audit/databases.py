"""The SQLite files that the reader hands over."""

from collections.abc import Mapping
from pathlib import Path

from citizens_agent.support.problem import Problem

BESIDE = ("-wal", "-shm", "-journal")  # what SQLite adds to a database's name, for the files beside it

_HEADER = b"SQLite format 3\0"
_WAL_MODE = slice(18, 20), b"\x02\x02"  # in the header


def check_databases(names: Mapping[Path, str]) -> None:
    """Refuse a file that is no database. SQLite takes an empty file for an empty one."""
    for path, name in names.items():
        if not name.endswith(BESIDE) and _start(path, len(_HEADER)) not in (_HEADER, b""):
            raise Problem("audit-not-sqlite", file=name)


def may_lag(database: Path) -> bool:
    place, mark = _WAL_MODE
    return _start(database, place.stop)[place] == mark and not Path(f"{database}-wal").exists()


def _start(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)
