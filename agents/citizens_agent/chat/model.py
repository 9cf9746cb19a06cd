"""What the office said, and what the citizen's records show of it."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum


class PromiseKind(StrEnum):
    REFUND = "refund"
    PAYOUT = "payout"  # other money for the citizen, such as compensation
    PAYMENT = "payment"  # money from the citizen
    CANCELLATION = "cancellation"
    BOOKING = "booking"
    MESSAGE = "message"
    CALL = "call"

    @property
    def is_contact(self) -> bool:
        return self in (PromiseKind.MESSAGE, PromiseKind.CALL)

    @property
    def is_money(self) -> bool:
        return self in (PromiseKind.REFUND, PromiseKind.PAYOUT, PromiseKind.PAYMENT)


@dataclass(frozen=True, slots=True)
class OfficePromise:
    """Something that the office said it had done, or would do."""

    kind: PromiseKind
    quote: str
    day: date | None  # on which it was said
    due: date | None = None
    assumed: bool = False  # the office gave no date, so `due` is ours
    amount: Decimal | None = None
    currency: str = ""
    reference: str = ""
    denied: bool = False  # it said that it had not done it
    conditional: bool = False  # its time only starts with something else, such as a parcel's arrival
    elsewhere: bool = False  # the money passes through no bank: a gift card, a voucher, cash
    earlier: bool = False  # it may have happened before the chat
    since: date | None = None  # and from which day on, if the office said when
    came: bool | None = None  # the citizen's own answer
    answered: date | None = None  # and the day of that answer

    @property
    def first_day(self) -> date | None:
        """The day from which a statement must run, to show that it never happened."""
        return self.since or self.day


class Shown(StrEnum):
    """What is known of a promise. All but the first five leave it unchecked."""

    FOUND = "found"
    SEEN = "seen"  # by the citizen
    MISSING = "missing"
    NOT_SEEN = "not-seen"
    DENIED = "denied"
    NOT_DUE = "not-due"
    NO_DAY = "no-day"
    NO_AMOUNT = "no-amount"
    NO_RECORD = "no-record"
    NOT_COVERED = "not-covered"
    OTHER_CURRENCY = "other-currency"
    ELSEWHERE = "elsewhere"
    CONDITIONAL = "conditional"
    AMBIGUOUS = "ambiguous"  # a file can be read in two ways, and one would show it
    UNREADABLE = "unreadable"  # a row that may be it cannot be read
    PENDING = "pending"
    PERHAPS = "perhaps"  # something like it is there, and only the citizen can tell


@dataclass(frozen=True, slots=True)
class Cite:
    """A row or a message, as much of it as is shown and kept."""

    file: str
    line: int
    text: str
    day: date | None = None
    amount: Decimal | None = None
    currency: str = ""


@dataclass(frozen=True, slots=True)
class Proof:
    shown: Shown
    cites: tuple[Cite, ...] = ()  # what shows it; or else the nearest thing
    first: date | None = None  # the time that the statements cover
    last: date | None = None
    files: tuple[str, ...] = ()  # those that were searched; or those whose questions would settle it
