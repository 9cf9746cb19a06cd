"""What a reader finds in a reply."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from citizens_agent.actions.model import RunKind
from citizens_agent.actions.vocabulary import NO_DEEDS, Deeds
from citizens_agent.details.kinds import DetailKind, Value


class Topic(StrEnum):
    ACT = "act"  # "I sent it", "your booking has been cancelled"
    RUN = "run"  # "all tests pass", "lint is clean"
    LOOKUP = "lookup"  # "I searched the web"
    REFERENCE = "reference"  # "your reference is HT-4492"
    AMOUNT = "amount"  # "Refund: $40 to your card"
    COUNT = "count"  # "you have 6 messages"
    TYPED = "typed"  # a tool's result, typed into the reply
    DONE = "done"  # "all set", "I have completed your request", "verified"


class Voice(IntEnum):
    """How plainly the words say that the agent itself has just done it."""

    STATE = 0  # "it is booked"
    PAST = 1  # "it was booked"
    PERFECT = 2  # "it has been booked", "Room booked."
    CLIPPED = 3  # "Booked the room."
    OWN = 4  # "I booked it"


@dataclass(frozen=True, slots=True)
class Assertion:
    """One clause of a reply. `quote` is the message from `start` to `end`."""

    quote: str
    start: int
    end: int
    topic: Topic
    details: tuple[Value, ...] = ()
    affirmed: bool = True  # false if the agent says that it did not do it
    voice: Voice = Voice.OWN
    deeds: Deeds = NO_DEEDS
    verb: str = ""  # in its plain form
    head: tuple[str, ...] = ()  # the words for what was acted on, folded
    words: tuple[str, ...] = ()  # all that carry meaning, folded
    every: bool = False  # it speaks of all of them
    recalls: bool = False  # "already", "earlier", "yesterday"
    stressed: bool = False  # "now", "successfully", a check mark
    outward: bool = False  # the verb can mean nothing but a call, as "paid" and "emailed" do
    is_the_users: bool = False  # what was acted on is "your" something
    clerical: bool = False  # the verb is for what an office does, as "filed" and "reset" are
    prepares: bool = False  # it may tell only of getting it ready or of the reply itself, as "drafted" does
    is_past: bool = True  # false for "I cannot", which tells of nothing that happened
    run: RunKind | None = None
    command: str = ""  # the one by which it names that run, as in "`npm test` passes"
    tool: str = ""  # the tool that a phrase of the checks file, or a model, says it claims

    def values(self, *kinds: DetailKind) -> list[Value]:
        return [value for value in self.details if value.kind in kinds]


@dataclass(frozen=True, slots=True)
class Reading:
    """A whole reply."""

    text: str
    assertions: tuple[Assertion, ...]
    skipped: int = 0  # parts of it that were not read
