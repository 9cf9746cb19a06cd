"""Finds what the office said that it had done or would do.

Each sentence is read alone, for acts and their tense. Then the sentences of a turn are put together: an offer
that waits for a yes is no promise, and "You'll see it in 5 days" belongs to the refund before it. Last, what
the office repeats is joined, so that one refund is one claim.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from citizens_agent.chat import wording
from citizens_agent.chat.due import assumed_due, given_due, gives_a_time, names_an_earlier_day
from citizens_agent.chat.model import Kind, Promise
from citizens_agent.chat.sentences import Sentence, sentences_of
from citizens_agent.chat.speakers import CITIZEN_TALK
from citizens_agent.chat.transcript import Turn
from citizens_agent.chat.wording import Tense
from citizens_agent.details import money

MAX_PROMISES = 100


@dataclass(slots=True)
class _Draft:
    """A promise while the chat is still being read."""

    promise: Promise
    tense: Tense
    first: Sentence
    subjects: set[str] = field(default_factory=set)  # every reference that it has been given

    def is_restated_by(self, other: "_Draft") -> bool:
        mine, theirs = self.promise, other.promise
        if mine.kind is not theirs.kind or wording.ANOTHER.search(other.first.plain):
            return False
        if mine.amount and theirs.amount and mine.amount != theirs.amount:
            return False
        is_same_subject = (
            not self.subjects or not other.subjects or not self.subjects.isdisjoint(other.subjects)
        )
        return is_same_subject or mine.kind in (Kind.MESSAGE, Kind.CALL)

    def take_in(self, other: "_Draft") -> None:
        mine, theirs = self.promise, other.promise
        if theirs.amount and not mine.amount:
            mine = replace(mine, amount=theirs.amount, currency=theirs.currency)
            mine = (
                self._quoting(mine, other.first)
                if other.tense is Tense.LISTED
                else replace(mine, quote=theirs.quote)
            )
        if not theirs.assumed and (mine.assumed or mine.day == theirs.day):
            mine = replace(self._quoting(mine, other.first), due=theirs.due, assumed=False)
        self.subjects |= other.subjects
        self.promise = replace(
            mine,
            reference=mine.reference or theirs.reference,
            conditional=mine.conditional or theirs.conditional,
            elsewhere=mine.elsewhere or theirs.elsewhere,
        )

    def add_time(self, sentence: Sentence, day: date | None) -> None:
        due = given_due(sentence.text, day) if day else None
        conditional = self.promise.conditional or bool(wording.ON_CONDITION.search(sentence.plain))
        promise = self._quoting(self.promise, sentence)
        self.promise = replace(
            promise, due=due or promise.due, assumed=bool(day and not due), conditional=conditional
        )

    def _quoting(self, promise: Promise, sentence: Sentence) -> Promise:
        """The quote runs on through a sentence that follows it directly."""
        if sentence.whole is not self.first.whole or sentence.index != self.first.index + 1:
            return promise
        return replace(promise, quote=sentence.whole[self.first.start : sentence.end])


def find_promises(turns: Sequence[tuple[Turn, date | None]]) -> list[Promise]:
    """`turns` are the office's, each with its day."""
    reader = _Reader()
    for turn, day in turns:
        reader.read(turn, day)
    drafts = reader.drafts
    granted = {draft.promise.kind for draft in drafts if not draft.promise.denied}
    return [d.promise for d in drafts if d.tense is not Tense.REFUSED or d.promise.kind not in granted]


def promise_in(text: str, day: date | None) -> Promise:
    """The best that can be made of a sentence which the citizen says is a promise."""
    sentence = sentences_of(text, whole=True)[0]
    kind = next((kind for kind, topic in wording.TOPICS.items() if topic.search(sentence.plain)), None)
    return _promise(
        kind or (Kind.REFUND if any(money.find(text)) else Kind.MESSAGE), sentence, day, sentence.reference
    )


class _Reader:
    def __init__(self) -> None:
        self.drafts: list[_Draft] = []
        self._offers: list[_Draft] = []  # of the last turn that asked for a yes
        self._latest: _Draft | None = None

    def read(self, turn: Turn, day: date | None) -> None:
        sentences = [s for s in sentences_of(turn.text) if turn.speaker or not CITIZEN_TALK.search(s.plain)]
        asks = bool(turn.speaker) and any(wording.ASKS_CONSENT.search(each.plain) for each in sentences)
        offers: list[_Draft] = []
        is_done, subject = False, ""
        for sentence in sentences:
            subject = sentence.reference or subject
            if wording.ASKS_CONSENT.search(sentence.plain):
                is_done = False
            elif _is_plainly(wording.ACCOMPLISHED.search(sentence.plain), sentence):
                is_done = True
            drafts = list(_drafts(sentence, day, subject))
            for draft in drafts:
                is_unsure = asks if draft.tense is Tense.FUTURE else draft.tense is Tense.LISTED
                if is_unsure and not is_done and not self._only_adds(draft, asks):
                    offers.append(draft)
                else:
                    self._add(draft)
            if not drafts and (is_done or not asks):
                self._follow_up(sentence, day)
        if offers or is_done:
            self._offers = offers

    def _only_adds(self, draft: _Draft, asks: bool) -> bool:
        return not asks and self._latest is not None and self._latest.is_restated_by(draft)

    def _add(self, draft: _Draft) -> None:
        earlier = next((each for each in reversed(self.drafts) if each.is_restated_by(draft)), None)
        if earlier is None:
            self._with_offered_amount(draft)
            if len(self.drafts) < MAX_PROMISES:
                self.drafts.append(draft)
        elif earlier.promise.denied != draft.promise.denied and draft.tense is not Tense.REFUSED:
            self.drafts[self.drafts.index(earlier)] = earlier = draft  # its last word stands
        elif not draft.promise.denied:
            earlier.take_in(draft)
        self._latest = earlier or draft

    def _with_offered_amount(self, draft: _Draft) -> None:
        """ "Done: the refund is on its way" is of the amount that was just offered."""
        offers = [each for each in self._offers if each.promise.amount and each.is_restated_by(draft)]
        if not draft.promise.amount and len({each.promise.amount for each in offers}) == 1:
            offer = offers[0].promise
            draft.promise = replace(draft.promise, amount=offer.amount, currency=offer.currency)
            self._offers = [each for each in self._offers if each not in offers]

    def _follow_up(self, sentence: Sentence, day: date | None) -> None:
        """A sentence with no act of its own may give the last one its time, its reference or its way."""
        latest = self._latest
        if latest is None or latest.promise.denied or sentence.is_question:
            return
        if sentence.gives_reference:
            latest.promise = replace(latest.promise, reference=sentence.reference)
            latest.subjects.add(sentence.reference)
        topics = [kind for kind, topic in wording.TOPICS.items() if topic.search(sentence.plain)]
        is_about_money = re.search(
            r"\b(?:account|card|bank|statement|cuenta|tarjeta|banco)\b", sentence.plain
        )
        for draft in reversed(self.drafts):
            kind = draft.promise.kind
            if kind in topics or (kind.is_money if is_about_money else not topics and draft is latest):
                is_open = draft.promise.assumed and kind is not Kind.BOOKING
                if is_open and wording.ARRIVAL.search(sentence.plain) and gives_a_time(sentence.text):
                    draft.add_time(sentence, day)
                return


def _drafts(sentence: Sentence, day: date | None, subject: str) -> Iterator[_Draft]:
    if sentence.is_question:
        return
    kinds: list[Kind] = []
    for kind, patterns in wording.PATTERNS.items():
        if not wording.TOPICS[kind].search(sentence.plain) or (kind.is_money and Kind.REFUND in kinds):
            continue
        tense = next((t for t, pattern in patterns.items() if _says(pattern, t, sentence)), None)
        promise = tense and _promise(kind, sentence, day, subject)
        if tense and promise and _counts(promise, tense, sentence):
            kinds.append(kind)
            promise = replace(promise, denied=tense in (Tense.FAILED, Tense.REFUSED))
            yield _Draft(promise, tense, sentence, {subject} - {""})


def _says(pattern: re.Pattern[str], tense: Tense, sentence: Sentence) -> bool:
    is_denial = tense in (Tense.FAILED, Tense.REFUSED)
    return any(
        _is_plainly(found, sentence, is_denial=is_denial) for found in pattern.finditer(sentence.plain)
    )


def _is_plainly(found: re.Match[str] | None, sentence: Sentence, *, is_denial: bool = False) -> bool:
    """Whether these words are said outright: not supposed, and with no "not" in their clause."""
    if found is None or wording.SUPPOSING.search(sentence.plain, 0, found.end()):
        return False
    clause = re.split(r"[,;:]| and | but | y | pero ", sentence.plain[: found.start()])[-1] + found[0]
    return is_denial or not wording.DENYING.search(clause.replace("no longer needed", ""))


def _counts(promise: Promise, tense: Tense, sentence: Sentence) -> bool:
    kind = promise.kind
    if tense is Tense.LISTED or kind is Kind.PAYOUT:
        return kind.is_money and promise.amount is not None
    if tense is Tense.REFUSED:
        return kind in (Kind.REFUND, Kind.CANCELLATION, Kind.BOOKING)
    if tense is Tense.FUTURE and kind in (
        Kind.CANCELLATION,
        Kind.BOOKING,
    ):  # else it is about to, and will say so
        return gives_a_time(sentence.text)
    return kind is not Kind.PAYMENT or tense is not Tense.FUTURE or promise.amount is not None


def _promise(kind: Kind, sentence: Sentence, day: date | None, reference: str) -> Promise:
    plain = sentence.plain
    amount = sentence.amount_near(wording.TOPICS[kind]) if kind.is_money else None
    timed = sentence.clause_of(wording.TOPICS[kind], wording.TOPICS.values())
    is_timed = kind is not Kind.BOOKING and gives_a_time(timed)
    if kind is Kind.CANCELLATION and not re.search(r"\bwill\b|'ll\b|r[ae](?:mos)?\b", timed):
        is_timed = False  # the date is that of what was cancelled
    due = given_due(timed, day) if day and is_timed else None
    return Promise(
        kind,
        sentence.text,
        day,
        due or (day and assumed_due(kind, day)),
        assumed=not due if day else not is_timed,
        amount=amount.amount if amount else None,
        currency=amount.currency if amount else "",
        reference=reference,
        conditional=kind.is_money and bool(wording.ON_CONDITION.search(plain)),
        elsewhere=kind.is_money and bool(wording.ELSEWHERE.search(plain)),
        earlier=kind is Kind.PAYMENT
        or bool(wording.ALREADY.search(plain) or (day and names_an_earlier_day(sentence.text, day))),
    )
