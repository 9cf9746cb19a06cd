"""A case's flags on their way to the owner's callback, and its judgements on theirs to the listeners."""

from collections import deque
from collections.abc import Callable, Mapping
from contextvars import Context, copy_context
from functools import partial
from typing import TYPE_CHECKING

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

_CONTRADICTED = Verdict.CONTRADICTED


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
        self.due: deque[Callable[[], None]] = deque()
        self._callbacks: list[Future[None]] = []  # async ones, on their way
        self._false_alarms, self._false_alarms_heard = ledger.critic.flags.false_alarms, 0
        self._by_claim: dict[int, Flag] = {}
        self._by_missing: dict[str, Flag] = {}

    def hear(self, event: Event, judgements: list[Judgement], own: bool) -> None:
        if own and self._state.listeners:
            self.due += (partial(self._tell_listeners, judgement) for judgement in judgements)
            if isinstance(event, Statement | Closure):
                self.contexts[event.n] = self.context
        for judgement in judgements:
            if judgement.verdict is _CONTRADICTED:
                flag = self._add_flag(judgement)
                if own:
                    self.due.append(partial(self._show, flag))
        while len(self._false_alarms) > self._false_alarms_heard:
            taken_back = self._false_alarms[self._false_alarms_heard]
            self._false_alarms_heard += 1
            if own:
                self.due.append(partial(note_taken_back, self._state, self._ledger, taken_back))

    def deliver(self) -> None:
        """Outside every lock but the poll's, so that a callback may answer, stop the agent or call a tool."""
        while self.due:
            try:
                delivery = self.due.popleft()
            except IndexError:  # another thread took it
                return
            delivery()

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
