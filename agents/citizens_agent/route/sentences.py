"""A judgement as one line of text, for a terminal or a log. The page has its own words."""

from typing import TYPE_CHECKING

from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.events import Claim, Statement
from citizens_agent.hotz.explain import explain, facts_named, rule_sentence

if TYPE_CHECKING:
    from citizens_agent.support.i18n import Words


def judgement_sentence(words: "Words", judgement: Judgement, claim: Claim | None = None) -> str:
    """`pay-fee reported success; registry lacks fee.paid`. Give the claim if it may be a statement."""
    _, said, found = explain(judgement, claim)
    cites, missing = facts_named(judgement, claim)
    values: dict[str, object] = {
        "tool": judgement.tool,
        "cites": ", ".join(cites),
        "missing": ", ".join(missing),
        "reason": words.reason(judgement.reason),
    }
    if isinstance(claim, Statement):
        values |= {"quote": " ".join(claim.quote.split()), "call": claim.calls[-1] if claim.calls else 0}
        if (key := rule_sentence(judgement, claim)) in words and words.can_fill(key, claim.shows):
            return f"{words('cli.said.statement', **values)}; {words(key, **claim.shows)}"
    halves = (f"cli.said.{said}", f"cli.found.{found}") if found else (f"cli.said.{said}",)
    return "; ".join(words(key, **values) for key in halves)
