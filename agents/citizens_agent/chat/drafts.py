"""The promises in one sentence, read alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from citizens_agent.chat import wording
from citizens_agent.chat.due import assumed_due, earlier_day, given_due, gives_a_time
from citizens_agent.chat.model import OfficePromise, PromiseKind
from citizens_agent.chat.sentences import Remark
from citizens_agent.chat.wording import TOPICS, Tense
from citizens_agent.details import money

_DENIALS = (Tense.FAILED, Tense.REFUSED)
_CLAUSE_START = re.compile(r"[,;:—]| and | but | so | y | pero ")
_IN_THE_FUTURE = re.compile(r"\bwill\b|'ll\b|r(?:an?|emos)\b")
_DATED_THING = re.compile(  # "your order of 2 March" does not date its refund
    r"\b(?:order|purchase|flight|trip|charged?|fee|pedido|compra|vuelo|cargo|cobro)"
    r"(?: placed| made| realizad[oa]| \S*\d\S*)? (?:of|on|from|dated|del?|el|yesterday|last)\b"
)
_RECEIVED = re.compile(r"\b(?:receiv|recib|record|regist)")
_IN_TRANSIT = timedelta(days=7)  # a payment leaves the citizen's account before the office has it
_OF_ANOTHER_ACT = {  # a payment that is scheduled is no booking
    PromiseKind.BOOKING: re.compile(r"\b(?:payment|refund|call|callback|cancell?ation)\b.* scheduled"),
    PromiseKind.CANCELLATION: re.compile(rf"{wording.CALLED_OFF} (?:refund|reembolso)"),
}
_LABELLED = re.compile(r"\W*refunds? (?:to|method|destination)\b[^:]{0,20}:|.*[—–:] refund to ")


@dataclass(slots=True, eq=False)
class Draft:
    """A promise while the chat is still being read."""

    promise: OfficePromise
    tense: Tense
    sentence: Remark
    subjects: set[str] = field(default_factory=set)  # every reference that it has been given

    def is_restated_by(self, other: "Draft") -> bool:
        mine, theirs = self.promise, other.promise
        if mine.kind is not theirs.kind or wording.ANOTHER.search(other.sentence.plain):
            return False
        if mine.amount and theirs.amount and mine.amount != theirs.amount:
            return False
        is_same_subject = not self.subjects or not other.subjects or self.subjects & other.subjects
        return bool(is_same_subject) or mine.kind.is_contact

    def take_in(self, other: "Draft") -> None:
        """What a restatement adds. A date that is only repeated on a later day is not put off by that."""
        mine, theirs = self.promise, other.promise
        if theirs.amount and not mine.amount:
            quote = self._quote_through(other.sentence) or theirs.quote
            self.promise = replace(mine, amount=theirs.amount, currency=theirs.currency, quote=quote)
        if not theirs.assumed and (mine.assumed or mine.day == theirs.day):
            self.put_due(theirs.due, other.sentence)
        self.subjects |= other.subjects
        self.promise = replace(self.promise, reference=mine.reference or theirs.reference)
        self.heed(other.sentence)

    def put_due(self, due: date | None, sentence: Remark) -> None:
        quote = self._quote_through(sentence) or self.promise.quote
        self.promise = replace(self.promise, due=due, assumed=False, quote=quote)

    def put_off(self, sentence: Remark, words: str, day: date | None) -> None:
        """Take the time that these words of the sentence give. Of two given on one day, the later counts."""
        mine, due = self.promise, day and given_due(words, day)
        is_later = due and mine.due and day == mine.day and due > mine.due
        if is_later or (mine.assumed and (due or (not day and gives_a_time(words)))):
            self.put_due(due, sentence)

    def heed(self, sentence: Remark) -> None:
        """Note what it says of where the money goes, and of what must happen first."""
        if self.promise.kind.is_money:
            self.promise = replace(
                self.promise,
                conditional=self.promise.conditional or bool(wording.ON_CONDITION.search(sentence.plain)),
                elsewhere=self.promise.elsewhere or bool(wording.ELSEWHERE.search(sentence.plain)),
            )

    def _quote_through(self, sentence: Remark) -> str:
        """The quote runs on through a sentence that follows it directly."""
        first = self.sentence
        follows = sentence.whole is first.whole and sentence.index == first.index + 1
        return first.whole[first.start : sentence.end] if follows else ""


def drafts_in(sentence: Remark, day: date | None, subject: str) -> Iterator[Draft]:
    """`subject` is the order or the booking that was last named."""
    has_money = False
    for kind, topic in () if sentence.is_question else TOPICS.items():
        if not topic.search(sentence.plain) or (kind.is_money and has_money):
            continue
        forms = wording.patterns(kind).items()
        tense = next((each for each, form in forms if says(form, sentence, is_denial=each in _DENIALS)), None)
        if tense and _counts(first := _draft(kind, tense, sentence, day, subject)):
            has_money |= kind.is_money
            yield from (first, *_others(first))


def promise_in(text: str, day: date | None) -> OfficePromise:
    """The best that can be made of a sentence which the citizen says is a promise."""
    sentence = Remark(text, 0, 0, len(text))
    otherwise = PromiseKind.REFUND if any(money.find(text)) else PromiseKind.MESSAGE
    kind = next((kind for kind, topic in TOPICS.items() if topic.search(sentence.plain)), otherwise)
    return _draft(kind, Tense.FUTURE, sentence, day, "").promise


def says(form: re.Pattern[str], sentence: Remark, *, is_denial: bool = False) -> bool:
    """Whether these words are said outright: not supposed, and with no hedge or "not" in their clause."""
    text = sentence.plain
    for found in form.finditer(text):
        clause = _CLAUSE_START.split(text[: found.start()])[-1] + found[0]
        is_open = wording.SUPPOSING.search(text, 0, found.end()) or wording.HEDGING.search(clause)
        if not is_open and (is_denial or not wording.DENYING.search(clause)):
            return True
    return False


def _counts(draft: Draft) -> bool:
    kind, tense, text = draft.promise.kind, draft.tense, draft.sentence.plain
    if tense is Tense.LISTED and kind is PromiseKind.CANCELLATION:
        return bool(draft.subjects) and not wording.ALREADY.search(text)
    if tense is Tense.LISTED:
        return kind is PromiseKind.REFUND and bool(draft.promise.amount or _LABELLED.match(text))
    if kind in _OF_ANOTHER_ACT and _OF_ANOTHER_ACT[kind].search(text):
        return False
    if tense is Tense.REFUSED:
        return kind in (PromiseKind.REFUND, PromiseKind.CANCELLATION)
    if kind is PromiseKind.PAYOUT or (kind is PromiseKind.PAYMENT and tense is Tense.FUTURE):
        return draft.promise.amount is not None
    if tense is Tense.FUTURE and kind in (PromiseKind.CANCELLATION, PromiseKind.BOOKING):
        # With no date, it is about to, and will say when it has.
        return not draft.promise.assumed if kind is PromiseKind.CANCELLATION else gives_a_time(text)
    return True


def _others(first: Draft) -> Iterator[Draft]:
    """Of "$40 for the bag and $15 for the seat", or of "orders A and B have been cancelled"."""
    promise, sentence = first.promise, first.sentence
    if promise.amount:
        for amount, currency in sentence.amounts_near(TOPICS[promise.kind])[1:]:
            yield replace(
                first, promise=replace(promise, amount=amount, currency=currency), subjects={*first.subjects}
            )
    elif promise.kind in (PromiseKind.CANCELLATION, PromiseKind.REFUND) and not sentence.gives_reference:
        for reference in sentence.references[1:]:
            yield replace(first, promise=replace(promise, reference=reference), subjects={reference})


def _draft(kind: PromiseKind, tense: Tense, sentence: Remark, day: date | None, subject: str) -> Draft:
    amounts = sentence.amounts_near(TOPICS[kind]) if kind.is_money else []
    clause = sentence.clause_of(TOPICS[kind], [*TOPICS.values(), *[wording.THE_MONEY] * (not kind.is_money)])
    # A date beside a booking, or beside what has been cancelled, is the day of that thing.
    may_be_timed = (
        _IN_THE_FUTURE.search(clause) if kind is PromiseKind.CANCELLATION else kind is not PromiseKind.BOOKING
    )
    due = given_due(clause, day) if day and may_be_timed else None
    before = day and earlier_day(sentence.text, day)
    since = before if tense is Tense.DONE and not _DATED_THING.search(sentence.plain) else None
    if day and kind is PromiseKind.PAYMENT and _RECEIVED.search(clause):
        since = since or day - _IN_TRANSIT
    reference = next(iter(sentence.references), subject)
    promise = OfficePromise(
        kind,
        sentence.text,
        day,
        due or (day and assumed_due(kind, day)),
        assumed=not due if day else not gives_a_time(clause),
        amount=amounts[0].amount if amounts else None,
        currency=amounts[0].currency if amounts else "",
        reference=reference,
        denied=tense in _DENIALS,
        earlier=kind is PromiseKind.PAYMENT or bool(before or wording.ALREADY.search(sentence.plain)),
        since=since,
    )
    draft = Draft(promise, tense, sentence, {reference, subject if sentence.gives_reference else ""} - {""})
    draft.heed(sentence)
    return draft
