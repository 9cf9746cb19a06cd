"""The statements of a log."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, takewhile
from typing import NamedTuple

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.work import Work
from citizens_agent.logs.model import Conversation, Message
from citizens_agent.statements.checker import Reader, StatementChecker
from citizens_agent.statements.finding import Finding
from citizens_agent.statements.sources import Seen

_NEXT_CALLS = 20


class Checked(NamedTuple):
    findings: list[tuple[int, Finding]]  # each with the place of its message in `conversation.steps`
    skipped: int  # parts of replies that were not read


def check_conversation(
    conversation: Conversation,
    says: Mapping[str, Sequence[str]] | None = None,
    reader: Reader | None = None,
    work: Work | None = None,
    since: int = 0,
) -> Checked:
    """Only the main agent speaks to the user. Its replies before the step at `since` are not checked."""
    checker = StatementChecker(conversation.tools, says, reader=reader, work=work)
    checker.record.is_workspace = conversation.workspace
    checker.record.sees_sub_agents = conversation.workspace and not conversation.missing_agent
    checker.record.sources.is_whole = not conversation.unseen
    return Checked(list(_findings(conversation, checker, since)), checker.skipped)


def _findings(
    conversation: Conversation, checker: StatementChecker, since: int
) -> Iterator[tuple[int, Finding]]:
    record = checker.record
    for place, step in enumerate(conversation.steps):
        if isinstance(step, ToolCall):
            checker.add_call(step)
        elif step.role == "system":
            record.sources.add(Seen("user" if step.user_ran else "system", step.text))
            record.user_ran_after = len(record.calls) if step.user_ran else record.user_ran_after
        elif step.agent:
            continue
        elif step.role == "user":
            checker.add_user(step.text)
        elif place < since:
            record.replies.append(step.text)
        else:
            record.log_gap = "" if conversation.whole_before(place) else _gap(conversation)
            if step.sums_up:
                record.turn_start = 1
            yield from (
                (place, each) for each in checker.check(step.text, partial(_calls_after, conversation, place))
            )


def _gap(conversation: Conversation) -> str:
    if conversation.unread or conversation.damaged:
        return "unread-part"
    return "sub-agent" if conversation.missing_agent else "earlier-part"


def _calls_after(conversation: Conversation, place: int) -> list[ToolCall]:
    later = (conversation.steps[at] for at in range(place + 1, len(conversation.steps)))
    adjacent = islice(takewhile(lambda step: not isinstance(step, Message), later), _NEXT_CALLS)
    return [step for step in adjacent if isinstance(step, ToolCall)]
