"""The watches of one test: each has a store of its own, and must end with nothing against it."""

import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pytest

from citizens_agent.store import Store
from citizens_agent.support.problem import Problem
from citizens_agent.watch.case import Case
from citizens_agent.watch.live import StrPath, Watch
from citizens_agent.watch.notices import Notice, Notices
from citizens_agent.watch.runner import CaseRunner
from citizens_agent.watch.state import WatchState

_UNWATCHED = ("no-case", "trouble")  # the notices which say that something went unchecked


class _TestState(WatchState):
    def __init__(self, usual: WatchState, folder: Path) -> None:
        self.cases: list[Case] = []
        self.unwatched: list[str] = []
        store = Store(folder)
        notices = Notices(usual.notices.words, self._hear, store, across_processes=False)
        super().__init__(usual.check_set, usual.options, store, notices)
        self.descriptions, self.listeners = usual.descriptions, usual.listeners
        if self.descriptions:
            self.health.declare_tools(self.descriptions)
        self.start()

    def add(self, runner: CaseRunner) -> None:
        self.cases.append(runner.case)
        super().add(runner)

    def _hear(self, notice: Notice) -> None:
        if notice.kind in _UNWATCHED:
            self.unwatched.append(notice.text)


class VerifiedWatches:
    def __init__(self, new_folder: Callable[[], Path]) -> None:
        self.verified = False
        self._new_folder = new_folder
        self._states: dict[Watch, tuple[WatchState, _TestState]] = {}  # the usual one, and the test's

    def __call__(self, checks: Watch | StrPath | Mapping[str, Any], /, **options: Any) -> Watch:
        """A new watch, or this one on a temporary store until the test ends."""
        if isinstance(checks, Watch) and options:
            raise Problem("watch-has-options", place=", ".join(options))
        folder = self._new_folder()
        if isinstance(checks, Watch):
            watch = checks
        else:
            options |= {"folder": folder, "store": None}
            watch = Watch(checks, **options)
        if watch not in self._states:
            self._states[watch] = watch._state, _TestState(watch._state, folder)
            watch._state = self._states[watch][1]
        return watch

    def verify(self) -> None:
        objections: list[str] = []
        for _, state in self._states.values():
            for case in tuple(state.cases):
                try:
                    case.assert_verified()
                except AssertionError as error:
                    objections.append(str(error))
            objections += state.unwatched
        self.verified = not objections
        if objections:
            pytest.fail("\n".join(objections), pytrace=False)

    def warn_if_idle(self) -> None:
        """A test whose tools were never wrapped would pass whatever they did."""
        for _, state in self._states.values():
            if all(found.closure for case in state.cases for found in case.judgements):
                warnings.warn(pytest.PytestWarning(state.notices.words("cli.adapters.idle")), stacklevel=1)

    def restore(self) -> None:
        for watch, (usual, state) in self._states.items():
            watch._state = usual
            state.store.close()
