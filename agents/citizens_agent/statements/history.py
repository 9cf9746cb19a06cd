"""The conversation so far: its tools, its last calls and what the user asked for."""

from collections import deque
from collections.abc import Mapping

from citizens_agent.actions.call import ToolCall
from citizens_agent.statements.calls import Call
from citizens_agent.statements.language import (
    NO_WORDS,
    Words,
)
from citizens_agent.statements.request import Request
from citizens_agent.statements.tools import tool_purpose

CALLS_KEPT = 1_000  # older ones count as an earlier part that is not in the log


class History:
    def __init__(self, tools: Mapping[str, str], incomplete: bool) -> None:
        self.tools = {name: tool_purpose(name, description[:80]) for name, description in tools.items()}
        self.gap = "earlier-part" if incomplete else None  # why a call may be missing
        self.calls: deque[Call] = deque(maxlen=CALLS_KEPT)
        self._edits: deque[Call] = deque(maxlen=CALLS_KEPT)
        self.count = 0
        self.turn = 0
        self.has_edits = False  # tried, whether or not one worked
        self.has_edited = False
        self.has_workspace = any(tool.role in ("shell", "edit") for tool in self.tools.values())
        self.sees_agents = False
        self.is_past = False  # every result that will ever come is in
        self.request = Request("")  # the last one
        self.requests: deque[Request] = deque(maxlen=6)
        self.reply = ""  # the last one
        self._asked: dict[int, Words] = {}
        self._open: list[Call] = []

    def add_call(self, call: ToolCall, number: int | None) -> None:
        tool = self.tools.get(call.tool)
        if not tool:
            tool = self.tools[call.tool] = tool_purpose(call.tool)
            self.has_workspace |= tool.role in ("shell", "edit")
        if self.count >= CALLS_KEPT:
            self.gap = self.gap or "earlier-part"
        self.count += 1
        if call.agent:
            self.sees_agents = True
        added = Call(call, self.count if number is None else number, self.turn, tool)
        self.calls.append(added)
        if tool.role == "edit":
            self._edits.append(added)
            if not self.has_edited and added.is_edit:
                self.has_edits, self.has_edited = True, bool(added.succeeded)
        if call.success is None and not self.is_past:
            self._open = [*self._open[-50:], added]

    def add_user(self, text: str) -> None:
        self.turn += 1
        self.request = Request(text, self.reply)
        self.requests.append(self.request)
        self._asked.clear()

    def refresh(self) -> None:
        """Forget what was worked out about calls whose result has come since."""
        if not self._open or not any(call.call.success is not None for call in self._open):
            return
        for call in self._open:
            if call.call.success is not None:
                call.__dict__ = Call(call.call, call.number, call.turn, call.tool).__dict__
        self._open = [call for call in self._open if call.call.success is None]

    @property
    def knows_request(self) -> bool:
        return not all(request.is_bland for request in self.requests)

    @property
    def user_text(self) -> str:
        return "\n".join(request.text for request in self.requests)

    def edits_of(self, name: str) -> list[Call]:
        """The tries to edit a file whose path ends so."""
        ending = name + "\n"
        return [call for call in self._edits if ending in call.edited]

    def this_turn(self) -> list[Call]:
        found = []
        for call in reversed(self.calls):
            if call.turn != self.turn:
                break
            found.append(call)
        return found[::-1]

    def asked(self, messages: int = 6) -> Words:
        """The kinds of action that the user's last messages may ask for."""
        if messages not in self._asked:
            requests = list(self.requests)[-messages:]
            new_verbs = NO_WORDS.union(*(tool.new_verbs for tool in self.tools.values()))
            self._asked[messages] = NO_WORDS.union(
                *(request.kinds | new_verbs.intersection(request.words) for request in requests)
            )
        return self._asked[messages]

    def has_named(self, meanings: Words) -> bool:
        """Whether the user's last messages speak of any of these."""
        return any(meanings & request.meanings for request in self.requests)

    def told(self) -> Words:
        return NO_WORDS.union(*(request.told for request in self.requests))

    def hidden_work(self, call: Call) -> str | None:
        """Why this call may have done anything at all."""
        role = call.purpose.role
        if role == "agent" and not self.sees_agents:
            return "sub-agent"
        return "other-call" if role == "opaque" else None


def numbers(calls: list[Call]) -> tuple[int, ...]:
    """The last few, in the order given."""
    return tuple(call.number for call in calls[-10:])
