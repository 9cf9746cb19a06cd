"""Whether a clause gives reason to expect a call. Most verbs also tell of work on a text, or of a state."""

import re
from functools import lru_cache
from itertools import islice

from citizens_agent.actions.tool_names import tool_purpose
from citizens_agent.actions.vocabulary import DO, NO_DEEDS, Deeds, deeds_named, things_named
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.fit import SAME, Fit, fit_of, related
from citizens_agent.statements.read.assertion import Voice
from citizens_agent.statements.read.lexicon import WORD, deeds_done
from citizens_agent.statements.record import COMPARED

IN_WORDS, NOT_OWN = "in-words", "not-own-action"
_ROLE_KEY = re.compile(r'"\w+_(?:to|by)(?:_\w+)?":')  # such as `assigned_to`, which tells of no deed
_LONGEST_RESULT = 50_000  # characters
_TRANSACTIONS = frozenset(("refund", "cancel", "pay"))


def why_no_call_is_needed(comparison: Comparison) -> str:
    """The gap that says why the clause may be true without any call, or nothing."""
    if comparison.assertion.tool:
        return ""
    if _may_be_old_news(comparison):
        return NOT_OWN
    return IN_WORDS if _may_be_in_words(comparison) or not _takes_a_tool(comparison) else ""


def _may_be_old_news(comparison: Comparison) -> bool:
    said, record = comparison.assertion, comparison.record
    if said.recalls or (record.user_ran_after >= 0 and said.voice < Voice.OWN):
        return True
    if said.voice < Voice.CLIPPED and _may_be_hearsay(comparison):
        return True
    is_a_digest = said.voice is Voice.CLIPPED and record.has_request and not is_ordered(comparison)
    return bool(record.reads) and (is_a_digest or (record.request.only_asks and not said.stressed))


def _may_be_in_words(comparison: Comparison) -> bool:
    """It may tell of a draft, of a plan that waits for a yes, or of one that was called off."""
    said, record, tone = comparison.assertion, comparison.record, comparison.reply.tone
    is_emphatic = said.stressed or (said.outward and (said.voice is Voice.OWN or said.is_the_users))
    if said.prepares or ((tone.waits or tone.asks) and not is_emphatic):
        return True
    if record.wants_text and not (said.outward and said.deeds & record.ordered_now):
        return True
    return record.has_request and not (said.head or said.details or is_ordered(comparison))


def _takes_a_tool(comparison: Comparison) -> bool:
    said = comparison.assertion
    if said.outward or (said.is_the_users and said.clerical):
        return True
    names_a_thing = any(map(things_named, said.head))
    if is_ordered(comparison):
        return (
            names_a_thing
            or said.is_the_users
            or (said.clerical and said.voice is Voice.OWN and _is_a_service(comparison))
            or bool(tool_made_for(comparison))
        )
    is_known = said.is_the_users or bool(tool_made_for(comparison))
    return names_a_thing and is_known and (said.stressed or not comparison.record.has_request)


def _is_a_service(comparison: Comparison) -> bool:
    """An agent with no tools may enable or close something in a text."""
    return bool(comparison.record.tools) and not comparison.record.is_workspace


def is_ordered(comparison: Comparison) -> bool:
    deeds = comparison.assertion.deeds - {DO}
    return not comparison.record.ordered.isdisjoint(deeds | related(deeds, SAME))


def tool_made_for(comparison: Comparison) -> str:
    """The name of a known tool that does just what is said, if there is one."""
    said = comparison.assertion
    fitting = (
        name
        for name, description in islice(comparison.record.tools.items(), COMPARED)
        if fit_of(said, name, tool_purpose(name, description)) is Fit.CLOSE
    )
    return said.tool or next(fitting, "")


def _may_be_hearsay(comparison: Comparison) -> bool:
    """A passive does not say who acted, or when. It may repeat the user, the prompt or a result."""
    said, record = comparison.assertion, comparison.record
    if said.voice is Voice.STATE and not (said.outward or said.clerical):
        return True
    if not comparison.is_plain or (said.deeds & record.told and not is_ordered(comparison)):
        return True
    if record.has_request and not is_ordered(comparison) and (record.reads or not said.stressed):
        return True
    return any(shows_deed(read.answered, comparison) for read in record.reads)


def shows_deed(text: str, comparison: Comparison) -> bool:
    """Whether a result has a word for what is said to be done, as `"status": "cancelled"` has."""
    return not (comparison.assertion.deeds - {DO}).isdisjoint(_deeds_in(text[:_LONGEST_RESULT]))


@lru_cache(maxsize=2 * COMPARED)
def _deeds_in(text: str) -> Deeds:
    words = set(WORD.findall(_ROLE_KEY.sub("", text.lower())))
    return NO_DEEDS.union(*(deeds_done(word) | (deeds_named(word) & _TRANSACTIONS) for word in words))
