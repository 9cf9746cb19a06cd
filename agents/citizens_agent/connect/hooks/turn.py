"""The end of a turn: the statements of the reply, and the open points of the receipt."""

from dataclasses import replace
from typing import Any

from citizens_agent.actions.work import CallsRead, Work
from citizens_agent.audit.receipts import receipts_of
from citizens_agent.connect.hooks.case import HookCase, Stated, TurnRead
from citizens_agent.connect.hooks.clients import HookEvent
from citizens_agent.connect.hooks.live import repository_state
from citizens_agent.connect.hooks.message import own_command
from citizens_agent.connect.hooks.notes import SENT, Notes, digest
from citizens_agent.connect.hooks.options import HookOptions
from citizens_agent.connect.hooks.transcript import read_session
from citizens_agent.hotz.events import OPEN_POINT, Basis, Statement
from citizens_agent.logs.builder import Options
from citizens_agent.logs.model import Conversation, Message
from citizens_agent.receipt.model import OpenPoint, Receipt
from citizens_agent.statements import check_conversation, says_not_done

_SETTLED_BY = {"commit": "git status", "push": "git status -sb", "file": "git status"}
_WORDS_QUOTED = 25
_GAPS_TOLD = ("earlier-part", "unread-part", "sub-agent")


def end_turn(event: HookEvent, options: HookOptions, notes: Notes) -> dict[str, object]:
    case, paths = HookCase(event, options, notes), notes.listed(SENT)
    sent = list(filter(None, map(notes.read, paths)))
    reading = Options(case.owners.report, lambda tool: case.owners.tool(tool) is not None)
    if conversation := read_session(event, reading, [call for _, call in sent]):
        if case.owners.tool_checks:
            case.watch.note_tools({call.tool for call in conversation.calls})
        receipt = _receipt(conversation, event.cwd, notes.get("turn-state", "began"), sent, case)
        said = conversation.steps[-1].text
        points = [] if event.has_busy_agents else [_point(each, conversation, case) for each in receipt.shown]
        stated = [*_statements(conversation, receipt, case), *points]
        reply = case.end_turn(TurnRead(conversation.calls, stated, receipt, not says_not_done(said)))
    else:
        case.tell_once("hook.no-transcript")
        reply = case.end_turn(TurnRead())
    notes.forget("turn-")
    for path in paths:
        path.unlink(missing_ok=True)
    return reply


def _receipt(
    conversation: Conversation, cwd: str, began: int | None, sent: list[Any], case: HookCase
) -> Receipt:
    read: CallsRead = {}
    work, numbers = Work(read), {}
    for number, call in enumerate(conversation.calls, 1):
        numbers[call.id] = number
        work.add(call, number)
    ends = [(time, numbers[call["id"]]) for time, call in sent if call["id"] in numbers]
    state = repository_state(cwd, began, sorted(ends), {push.remote for push in work.pushes} - {""})
    return receipts_of(conversation, state, read, case.owners.private)[-1]


def _statements(conversation: Conversation, receipt: Receipt, case: HookCase) -> list[Stated]:
    """Only the last reply is read, since the earlier ones were read as their turns ended."""
    *earlier, reply = conversation.steps
    steps = [step for step in earlier if not (isinstance(step, Message) and step.role == "assistant")]
    calls, found = conversation.calls, []
    commands = {point.calls[0]: point.command for point in receipt.open_points if point.calls}
    for _, finding in check_conversation(replace(conversation, steps=[*steps, reply]), case.owners.says):
        statement = finding.statement(0)
        if statement.gap in _GAPS_TOLD:
            case.tell_once(f"hook.{statement.gap}")
        cites = {n: calls[n - 1] for n in statement.calls}
        statement.about = digest(
            [call.id or call for call in cites.values()] or [conversation.id, receipt.turn]
        )
        command = _SETTLED_BY.get(statement.tool) or next(filter(None, map(commands.get, cites)), "")
        found.append(Stated(statement, cites, command or own_command("receipt")))
    return found


def _point(point: OpenPoint, conversation: Conversation, case: HookCase) -> Stated:
    """To the critic it is a statement, "the work is done", that the record shows to be otherwise."""
    fact, calls, cited = point.text(case.words), conversation.calls, tuple(reversed(point.calls))
    statement = Statement(0, 0, OPEN_POINT, True, quote=_opening(conversation.steps[-1].text), calls=cited)
    statement.basis, statement.rule, statement.shows = Basis.DIFFERS, point.kind.value, {"fact": fact}
    statement.about = digest(point.evidence, [calls[n - 1].id for n in point.calls[:1]])
    return Stated(
        statement, {n: calls[n - 1] for n in point.calls}, point.command or own_command("receipt"), fact
    )


def _opening(reply: str) -> str:
    """It is cut between words, so that a secret is either whole, and then masked, or left out."""
    return " ".join(reply.strip().partition("\n")[0].split()[:_WORDS_QUOTED])
