"""Timing that the CPython benchmarks share."""

import platform
import time
from collections.abc import Callable

_REPEATS = 3


def seconds(work: Callable[[], object]) -> float:
    """The best of a few runs. Unlike `timeit`, it leaves the garbage collector on, as users have it."""
    times = []
    for _ in range(_REPEATS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def heading() -> str:
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return f"{python} on {platform.system()} {platform.machine()}, best of {_REPEATS} runs"
