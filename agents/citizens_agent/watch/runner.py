"""An open case at work in one process: the reads around each call, its statements, and its closure.

Anything here may raise. `recorder.py` stands in front, and says in which phase each step may be taken.
"""

import os
from collections.abc import Mapping
from contextvars import copy_context
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.checks.facts import Effect, Facts, Promise, measure
from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.events import Claim, Event, Statement
from citizens_agent.store import StoredCase
from citizens_agent.watch.call import WatchedCall
from citizens_agent.watch.delivery import Delivery
from citizens_agent.watch.ledger import Ledger
from citizens_agent.watch.lifecycle import CLOSING, OPEN, Lifecycle
from citizens_agent.watch.ordering import Measures, ReadRequest
from citizens_agent.watch.polling import Polling
from citizens_agent.watch.said import CaseTalk
from citizens_agent.watch.state import WatchState

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_OWN_ID = "own-"


class CaseRunner:
    def __init__(
        self,
        state: WatchState,
        stored: StoredCase,
        life: Lifecycle,
        parameters: Mapping[str, object],
        labels: Mapping[str, object],
        loop: "AbstractEventLoop | None",
    ) -> None:
        self._state, self._life = state, life
        self.ledger = Ledger(state, stored, life, parameters, self._hear)
        self.said = CaseTalk(state)
        self.delivery = Delivery(state, self.ledger, labels, loop)
        self.polling = Polling(state, self.ledger, self.poll)
        self._ids = map(f"{_OWN_ID}{os.urandom(6).hex()}-{{}}".format, count())
        self._ordering, self._step = self.ledger.ordering, self.ledger.step

    def begin(self, call: WatchedCall) -> None:
        state, given = self._state, self.ledger.parameters
        call.id = call.id or next(self._ids)
        promise = call.promise = state.check_set.promise(
            call.tool, call.arguments, given and call.given(given)
        )
        if state.listeners:
            call.context = copy_context()
        state.health.note_call(call.tool)
        request = self._step(self._begin, call, promise)
        if request and request.facts:
            self._step(self._ordering.start, call.id, request, self._read(request))
            if self.delivery.due:
                self.delivery.deliver()
        if call.abandoned:
            self.abandon(call)

    def finish(
        self, call: WatchedCall, result: object, error_flag: bool | None, report: CallOutcome | None
    ) -> None:
        state, promise = self._state, call.promise
        call.id = call.id or next(self._ids)
        success = (report or state.check_set.report(call.tool, call.arguments, result, error_flag)).success
        if success is None:
            self.said.incomplete = True
            self._step(self._ordering.withdraw, call.id)
            return
        if promise is None or promise.needs_result:
            promise = call.whole_promise(state.check_set, self.ledger.parameters, result, success)
        facts = {} if promise.gap else promise.facts
        if promise is call.promise and call.id in self._ordering.calls and not self.ledger.takes_turns:
            request: ReadRequest | None = ReadRequest(
                facts, next(state.subjects.stamps)
            )  # nothing has changed
        else:
            request = self._step(self._stop, call, facts)
        if request:
            measures = self._read(request, needed=success)
            self._step(self._claim, call, promise, success, result, request, measures)
        if promise.gap and success:
            state.health.note_unchecked_success(call.tool, promise.gap)
        if self.delivery.due:
            self.delivery.deliver()

    def abandon(self, call: WatchedCall) -> None:
        call.abandoned = True
        self._step(self._drop, call)
        self.delivery.deliver()

    def tell(self, statements: list[Statement]) -> list[Statement]:
        """Return them as they went on record. This is the one place where the agent's words enter a route."""
        masked = self.said.masked(statements, self.ledger.parameters)
        told = self._step(lambda: [self._tell(statement) for statement in masked]) or []
        self.delivery.deliver()
        return told

    def close(self, *, done: bool, patient: bool) -> None:
        """Take no more calls. Of several processes that end one case, only the first claims the closure."""
        check_set, ledger = self._state.check_set, self.ledger
        first = self._step(self._close_to_calls)
        if not patient:
            return
        with self.polling.lock:
            if not (check_set.goal and first):
                self.poll(sweep=True)
                return
            done = done and not self.said.not_done
            goal = check_set.goal_promise(ledger.parameters, ledger.learnt.values)
            self.poll(sweep=True, goal=goal.facts if done and not goal.gap else {})
            self._step(self._ordering.close, done, goal)
            self.delivery.deliver()
        if done:
            self._state.health.note_gap("goal", goal.gap, "advice.goal")

    def poll(self, *, sweep: bool, goal: Facts | None = None) -> None:
        at = self.ledger.now()
        request = self._step(lambda: self._ordering.poll(sweep=sweep, goal=goal))
        if request and request.facts:
            self._step(self._ordering.tick, at, request, self._read(request, needed=bool(goal)))
            self.delivery.deliver()

    def release(self) -> None:
        """The case no longer counts for the others of its watch."""
        self.ledger.stored.let_go()
        with self.ledger.lock:
            self._ordering.release()
        self._state.remove(self.ledger.stored)

    def _read(self, request: ReadRequest, *, needed: bool = False) -> Measures:
        measures = measure(request.facts.items(), self._state.options.timeout)
        if self._state.health.broken.outages or str in map(type, measures.values()):
            self._state.health.note_readings(request.facts, measures, needed=needed)
        return measures

    # Each of these runs within a step.

    def _begin(self, call: WatchedCall, promise: Promise) -> ReadRequest | None:
        if self._life.phase is not OPEN or call.id in self.ledger.numbers:
            return None
        checks = self._state.check_set.tool(call.tool) if promise.needs_result else None
        unnamed = checks is not None and any(effect is Effect.REMOVES for _, effect in checks.effects)
        facts = {} if promise.gap else promise.facts
        request = self._ordering.begin(call.id, call.tool, facts, removes_unnamed=unnamed)
        if not request.facts:
            self._ordering.start(call.id, request, {})
        return request

    def _stop(self, call: WatchedCall, facts: Facts) -> ReadRequest | None:
        if call.id not in self._ordering.calls:
            call.number = self.ledger.numbers.get(call.id, 0)
            if call.number or call.abandoned or self._life.phase is not OPEN:
                return None
            self._ordering.begin(call.id, call.tool, {})  # this case did not see it begin
        return self._ordering.stop(call.id, facts)

    def _claim(
        self,
        call: WatchedCall,
        promise: Promise,
        success: bool,
        result: object,
        request: ReadRequest,
        measures: Measures,
    ) -> None:
        if call.id in self._ordering.calls:
            if call.context is not None:
                self.delivery.contexts[self._ordering.last_number + 1] = call.context
            self._ordering.claim(call.id, success, promise.gap, request, measures)
            call.promise = promise
            self._note_claimed(call, result)
            if success and self._state.check_set.goal:
                self.ledger.learnt.note_success(promise)

    def _drop(self, call: WatchedCall) -> None:
        if call.id in self._ordering.calls:
            self._ordering.drop(call.id)
            self._note_claimed(call, None)

    def _note_claimed(self, call: WatchedCall, result: object) -> None:
        call.number = self._ordering.last_number
        if not call.id.startswith(_OWN_ID):
            self.ledger.numbers[call.id] = call.number
        self.said.add_details(call, result)

    def _tell(self, statement: Statement) -> Statement:
        n = self._ordering.last_number + 1
        about = statement.about or (
            f"{self.ledger.stored.id}-{statement.calls[-1]}" if statement.calls else ""
        )
        statement = replace(statement, n=n, at=self.ledger.now(), about=about)
        if max(statement.calls, default=0) >= n:  # they are on record in another case
            statement = replace(statement, calls=(), details=(), gap=statement.gap or "earlier-part")
        self.ledger.tell(statement)
        return statement

    def _close_to_calls(self) -> bool:
        self._ordering.drop_all()
        return self._life.move(CLOSING)

    def _hear(self, event: Event, judgements: list[Judgement], own: bool) -> None:
        self.delivery.hear(event, judgements, own)
        if isinstance(event, Claim):
            if type(event) is Claim:
                self.said.add_call(event)
            self.polling.note_claim(event)
