"""The owner's callbacks, sync or async. An async one runs to its end, whatever becomes of its loop."""

import atexit
import inspect
import threading
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, TypeVar

from citizens_agent.support.forks import at_fork
from citizens_agent.watch.background import running_loop

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from concurrent.futures import Future

T = TypeVar("T")

_unfinished: dict["Future[None]", Callable[[], None]] = {}  # with the way to run each without its loop
at_fork(after_in_child=_unfinished.clear)


def call_back(
    callback: Callable[[T], object],
    value: T,
    guard: AbstractContextManager[None, bool],
    loop: "AbstractEventLoop | None" = None,
) -> "Future[None] | None":
    """An async callback runs on `loop`, or else this thread's, and its future is returned."""
    with guard:
        result = callback(value)
        if not isinstance(result, Awaitable):
            return None
        import asyncio

        async def guarded(awaitable: object) -> None:
            with guard:
                if isinstance(awaitable, Awaitable):
                    await awaitable

        def on_its_own_loop() -> None:
            with guard:
                fresh = inspect.iscoroutine(result) and inspect.getcoroutinestate(result) == "CORO_CREATED"
                asyncio.run(guarded(result if fresh else callback(value)))

        loop = loop if loop is not None and loop.is_running() else running_loop()
        if loop is None:
            asyncio.run(guarded(result))
            return None
        future = asyncio.run_coroutine_threadsafe(guarded(result), loop)
        _unfinished[future] = on_its_own_loop
        future.add_done_callback(_when_done)
        return future
    return None


def _when_done(future: "Future[None]") -> None:
    """`asyncio.run` cancels what is left when it ends, and the owner would never hear of that flag."""
    run = _unfinished.pop(future, None)
    if run and future.cancelled():
        thread = threading.Thread(target=run, name="citizens-agent-callback")
        thread.start()
        thread.join()


@atexit.register
def _finish_all() -> None:
    while _unfinished:
        _unfinished.popitem()[1]()
