"""The proxy for a server that is a child process: one thread for each direction, a line at a time.

A line waits while its facts are read, and so do those behind it: that keeps the order. Where a fact is read
back through the server, a third thread delivers to the client, so that the reply to that read can get past.
"""

import os
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from citizens_agent.checks.sources.base import SLOW
from citizens_agent.connect.proxy.messages import SERVER_GONE, Message, encoded, messages_in
from citizens_agent.connect.proxy.session import OWN_ID, ProxySession, Watcher
from citizens_agent.support.problem import Problem, excerpt

_PATIENCE = 5  # seconds for each step of stopping the server
_TICK = 0.05
_OWN_ID = OWN_ID.encode()


class Child:
    """The server. Its standard error is ours."""

    def __init__(self, command: Sequence[str]) -> None:
        program = shutil.which(command[0]) or command[0]  # on Windows, npx is npx.cmd
        try:
            self.process = subprocess.Popen(
                [program, *command[1:]], stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except OSError:
            raise Problem("server-not-started", name=excerpt(command[0])) from None
        assert self.process.stdin
        assert self.process.stdout
        self._input, self._output = self.process.stdin, self.process.stdout
        self._writing = threading.Lock()
        self._replies: dict[str, SimpleQueue[Message | str]] = {}
        self._gone = False

    def send(self, line: bytes) -> None:
        with self._writing, suppress(OSError, ValueError):  # it has gone, which `lines` reports
            self._input.write(line)
            self._input.flush()

    def lines(self) -> Iterator[bytes]:
        """All but the replies to our own requests, late ones too."""
        for line in self._output:
            found = messages_in(line) if _OWN_ID in line else []
            if len(found) != 1 or not str(found[0].get("id")).startswith(OWN_ID):
                yield line
            elif waiting := self._replies.get(found[0]["id"]):
                waiting.put(found[0])
        self._gone = True
        for waiting in list(self._replies.values()):
            waiting.put(SERVER_GONE)

    def exchange(self, request: Message, timeout: float) -> Message | str:
        reply = self._replies[request["id"]] = SimpleQueue()
        try:
            if self._gone or self._input.closed:
                return SERVER_GONE
            self.send(encoded(request))
            return reply.get(timeout=timeout)
        except Empty:
            return SLOW
        finally:
            del self._replies[request["id"]]

    def stop(self) -> int:
        """Its exit status, as a shell gives it."""
        for step in (lambda: start(self._close_input), self.process.terminate, self.process.kill):
            step()
            with suppress(subprocess.TimeoutExpired):
                status = self.process.wait(_PATIENCE)
                return status if status >= 0 else 128 - status
        return 1

    def _close_input(self) -> None:
        with self._writing, suppress(OSError):
            self._input.close()


def start(work: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=work, name="citizens-agent-proxy", daemon=True)
    thread.start()
    return thread


def relay(watcher: Watcher, command: Sequence[str]) -> int:
    """Until either side leaves. It returns the server's exit status."""
    child = Child(command)
    session = ProxySession(watcher, child.exchange)
    over = threading.Event()
    signalled: list[int] = []

    def to_server() -> None:
        # Not sys.stdin: Python aborts at exit if a thread is still reading that.
        with suppress(OSError), os.fdopen(os.dup(0), "rb") as client:
            for line in client:
                session.from_client(messages_in(line))
                child.send(line)
        over.set()

    def to_client() -> None:
        lines = _read_ahead(child.lines()) if watcher.read_backs else child.lines()
        with suppress(OSError), os.fdopen(os.dup(1), "wb") as client:
            for line in lines:
                session.from_server(messages_in(line))
                client.write(line)
                client.flush()
        over.set()

    def pass_on(number: int, frame: object) -> None:
        signalled.append(number)
        child.process.terminate()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, pass_on)
    start(to_server)
    delivery = start(to_client)
    while not (over.wait(_TICK * 10) or signalled):
        if session.is_idle:
            session.end_case(only_if_idle=True)
    if watcher.read_backs:  # what is still to be judged needs the server
        deadline = time.monotonic() + _PATIENCE
        while session.is_busy and delivery.is_alive() and not signalled and time.monotonic() < deadline:
            time.sleep(_TICK)
        session.end_case()
    status = child.stop()
    delivery.join(_PATIENCE)
    session.end_case()
    return status


def _read_ahead(lines: Iterable[bytes]) -> Iterator[bytes]:
    queue: SimpleQueue[bytes] = SimpleQueue()

    def read() -> None:
        for line in lines:
            queue.put(line)
        queue.put(b"")

    start(read)
    return iter(queue.get, b"")
