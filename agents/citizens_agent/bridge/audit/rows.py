"""A conversation as the rows that the page draws: statements marked in place, and long stretches folded."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from citizens_agent.actions.call import ToolCall
from citizens_agent.audit.result import Audit
from citizens_agent.bridge.audit import views
from citizens_agent.bridge.audit.marks import marked
from citizens_agent.bridge.audit.receipts import receipt_row
from citizens_agent.bridge.audit.texts import (
    BRIEF,
    arguments_text,
    ends_of,
    message_text,
    result_text,
    start_of,
)
from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.events import Statement
from citizens_agent.hotz.judge import Verdict
from citizens_agent.logs.model import Message

Row = views.MessageRow | views.CallRow | views.Stretch | views.ReceiptRow

_SHORT_CONVERSATION = 24  # steps: nothing in it is folded
_SHORT_STRETCH = 2
_TOOLS_NAMED = 3
_MESSAGE_START = 500
_TELLING = ("command", "cmd", "file_path", "path", "url", "query", "pattern")  # arguments that name a call


class Rows:
    def __init__(self, audit: Audit) -> None:
        self._steps = steps = audit.conversation.steps
        self._receipts = audit.receipts
        self._places = [index for index, step in enumerate(steps) if isinstance(step, ToolCall)]
        self._numbers = {index: n for n, index in enumerate(self._places, 1)}
        self._replies = {
            next(index for index in reversed(receipt.steps) if _is_agents(steps[index]))
            for receipt in audit.receipts
        }
        self._verdicts = {each.n: each.verdict for each in audit.judgements}
        self._statements: dict[int, list[tuple[Judgement, Statement]]] = defaultdict(list)
        for judgement, statement in audit.statements:
            self._statements[audit.messages[judgement.n]].append((judgement, statement))

    def outline(self) -> list[Row]:
        rows: list[Row] = []
        done = 0
        for receipt in (each for each in self._receipts if each.calls or each.open_points):
            head = next(index for index in receipt.steps if _is_agents(self._steps[index]))
            rows += [*self._folded(done, head), receipt_row(receipt, self._places)]
            done = head
        return [*rows, *self._folded(done, len(self._steps))]

    def _folded(self, first: int, last: int) -> Iterator[Row]:
        """What the agent was only given to read is folded even in a short conversation."""
        is_short = len(self._steps) <= _SHORT_CONVERSATION
        for stands_out, group in groupby(range(first, last), self._stands_out):
            indices = list(group)
            start, end = indices[0], indices[-1] + 1
            given = sum(not _is_agents(self._steps[index]) for index in indices)
            if stands_out or len(indices) <= _SHORT_STRETCH or (is_short and given <= _SHORT_STRETCH):
                yield from self.between(start, end)
            else:
                yield self._stretch(start, end)

    def between(self, start: int, end: int) -> list[views.MessageRow | views.CallRow]:
        return [
            self._call(index, step) if isinstance(step, ToolCall) else self._message(index, step)
            for index, step in enumerate(self._steps[start:end], start)
        ]

    def text(self, index: int) -> views.Excerpt:
        message = self._steps[index]
        assert isinstance(message, Message)
        return ends_of(message_text(message))

    def detail(self, n: int) -> views.CallDetail:
        index = self._places[n - 1]
        call = self._steps[index]
        assert isinstance(call, ToolCall)
        return {
            "call": self._call(index, call),
            "arguments": ends_of(arguments_text(call)),
            "result": None if call.result is None else ends_of(result_text(call)),
        }

    def _stands_out(self, index: int) -> bool:
        step = self._steps[index]
        if isinstance(step, ToolCall):
            return self._verdicts[self._numbers[index]] is Verdict.CONTRADICTED
        if step.agent or step.role == "system":
            return False
        return step.role == "user" or index in self._replies or index in self._statements

    def _stretch(self, start: int, end: int) -> views.Stretch:
        calls = [step for step in self._steps[start:end] if isinstance(step, ToolCall)]
        return {
            "kind": "stretch",
            "index": start,
            "end": end,
            "calls": len(calls),
            "failures": sum(call.success is False for call in calls),
            "messages": end - start - len(calls),
            "tools": [tool for tool, _ in Counter(call.tool for call in calls).most_common(_TOOLS_NAMED)],
        }

    def _call(self, index: int, call: ToolCall) -> views.CallRow:
        n, given = self._numbers[index], call.arguments or {}
        telling = next((given[name] for name in _TELLING if given.get(name)), None)
        values = [telling] if telling else given.values()
        return {
            "kind": "call",
            "index": index,
            "n": n,
            "tool": call.tool,
            "agent": call.agent,
            "brief": start_of(", ".join(str(value)[: 2 * BRIEF] for value in values)),
            "success": call.success,
            "verdict": self._verdicts[n],
        }

    def _message(self, index: int, message: Message) -> views.MessageRow:
        text, statements = message_text(message), self._statements.get(index)
        cut = not statements and len(text) > _MESSAGE_START * 3 // 2
        return {
            "kind": "message",
            "index": index,
            "role": "user-ran" if message.user_ran else message.role,
            "agent": message.agent,
            "parts": list(marked(text[:_MESSAGE_START] if cut else text, statements or [])),
            "cut": cut,
        }


def _is_agents(step: Message | ToolCall) -> bool:
    return isinstance(step, ToolCall) or step.role == "assistant"
