"""The citizen's case that a tab has open, with the files that were added to it."""

from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import Any

from citizens_agent.bridge.chat.views import Correction
from citizens_agent.bridge.record.rows import new_id
from citizens_agent.chat.case import ChatCase
from citizens_agent.chat.days import typed_day
from citizens_agent.chat.drafts import promise_in
from citizens_agent.chat.due import assumed_due
from citizens_agent.chat.kept import from_kept, to_kept
from citizens_agent.chat.model import OfficePromise, PromiseKind, Proof
from citizens_agent.chat.promises import MAX_PROMISES
from citizens_agent.chat.records.cells import currency_of, read_amount
from citizens_agent.chat.records.model import FileAnswers, OwnRecord
from citizens_agent.support.problem import Problem, excerpt

MAX_FILES = 30


@dataclass(slots=True)
class AddedFile:
    data: bytes  # it is read again when a question about it is answered
    answers: FileAnswers
    records: list[OwnRecord]


@dataclass(slots=True)
class Desk:
    case: ChatCase
    id: str = field(default_factory=new_id)
    is_example: bool = False
    sentences: list[tuple[str, date | None]] = field(default_factory=list)
    files: dict[str, AddedFile] = field(default_factory=dict)
    stored: dict[str, Any] | None = None  # its row, as this tab last saw it
    _proofs: dict[int, Proof] | None = None

    @property
    def records(self) -> list[OwnRecord]:
        return [record for file in self.files.values() for record in file.records]

    @property
    def proofs(self) -> dict[int, Proof]:
        if self._proofs is None:
            self._proofs = self.case.proofs(self.records)
        return self._proofs

    def row(self, touched: int) -> dict[str, Any]:
        return to_kept(self.case, self.proofs) | {"touched": touched, "example": self.is_example}

    def follow(self, row: dict[str, Any] | None) -> None:
        """Take in what another tab has made of the case. If it was deleted there, it is no longer kept."""
        if row != self.stored:
            if row is not None:
                self.case, self._proofs = from_kept(row), None
            self.stored = row

    def promise(self, n: int) -> OfficePromise:
        if n not in self.case.promises:
            raise Problem("chat-gone")
        return self.case.promises[n]

    def put(self, n: int, promise: OfficePromise | None) -> None:
        """What an earlier visit found was of the promise as it stood then."""
        if promise is None:
            self.case.promises.pop(n, None)
        else:
            self.case.promises[n] = promise
        self.case.remembered.pop(n, None)
        self._proofs = None

    def add(self, sentence: str) -> int:
        """A sentence that is tapped twice is added once."""
        promises = self.case.promises
        if known := [n for n, promise in promises.items() if promise.quote == sentence]:
            return known[0]
        if len(promises) >= MAX_PROMISES:
            raise Problem("chat-promises", limit=MAX_PROMISES)
        day = next((day for text, day in self.sentences if text == sentence), None)
        self.put(n := max(promises, default=0) + 1, promise_in(sentence, day))
        return n

    def correct(self, n: int, typed: Correction) -> None:
        """A date that the reader gives holds whatever had to happen first."""
        old, kind = self.promise(n), PromiseKind(typed["kind"])
        amount, currency = _typed_amount(typed["amount"]) if kind.is_money else (None, "")
        new = replace(
            old, kind=kind, amount=amount, reference=typed["reference"].strip(), denied=typed["denied"]
        )
        new = replace(new, currency=currency or _typed_currency(typed["currency"]) if kind.is_money else "")
        due = typed_day(typed["due"]) if typed["due"] else None
        if due and old.day and due < old.day:
            raise Problem("chat-due-early")
        if due and due != old.due:
            new = replace(new, due=due, assumed=False, conditional=False)
        elif old.day and (old.assumed or not due):
            new = replace(new, due=assumed_due(kind, old.day), assumed=True)
        if new != old:
            self.put(n, new)

    def free_name(self, name: str, data: bytes) -> str:
        """The same file twice is one file. Another of the same name gets a number."""
        if known := [each for each, file in self.files.items() if file.data == data]:
            return known[0]
        if len(self.files) >= MAX_FILES:
            raise Problem("chat-files", file=name, limit=MAX_FILES)
        names = (f"({number}) {name}" if number > 1 else name for number in range(1, MAX_FILES + 2))
        return next(each for each in names if each not in self.files)

    def put_file(self, name: str, file: AddedFile | None) -> None:
        if file is None:
            self.files.pop(name, None)
        else:
            self.files[name] = file
        self._proofs = None


def _typed_amount(text: str) -> tuple[Decimal | None, str]:
    if not text.strip():
        return None, ""
    amount = read_amount(text.strip())
    if amount is None or not 0 < max(amount.values.values()) < 10**12:
        raise Problem("chat-amount", value=excerpt(text))
    return max(amount.values.values()), amount.currency  # money has no third decimal, so 1.234 is a thousand


def _typed_currency(text: str) -> str:
    text = text.strip()
    if text and not currency_of(text) and not (len(text) == 3 and text.isalpha()):
        raise Problem("chat-currency", value=excerpt(text))
    return currency_of(text) or text.upper()
