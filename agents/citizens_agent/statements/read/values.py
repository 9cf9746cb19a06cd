"""Sentences that give a value without telling of an act: a reference, an amount or a count."""

from collections.abc import Iterator

from citizens_agent.actions.vocabulary import NO_DEEDS, deeds_named
from citizens_agent.details.found import fold
from citizens_agent.details.kinds import DetailKind, Value
from citizens_agent.statements.read.assertion import Assertion, Topic, Voice
from citizens_agent.statements.read.lexicon import Form, Lexicon
from citizens_agent.statements.read.quoting import Quoted, Quoter
from citizens_agent.statements.read.sentences import NUMBER, OPAQUE
from citizens_agent.statements.read.settings import Said, Setting

_REFERENCES = (DetailKind.ID, DetailKind.ADDRESS, DetailKind.COMMIT)
_MONEY_DEEDS = frozenset(("refund", "pay"))
_LONGEST_LABEL = 6  # words


def values_in_sentence(said: Said, quoter: Quoter) -> Iterator[Assertion]:
    """For a sentence in which no act was found."""
    lexicon = said.lexicon
    words, classes = said.sentence.words, lexicon.words
    is_hedged = not (classes.example.isdisjoint(words) and classes.supposition.isdisjoint(words))
    if is_hedged or not classes.negation.isdisjoint(words):
        return
    counts = lexicon.phrases.counting.search(" ".join(words))
    labels = not classes.reference.isdisjoint(words) and _labels_a_reference(words, lexicon)
    deeds = (
        _money_deeds(words, lexicon) if said.setting is not Setting.HISTORY and NUMBER in words else NO_DEEDS
    )
    if not (counts or labels or deeds):
        return
    place = quoter.place(said.sentence)
    is_offer = not (classes.modal - {"will", "should", "será", "serán"}).isdisjoint(words)
    if (
        deeds
        and not is_offer
        and classes.other_amount.isdisjoint(words)
        and any(value.kind is DetailKind.MONEY for value in place.details)
    ):
        yield _assertion(place, Topic.AMOUNT, words, place.details, deeds)
    elif labels and (references := [value for value in place.details if value.kind in _REFERENCES]):
        yield _assertion(
            place,
            Topic.REFERENCE,
            words,
            (references[0], *(v for v in place.details if v is not references[0])),
        )
    elif counts and len(numbers := [value for value in place.details if value.kind is DetailKind.COUNT]) == 1:
        yield _assertion(place, Topic.COUNT, words, tuple(numbers))


def _labels_a_reference(words: list[str], lexicon: Lexicon) -> bool:
    """As "Order ID: 7" and "your confirmation number is 7" do, and "I will look at order 7" does not."""
    classes = lexicon.words
    for at, word in enumerate(words[: 2 * _LONGEST_LABEL]):
        if (
            word in (":", "|", "is", "es")
            and at
            and not classes.reference.isdisjoint(words[max(at - 3, 0) : at])
        ):
            value = [each for each in words[at + 1 : at + 3] if each not in classes.determiner][:1]
            is_value = bool(value) and (value[0] in OPAQUE or len(words) == at + 2)
            return (
                is_value and classes.modal.isdisjoint(words[:at]) and classes.hearsay.isdisjoint(words[:at])
            )
    return False


def _money_deeds(words: list[str], lexicon: Lexicon) -> frozenset[str]:
    forms = (lexicon.forms[Form.PARTICIPLE], lexicon.forms[Form.FUTURE])
    verbs = (lexicon.verbs.get(form.get(word, ""), NO_DEEDS) for word in words for form in forms)
    deeds = _MONEY_DEEDS & NO_DEEDS.union(*verbs, *(deeds_named(fold(word)) for word in words))
    return deeds - {"pay"} or deeds  # a refund goes "to your payment method"


def _assertion(
    place: Quoted,
    topic: Topic,
    words: list[str],
    details: tuple[Value, ...],
    deeds: frozenset[str] = NO_DEEDS,
) -> Assertion:
    meaningful = tuple(fold(word) for word in words if word[0].isalpha())
    return Assertion(*place[:3], topic, details, voice=Voice.STATE, deeds=deeds, words=meaningful)
