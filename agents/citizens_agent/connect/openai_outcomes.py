"""What a tool of the OpenAI Agents SDK really returned or raised.

The SDK hands its hooks only what the model will read, which has lost an exception and MCP's error flag.
"""

from collections.abc import Awaitable, Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps

from citizens_agent.actions.results import field
from citizens_agent.watch.call import WatchedCall

NOTHING = object()
_RAW_CALL = "_invoke_tool_impl"  # private: nothing public stands between a tool and its error handler


@dataclass(slots=True)
class CallUnderWay:
    call: WatchedCall
    context: object  # kept, so that its id stays its own
    outcome: object = NOTHING


open_calls: dict[int, CallUnderWay] = {}  # by the id of the call's context
_invoked: ContextVar[CallUnderWay | None] = ContextVar("invoked call", default=None)


def can_note_outcomes(tool: object) -> bool:
    """If not, a tool that raised would pass for one that reported success, and be flagged."""
    return callable(field(field(tool, "on_invoke_tool"), _RAW_CALL))


def note_outcomes_of(tool: object, mcp_servers: Iterable[object]) -> None:
    """From now on, each of the `open_calls` of this function tool is given its outcome."""
    _note_outcomes(field(tool, "on_invoke_tool"), _RAW_CALL, _call_of_context)
    for server in mcp_servers:
        _note_outcomes(server, "call_tool", _call_of_mcp_tool)


def _note_outcomes(holder: object, name: str, find: Callable[..., CallUnderWay | None]) -> None:
    """Wrap this async function, once. The innermost result is kept, unless an exception follows it."""
    function: Callable[..., Awaitable[object]] | None = getattr(holder, name, None)
    if function is None or hasattr(function, "notes_outcomes"):
        return

    @wraps(function)
    async def noting(*args: object, **kwargs: object) -> object:
        if (found := find(*args)) is None:
            return await function(*args, **kwargs)
        token = _invoked.set(found)
        try:
            result = await function(*args, **kwargs)
        except BaseException as error:
            found.outcome = error
            raise
        finally:
            _invoked.reset(token)
        if found.outcome is NOTHING:
            found.outcome = result
        return result

    vars(noting)["notes_outcomes"] = True
    setattr(holder, name, noting)


def _call_of_context(context: object, *_: object) -> CallUnderWay | None:
    return open_calls.get(id(context))


def _call_of_mcp_tool(tool: object = None, *_: object) -> CallUnderWay | None:
    """Not when a function tool calls the server for itself. The SDK may put a prefix before the name."""
    found = _invoked.get()
    return found if found and found.call.tool.endswith(str(tool)) else None
