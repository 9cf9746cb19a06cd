"""Many logs on several cores. Each file is audited by itself, so the result is the same as on one."""

import os
import signal
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from citizens_agent.support.files import MB

Result = TypeVar("Result")

MOST_CORES = 8  # each holds one log in memory
WORTH_IT = 4 * MB  # less than this is done before a second process has started
_BATCH = MB // 4  # small files travel together


def cores_for(sizes: dict[Path, int]) -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, MOST_CORES, len(sizes)) if sum(sizes.values()) >= WORTH_IT else 1


def on_cores(
    work: Callable[[Path], Result], sizes: dict[Path, int], cores: int, done: Callable[[int], None]
) -> dict[Path, Result]:
    """`done` is told of each so many bytes. It lacks the files for which no process could be had."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed

    results: dict[Path, Result] = {}
    try:
        pool = ProcessPoolExecutor(cores, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_DFL))
    except (OSError, NotImplementedError):  # as in a sandbox that has no semaphores
        return results
    try:
        for batch in as_completed([pool.submit(_each, work, batch) for batch in _batches(sizes)]):
            results |= batch.result()
            done(sum(map(sizes.__getitem__, batch.result())))
    except (OSError, BrokenExecutor):
        pass
    finally:
        pool.shutdown(cancel_futures=True)
    return results


def _each(work: Callable[[Path], Result], logs: list[Path]) -> dict[Path, Result]:
    return {log: work(log) for log in logs}


def _batches(sizes: dict[Path, int]) -> Iterator[list[Path]]:
    """The largest come first, so that no core is left alone with one at the end."""
    batch, size = [], 0
    for log in sorted(sizes, key=sizes.__getitem__, reverse=True):
        batch.append(log)
        size += sizes[log]
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
