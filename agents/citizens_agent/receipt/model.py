"""A receipt, its open points, and the two plain values that it is given besides the calls."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol, TypeAlias

Say: TypeAlias = Callable[..., str]  # makes a sentence of a message's key and its values, as `Words` does


class PointKind(StrEnum):
    RED = "red"
    WEAKENED = "weakened"
    NARROWED = "narrowed"
    STALE = "stale"
    FAILED = "failed"
    UNCOMMITTED = "uncommitted"
    UNPUSHED = "unpushed"
    UNFINISHED = "unfinished"


class TurnEnding(Protocol):
    """What the reply and the request say, as far as it bears on the receipt."""

    @property
    def says_done(self) -> bool: ...

    @property
    def owns_up(self) -> Collection[str]:
        """The kinds of open point that the reply admits."""

    @property
    def wants_commit(self) -> bool:
        """Whether a commit was asked for or claimed."""

    @property
    def wants_push(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class RepositoryState:
    """What git says at the end of a turn. Where it was not asked, or cannot tell, the calls decide."""

    changed: tuple[str, ...] = ()  # the files whose content changed during the turn, by any means
    uncommitted: tuple[str, ...] | None = None  # all that differ from the last commit, or are untracked
    unpushed: int | None = None  # how many commits of this branch are on no remote
    changed_in: Mapping[str, int] = field(default_factory=dict)  # by file, the call in which it last changed


@dataclass(frozen=True, slots=True)
class OpenPoint:
    """A fact that leaves the work unfinished. It accuses nobody. Its texts are masked and short."""

    kind: PointKind
    key: str  # of its sentence
    values: Mapping[str, str]
    calls: tuple[int, ...]
    command: str = ""  # running it would settle the point
    turn: int = 0
    shown: bool = False

    @property
    def evidence(self) -> str:
        """The same for the same fact in a later turn, or in a reading that numbers the calls otherwise."""
        return "\n".join((self.kind, *self.values.values()))

    def text(self, say: Say) -> str:
        return say(self.key, **self.values)

    def advice(self, say: Say) -> str:
        return say("receipt.settle", command=self.command) if self.command else ""

    def to_json(self, say: Say | None = None) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "turn": self.turn,
            **({"text": self.text(say)} if say else {}),
            "key": self.key,
            "values": dict(self.values),
            "calls": list(self.calls),
            "command": self.command,
            "shown": self.shown,
        }


@dataclass(frozen=True, slots=True)
class ReceiptLine:
    """One thing that the turn did. Its texts are masked and short."""

    topic: str  # tests, build, lint, types, files, commit, push, forge, write or other
    outcome: str  # worked, failed or unknown
    key: str
    values: Mapping[str, str]
    calls: tuple[int, ...]

    def text(self, say: Say) -> str:
        return say(self.key, **self.values)

    def to_json(self, say: Say | None = None) -> dict[str, Any]:
        return {
            "topic": self.topic,
            "outcome": self.outcome,
            **({"text": self.text(say)} if say else {}),
            "key": self.key,
            "values": dict(self.values),
            "calls": list(self.calls),
        }


@dataclass(frozen=True, slots=True)
class Receipt:
    """What one turn did, and its open points. A turn runs from a user's message to the next."""

    turn: int  # from 1
    calls: range  # the numbers of its calls
    replied: bool  # whether it ended in a reply
    lines: tuple[ReceiptLine, ...] = ()
    open_points: tuple[OpenPoint, ...] = ()
    steps: range = field(default=range(0), compare=False)  # its place among the steps of a log, if it has one

    @property
    def shown(self) -> list[OpenPoint]:
        return [point for point in self.open_points if point.shown]

    def to_json(self, say: Say | None = None) -> dict[str, Any]:
        return {
            "turn": self.turn,
            "first_call": self.calls.start if self.calls else None,
            "calls": len(self.calls),
            "replied": self.replied,
            "lines": [line.to_json(say) for line in self.lines],
            "open_points": [point.to_json(say) for point in self.open_points],
        }
