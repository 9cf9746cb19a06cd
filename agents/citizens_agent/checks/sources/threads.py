"""Work with a time limit, on a thread that can be left behind.

Not a ThreadPoolExecutor: Python joins its threads at exit, so one hung read would keep the program alive.
"""

import sys
import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias, TypeVar

from citizens_agent.support.forks import at_fork

AVAILABLE = sys.platform != "emscripten"
READER = "citizens-agent-reader"

_MOST_IDLE = 8

T = TypeVar("T")
_Inbox: TypeAlias = SimpleQueue[tuple[Callable[[], Any], SimpleQueue[Any]]]
_idle: list[_Inbox] = []
at_fork(after_in_child=_idle.clear)


def within(timeout: float, work: Callable[[], T], otherwise: str) -> T | str:
    """`work` must not raise."""
    reply: SimpleQueue[T] = SimpleQueue()
    try:
        _reader().put((work, reply))
        return reply.get(timeout=timeout)
    except (Empty, RuntimeError):  # out of time, or the system has no thread to give
        return otherwise


def _reader() -> _Inbox:
    try:
        return _idle.pop()
    except IndexError:
        inbox: _Inbox = SimpleQueue()
        threading.Thread(target=_serve, args=(inbox,), name=READER, daemon=True).start()
        return inbox


def _serve(inbox: _Inbox) -> None:
    wanted = True
    while wanted:
        work, reply = inbox.get()
        answer = work()
        del work  # or an idle thread would keep its last source alive
        if wanted := len(_idle) < _MOST_IDLE:
            _idle.append(inbox)
        reply.put(answer)
