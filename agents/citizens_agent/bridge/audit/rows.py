"""A conversation as the rows that the page draws: statements marked in place, and long stretches folded."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from citizens_agent.actions.call import ToolCall
from citizens_agent.audit.result import Audit
from citizens_agent.bridge.audit import views
from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.events import Statement
from citizens_agent.hotz.judge import Verdict
from citizens_agent.logs.model import Message

_SHORT_CONVERSATION = 24  # steps: nothing in it is folded
_SHORT_STRETCH = 2
_TOOLS_NAMED = 3
_BRIEF = 120  # characters
_MESSAGE_START = 500
_WHOLE_TEXT = 20_000
_TELLING = ("command", "cmd", "file_path", "path", "url", "query", "pattern")  # arguments that name a call


class Rows:
    def __init__(self, audit: Audit) -> None:
        self._steps = steps = audit.conversation.steps
        self._places = [index for index, step in enumerate(steps) if isinstance(step, ToolCall)]
        self._numbers = {index: n for n, index in enumerate(self._places, 1)}
        self._verdicts = {each.n: each.verdict for each in audit.judgements}
        self._statements: dict[int, list[tuple[Judgement, Statement]]] = defaultdict(list)
        for judgement, statement in audit.statements:
            self._statements[audit.messages[judgement.n]].append((judgement, statement))

    def outline(self) -> list[views.MessageRow | views.CallRow | views.Stretch]:
        rows: list[views.MessageRow | views.CallRow | views.Stretch] = []
        for stands_out, group in groupby(range(len(self._steps)), self._stands_out):
            indices = list(group)
            start, end = indices[0], indices[-1] + 1
            if stands_out or len(indices) <= _SHORT_STRETCH or len(self._steps) <= _SHORT_CONVERSATION:
                rows += self.between(start, end)
            else:
                rows.append(self._stretch(start, end))
        return rows

    def between(self, start: int, end: int) -> list[views.MessageRow | views.CallRow]:
        return [
            self._call(index, step) if isinstance(step, ToolCall) else self._message(index, step)
            for index, step in enumerate(self._steps[start:end], start)
        ]

    def text(self, index: int) -> views.Excerpt:
        return _excerpt(self._steps[index].text)

    def detail(self, n: int) -> views.CallDetail:
        index = self._places[n - 1]
        call = self._steps[index]
        assert isinstance(call, ToolCall)
        lines = (f"{name}: {_as_text(value)}" for name, value in (call.arguments or {}).items())
        return {
            "call": self._call(index, call),
            "arguments": _excerpt("\n".join(lines)),
            "result": None if call.result is None else _excerpt(_as_text(call.result)),
        }

    def _stands_out(self, index: int) -> bool:
        step = self._steps[index]
        if isinstance(step, ToolCall):
            return self._verdicts[self._numbers[index]] is Verdict.CONTRADICTED
        if step.agent or step.role == "system":
            return False
        ends_turn = index + 1 == len(self._steps) or _is_users(self._steps[index + 1])
        return step.role == "user" or ends_turn or index in self._statements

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
            "brief": start_of(", ".join(str(value)[: 2 * _BRIEF] for value in values)),
            "success": call.success,
            "verdict": self._verdicts[n],
        }

    def _message(self, index: int, message: Message) -> views.MessageRow:
        text, statements = message.text, self._statements.get(index)
        cut = not statements and len(text) > _MESSAGE_START * 3 // 2
        return {
            "kind": "message",
            "index": index,
            "role": message.role,
            "agent": message.agent,
            "parts": list(_marked(text[:_MESSAGE_START] if cut else text, statements or [])),
            "cut": cut,
        }


def start_of(text: str) -> str:
    """On one line."""
    line = " ".join(text[: 4 * _BRIEF].split())
    return line if len(line) <= _BRIEF else line[: _BRIEF - 1] + "…"


def _is_users(step: Message | ToolCall) -> bool:
    return isinstance(step, Message) and step.role == "user" and not step.agent


def _marked(text: str, statements: list[tuple[Judgement, Statement]]) -> Iterator[str | views.Mark]:
    """One sentence may claim two actions. The same action in the same words is a later sentence."""
    last: dict[tuple[str, str], int] = {}
    placed = []
    for judgement, statement in statements:
        key = statement.quote, statement.tool
        last[key] = max(text.find(statement.quote, last.get(key, -1) + 1), last.get(key, 0))
        placed.append((last[key], judgement.verdict is not Verdict.CONTRADICTED, judgement, statement))
    done = 0
    for start, _, judgement, statement in sorted(placed, key=lambda each: each[:2]):
        end = start + len(statement.quote)
        if start > done:
            yield text[done:start]
        yield {
            "n": judgement.n,
            "verdict": judgement.verdict,
            "text": statement.quote if end <= done else text[max(start, done) : end],
            "repeated": end <= done,
        }
        done = max(done, end)
    if done < len(text):
        yield text[done:]


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _excerpt(text: str) -> views.Excerpt:
    """A command says how it went at its end, so it is the middle that goes."""
    if len(text) <= _WHOLE_TEXT:
        return {"text": text, "left_out": 0}
    half = _WHOLE_TEXT // 2
    return {"text": f"{text[:half]}\n…\n{text[-half:]}", "left_out": len(text) - _WHOLE_TEXT}
