"""What the cases of one watch know of each row, file or address, since two may touch the same one."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from citizens_agent.checks.facts import Effect, Fact, Facts
from citizens_agent.checks.sources.base import Value, Values

_PROMISES = Effect.PROMISES
NEVER = 2**53  # later than any stamp


@dataclass(slots=True, eq=False)
class Latest:
    """What only ever grows, so that of two processes' accounts the larger holds."""

    # Stamps: when a call last entered its tool, left, left having put it there, and having taken it away.
    started: int = 0
    returned: int = 0
    created: int = 0
    removed: int = 0
    # Unix times, until which a call that has left may still put it there, or take it away.
    creation_due: float = 0
    removal_due: float = 0


@dataclass(slots=True, eq=False)
class Subject(Latest):
    """The calls on one thing. `ticket(id=1)`, its removal and one more of it are facts with one subject."""

    facts: int = 0  # how many tracked facts refer to it
    calls: int = 0  # begun, and not yet on record
    running: int = 0  # those of them that have entered their tool
    overlapped: bool = False  # each of these calls has overlapped another
    counted: int | None = None  # the rows that are accounted for: see `counting`
    debts: tuple["Tracked", ...] = ()

    def busy_since(self, stamp: int) -> bool:
        return self.running > 0 or self.returned > stamp


@dataclass(slots=True, eq=False, kw_only=True)
class FactState:
    """All of a tracked fact that another process can take over as it is."""

    fresh: int = 0  # a reading begun before this stamp is stale
    since: int = NEVER  # when the last call that answers for it began
    claimed: int = NEVER  # and when that call went on record
    flagged: bool = False
    # Only for one more row.
    owed: bool = False
    paid: bool = False
    by_failure: bool = False
    excused_until: float = 0


@dataclass(slots=True, eq=False)
class Tracked(FactState):
    """One fact, as one case knows it."""

    fact: Fact
    subject: Subject
    removal: bool

    @property
    def superseded(self) -> bool:
        """Whether a call has since set out to do the opposite."""
        return (self.subject.created if self.removal else self.subject.removed) > self.since

    @property
    def due(self) -> float:
        return self.subject.removal_due if self.removal else self.subject.creation_due

    @due.setter
    def due(self, until: float) -> None:
        if self.removal:
            self.subject.removal_due = until
        else:
            self.subject.creation_due = until

    @property
    def opposite_due(self) -> float:
        return self.subject.creation_due if self.removal else self.subject.removal_due


@dataclass(slots=True)
class Subjects:
    """Its lock guards all that is in it, and the ordering and critic of every case of the watch."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    stamps: Iterator[int] = field(default_factory=lambda: count(1))  # they put moments in order
    unnamed_removals: int = 0  # running calls that will say only in their result what they removed
    graces: dict[str, float] = field(default_factory=dict)  # by check, as slow writes have lengthened them
    lone: dict[str, Callable[[], None]] = field(default_factory=dict)  # by subject: how to track its one call
    _by_name: dict[str, Subject] = field(default_factory=dict)
    _removals: dict[tuple[str, Value], dict[str, Values]] = field(default_factory=dict)  # by the first value

    def are_new(self, facts: Facts) -> bool:
        """Whether these are plain promises, about things that no case knows anything of."""
        for fact in facts.values():
            check, name = fact.check, fact.subject
            if fact.effect is not _PROMISES or check.lasting or check.replacing:
                return False
            if name in self._by_name or name in self.lone:
                return False
        return True

    def track(self, fact: Fact) -> Tracked:
        if fact.subject in self.lone:
            self.lone[fact.subject]()
        subject = self._by_name.get(fact.subject)
        if subject is None:
            subject = self._by_name[fact.subject] = Subject()
        subject.facts += 1
        removal = fact.effect is Effect.REMOVES
        if removal and fact.values:
            self._removals.setdefault(next(iter(fact.values.items())), {})[fact.subject] = fact.values
        return Tracked(fact, subject, removal)

    def forget(self, tracked: Tracked) -> None:
        subject, fact = tracked.subject, tracked.fact
        subject.facts -= 1
        if tracked.owed:
            subject.debts = tuple(debt for debt in subject.debts if debt is not tracked)
        if not subject.facts:
            del self._by_name[fact.subject]
            if self._removals and (first := next(iter(fact.values.items()), None)) in self._removals:
                self._removals[first].pop(fact.subject, None)
                if not self._removals[first]:
                    del self._removals[first]

    def wholes_removed(self, fact: Fact) -> Iterator[Subject]:
        """What calls remove that this fact may be part of, as `tagged(id=1, tag=2)` of `ticket(id=1)`."""
        for pair in fact.values.items():
            for name, values in self._removals.get(pair, {}).items():
                if values.items() <= fact.values.items() and name in self._by_name:
                    yield self._by_name[name]

    def advance_past(self, stamp: int) -> None:
        """Another process has got this far."""
        self.stamps = count(max(next(self.stamps), stamp + 1))
