"""A conversation held against its own record and, given checks, against a registry."""

from collections.abc import Mapping
from math import inf
from types import MappingProxyType

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.work import CallsRead, Work
from citizens_agent.audit.claims import Track, claims
from citizens_agent.audit.receipts import receipts_of
from citizens_agent.audit.result import Audit, Report, judged_route
from citizens_agent.checks.facts import TIMEOUT, CheckSet, with_gaps
from citizens_agent.logs.builder import Options
from citizens_agent.logs.model import Conversation, Message
from citizens_agent.statements.checker import Reader
from citizens_agent.statements.conversation import check_conversation
from citizens_agent.statements.read.tone import says_not_done


def reading_options(checks: CheckSet | None) -> Options:
    """How to read a log that is to be audited with these checks."""
    if checks is None:
        return Options()
    return Options(checks.report, lambda tool: checks.tool(tool) is not None)


def audit(
    conversation: Conversation,
    checks: CheckSet | None = None,
    reader: Reader | None = None,
    given: Mapping[str, str] = MappingProxyType({}),
    timeout: float = TIMEOUT,
    track: Track = iter,
    saved: float = inf,
    rules_off: frozenset[str] = frozenset(),
) -> Audit:
    """`reader` finds the statements, by rules unless one is given. `given` are values for the checks.

    `saved` is when the log's file was last written, if that is known.
    """
    calls = conversation.calls
    says_done = not (checks and checks.goal and says_not_done(_closing_message(conversation)))
    checked = list(claims(calls, checks, given, says_done, timeout, track, saved)) if checks else []

    messages: dict[int, int] = {}
    cited: dict[int, ToolCall] = {}
    statements = []
    read: CallsRead = {}
    found = check_conversation(conversation, checks.says if checks else None, reader, Work(read))
    for n, (index, each) in enumerate(found.findings, (len(checked) or len(calls)) + 1):
        messages[n] = index
        cited |= {call: calls[call - 1] for call in each.calls}
        statements.append(each.statement(n))

    known = checks or CheckSet()
    unlisted = (tool for tool in dict.fromkeys(call.tool for call in calls) if not known.tool(tool))
    route = judged_route(with_gaps(known.listed, unlisted), [*checked, *statements], rules_off)
    spoken = sum(_is_to_the_user(step) for step in conversation.steps)
    return Audit(
        conversation,
        route,
        messages,
        cited,
        spoken,
        [] if checks else _reports(calls),
        receipts_of(conversation, read=read, private=known.private),
        skipped=found.skipped,
    )


def _reports(calls: list[ToolCall]) -> list[Report]:
    """Equal ones are one object."""
    shared: dict[Report, Report] = {}
    return [shared.setdefault(report := (call.tool, call.success), report) for call in calls]


def _closing_message(conversation: Conversation) -> str:
    """The agent's last message, if it made no call after that."""
    for step in reversed(conversation.steps):
        if isinstance(step, ToolCall):
            break
        if _is_to_the_user(step):
            return step.text
    return ""


def _is_to_the_user(step: Message | ToolCall) -> bool:
    return isinstance(step, Message) and step.role == "assistant" and not step.agent
