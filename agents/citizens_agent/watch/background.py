"""The threads that all watches and cases of a process share, so that their number has a bound.

Not `ThreadPoolExecutor`: it takes no more work once the main thread has ended, while other threads may still
have cases open. Work given to a pool must not raise.
"""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from heapq import heappop, heappush
from itertools import count
from queue import SimpleQueue
from typing import TYPE_CHECKING, TypeAlias

from citizens_agent.support.forks import at_fork

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop, Future

Work: TypeAlias = Callable[[], object]


class Pool:
    def __init__(self, name: str, size: int) -> None:
        self._name, self._size = f"citizens-agent-{name}", size
        self._reset()
        at_fork(after_in_child=self._reset)

    def submit(self, work: Work) -> None:
        with self._lock:
            if self._unfinished >= self._threads < self._size:
                threading.Thread(target=self._serve, name=self._name, daemon=True).start()
                self._threads += 1
            self._unfinished += 1
        self._queue.put(work)

    def awaited(self, work: Work) -> "Future[None]":
        """The work runs to its end even if whoever awaits it is cancelled."""
        future, wake = waker()
        context = copy_context()

        def run() -> None:
            try:
                context.run(work)
            finally:
                wake()

        self.submit(run)
        return future

    def _reset(self) -> None:
        self._lock = threading.Lock()
        self._queue: SimpleQueue[Work] = SimpleQueue()
        self._threads = self._unfinished = 0

    def _serve(self) -> None:
        while True:
            with suppress(BaseException):  # a callback's `sys.exit` must not cost the pool a thread
                self._queue.get()()
            with self._lock:
                self._unfinished -= 1


class Timer:
    _started: bool

    def __init__(self) -> None:
        self._reset()
        at_fork(after_in_child=self._reset)

    def later(self, delay: float, pool: Pool, work: Work) -> None:
        entry = (time.monotonic() + delay, next(self._order), pool, work)
        with self._changed:
            if not self._started:
                threading.Thread(target=self._serve, name="citizens-agent-timer", daemon=True).start()
                self._started = True
            heappush(self._due, entry)
            if self._due[0] is entry:
                self._changed.notify()

    def _reset(self) -> None:
        self._changed = threading.Condition()
        self._due: list[tuple[float, int, Pool, Work]] = []
        self._order = count()
        self._started = False

    def _serve(self) -> None:
        with self._changed:
            while True:
                pause = self._due[0][0] - time.monotonic() if self._due else None
                if pause is None or pause > 0:
                    self._changed.wait(pause)
                else:
                    with suppress(RuntimeError):  # no new thread: the interpreter is ending
                        Pool.submit(*heappop(self._due)[2:])


def running_loop() -> "AbstractEventLoop | None":
    """asyncio is slow to import, and a program that has not imported it has no loop."""
    get = getattr(sys.modules.get("asyncio"), "_get_running_loop", None)
    return get() if get else None


def waker() -> tuple["Future[None]", Work]:
    """A future of the running loop, and the function by which any thread completes it."""
    import asyncio

    loop = asyncio.get_running_loop()
    future: Future[None] = loop.create_future()

    def complete() -> None:
        if not future.done():
            future.set_result(None)

    def wake() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(complete)

    return future, wake


# Apart, so that slow polls hold up no tool, and neither holds up the owner. A read may take a second thread.
CALLS = Pool("calls", 14)
POLLS = Pool("polls", 8)
KEEPERS = Pool("keepers", 4)
POST = Pool("post", 4)
MODEL = Pool("model", 8)
TIMER = Timer()
