"""A case as its user holds it."""

from contextvars import ContextVar
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Self

from citizens_agent.hotz.critic import Judgement
from citizens_agent.support.problem import Problem
from citizens_agent.watch.flags import Flag
from citizens_agent.watch.recorder import Recorder
from citizens_agent.watch.verified import assert_verified

if TYPE_CHECKING:
    from citizens_agent.receipt.model import Receipt


class Case:
    """The calls made inside one `with` block. Leaving it says "done", unless by an exception.

    Leaving a case that was joined says nothing: it goes on until one of its processes ends it.
    """

    def __init__(self, recorder: Recorder, current: ContextVar[Recorder | None]) -> None:
        self.recorder, self._current = recorder, current
        self._outer: Recorder | None = None
        self._used = self._handed_off = False

    @property
    def id(self) -> str:
        """It is empty until the case has opened."""
        return self.recorder.id

    @property
    def judgements(self) -> list[Judgement]:
        """All of them so far, shown or logged, in the order decided."""
        return list(ledger.critic.judgements) if (ledger := self.recorder.ledger()) else []

    @property
    def flags(self) -> list[Flag]:
        """Each `Contradicted` judgement so far, also those that were only logged."""
        return self.recorder.flags

    @property
    def receipt(self) -> "Receipt":
        """What the case's calls did so far, and its open points."""
        return self.recorder.receipt()

    @property
    def route(self) -> Path | None:
        """The saved route, once the case has ended."""
        return ledger.stored.route if (ledger := self.recorder.ledger()) else None

    def label(self, /, **labels: object) -> None:
        """Labels, such as a trace id, are saved with the case and shown with its flags."""
        self.recorder.label(**labels)

    def hand_off(self) -> None:
        """The agent admits that it did not finish, so the closure will say "not done"."""
        self._handed_off = True

    def share(self) -> str:
        """Let other processes make calls in this case. It returns the id to give to `watch.join`."""
        self.recorder.share()
        return self.id

    def asked(self, request: str) -> None:
        """What the user has just written. It helps `said` to tell a deed from words, and is never saved."""
        self.recorder.asked(request)

    def said(self, reply: str) -> list[Flag]:
        """The flags on what this message says was done. It waits for calls that are still in grace."""
        return self.recorder.said(reply)

    async def asaid(self, reply: str) -> list[Flag]:
        return await self.recorder.asaid(reply)

    def assert_verified(self) -> None:
        """Raise `AssertionError` on a flag, shown or not, and on a check that proved nothing."""
        __tracebackhide__ = True  # pytest points at the caller
        assert_verified(self.recorder)

    def end(self, *, done: bool = True) -> None:
        """End it, also if it was joined."""
        self.recorder.end(done=done and not self._handed_off)

    def __enter__(self) -> Self:
        self._use()
        self._make_current(self.recorder.open())
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._current.set(self._outer)
        self.recorder.leave(**self._way_out(error))

    async def __aenter__(self) -> Self:
        self._use()
        self.recorder.may_linger = False  # or to read its flags afterwards would block the event loop
        self._make_current(await self.recorder.aopen())
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._current.set(self._outer)
        await self.recorder.aleave(**self._way_out(error))

    def _use(self) -> None:
        if self._used:
            raise Problem("case-reused")
        self._used = True

    def _make_current(self, recorder: Recorder) -> None:
        self._outer = self._current.get()
        self._current.set(recorder)

    def _way_out(self, error: BaseException | None) -> dict[str, bool]:
        """Ctrl+C, an exit or a cancellation is not kept waiting for grace to run out."""
        return {
            "done": error is None and not self._handed_off,
            "patient": isinstance(error, Exception | None),
        }
