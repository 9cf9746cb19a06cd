"""A text from outside the log, such as a pull request's description, as the agent's last reply."""

from collections.abc import Iterable, Sequence

from citizens_agent.logs.model import Conversation, Message


def with_said(conversations: Sequence[Conversation], texts: Iterable[str]) -> Conversation:
    """The texts may speak of any of the conversations, so these become one, in order of time."""
    whole, *later = sorted(conversations, key=lambda each: each.started)
    for each in later:
        if not whole.incomplete:
            whole.first_gap = len(whole.steps)
        whole.steps += each.steps
        whole.tools |= each.tools
        whole.formats += [name for name in each.formats if name not in whole.formats]
        whole.workspace |= each.workspace
        whole.unseen |= each.unseen
        whole.missing_start |= each.missing_start
        whole.missing_agent |= each.missing_agent
        whole.strays += each.strays
        whole.unread += each.unread
        whole.damaged += each.damaged
        whole.damaged_after += each.damaged_after
        whole.ended = max(whole.ended, each.ended)
    if whole.damaged_after:  # the texts come after those lines too
        whole.first_gap = whole.first_gap if whole.incomplete else len(whole.steps)
        whole.damaged, whole.damaged_after = whole.damaged + whole.damaged_after, []
    whole.steps += [Message("assistant", text, sums_up=True) for text in texts if text.strip()]
    return whole
