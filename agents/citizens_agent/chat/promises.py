"""Finds what the office said that it had done or would do.

`drafts.py` reads each sentence alone. Here they are put together: an offer that waits for a yes is no
promise, "You'll see it in 5 days" belongs to the refund before it, and what the office repeats is one claim.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from citizens_agent.chat import wording
from citizens_agent.chat.drafts import Draft, drafts_in, says
from citizens_agent.chat.model import OfficePromise, PromiseKind
from citizens_agent.chat.sentences import Remark, sentences_of
from citizens_agent.chat.speakers import CITIZEN_TALK
from citizens_agent.chat.transcript import Turn
from citizens_agent.chat.wording import TOPICS, Tense
from citizens_agent.details import money
from citizens_agent.details.money import Money
from citizens_agent.support.problem import Problem

MAX_PROMISES = 100

_TOTAL = re.compile(r"\W*total\b[^:]{0,20}:")
_THE_AMOUNT = re.compile(r"\W*(?:the |el )?(?:amount|importe|monto)(?: is| es|:)")
_NAMED_SUM = re.compile(r"\b(?:difference|diferencia)\b")


def find_promises(turns: Sequence[tuple[Turn, date | None]]) -> list[OfficePromise]:
    """`turns` are the office's, each with its day. A refusal of what it then did all the same is left out."""
    reader = _PromiseReader()
    for turn, day in turns:
        reader.read(turn, day)
    granted = {draft.promise.kind for draft in reader.drafts if not draft.promise.denied}
    return [d.promise for d in reader.drafts if d.tense is not Tense.REFUSED or d.promise.kind not in granted]


@dataclass(slots=True)
class _SoFar:
    """What the earlier sentences of a turn make of the next."""

    asks: bool  # the turn asks for a yes
    is_done: bool = False  # it has just told of something that was carried out
    subject: str = ""
    lead: Draft | None = None  # "These orders have been cancelled:"
    is_of_a_return: bool = False
    corrects: bool = False  # it has owned up to a slip
    prices: set[Money] = field(default_factory=set)  # since the subject was named
    offers: list[Draft] = field(default_factory=list)

    def move_to(self, sentence: Remark) -> None:
        if sentence.references and not (sentence.gives_reference and self.subject):
            self.prices = self.prices if self.subject in ("", sentence.references[0]) else set()
            self.subject = sentence.references[0]
        self.is_of_a_return |= bool(wording.A_RETURN.search(sentence.plain))
        self.corrects |= bool(wording.CORRECTING.search(sentence.plain))
        prices = {each.value for each in money.find(sentence.text)}
        self.prices = prices if _TOTAL.match(sentence.plain) else self.prices | prices
        if wording.ASKS_CONSENT.search(sentence.plain):
            self.is_done, self.lead = False, None
        elif says(wording.ACCOMPLISHED, sentence):
            self.is_done = True
        if sentence.plain.endswith(":") and not sentence.references:
            self.lead = None


class _PromiseReader:
    def __init__(self) -> None:
        self.drafts: list[Draft] = []
        self._offers: list[Draft] = []  # those that last waited for a yes
        self._latest: Draft | None = None
        self._difference: Money | None = None  # the last that was named, for "the difference is refunded"

    def read(self, turn: Turn, day: date | None) -> None:
        sentences = [s for s in sentences_of(turn.text) if turn.speaker or not CITIZEN_TALK.search(s.plain)]
        so_far = _SoFar(bool(turn.speaker) and any(wording.ASKS_CONSENT.search(s.plain) for s in sentences))
        for sentence in sentences:
            so_far.move_to(sentence)
            if _NAMED_SUM.search(sentence.plain):
                self._difference = next(iter(sentence.amounts_near(_NAMED_SUM)), self._difference)
            self._correct(sentence, so_far)
            drafts = [*_under_lead(so_far.lead, sentence), *drafts_in(sentence, day, so_far.subject)]
            for draft in drafts:
                self._place(draft, so_far)
            if not drafts and (so_far.is_done or not so_far.asks):
                self._follow_up(sentence, day)
            elif paid := self._last_money(but=drafts):  # "an email today, and the money in ten days"
                clause = sentence.clause_of(wording.THE_MONEY, [*TOPICS.values(), wording.THE_MONEY])
                if wording.THE_MONEY.search(clause) and not so_far.asks:
                    paid.put_off(sentence, clause, day)
        if so_far.offers or so_far.is_done:
            self._offers = so_far.offers

    def _last_money(self, but: Sequence[Draft] = ()) -> Draft | None:
        """The latest promise of money, unless one of these drafts is of money itself."""
        found = (each for each in reversed(self.drafts) if each.promise.kind.is_money)
        return None if any(each.promise.kind.is_money for each in but) else next(found, None)

    def _correct(self, sentence: Remark, so_far: _SoFar) -> None:
        """After "Sorry, it is $45, not $40" the office owes one sum, and not both."""
        right, wrong = sentence.amounts_set_right()
        named = (each for each in reversed(self.drafts) if each.promise.amount in wrong)
        is_of_it = wording.CORRECTED.search(sentence.plain) or TOPICS[PromiseKind.REFUND].search(
            sentence.plain
        )
        is_slip = so_far.corrects and is_of_it and not wrong and not wording.ANOTHER.search(sentence.plain)
        draft = next(named, None) or (self._last_money() if is_slip else None)
        if draft and len(right) == 1 and not sentence.is_question:
            amount, currency = right[0]
            draft.promise = replace(draft.promise, amount=amount, currency=currency, quote=sentence.text)
            so_far.corrects = False

    def _place(self, draft: Draft, so_far: _SoFar) -> None:
        if draft.promise.kind is PromiseKind.REFUND and _NAMED_SUM.search(draft.sentence.plain):
            _give_amount(draft, self._difference)
        elif draft.promise.kind is PromiseKind.REFUND and so_far.is_of_a_return:  # it waits for the parcel
            draft.promise = replace(draft.promise, conditional=draft.promise.conditional or _waits(draft))
            _give_amount(draft, min(so_far.prices) if len(so_far.prices) == 1 and _waits(draft) else None)
        if draft.tense is Tense.LISTED:
            is_offer = not so_far.is_done and (so_far.asks or not self._restated(draft))
        else:
            is_offer = draft.tense is Tense.FUTURE and so_far.asks and not so_far.is_done
        if is_offer:
            so_far.offers.append(draft)
        elif not self._is_a_total(draft):
            self._add(draft)
            opens_a_list = draft.sentence.plain.endswith(":") and not draft.sentence.references
            if opens_a_list and draft.tense is Tense.DONE:
                so_far.lead = draft

    def _restated(self, draft: Draft) -> Draft | None:
        """One of the same amount goes before one that has none yet."""
        found = [each for each in reversed(self.drafts) if each.is_restated_by(draft)]
        return max(found, key=lambda each: each.promise.amount == draft.promise.amount, default=None)

    def _is_a_total(self, draft: Draft) -> bool:
        """Whether it only sums up several that are listed already."""
        amounts = [each.promise.amount for each in self.drafts if each.promise.kind is draft.promise.kind]
        if len(amounts) < 2 or not draft.promise.amount:
            return False
        is_summary = "total" in draft.sentence.plain and not draft.sentence.references and None in amounts
        return is_summary or any(
            sum(filter(None, amounts[n:])) == draft.promise.amount for n in range(len(amounts) - 1)
        )

    def _add(self, draft: Draft) -> None:
        earlier = self._restated(draft)
        if earlier is None:
            if len(self.drafts) >= MAX_PROMISES:
                raise Problem("chat-promises", limit=MAX_PROMISES)
            self._take_up_offer(draft)
            self.drafts.append(draft)
        elif earlier.promise.denied != draft.promise.denied and draft.tense is not Tense.REFUSED:
            _give_amount(draft, earlier.promise)  # its last word stands
            self.drafts[self.drafts.index(earlier)] = earlier = draft
        elif not draft.promise.denied:
            earlier.take_in(draft)
        self._latest = earlier or draft

    def _take_up_offer(self, draft: Draft) -> None:
        """A refund that is "on its way" is of the amount that was just offered, and on its terms."""
        offers = [each for each in self._offers if each.is_restated_by(draft)]
        priced = [each for each in offers if each.promise.amount]
        if len({each.promise.amount for each in priced}) == 1:
            _give_amount(draft, priced[0].promise)
            self._offers = [each for each in self._offers if each not in offers]
        for offer in offers:
            draft.heed(offer.sentence)
            if draft.promise.assumed and not offer.promise.assumed:
                draft.put_due(offer.promise.due, offer.sentence)

    def _follow_up(self, sentence: Remark, day: date | None) -> None:
        """A sentence with no act of its own may give an earlier one its reference, its time or its way."""
        latest = self._latest
        if latest is None or latest.promise.denied or sentence.is_question:
            return
        if sentence.gives_reference:
            named = next((each for each in reversed(self.drafts) if _takes_reference(each, sentence)), latest)
            named.promise = replace(named.promise, reference=sentence.references[0])
            named.subjects.add(sentence.references[0])
        if draft := self._spoken_of(sentence):
            if draft.promise.kind is not PromiseKind.BOOKING and wording.ARRIVAL.search(sentence.plain):
                draft.put_off(sentence, sentence.text, day)
            if draft.promise.kind.is_money and _THE_AMOUNT.match(sentence.plain):
                _give_amount(draft, next(iter(sentence.amounts_near(_THE_AMOUNT)), None))
            if sentence.whole is draft.sentence.whole or TOPICS[draft.promise.kind].search(sentence.plain):
                draft.heed(sentence)

    def _spoken_of(self, sentence: Remark) -> Draft | None:
        kinds = [kind for kind, topic in TOPICS.items() if topic.search(sentence.plain)]
        is_of_money = wording.OF_A_BANK.search(sentence.plain) or wording.ELSEWHERE.search(sentence.plain)
        if is_of_money or PromiseKind.PAYOUT in kinds:  # a refund is "credited" too
            kinds += [kind for kind in PromiseKind if kind.is_money]
        if kinds:
            return next((each for each in reversed(self.drafts) if each.promise.kind in kinds), None)
        beside = (each for each in self.drafts if self._latest and each.sentence is self._latest.sentence)
        return next((each for each in beside if each.promise.kind.is_money), self._latest)


def _waits(draft: Draft) -> bool:
    """Whether a refund for a return has yet to be made, with no firm amount and date."""
    return draft.tense is not Tense.DONE and (draft.promise.assumed or not draft.promise.amount)


def _takes_reference(draft: Draft, sentence: Remark) -> bool:
    """A reference is for the refund or the booking, and not for the email that tells of it."""
    return draft.sentence.whole is sentence.whole and not draft.promise.kind.is_contact


def _under_lead(lead: Draft | None, sentence: Remark) -> list[Draft]:
    """The cancellation of an order that is only named, in a list of those that were cancelled."""
    is_item = re.match(r"\W*(?:\w+\W+){0,3}#?\w*\d", sentence.plain) and not sentence.gives_reference
    if lead is None or lead.promise.kind is not PromiseKind.CANCELLATION or not is_item:
        return []
    promises = (replace(lead.promise, reference=reference) for reference in sentence.references[:1])
    return [Draft(promise, Tense.DONE, sentence, {promise.reference}) for promise in promises]


def _give_amount(draft: Draft, source: OfficePromise | Money | None) -> None:
    if source and not draft.promise.amount:
        draft.promise = replace(draft.promise, amount=source.amount, currency=source.currency)
