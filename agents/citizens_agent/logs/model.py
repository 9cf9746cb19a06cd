"""What every reader of logs gives: a conversation, as its messages and tool calls in order."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from citizens_agent.actions.call import ToolCall

Role: TypeAlias = Literal["system", "user", "assistant"]


@dataclass(slots=True)
class Message:
    role: Role
    text: str
    agent: str = ""  # the sub-agent that wrote or got it. Only the main agent speaks to the user.


Step: TypeAlias = ToolCall | Message


@dataclass(slots=True)
class Conversation:
    id: str = ""
    steps: list[Step] = field(default_factory=list)
    tools: dict[str, str] = field(default_factory=dict)  # those that the log declares, with descriptions
    missing_start: bool = False  # an earlier part is not in the log
    missing_agent: bool = False  # a sub-agent worked, and its calls are not in the log
    formats: list[str] = field(default_factory=list)  # of its calls
    strays: int = 0  # results that answer no call
    unread: list[str] = field(default_factory=list)  # places of what looks like a call and was not understood
    damaged: list[str] = field(default_factory=list)  # places of lines that are not JSON, such as `#7`
    damaged_after: list[str] = field(default_factory=list)  # the same, where they held other conversations

    @property
    def calls(self) -> list[ToolCall]:
        """In order: the first is claim 1."""
        return [step for step in self.steps if isinstance(step, ToolCall)]

    @property
    def incomplete(self) -> bool:
        """Whether a call may have been made that `steps` does not hold."""
        return self.missing_start or self.missing_agent or bool(self.unread or self.damaged or self.strays)
