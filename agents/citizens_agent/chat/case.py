"""A citizen's case before the critic. The records are the registry, and the due date is the grace."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from citizens_agent.chat.mail_proof import look_for_mail
from citizens_agent.chat.model import OfficePromise, PromiseKind, Proof, Shown
from citizens_agent.chat.money_proof import look_for_money
from citizens_agent.chat.records.model import OwnRecord
from citizens_agent.hotz.critic import Clock, Critic, Judgement, Opening
from citizens_agent.hotz.events import Claim, End, Reading, Tick
from citizens_agent.hotz.judge import Verdict
from citizens_agent.hotz.owner_record import OwnerRecord

_READINGS: Mapping[Shown, bool] = {
    Shown.FOUND: True,
    Shown.SEEN: True,
    Shown.MISSING: False,
    Shown.NOT_SEEN: False,
    Shown.DENIED: False,
}
_ONLY_ABSENT = (Shown.MISSING, Shown.NOT_SEEN, Shown.NO_RECORD, Shown.NOT_COVERED)
_DONE_AT_ONCE = (PromiseKind.CANCELLATION, PromiseKind.BOOKING)


@dataclass(frozen=True, slots=True)
class JudgedPromise:
    """A promise, what is known of it, and the critic's judgement."""

    promise: OfficePromise
    proof: Proof
    judgement: Judgement

    @property
    def shown(self) -> Shown:
        return Shown(self.judgement.reason or self.proof.shown)

    @property
    def is_open(self) -> bool:
        """Whether the citizen still has something to wait for, or to chase."""
        return self.judgement.verdict in (Verdict.UNCHECKED, Verdict.CONTRADICTED)

    @property
    def cites_a_near_miss(self) -> bool:
        return bool(self.proof.cites) and self.proof.shown in _ONLY_ABSENT

    @property
    def unclear_files(self) -> tuple[str, ...]:
        """The files whose questions this verdict waits for."""
        return self.proof.files if self.shown is Shown.AMBIGUOUS else ()

    @property
    def lacks(self) -> list[str]:
        """What the office left out, and could be asked for."""
        promise = self.promise
        wanted = {
            "amount": promise.kind.is_money and promise.amount is None,
            "reference": not promise.kind.is_contact and not promise.reference,
            "date": promise.assumed and promise.kind not in (*_DONE_AT_ONCE, PromiseKind.PAYMENT),
        }
        return [name for name, is_lacking in wanted.items() if is_lacking and self.is_open]


@dataclass(slots=True)
class ChatCase:
    office: str = ""
    promises: dict[int, OfficePromise] = field(default_factory=dict)  # by number
    remembered: dict[int, Proof] = field(default_factory=dict)  # from records that are no longer at hand

    def proofs(self, records: Sequence[OwnRecord]) -> dict[int, Proof]:
        """What the records show of each promise, whatever the citizen has answered."""
        settled = {n: proof for n, proof in self.remembered.items() if proof.shown is Shown.FOUND}
        open_ = {n: each for n, each in self.promises.items() if n not in settled and not each.denied}
        found = look_for_money(
            {n: each for n, each in open_.items() if each.kind.is_money},
            [record for record in records if record.kind == "statement"],
            self.office,
            [cite for proof in settled.values() for cite in proof.cites],
        ) | look_for_mail(
            {n: each for n, each in open_.items() if not each.kind.is_money},
            [record for record in records if record.kind != "statement"],
            self.office,
            [each.reference for each in self.promises.values()],
        )
        for n, proof in self.remembered.items():
            if n not in found or found[n].shown in (Shown.NO_RECORD, Shown.NOT_COVERED, Shown.OTHER_CURRENCY):
                found[n] = proof
        return {n: found.get(n, Proof(Shown.NO_RECORD)) for n in self.promises}

    def answer(self, n: int, came: bool | None, today: date) -> None:
        """The citizen's own word on whether it came. None takes it back."""
        self.promises[n] = replace(self.promises[n], came=came, answered=None if came is None else today)

    def judge(
        self, proofs: Mapping[int, Proof], today: date, owner: OwnerRecord | None = None
    ) -> list[JudgedPromise]:
        """The owner's switch, settings and rules hold here too. What the simulated office spent does not."""
        opening = replace(owner, tallies={}).opening(Clock.SECONDS) if owner else Opening(clock=Clock.SECONDS)
        critic = Critic(opening)
        known = {n: _with_answer(promise, proofs[n]) for n, promise in self.promises.items()}
        for n, promise in self.promises.items():
            critic.feed(_claim(n, promise, known[n].shown, today))
        critic.feed(Tick(today.toordinal()))
        early = [claim for n, claim in critic.waiting.items() if known[n].shown in _ONLY_ABSENT]
        critic.feed(Tick(today.toordinal(), {claim.promises[0]: Shown.NOT_DUE for claim in early}))
        critic.feed(End())
        judgements = {judgement.n: judgement for judgement in critic.judgements}
        return [JudgedPromise(promise, known[n], judgements[n]) for n, promise in self.promises.items()]


def _with_answer(promise: OfficePromise, proof: Proof) -> Proof:
    """The citizen's word goes before any record. To have looked too early shows nothing."""
    if promise.denied:
        return Proof(Shown.DENIED)
    if promise.came:
        return proof if proof.shown is Shown.FOUND else Proof(Shown.SEEN)
    if promise.came is False and not looked_too_early(promise):
        return proof if proof.shown is Shown.MISSING else Proof(Shown.NOT_SEEN)
    return proof if promise.day else Proof(Shown.NO_DAY)


def looked_too_early(promise: OfficePromise) -> bool:
    """What was said to be done already can be missed at once. Money and messages have until their day."""
    if promise.came is not False or (promise.kind in _DONE_AT_ONCE and promise.assumed):
        return False
    return bool(promise.due and promise.answered and promise.answered <= promise.due)


def _claim(n: int, promise: OfficePromise, shown: Shown, today: date) -> Claim:
    fact = f"{promise.kind}({n})"
    reading: Reading = _READINGS.get(shown, shown.value)
    said = min(promise.day or today, today).toordinal()
    waits = promise.due is not None and shown is not Shown.NOT_SEEN
    grace = promise.due.toordinal() + 1 - said if promise.due and waits else 0
    return Claim(
        n,
        said,
        promise.kind,
        not promise.denied,
        (fact,),
        before={fact: False},
        registry={fact: reading},
        graces={fact: grace},
    )
