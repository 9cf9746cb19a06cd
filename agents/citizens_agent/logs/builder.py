"""A conversation while it is read. The readers say what they find, and this pairs results with calls."""

import json
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.outcome import CallOutcome, outcome_of
from citizens_agent.actions.results import payload
from citizens_agent.logs.background import Background
from citizens_agent.logs.beside import Beside
from citizens_agent.logs.model import Conversation, Message, Role
from citizens_agent.logs.packed import UNPACKED, pack_block
from citizens_agent.logs.room import SHORT, Room, ends_and_middle
from citizens_agent.logs.shapes import all_text, as_object, as_text, content_of, first_of, has_media, objects
from citizens_agent.logs.sub_agents import SubAgents
from citizens_agent.support import files
from citizens_agent.support.problem import Problem

_Part = TypeVar("_Part")

_HASHES_ARE_WIDE = sys.hash_info.width >= 64  # in the browser they are not, and would collide
_COMMANDS = frozenset(("command", "cmd", "chars"))
_KEPT_ARGUMENTS = _COMMANDS | {"input", "patch", "code", "script"}


def _report(tool: str, arguments: dict[str, Any], result: Any, error_flag: bool | None) -> CallOutcome:
    return outcome_of(result, error_flag=error_flag, tool=tool, arguments=arguments)


@dataclass(frozen=True, slots=True)
class Options:
    """What a checks file changes in how a log is read."""

    report: Callable[[str, dict[str, Any], Any, bool | None], CallOutcome] = _report  # the test of failure
    keeps_whole: Callable[[str], bool] = lambda _: False  # whether a tool's long texts are needed


class Builder:
    def __init__(self, options: Options, beside: Beside | None = None) -> None:
        self.options = options
        self.beside = beside or Beside()
        self.sub_agents = SubAgents()
        self.background = Background(self.keep, self.answer)
        self.conversation = Conversation()
        self.recognised = False
        self.has_begun = False  # whether the user or the agent has said or done anything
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
        self._room = Room()
        self._parts: dict[tuple[object, str], Any] = {}
        self._expected: dict[str, int] = {}  # each with the number of steps before the log told of it

    def first_time(self, kind: str, key: object) -> bool:
        """For logs that repeat themselves."""
        size, mark = len(self._met), (kind, str(key))
        self._met.add(hash(mark) if _HASHES_ARE_WIDE else mark)
        return len(self._met) > size

    def part(self, kind: Callable[["Builder"], _Part]) -> _Part:
        """A part of a reader that keeps state. Each agent of a conversation has its own."""
        if (key := (kind, self.agent)) not in self._parts:
            self._parts[key] = kind(self)
        return cast(_Part, self._parts[key])

    @contextmanager
    def speaking(self, agent: str) -> Iterator[None]:
        """What is read meanwhile is this agent's."""
        outer, self.agent = self.agent, agent
        try:
            yield
        finally:
            self.agent = outer

    def note(self, *, model: Any = None, project: Any = None, time: Any = None) -> None:
        """What a record tells of the whole conversation."""
        conversation = self.conversation
        if model and type(model) is str and not self.agent:
            conversation.model = model
        if not conversation.project and type(project) is str:
            conversation.project = project
        if time and type(time) is str:
            conversation.started = conversation.started or time
            conversation.ended = max(conversation.ended, time)

    def say(self, role: Role, text: str, *, user_ran: bool = False, sums_up: bool = False) -> None:
        self.recognised = True
        if text and not text.isspace():
            role = "system" if self.agent and role == "user" else role  # its task comes from another agent
            self.has_begun |= role != "system"
            if (role != "assistant" or self.agent) and not self._room.takes(text):
                text, self.conversation.unseen = ends_and_middle(text)[0], True
            self.conversation.steps.append(Message(role, text, self.agent, user_ran, sums_up))

    def say_prompt(self, prompt: Any) -> None:
        """A system prompt that stands beside the messages. A log may repeat it with each request."""
        if (text := all_text(prompt)) and self.first_time("prompt", text):
            recognised = self.recognised  # a prompt alone is no conversation
            self.say("system", text)
            self.recognised = recognised

    def call(self, kind: str, key: object, tool: Any, arguments: Any) -> ToolCall | None:
        """`kind` is the format, and `key` the id that the result will have, if any."""
        if type(tool) is not str or not tool:
            self.unread()
            return None
        self.recognised = self.has_begun = True
        call = ToolCall(tool, _arguments(arguments), agent=self.agent, id=as_text(key))
        for name, value in (given := call.arguments or {}).items():
            is_long = type(value) is str and len(value) > SHORT
            if is_long and name not in _KEPT_ARGUMENTS and not self.options.keeps_whole(tool):
                given[name] = value if self._room.takes(value) else ends_and_middle(value)[0]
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

    def made(self, kind: str, key: object, tool: str, arguments: Any, *answer: Any) -> None:
        """A call that comes with its result. `answer` is as for the method of that name."""
        self.call(kind, key, tool, arguments)
        self.answer(self.take(key, tool) if key else self._batch.pop()[0], *answer)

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
        self._gap()
        self.conversation.strays += 1
        return None

    def result(self, key: object, content: Any, failed: object = None, tool: Any = None) -> None:
        self.answer(self.take(key, tool), content, failed)

    def answer(self, call: ToolCall | None, content: Any, failed: object = None, status: Any = None) -> None:
        """`failed` is the log's own error flag, and `status` a command's exit status, where it has them."""
        if call:
            if type(status) is int:
                call.exit_status, failed = status, failed or status != 0
            result = content_of(content)
            self.conversation.unseen |= has_media(content)
            if type(content) is list and len(content) > 1 and type(items := payload(content)) is list:
                result = items  # one part for each item of a list
            flag = None if failed is None else bool(failed)
            call.success = self.options.report(call.tool, call.arguments or {}, result, flag).success
            self.keep(call, result)

    def keep(self, call: ToolCall | None, result: Any) -> None:
        """Keep a result, without taking it for success or failure. A long text is split, and JSON is not."""
        if not call:
            return
        call.result, call.middle = result, ""
        text = result if type(result) is str else json.dumps(result, ensure_ascii=False)
        if len(text) <= SHORT or self.options.keeps_whole(call.tool):
            return
        fits, is_command = self._room.takes(text), not _COMMANDS.isdisjoint(call.arguments or ())
        if not fits or is_command or not text.startswith(("{", "[")):
            call.result, middle = ends_and_middle(text, of_command=is_command)
            call.middle = middle if fits else ""
            self.conversation.unseen |= bool(middle) and not fits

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
        self._gap()
        self.conversation.unread.append(self.place)

    def damaged(self, place: str) -> None:
        self._gap()
        self.conversation.damaged.append(place)

    def miss_agent(self) -> None:
        self._gap()
        self.conversation.missing_agent = True

    def expect(self, names: Iterable[str]) -> None:
        """Tools or sub-agents that the log tells of. If it holds no step of one, some work is missing."""
        for name in names:
            self._expected.setdefault(name, len(self.conversation.steps))

    def finish(self) -> None:
        self.sub_agents.catch_up()
        if not self._expected:
            return
        conversation = self.conversation
        met = {call.tool for call in conversation.calls} | {step.agent for step in conversation.steps}
        if places := [place for name, place in self._expected.items() if name not in met]:
            self._gap()
            conversation.first_gap = min(conversation.first_gap, *places)
            conversation.missing_agent |= not conversation.missing_start

    def _gap(self) -> None:
        if not self.conversation.incomplete:
            self.conversation.first_gap = len(self.conversation.steps)


def _arguments(given: Any) -> dict[str, Any] | None:
    if given is None:
        return {}
    try:
        arguments = files.parse_json(given) if type(given) is str else given
    except Problem:
        return None
    return arguments if type(arguments) is dict else None
