"""A tool call, as a log or a live case gives it."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class ToolCall:
    """A call together with its result. It stands where the call was made."""

    tool: str
    arguments: dict[str, Any] | None  # None: they are not a JSON object. Free text is `{"input": text}`.
    success: bool | None = None  # None: it has no result, or one that only asks for input or starts a task
    result: Any = None  # text, or the JSON value that the log holds. Of a long text, its two ends.
    agent: str = ""  # the sub-agent that made it; empty for the main agent
    exit_status: int | None = None  # of a command, where the log has it
    middle: str = ""  # what was cut from a long result. Search it too, for a value that the agent has seen.
    id: str = field(default="", compare=False)  # as the log gives it, which is how a hook knows the call too

    @property
    def text(self) -> str:
        """The result, if it is text."""
        return self.result if isinstance(self.result, str) else ""
