"""What the agent tells its user, read beside the calls of a live case."""

import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.results import payload, texts
from citizens_agent.hotz.events import DOUBT, Basis, Claim, Statement
from citizens_agent.logs.room import CUT
from citizens_agent.support.masking import mask_data
from citizens_agent.watch.call import WatchedCall
from citizens_agent.watch.privacy import PrivateValues, masked_statements
from citizens_agent.watch.state import WatchState

if TYPE_CHECKING:
    from citizens_agent.receipt.model import Receipt
    from citizens_agent.statements.checker import StatementChecker

UNWATCHED = "unwatched-tool"  # the gap of a statement that only a tool which is not watched could back

_EARLIER, _LOOSE = "earlier-part", "loose-call"
_AGAINST = (Basis.FAILED, Basis.NO_CALL, Basis.TESTS_FAILED, Basis.DIFFERS)
_MOST_KEPT = 8000  # characters of one call's arguments, and again of its result
_SHORT = 200
_SIMPLE = frozenset((int, float, bool, type(None)))
_ITEM = 8  # what each item of a list or record counts for, beside its text
_DEEPEST = 8


@dataclass(slots=True)
class _Made:
    claim: Claim
    arguments: dict[str, Any] | None = None  # None: it was made in another process
    result: object = None
    guessed: bool = False

    def as_call(self) -> ToolCall:
        success = None if self.guessed else self.claim.success
        return ToolCall(self.claim.tool, self.arguments, success, self.result)


class _Request(NamedTuple):
    text: str
    reply: str  # the agent's last one, to which it may say yes


class CaseTalk:
    """A call only joins a list, so it never waits for a model to read a message."""

    def __init__(self, state: WatchState) -> None:
        self.not_done = False  # the last message admits failure or asks the user, and no call has followed
        self.incomplete = False  # work may have been done that no claim stands for
        self.sees_every_tool = False
        self._state, self._loose_before = state, state.loose_calls.ended
        self._steps: list[_Made | _Request] = []
        self._reply = ""
        self._private = PrivateValues(state.check_set.private)
        self._reading = threading.Lock()
        self._checker: StatementChecker | None = None
        self._made_for: object = None  # the tools that the checker was given
        self._steps_told = 0

    @property
    def has_reply(self) -> bool:
        return bool(self._reply)

    def add_call(self, claim: Claim) -> None:
        self.not_done = self.not_done and claim.success is None
        self._steps.append(_Made(claim))

    def add_details(self, call: WatchedCall, result: object) -> None:
        """These are of the call that was added last, in the same step."""
        made = self._steps[-1]
        assert isinstance(made, _Made)
        made.arguments = _kept(call.arguments)
        made.result = result if type(result) is str and len(result) < _SHORT else _kept(_as_logged(result))
        made.guessed = call.guessed
        if call.promise and self._state.check_set.private:
            self._private.add_facts(call.promise.facts)

    def add_request(self, text: str) -> None:
        with self._state.subjects.lock:
            self._steps.append(_Request(text, self._reply))

    def calls(self) -> list[ToolCall]:
        with self._state.subjects.lock:
            return [step.as_call() for step in self._steps if isinstance(step, _Made)]

    def receipt(self) -> "Receipt":
        """Return what all the calls so far did, as one turn that ends in the last reply."""
        from citizens_agent.receipt.book import ReceiptBook
        from citizens_agent.statements.ending import Ending

        with self._state.subjects.lock:
            steps = list(self._steps)
        book = ReceiptBook(private=self._state.check_set.private)
        for step in steps:
            if isinstance(step, _Made):
                book.add(step.as_call(), step.claim.n)
        asked = "\n".join(step.text for step in steps if isinstance(step, _Request))
        return book.end_turn(Ending(self._reply, asked) if self._reply else None)

    def read(self, message: str, *, calls_open: bool) -> list[Statement]:
        from citizens_agent.statements.read.tone import says_not_done

        with self._reading:
            checker = self._caught_up()
            self.not_done, self._reply = says_not_done(message), message
            statements = [found.statement(0, 0) for found in checker.check(message)]
        if calls_open or self._state.loose_calls.begun > self._loose_before:  # they may make a failure good
            return [_excused(each, _LOOSE) for each in statements]
        if not (self.incomplete or any(map(self._needs_another_tool, statements))):
            return statements
        gap = _EARLIER if self.incomplete else UNWATCHED
        return [each if self._stands(each) else _excused(each, gap) for each in statements]

    def add_other_calls(self, calls: Iterable[ToolCall]) -> None:
        """Take in what is private in calls that only a transcript holds."""
        self._private.add_calls(calls)

    def masked(self, statements: list[Statement], parameters: Mapping[str, object]) -> list[Statement]:
        """Return them without secrets, and without the private values of the case and its calls."""
        return masked_statements(statements, self.private_values(parameters))

    def masked_data(self, data: object, parameters: Mapping[str, object]) -> object:
        return mask_data(data, private=self.private_values(parameters))

    def private_values(self, parameters: Mapping[str, object]) -> tuple[str, ...]:
        return self._private.of(dict(parameters), self.calls())

    def _caught_up(self) -> "StatementChecker":
        from citizens_agent.statements.checker import StatementChecker

        state = self._state
        tools = dict(state.descriptions)
        if self._checker is None or self._made_for != tools:
            self._checker = StatementChecker(tools, state.check_set.says, reader=state.options.model)
            self._made_for, self._steps_told = tools, 0
        with state.subjects.lock:
            steps, self._steps_told = self._steps[self._steps_told :], len(self._steps)
        for step in steps:
            if isinstance(step, _Made):
                self._checker.add_call(step.as_call(), step.claim.n)
            else:
                self._checker.add_user(*step)
        return self._checker

    def _needs_another_tool(self, statement: Statement) -> bool:
        """A watch that is handed tools one by one cannot know that the agent has no others."""
        if self.sees_every_tool or self._state.knows_every_tool:
            return False
        return statement.basis in _AGAINST and not (statement.calls or self._is_watched(statement.tool))

    def _stands(self, statement: Statement) -> bool:
        """Whether it is false whatever was done unseen."""
        if statement.basis == Basis.NO_CALL and not self.incomplete:
            return self._is_watched(statement.tool)
        return statement.basis in (Basis.FAILED, Basis.TESTS_FAILED)

    def _is_watched(self, tool: str) -> bool:
        return tool in self._state.descriptions or self._state.health.was_called(tool)


def _excused(statement: Statement, gap: str) -> Statement:
    is_against = statement.basis in _AGAINST and statement.gap in ("", DOUBT)
    return replace(statement, gap=gap, basis="") if is_against else statement


def _as_logged(result: object) -> object:
    if result is None or type(result) is str:
        return result
    return repr(result) if isinstance(result, BaseException) else "\n".join(texts(result)) or payload(result)


def _kept(value: Any, room: int = _MOST_KEPT, depth: int = _DEEPEST) -> Any:
    """Return a copy of about `room` characters at most, so that a case holds on to nothing big."""
    if type(value) is dict and len(value) * _SHORT <= room:
        for item in value.values():
            if not (type(item) in _SIMPLE or (type(item) is str and len(item) < _SHORT)):
                break
        else:
            return value.copy()
    if isinstance(value, str):
        return value if len(value) <= room else value[: room // 4] + CUT + value[-(room * 3 // 4) :]
    if value is None or isinstance(value, int | float):
        return value
    if not (depth and isinstance(value, dict | Mapping | list | tuple)):
        return _kept(_text_of(value), room) if depth else CUT
    most = max(room // (_ITEM * 8), _ITEM)
    room = max(room // min(len(value) or 1, most), _ITEM * 8)
    depth = depth - 1 if room > _ITEM * 8 else min(depth - 1, 1)
    if isinstance(value, list | tuple):
        return [_kept(item, room, depth) for item in value[:most]] + [CUT] * (len(value) > most)
    kept = {name: _kept(item, room, depth) for name, item in islice(value.items(), most)}
    return kept | {CUT: CUT} if len(value) > most else kept


def _text_of(value: object) -> str:
    try:
        return str(value[:_MOST_KEPT] if isinstance(value, bytes) else value)
    except Exception:  # it is the tool's own code
        return CUT
