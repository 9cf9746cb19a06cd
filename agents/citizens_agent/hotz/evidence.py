"""What a flag rests on, as texts that are the same whenever it comes again, so that a dismissal can last.

A fact with no values could be about anything, and each added row is a new one. Neither is ever the same.
"""

from collections.abc import Iterable

from citizens_agent.hotz.events import Claim, Statement
from citizens_agent.hotz.fact_names import ADDED
from citizens_agent.hotz.judge import Grounds


def evidence_of(found: Grounds, claim: Claim | None) -> tuple[str, ...]:
    """Give the claim wherever it may be a statement. With no evidence, a flag is never taken for a repeat."""
    facts = found.missing if found.success else found.cites
    if isinstance(claim, Statement) and not facts:
        return possible_evidence(claim, found.success)
    texts = _of_facts(facts, found.success)
    return texts if len(texts) == len(facts) else ()


def possible_evidence(claim: Claim, success: bool | None) -> tuple[str, ...]:
    """Return all of this claim that a flag on such a report could rest on."""
    if isinstance(claim, Statement):
        return (f"{claim.rule or claim.basis} {claim.about} {claim.quote}",)
    return _of_facts(claim.promises, success)


def _of_facts(facts: Iterable[str], success: bool | None) -> tuple[str, ...]:
    verb = "lacks" if success else "holds"
    return tuple(f"{verb} {fact}" for fact in facts if "(" in fact and not fact.startswith(ADDED))
