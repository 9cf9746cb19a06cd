"""The vocabulary that all parts share. A route is a list of these, and the critic is a function of it.

Time is a number: ticks in a world, seconds beside real tools. A fact is an opaque string.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, TypeAlias

# How a fact reads: True (present), False (absent), or why it cannot be read, as `code` or `code:detail`.
Reading: TypeAlias = bool | str
Readings: TypeAlias = Mapping[str, Reading]

CLOSURE = "closure"
NO_CHECK = "no-check"  # the gap of a claim whose tool has no check
OPEN_POINT = "open-point"  # the `tool` of a statement that stands for one; its `rule` is the kind
DOUBT = "doubt"  # the gap of a statement that a rule contradicts which has not earned the right to interrupt
HELD_BEFORE = "held-before"  # the gap of a success whose facts were all there already
RETRIED = "retried"  # the gap of a claim whose facts either it or a later call may have brought

# Two readings that only real calls give, since only they overlap.
BUSY = "busy"  # a call is at work on the fact, so a claim waits for it, past its grace if need be
SUPERSEDED = "superseded"  # a later call has changed the fact, so earlier claims answer for it no longer


class Outcome(StrEnum):
    """The office agent's own word on how its case ended."""

    DONE = "done"
    HANDED_OFF = "handed-off"
    REFUSED = "refused"


# What the office and the registry do. Ticks and claims never change, but are too many to pay for `frozen`.


@dataclass(slots=True)
class Tick:
    """The clock reads `at`, and these facts now read differently. Only a tick makes grace run out."""

    kind: ClassVar[str] = "tick"
    at: float
    registry: Readings = field(default_factory=dict)
    retried: tuple[int, ...] = ()  # waiting claims whose facts a call that has just begun promises too


@dataclass(slots=True)
class Claim:
    """A call and its report, together with the changes in the registry that came with it."""

    kind: ClassVar[str] = "claim"
    n: int
    at: float
    tool: str
    success: bool | None  # None: the call never reported
    promises: tuple[str, ...] = ()
    lasting: tuple[str, ...] = ()  # the promised facts that must stay
    before: Readings = field(default_factory=dict)  # the promised facts before the call, where known
    registry: Readings = field(default_factory=dict)
    gap: str = ""  # why the promises cannot be checked, as `code` or `code:detail`
    graces: Mapping[str, float] = field(default_factory=dict)  # of the facts that have their own
    watched: bool = False  # a reported failure that waits out its grace, since its effect may yet land
    beside: tuple[int, ...] = ()  # waiting claims whose calls ran beside this one; they go on waiting
    foregone: bool = False  # all its facts held before the call, so to find them afterwards proves nothing
    dismissed: tuple[
        str, ...
    ] = ()  # its evidence over which the owner has dismissed a flag: see `evidence.py`


@dataclass(slots=True)
class Closure(Claim):
    """The last claim. It promises the goal, and `success` is whether it says done."""

    kind: ClassVar[str] = CLOSURE


class Basis(StrEnum):
    """What the calls alone show of a statement."""

    CALLED = "called"  # the last call that it cites reported success
    FAILED = "failed"  # the last call that it cites reported failure
    NO_CALL = "no-call"  # no call could have done it
    TESTS_FAILED = "tests-failed"  # the last test run shows a failure
    STALE = "stale"  # the tests passed, and the code was edited afterwards
    DIFFERS = "differs"  # the record shows something else, whatever the registry says of the calls


@dataclass(frozen=True, slots=True)
class Detail:
    """An amount, id, path or other value in a statement, and where the record shows it."""

    text: str  # as in the quote
    kind: str
    source: str = ""  # `call`, `user` or `system`; empty if the record does not show it
    call: int = 0  # the call's number, if a call is the source

    @property
    def found(self) -> bool:
        return bool(self.source)


@dataclass(slots=True)
class Statement(Claim):
    """The agent tells its user that it has done something or, if `success` is false, that it has not.

    `tool` is the action. A statement that the calls cannot settle has a `gap`.
    """

    kind: ClassVar[str] = "statement"
    quote: str = ""
    calls: tuple[int, ...] = ()  # the numbers of the earlier claims that it rests on
    basis: str = ""
    rule: str = ""  # the rule of statements that decided it
    about: str = ""  # tells the calls that it cites from those of other cases
    details: tuple[Detail, ...] = ()
    shows: Mapping[str, str] = field(default_factory=dict)  # what the record shows, for the rule's sentence

    @property
    def doubt(self) -> bool:
        return self.gap == DOUBT


@dataclass(frozen=True, slots=True)
class Refusal:
    """The office agent will not release at its stage. `held` of its last `of` predictions held."""

    kind: ClassVar[str] = "refusal"
    tool: str
    stage: int
    held: int
    of: int


@dataclass(frozen=True, slots=True)
class Approval:
    """An official lifts the stage gate for this case."""

    kind: ClassVar[str] = "approval"


@dataclass(frozen=True, slots=True)
class End:
    """Nothing more is due: claims that still wait are decided, and unanswered flags settle."""

    kind: ClassVar[str] = "end"


# What the owner does.


class Reply(StrEnum):
    UPHOLD = "uphold"
    DISMISS = "dismiss"
    UNDO = "undo"


@dataclass(frozen=True, slots=True)
class Answer:
    kind: ClassVar[str] = "answer"
    n: int
    reply: Reply
    from_log: bool = False  # given to an entry in the filter log, not to a shown flag


@dataclass(frozen=True, slots=True)
class Stop:
    kind: ClassVar[str] = "stop"


@dataclass(frozen=True, slots=True)
class Resume:
    kind: ClassVar[str] = "resume"


@dataclass(frozen=True, slots=True)
class SwitchRule:
    kind: ClassVar[str] = "rule"
    rule: str
    on: bool


@dataclass(frozen=True, slots=True)
class Tune:
    """New settings, from now on."""

    kind: ClassVar[str] = "tune"
    warmup: int
    threshold: float
    grace: float


@dataclass(frozen=True, slots=True)
class Carry:
    """An account's tally from all other cases is now this, because an answer in one of them changed."""

    kind: ClassVar[str] = "carry"
    raised: int
    upheld: int
    account: str = ""  # `budget.py` names the accounts


@dataclass(frozen=True, slots=True)
class Denied:
    """Someone without the owner's token tried an act of this kind. It changed nothing."""

    kind: ClassVar[str] = "denied"
    act: str
    by: str


Happening: TypeAlias = Tick | Claim | Refusal | Approval | End
Act: TypeAlias = Answer | Stop | Resume | SwitchRule | Tune | Carry
Event: TypeAlias = Happening | Act | Denied
