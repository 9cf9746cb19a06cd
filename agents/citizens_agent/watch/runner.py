"""One open case at work in one process: the reads around each call, what the critic is told, and its end.

Each change to the case is a step, taken under the watch's lock, and in a turn of the store if the case is
shared. Registries are read, and callbacks called, only between steps.
"""

import os
import time
from collections.abc import Callable, Mapping
from contextvars import Context, copy_context
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.checks.facts import Effect, Facts, Promise, measure
from citizens_agent.checks.goal import Learnt
from citizens_agent.hotz.critic import Critic, Judgement
from citizens_agent.hotz.events import Answer, Claim, Event, Statement
from citizens_agent.hotz.judge import Verdict
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.store import StoredCase, ending
from citizens_agent.watch.delivery import Delivery
from citizens_agent.watch.flags import CaseFlags
from citizens_agent.watch.ordering import Measures, Ordering, ReadRequest
from citizens_agent.watch.polling import Pauses, Polling
from citizens_agent.watch.said import Said
from citizens_agent.watch.state import WatchState
from citizens_agent.watch.turns import Turns

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

    from citizens_agent.statements import Finding
    from citizens_agent.watch.case import Case

R = TypeVar("R")

_call_numbers = count()


@dataclass(slots=True, eq=False)
class Call:
    """One call of a tool. Another process finishes it with a `Call` of the same tool, arguments and `id`."""

    tool: str
    arguments: Mapping[str, object]
    id: str = ""
    guessed: bool = False  # it may belong to no case, so it answers only for its own arguments
    promise: Promise | None = None  # once it has begun in this process
    abandoned: bool = False
    context: Context | None = None  # its caller's, if anything listens


class CaseRunner:
    def __init__(
        self,
        state: WatchState,
        stored: StoredCase,
        parameters: Mapping[str, object],
        labels: Mapping[str, object],
        loop: "AbstractEventLoop | None",
        case: "Case",
    ) -> None:
        self.case = case
        self.stored = stored
        self.critic = Critic(stored.opening)
        self.ordering = Ordering(self.critic, self._tell, state.subjects, self.now)
        self.flags = CaseFlags(state.notices.words, state.answer, labels)
        self.said = Said(state)
        self.claims: dict[int, Claim] = {}
        self.loop = loop
        self.left = False  # this process has done with it
        self.parameters = dict(parameters)
        self.learnt = Learnt()
        self._state, self._lock = state, state.subjects.lock
        self._events: list[Event] = []
        self._record: OwnerRecord | None = None
        self._opened = time.monotonic() - max(time.time() - stored.opened, 0)
        self.delivery = Delivery(state, case, self.claims, loop)
        self.polling = Polling(state, self)
        self._turns = Turns(state, self) if stored.shared else None
        if self._turns:
            self.catch_up()
        state.add(self)

    @property
    def is_open(self) -> bool:
        """To new calls."""
        return not (self.ordering.closed or self.left or self.stored.ended)

    # A call: begin, the tool runs, finish. Or, at any point, abandon.

    def begin(self, call: Call) -> None:
        check_set = self._state.check_set
        call.id = call.id or f"{os.getpid()}-{id(self):x}-{next(_call_numbers)}"
        promise = call.promise = check_set.promise(call.tool, call.arguments, self._given(call))
        if self._state.listeners:
            call.context = copy_context()
        self._state.health.note_call(call.tool)
        request = self._step(self._begin, call, promise)
        if request and request.facts:
            self._step(self.ordering.start, call.id, request, self._read(request))
            self.delivery.deliver()
        if call.abandoned:
            self.abandon(call)

    def finish(
        self, call: Call, result: object, error_flag: bool | None = None, report: CallOutcome | None = None
    ) -> None:
        """`result` may be the exception that it raised. A `report` is taken as it is."""
        state, promise = self._state, call.promise
        report = report or state.check_set.report(call.tool, call.arguments, result, error_flag)
        success = report.success
        if success is None:
            self.said.incomplete = True
            self._step(self.ordering.withdraw, call.id)
            return
        if promise is None or promise.needs_result:
            promise = self._whole_promise(call, result, success)
        request = self._step(self._stop, call, {} if promise.gap else promise.facts)
        if request is not None:
            self._step(
                self._claim, call, promise, success, result, request, self._read(request, needed=success)
            )
        if promise.gap and success:
            state.health.note_gap(call.tool, promise.gap)
        self.delivery.deliver()

    def abandon(self, call: Call) -> None:
        """It goes on record with no result, unless it is on record already."""
        call.abandoned = True
        self._step(self.ordering.drop, call.id)
        self.delivery.deliver()

    def abandon_all(self) -> None:
        self._step(self.ordering.drop_all)

    def _given(self, call: Call) -> Mapping[str, object]:
        if call.guessed:
            return {name: value for name, value in self.parameters.items() if name not in call.arguments}
        return self.parameters

    def _whole_promise(self, call: Call, result: object, success: bool) -> Promise:
        check_set, given = self._state.check_set, self._given(call)
        promise = check_set.promise(call.tool, call.arguments, given, result, call.promise)
        if promise.gap and not success:  # it names no new id, but may still have left its other facts
            without = call.promise or check_set.promise(call.tool, call.arguments, given)
            return without if without.facts and not without.gap else promise
        return promise

    def _begin(self, call: Call, promise: Promise) -> ReadRequest | None:
        if self.ordering.closed:
            return None
        checks = self._state.check_set.tool(call.tool) if promise.needs_result else None
        unnamed = checks is not None and any(effect is Effect.REMOVES for _, effect in checks.effects)
        request = self.ordering.begin(
            call.id, call.tool, {} if promise.gap else promise.facts, removes_unnamed=unnamed
        )
        if not request.facts:
            self.ordering.start(call.id, request, {})
        return request

    def _stop(self, call: Call, facts: Facts) -> ReadRequest | None:
        if call.id not in self.ordering.calls:
            if call.promise is not None or self.ordering.closed:
                return None
            self.ordering.begin(call.id, call.tool, {})  # no process saw it begin
        return self.ordering.stop(call.id, facts)

    def _claim(
        self,
        call: Call,
        promise: Promise,
        success: bool,
        result: object,
        request: ReadRequest,
        measures: Measures,
    ) -> None:
        if call.id in self.ordering.calls:
            if call.context is not None:
                self.delivery.contexts[self.ordering.last_number + 1] = call.context
            self.ordering.claim(call.id, success, promise.gap, request, measures)
            self.said.add_details(call.arguments, result)
            if success:
                self.learnt.note_success(promise)

    # Statements.

    def tell_statements(self, findings: "list[Finding]") -> list[int]:
        """Their numbers."""

        def tell(found: "Finding") -> int:
            n, gap, basis = self.ordering.last_number + 1, found.gap or "", found.basis or ""
            statement = Statement(n, self.now(), found.action, found.success, gap=gap, quote=found.quote)
            statement.calls, statement.basis = tuple(found.calls), basis
            self._tell(statement)
            return n

        numbers = self._step(lambda: [tell(found) for found in findings]) or []
        self.delivery.deliver()
        return numbers

    def catch_up(self) -> None:
        self._step(lambda: None)

    # The owner.

    def take_answer(self, answer: Answer) -> None:
        with self._lock:
            if not self.critic.ended:
                self._feed(answer)

    def share(self) -> None:
        with self._lock:
            self._turns = self._turns or Turns(self._state, self)
        if self._turns.share():
            self.catch_up()

    # Waiting, and the end.

    def waiting_out(self, numbers: list[int] | None = None, *, even_if_hopeless: bool = False) -> Pauses:
        return self.polling.waiting_out(numbers, even_if_hopeless)

    def closing(self, *, done: bool, patient: bool) -> Pauses:
        """Judge the closure, wait out what grace is left if `patient`, and save the route."""
        guard = self._state.guard
        try:
            with guard:
                self.polling.stopped = True
                first = self._step(self._close_to_calls)
                if patient:
                    with self.polling.lock:
                        self._conclude(done and not self.said.not_done, first=bool(first))
                    if self.critic.waiting:
                        yield from self.waiting_out()
                        self.poll(sweep=True)
        finally:
            with guard:
                self._end()
            self.leave(patient=patient)
            with guard:
                self._note_health()

    def leave(self, *, patient: bool = True) -> None:
        """This process has done with the case."""
        self.left = self.polling.stopped = True
        if patient:
            with self.polling.lock:
                pass
        with self._state.guard:
            self._state.remove(self)
        self.delivery.deliver()

    def _close_to_calls(self) -> bool:
        was_open, self.ordering.closed = not self.ordering.closed, True
        self.ordering.drop_all()
        return was_open

    def _conclude(self, done: bool, *, first: bool) -> None:
        """Of several processes that end one case, only the first claims the closure."""
        check_set = self._state.check_set
        if not (check_set.goal and first):
            self.poll(sweep=True)
            return
        goal = check_set.goal_promise(self.parameters, self.learnt.values)
        self.poll(sweep=True, goal=goal.facts if done and not goal.gap else {})
        self._step(self.ordering.close, done, goal)
        self.delivery.deliver()
        if done:
            self._state.health.note_gap("goal", goal.gap, "advice.goal")

    def _end(self) -> None:
        def tell_the_last() -> None:
            for event in ending(self.critic):
                self._tell(event)

        if self._turns:
            with self._turns.take() as going_on:
                if going_on:
                    with self._lock:
                        tell_the_last()
                    self.stored.end(self.critic, self._events)
        else:
            with self._lock:
                tell_the_last()
            self.stored.end(self.critic, self._events)

    def _note_health(self) -> None:
        state = self._state
        state.note_record()
        state.health.note_traps()
        state.health.note_unmatched_tools()
        state.health.note_false_alarms(self.critic)
        state.health.broken.save()

    # Reads.

    def poll(self, *, sweep: bool, goal: Facts | None = None) -> None:
        at = self.now()
        request = self._step(lambda: self.ordering.poll(sweep=sweep, goal=goal))
        if request and request.facts:
            self._step(self.ordering.tick, at, request, self._read(request, needed=bool(goal)))
            self.delivery.deliver()

    def _read(self, request: ReadRequest, *, needed: bool = False) -> Measures:
        measures = measure(request.facts.items(), self._state.options.timeout)
        self._state.health.note_readings(request.facts, measures, needed=needed)
        return measures

    # Steps.

    def _step(self, work: Callable[..., R], *args: object) -> R | None:
        """None if the case is over."""
        with self._lock:
            if self._turns is None:
                return None if self.critic.ended or self.left else work(*args)
        with self._turns.take() as going_on, self._lock:
            return work(*args) if going_on and not (self.critic.ended or self.left) else None

    def _tell(self, event: Event) -> None:
        if self._record is not self._state.record:
            self._take_record()
        self._feed(event)

    def _take_record(self) -> None:
        record = self._state.record
        others = record.recounted(self.stored.counted, {})
        if all(0 <= tally.upheld <= tally.raised for tally in others.tallies.values()):  # else read apart
            self._record = record
            for act in others.updates_for(self.critic):
                self._feed(act)

    def _feed(self, event: Event) -> None:
        judgements = self.critic.feed(event)
        self.hear(event, judgements, own=True)
        try:
            self.stored.record(event, judgements)
        except Exception as error:  # it is reported between steps
            self.delivery.trouble = error

    def hear(self, event: Event, judgements: list[Judgement], *, own: bool) -> None:
        self._events.append(event)
        self.ordering.hear(event, judgements)
        if isinstance(event, Claim):
            self.claims[event.n] = event
            if type(event) is Claim:
                self.said.add_call(event)
            elif own:
                self.delivery.contexts[event.n] = self.delivery.context
        if own and self._state.listeners:
            self.delivery.unheard += judgements
        for judgement in judgements:
            if judgement.verdict is Verdict.CONTRADICTED:
                flag = self.flags.add(self.stored.flag_id(judgement.n), judgement, self.claims[judgement.n])
                if own:
                    self.delivery.unshown.append(flag)
        if isinstance(event, Claim):
            self.polling.note_claim(event)

    def now(self) -> float:
        return int((time.monotonic() - self._opened) * 1000) / 1000
