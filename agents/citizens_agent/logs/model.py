"""What every reader of logs gives: a conversation, as its messages and tool calls in order."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from citizens_agent.actions.call import ToolCall

# Only a person's own words are `user`, and only what the agent said is `assistant`. All else that the agent
# was given to read is `system`.
Role: TypeAlias = Literal["system", "user", "assistant"]


@dataclass(slots=True)
class Message:
    role: Role
    text: str
    agent: str = ""  # the sub-agent that wrote or got it. Only the main agent speaks to the user.
    user_ran: bool = False  # it holds a command or a tool that the user ran, or the output of one
    sums_up: bool = False  # it speaks of the whole conversation, as a pull request's description does


Step: TypeAlias = ToolCall | Message


@dataclass(slots=True)
class Conversation:
    id: str = ""
    steps: list[Step] = field(default_factory=list)
    tools: dict[str, str] = field(default_factory=dict)  # those that the log declares, with descriptions
    workspace: bool = False  # it is a coding client's, so the agent could edit files and run commands
    model: str = ""  # the last one that answered
    project: str = ""  # the folder that it started in
    started: str = ""  # the first and the last time that the log gives, in ISO 8601
    ended: str = ""
    unseen: bool = False  # the agent read something that `steps` does not hold, such as an image
    missing_start: bool = False  # an earlier part is not in the log
    missing_agent: bool = False  # a sub-agent worked, and its calls are not in the log
    formats: list[str] = field(default_factory=list)  # of its calls
    strays: int = 0  # results that answer no call
    unread: list[str] = field(default_factory=list)  # places of what looks like a call and was not understood
    damaged: list[str] = field(default_factory=list)  # places of lines that are not JSON, such as `#7`
    damaged_after: list[str] = field(default_factory=list)  # the same, where all the steps come before them
    first_gap: int = 0  # if it is incomplete, how many steps come before the first that may be missing

    @property
    def calls(self) -> list[ToolCall]:
        """In order: the first is claim 1."""
        return [step for step in self.steps if isinstance(step, ToolCall)]

    @property
    def incomplete(self) -> bool:
        """Whether a call may have been made that `steps` does not hold."""
        return self.missing_start or self.missing_agent or bool(self.unread or self.damaged or self.strays)

    def whole_before(self, step: int) -> bool:
        """Whether `steps` holds every call that was made before the step at this index."""
        return not self.incomplete or (step < self.first_gap and not self.missing_start)
