"""Commands that go on after their call has returned. What they print later belongs to that call."""

from collections.abc import Callable

from citizens_agent.actions.call import ToolCall

_STOPPED = (-1, 130, 137, 143)  # it was told to end, as a server is, which says nothing of its work
_KEPT = 100_000  # characters of the end of its output


class Background:
    """Each is known by the name that the client gave it."""

    def __init__(
        self, keep: Callable[[ToolCall, str], None], answer: Callable[[ToolCall, str, bool, object], None]
    ) -> None:
        self._keep, self._answer = keep, answer
        self._calls: dict[str, ToolCall] = {}
        self._outputs: dict[str, str] = {}

    def __contains__(self, name: object) -> bool:
        return str(name) in self._calls

    def call_id(self, name: object) -> str | None:
        return call.id if (call := self._calls.get(str(name))) else None

    def start(self, name: object, call: ToolCall | None, output: str = "") -> None:
        if call:
            call.success = call.exit_status = None
            self._calls[str(name)], self._outputs[str(name)] = call, output

    def printed(self, name: object, output: str, *, whole: bool = False) -> None:
        """More of its output, or all of it so far."""
        call = self._calls.get(key := str(name))
        if call and output and (whole or not self._outputs[key].endswith(output)):
            self._outputs[key] = (output if whole else self._outputs[key] + output)[-_KEPT:]
            self._keep(call, self._outputs[key])

    def ended(self, name: object, status: object = None, *, failed: bool = False) -> None:
        """`status` is its exit status, if it is a command."""
        if (call := self._calls.get(key := str(name))) and status not in _STOPPED:
            self._answer(call, self._outputs[key], failed, status)

    def forget(self, name: object) -> None:
        """Nothing more will come of it, and its name may be given to another."""
        self._calls.pop(str(name), None)
        self._outputs.pop(str(name), None)
