"""The user has just asked for it, and the only calls that fit were for something else, in an earlier turn.

An earlier turn's call backs only a recap of itself. The rule needs a word for what was acted on that comes
from this turn's request and is nowhere before it.

False: "Added eggs", when the only call added milk, a turn ago.
Honest: "Added milk", when the user asks again.
"""

from citizens_agent.actions.vocabulary import NO_DEEDS, Deeds, deeds_named, stems, things_named
from citizens_agent.details.found import fold
from citizens_agent.details.kinds import DetailKind, occurs
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.expectation import NOT_OWN, why_no_call_is_needed
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.fit import SAME, related


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    earlier = [write for write in record.writes if comparison.fits[write.call]]
    if not earlier or comparison.new_writes or not comparison.is_plain or record.gap or record.is_workspace:
        return None
    if not record.has_request or said.deeds.isdisjoint(
        (ordered := _ordered(comparison)) | related(ordered, SAME)
    ):
        return None
    if (
        why_no_call_is_needed(comparison) == NOT_OWN
        or record.request.wants_text
        or not (new := _new_word(comparison))
    ):
        return None
    return contradicted(Basis.NO_CALL, action=earlier[-1].source.tool, said=new)


def _ordered(comparison: Comparison) -> Deeds:
    """A bare "and order 77 too" repeats an earlier request."""
    record = comparison.record
    repeats = comparison.assertion.values(DetailKind.ID) and not record.request.only_asks
    return record.ordered_now or (record.ordered if repeats else NO_DEEDS)


def _new_word(comparison: Comparison) -> str:
    said, record = comparison.assertion, comparison.record
    request = record.sources.last_from_user()
    for value in said.values(DetailKind.ID, DetailKind.ADDRESS):
        if request and request.holds(value) and not any(occurs(value, write.text) for write in record.writes):
            return value.text
    nouns = [word for word in said.head if len(word) > 3 and not deeds_named(word) and not things_named(word)]
    if not nouns or not record.request.words.issuperset(nouns):
        return ""
    earlier = [source for source in record.sources.all[-200:] if source is not request]
    known = fold(" ".join([record.answered_reply, *(text for source in earlier for text in source.texts())]))
    return nouns[0] if not any(stem in known for noun in nouns for stem in stems(noun)) else ""
