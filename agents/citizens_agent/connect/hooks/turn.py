"""The end of a turn: the statements of the reply, and the open points of the receipt."""

from dataclasses import replace

from citizens_agent.audit.audit import reading_options
from citizens_agent.connect.hooks.case import HookCase, Stated
from citizens_agent.connect.hooks.clients import HookEvent
from citizens_agent.connect.hooks.notes import SENT, Notes, digest
from citizens_agent.connect.hooks.options import HookOptions
from citizens_agent.connect.hooks.transcript import read_session
from citizens_agent.logs.model import Conversation, Message
from citizens_agent.statements import check_conversation, says_not_done

_SETTLED_BY = {"commit": "git status", "push": "git status -sb", "file": "git status"}


def end_turn(event: HookEvent, options: HookOptions, notes: Notes) -> dict[str, object]:
    case, sent = HookCase(event, options, notes), notes.listed(SENT)
    conversation = read_session(
        event, reading_options(case.owners), list(filter(None, map(notes.read, sent)))
    )
    stated = []
    if conversation is None:
        case.tell_once("hook.no-transcript")
    else:
        if case.owners.tool_checks:
            case.watch.note_tools({call.tool for call in conversation.calls})
        stated = [each for each in _statements(conversation, case) if notes.is_new(_identity(each))]
    reply = case.end_turn(stated, done=conversation is not None and not says_not_done(event.message))
    notes.forget("turn-")
    for path in sent:
        path.unlink(missing_ok=True)
    return reply


def _statements(conversation: Conversation, case: HookCase) -> list[Stated]:
    """Only the last reply is read, since the earlier ones were read as their turns ended."""
    *earlier, reply = conversation.steps
    steps = [step for step in earlier if not (isinstance(step, Message) and step.role == "assistant")]
    calls, found = conversation.calls, []
    for _, finding in check_conversation(replace(conversation, steps=[*steps, reply]), case.owners.says):
        statement = finding.statement(0)
        if statement.gap in ("earlier-part", "unread-part", "sub-agent"):
            case.tell_once(f"hook.{statement.gap}")
        cites = {n: calls[n - 1] for n in statement.calls}
        found.append(Stated(statement, cites, _SETTLED_BY.get(statement.tool, "")))
    return found


def _identity(stated: Stated) -> str:
    statement = stated.statement
    return digest(statement.quote, statement.tool, statement.basis, statement.gap, stated.cites)
