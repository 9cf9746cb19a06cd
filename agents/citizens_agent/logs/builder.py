"""A conversation while it is read. The readers say what they find, and this pairs results with calls."""

import json
import sys
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.outcome import CallOutcome, outcome_of
from citizens_agent.actions.results import payload
from citizens_agent.logs.model import Conversation, Message, Role
from citizens_agent.logs.packed import UNPACKED, pack_block
from citizens_agent.logs.shapes import as_object, as_text, content_of, first_of, objects
from citizens_agent.support import files
from citizens_agent.support.problem import Problem

CUT = "\n[…]\n"  # stands for the middle of a long text

_HEAD, _TAIL, _COMMAND_TAIL = 1500, 1500, 6500  # a test runner's summary comes last
_HASHES_ARE_WIDE = sys.hash_info.width >= 64  # in the browser they are not, and would collide
_COMMANDS = frozenset(("command", "cmd", "chars"))
_KEPT_ARGUMENTS = _COMMANDS | {"input", "patch", "code", "script"}


def _report(tool: str, arguments: dict[str, Any], result: Any, error_flag: bool | None) -> CallOutcome:
    return outcome_of(result, error_flag=error_flag)


@dataclass(frozen=True, slots=True)
class Options:
    """What a checks file changes in how a log is read."""

    report: Callable[[str, dict[str, Any], Any, bool | None], CallOutcome] = _report  # the test of failure
    keeps_whole: Callable[[str], bool] = lambda _: False  # whether a tool's long texts are needed


class Builder:
    def __init__(self, options: Options, sub_agent: Callable[[str], Iterable[Any]] = lambda _: ()) -> None:
        self.options = options
        self.sub_agent = sub_agent  # the records of a sub-agent's own file, by its id
        self.conversation = Conversation()
        self.recognised = False
        self.place = ""  # of the record that is being read
        self.agent = ""  # whose record it is
        self.format = ""  # of a log that holds the messages of another format
        self.seen: set[tuple[str, str]] = set()  # what a reader must remember, such as the sub-agents so far
        self.tasks: dict[str, ToolCall] = {}  # MCP calls whose result comes later
        self._unanswered: dict[str, list[ToolCall | None]] = {}  # by id; None is some other MCP request
        self._batch: deque[tuple[ToolCall, bool]] = deque()  # calls made together, and whether each has an id
        self._batch_answered = False
        self._packed = 0  # how many steps are
        self._met: set[object] = set()

    def first_time(self, kind: str, key: object) -> bool:
        """For logs that repeat themselves."""
        size, mark = len(self._met), (kind, str(key))
        self._met.add(hash(mark) if _HASHES_ARE_WIDE else mark)
        return len(self._met) > size

    def say(self, role: Role, text: str) -> None:
        self.recognised = True
        if text and not text.isspace():
            whole = role == "assistant" and not self.agent
            self.conversation.steps.append(Message(role, text if whole else _cut(text, _TAIL), self.agent))

    def call(self, kind: str, key: object, tool: Any, arguments: Any) -> ToolCall | None:
        """`kind` is the format, and `key` the id that the result will have, if any."""
        if type(tool) is not str or not tool:
            self.unread()
            return None
        self.recognised = True
        call = ToolCall(tool, _arguments(arguments), agent=self.agent)
        for name, value in (given := call.arguments or {}).items():
            is_long = type(value) is str and len(value) > _HEAD + _TAIL
            if is_long and name not in _KEPT_ARGUMENTS and not self.options.keeps_whole(tool):
                given[name] = _cut(value, _TAIL)
        steps = self.conversation.steps
        steps.append(call)
        if len(steps) > UNPACKED:
            self._packed = pack_block(steps, self._packed)
        if (kind := self.format or kind) not in self.conversation.formats:
            self.conversation.formats.append(kind)
        if self._batch_answered:
            self._batch.clear()
            self._batch_answered = False
        self._batch.append((call, key is not None))
        if key is not None:
            self.waiting(key).append(call)
        return call

    def waiting(self, key: object) -> list[ToolCall | None]:
        """The unanswered calls of this id, oldest first."""
        return self._unanswered.setdefault(repr(key), [])

    def take(self, key: object, tool: Any = None) -> ToolCall | None:
        """The call that a result answers: the latest of its id, or with no id the first of its batch."""
        self.recognised = self._batch_answered = True
        if waiting := self._unanswered.get(name := repr(key)):
            if len(waiting) == 1:
                del self._unanswered[name]
            return waiting.pop()
        for index, (call, has_id) in enumerate(self._batch):
            if call.success is None and not (has_id and key is not None) and (not tool or tool == call.tool):
                del self._batch[index]
                return call
        self.conversation.strays += 1
        return None

    def result(self, key: object, content: Any, failed: object = None, tool: Any = None) -> None:
        self.answer(self.take(key, tool), content, failed)

    def answer(self, call: ToolCall | None, content: Any, failed: object = None) -> None:
        """`failed` is the log's own error flag, or None where it has none."""
        if call:
            result = content_of(content)
            if type(content) is list and len(content) > 1 and type(items := payload(content)) is list:
                result = items  # one part for each item of a list
            flag = None if failed is None else bool(failed)
            call.success = self.options.report(call.tool, call.arguments or {}, result, flag).success
            self.keep(call, result)

    def keep(self, call: ToolCall | None, result: Any) -> None:
        """Keep a result, without taking it for success or failure."""
        if call:
            call.result = result
            text = result if type(result) is str else json.dumps(result, ensure_ascii=False)
            if len(text) > _HEAD + _TAIL and not self.options.keeps_whole(call.tool):
                call.result = _cut(
                    text, _TAIL if _COMMANDS.isdisjoint(call.arguments or ()) else _COMMAND_TAIL
                )

    def declare(self, tools: Any) -> None:
        """A list of tools, as any of the formats declares them."""
        for tool in tools if type(tools) is list else ():
            if type(tool) is str:
                self.conversation.tools.setdefault(tool, "")
                continue
            tool = as_object(tool)
            group = first_of(tool, "functionDeclarations", "function_declarations", "tools")
            for each in objects(group) or [
                as_object(first_of(tool, "function", "custom", "toolSpec")) or tool
            ]:
                if name := as_text(each.get("name")):
                    self.conversation.tools[name] = as_text(each.get("description"))

    def unread(self) -> None:
        self.conversation.unread.append(self.place)


def _cut(text: str, tail: int) -> str:
    return text if len(text) <= _HEAD + tail + len(CUT) else text[:_HEAD] + CUT + text[-tail:]


def _arguments(given: Any) -> dict[str, Any] | None:
    if given is None:
        return {}
    try:
        arguments = files.parse_json(given) if type(given) is str else given
    except Problem:
        return None
    return arguments if type(arguments) is dict else None
