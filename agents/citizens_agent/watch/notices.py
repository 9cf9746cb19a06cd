"""Notices: what the owner must know about the critic itself. No budget hides one."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from types import TracebackType
from typing import TYPE_CHECKING

from citizens_agent.store import Store
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem
from citizens_agent.watch.background import CALLS, running_loop
from citizens_agent.watch.callbacks import call_back

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

LOG = logging.getLogger("citizens_agent")
HOUR = 3600
MOST_CHANGES = 5  # of one kind and subject in an hour, so that what flaps floods no log


@dataclass(frozen=True, slots=True)
class Notice:
    """As text, it is one line that says what happened and what to do."""

    kind: str
    subject: str  # the check, tool or parameter that it is about, if any
    text: str

    def __str__(self) -> str:
        return self.text


class Guard:
    """`with guard:` reports whatever goes wrong inside, so that it never reaches a tool."""

    def __init__(self, report: Callable[[Exception], object]) -> None:
        self._report = report

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        if not isinstance(error, Exception):
            return False
        self._report(error)
        return True


class Notices:
    def __init__(
        self,
        words: Words,
        on_notice: Callable[[Notice], object] | None,
        store: Store,
        *,
        across_processes: bool,
    ) -> None:
        self.words = words
        self.guard = Guard(self.trouble)
        self.loop: AbstractEventLoop | None = None  # of the latest case, for an async callback
        self.across_processes = across_processes  # short-lived ones: what any has told is not told again
        self._on_notice, self._store = on_notice, store
        self._told: dict[tuple[str, str], list[float]] = {}
        self._log_only = Guard(lambda error: LOG.warning("%s", self._trouble_text(error), exc_info=error))

    def tell(
        self,
        kind: str,
        subject: str = "",
        /,
        *,
        most: int = 1,
        cause: Exception | None = None,
        **values: object,
    ) -> bool:
        """False if `most` of this kind and subject have been told within the hour."""
        now = time.monotonic()
        recent = [at for at in self._told.get((kind, subject), ()) if at > now - HOUR]
        if len(recent) >= most:
            return False
        self._told[kind, subject] = [*recent, now]
        key = f"cli.watch.{kind}"
        notice = Notice(kind, subject, self.words(key, **values))
        values["text"] = notice.text  # some values are sentences, so it cannot be put into another language
        if running_loop() and not self.across_processes:
            CALLS.submit(lambda: self._save(key, subject, values, 0))
        elif not self._save(key, subject, values, HOUR if self.across_processes and most == 1 else 0):
            return False
        LOG.warning("%s", notice, exc_info=cause)
        if self._on_notice is not None:
            call_back(self._on_notice, notice, self._log_only, self.loop)
        return True

    def _save(self, key: str, subject: str, values: dict[str, object], every: float) -> bool:
        """Whether it is news. If the store fails, that gets a notice of its own at the next sync."""
        try:
            return self._store.notice(key, values, subject=subject, every=every)
        except Problem:
            return True

    def trouble(self, error: Exception) -> None:
        with self._log_only:
            detail, cause = self._detail(error), None if isinstance(error, Problem) else error
            self.tell("trouble", detail, cause=cause, detail=detail)

    def _trouble_text(self, error: Exception) -> str:
        return self.words("cli.watch.trouble", detail=self._detail(error))

    def _detail(self, error: Exception) -> str:
        return self.words.problem(error) if isinstance(error, Problem) else type(error).__name__
