"""One client's messages as calls in a case. Nothing that goes wrong here reaches the traffic."""

import logging
import os
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from citizens_agent.checks.facts import CheckSet
from citizens_agent.checks.sources.tool import ReadBack
from citizens_agent.connect.arguments import as_received
from citizens_agent.connect.proxy.messages import VERSION_KEY, Message, request, table
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem
from citizens_agent.watch.call import WatchedCall
from citizens_agent.watch.live import Watch
from citizens_agent.watch.recorder import Recorder

LOG = logging.getLogger("citizens_agent")
OWN_ID = f"citizens-agent-{os.urandom(8).hex()}-"  # starts the id of each request that is ours

# Sends a request of our own within a time limit. It returns the reply, or the reason that there is none.
Exchange: TypeAlias = Callable[[Message, float], Message | str]

_RETRY = 60  # seconds until a store that failed is tried again, and until the same trouble is told again
_MOST_CALLS = 1000  # of one case, so that a client that never pauses takes no more and more memory
_numbers = count()


@dataclass
class ProxySetup:
    """What the owner asked for."""

    load_checks: Callable[[], CheckSet]
    store: str
    idle: float
    server: str
    words: Words
    threshold: float | None = None
    notify: tuple[str, ...] = ()


class Watcher:
    """A watch that may fail to open. With facts read through the server, it serves one session at a time."""

    def __init__(self, setup: ProxySetup) -> None:
        self.setup = setup
        self.checks = setup.load_checks()
        sources = (check.source for check in self.checks.checks.values())
        self.read_backs = [source for source in sources if isinstance(source, ReadBack)]
        self._watch: Watch | None = None
        self._next_try = 0.0
        self._told: dict[str, float] = {}
        self.watch()

    def watch(self) -> Watch | None:
        if self._watch is None and time.monotonic() >= self._next_try:
            self._next_try = time.monotonic() + _RETRY
            with self.guard():
                setup = self.setup
                self._watch = Watch(
                    self.checks,
                    threshold=setup.threshold,
                    budget="per-check",
                    store=setup.store,
                    notify=setup.notify,
                    lang=setup.words.language,
                )
        return self._watch

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            words, now = self.setup.words, time.monotonic()
            cause = words.problem(error) if isinstance(error, Problem) else type(error).__name__
            if now >= self._told.get(cause, 0):
                self._told[cause] = now + _RETRY
                LOG.warning("%s", words("cli.proxy.unwatched", cause=cause))


class _Open(NamedTuple):
    case: Recorder
    call: WatchedCall


class ProxySession:
    """`scope` tells apart the ids of clients that share a session, as those without one do over HTTP."""

    def __init__(self, watcher: Watcher, exchange: Exchange) -> None:
        self._watcher, self._exchange = watcher, exchange
        self._lock = threading.Lock()
        self._ending = threading.Lock()  # so that nobody exits while another thread is ending the case
        self._case: Recorder | None = None
        self._calls: dict[Hashable, _Open] = {}
        self._tasks: dict[str, _Open] = {}
        self._asked: dict[Hashable, tuple[str, str]] = {}  # the other requests of note: method and task
        self._writing_tools: set[str] = set()
        self._properties: dict[str, Message] = {}  # of each tool's arguments
        self._version: object = None
        self._calls_in_case = 0
        self._last_used = time.monotonic()
        for source in watcher.read_backs:
            source.ask = self._read_back

    @property
    def is_busy(self) -> bool:
        return bool(self._calls)

    @property
    def is_idle(self) -> bool:
        return not self._calls and time.monotonic() - self._last_used > self._watcher.setup.idle

    def note_use(self) -> None:
        self._last_used = time.monotonic()

    def from_client(self, messages: list[Message], scope: object = None) -> None:
        """Before they go on to the server."""
        for message in messages:
            with self._watcher.guard():
                method, params = message.get("method"), table(message, "params")
                key = scope, repr(message.get("id"))
                if method == "tools/call" and "id" in message:
                    self._begin(key, params)
                elif method == "notifications/cancelled":
                    self._abandon(self._calls.pop((scope, repr(params.get("requestId"))), None))
                elif method in ("tools/list", "tasks/get", "tasks/result", "tasks/cancel"):
                    self.note_use()
                    self._asked[key] = method, str(params.get("taskId"))

    def from_server(self, messages: list[Message], scope: object = None) -> None:
        """Before they go on to the client, which could otherwise change a fact before it is read."""
        for message in messages:
            with self._watcher.guard():
                key = scope, repr(message.get("id"))
                if "method" in message:  # the server's own requests have ids of their own
                    if message["method"] in ("notifications/tasks", "notifications/tasks/status"):
                        self._note_task(table(message, "params"))
                elif opened := self._calls.get(key):
                    self.note_use()
                    try:
                        self._finish(opened, message)
                    finally:
                        self._calls.pop(key, None)
                elif asked := self._asked.pop(key, None):
                    self._note_reply(*asked, message)

    def unanswered(self, messages: list[Message], scope: object) -> None:
        """No reply can come any more to these."""
        for message in messages:
            if "method" in message:
                key = scope, repr(message.get("id"))
                self._asked.pop(key, None)
                self._abandon(self._calls.pop(key, None))

    def end_case(self, *, only_if_idle: bool = False) -> None:
        """Leaving is no claim to be done. The next call opens another case."""
        with self._ending:
            with self._lock:
                if only_if_idle and not self.is_idle:
                    return
                case, self._case = self._case, None
                self._calls.clear()
                self._tasks.clear()
            if case:
                case.end(done=False)
                case.ledger()  # it waits for the failures that are still watched, which may need the server

    def _begin(self, key: Hashable, params: Message) -> None:
        name, watch = params.get("name"), self._watcher.watch()
        if watch is None or not isinstance(name, str):
            return
        self._version = table(params, "_meta").get(VERSION_KEY)
        arguments = as_received(table(params, "arguments"), self._properties.get(name, {}))
        with self._lock:
            self.note_use()
            if self._case and self._calls_in_case >= _MOST_CALLS and self._is_at_rest(self._case):
                self._case.end_soon()
                self._case = None
            if self._case is None or not self._case.is_open:
                self._calls_in_case = 0
                self._case = watch.recorder()
                self._case.label(server=self._watcher.setup.server)
                self._case.open()
            self._calls_in_case += 1
            opened = self._calls[key] = _Open(self._case, WatchedCall(name, arguments))
        opened.case.begin(opened.call)

    def _is_at_rest(self, case: Recorder) -> bool:
        ledger = case.ledger()
        return not (self._calls or self._tasks or (ledger and ledger.critic.waiting))

    def _finish(self, opened: _Open, reply: Message) -> None:
        result = table(reply, "result")
        task = result if result.get("resultType") == "task" else table(result, "task")
        if isinstance(task.get("taskId"), str):
            self._tasks[task["taskId"]] = opened
            self._note_task(task)
        elif reply.get("error") is not None:
            opened.case.finish(opened.call, {"error": reply["error"]}, error_flag=True)
        else:
            opened.case.finish(opened.call, result, error_flag=result.get("isError") is True)

    def _note_reply(self, method: str, task: str, reply: Message) -> None:
        result = table(reply, "result")
        if method == "tools/list":
            self._note_tools(result.get("tools") or [])
        elif method != "tasks/result":
            self._note_task(result)
        elif opened := self._tasks.pop(task, None):
            self._finish(opened, reply)

    def _note_task(self, task: Message) -> None:
        """In 2025-11-25 a task that has ended has no result in it. That comes by `tasks/result`."""
        name, status = str(task.get("taskId")), task.get("status")
        has_outcome = status in ("completed", "failed") and ("result" in task or "error" in task)
        if status == "cancelled":
            self._abandon(self._tasks.pop(name, None))
        elif has_outcome and (opened := self._tasks.pop(name, None)):
            self._finish(opened, task)

    def _note_tools(self, tools: list[Message]) -> None:
        self._writing_tools |= {
            tool["name"] for tool in tools if table(tool, "annotations").get("readOnlyHint") is False
        }
        self._properties |= {tool["name"]: table(table(tool, "inputSchema"), "properties") for tool in tools}
        if watch := self._watcher.watch():
            watch.describe({tool["name"]: str(tool.get("description") or "") for tool in tools})

    def properties_of(self, tool: object) -> Message:
        """Return the schemas of its arguments, as the server has listed them."""
        return self._properties.get(str(tool), {})

    def _abandon(self, opened: _Open | None) -> None:
        if opened:
            opened.case.abandon(opened.call)

    def _read_back(self, tool: str, arguments: dict[str, Any], timeout: float) -> Message | str:
        listed = self._watcher.checks.tool(tool)
        if tool in self._writing_tools or (listed and listed.effects):
            return f"not-read-only:{tool}"
        params = {"name": tool, "arguments": arguments}
        reply = self._exchange(
            request(f"{OWN_ID}{next(_numbers)}", "tools/call", params, self._version), timeout
        )
        if isinstance(reply, str):
            return reply
        if "result" not in reply:
            text = str(table(reply, "error").get("message"))
            return {"isError": True, "content": [{"type": "text", "text": text}]}
        result = table(reply, "result")
        return result if result.get("resultType", "complete") == "complete" else "nonsense"
