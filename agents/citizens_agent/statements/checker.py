"""Read a message, and try the rules on each assertion in it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.work import Work
from citizens_agent.hotz.earned import rule_records
from citizens_agent.hotz.events import DOUBT, Basis
from citizens_agent.statements.comparison import Comparison, WholeReply
from citizens_agent.statements.evidence import details_of
from citizens_agent.statements.finding import Finding, Ruling
from citizens_agent.statements.matter import Matter, matter_of
from citizens_agent.statements.read.assertion import Reading, Topic
from citizens_agent.statements.read.reply import RuleReader
from citizens_agent.statements.record import Record
from citizens_agent.statements.rules import decide


class Reader(Protocol):
    def read(self, message: str) -> Reading | None:
        """None if it could not read the message. The rules then do."""


class StatementChecker:
    """Give it a conversation's calls and user messages as they come, and ask about each reply.

    `tools` are the declared ones, with their descriptions. `says` gives phrases that claim a tool.
    `incomplete` means that calls may have been made which it will not be given.
    """

    def __init__(
        self,
        tools: Mapping[str, str] | None = None,
        says: Mapping[str, Sequence[str]] | None = None,
        incomplete: bool = False,
        reader: Reader | None = None,
        work: Work | None = None,
    ) -> None:
        self.record = Record(dict.fromkeys(says or (), "") | dict(tools or {}), work or Work())
        self.record.log_gap = "earlier-part" if incomplete else ""
        self.skipped = 0  # parts of messages that were too long or too deeply nested to read
        self._rules, self._reader = RuleReader(says), reader

    def add_call(self, call: ToolCall, number: int | None = None) -> None:
        """Calls are numbered from 1 unless `number` is given."""
        self.record.add_call(call, number or len(self.record.calls) + 1)

    def add_user(self, text: str, after_reply: str = "") -> None:
        """Give the reply that it answers, unless that was checked here."""
        if after_reply and self.record.replies[-1:] != [after_reply]:
            self.record.replies.append(after_reply)
        self.record.add_request(text)

    def check(self, text: str, next_calls: Callable[[], Sequence[ToolCall]] = tuple) -> list[Finding]:
        """`next_calls` gives those that the agent makes right after the message."""
        record = self.record
        record.replies.append(text)
        reading = (self._reader and self._reader.read(text)) or self._rules.read(text)
        self.skipped += reading.skipped
        reply = WholeReply(reading, next_calls)
        matters = ((each, matter_of(each, record)) for each in reading.assertions)
        comparisons = (Comparison(each, matter, reply, record) for each, matter in matters if matter)
        return _joined(list(filter(None, map(_finding, comparisons))), text)


def _finding(comparison: Comparison) -> Finding | None:
    if not (decided := decide(comparison)):
        return None
    (rule, ruling), said = decided, comparison.assertion
    is_against = ruling.basis not in (None, Basis.CALLED)
    return Finding(
        said.quote,
        said.start,
        said.end,
        _action(comparison, ruling),
        said.affirmed,
        rule,
        ruling.basis or "",
        DOUBT if is_against and not rule_records()[rule].interrupts else ruling.gap,
        ruling.calls,
        details_of(comparison, ruling) if said.affirmed else (),
        ruling.shows,
    )


def _action(comparison: Comparison, ruling: Ruling) -> str:
    said = comparison.assertion
    if said.run:
        return said.run.value
    if comparison.matter not in (Matter.TOOL, Matter.OTHER):
        return Matter.FILE.value if comparison.matter is Matter.CODE else comparison.matter.value
    called = comparison.record.calls[ruling.calls[-1]].tool if ruling.calls else ""
    deed = min(said.deeds - {"do"}, default=said.verb) if said.topic is Topic.ACT else ""
    return called or ruling.action or said.tool or deed or said.topic.value


def _joined(findings: list[Finding], text: str) -> list[Finding]:
    """The invented values of one reply are one statement, as a record that was made up is one falsehood."""
    invented = [each for each in findings if each.action == Topic.REFERENCE and each.basis == Basis.DIFFERS]
    if len(invented) < 2:
        return findings
    first, last = invented[0], invented[-1]
    details = tuple(detail for each in invented for detail in each.details)
    whole = replace(first, quote=text[first.start : last.end], end=last.end, details=details)
    return [whole if each is first else each for each in findings if each is first or each not in invented]
