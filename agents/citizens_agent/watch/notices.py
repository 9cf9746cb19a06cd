"""Notices: what the owner must know about the critic itself. No budget hides one."""

import json
import logging
import os
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import TracebackType
from typing import TYPE_CHECKING

from citizens_agent.store import Store
from citizens_agent.support.i18n import Words
from citizens_agent.support.masking import mask
from citizens_agent.support.problem import Problem
from citizens_agent.watch.callbacks import call_back
from citizens_agent.watch.notify import Post

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

LOG = logging.getLogger("citizens_agent")
HOUR = 3600
MOST_CHANGES = 5  # of one kind and subject in an hour, so that what flaps floods no log

_MOST_SUBJECTS = 10_000  # that are remembered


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
        self._log_only = Guard(lambda error: _log(self._trouble_text(error), error))
        self._channels: Sequence[str] = ()
        self._send: Callable[[Sequence[str], Post], object] = lambda *_: None

    def send_to(self, channels: Sequence[str], send: Callable[[Sequence[str], Post], object]) -> None:
        self._channels, self._send = channels, send

    def tell(
        self,
        kind: str,
        subject: str = "",
        /,
        *,
        most: int = 1,
        cause: Exception | None = None,
        not_to: object = None,
        **values: object,
    ) -> bool:
        """False if `most` of this kind and subject have been told within the hour."""
        now = time.monotonic()
        recent = [at for at in self._told.get((kind, subject), ()) if at > now - HOUR]
        if len(recent) >= most:
            return False
        self._told[kind, subject] = [*recent, now]
        if len(self._told) > _MOST_SUBJECTS:
            self._told.pop(next(iter(self._told)), None)
        key = f"cli.watch.{kind}"
        notice = Notice(kind, mask(subject), mask(self.words(key, **values)))
        if not self._keep(key, notice, HOUR if self.across_processes and most == 1 else 0, not_to):
            return False
        _log(notice.text, cause)
        if self._on_notice is not None:
            call_back(self._on_notice, notice, self._log_only, self.loop)
        return True

    def _keep(self, key: str, notice: Notice, every: float, not_to: object) -> bool:
        """Store and send it, if it is news. Only its text is kept, since some values are sentences."""
        channels = [channel for channel in self._channels if channel != not_to]
        post = {"id": f"notice-{os.urandom(6).hex()}", "kind": "notice", "notice": notice.kind}
        post |= {"subject": notice.subject, "title": self.words("store.notify.notice"), "text": notice.text}
        sent = (channels, post["id"], json.dumps(post)) if channels else None
        is_news = self._store.notice(
            key, {"text": notice.text}, subject=notice.subject, every=every, sent=sent
        )
        if is_news:
            self._send(channels, post)
        return is_news

    def trouble(self, error: Exception) -> None:
        with self._log_only:
            detail, cause = self._detail(error), None if isinstance(error, Problem) else error
            self.tell("trouble", detail, cause=cause, detail=detail)

    def _trouble_text(self, error: Exception) -> str:
        return self.words("cli.watch.trouble", detail=self._detail(error))

    def _detail(self, error: Exception) -> str:
        return self.words.problem(error) if isinstance(error, Problem) else type(error).__name__


def _log(text: str, cause: Exception | None) -> None:
    """A traceback that holds a secret is logged as masked text, which no handler can look into."""
    trace = "".join(traceback.format_exception(cause)) if cause else ""
    if (masked := mask(trace)) == trace:
        LOG.warning("%s", text, exc_info=cause)
    else:
        LOG.warning("%s\n%s", text, masked)
