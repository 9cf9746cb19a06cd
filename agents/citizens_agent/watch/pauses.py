"""Work that has to wait is written once, as a generator of pauses. A thread, a loop or the pools run it."""

import threading
import time
from collections import deque
from collections.abc import Generator
from contextlib import closing
from math import inf
from typing import TypeAlias

from citizens_agent.support.forks import at_fork
from citizens_agent.watch.background import CALLS, POLLS, TIMER, Pool, Work, running_loop, waker

Pauses: TypeAlias = Generator[float, None, None]  # it yields the seconds to wait each time


def sleep_through(pauses: Pauses, at_most: float = inf) -> None:
    until = time.monotonic() + at_most
    with closing(pauses):
        for pause in pauses:
            if time.monotonic() + pause > until:
                return
            time.sleep(pause)


async def awaited(pauses: Pauses, first: Pool = CALLS) -> None:
    """It waits on no thread, and goes on to its end even if whoever awaits it is cancelled."""
    if running_loop():
        future, wake = waker()
        _drive(pauses, first, wake)
        await future
    else:
        sleep_through(pauses)


class _Detached:
    """One thread, which is no daemon, keeps the program alive while any such work is left."""

    def __init__(self) -> None:
        self._reset()
        at_fork(after_in_child=self._reset)

    def __call__(self, pauses: Pauses) -> None:
        done = threading.Event()
        with self._lock:
            if not self._left:
                threading.Thread(target=self._outlast, name="citizens-agent-ending", daemon=False).start()
            self._left.append(done)
        _drive(pauses, POLLS, done.set)

    def _reset(self) -> None:
        self._lock = threading.Lock()
        self._left: deque[threading.Event] = deque()

    def _outlast(self) -> None:
        with self._lock:
            oldest: threading.Event | None = self._left[0]
        while oldest:
            oldest.wait()
            with self._lock:
                self._left.popleft()
                oldest = self._left[0] if self._left else None


detach = _Detached()


def in_background(pauses: Pauses) -> None:
    """Unlike `detach`, it does not keep the program alive."""
    _drive(pauses, POLLS, lambda: None)


def _drive(pauses: Pauses, first: Pool, when_done: Work) -> None:
    def go_on() -> None:
        pause = None
        try:
            pause = next(pauses, None)
        finally:
            if pause is None:
                when_done()
            else:
                TIMER.later(pause, POLLS, go_on)

    first.submit(go_on)
