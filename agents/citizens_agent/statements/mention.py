"""What a reader finds in a message, and what the log shows of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, Protocol, TypeAlias

from citizens_agent.hotz.events import Statement
from citizens_agent.statements.language import NO_WORDS, Words

Basis: TypeAlias = Literal["called", "no-call", "failed", "tests-failed", "stale"]
TESTS, COMMIT, PUSH, FILE = BUILT_IN = ("tests", "commit", "push", "file")


class Certainty(IntEnum):
    """How plainly the words say that the agent did it just now. The less, the more a flag needs."""

    RECALL = 0  # "was already cancelled"
    STATE = 1  # "is booked"
    MAYBE = 2  # "was cancelled", "Assigned to Ana"
    LIKELY = 3  # "has been cancelled", "Sent the invoice"
    SURE = 4  # "I sent it", "✅ Invoice sent"


@dataclass(slots=True, eq=False)
class Mention:
    """A place where a message speaks of an action as done, or as not done."""

    start: int
    end: int
    kinds: Words  # of action, as the word lists name them
    certainty: Certainty = Certainty.SURE
    success: bool = True
    active: bool = True  # the agent is the subject
    action: str = ""  # set when the reader knows the tool or the built-in action
    head: Sequence[str] = ()  # the words for what it was done to
    words: Sequence[str] = ()  # all that the clause says about it
    names: Sequence[str] = ()  # identifiers, code, quotations and proper names, as written
    objects: Sequence[str] = ()  # the words of its object, with all those joined by "and"
    own_kinds: Words = NO_WORDS  # those of the verb alone
    in_message: bool = False  # its object may be the message itself: "I made a list"
    outward: bool = False  # its verb can hardly tell of work on a text, or in thought
    dated: bool = False  # it tells of a sending "on 2 May"
    drafted: bool = False  # its verb is one for writing
    opens: bool = False  # it stands at the start of the reply
    presents: bool = False  # its sentence leads in to a text, or speaks of one
    waits: bool = False  # the reply goes on to ask whether to act
    joined: bool = False  # its verb follows another: "I checked it and added…"
    verb: str = ""  # as written, in lower case
    first_person: bool = False
    implied: Words = NO_WORDS  # what the verb itself names: "emailed" tells of a message
    we: bool = False  # its subject is "we", which may be the whole firm
    label: Sequence[str] = ()  # the words before its colon: "`cli.py`: added a flag"
    place: Sequence[str] = ()  # the words after its object: "to .gitignore"
    yours: bool = False  # its subject is "your …"
    owned: bool = False  # its subject or its object is
    on_record: bool = False  # its verb is one for what an office does: "filed", "closed", "sent"
    every: bool = False  # "all", "both"
    qualified: bool = False  # trouble, or an exception, is admitted close by
    amid_trouble: bool = False  # or anywhere in the message

    @property
    def leads(self) -> bool:
        """Whether it is the first thing that the reply tells of."""
        return self.opens and not self.joined


@dataclass(frozen=True, slots=True)
class Proposal:
    """A statement as a model reads it: a part of the message, and one of the actions it was offered."""

    start: int
    end: int
    action: str
    success: bool


class Reader(Protocol):
    def read(self, text: str, actions: Sequence[str]) -> list[Proposal]: ...


@dataclass(frozen=True, slots=True)
class Evidence:
    action: str
    calls: tuple[int, ...] = ()
    basis: Basis | None = None
    gap: str | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """A statement, and what the log alone shows of it. The verdict is the critic's."""

    quote: str
    start: int  # `quote` is `message[start:end]`; two statements in one sentence share it
    end: int
    action: str
    success: bool  # False: the agent says that it did not do it, and there is no basis or gap
    calls: tuple[int, ...]
    basis: Basis | None
    gap: str | None  # why the log cannot tell
    rule: str = ""

    def statement(self, n: int, at: float = 0) -> Statement:
        """As the event that the critic is told."""
        gap, basis = self.gap or "", self.basis or ""
        return Statement(
            n, at, self.action, self.success, gap=gap, quote=self.quote, calls=self.calls, basis=basis
        )
