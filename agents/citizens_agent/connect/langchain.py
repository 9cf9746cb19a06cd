"""LangGraph and LangChain: `agent = watched(agent, watch)`.

It listens through callbacks, since those reach every tool of every subgraph and sub-agent, hear of a run that
fails or pauses, and cannot change a result.
"""

# The extra may not be installed.
# mypy: allow-subclassing-any, disable-error-code="import-not-found"

from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import MethodType
from typing import Any, TypeVar, cast
from uuid import UUID
from weakref import WeakValueDictionary

from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.connect.agent_run import AgentRun, RunEnd, ToolResult, blocking, checked_watch
from citizens_agent.connect.arguments import as_received
from citizens_agent.connect.extras import needs_extra
from citizens_agent.support.problem import Problem
from citizens_agent.watch.background import running_loop
from citizens_agent.watch.call import WatchedCall
from citizens_agent.watch.live import Watch

with needs_extra("langchain"):
    from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
    from langchain_core.runnables import Runnable
    from langchain_core.tools import BaseTool
    from langgraph.callbacks import GraphCallbackHandler, GraphInterruptEvent
    from langgraph.errors import GraphBubbleUp
    from langgraph.prebuilt import ToolNode
    from langgraph.pregel import Pregel
    from langgraph.types import Command

__all__ = ["watched"]

Agent = TypeVar("Agent", bound="Runnable[Any, Any]")


def watched(agent: Agent, watch: Watch) -> Agent:
    """A copy of a compiled graph, or of what `create_agent` made, whose every run is a case of this watch."""
    checked_watch(watch)
    if not isinstance(agent, Runnable):
        raise Problem("not-a-graph", place="agent", kind=type(agent).__name__)
    listener = _listeners.setdefault(watch, _Listener(watch))
    if tools := list(_tools_of(agent)):
        watch.describe({tool.name: tool.description for tool in tools})
        listener.note_schemas(tools)
    copy: object = agent.with_config(callbacks=[listener])
    return cast("Agent", copy)


def _tools_of(graph: object) -> Iterator[BaseTool]:
    for node in graph.nodes.values() if isinstance(graph, Pregel) else ():
        if isinstance(node.bound, ToolNode):
            yield from node.bound.tools_by_name.values()
        for subgraph in node.subgraphs:
            yield from _tools_of(subgraph)


@dataclass(slots=True)
class _Tree:
    """A run, with the ids of all that LangChain has started under it."""

    run: AgentRun
    ids: list[UUID]  # the first is the root's
    calls: dict[UUID, WatchedCall] = field(default_factory=dict)
    paused: bool = False


def _sync_or_async(step: Callable[..., Coroutine[Any, Any, None]]) -> Any:
    """LangChain awaits a coroutine function on its loop. Without a loop it would start one for each event."""

    def blocked(self: object, *args: object, **kwargs: object) -> None:
        blocking(step(self, *args, **kwargs))

    return property(lambda self: MethodType(step if running_loop() else blocked, self))


class _Listener(GraphCallbackHandler):
    run_inline = True

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._trees: dict[UUID | None, _Tree] = {}
        self._properties: dict[tuple[str, str], dict[str, Any]] = {}  # by a tool's name and description

    def note_schemas(self, tools: Sequence[BaseTool]) -> None:
        """A callback is not told which tool it hears of, so two that look alike but differ get no schema."""
        for tool in tools:
            with suppress(Exception):  # such as an argument that JSON Schema cannot describe
                key, properties = (tool.name, tool.description), tool.args
                if self._properties.setdefault(key, properties) != properties:
                    self._properties[key] = {}

    def _join(self, run_id: UUID, parent_run_id: UUID | None) -> _Tree | None:
        if tree := self._trees.get(parent_run_id):
            tree.ids.append(run_id)
            self._trees[run_id] = tree
        return tree

    async def _chain_start(
        self, _: object, inputs: object, *, run_id: UUID, parent_run_id: UUID | None, **__: object
    ) -> None:
        if run_id not in self._trees and not self._join(run_id, parent_run_id):
            run = AgentRun(self._watch)
            run.open()
            with run.guard:
                run.note_request([*_messages(inputs)])
            self._trees[run_id] = _Tree(run, [run_id])

    async def _chain_end(self, output: object, *, run_id: UUID, **_: object) -> None:
        """`output` may be the exception that ended it."""
        tree = self._trees.get(run_id)
        if tree is None or tree.ids[0] != run_id:
            return
        for started in tree.ids:
            self._trees.pop(started, None)
        ending = None
        with tree.run.guard:
            if tree.paused or isinstance(output, GraphBubbleUp):
                ending = RunEnd(paused=True)
            elif not isinstance(output, BaseException):
                ending = RunEnd(_answer(output))
        await tree.run.end(ending)

    async def _model_start(
        self, _: object, prompts: list[list[BaseMessage]], *, parent_run_id: UUID | None, **__: object
    ) -> None:
        if tree := self._trees.get(parent_run_id):
            with tree.run.guard:
                for messages in prompts:
                    await tree.run.read_history(_results(messages), earlier_turns=_has_turns(messages))
                    if any(map(_acts_at_the_provider, messages)):
                        tree.run.recorder.note_unseen_work()

    async def _tool_start(
        self,
        tool: Mapping[str, str],
        _: str,
        *,
        run_id: UUID,
        parent_run_id: UUID | None,
        inputs: Mapping[str, object] | None = None,
        tool_call_id: str | None = None,
        **__: object,
    ) -> None:
        if run_id not in self._trees and (tree := self._join(run_id, parent_run_id)):
            name, description = tool["name"], tool.get("description", "")
            tree.run.declare({name: description})
            arguments = as_received(inputs or {}, self._properties.get((name, description), {}))
            tree.calls[run_id] = await tree.run.begin(tool_call_id or "", name, arguments)

    async def _tool_end(self, output: object, *, run_id: UUID, **_: object) -> None:
        """`output` may be the exception that it raised."""
        if (tree := self._trees.get(run_id)) and (call := tree.calls.pop(run_id, None)):
            with tree.run.guard:
                await tree.run.finish(call, *_outcome(output))

    async def _model_end(self, response: Any, *, parent_run_id: UUID | None, **_: object) -> None:
        if tree := self._trees.get(parent_run_id):
            replies = (getattr(choice, "message", None) for row in response.generations for choice in row)
            if any(map(_acts_at_the_provider, replies)):
                tree.run.recorder.note_unseen_work()

    on_chain_start = _sync_or_async(_chain_start)
    on_chain_end = on_chain_error = _sync_or_async(_chain_end)
    on_chat_model_start = _sync_or_async(_model_start)
    on_llm_end = _sync_or_async(_model_end)
    on_tool_start = _sync_or_async(_tool_start)
    on_tool_end = on_tool_error = _sync_or_async(_tool_end)

    def on_retriever_start(
        self, *_: object, run_id: UUID, parent_run_id: UUID | None = None, **__: object
    ) -> None:
        self._join(run_id, parent_run_id)

    def on_interrupt(self, event: GraphInterruptEvent) -> None:
        if tree := self._trees.get(event.run_id):
            tree.paused = True


# One for each watch, so that a watched graph inside another has each call checked once.
_listeners: WeakValueDictionary[Watch, _Listener] = WeakValueDictionary()


def _messages(state: object) -> Sequence[object]:
    found = state.get("messages") if isinstance(state, Mapping) else getattr(state, "messages", state)
    return found if isinstance(found, list | tuple) else [found]


def _answer(output: object) -> object:
    last = next(reversed(_messages(output)), None)
    if isinstance(last, AIMessage):
        return None if last.tool_calls else str(last.text)
    return output


def _outcome(output: object) -> tuple[object, CallOutcome | None]:
    if isinstance(output, GraphBubbleUp):  # a pause, or a jump to another graph
        return output, CallOutcome.UNKNOWN
    if isinstance(output, Command):
        replies = [message for message in _messages(output.update) if isinstance(message, ToolMessage)]
        output = replies[-1] if replies else None
    if not isinstance(output, ToolMessage):
        return output, None
    report = CallOutcome.FAILED if output.status == "error" else None
    if isinstance(output.artifact, Mapping) and "structured_content" in output.artifact:  # from MCP
        structured = output.artifact["structured_content"]
        return {"content": output.content, "structured_content": structured, "is_error": False}, report
    return output.content, report


def _results(messages: Sequence[BaseMessage]) -> Iterator[ToolResult]:
    calls: dict[str | None, tuple[str, Mapping[str, object]]] = {}
    answered = max((n for n, message in enumerate(messages) if isinstance(message, AIMessage)), default=0)
    for n, message in enumerate(messages):
        if isinstance(message, AIMessage):
            calls |= {call["id"]: (call["name"], call["args"]) for call in message.tool_calls}
        elif isinstance(message, ToolMessage):
            tool, arguments = calls.get(message.tool_call_id, (message.name or "", {}))
            yield ToolResult(message.tool_call_id, tool, arguments, message.status == "error", n > answered)


def _has_turns(messages: Sequence[BaseMessage]) -> bool:
    """Whether the user has written after the model."""
    first = next((n for n, message in enumerate(messages) if isinstance(message, AIMessage)), len(messages))
    return any(isinstance(message, HumanMessage) for message in messages[first:])


def _acts_at_the_provider(message: object) -> bool:
    blocks = message.content_blocks if isinstance(message, AIMessage) else ()
    return any(
        block["type"] == "server_tool_call" and block["name"] not in ("web_search", "file_search")
        for block in blocks
    )
