"""The watches of one test: each has a store of its own, and must end with nothing against it."""

import warnings
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pytest

from citizens_agent.support.problem import Problem
from citizens_agent.watch.live import StrPath, Watch
from citizens_agent.watch.notices import Notice
from citizens_agent.watch.recorder import Recorder
from citizens_agent.watch.verified import assert_verified

_UNWATCHED = ("no-case", "untied", "trouble")  # the notices which say that something went unchecked


class VerifiedWatches:
    def __init__(self, new_folder: Callable[[], Path]) -> None:
        self.verified = False
        self._new_folder = new_folder
        self._cases: dict[Watch, list[Recorder]] = {}
        self._unwatched: list[str] = []
        self._trials = ExitStack()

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
        if watch not in self._cases:
            self._cases[watch] = self._trials.enter_context(watch.on_trial(folder, self._hear))
        return watch

    def verify(self) -> None:
        objections: list[str] = []
        for recorder in [each for cases in self._cases.values() for each in cases if each.id]:
            try:
                assert_verified(recorder)
            except AssertionError as error:
                objections.append(str(error))
        objections += self._unwatched
        self.verified = not objections
        if objections:
            pytest.fail("\n".join(objections), pytrace=False)

    def warn_if_idle(self) -> None:
        """A test whose tools were never wrapped would pass whatever they did."""
        for watch, cases in self._cases.items():
            ledgers = filter(None, (recorder.ledger() for recorder in cases))
            if all(found.closure for ledger in ledgers for found in ledger.critic.judgements):
                warnings.warn(pytest.PytestWarning(watch.words("cli.adapters.idle")), stacklevel=1)

    def restore(self) -> None:
        self._trials.close()

    def _hear(self, notice: Notice) -> None:
        if notice.kind in _UNWATCHED:
            self._unwatched.append(notice.text)
