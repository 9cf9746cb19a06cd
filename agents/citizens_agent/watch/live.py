"""`Watch`: the citizen's agent beside real tools."""

import os
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, Literal, ParamSpec, TypeAlias, TypeVar, overload

from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.checks.facts import MAX_TIMEOUT, MIN_TIMEOUT, TIMEOUT, CheckSet
from citizens_agent.checks.load import Functions, load_checks
from citizens_agent.hotz.budget import MAX_GRACE, MAX_THRESHOLD, MAX_WARMUP, STATEMENTS, Settings
from citizens_agent.hotz.events import Resume, Stop
from citizens_agent.store import Store, is_url
from citizens_agent.support.i18n import DEFAULT_LANGUAGE, Words, languages
from citizens_agent.support.problem import Problem, excerpt, unknown
from citizens_agent.watch.background import running_loop
from citizens_agent.watch.case import IDLE, Case
from citizens_agent.watch.flags import Flag
from citizens_agent.watch.notices import Notice, Notices
from citizens_agent.watch.runner import Call
from citizens_agent.watch.state import Options, WatchState
from citizens_agent.watch.tools import name_of, wrapped

if TYPE_CHECKING:
    from citizens_agent.statements.model import ModelReader

P = ParamSpec("P")
R = TypeVar("R")
Failed: TypeAlias = Callable[[Any], object] | None
StrPath: TypeAlias = str | os.PathLike[str]

GRACE = 2  # seconds: long enough for a queue or a replica, short enough to wait for at the end of a case

_DEFAULT = Settings()
_FOLDER = ".citizens-agent"
_BUDGETS = ("shared", "per-check")
_NO_RESULT: Final = False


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
    `store` is a PostgreSQL URL. `model` is the URL of an endpoint that reads what the agent said. Bad
    settings raise `Problem`.
    """

    def __init__(
        self,
        checks: StrPath | Mapping[str, Any] | CheckSet,
        *,
        facts: Functions | None = None,
        on_flag: Callable[[Flag], object] | None = None,
        on_notice: Callable[[Notice], object] | None = None,
        grace: float = GRACE,
        timeout: float = TIMEOUT,
        warmup: int = _DEFAULT.warmup,
        threshold: float = _DEFAULT.threshold,
        budget: str = "shared",
        folder: StrPath | None = None,
        store: StrPath | None = None,
        model: str | None = None,
        model_name: str = "",
        lang: str = DEFAULT_LANGUAGE,
        _short_lived: bool = False,  # a hook: what another process has told lately is not told again
    ) -> None:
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
        options = Options(settings, timeout, budget == "per-check", on_flag, _reader(model, model_name))
        home = Path.cwd() if isinstance(checks, Mapping | CheckSet) else Path(checks).parent
        opened = _open_store(home, folder, store)
        notices = Notices(Words(lang), on_notice, opened, across_processes=_short_lived)
        self._state = WatchState(check_set, options, opened, notices)
        self._state.start()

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
        self.declare({name: function.__doc__ or ""})
        return tool

    def declare(self, tools: Mapping[str, str]) -> None:
        """The agent's tools with their descriptions, where they are watched by `call` and not by `tool`."""
        self._state.descriptions.update(tools)
        self._state.health.declare_tools(tools)

    def call(
        self, name: str, arguments: Mapping[str, object], run: Callable[[], R], *, failed: Failed = None
    ) -> R:
        """Watch one call, which `run()` makes. Its result or exception passes through unchanged."""
        case, call = self._case_for(name, arguments)
        if case is None:
            return run()
        try:
            case.begin(call)
            result = run()
        except Exception as error:
            case.finish(call, error)
            raise
        except BaseException:
            case.abandon(call)
            raise
        report = self._report(result, failed)
        if report is _NO_RESULT:
            case.abandon(call)
        else:
            case.finish(call, result, report=report)
        return result

    async def acall(
        self,
        name: str,
        arguments: Mapping[str, object],
        run: Callable[[], Awaitable[R]],
        *,
        failed: Failed = None,
    ) -> R:
        """As `call`. The registry is read on another thread."""
        case, call = self._case_for(name, arguments)
        if case is None:
            return await run()
        try:
            with self._state.guard:
                await case.abegin(call)
            result = await run()
        except Exception as error:
            with self._state.guard:
                await case.afinish(call, error)
            raise
        except BaseException:
            case.abandon_soon(call)
            raise
        report = self._report(result, failed)
        if report is _NO_RESULT:
            case.abandon_soon(call)
        else:
            with self._state.guard:
                await case.afinish(call, result, report=report)
        return result

    def case(self, /, **parameters: object) -> Case:
        """One case, for `with` or `async with`. Its calls answer for these parameters too."""
        return Case(self._state, parameters)

    def join(self, key: str, /, *, idle: float = IDLE, **parameters: object) -> Case:
        """A case of several processes: the open one with this id or key, or else a new one under that key.

        Leaving it does not end it. A new one lasts until `case.end()`, or until it is left alone for
        `idle` seconds.
        """
        return Case(self._state, parameters, str(key), idle)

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
        silenced = set(state.health.silenced_accounts(state.record)) - {STATEMENTS}
        return "silenced" if silenced else "watching"

    def _case_for(self, name: str, arguments: Mapping[str, object]) -> tuple[Case | None, Call]:
        state, call = self._state, Call(name, {})
        with state.guard:
            call.arguments = dict(arguments or {})  # `run` may change them
            case = state.current.get()
            if case is None:
                case, call.guessed = self._only_case(), True
            if case is not None and case.is_open:
                return case, call
            state.notices.tell("no-case", name, tool=excerpt(name))
        return None, call

    def _only_case(self) -> Case | None:
        """A thread does not inherit its starter's case, so there a call joins the only open one.

        A task does inherit it. One that has none, on the case's own loop, was started outside the case.
        """
        candidates = [runner for runner in tuple(self._state.runners) if runner.is_open]
        if len(candidates) != 1:
            return None
        loop = running_loop()
        if loop is not None and loop is candidates[0].loop:
            return None
        return candidates[0].case

    def _report(self, result: object, failed: Failed) -> CallOutcome | Literal[False] | None:
        """None leaves it to the usual test."""
        if not isinstance(result, str) and _is_unfinished(result):
            return _NO_RESULT
        if failed is None:
            return None
        with self._state.guard:
            return CallOutcome.FAILED if failed(result) else CallOutcome.WORKED
        return _NO_RESULT


def _is_unfinished(result: object) -> bool:
    """Its work is still to come."""
    future = getattr(sys.modules.get("concurrent.futures"), "Future", Awaitable)
    return isinstance(result, (Awaitable, Generator, AsyncGenerator, future))


def _reader(url: str | None, name: str) -> "ModelReader | None":
    if url is None:
        return None
    from citizens_agent.statements.model import ModelReader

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
