"""`Watch`: the citizen's agent beside real tools."""

import os
import sys
from collections.abc import (
    AsyncGenerator,
    Awaitable,
    Callable,
    Generator,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypeAlias, TypeVar, overload
from weakref import WeakSet

from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.checks.facts import MAX_TIMEOUT, MIN_TIMEOUT, TIMEOUT, CheckSet
from citizens_agent.checks.load import load_checks
from citizens_agent.checks.sources.base import Functions
from citizens_agent.hotz.budget import MAX_GRACE, MAX_THRESHOLD, MAX_WARMUP, STATEMENTS, Settings
from citizens_agent.hotz.events import Resume, Stop
from citizens_agent.store import Store, is_url
from citizens_agent.support.forks import at_fork
from citizens_agent.support.i18n import DEFAULT_LANGUAGE, Words, languages
from citizens_agent.support.problem import Problem, excerpt, unknown
from citizens_agent.watch.call import WatchedCall
from citizens_agent.watch.case import Case
from citizens_agent.watch.flags import Flag
from citizens_agent.watch.notices import Notice, Notices
from citizens_agent.watch.notify import addresses
from citizens_agent.watch.recorder import IDLE, Recorder
from citizens_agent.watch.state import Heard, WatchOptions, WatchState
from citizens_agent.watch.ties import case_of
from citizens_agent.watch.tools import name_of, wrapped

if TYPE_CHECKING:
    from citizens_agent.statements.read.model import ModelReader

P = ParamSpec("P")
R = TypeVar("R")
Failed: TypeAlias = Callable[[Any], object] | None
StrPath: TypeAlias = str | os.PathLike[str]

GRACE = 2  # seconds: long enough for a queue or a replica, short enough to wait for at the end of a case

_DEFAULT = Settings()
_FOLDER = ".citizens-agent"
_BUDGETS = ("shared", "per-check")


class Watch:
    """The citizen's agent beside real tools. Whoever holds this object is its owner.

        watch = Watch("checks.toml", on_flag=print)

        @watch.tool
        def pay_fee(case_id: str) -> str: ...

        with watch.case():
            pay_fee("A-17")

    `checks` is the path of a checks file, or a mapping of the same shape; `facts` adds facts that Python
    callables look up. `grace` and `timeout` are in seconds. `folder` keeps the routes, and is
    `.citizens-agent` beside the checks file unless given; it keeps the budget and the flags too, unless
    `store` is a PostgreSQL URL. `model` is the URL of an endpoint that reads what the agent said. `notify` is
    the URL of a chat, a pager or a webhook, or several. Bad settings raise `Problem`.
    """

    _short_lived = False

    def __init__(
        self,
        checks: StrPath | Mapping[str, Any] | CheckSet,
        *,
        facts: Functions | None = None,
        on_flag: Callable[[Flag], object] | None = None,
        on_notice: Callable[[Notice], object] | None = None,
        notify: str | Sequence[str] | None = None,
        grace: float = GRACE,
        timeout: float = TIMEOUT,
        warmup: int | None = None,
        threshold: float | None = None,
        budget: str | None = None,
        folder: StrPath | None = None,
        store: StrPath | None = None,
        model: str | None = None,
        model_name: str = "",
        lang: str = DEFAULT_LANGUAGE,
    ) -> None:
        lenient = warmup is None and threshold is None
        warmup = _DEFAULT.warmup if warmup is None else warmup
        threshold = _DEFAULT.threshold if threshold is None else threshold
        if budget is None:
            budget = "per-check" if lenient else "shared"
        _check_number("grace", grace, 0, MAX_GRACE)
        _check_number("timeout", timeout, MIN_TIMEOUT, MAX_TIMEOUT)
        _check_number("warmup", warmup, 0, MAX_WARMUP, whole=True)
        _check_number("threshold", threshold, 0, MAX_THRESHOLD)
        if lang not in languages():
            raise unknown("language", lang, languages())
        if budget not in _BUDGETS:
            raise Problem("unknown-budget", place="budget", name=excerpt(budget), valid=", ".join(_BUDGETS))
        for name, callback in (("on_flag", on_flag), ("on_notice", on_notice)):
            if callback is not None and not callable(callback):
                raise Problem("not-a-function", place=name)
        check_set = checks if isinstance(checks, CheckSet) else load_checks(checks, facts)
        settings = Settings(warmup, threshold, grace)
        options = WatchOptions(
            settings, timeout, budget == "per-check", lenient, on_flag, _reader(model, model_name)
        )
        options = replace(options, notify=addresses(notify, check=not self._short_lived))
        home = Path.cwd() if isinstance(checks, Mapping | CheckSet) else Path(checks).parent
        opened = _open_store(home, folder, store)
        notices = Notices(Words(lang), on_notice, opened, across_processes=self._short_lived)
        self._state = WatchState(check_set, options, opened, notices)
        self._state.start()
        self.words, self.guard = notices.words, notices.guard
        self.current: ContextVar[Recorder | None] = ContextVar("case", default=None)
        self.outer_calls: dict[WatchedCall, Recorder] = {}  # begun by an adapter, and not yet met by `call`
        self._on_trial: list[Recorder] | None = None
        _watches.add(self)

    @overload
    def tool(
        self, function: Callable[P, R], /, *, name: str = ..., failed: Failed = ...
    ) -> Callable[P, R]: ...

    @overload
    def tool(
        self, /, *, name: str = ..., failed: Failed = ...
    ) -> Callable[[Callable[P, R]], Callable[P, R]]: ...

    def tool(
        self, function: Callable[..., Any] | None = None, /, *, name: str = "", failed: Failed = None
    ) -> Callable[..., Any]:
        """Wrap a sync or async tool; also a decorator, with or without arguments.

        `name` is its name under `[tools]`, if that is not its own. `failed` says whether a result reports
        failure, in place of the usual test. An exception always does.
        """
        if function is None:
            return partial(self.tool, name=name, failed=failed)
        name = str(name or name_of(function))
        through = partial(self.call, name, failed=failed), partial(self.acall, name, failed=failed)
        tool = wrapped(function, name, *through)
        self.describe({name: function.__doc__ or ""})
        return tool

    def declare(self, tools: Mapping[str, str]) -> None:
        """Name all of the agent's tools, with their descriptions. It can do nothing without one."""
        self.describe(tools)
        self._state.knows_every_tool = True

    def call(
        self, name: str, arguments: Mapping[str, object], run: Callable[[], R], *, failed: Failed = None
    ) -> R:
        """Watch one call, which `run()` makes. Its result or exception passes through unchanged."""
        call, recorder = WatchedCall(name, _copied(arguments)), self.current.get()
        if self.outer_calls and (outer := self._outer_call(call, recorder)):
            return self._tested(outer, run(), failed)
        if recorder is not None and recorder.is_open:
            return self._run(recorder, call, run, failed)
        with case_of(self._state, call) as recorder:
            return run() if recorder is None else self._run(recorder, call, run, failed)

    async def acall(
        self,
        name: str,
        arguments: Mapping[str, object],
        run: Callable[[], Awaitable[R]],
        *,
        failed: Failed = None,
    ) -> R:
        """As `call`. The registry is read on another thread."""
        call, recorder = WatchedCall(name, _copied(arguments)), self.current.get()
        if self.outer_calls and (outer := self._outer_call(call, recorder)):
            return self._tested(outer, await run(), failed)
        if recorder is not None and recorder.is_open:
            return await self._arun(recorder, call, run, failed)
        with case_of(self._state, call) as recorder:
            return await (run() if recorder is None else self._arun(recorder, call, run, failed))

    def case(self, /, **parameters: object) -> Case:
        """One case, for `with` or `async with`. Its calls answer for these parameters too."""
        return Case(self.recorder(parameters), self.current)

    def join(self, key: str, /, *, idle: float = IDLE, **parameters: object) -> Case:
        """A case of several processes: the open one with this id or key, or else a new one under that key.

        Leaving it does not end it. A new one lasts until `case.end()`, or until it is left alone for
        `idle` seconds.
        """
        return Case(self.recorder(parameters, key=str(key), idle=idle), self.current)

    def stop(self) -> None:
        """Show nothing more, in this run and later ones, until `resume`. Judging and logging go on."""
        self._state.act(Stop())

    def resume(self) -> None:
        self._state.act(Resume())

    @property
    def status(self) -> str:
        """How a new case would find the agent: `watching`, `silenced` or `stopped`."""
        state = self._state
        state.sync()
        if state.record.stopped:
            return "stopped"
        silenced = set(state.record.silenced()) - {STATEMENTS}
        return "silenced" if silenced else "watching"

    # For the ways in that this package ships, as are `current`, `outer_calls` and `guard`.

    def recorder(
        self, parameters: Mapping[str, object] | None = None, *, key: str | None = None, idle: float = IDLE
    ) -> Recorder:
        recorder = Recorder(self._state, parameters or {}, key, idle)
        if self._on_trial is not None:
            self._on_trial.append(recorder)
        return recorder

    def finish(self) -> bool:
        """Give the last messages their try. Return whether all is in the database or in a journal."""
        return self._state.keeper.finish()

    def describe(self, tools: Mapping[str, str]) -> None:
        """The agent has these tools, and perhaps others."""
        self._state.descriptions.update(tools)
        self._state.health.declare_tools(tools)

    def note_tools(self, names: Iterable[str]) -> None:
        """These tools were called, though not through a recorder."""
        with self.guard:
            for name in names:
                self._state.health.note_call(name)

    @property
    def listeners(self) -> list[Callable[[Heard], object]]:
        """Each hears every judgement."""
        return self._state.listeners

    @contextmanager
    def on_trial(self, folder: Path, on_notice: Callable[[Notice], object]) -> Iterator[list[Recorder]]:
        """Use an empty store in this folder for a while. It gives the cases, as they are made."""
        usual, store = self._state, Store(folder)
        notices = Notices(self.words, on_notice, store, across_processes=False)
        state = WatchState(usual.check_set, replace(usual.options, notify=()), store, notices)
        state.descriptions, state.listeners = usual.descriptions, usual.listeners
        state.knows_every_tool = usual.knows_every_tool
        if state.descriptions:
            state.health.declare_tools(state.descriptions)
        state.start()
        self._state, self.guard, self._on_trial = state, state.guard, []
        try:
            yield self._on_trial
        finally:
            self._state, self.guard, self._on_trial = usual, usual.guard, None
            store.close()

    def _run(self, recorder: Recorder, call: WatchedCall, run: Callable[[], R], failed: Failed) -> R:
        try:
            recorder.begin(call)
            result = run()
        except Exception as error:
            recorder.finish(call, error)
            raise
        except BaseException:
            recorder.abandon(call)
            raise
        if (failed is None and type(result) is str) or self._has_reported(call, result, failed):
            recorder.finish(call, result)
        else:
            recorder.abandon(call)
        return result

    async def _arun(
        self, recorder: Recorder, call: WatchedCall, run: Callable[[], Awaitable[R]], failed: Failed
    ) -> R:
        try:
            await recorder.abegin(call)
            result = await run()
        except Exception as error:
            await recorder.afinish(call, error)
            raise
        except BaseException:
            recorder.abandon_soon(call)
            raise
        if self._has_reported(call, result, failed):
            await recorder.afinish(call, result)
        else:
            recorder.abandon_soon(call)
        return result

    def _has_reported(self, call: WatchedCall, result: object, failed: Failed) -> bool:
        """The word of the tool's own test of failure, if it has one, goes into the call."""
        if _is_unfinished(result):
            return False
        if failed is not None:
            with self.guard:
                call.report = CallOutcome.FAILED if failed(result) else CallOutcome.WORKED
        return failed is None or call.report is not None

    def _outer_call(self, call: WatchedCall, current: Recorder | None) -> WatchedCall | None:
        """A tool that an adapter watches too is checked once, by the adapter."""
        for outer, recorder in tuple(self.outer_calls.items()):
            alike = outer.tool == call.tool and all(call.agreement(outer.arguments))
            if alike and current in (None, recorder) and self.outer_calls.pop(outer, None) is not None:
                return outer
        return None

    def _tested(self, outer: WatchedCall, result: R, failed: Failed) -> R:
        self._has_reported(outer, result, failed)
        return result


class ShortLivedWatch(Watch):
    """It polls only while it waits, and does not repeat a notice that another process has lately given."""

    _short_lived = True


_watches: WeakSet[Watch] = WeakSet()


def _share_current_cases() -> None:
    """The child's calls belong to the case that it was forked in."""
    for watch in tuple(_watches):
        if (recorder := watch.current.get()) and recorder.is_open:
            with watch.guard:
                recorder.share()


at_fork(before=_share_current_cases)


def _copied(arguments: Mapping[str, object]) -> dict[str, object]:
    """The tool may change its arguments. What is no mapping must not stop it from running."""
    try:
        return dict(arguments)
    except (TypeError, ValueError):
        return {}


def _is_unfinished(result: object) -> bool:
    """Its work is still to come."""
    future = getattr(sys.modules.get("concurrent.futures"), "Future", Awaitable)
    return isinstance(result, (Awaitable, Generator, AsyncGenerator, future))


def _reader(url: str | None, name: str) -> "ModelReader | None":
    if url is None:
        return None
    from citizens_agent.statements.read.model import ModelReader

    return ModelReader(url, name)


def _open_store(home: Path, folder: StrPath | None, store: StrPath | None) -> Store:
    if store is None or is_url(os.fspath(store)):
        return Store(
            home / _FOLDER if folder is None else Path(folder), None if store is None else os.fspath(store)
        )
    if "://" in os.fspath(store):
        raise Problem("not-a-store-url", place="store")
    if folder is not None and Path(folder).resolve() != Path(store).resolve():
        raise Problem("two-folders", place="store")
    return Store(Path(store))


def _check_number(name: str, value: object, least: float, most: float, *, whole: bool = False) -> None:
    if isinstance(value, bool) or not (
        isinstance(value, int | float) and least <= value <= most and (isinstance(value, int) or not whole)
    ):
        cause = "whole-number-between" if whole else "number-between"
        raise Problem(cause, place=name, value=excerpt(value), least=least, most=most)
