"""Looks for promised money in bank statements.

A row backs a promise only if it does so in every way of reading its file, and a promise is missing only if no
way of reading shows it. Between the two lies a question for the citizen.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from citizens_agent.chat.model import Cite, OfficePromise, PromiseKind, Proof, Shown
from citizens_agent.chat.payer import REFUND, Payer
from citizens_agent.chat.records.model import OwnRecord, Period, RecordEntry
from citizens_agent.details.found import fold
from citizens_agent.details.money import same_currency

_DAY = timedelta(days=1)
_LOOK_BACK = timedelta(days=45)
_CHANCE = timedelta(days=120)  # so long after the due date, the same amount may be anything
_MOST_CITED = 3
_MOST_TEXT = 160
_EACH = re.compile(r"\b(?:each|per|cada|por (?:persona|pasajero|billete))\b")
_MOST_OVER = Decimal("1.5")  # tax, postage or a rate of exchange may make it so much more


class Movement(NamedTuple):
    record: OwnRecord
    entry: RecordEntry

    def cite(self) -> Cite:
        line, text, days, amounts, currency, *_ = self.entry
        day, amount = days[0] if len(days) == 1 else None, amounts[0] if len(amounts) == 1 else None
        return Cite(self.record.name, line, text[:_MOST_TEXT], day, amount, currency)


class Wanted(NamedTuple):
    """A promise of money, with all that is needed to look for it."""

    promise: OfficePromise
    amount: Decimal  # with its sign
    since: date
    until: date

    def may_be(self, entry: RecordEntry) -> bool:
        return (not entry.amounts or self.amount in entry.amounts) and self.is_in_reach(entry)

    def is_in_reach(self, entry: RecordEntry) -> bool:
        in_time = not entry.days or max(entry.days) >= self.since
        return in_time and same_currency(self.promise.currency, entry.currency)

    def is_surely(self, entry: RecordEntry) -> bool:
        is_plain = entry.amounts == (self.amount,) and bool(entry.days) and not entry.state
        if not is_plain or min(entry.days) < self.since or not self.is_in_reach(entry):
            return False
        return min(entry.days) <= self.until + _CHANCE or _is_related(self, entry)

    def is_named_in(self, entry: RecordEntry) -> bool:
        reference = fold(self.promise.reference).lstrip("#")
        return bool(reference) and reference in fold(entry.text)


def look_for_money(
    promises: Mapping[int, OfficePromise], statements: Sequence[OwnRecord], office: str, spent: Iterable[Cite]
) -> dict[int, Proof]:
    """`spent` are rows that backed other promises on an earlier visit."""
    wanted = {
        n: Wanted(each, -each.amount if each.kind is PromiseKind.PAYMENT else each.amount, each.day, each.due)
        for n, each in promises.items()
        if each.amount and each.day and each.due
    }
    search = _Search(statements, wanted.values(), office, spent)
    proofs = search.share_out(wanted)
    left = {n: each for n, each in wanted.items() if n not in proofs}
    proofs |= {n: search.explain(each, list(left.values())) for n, each in left.items()}
    return {n: proofs.get(n, Proof(Shown.NO_AMOUNT)) for n in promises}


class _Search:
    def __init__(
        self, statements: Sequence[OwnRecord], wanted: Iterable[Wanted], office: str, spent: Iterable[Cite]
    ) -> None:
        self._statements = statements
        self._rows = [Movement(record, entry) for record in statements for entry in record.entries]
        sizes = {abs(each.amount) for each in wanted}
        self._alike = [
            row
            for row in self._rows
            if not row.entry.amounts or not sizes.isdisjoint(map(abs, row.entry.amounts))
        ]
        self._alike.sort(key=lambda row: row.entry.days)
        self._taken = list(spent)
        self._payer = Payer(office, (row.entry for row in self._rows))

    def share_out(self, wanted: Mapping[int, Wanted]) -> dict[int, Proof]:
        """One row backs one promise. A row that names a promise's reference goes to that one."""
        proofs = {}
        theirs = [row for row in self._alike if not self._payer.may_be_another(row.entry)]
        for by_name in (True, False):
            for n, each in wanted.items():
                named = (row for row in self._alike if each.is_named_in(row.entry))
                rows = named if by_name else theirs
                sure = (row for row in rows if each.is_surely(row.entry) and self._is_free(row))
                if n not in proofs and (row := next(sure, None)):
                    self._taken.append(row.cite())
                    proofs[n] = Proof(Shown.FOUND, (row.cite(),))
        return proofs

    def explain(self, wanted: Wanted, unmet: Sequence[Wanted]) -> Proof:
        """Why a promise that no row surely backs is missing, or cannot be called so."""
        promise = wanted.promise
        for row in self._alike:
            if wanted.may_be(row.entry) and not self._is_taken(row):
                return Proof(_doubt_about(row), (row.cite(),), files=(row.record.name,))
        if rows := self._before(wanted) or self._in_parts(wanted) or self._together(wanted, unmet):
            return Proof(Shown.PERHAPS, tuple(row.cite() for row in rows[:_MOST_CITED]))
        if changed := self._changed(wanted):
            return Proof(Shown.PERHAPS, (changed.cite(),))
        if promise.elsewhere:
            return Proof(Shown.ELSEWHERE)
        if promise.conditional:
            return Proof(Shown.CONDITIONAL)
        return self._by_coverage(wanted)

    def _by_coverage(self, wanted: Wanted) -> Proof:
        if not self._statements:
            return Proof(Shown.NO_RECORD)
        usable = [each for each in self._statements if _is_in_currency(each, wanted.promise.currency)]
        if not usable:
            return Proof(Shown.OTHER_CURRENCY)
        near = self._near_miss(wanted)
        sure = [
            (max(s[0] for s in each.spans), min(s[1] for s in each.spans)) for each in usable if each.spans
        ]
        if span := _covering(sure, wanted):
            return Proof(Shown.MISSING, near, *span, files=tuple(each.name for each in usable))
        if _covering([span for each in usable for span in each.spans], wanted):
            unsure = tuple(each.name for each in usable if len(each.spans) > 1)
            if unsure:
                return Proof(Shown.AMBIGUOUS, files=unsure)
        return Proof(Shown.NOT_COVERED, near)

    def _changed(self, wanted: Wanted) -> Movement | None:
        """A row of somewhat more from the office, of "$40 each" for several, or that names the sum."""
        whole, cents = f"{abs(wanted.amount):.2f}".split(".")
        figure = re.compile(rf"(?<![\d.,]){whole}[.,]{cents}(?![\d.,]?\d)")
        is_each = _EACH.search(fold(wanted.promise.quote))
        for row in self._rows:
            entry = row.entry
            if len(entry.amounts) != 1 or (share := entry.amounts[0] / wanted.amount) <= 0:
                continue
            is_more = 1 < share <= _MOST_OVER and (
                self._payer.is_named_in(entry) or wanted.is_named_in(entry)
            )
            is_like = is_more or (is_each and share in range(2, 10)) or figure.search(entry.text)
            if is_like and wanted.is_in_reach(entry) and not self._is_taken(row):
                return row
        return None

    def _is_taken(self, row: Movement) -> bool:
        return row.cite() in self._taken

    def _is_free(self, row: Movement) -> bool:
        """Two files may hold the same row, so a file must have more such rows than have been taken."""
        cite, same = row.cite(), (row.entry.days, row.entry.amounts)
        taken = sum((each.day, each.amount) == (cite.day, cite.amount) for each in self._taken)
        twins = (
            other
            for other in self._alike
            if other.record is row.record and (other.entry.days, other.entry.amounts) == same
        )
        return cite not in self._taken and (not taken or sum(1 for _ in twins) > taken)

    def _before(self, wanted: Wanted) -> list[Movement]:
        """Rows from before the chat. A payment to a card comes in, on that card's own statement."""
        if not wanted.promise.earlier:
            return []
        sooner = wanted._replace(since=min(wanted.since - _LOOK_BACK, wanted.promise.since or date.max))
        ways = [sooner, sooner._replace(amount=abs(wanted.amount))]
        rows = (row for row in self._alike if any(way.may_be(row.entry) for way in ways))
        return [row for row in rows if not self._is_taken(row)][-1:]

    def _in_parts(self, wanted: Wanted) -> list[Movement]:
        """Rows that add up to it: all those with the same words, or two that name it or say "refund"."""
        by_text: defaultdict[str, list[tuple[Decimal, Movement]]] = defaultdict(list)
        for amount, row in self._smaller(wanted):
            by_text[re.sub(r"\d", "", row.entry.text)].append((amount, row))
            if _is_related(wanted, row.entry):
                by_text["\n"].append((amount, row))
        for parts in by_text.values():
            counts = Counter(amount for amount, _ in parts)
            pairs = [row for a, row in parts if counts[wanted.amount - a] > (2 * a == wanted.amount)]
            if pairs or sum(counts.elements()) == wanted.amount:
                return pairs or [row for _, row in parts]
        return []

    def _together(self, wanted: Wanted, unmet: Sequence[Wanted]) -> list[Movement]:
        """One row for this promise and another, or for all that are left."""
        others = [each.amount for each in unmet if each is not wanted]
        sums = {wanted.amount + other for other in (*others, sum(others)) if other}
        rows = (row for row in self._rows if not sums.isdisjoint(row.entry.amounts))
        return [row for row in rows if wanted.is_in_reach(row.entry) and not self._is_taken(row)][:1]

    def _smaller(self, wanted: Wanted) -> list[tuple[Decimal, Movement]]:
        low, high = sorted((Decimal(0), wanted.amount))
        return [
            (amount, row)
            for row in self._rows
            for amount in row.entry.amounts
            if low < amount < high
            and wanted.is_in_reach(row.entry)
            and min(row.entry.days, default=date.max) <= wanted.until + _LOOK_BACK
            and not self._is_taken(row)
        ]

    def _near_miss(self, wanted: Wanted) -> tuple[Cite, ...]:
        """Another amount in the same direction; or else the same amount, but too early or the wrong way."""
        rows = [
            (not _is_related(wanted, entry), abs(entry.amounts[0] - wanted.amount), index)
            for index, (_, entry) in enumerate(self._rows)
            if len(entry.amounts) == 1 and entry.amounts[0] * wanted.amount > 0 and wanted.is_in_reach(entry)
        ]
        for is_unrelated, distance, index in sorted(rows)[:_MOST_CITED]:
            row = self._rows[index]
            if (not is_unrelated or 2 * distance <= abs(wanted.amount)) and not self._is_taken(row):
                return (row.cite(),)
        same = (row for row in self._alike if abs(wanted.amount) in map(abs, row.entry.amounts))
        recent = (row for row in same if max(row.entry.days, default=date.min) >= wanted.since - _LOOK_BACK)
        return tuple(row.cite() for row in recent)[-1:]


def _is_related(wanted: Wanted, entry: RecordEntry) -> bool:
    says_refund = wanted.promise.kind is PromiseKind.REFUND and REFUND.search(fold(entry.text))
    return bool(says_refund) or wanted.is_named_in(entry)


def _doubt_about(row: Movement) -> Shown:
    entry = row.entry
    if entry.state:
        return Shown.PENDING
    if not entry.amounts or not entry.days:
        return Shown.UNREADABLE
    return Shown.AMBIGUOUS if row.record.questions and len(entry.amounts + entry.days) > 2 else Shown.PERHAPS


def _is_in_currency(statement: OwnRecord, currency: str) -> bool:
    """In an account of another currency, the money would come as another amount."""
    held = Counter(entry.currency for entry in statement.entries).most_common(1)
    return not held or same_currency(currency, held[0][0])


def _covering(spans: Iterable[Period], wanted: Wanted) -> Period | None:
    """The unbroken stretch that holds the whole time from the chat to the due date."""
    joined: list[Period] = []
    for first, last in sorted(spans):
        if joined and first - joined[-1][1] <= _DAY:
            joined[-1] = (joined[-1][0], max(last, joined[-1][1]))
        else:
            joined.append((first, last))
    since = wanted.promise.first_day or wanted.since
    return next((span for span in joined if span[0] <= since and wanted.until <= span[1]), None)
