"""One run of an agent framework as a case. All that the adapters have in common.

Each step is a coroutine that suspends only on an event loop. Without one it blocks, and `blocking` runs it.
"""

from collections.abc import Coroutine, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.actions.results import field, texts
from citizens_agent.support.problem import Problem
from citizens_agent.watch.call import WatchedCall
from citizens_agent.watch.live import Watch
from citizens_agent.watch.recorder import Recorder

_current: ContextVar["AgentRun | None"] = ContextVar("agent run", default=None)
_call_ids: WeakKeyDictionary[Recorder, set[str]] = WeakKeyDictionary()  # of the calls that a case has seen


class ToolResult(NamedTuple):
    """A tool's result, as the conversation holds it."""

    call_id: str
    tool: str
    arguments: Mapping[str, object]
    refused: bool  # the owner or the framework did not let the tool run
    new: bool  # the model has not answered it yet


@dataclass(frozen=True, slots=True)
class RunEnd:
    answer: object = None  # only text is read
    paused: bool = False


def checked_watch(watch: object) -> Watch:
    if not isinstance(watch, Watch):
        raise Problem("not-a-watch", place="watch", kind=type(watch).__name__)
    return watch


def blocking(step: Coroutine[Any, Any, None]) -> None:
    """Only where no event loop is running."""
    try:
        step.send(None)
    except StopIteration:
        return
    raise RuntimeError("a step was suspended without an event loop")


def _users_text(prompt: object) -> str:
    last = prompt[-1] if isinstance(prompt, list) and prompt else prompt
    if isinstance(last, str):
        return last
    role, content = (
        last
        if isinstance(last, tuple) and len(last) == 2
        else (field(last, "role", "type"), field(last, "content"))
    )
    return "\n".join(texts(content)) if role in ("user", "human") else ""


class AgentRun:
    """It joins the current case, or else has its own. No step raises: trouble becomes a notice."""

    _ended = False

    def __init__(self, watch: Watch) -> None:
        self._watch, self.guard = watch, watch.guard
        current, outer = watch.current.get(), _current.get()
        self.recorder = current if current is not None and current.is_open else watch.case().recorder
        self._own_case = self.recorder is not current
        # A sub-agent answers another agent, not the user.
        self._sub_agent = outer is not None and outer.recorder is self.recorder and not outer._ended
        self._first_in_case = self.recorder not in _call_ids
        self._call_ids = _call_ids.setdefault(self.recorder, set())
        self._open_calls: set[WatchedCall] = set()

    def open(self) -> None:
        if self._own_case:
            self.recorder.open()
        self.recorder.note_every_tool_watched()

    @contextmanager
    def as_current(self) -> Iterator[None]:
        """The runs and calls that start inside belong to this one."""
        outer_run, outer_case = _current.get(), self._watch.current.get()
        _current.set(self)
        self._watch.current.set(self.recorder)
        try:
            yield
        finally:
            _current.set(outer_run)
            self._watch.current.set(outer_case)

    def declare(self, tools: Mapping[str, str]) -> None:
        self._watch.describe(tools)

    def note_request(self, prompt: object) -> None:
        """What the run was started with: a text, or messages of which the last is the user's."""
        if self.recorder.is_open and not self._sub_agent and (text := _users_text(prompt)):
            self.recorder.asked(text)

    async def begin(self, call_id: str, tool: str, arguments: Mapping[str, object]) -> WatchedCall:
        self._call_ids.add(call_id)
        call = WatchedCall(tool, arguments)
        await self.recorder.abegin(call)
        self._open_calls.add(call)
        self._watch.outer_calls[call] = self.recorder
        return call

    async def finish(self, call: WatchedCall, result: object, report: CallOutcome | None = None) -> None:
        """`result` may be an exception. A `report` replaces the usual test of failure."""
        self._forget(call)
        if isinstance(result, BaseException) and not isinstance(result, Exception):
            self.recorder.abandon_soon(call)
        else:
            await self.recorder.afinish(call, result, report=report)

    async def read_history(self, results: Iterable[ToolResult], *, earlier_turns: bool) -> None:
        """What the model is about to read. Its answer may speak of any of it, also of calls unseen here."""
        if earlier_turns and self._first_in_case:
            self.recorder.note_unseen_work()
        for result in results:
            if result.call_id in self._call_ids:
                continue
            if not result.refused:
                self.recorder.note_unseen_work()
            elif result.new:
                call = await self.begin(result.call_id, result.tool, result.arguments)
                await self.finish(call, None, CallOutcome.FAILED)

    async def end(self, ending: RunEnd | None) -> None:
        """With None, the run failed or was cancelled."""
        self._ended = True
        for call in tuple(self._open_calls):
            self._forget(call)
        done = False
        try:
            if ending is not None and not self._sub_agent:
                await self._hear(ending)
            done = ending is not None
        finally:
            if self._own_case:
                await self.recorder.aleave(done=done)

    async def _hear(self, ending: RunEnd) -> None:
        if ending.paused:
            self.recorder.note_pause()
        elif isinstance(ending.answer, str) and self.recorder.is_open:
            await self.recorder.asaid(ending.answer)

    def _forget(self, call: WatchedCall) -> None:
        self._open_calls.discard(call)
        self._watch.outer_calls.pop(call, None)
