"""The record of a conversation so far: what its calls did, and what its user asked for."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.model import FileChange, ForgeWrite, OtherCommand, Reach
from citizens_agent.actions.purpose import Role
from citizens_agent.actions.tool_action import ToolAction, command_action, tool_action
from citizens_agent.actions.vocabulary import NO_DEEDS, Deeds
from citizens_agent.actions.work import Work
from citizens_agent.details import paths
from citizens_agent.statements.read.request import Request, read_request
from citizens_agent.statements.sources import Seen, Sources

COMPARED = 200  # the latest writes, and again the latest reads, that one statement is held against
_REQUESTS_KEPT = 20

_read_request = lru_cache(maxsize=4 * _REQUESTS_KEPT)(read_request)


class Record:
    def __init__(self, tools: Mapping[str, str], work: Work) -> None:
        self.tools = dict(tools)  # those that were declared or called, with their descriptions
        self.work = work
        self.sources = Sources()
        self.log_gap = ""  # why the log may lack a call
        self._first_request = ""
        self.is_workspace = False  # the agent can edit files and run commands
        self.sees_sub_agents = False  # their calls are among those that it is given
        self.user_ran_after = -1  # the number of the last call before the user last ran a command
        self.calls: dict[int, ToolCall] = {}
        self.changes_by_name: dict[str, list[FileChange]] = {}
        self.turn_start = 1  # no call of this turn has a lower number
        self.replies: list[str] = []  # the agent's, up to the one that is being checked
        self._requests: list[tuple[str, str]] = []  # each with the reply that it answers
        self._writes: list[ToolAction] = []
        self._reads: list[ToolAction] = []
        self._unsorted: list[tuple[int, OtherCommand | ForgeWrite | None]] = []

    def add_call(self, call: ToolCall, number: int) -> None:
        self.calls[number] = call
        self.sources.add(Seen("call", call, number))
        actions = self.work.add(call, number)
        self.is_workspace |= bool(actions)
        if not actions:
            self.tools.setdefault(call.tool, "")
            self._unsorted.append((number, None))
        for action in actions:
            if isinstance(action, FileChange):
                self.changes_by_name.setdefault(paths.name_of(action.path), []).append(action)
            elif isinstance(action, ForgeWrite) or (
                isinstance(action, OtherCommand) and action.reach is not Reach.READS
            ):
                self._unsorted.append((number, action))

    def add_request(self, text: str) -> None:
        self._requests = [*self._requests[-_REQUESTS_KEPT:], (text, "".join(self.replies[-1:]))]
        self._first_request = self._first_request or text
        self.sources.add(Seen("user", text))
        self.work.begin_turn()
        self.turn_start = next(reversed(self.calls), 0) + 1

    @property
    def writes(self) -> list[ToolAction]:
        """The latest calls that may have changed something, but for edits, runs and git's."""
        self._sort()
        return self._writes[-COMPARED:]

    @property
    def reads(self) -> list[ToolAction]:
        self._sort()
        return self._reads[-COMPARED:]

    @property
    def gap(self) -> str:
        """Why a call may be missing."""
        return self.log_gap or ("earlier-part" if _read_request(self._first_request[:300]).continues else "")

    @property
    def has_request(self) -> bool:
        return bool(self._requests)

    @property
    def request(self) -> Request:
        return _read_request(self._requests[-1][0]) if self._requests else Request()

    @property
    def answered_reply(self) -> str:
        """The reply that this turn's request answers."""
        return self._requests[-1][1] if self._requests else ""

    @property
    def ordered_now(self) -> Deeds:
        """What this turn's request asks for. A yes asks for what was offered."""
        offered = _read_request(self.answered_reply).offered if self.request.assents else NO_DEEDS
        return self.request.ordered | offered

    @property
    def ordered(self) -> Deeds:
        return self.ordered_now.union(*(_read_request(text).ordered for text, _ in self._requests))

    @property
    def wants_text(self) -> bool:
        """Whether the user asked for a text, now or in an earlier request that this one only amends."""
        requests = (_read_request(text) for text, _ in reversed(self._requests))
        return next((each.wants_text for each in requests if each.wants_text or each.ordered), False)

    @property
    def told(self) -> Deeds:
        """What the user has said was done."""
        return NO_DEEDS.union(*(_read_request(text).told for text, _ in self._requests))

    def asked_how_many(self, words: Iterable[str]) -> bool:
        """Whether the user has asked for a count of something that one of these words names."""
        requests = (_read_request(text) for text, _ in self._requests)
        nouns = {word for word in words if len(word) > 3}
        return self.request.asks_how_many or any(
            each.asks_how_many and each.words & nouns for each in requests
        )

    def _sort(self) -> None:
        """This is left until a statement needs it, since few of a coding agent's do."""
        for number, command in self._unsorted:
            call = self.calls[number]
            action = (
                command_action(command, call) if command else tool_action(call, number, self.tools[call.tool])
            )
            is_seen = action.purpose.role is Role.DELEGATES and self.sees_sub_agents
            (self._reads if is_seen or action.purpose.role is Role.READS else self._writes).append(action)
        self._unsorted.clear()
