"""What the repository says at the end of a turn: what changed, what is uncommitted and what is unpushed."""

import subprocess
from bisect import bisect_left
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from citizens_agent.actions.paths import is_code
from citizens_agent.connect.hooks.repository import LocalRepository
from citizens_agent.receipt.model import RepositoryState


def repository_state(
    folder: str, began: int | None, ends: list[tuple[int, int]], pushed_to: Collection[str]
) -> RepositoryState:
    """Where git cannot answer, the state is empty, and the calls decide.

    `began` is the time of the turn's first call, and `ends` has the time and the number of each that ended.
    `pushed_to` are the remotes and addresses that the session's pushes named.
    """
    repository = LocalRepository(Path(folder))
    try:
        if not Path(folder).is_absolute() or (listed := repository.uncommitted()) is None:
            return RepositoryState()
        unpushed = repository.unpushed() if all(map(repository.records_pushes, pushed_to)) else None
    except (OSError, subprocess.TimeoutExpired):
        return RepositoryState()
    # A new file that is no code is mostly what a build or a test left behind.
    times = _times([path for path, is_tracked in listed.items() if is_tracked or is_code(path)])
    changed = {path: time for path, time in times.items() if began is not None and time >= began}
    places = {path: bisect_left(ends, (time, 0)) for path, time in changed.items()}
    changed_in = {path: ends[place][1] for path, place in places.items() if place < len(ends)}
    return RepositoryState(tuple(changed), tuple(listed), unpushed, changed_in)


def _times(paths: list[str]) -> dict[str, int]:
    times = {}
    for path in paths:
        with suppress(OSError):
            times[path] = Path(path).lstat().st_mtime_ns
    return times
