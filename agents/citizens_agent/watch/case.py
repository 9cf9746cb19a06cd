"""A case as its user holds it, and the seam by which every call is watched."""

import threading
import time
from collections.abc import Awaitable, Mapping
from contextlib import closing
from contextvars import copy_context
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Self

from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.hotz.critic import Judgement
from citizens_agent.support.problem import Problem
from citizens_agent.watch.background import CALLS, MODEL, POLLS, TIMER, Pool, running_loop, waker
from citizens_agent.watch.flags import Flag
from citizens_agent.watch.polling import Pauses
from citizens_agent.watch.runner import Call, CaseRunner
from citizens_agent.watch.state import WatchState
from citizens_agent.watch.verified import objections

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

IDLE = 3600  # seconds after which a joined case that nobody ends is ended


class Case:
    """The calls made inside one `with` block. Leaving it says "done", unless by an exception.

    Leaving a case that was joined says nothing: it goes on until one of its processes ends it.
    """

    def __init__(
        self, state: WatchState, parameters: Mapping[str, object], key: str | None = None, idle: float = 0
    ) -> None:
        self._state, self._parameters, self._key, self._idle = state, parameters, key, idle
        self._labels: dict[str, object] = {}
        self._runner: CaseRunner | None = None
        self._outer: Case | None = None
        self._used = self._handed_off = False

    @property
    def id(self) -> str:
        """Empty until it has opened."""
        return self._runner.stored.id if self._runner else ""

    @property
    def judgements(self) -> list[Judgement]:
        """All of them so far, shown or logged, in the order decided."""
        return list(runner.critic.judgements) if (runner := self._caught_up()) else []

    @property
    def flags(self) -> list[Flag]:
        """Each `Contradicted` judgement so far, also those that were only logged."""
        return list(runner.flags.all) if (runner := self._caught_up()) else []

    @property
    def route(self) -> Path | None:
        """The saved route, once the case has ended."""
        return self._runner.stored.route if self._runner else None

    def label(self, /, **labels: object) -> None:
        """Such as a trace id. Labels are saved with the case, and shown with its flags."""
        self._labels.update(labels)
        with self._state.guard:
            if runner := self._running():
                runner.stored.label(labels)

    def hand_off(self) -> None:
        """The agent admits that it did not finish, so the closure will say "not done"."""
        self._handed_off = True

    def share(self) -> str:
        """Let other processes make calls in this case. It returns the id to give to `watch.join`."""
        self._open_runner().share()
        return self.id

    def asked(self, request: str) -> None:
        """What the user has just written. It helps `said` to tell a deed from words, and is never saved."""
        with self._state.guard:
            if not isinstance(request, str):
                raise Problem("not-a-message", place="asked", kind=type(request).__name__)
            self._open_runner().said.add_request(request)

    def said(self, reply: str) -> list[Flag]:
        """The flags on what this message says was done. It waits for calls that are still in grace."""
        flags: list[Flag] = []
        self._note_context()
        _wait(self._checking(reply, flags))
        return flags

    async def asaid(self, reply: str) -> list[Flag]:
        flags: list[Flag] = []
        self._note_context()
        await _await(self._checking(reply, flags), first=MODEL if self._state.options.model else CALLS)
        return flags

    def assert_verified(self) -> None:
        """Raise `AssertionError` on a flag, shown or not, and on a check that could not be read."""
        __tracebackhide__ = True  # pytest points at the caller
        words = self._state.notices.words
        self.wait()
        runner = self._caught_up()
        lines = objections(runner, self._state) if runner else [words("cli.watch.never-opened")]
        if lines:
            raise AssertionError("\n".join([words("cli.watch.not-verified", id=self.id), *lines]))

    def __enter__(self) -> Self:
        self.open(running_loop())
        self._outer = self._state.current.get()
        self._state.current.set(self)
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._state.current.set(self._outer)
        self._note_context()
        _wait(self._leaving(error))

    async def __aenter__(self) -> Self:
        await self.aopen()
        self._outer = self._state.current.get()
        self._state.current.set(self)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._state.current.set(self._outer)
        await self._finish_async(self._leaving(error))

    # What follows is for the ways in that this package ships: a proxy, hooks and adapters. Beside `open`
    # on a used case, none of it raises; trouble becomes a notice.

    @property
    def is_open(self) -> bool:
        return (runner := self._running()) is not None and runner.is_open

    def open(self, loop: "AbstractEventLoop | None" = None) -> Self:
        """As entering it, but it does not become the current case."""
        self._use()
        self._open(loop)
        return self

    async def aopen(self) -> Self:
        self._use()
        opened = threading.Event()

        def open_it(loop: "AbstractEventLoop | None") -> None:
            self._open(loop)
            opened.set()

        def leave(error: BaseException) -> None:
            opened.wait()
            _wait(self._leaving(error))

        try:
            await CALLS.awaited(partial(open_it, running_loop()))
        except BaseException as error:
            CALLS.submit(partial(leave, error))
            raise
        return self

    def begin(self, call: Call) -> Call:
        """Before the tool runs. It reads the registry."""
        with self._state.guard:
            if runner := self._running():
                runner.begin(call)
        return call

    def finish(
        self, call: Call, result: object, *, error_flag: bool | None = None, report: CallOutcome | None = None
    ) -> None:
        """After it. `result` may be an exception; `error_flag` is a protocol's own word on failure."""
        finished = False
        try:
            with self._state.guard:
                if runner := self._running():
                    runner.finish(call, result, error_flag, report)
                finished = True
        finally:
            if not finished:
                self.abandon(call)

    def abandon(self, call: Call | None = None) -> None:
        """This call, or every open one, will never report: it was cancelled or denied."""
        with self._state.guard:
            if (runner := self._running()) and call:
                runner.abandon(call)
            elif runner:
                runner.abandon_all()

    def abegin(self, call: Call) -> Awaitable[None]:
        return CALLS.awaited(partial(self.begin, call))

    def afinish(
        self, call: Call, result: object, *, error_flag: bool | None = None, report: CallOutcome | None = None
    ) -> Awaitable[None]:
        return CALLS.awaited(partial(self.finish, call, result, error_flag=error_flag, report=report))

    def abandon_soon(self, call: Call) -> None:
        """For an event loop. It holds even if the call's `abegin` is still under way."""
        call.abandoned = True
        with self._state.guard:
            CALLS.submit(partial(self.abandon, call))

    def note_unseen_work(self) -> None:
        """The agent may have made calls that were not watched, so no statement is false for lack of one."""
        if runner := self._running():
            runner.said.incomplete = True

    def wait(self) -> None:
        """Until no claim is in its grace."""
        with self._state.guard:
            if runner := self._caught_up():
                _wait(runner.waiting_out(even_if_hopeless=True))

    def end(self, *, done: bool = True) -> None:
        """End it, also if it was joined."""
        self._note_context()
        _wait(self._ending(done=done, patient=True))

    async def aend(self, *, done: bool = True) -> None:
        await self._finish_async(self._ending(done=done, patient=True))

    def _note_context(self) -> None:
        if self._runner:
            self._runner.delivery.context = copy_context()

    def _use(self) -> None:
        if self._used:
            raise Problem("case-reused")
        self._used = True

    def _open(self, loop: "AbstractEventLoop | None") -> None:
        state = self._state
        state.notices.loop = loop
        with state.guard:
            if self._key is None:
                stored = state.store.open_case(state.listed, state.opening())
            else:
                stored = state.store.join(self._key, state.listed, state.opening(), self._idle)
            self._runner = CaseRunner(state, stored, self._parameters, self._labels, loop, self)
            if self._labels:
                stored.label(self._labels)

    def _running(self) -> CaseRunner | None:
        """In a forked child the runner is the parent's. The child joins the case anew, if it was shared."""
        runner = self._runner
        if runner is not None and runner.ordering.subjects is not self._state.subjects:
            with self._state.joining:
                if self._runner is runner:
                    if runner.stored.shared and runner.is_open:
                        self._key, self._idle = runner.stored.id, self._idle or IDLE
                        self._open(None)
                    if self._runner is runner:
                        self._runner = None
        return self._runner

    def _open_runner(self) -> CaseRunner:
        runner = self._running()
        if runner is None or not runner.is_open:
            raise Problem("case-not-open")
        return runner

    def _caught_up(self) -> CaseRunner | None:
        runner = self._running()
        if runner and runner.stored.shared and not runner.left:
            with self._state.guard:
                runner.catch_up()
        return runner

    def _checking(self, reply: object, flags: list[Flag]) -> Pauses:
        with self._state.guard:
            if not isinstance(reply, str):
                raise Problem("not-a-message", place="said", kind=type(reply).__name__)
            runner = self._open_runner()
            runner.catch_up()
            findings = runner.said.read(reply, calls_open=bool(runner.ordering.calls))
            numbers = runner.tell_statements(findings)
            yield from runner.waiting_out([found.calls[-1] for found in findings if found.calls])
            flags += (flag for flag in tuple(runner.flags.all) if flag.judgement.n in numbers)

    def _leaving(self, error: BaseException | None) -> Pauses:
        """Ctrl+C, an exit or a cancellation is not kept waiting for grace to run out."""
        runner = self._running()
        if self._key is None:
            yield from self._ending(done=error is None, patient=error is None or isinstance(error, Exception))
        elif runner and not runner.left:
            runner.leave()

    def _ending(self, *, done: bool, patient: bool) -> Pauses:
        runner = self._running()
        if runner and not runner.left:
            yield from runner.closing(done=done and not self._handed_off, patient=patient)

    async def _finish_async(self, pauses: Pauses) -> None:
        import asyncio

        self._note_context()
        await _await(pauses)
        if self._runner and (callbacks := self._runner.delivery.callbacks):
            await asyncio.wait([asyncio.wrap_future(future) for future in callbacks])


def _wait(pauses: Pauses) -> None:
    with closing(pauses):
        for pause in pauses:
            time.sleep(pause)


async def _await(pauses: Pauses, first: Pool = CALLS) -> None:
    """It waits on no thread, and goes on to its end even if whoever awaits it is cancelled."""
    future, wake = waker()

    def go_on() -> None:
        pause = None
        try:
            pause = next(pauses, None)
        finally:
            if pause is None:
                wake()
            else:
                TIMER.later(pause, POLLS, go_on)

    first.submit(go_on)
    await future
