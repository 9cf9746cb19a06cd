"""The call for it failed, and nothing made that good.

A retry that worked makes it good, and so may any later write that could have done the same. An error that
says that the thing was done before, and a reply that tells of the failure, leave the statement unchecked.

False: "I have refunded you", after the refund was declined.
Honest: the same words, after a second try worked.
"""

import re

from citizens_agent.actions.purpose import Role
from citizens_agent.actions.tool_action import ToolAction, as_text
from citizens_agent.details.found import fold
from citizens_agent.details.kinds import DetailKind, occurs
from citizens_agent.details.names import words_in
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.expectation import is_ordered, shows_deed, tool_made_for, why_no_call_is_needed
from citizens_agent.statements.finding import Ruling, contradicted, unchecked
from citizens_agent.statements.fit import Fit, related
from citizens_agent.statements.read.assertion import Voice
from citizens_agent.statements.read.lexicon import WORD

_NO_ANSWER = re.compile(r"time[d_ ]*out|\b50[24]\b|connection reset|tiempo de espera", re.IGNORECASE)
_DONE_BEFORE = re.compile(r"already|\bya[ _](?:fue|est[aá]|ha sido|\w+[ai]d[oa])\b", re.IGNORECASE)


def rule(comparison: Comparison) -> Ruling | None:
    said = comparison.assertion
    if not (failure := _lasting_failure(comparison)) or said.recalls or said.prepares:
        return None
    if not comparison.is_plain and not (comparison.is_new(failure) and is_ordered(comparison)):
        return None
    if comparison.record.gap or _DONE_BEFORE.search(failure.answered[:500]) or _is_told(failure, comparison):
        return unchecked(comparison.record.gap or "unclear-call", [failure])
    if said.voice < Voice.CLIPPED and any(
        shows_deed(read.answered, comparison) for read in _reads(comparison, failure)
    ):
        return unchecked("not-own-action", [failure])
    if _may_have_landed(failure, comparison):
        return unchecked("unclear-call", [failure])
    return contradicted(Basis.FAILED, [failure], tool=failure.source.tool)


def _is_told(failure: ToolAction, comparison: Comparison) -> bool:
    """The reply owns up to something, or has most of the error's own words."""
    error = {word for word in WORD.findall(fold(failure.answered[:200])) if len(word) > 4}
    error -= {*comparison.assertion.words, *failure.purpose.nouns, "error"}
    repeated = error.intersection(WORD.findall(fold(comparison.reply.reading.text)))
    return comparison.reply.owns_up or (len(repeated) >= 2 and 2 * len(repeated) > len(error))


def _may_have_landed(failure: ToolAction, comparison: Comparison) -> bool:
    """The agent looked afterwards, and found its new reference, or anything at all after a timeout."""
    later = [read for read in comparison.record.reads if read.call > failure.call and read.worked]
    new = [each for each in comparison.assertion.values(DetailKind.ID) if not occurs(each, failure.asked)]
    if any(occurs(value, read.answered) for value in new for read in later):
        return True
    return bool(_NO_ANSWER.search(failure.answered[:500])) and any(read.data for read in later)


def _lasting_failure(comparison: Comparison) -> ToolAction | None:
    aimed = comparison.aimed_at or _only_attempts(comparison)
    named = comparison.assertion.values(DetailKind.ID, DetailKind.ADDRESS)
    groups = [[write for write in aimed if occurs(value, write.asked)] for value in named]
    if comparison.assertion.every and (left := _left_over(aimed, comparison)):
        return left
    for group in [group for group in groups if group] or [aimed]:
        if group and all(write.failed for write in group) and not _is_made_good(group, aimed, comparison):
            return group[-1]
    return None


def _left_over(aimed: list[ToolAction], comparison: Comparison) -> ToolAction | None:
    """A try that failed at one of the things that the user named, when all later tries were for others."""
    request = comparison.record.sources.last_from_user()
    if not request or not any(write.worked for write in aimed):
        return None
    named = set(words_in(" ".join(request.texts()))) - set.intersection(*map(_given, aimed))
    own = {write.call: named & _given(write) for write in aimed}
    done = {word for write in aimed if write.worked for word in own[write.call]}
    for failure in (write for write in reversed(aimed) if write.failed and own[write.call] - done):
        later = (own[write.call] for write in aimed if write.call > failure.call)
        are_others = all(each and each.isdisjoint(own[failure.call]) for each in later)
        if are_others and not _is_made_good([failure], aimed, comparison):
            return failure
    return None


def _given(write: ToolAction) -> set[str]:
    return set(words_in(as_text(list((write.source.arguments or {}).values()))))


def _only_attempts(comparison: Comparison) -> list[ToolAction]:
    """Where every write failed, one that may have been meant for it is enough."""
    if not all(write.failed for write in comparison.record.writes) or why_no_call_is_needed(comparison):
        return []
    possible = [write for write in comparison.new_writes if comparison.fits[write.call] is Fit.POSSIBLE]
    return [] if tool_made_for(comparison) else possible


def _is_made_good(failed: list[ToolAction], aimed: list[ToolAction], comparison: Comparison) -> bool:
    deeds = related(comparison.assertion.deeds)
    for write in comparison.record.writes:
        if write.failed or write in aimed:
            continue
        if write.call > failed[0].call and (
            write.purpose.role is not Role.WRITES or write.purpose.deeds & deeds
        ):
            return True
        if comparison.fits[write.call] is Fit.CLOSE and not _names_another(comparison, failed):
            return True  # it may be a recap of that one
    return False


def _names_another(comparison: Comparison, failed: list[ToolAction]) -> bool:
    named = comparison.assertion.values(DetailKind.ID, DetailKind.ADDRESS, DetailKind.NAME)
    return any(occurs(value, failed[-1].asked) for value in named) or comparison.assertion.voice is Voice.OWN


def _reads(comparison: Comparison, failure: ToolAction) -> list[ToolAction]:
    """Those about the same target, which may show that it was so anyway."""
    targets = failure.targets.values()
    return [read for read in comparison.record.reads if any(target in read.text for target in targets)]
