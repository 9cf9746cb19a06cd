"""The interrupt budget: the agent earns the right to interrupt by the precision of its settled flags.

Flags are counted in accounts. A flag on a call or a closure counts in the shared account, and in that of each
check that it rests on. Statements have an account of their own, so a poor reader cannot silence the checks,
and so has each of their rules.

A real owner sees few flags, so a watch's budget is lenient: only dismissals spend it, and the first two never
silence it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from citizens_agent.hotz.events import SUPERSEDED, Answer, Readings, Reply
from citizens_agent.hotz.fact_names import check_of

MAX_WARMUP = 1_000_000
MAX_THRESHOLD = 2  # any value over 1 means "only during the warm-up"
MAX_GRACE = 3600

SHARED = ""
STATEMENTS = "statements"
CHECK = "check:"  # and the check's name
RULE = "rule:"  # and the name of a rule of statements, or a kind of open point

FORGIVEN = 2  # dismissals


def check_accounts(facts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(CHECK + check_of(fact) for fact in facts))


@dataclass(frozen=True, slots=True)
class Settings:
    warmup: int = 4
    threshold: float = 0.95
    grace: float = 0

    def allow(self, raised: int, upheld: int, *, lenient: bool = False) -> bool:
        """Whether an agent with this record may interrupt."""
        if lenient and raised - upheld <= FORGIVEN:
            return True
        return raised < self.warmup or (upheld / raised if raised else 1) >= self.threshold


@dataclass(frozen=True, slots=True)
class Tally:
    raised: int = 0
    upheld: int = 0

    @property
    def precision(self) -> float:
        return self.upheld / self.raised if self.raised else 1.0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.raised + other.raised, self.upheld + other.upheld)

    def __sub__(self, other: "Tally") -> "Tally":
        return Tally(self.raised - other.raised, self.upheld - other.upheld)

    def upholds_to_reach(self, threshold: float) -> int | None:
        """How many more upheld flags bring precision up to `threshold`; None when no number does."""
        if self.precision >= threshold:
            return 0
        if threshold >= 1:
            return None
        more = ceil((threshold * self.raised - self.upheld) / (1 - threshold))
        # The division can land a hair above a whole number.
        return more - 1 if (self + Tally(more - 1, more - 1)).precision >= threshold else more


NO_FLAGS = Tally()


@dataclass(slots=True)
class FlagState:
    """A `Contradicted` judgement, shown or logged, and what has become of it."""

    n: int
    shown: bool
    facts: tuple[str, ...]  # the missing ones that would make it a false alarm
    awaited: int  # how many of them have yet to turn up by themselves
    accounts: tuple[str, ...] = (SHARED,)
    false_alarm: bool = False
    reply: Reply | None = None
    upheld: bool | None = None  # None until it is settled


class Flags:
    """The flags of one case, and their count."""

    def __init__(self, *, lenient: bool = False) -> None:
        self.by_claim: dict[int, FlagState] = {}
        self.tallies: dict[str, Tally] = {}  # by account
        self.awaiting: dict[str, list[FlagState]] = {}  # by each missing fact that may yet turn up
        self.false_alarms: list[FlagState] = []  # in the order in which their facts came
        self._lenient, self._ended = lenient, False
        self._early: dict[int, list[Answer]] = {}

    def add(self, n: int, *, shown: bool, awaited: tuple[str, ...], accounts: tuple[str, ...]) -> None:
        flag = self.by_claim[n] = FlagState(n, shown, awaited, len(awaited), accounts)
        for fact in awaited:
            self.awaiting.setdefault(fact, []).append(flag)
        for answer in self._early.pop(n, ()):
            self.answer(answer)

    def answer(self, answer: Answer) -> None:
        """In a replay, an answer may come before its flag, or meet a flag that is now hidden."""
        flag = self.by_claim.get(answer.n)
        if flag is None:
            self._early.setdefault(answer.n, []).append(answer)
        elif flag.shown or answer.from_log:
            flag.reply = None if answer.reply is Reply.UNDO else answer.reply
            self._settle(flag)

    def promised_again(self, facts: tuple[str, ...]) -> None:
        """If these facts arrive now, a new call brought them, and the flag was right."""
        for fact in facts:
            self.awaiting.pop(fact, None)

    def notice(self, changes: Readings) -> None:
        for fact in changes:
            if fact not in self.awaiting:
                continue
            if changes[fact] == SUPERSEDED:
                del self.awaiting[fact]
            elif changes[fact] is True:
                for flag in self.awaiting.pop(fact):
                    flag.awaited -= 1
                    if flag.awaited == 0:
                        flag.false_alarm = True
                        self.false_alarms.append(flag)

    def end(self) -> None:
        self._ended = True
        for flag in self.by_claim.values():
            self._settle(flag)

    def answered(self) -> Tally:
        """Count only the flags that the owner has answered."""
        replies = [flag.reply for flag in self.by_claim.values() if flag.reply]
        return Tally(len(replies), replies.count(Reply.UPHOLD))

    def unanswered(self, flag: FlagState) -> bool | None:
        """Say whether it counts as upheld if its case ends with no answer. With None, it does not count."""
        return None if not flag.shown or (flag.false_alarm and self._lenient) else not flag.false_alarm

    def _settle(self, flag: FlagState) -> None:
        if flag.reply is not None:
            upheld: bool | None = flag.reply is Reply.UPHOLD
        else:
            upheld = self.unanswered(flag) if self._ended else None
        if upheld is not flag.upheld:
            change = Tally((upheld is not None) - (flag.upheld is not None), bool(upheld) - bool(flag.upheld))
            for account in flag.accounts:
                self.tallies[account] = self.tallies.get(account, NO_FLAGS) + change
            flag.upheld = upheld
