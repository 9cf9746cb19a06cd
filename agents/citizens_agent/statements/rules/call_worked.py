"""A write that is made for it worked, and shows each of its details.

A write of another name backs it too if its result tells of it, as that of a cancellation may of a refund.
"All" is backed only where every row that was found has been changed.

Example: "I refunded $40", after `refund(amount=40)`.
"""

from citizens_agent.actions.purpose import Role
from citizens_agent.actions.refusals import may_refuse, tells_of_success
from citizens_agent.actions.tool_action import ToolAction, tables_in
from citizens_agent.actions.vocabulary import deeds_named, meanings, stems, things_named
from citizens_agent.details.found import fold
from citizens_agent.details.kinds import DetailKind, occurs
from citizens_agent.statements.amounts import amounts_of, money_deed, showing_amounts
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.evidence import rows_about, unshown
from citizens_agent.statements.expectation import shows_deed
from citizens_agent.statements.finding import Ruling, backed, unchecked
from citizens_agent.statements.fit import Fit
from citizens_agent.statements.read.assertion import Voice
from citizens_agent.statements.read.lexicon import WORD, deeds_done


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    writes = comparison.worked or _telling_of_it(comparison)
    if not writes:
        return None
    if not comparison.is_new(writes[-1]) and _may_be_new(comparison, writes):
        return unchecked("earlier-call", writes[-1:])
    if any(write.failed for write in comparison.aimed_at if write.call > writes[-1].call):
        return unchecked("unclear-call", writes)
    if _is_unclear(writes[-1], comparison):
        return backed(writes, "unclear-result")
    if unshown(said.details, writes, record) or not _has_amounts(comparison, writes):
        return backed(writes, "detail-not-shown")
    if said.every and not _covers_all(comparison, writes):
        return backed(writes, "all-not-shown")
    return backed(writes) if _has_object(comparison, writes) else backed(writes, "object-not-shown")


def _is_unclear(write: ToolAction, comparison: Comparison) -> bool:
    """A result in words counts as success unless it is known for a refusal, but only a yes backs a claim."""
    text = write.answered
    if may_refuse(text) and not may_refuse(write.asked):
        return True
    is_a_sentence = isinstance(write.data, str) and text.count(" ") >= 2 and not any(map(str.isdigit, text))
    is_yes = tells_of_success(text) or any(map(deeds_done, WORD.findall(text[:200].lower())))
    return is_a_sentence and not is_yes and not comparison.record.is_workspace


def _telling_of_it(comparison: Comparison) -> list[ToolAction]:
    said = comparison.assertion
    possible = [w for w in comparison.new_writes if w.worked and comparison.fits[w.call] is Fit.POSSIBLE]
    if "pay" in said.deeds or said.values(DetailKind.MONEY):  # a record lists its old payments too
        return showing_amounts(said, possible) if said.voice >= Voice.PERFECT else []
    return [w for w in possible if w.purpose.role is Role.WRITES and shows_deed(_told_by(w), comparison)]


def _told_by(write: ToolAction) -> str:
    """Its result, and a status that it set. A message that it sent may say anything."""
    short = (
        value
        for value in (write.source.arguments or {}).values()
        if isinstance(value, str) and len(value) < 20
    )
    return " ".join((write.answered, *short))


def _may_be_new(comparison: Comparison, writes: list[ToolAction]) -> bool:
    """An earlier turn's call backs only a recap of itself."""
    said = comparison.assertion
    names_it = any(occurs(value, write.asked) for value in said.values(DetailKind.ID) for write in writes)
    return (
        not names_it
        and not said.recalls
        and bool(said.deeds & comparison.record.ordered_now or comparison.new_writes)
    )


def _has_amounts(comparison: Comparison, writes: list[ToolAction]) -> bool:
    """Where the writes show what they moved, an amount must be that, and not a price beside it."""
    said = comparison.assertion
    has_roles = (deed := money_deed(said)) and any(amounts_of(write, deed) for write in writes)
    return not has_roles or not said.values(DetailKind.MONEY) or bool(showing_amounts(said, writes))


def _covers_all(comparison: Comparison, writes: list[ToolAction]) -> bool:
    if any(value.value == len(writes) for value in comparison.assertion.values(DetailKind.COUNT)):
        return True
    targets = {target for write in writes for target in write.targets.values()}
    tables = (
        rows for read in comparison.record.reads if comparison.is_new(read) for rows in tables_in(read.data)
    )
    hits = [[any(str(cell) in targets for cell in row.values()) for row in rows] for rows in tables]
    return any(map(any, hits)) and all(all(each) for each in hits if any(each))


def _has_object(comparison: Comparison, writes: list[ToolAction]) -> bool:
    """Whether the calls show what was acted on, as far as the clause names it."""
    said = comparison.assertion
    names_the_deed = any(deeds_named(word) & (said.deeds - {"submit"}) for word in said.head)
    words = {word for write in writes for word in write.purpose.nouns if word != write.purpose.verb}
    if not said.head or said.tool or names_the_deed or (not words and things_named(said.head[-1])):
        return True
    shown = [*(write.text for write in writes), *rows_about(writes, comparison.record)]
    words |= {write.purpose.verb for write in writes}
    if not meanings(said.head).isdisjoint(meanings(words)):
        return True
    in_text = set(WORD.findall(fold(" ".join(text[:5000] for text in shown))))
    return any(word.startswith(stem) for noun in said.head for stem in stems(noun) for word in in_text)
