"""Conversations from spans, by the conventions of OpenTelemetry GenAI and of OpenInference.

A trace tells of one call up to three times: the model asks for it, a tool's span runs it, and each later
prompt repeats it. Two instrumentations may each tell all of that. Here they become one step.
"""

import ast
import json
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from typing import Any

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs.builder import Builder, Options
from citizens_agent.logs.formats.gemini import returned
from citizens_agent.logs.formats.message import read_message
from citizens_agent.logs.formats.spans import Span
from citizens_agent.logs.model import Conversation, Message, Step
from citizens_agent.logs.shapes import Record, as_object, as_text, first_of, objects, parsed

_NAMES = ("gen_ai.tool.name", "tool.name", "ai.toolCall.name", "traceloop.entity.name")
_ARGUMENTS = (
    *(
        "gen_ai.tool.call.arguments",
        "gcp.vertex.agent.tool_call_args",
        "ai.toolCall.args",
        "ai.toolCall.input",
    ),
    *("tool_arguments", "gen_ai.tool.input", "traceloop.entity.input", "input.value"),
)
_RESULTS = (
    *(
        "gen_ai.tool.call.result",
        "gcp.vertex.agent.tool_response",
        "ai.toolCall.result",
        "ai.toolCall.output",
    ),
    *("tool_response", "gen_ai.tool.output", "traceloop.entity.output", "output.value"),
)
_LONGEST_LITERAL = 100_000


def conversations(spans: list[Span], options: Options) -> Iterator[Conversation]:
    """One for each conversation or session that the spans name, and one for each other trace."""
    named = {
        span.trace: name
        for span in spans
        if (name := as_text(first_of(span.attributes, "gen_ai.conversation.id", "session.id")))
    }
    by_id = {(span.trace, span.id): span for span in spans}
    groups: dict[str, list[Span]] = defaultdict(list)
    for span in sorted(by_id.values(), key=_time):
        if span.attributes:
            groups[named.get(span.trace, span.trace)].append(span)
    for name, group in groups.items():
        trace = _Trace(options)
        for span in group:
            trace.read(span, _enclosing_tool(span, by_id))
        if trace.log.conversation.steps or trace.log.conversation.unread:
            trace.log.conversation.id = name
            yield trace.log.conversation


class _Trace:
    def __init__(self, options: Options) -> None:
        self.log = Builder(options)
        self._known: dict[tuple[object, ...], Step] = {}
        self._asked: dict[str, deque[ToolCall]] = defaultdict(deque)  # by the model, with no span yet
        self._ran: dict[str, deque[ToolCall]] = defaultdict(deque)  # by a span, and in no prompt yet

    def read(self, span: Span, outer: Span | None) -> None:
        self.log.place = span.id
        self.log.agent = _tool(outer) if outer else ""
        if not (tool := _tool(span)):
            self._model_span(span.attributes)
        elif tool != self.log.agent:  # or a second instrumentation tells of the same call
            self._tool_span(tool, span)

    def _tool_span(self, tool: str, span: Span) -> None:
        attributes, log = span.attributes, self.log
        arguments = _literal(first_of(attributes, *_ARGUMENTS))
        asked = self._asked[tool]
        if asked:
            call: ToolCall | None = next((each for each in asked if each.arguments == arguments), asked[0])
            self._asked[tool] = deque(each for each in asked if each is not call)
        elif call := log.call("otel", None, tool, "" if arguments is None else arguments):
            self._ran[tool].append(call)
        log.conversation.tools.setdefault(
            tool, as_text(first_of(attributes, "gen_ai.tool.description", "tool.description"))
        )
        result, failed = returned(parsed(first_of(attributes, *_RESULTS))), None
        fields = as_object(result)
        if fields.get("type") == "tool":  # a LangChain message
            fields = as_object(fields.get("data")) or fields
        if "tool_call_id" in fields or type(fields.get("content")) is list:
            result, failed = fields.get("content"), fields.get("isError") or fields.get("status") == "error"
        log.answer(call, result or span.error or result, span.error is not None or failed or None)

    def _model_span(self, attributes: Record) -> None:
        if attributes.get("openinference.span.kind", "LLM") != "LLM":
            return
        self.log.declare(parsed(attributes.get("gen_ai.tool.definitions")))
        self.log.declare(_numbered(attributes, "llm.request.functions."))
        self.log.declare([parsed(each.get("json_schema")) for each in _numbered(attributes, "llm.tools.")])
        prompt = Builder(self.log.options)
        prompt.agent = self.log.agent
        for message in _messages(attributes):
            read_message(message, as_text(message.get("role")) or "assistant", prompt)
        if prompt.conversation.unread:
            self.log.unread()
        times: Counter[tuple[object, ...]] = Counter()
        for step in prompt.conversation.steps:
            if isinstance(step, Message):
                if step.role == "system":
                    continue
                key: tuple[object, ...] = (step.agent, step.role, step.text.strip())
            else:
                key = (step.agent, step.tool, json.dumps(step.arguments, sort_keys=True))
            times[key] += 1
            self._merge((*key, times[key]), step)

    def _merge(self, key: tuple[object, ...], step: Step) -> None:
        conversation, known = self.log.conversation, self._known.get(key)
        if known is None and isinstance(step, ToolCall) and step.success is not None and self._ran[step.tool]:
            known = self._known[key] = self._ran[step.tool].popleft()
        if known is None:
            self._known[key] = step
            conversation.steps.append(step)
            if isinstance(step, ToolCall):
                conversation.formats[:] = ["otel"]
                if step.success is None:
                    self._asked[step.tool].append(step)
        elif isinstance(known, ToolCall) and isinstance(step, ToolCall):
            known.arguments = step.arguments if known.arguments is None else known.arguments
            if known.result is None and step.success is not None and known.success is not False:
                known.success, known.result = step.success, step.result


def _tool(span: Span) -> str:
    """The tool that a span runs, if it runs one."""
    attributes = span.attributes
    runs_tool = (
        attributes.get("gen_ai.operation.name", "gen_ai.tool.name" in attributes) in ("execute_tool", True)
        or attributes.get("openinference.span.kind") == "TOOL"
        or attributes.get("traceloop.span.kind") == "tool"
        or "ai.toolCall.name" in attributes
    )
    name = as_text(first_of(attributes, *_NAMES)) or span.name.removeprefix("execute_tool ")
    return name if runs_tool and name != "(merged tools)" else ""  # Google's ADK adds one for parallel calls


def _time(span: Span) -> str:
    """A span around a whole run holds its last answer, so it counts when it ends."""
    whole_run = span.attributes.get("gen_ai.operation.name") == "invoke_agent" or span.name in (
        "ai.generateText",
        "ai.streamText",
    )
    return span.end if whole_run else span.start


def _enclosing_tool(span: Span, by_id: dict[tuple[str, str], Span]) -> Span | None:
    for _ in range(100):  # parents may form a loop
        if not span.parent or (span.trace, span.parent) not in by_id:
            break
        span = by_id[span.trace, span.parent]
        if _tool(span):
            return span
    return None


def _messages(attributes: Record) -> list[Record]:
    """The prompt and then the answer, in whichever convention the span has them."""
    request = as_object(parsed(attributes.get("gcp.vertex.agent.llm_request")))
    response = as_object(parsed(attributes.get("gcp.vertex.agent.llm_response")))
    prompt = (
        objects(parsed(first_of(attributes, "gen_ai.input.messages", "ai.prompt.messages")))
        or _numbered(attributes, "llm.input_messages.")
        or _numbered(attributes, "gen_ai.prompt.")
        or objects(request.get("contents"))
    )
    answer = (
        objects(parsed(attributes.get("gen_ai.output.messages")))
        or _numbered(attributes, "llm.output_messages.")
        or _numbered(attributes, "gen_ai.completion.")
        or objects([response.get("content")])
        or [{"content": attributes.get("ai.response.text")}]
    )
    return [*prompt, *answer]


def _numbered(attributes: Record, prefix: str) -> list[Record]:
    """The list that keys such as `prefix.0.message.tool_calls.1.tool_call.id` spell out."""
    tree: Record = {}
    for key, value in attributes.items():
        if key.startswith(prefix):
            *path, last = key.removeprefix(prefix).split(".")
            node = tree
            for step in path:
                node = as_object(node.setdefault(step, {}))
            node[last] = value
    return objects(_unwrapped(tree or attributes.get(prefix[:-1])))


def _unwrapped(node: Any) -> Any:
    """Numbered keys become a list, and OpenInference's wrappers go."""
    if type(node) is dict and node and all(key.isdecimal() for key in node):
        node = [node[key] for key in sorted(node, key=lambda key: key.zfill(9))]
    if type(node) is list:
        return [_unwrapped(item) for item in node]
    if type(node) is not dict:
        return node
    if len(node) == 1 and (inner := first_of(node, "message", "message_content", "tool_call", "tool")):
        return _unwrapped(inner)
    return {"content" if key == "contents" else key: _unwrapped(item) for key, item in node.items()}


def _literal(text: Any) -> Any:
    """LangChain's instrumentation writes arguments as Python does, and a single one as bare text."""
    value = parsed(text)
    if type(value) is str and value.startswith("{'") and len(value) < _LONGEST_LITERAL:
        try:
            return json.loads(json.dumps(ast.literal_eval(value)))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            pass
    return {"input": value} if type(value) is str else value
