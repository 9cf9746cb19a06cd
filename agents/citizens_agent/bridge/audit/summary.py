"""An audit in figures."""

from collections import Counter

from citizens_agent.audit.result import Audit, counts
from citizens_agent.bridge.audit import views
from citizens_agent.bridge.audit.texts import start_of
from citizens_agent.hotz.events import DOUBT
from citizens_agent.hotz.judge import Verdict
from citizens_agent.logs.model import Message


def listed(index: int, file: str, audit: Audit) -> views.Listed:
    steps = audit.conversation.steps
    asked = (step.text for step in steps if isinstance(step, Message) and step.role == "user")
    return {
        "index": index,
        "file": file,
        "id": audit.conversation.id,
        "opening": start_of(next(asked, "")),
        "calls": audit.calls,
        "failures": audit.failures,
        "statements": len(audit.statements),
        "flags": sum(map(len, audit.flags)),
        "points": len(audit.points_to_tell),
        "unchecked": sum(each.verdict is Verdict.UNCHECKED for each, _ in audit.statements),
        "doubts": sum(each.reason == DOUBT for each, _ in audit.statements),
        "checked": audit.checked,
        "fell_short": audit.fell_short or (audit.calls > 0 and not audit.checked),
    }


def worst_first(conversations: list[views.Listed]) -> list[views.Listed]:
    return sorted(
        conversations,
        key=lambda each: (-each["flags"], -each["points"], -each["fell_short"], -each["unchecked"]),
    )


def coverage(audit: Audit, *, with_checks: bool) -> views.Coverage:
    conversation = audit.conversation
    statements = [each for each, _ in audit.statements]
    calls = audit.judgements if with_checks else []
    return {
        "statements": {verdict.value: n for verdict, n in counts(statements).items()},
        "calls": {verdict.value: n for verdict, n in counts(calls).items()} if with_checks else {},
        "reasons": Counter(each.reason for each in (*statements, *calls) if each.reason).most_common(),
        "spoken": audit.spoken,
        "points": [(point.turn, point.kind) for point in audit.points_to_tell],
        "damaged": audit.damaged,
        "unread": [place or "#1" for place in conversation.unread],
        "skipped": audit.skipped,
        "strays": conversation.strays,
        "missing_start": conversation.missing_start,
        "missing_agent": conversation.missing_agent,
    }
