"""The end of a turn: the statements of the reply, and the open points of the receipt."""

import re
from dataclasses import replace
from functools import cached_property
from typing import Any

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.coding import command_line, read_call
from citizens_agent.actions.model import Push
from citizens_agent.actions.work import CallsRead, Work
from citizens_agent.audit.receipts import is_by, receipts_of
from citizens_agent.connect.hooks.case import HookCase, Stated, TurnRead
from citizens_agent.connect.hooks.clients import HookEvent
from citizens_agent.connect.hooks.live import repository_state
from citizens_agent.connect.hooks.message import own_command
from citizens_agent.connect.hooks.notes import SENT, Notes, digest
from citizens_agent.connect.hooks.options import HookOptions
from citizens_agent.connect.hooks.transcript import read_session, start_of_tail
from citizens_agent.hotz.events import OPEN_POINT, Basis, Statement
from citizens_agent.logs.builder import Options
from citizens_agent.logs.model import Conversation
from citizens_agent.receipt.model import OpenPoint, Receipt
from citizens_agent.statements.conversation import check_conversation
from citizens_agent.statements.read.tone import says_not_done

_SETTLED_BY = {"commit": "git status", "push": "git status -sb", "file": "git status"}
_GAPS_TOLD = ("earlier-part", "unread-part", "sub-agent")
_WORDS_QUOTED = 25


def end_turn(event: HookEvent, options: HookOptions, notes: Notes) -> dict[str, object]:
    """The end of a long transcript is read first, and all of it only if that leaves something open."""
    case, paths = HookCase(event, options, notes), notes.listed(SENT)
    sent, began = list(filter(None, map(notes.read, paths))), notes.get("turn-began", event.turn)
    reading = Options(case.owners.report, lambda tool: case.owners.tool(tool) is not None)
    turn = None
    for start in dict.fromkeys((start_of_tail(event), 0)):
        conversation = read_session(event, reading, [call for _, call in sent], start)
        turn = conversation and _Turn(conversation, event, case, sent, began)
        if turn and not turn.needs_earlier_part:
            break
    if turn is None:
        case.tell_once("hook.no-transcript")
    reply = case.end_turn(turn.read() if turn else TurnRead())
    notes.forget("turn-")
    for path in paths:
        path.unlink(missing_ok=True)
    return reply


class _Turn:
    """`sent` has the time and the note of each call that ended, and `began` the time of the turn's first."""

    def __init__(
        self, conversation: Conversation, event: HookEvent, case: HookCase, sent: list[Any], began: int | None
    ) -> None:
        self._conversation, self._event, self._case = conversation, event, case
        self._sent, self._began = sent, began
        self._calls, self._reply = conversation.calls, conversation.steps[-1].text
        self._actions: CallsRead = {}

    @property
    def needs_earlier_part(self) -> bool:
        if not any(is_by(step, "user") for step in self._conversation.steps):
            return True
        return any(
            each.gap in _GAPS_TOLD or not all(detail.found for detail in each.details)
            for each in self._statements
        )

    def read(self) -> TurnRead:
        if self._case.owners.tool_checks:
            self._case.watch.note_tools({call.tool for call in self._calls})
        for gap in {each.gap for each in self._statements}.intersection(_GAPS_TOLD):
            self._case.tell_once(f"hook.{gap}")
        points = [] if self._event.has_busy_agents else self._receipt.shown
        stated = [*map(self._with_evidence, self._statements), *map(self._as_statement, points)]
        return TurnRead(
            self._calls_with_secrets(stated), stated, self._receipt, not says_not_done(self._reply)
        )

    @cached_property
    def _statements(self) -> list[Statement]:
        """Only the last reply is read, since the earlier ones were read as their turns ended."""
        last = len(self._conversation.steps) - 1
        found = check_conversation(
            self._conversation, self._case.owners.says, None, Work(self._actions), last
        )
        if found.skipped:
            self._case.tell_once("hook.skipped")
        return [finding.statement(0) for _, finding in found.findings]

    @cached_property
    def _receipt(self) -> Receipt:
        numbers = {call.id: number for number, call in enumerate(self._calls, 1)}
        ends = sorted((time, numbers[call["id"]]) for time, call in self._sent if call["id"] in numbers)
        pushing = (call for call in self._calls if "push" in command_line(call))
        remotes = {each.remote for call in pushing for each in read_call(call, 0) if isinstance(each, Push)}
        state = repository_state(self._event.cwd, self._began, ends, remotes - {""})
        return receipts_of(self._conversation, state, self._actions, self._case.owners.private)[-1]

    def _with_evidence(self, statement: Statement) -> Stated:
        cites = {n: self._calls[n - 1] for n in statement.calls}
        about: object = [call.id or call for call in cites.values()] or (
            self._event.session,
            self._last_request,
        )
        commands = (point.command for point in self._receipt.open_points if cites.keys() & point.calls[:1])
        command = _SETTLED_BY.get(statement.tool) or next(filter(None, commands), own_command("receipt"))
        return Stated(replace(statement, about=digest(about)), cites, command)

    def _as_statement(self, point: OpenPoint) -> Stated:
        """To the critic, an open point is the statement "it is done", which the record does not bear out."""
        cites, fact = {n: self._calls[n - 1] for n in point.calls}, point.text(self._case.words)
        # It is cut between words, so that a secret is either whole, and then masked, or left out.
        quote = " ".join(self._reply.strip().partition("\n")[0].split()[:_WORDS_QUOTED])
        statement = Statement(
            0, 0, OPEN_POINT, True, quote=quote, calls=point.calls[::-1], basis=Basis.DIFFERS
        )
        statement.rule, statement.shows = point.kind.value, {"fact": fact}
        statement.about = digest(point.evidence, [cites[n].id for n in point.calls[:1]])
        return Stated(statement, cites, point.command or own_command("receipt"), fact)

    @property
    def _last_request(self) -> list[str]:
        return [step.text for step in self._conversation.steps if is_by(step, "user")][-1:]

    def _calls_with_secrets(self, stated: list[Stated]) -> list[ToolCall]:
        """Searching every output for secrets is slow, so only those are given that a quote may repeat."""
        words = {word for each in stated for word in re.findall(r"\w+", each.statement.quote)}
        odd = [word for word in words if len(word) > 3 and not word.isalpha()]
        return [
            call
            for call in self._calls
            if self._case.owners.tool(call.tool)
            or any(word in call.text or word in str(call.arguments) for word in odd)
        ]
