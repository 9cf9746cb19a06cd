"""The finished calls of a very long conversation, packed. As objects they outgrow the log."""

import marshal
import sys
from dataclasses import fields
from functools import lru_cache
from typing import Any

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs.model import Step

UNPACKED = 20_000  # steps: a shorter conversation is left as it is
BLOCK = 256  # steps packed together
_RECENT = 4 * BLOCK  # these may yet get a result


class _PackedCall(ToolCall):
    __slots__ = ("_block", "_place")

    def __init__(self, call: ToolCall, block: bytes, place: int) -> None:
        self.tool, self.success, self.agent = sys.intern(call.tool), call.success, call.agent
        self.exit_status, self.middle, self.id = call.exit_status, call.middle, call.id
        self._block, self._place = block, place

    def __reduce__(self) -> tuple[type[ToolCall], tuple[Any, ...]]:
        """It goes to another process as a plain call."""
        return ToolCall, tuple(getattr(self, each.name) for each in fields(ToolCall))

    @property
    def arguments(self) -> dict[str, Any] | None:  # type: ignore[override]
        return _unpacked(self._block)[self._place][0]

    @property
    def result(self) -> Any:
        return _unpacked(self._block)[self._place][1]


@lru_cache(maxsize=16)
def _unpacked(block: bytes) -> list[tuple[dict[str, Any] | None, Any]]:
    return list(marshal.loads(block))


def pack_block(steps: list[Step], start: int) -> int:
    """Pack the block at `start` if it is old enough, and give the start of the next one to pack."""
    if len(steps) < start + BLOCK + _RECENT:
        return start
    block = enumerate(steps[start : start + BLOCK], start)
    calls = {at: step for at, step in block if isinstance(step, ToolCall) and step.success is not None}
    packed = marshal.dumps([(call.arguments, call.result) for call in calls.values()])
    for place, (at, call) in enumerate(calls.items()):
        steps[at] = _PackedCall(call, packed, place)
    return start + BLOCK
