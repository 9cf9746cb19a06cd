"""The phases of a case in one process, and every way from one to the next.

A case that is `OPEN` takes calls. Once it is `CLOSING` it takes no more, and is read only for whoever ends
it. It has `ENDED` when any of its processes has saved it. A process that has `LEFT` it does no more for it,
though others may go on. Any move that the table lacks is refused, so each happens once.
"""

from enum import Enum, auto


class Phase(Enum):
    NEW = auto()
    OPEN = auto()
    CLOSING = auto()
    ENDED = auto()
    LEFT = auto()


NEW, OPEN, CLOSING, ENDED, LEFT = Phase
AT_WORK = (OPEN, CLOSING)

_NEXT = {
    NEW: (OPEN, LEFT),
    OPEN: (CLOSING, ENDED, LEFT),
    CLOSING: (ENDED, LEFT),
    ENDED: (),
    LEFT: (),
}


class Lifecycle:
    def __init__(self) -> None:
        self.phase = NEW

    def move(self, to: Phase) -> bool:
        """Return whether the move was made."""
        if allowed := to in _NEXT[self.phase]:
            self.phase = to
        return allowed
