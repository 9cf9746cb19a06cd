"""A case's flags on their way to the owner's callback, and its judgements on theirs to the listeners."""

from collections.abc import Mapping
from contextlib import suppress
from contextvars import Context, copy_context
from typing import TYPE_CHECKING

from citizens_agent.hotz.budget import FlagState
from citizens_agent.hotz.causes import cause_of
from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.events import Claim, Closure, Event, Statement
from citizens_agent.hotz.judge import Verdict
from citizens_agent.watch.background import running_loop
from citizens_agent.watch.flags import Flag
from citizens_agent.watch.lateness import note_taken_back
from citizens_agent.watch.ledger import Ledger
from citizens_agent.watch.state import Heard, WatchState

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from concurrent.futures import Future


class Delivery:
    """What it hears within a step, it delivers once the step is over."""

    def __init__(
        self,
        state: WatchState,
        ledger: Ledger,
        labels: Mapping[str, object],
        loop: "AbstractEventLoop | None",
    ) -> None:
        self.flags: list[Flag] = []
        self.context = self._opening_context = copy_context()  # of the latest message, or of the end
        self.contexts: dict[int, Context] = {}  # by claim
        self._state, self._ledger, self._labels, self._loop = state, ledger, labels, loop
        self._unheard: list[Judgement] = []  # by the listeners
        self._unshown: list[Flag] = []
        self._callbacks: list[Future[None]] = []  # async ones, on their way
        self._taken_back: list[FlagState] = []
        self._false_alarms = 0  # how many it has heard of
        self._by_claim: dict[int, Flag] = {}
        self._by_missing: dict[str, Flag] = {}

    def hear(self, event: Event, judgements: list[Judgement], own: bool) -> None:
        if own and self._state.listeners:
            self._unheard += judgements
            if isinstance(event, Statement | Closure):
                self.contexts[event.n] = self.context
        if len(false_alarms := self._ledger.critic.flags.false_alarms) > self._false_alarms:
            self._taken_back += false_alarms[self._false_alarms :] * own
            self._false_alarms = len(false_alarms)
        for judgement in judgements:
            if judgement.verdict is Verdict.CONTRADICTED:
                flag = self._add_flag(judgement)
                if own:
                    self._unshown.append(flag)

    def deliver(self) -> None:
        """Outside every lock but the poll's, so that a callback may answer, stop the agent or call a tool."""
        while self._unheard:
            with suppress(IndexError):  # another thread took it
                self._tell_listeners(self._unheard.pop(0))
        while self._unshown:
            with suppress(IndexError):  # another thread took it
                self._show(self._unshown.pop(0))
        while self._taken_back:
            with suppress(IndexError):  # another thread took it
                note_taken_back(self._state, self._ledger, self._taken_back.pop(0))

    async def callbacks_done(self) -> None:
        if self._callbacks and running_loop():
            import asyncio

            await asyncio.wait([asyncio.wrap_future(future) for future in self._callbacks])

    def _add_flag(self, judgement: Judgement) -> Flag:
        state, claim = self._state, self._ledger.claims[judgement.n]
        cause = cause_of(judgement, claim, self._by_claim.get, self._by_missing.get)
        flag_id = self._ledger.stored.flag_id(judgement.n)
        flag = Flag(judgement, flag_id, self._labels, cause, claim, state.notices.words, state.answer)
        self.flags.append(flag)
        if type(claim) is Claim:
            self._by_claim[judgement.n] = flag
            self._by_missing.update(dict.fromkeys(judgement.missing, flag))
        return flag

    def _tell_listeners(self, judgement: Judgement) -> None:
        stored, n = self._ledger.stored, judgement.n
        context = self.contexts.get(n, self._opening_context)
        heard = Heard(stored.id, stored.flag_id(n), judgement, self._ledger.claims[n], context)
        for listener in self._state.listeners:
            with self._state.guard:
                listener(heard)

    def _show(self, flag: Flag) -> None:
        state = self._state
        if not flag.judgement.shown:
            state.health.note_record(state.record)
        elif future := state.courier.send(flag, self._ledger.stored.id, self._loop):
            self._callbacks.append(future)
