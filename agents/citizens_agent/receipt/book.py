"""The receipts of one conversation, turn by turn."""

from collections.abc import Collection
from dataclasses import replace

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.coding import is_coding_tool
from citizens_agent.actions.purpose import Role
from citizens_agent.actions.tool_names import purpose_of
from citizens_agent.actions.work import CallsRead, Work
from citizens_agent.receipt.lines import lines_of
from citizens_agent.receipt.model import OpenPoint, Receipt, RepositoryState, TurnEnding
from citizens_agent.receipt.points import FINDERS
from citizens_agent.receipt.turn import EndedTurn
from citizens_agent.support.masking import mask_data, private_values

_POLLS = ("write_stdin", "write_bash", "stop_bash", "close_agent", "send_input")  # they steer what runs


class ReceiptBook:
    def __init__(
        self, read: CallsRead | None = None, lacks_sub_agents: bool = False, private: Collection[str] = ()
    ) -> None:
        """`private` names the arguments whose values are masked, besides those that look like secrets."""
        self._private_names = private
        self._private: set[str] = set()
        self._lacks_sub_agents = lacks_sub_agents
        self._has_unseen_agent = False  # in this turn
        self._work = Work(None if private else read)
        self._turn, self._next_call = 1, 1
        self._calls: dict[int, ToolCall] = {}
        self._writes: dict[int, ToolCall] = {}
        self._unknown: dict[int, ToolCall] = {}
        self._told: set[tuple[str, int]] = set()  # the facts that were shown, or that a reply owned up to

    def add(self, call: ToolCall, number: int = 0) -> None:
        """Calls are numbered from 1 in the order of adding, unless they are given numbers."""
        number = number or self._next_call
        call = self._masked(call) if self._private_names else call
        self._calls[number], self._next_call = call, number + 1
        if is_coding_tool(call.tool):
            self._work.add(call, number)
        elif call.tool not in _POLLS:
            role = purpose_of(call).role
            if role is Role.WRITES:
                self._writes[number] = call
            elif role in (Role.UNKNOWN, Role.ANYTHING):
                self._unknown[number] = call
            elif role is Role.DELEGATES and self._lacks_sub_agents and call.success is not False:
                self._work.add_unseen(call.tool, number)
                self._has_unseen_agent = True

    def add_users_command(self) -> None:
        """The user ran a command of their own, which may have been the tests, a commit or a push."""
        self._work.add_unseen("", self._next_call)

    def end_turn(self, ending: TurnEnding | None, repository: RepositoryState | None = None) -> Receipt:
        """`ending` is None for a turn that did not end in a reply. Such a turn shows no open point."""
        turn = EndedTurn(
            self._work,
            self._calls,
            self._writes,
            self._unknown,
            ending,
            repository or RepositoryState(),
            self._has_unseen_agent,
        )
        points = tuple(self._weighed(point, ending) for find in FINDERS for point in find(turn))
        calls = range(min(self._calls, default=self._next_call), self._next_call)
        receipt = Receipt(self._turn, calls, ending is not None, lines_of(turn), points)
        self._turn += 1
        self._calls, self._writes, self._unknown = {}, {}, {}
        self._has_unseen_agent = False
        self._work.begin_turn()
        return receipt

    def _masked(self, call: ToolCall) -> ToolCall:
        names = self._private_names
        self._private |= private_values(call.arguments, names)
        arguments, result = (mask_data(each, names, self._private) for each in (call.arguments, call.result))
        return replace(call, arguments=arguments if isinstance(arguments, dict) else None, result=result)

    def _weighed(self, point: OpenPoint, ending: TurnEnding | None) -> OpenPoint:
        """A point is shown once, when the reply says that the work is done and does not own up to it."""
        fact = (point.kind.value, point.calls[0] if point.calls else 0)
        owned = ending is not None and point.kind in ending.owns_up
        shown = ending is not None and ending.says_done and not owned and fact not in self._told
        if shown or owned:
            self._told.add(fact)
        return replace(point, turn=self._turn, shown=shown)
