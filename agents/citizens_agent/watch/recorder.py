"""The one way into a case. A wrapped tool, an adapter, the proxy and a hook all go through it.

A call is `begin`, the tool's run, and `finish`; or, at any point, `abandon`. A reply is `said`. None of these
raises: `_during` lets each run only in its phases, and turns whatever goes wrong into a notice. A coroutine
here suspends only on an event loop. Without one it blocks.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextvars import copy_context
from functools import partial, wraps
from math import inf
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Self, TypeVar

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.hotz.events import Answer, Statement
from citizens_agent.support.problem import Problem
from citizens_agent.watch.background import CALLS, MODEL, running_loop
from citizens_agent.watch.call import WatchedCall
from citizens_agent.watch.flags import Flag
from citizens_agent.watch.lateness import look_again
from citizens_agent.watch.ledger import Ledger, TurnRefused
from citizens_agent.watch.lifecycle import AT_WORK, ENDED, LEFT, NEW, OPEN, Lifecycle, Phase
from citizens_agent.watch.pauses import Pauses, awaited, detach, sleep_through
from citizens_agent.watch.privacy import masked_labels
from citizens_agent.watch.runner import CaseRunner
from citizens_agent.watch.said import CaseTalk
from citizens_agent.watch.state import WatchState

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

    from citizens_agent.receipt.model import Receipt

P = ParamSpec("P")
R = TypeVar("R")

IDLE = 3600  # seconds after which a joined case that nobody ends is ended


def _during(
    *phases: Phase, or_alone: bool = False
) -> Callable[[Callable[Concatenate["Recorder", P], R]], Callable[Concatenate["Recorder", P], R | None]]:
    """With `or_alone`, what a shared case cannot take is recorded in a new case of this process."""

    def guard(method: Callable[Concatenate["Recorder", P], R]) -> Callable[..., R | None]:
        @wraps(method)
        def guarded(self: "Recorder", /, *args: P.args, **kwargs: P.kwargs) -> R | None:
            try:
                if self._subjects is not self.state.subjects:
                    self._rejoin()
                try:
                    return method(self, *args, **kwargs) if self._life.phase in phases else None
                except TurnRefused as refusal:
                    if not or_alone:
                        raise
                    self._go_alone(refusal)
                    return guarded(self, *args, **kwargs)
            except Exception as error:
                self.troubled = True
                self.state.notices.trouble(error)
                return None

        return guarded

    return guard


class Recorder:
    """With a `key`, it joins the case that is open in the store under that key or id, or opens it."""

    _runner: CaseRunner  # once it has an id

    def __init__(
        self, state: WatchState, parameters: Mapping[str, object], key: str | None = None, idle: float = IDLE
    ) -> None:
        self.state, self.parameters = state, parameters
        self.id = ""
        self.loop: AbstractEventLoop | None = None
        self.troubled = False  # something may not be on record
        self._key, self._idle = key, idle
        self._labels: dict[str, object] = {}
        self._life, self._subjects = Lifecycle(), state.subjects
        self.may_linger = not state.short_lived
        self._lingers = False  # it ends in the background

    # What is known of the case.

    @property
    def is_open(self) -> bool:
        return self._life.phase is OPEN if self._subjects is self.state.subjects else bool(self._is_open())

    @property
    def is_shared(self) -> bool:
        return bool(self.id) and self._runner.ledger.stored.shared

    @property
    def flags(self) -> list[Flag]:
        """Each `Contradicted` judgement so far, also those that were only logged."""
        return list(self._runner.delivery.flags) if self.ledger() else []

    def ledger(self) -> Ledger | None:
        """Return it with all that other processes and the background have to add, or None before it opens."""
        self._catch_up()
        if self._lingers:
            sleep_through(self._lingering())
        return self._runner.ledger if self.id else None

    def calls(self) -> list[ToolCall]:
        """Return the calls so far. Long arguments and results have lost their middle."""
        return self._runner.said.calls() if self.id else []

    def receipt(self) -> "Receipt":
        """Return what the calls so far did, and what they left open."""
        return (self._runner.said if self.id else CaseTalk(self.state)).receipt()

    @_during(*AT_WORK, ENDED)
    def _keep_receipt(self, receipt: "Receipt") -> None:
        """Store it for the inbox. Only a flagged case with a reply makes its own, since that takes time."""
        self._runner.ledger.stored.keep_receipt(
            self._runner.said.masked_data(receipt.to_json(), self.parameters)
        )

    # Opening.

    def open(self, loop: "AbstractEventLoop | None" = None) -> Self:
        self.loop = self.state.notices.loop = loop or running_loop()
        self._open(self._key)
        return self

    async def aopen(self) -> Self:
        """Only a join can wait for the store."""
        if self._key is None:
            return self.open()
        try:
            await self._off_the_loop(partial(self.open, running_loop()))
        except BaseException:
            CALLS.submit(self.leave)
            raise
        return self

    def label(self, /, **labels: object) -> None:
        with self.state.guard:
            said = self._runner.said if self.id else CaseTalk(self.state)
            labels = masked_labels(labels, self.state.check_set.private, said.private_values(self.parameters))
            self._labels.update(labels)
            self._save_labels(labels)

    def share(self) -> None:
        """This alone raises `Problem`, since its caller is about to hand the id on."""
        if not self.is_open:
            raise Problem("case-not-open")
        self._runner.ledger.share()

    @_during(OPEN)
    def _is_open(self) -> bool:
        return True

    @_during(NEW)
    def _open(self, key: str | None) -> None:
        state = self.state
        if key is None:
            stored = state.store.open_case(state.listed, state.opening())
        else:
            stored = state.store.join(key, state.listed, state.opening(), self._idle)
        self._runner = CaseRunner(state, stored, self._life, self.parameters, self._labels, self.loop)
        self._runner.said.incomplete = self._key is not None and not stored.shared
        self.id = stored.id
        if self._life.move(OPEN):
            self._subjects = state.subjects
            self._catch_up()
            state.add(stored, self)
            self._save_labels(self._labels)

    def _rejoin(self) -> None:
        """In a forked child, the runner is the parent's. The child joins the case anew if it was shared."""
        with self.state.joining:
            if self._subjects is self.state.subjects or self._life.phase is NEW:
                return
            key = self.id if self.is_shared and self._life.phase is OPEN else None
            self.id, self.loop, self._key, self._life, self._lingers = "", None, key, Lifecycle(), False
            if key is None:
                self._life.move(LEFT)
            else:
                self._open(key)
            self._subjects = self.state.subjects

    def _go_alone(self, refusal: TurnRefused) -> None:
        self.state.notices.trouble(refusal)
        with self.state.joining:
            if self.is_shared and self._life.move(LEFT):
                self._runner.release()
                self.id, self.parameters, self._life = "", self._runner.ledger.parameters, Lifecycle()
                self._open(None)
                self.note_unseen_work()

    @_during(*AT_WORK, ENDED, LEFT)
    def _save_labels(self, labels: Mapping[str, object]) -> None:
        if self.id and labels:
            self._runner.ledger.stored.label(labels)

    @_during(*AT_WORK)
    def _catch_up(self) -> None:
        self._runner.ledger.catch_up()

    # A call.

    @_during(OPEN, or_alone=True)
    def begin(self, call: WatchedCall) -> None:
        """Read the registry, before the tool runs."""
        self._runner.begin(call)

    @_during(OPEN, or_alone=True)
    def finish(
        self,
        call: WatchedCall,
        result: object,
        *,
        error_flag: bool | None = None,
        report: CallOutcome | None = None,
    ) -> int:
        """Read the registry again, and return the claim's number. A call is recorded once for each id.

        `result` may be an exception. `error_flag` is a protocol's own word on failure, and a `report`
        replaces the usual test.
        """
        try:
            self._runner.finish(call, result, error_flag, report or call.report)
        except TurnRefused:
            raise
        except BaseException:
            self.abandon(call)
            raise
        return call.number

    @_during(OPEN)
    def abandon(self, call: WatchedCall) -> None:
        """The call will never report. It goes on record with no result, unless it is on record already."""
        self._runner.abandon(call)

    async def abegin(self, call: WatchedCall) -> None:
        try:
            await self._off_the_loop(partial(self.begin, call))
        except BaseException:
            self.abandon_soon(call)
            raise

    async def afinish(self, call: WatchedCall, result: object, *, report: CallOutcome | None = None) -> None:
        await self._off_the_loop(partial(self.finish, call, result, report=report))

    @_during(OPEN)
    def abandon_soon(self, call: WatchedCall) -> None:
        """Abandon it from an event loop, even if its `abegin` is still under way."""
        call.abandoned = True
        CALLS.submit(partial(self.abandon, call))

    async def _off_the_loop(self, work: Callable[[], object]) -> None:
        if running_loop() and (submitted := self._submit(work)):
            await submitted
        else:
            work()

    @_during(*Phase)
    def _submit(self, work: Callable[[], object]) -> Awaitable[None]:
        return CALLS.awaited(work)

    # What is said.

    @_during(*Phase)
    def asked(self, request: str) -> None:
        """Take in what the user has just written."""
        self._check_message("asked", request)
        self._runner.said.add_request(request)

    def said(self, reply: str) -> list[Flag]:
        """Return the flags on what this reply says was done, once its calls have had their grace."""
        flags: list[Flag] = []
        self._note_context()
        sleep_through(self._judging(partial(self._statements_in, reply), flags))
        return flags

    async def asaid(self, reply: str) -> list[Flag]:
        flags: list[Flag] = []
        self._note_context()
        pool = MODEL if self.state.options.model else CALLS
        await awaited(self._judging(partial(self._statements_in, reply), flags), pool)
        return flags

    def stated(self, statements: Iterable[Statement]) -> list[Flag]:
        """As `said`, for statements that were found elsewhere. They get their number and time here."""
        flags: list[Flag] = []
        sleep_through(self._judging(partial(list, statements), flags))
        return flags

    @_during(OPEN)
    def note_transcript(self, calls: Iterable[ToolCall], receipt: "Receipt") -> None:
        """The case is a turn of a transcript. Its calls tell what is private, and its receipt is kept."""
        self._runner.said.add_other_calls(calls)
        self._keep_receipt(receipt)

    @_during(OPEN)
    def note_unseen_work(self) -> None:
        """The agent may have made calls that were not watched, so no statement is false for lack of one."""
        self._runner.said.incomplete = True

    @_during(OPEN)
    def note_every_tool_watched(self) -> None:
        """The way in hears of every call, so a statement that no tool could have made true is false."""
        self._runner.said.sees_every_tool = True

    @_during(OPEN)
    def note_pause(self) -> None:
        """The run waits for someone, so its closure will say "not done", unless a call follows."""
        self._runner.said.not_done = True

    def _check_message(self, place: str, text: object) -> None:
        if not isinstance(text, str):
            raise Problem("not-a-message", place=place, kind=type(text).__name__)
        if self._life.phase is not OPEN:
            raise Problem("case-not-open")

    @_during(*Phase)
    def _statements_in(self, reply: str) -> list[Statement]:
        self._catch_up()
        self._check_message("said", reply)
        return self._runner.said.read(reply, calls_open=bool(self._runner.ledger.ordering.calls))

    @_during(OPEN, or_alone=True)
    def _tell(self, statements: list[Statement]) -> list[Statement]:
        return self._runner.tell(statements)

    def _judging(self, find: Callable[[], list[Statement] | None], flags: list[Flag]) -> Pauses:
        if (found := find()) and (told := self._tell(found)):
            behind = {each.calls[-1] for each in told if each.calls and each.success}
            yield from self._guarded(self._runner.polling.waiting_out(behind))
            numbers = {each.n for each in told}
            flags += (flag for flag in tuple(self._runner.delivery.flags) if flag.judgement.n in numbers)

    # Waiting, and the end.

    @_during(*AT_WORK)
    def wait(self, at_most: float = inf) -> None:
        """Wait until no claim is in its grace. With a limit in seconds, wait only for reported successes."""
        self._runner.ledger.catch_up()
        for_all = at_most == inf
        sleep_through(self._runner.polling.waiting_out(failures=for_all, hopeless=for_all), at_most)

    def end(self, *, done: bool = True, patient: bool = True) -> None:
        """End the case, also if it was joined. If not `patient`, wait out no grace."""
        self._note_context()
        sleep_through(self._ending(done=done, patient=patient))

    def end_soon(self) -> None:
        """End it as "not done", in the background."""
        detach(self._ending(done=False, patient=True))

    def leave(self, *, done: bool = False, patient: bool = True) -> None:
        """End the case, unless it was joined. If not `patient`, wait out no grace."""
        self._note_context()
        sleep_through(self._leaving(done=done, patient=patient))

    async def aleave(self, *, done: bool = False, patient: bool = True) -> None:
        """It also awaits the async callbacks that are on their way."""
        self._note_context()
        await awaited(self._leaving(done=done, patient=patient))
        if self.id:
            await self._runner.delivery.callbacks_done()

    def _leaving(self, *, done: bool, patient: bool) -> Pauses:
        """A joined case that the store could not share has no other process to end it."""
        self._is_open()  # a forked child finds out whose case this is
        if self._key is not None and (self.is_shared or not self.id):
            self._release(patient=True)
        else:
            yield from self._ending(done=done and self._key is None, patient=patient)

    def _ending(self, *, done: bool, patient: bool) -> Pauses:
        """If it `may_linger`, a reported failure is watched for the rest of its grace in the background."""
        if self._lingers:
            return
        try:
            if self._close(done=done, patient=patient) and patient and self._runner.ledger.critic.waiting:
                yield from self._guarded(self._last_waits())
        finally:
            if not self._lingers:
                self._save()
                self._release(patient=patient)

    @_during(*AT_WORK)
    def _close(self, *, done: bool, patient: bool) -> bool:
        self._runner.close(done=done, patient=patient)
        return True

    def _last_waits(self) -> Pauses:
        polling, may_linger = self._runner.polling, self.may_linger and not self.is_shared
        yield from polling.waiting_out(failures=not may_linger)
        self._runner.poll(sweep=True)
        if may_linger and any(not claim.success for claim in polling.awaited()):
            detach(self._lingering())
            self._lingers = True

    def _lingering(self) -> Pauses:
        yield from self._guarded(self._runner.polling.waiting_out())
        self._save()
        self._release(patient=True)

    @_during(*AT_WORK, ENDED)
    def _save(self) -> None:
        if self._runner.ledger.end():
            saw_it_whole = self._key is None and not self.is_shared
            if saw_it_whole and self._runner.delivery.flags and self._runner.said.has_reply:
                self._keep_receipt(self.receipt())
            self.state.note_record()
            self.state.health.note_ending()
            look_again(self.state, self._runner.ledger)

    @_during(*Phase)
    def _release(self, *, patient: bool) -> None:
        self._life.move(LEFT)
        if self.id:
            if patient:
                with self._runner.polling.lock:  # a poll that is under way delivers its flags first
                    pass
            self._runner.release()
            self._runner.delivery.deliver()

    def _guarded(self, pauses: Pauses) -> Pauses:
        while (pause := self._next(pauses)) is not None:
            yield pause

    @_during(*Phase)
    def _next(self, pauses: Pauses) -> float | None:
        return next(pauses, None)

    def _note_context(self) -> None:
        if self.id:
            self._runner.delivery.context = copy_context()

    # For the watch, as it keeps in step with the store.

    def take_answer(self, answer: Answer) -> None:
        self._runner.ledger.take_answer(answer)

    def poll_soon(self) -> None:
        self._runner.polling.poll_soon()
