"""A log's conversation cut into turns, each with its receipt."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.work import CallsRead
from citizens_agent.logs.model import Conversation, Message, Step
from citizens_agent.receipt.book import ReceiptBook
from citizens_agent.receipt.model import Receipt, RepositoryState
from citizens_agent.statements.ending import Ending


def receipts_of(
    conversation: Conversation,
    repository: RepositoryState | None = None,
    read: CallsRead | None = None,
    private: Collection[str] = (),
) -> list[Receipt]:
    """`repository` is what git says now, so it bears on the last turn alone."""
    steps, receipts = conversation.steps, []
    book = ReceiptBook(read, conversation.missing_agent, private)
    for turn in _turns(steps):
        own = steps[turn.start : turn.stop]
        for step in own:
            if isinstance(step, ToolCall):
                book.add(step)
            elif step.user_ran:
                book.add_users_command()
        reply = _reply(own)
        ending = Ending(reply, request_of(own)) if reply else None
        receipt = book.end_turn(ending, repository if turn.stop == len(steps) else None)
        receipts.append(replace(receipt, steps=turn))
    return receipts


def request_of(steps: Sequence[Step]) -> str:
    """What the user said in these steps."""
    return "\n".join(step.text for step in steps if is_by(step, "user"))


def _turns(steps: Sequence[Step]) -> Iterator[range]:
    """A user's message starts a turn if the agent has done or said anything since the last."""
    start, has_acted = 0, False
    for at, step in enumerate(steps):
        if isinstance(step, ToolCall) or is_by(step, "assistant"):
            has_acted = True
        elif has_acted and is_by(step, "user"):
            yield range(start, at)
            start, has_acted = at, False
    if has_acted:
        yield range(start, len(steps))


def _reply(steps: Sequence[Step]) -> str:
    """What the agent said after its own last call."""
    said: list[str] = []
    for step in reversed(steps):
        if isinstance(step, ToolCall):
            if not step.agent:
                break
        elif is_by(step, "assistant"):
            said.append(step.text)
    return "\n".join(reversed(said))


def is_by(step: Step, role: str) -> bool:
    """Whether it is a message of that role, and not a sub-agent's."""
    return isinstance(step, Message) and step.role == role and not step.agent
