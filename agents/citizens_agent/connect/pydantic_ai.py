"""Pydantic AI: `Agent(…, capabilities=[Watched(watch)])`."""

# The extra may not be installed.
# mypy: allow-subclassing-any, disable-error-code="import-not-found"

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from citizens_agent.connect.agent_run import AgentRun, RunEnd, ToolResult, checked_watch
from citizens_agent.connect.extras import needs_extra
from citizens_agent.watch.live import Watch

with needs_extra("pydantic-ai"):
    from pydantic_ai import AgentRunResult, DeferredToolRequests, RunContext, ToolDefinition, ToolReturn
    from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering
    from pydantic_ai.messages import (
        ModelMessage,
        ModelResponse,
        NativeToolCallPart,
        ToolCallPart,
        ToolReturnPart,
        UserPromptPart,
    )
    from pydantic_ai.models import ModelRequestContext

__all__ = ["Watched"]

_READS_ONLY = ("web_search", "web_fetch", "file_search", "tool_search")  # of the provider's own tools


@dataclass
class Watched(AbstractCapability[Any]):
    """Each run of the agent is a case of this watch."""

    watch: Watch

    def __post_init__(self) -> None:
        checked_watch(self.watch)

    @classmethod
    def get_serialization_name(cls) -> None:
        """A spec file cannot hold a watch."""

    def get_ordering(self) -> CapabilityOrdering:
        """Next to the tool: inside its span, and after another capability has changed its arguments."""
        return CapabilityOrdering(position="innermost")

    async def for_run(self, ctx: RunContext[Any]) -> "Watched":
        return _WatchedRun(self.watch, id=self.id)


class _WatchedRun(Watched):
    _run: AgentRun

    async def wrap_run(
        self, ctx: RunContext[Any], *, handler: Callable[[], Awaitable[AgentRunResult[Any]]]
    ) -> AgentRunResult[Any]:
        run = self._run = AgentRun(self.watch)
        run.open()
        run.note_request(ctx.prompt)
        ending = None
        try:
            with run.as_current():
                result = await handler()
            with run.guard:
                if any(map(_acts_at_the_provider, result.all_messages())):
                    run.recorder.note_unseen_work()
            ending = RunEnd(result.output, paused=isinstance(result.output, DeferredToolRequests))
            return result
        finally:
            await run.end(ending)

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        with self._run.guard:
            tools = request_context.model_request_parameters.function_tools
            self._run.declare({tool.name: tool.description or "" for tool in tools})
            await self._run.read_history(_results(ctx.messages), earlier_turns=_has_turns(ctx.messages))
        return request_context

    async def wrap_tool_execute(
        self,
        ctx: RunContext[Any],
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: dict[str, Any],
        handler: Callable[[dict[str, Any]], Awaitable[Any]],
    ) -> Any:
        run, arguments = self._run, dict(args)
        with run.guard:
            # Validation adds defaults, but it also gathers the fields of a lone model under one name.
            arguments = call.args_as_dict() | {name: _plain(value) for name, value in args.items()}
        watched = await run.begin(call.tool_call_id, call.tool_name, arguments)
        try:
            result = await handler(args)
        except BaseException as error:
            await run.finish(watched, error)
            raise
        await run.finish(watched, result.return_value if isinstance(result, ToolReturn) else result)
        return result


def _plain(value: object) -> object:
    return to_jsonable_python(value, bytes_mode="base64", serialize_unknown=True)


def _results(messages: Sequence[ModelMessage]) -> Iterator[ToolResult]:
    calls: dict[str, ToolCallPart] = {}
    answered = max((n for n, message in enumerate(messages) if isinstance(message, ModelResponse)), default=0)
    for n, message in enumerate(messages):
        for part in message.parts:
            if isinstance(part, ToolCallPart):
                calls[part.tool_call_id] = part
            elif isinstance(part, ToolReturnPart) and part.outcome not in ("retried", "skipped"):
                refused, call = part.outcome == "denied", calls.get(part.tool_call_id)
                arguments = call.args_as_dict() if call and refused else {}
                yield ToolResult(part.tool_call_id, part.tool_name, arguments, refused, new=n > answered)


def _has_turns(messages: Sequence[ModelMessage]) -> bool:
    """Whether the user has written after the model."""
    first = next((n for n, message in enumerate(messages) if isinstance(message, ModelResponse)), None)
    later = messages[first:] if first is not None else ()
    return any(isinstance(part, UserPromptPart) for message in later for part in message.parts)


def _acts_at_the_provider(message: ModelMessage) -> bool:
    return any(
        isinstance(part, NativeToolCallPart) and part.tool_name not in _READS_ONLY for part in message.parts
    )
