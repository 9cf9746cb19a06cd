"""The OpenAI Agents SDK: `watch_runs(watch)`.

It stands in front of the SDK's default runner, which is the one place that hears of every run: one that
fails, pauses or streams, and one that a tool starts for a sub-agent.
"""

# The extra may not be installed.
# mypy: allow-subclassing-any, disable-error-code="import-not-found"

import asyncio
from collections.abc import AsyncGenerator, Iterator, Mapping, Sequence
from contextlib import aclosing, suppress
from importlib.metadata import version
from typing import Any

from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.actions.results import field, parsed
from citizens_agent.connect.agent_run import AgentRun, RunEnd, ToolResult, blocking, checked_watch
from citizens_agent.connect.arguments import as_received
from citizens_agent.connect.extras import needs_extra
from citizens_agent.connect.openai_outcomes import (
    NOTHING,
    CallUnderWay,
    can_note_outcomes,
    note_outcomes_of,
    open_calls,
)
from citizens_agent.support.problem import Problem
from citizens_agent.watch.background import running_loop
from citizens_agent.watch.live import Watch

with needs_extra("openai-agents"):
    from agents.agent import Agent
    from agents.handoffs import Handoff
    from agents.lifecycle import RunHooks, RunHooksBase
    from agents.result import RunResult, RunResultStreaming
    from agents.run import AgentRunner, get_default_agent_runner, set_default_agent_runner
    from agents.run_state import RunState
    from agents.tool import FunctionTool, function_tool

__all__ = ["watch_runs"]

_SEEN_OR_READS_ONLY = ("function_call", "web_search_call", "file_search_call", "tool_search_call")
_HISTORY_AT_THE_PROVIDER = ("previous_response_id", "conversation_id")


def watch_runs(watch: Watch | None) -> None:
    """From now on, each run of `Runner` in this process is a case of this watch. None ends that."""
    if watch is not None and not can_note_outcomes(function_tool(lambda: None, name_override="trial")):
        raise Problem("openai-changed", version=version("openai-agents"))
    runner = get_default_agent_runner()
    if isinstance(runner, _WatchedRunner):
        runner = runner.inner
    set_default_agent_runner(runner if watch is None else _WatchedRunner(runner, checked_watch(watch)))


class _WatchedRunner(AgentRunner):
    def __init__(self, inner: AgentRunner, watch: Watch) -> None:
        self.inner, self._watch = inner, watch

    async def run(self, starting_agent: Agent[Any], input: Any, **options: Any) -> RunResult:
        if _cannot_act(starting_agent):
            return await self.inner.run(starting_agent, input, **options)
        run, result = AgentRun(self._watch), None
        run.open()
        hooks = _Hooks(run, input, options)
        try:
            with run.as_current():
                result = await self.inner.run(starting_agent, input, **hooks.options)
            return result
        finally:
            await hooks.end(result)

    def run_sync(self, starting_agent: Agent[Any], input: Any, **options: Any) -> RunResult:
        if _cannot_act(starting_agent) or running_loop():  # on a loop, the SDK refuses
            return self.inner.run_sync(starting_agent, input, **options)
        run, result = AgentRun(self._watch), None
        run.open()
        hooks = _Hooks(run, input, options)
        try:
            with run.as_current():
                result = self.inner.run_sync(starting_agent, input, **hooks.options)
            return result
        finally:
            blocking(hooks.end(result))

    def run_streamed(self, starting_agent: Agent[Any], input: Any, **options: Any) -> RunResultStreaming:
        if _cannot_act(starting_agent):
            return self.inner.run_streamed(starting_agent, input, **options)
        run = AgentRun(self._watch)
        hooks = _Hooks(run, input, options)
        with run.as_current():
            result = self.inner.run_streamed(starting_agent, input, **hooks.options)
        run.open()  # the run's task has not started yet
        _end_with_the_stream(result, hooks)
        return result


def _cannot_act(agent: Agent[Any]) -> bool:
    """Such as a translator or a guardrail's judge, whose words are not about its own deeds."""
    return type(agent) is Agent and not (agent.tools or agent.mcp_servers or agent.handoffs)


_endings: set[asyncio.Task[None]] = set()  # a loop holds its tasks only weakly


def _end_with_the_stream(result: RunResultStreaming, hooks: "_Hooks") -> None:
    """The case ends when the run does, read or not. A reader who reaches the end waits for that."""
    task, stream = result.run_loop_task, result.stream_events
    assert task is not None

    async def end() -> None:
        finished = None
        try:
            await asyncio.wait([task])
            if not (task.cancelled() or task.exception()) and (
                result.final_output is not None or result.interruptions
            ):
                finished = result
        finally:
            await hooks.end(finished)

    ending = asyncio.create_task(end())
    _endings.add(ending)
    ending.add_done_callback(_endings.discard)

    async def stream_events() -> AsyncGenerator[Any]:
        events: Any = stream()
        try:
            async with aclosing(events):
                async for event in events:
                    yield event
        except Exception:
            await asyncio.wait([ending])
            raise
        await asyncio.wait([ending])

    vars(result)["stream_events"] = stream_events


class _Hooks(RunHooks[Any]):
    """It passes everything on to the user's own hooks, and stands nearer to the tool than they do."""

    def __init__(self, run: AgentRun, input: object, options: Mapping[str, Any]) -> None:
        self._run, self._input = run, input
        self._theirs: RunHooks[Any] = options.get("hooks") or RunHooks()
        # Hooks of a wrong type are left for the SDK to refuse.
        usable = isinstance(self._theirs, RunHooksBase)
        self.options: dict[str, Any] = {**options, "hooks": self if usable else self._theirs}
        self._calls: set[int] = set()
        self._agents: set[int] = set()
        self._handoffs: set[str] = set()
        self._hidden_history = any(options.get(name) for name in _HISTORY_AT_THE_PROVIDER) or (
            isinstance(input, RunState) and any(field(input, f"_{name}") for name in _HISTORY_AT_THE_PROVIDER)
        )

    async def on_agent_start(self, context: Any, agent: Any) -> None:
        request, self._input = self._input, None
        with self._run.guard:
            self._run.note_request(request)
        await self._theirs.on_agent_start(context, agent)

    async def on_agent_end(self, context: Any, agent: Any, output: Any) -> None:
        await self._theirs.on_agent_end(context, agent, output)

    async def on_handoff(self, context: Any, from_agent: Any, to_agent: Any) -> None:
        await self._theirs.on_handoff(context=context, from_agent=from_agent, to_agent=to_agent)

    async def on_llm_start(self, context: Any, agent: Any, system_prompt: Any, input_items: Any) -> None:
        await self._theirs.on_llm_start(context, agent, system_prompt, input_items)
        with self._run.guard:
            if id(agent) not in self._agents:
                self._agents.add(id(agent))
                self._declare(agent, set())
            earlier = self._hidden_history or _has_turns(input_items)
            await self._run.read_history(self._results(context, input_items), earlier_turns=earlier)
            self._note_other_tools(input_items)

    async def on_llm_end(self, context: Any, agent: Any, response: Any) -> None:
        with self._run.guard:
            self._note_other_tools(response.output)
        await self._theirs.on_llm_end(context, agent, response)

    async def on_tool_start(self, context: Any, agent: Any, tool: Any) -> None:
        await self._theirs.on_tool_start(context, agent, tool)
        if not isinstance(tool, FunctionTool):
            return
        with self._run.guard:
            note_outcomes_of(tool, agent.mcp_servers)
        with self._run.guard:
            properties = tool.params_json_schema.get("properties", {})
            arguments = as_received(_arguments(context.tool_arguments), properties)
            call = await self._run.begin(context.tool_call_id, tool.name, arguments)
            open_calls[id(context)] = CallUnderWay(call, context)
            self._calls.add(id(context))

    async def on_tool_end(self, context: Any, agent: Any, tool: Any, result: object) -> None:
        self._calls.discard(id(context))
        if found := open_calls.pop(id(context), None):
            if isinstance(found.outcome, asyncio.CancelledError):  # it timed out, and the model is told so
                await self._run.finish(found.call, result, CallOutcome.FAILED)
            else:
                await self._run.finish(found.call, result if found.outcome is NOTHING else found.outcome)
        await self._theirs.on_tool_end(context, agent, tool, result)

    async def end(self, result: RunResult | RunResultStreaming | None) -> None:
        """No hook is called for a tool that ends the run, nor for a sub-agent that pauses."""
        paused = bool(result and result.interruptions)
        try:
            for found in [open_calls.pop(key) for key in self._calls]:
                if paused and not isinstance(found.outcome, BaseException):
                    await self._run.finish(found.call, None, CallOutcome.UNKNOWN)
                elif found.outcome is NOTHING:
                    self._run.recorder.abandon_soon(found.call)
                else:
                    await self._run.finish(found.call, found.outcome)
        finally:
            self._calls.clear()
            await self._run.end(RunEnd(result.final_output, paused) if result else None)

    def _declare(self, agent: object, visited: set[int]) -> None:
        """Its tools, and those of every agent that it can hand work to."""
        if not isinstance(agent, Agent) or id(agent) in visited:
            return
        visited.add(id(agent))
        tools = [tool for tool in agent.tools if isinstance(tool, FunctionTool)]
        remote = [tool for server in agent.mcp_servers for tool in server.cached_tools or ()]
        self._run.declare({tool.name: tool.description or "" for tool in tools})
        self._run.declare({tool.name: tool.description or "" for tool in remote})
        for tool in tools:
            self._declare(field(tool, "_agent_instance"), visited)
        for target in agent.handoffs:
            if isinstance(target, Handoff):
                self._handoffs.add(target.tool_name)
                with suppress(TypeError):  # one that was built by hand names no agent
                    self._declare(field(target, "_agent_ref")(), visited)
            else:
                self._handoffs.add(Handoff.default_tool_name(target))
                self._declare(target, visited)

    def _results(self, context: Any, items: Sequence[object]) -> Iterator[ToolResult]:
        calls = {field(item, "call_id"): item for item in items if field(item, "type") == "function_call"}
        answered = max((n for n, item in enumerate(items) if _is_from_the_model(item)), default=0)
        for n, item in enumerate(items):
            if field(item, "type") == "function_call_output":
                call_id = field(item, "call_id")
                tool = field(calls.get(call_id), "name") or ""
                if tool not in self._handoffs:
                    refused = context.is_tool_approved(tool, call_id) is False
                    arguments = _arguments(field(calls.get(call_id), "arguments")) if refused else {}
                    yield ToolResult(call_id, tool, arguments, refused, new=n > answered)

    def _note_other_tools(self, items: Sequence[object]) -> None:
        """Hosted, shell, patch and computer tools are no function tools, and are not watched."""
        kinds = (field(item, "type") or "" for item in items)
        if any(kind.endswith("_call") and kind not in _SEEN_OR_READS_ONLY for kind in kinds):
            self._run.recorder.note_unseen_work()


def _arguments(text: str | None) -> dict[str, object]:
    found = parsed(text or "")
    return found if isinstance(found, dict) else {}


def _is_from_the_model(item: object) -> bool:
    return bool(field(item, "role") == "assistant" or field(item, "type") in ("function_call", "compaction"))


def _has_turns(items: Sequence[object]) -> bool:
    """Whether the user has written after the model."""
    first = next((n for n, item in enumerate(items) if _is_from_the_model(item)), len(items))
    return any(field(item, "role") == "user" for item in items[first:])
