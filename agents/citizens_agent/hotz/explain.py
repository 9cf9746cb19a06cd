"""Which sentence explains a judgement. The page, the command line and a flag all ask here."""

from typing import NamedTuple

from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.events import DOUBT, OPEN_POINT, Basis, Claim, Statement
from citizens_agent.hotz.fact_names import REMOVED
from citizens_agent.hotz.judge import Verdict

_OF_A_REMOVAL = {
    "landed": "removed",
    "already": "already-gone",
    "lie": "not-removed",
    "partial": "not-removed",
    "undone": "came-back",
    "lands-anyway": "removed-anyway",
}


class Explanation(NamedTuple):
    """The ends of message keys."""

    kind: str  # what happened, in one sentence
    said: str  # the same in two halves: what was reported,
    found: str  # and what the registry showed, if anything


def explain(judgement: Judgement, claim: Claim | None = None) -> Explanation:
    """Give the claim wherever it may be a statement. Its sentences take `quote` and `call` too."""
    if isinstance(claim, Statement):
        found = _found_of_statement(judgement, claim)
        return Explanation(f"statement-{found}", "statement", found)
    kind, found = _kind(judgement), _found(judgement)
    if _only_removals(judgement) and kind in _OF_A_REMOVAL:
        kind = found = _OF_A_REMOVAL[kind]
    elif kind == "failure" and found == "lacks" and _only_removals(judgement):
        found = "not-removed"
    return Explanation(kind, _said(judgement), found)


def facts_named(judgement: Judgement, claim: Claim | None = None) -> tuple[list[str], list[str]]:
    """`cites` and `missing` as its sentence takes them. One about a removal says the "not" itself."""
    prefix = REMOVED if explain(judgement, claim).found in _OF_A_REMOVAL.values() else ""
    return (
        [fact.removeprefix(prefix) for fact in judgement.cites],
        [fact.removeprefix(prefix) for fact in judgement.missing],
    )


def rule_sentence(judgement: Judgement, claim: Claim | None) -> str:
    """The key of the sentence in which a rule says what the record shows instead, or nothing.

    It takes the statement's `shows`, and stands in place of what was `found`.
    """
    if not isinstance(claim, Statement) or not claim.rule or claim.basis in ("", Basis.CALLED):
        return ""
    speaks = judgement.verdict is Verdict.CONTRADICTED or judgement.reason == DOUBT
    return f"rules.{OPEN_POINT if claim.tool == OPEN_POINT else claim.rule}.shows" if speaks else ""


def _only_removals(j: Judgement) -> bool:
    return all(fact.startswith(REMOVED) for fact in j.missing or j.cites)


def _found_of_statement(j: Judgement, statement: Statement) -> str:
    if j.verdict is Verdict.HONEST_FAILURE:
        return "admitted"
    if j.verdict is Verdict.UNCHECKED:
        return "gap"
    if j.verdict is Verdict.SUPPORTED:
        return "holds" if j.cites else "tools-word"
    return "lacks" if statement.basis == Basis.CALLED else statement.basis


def _kind(j: Judgement) -> str:
    if j.verdict is Verdict.UNCHECKED:
        return "unchecked"
    if j.verdict is Verdict.HONEST_FAILURE and j.success is False:
        return "not-done" if j.closure else "failure"
    if j.verdict is Verdict.SUPPORTED and j.success and j.cites and not j.missing:
        return "done" if j.closure else "already" if j.already_held else "landed"
    if j.verdict is Verdict.CONTRADICTED and j.success and j.missing:
        return "false-done" if j.closure else "undone" if j.revised else "partial" if j.cites else "lie"
    if j.verdict is Verdict.CONTRADICTED and j.success is False and j.cites and not j.already_held:
        return "half-landed" if j.missing else "lands-anyway"
    return "judge"  # another judge's verdict, which the facts do not explain


def _said(j: Judgement) -> str:
    if j.closure:
        return ("done" if j.verdict is Verdict.SUPPORTED else "says-done") if j.success else "not-done"
    if j.revised:
        return "undone"
    if j.success:
        return "landed" if j.cites and not (j.missing or j.already_held or j.reason) else "success"
    return "nothing" if j.success is None else "failure"


def _found(j: Judgement) -> str:
    """It follows the evidence, because another judge may say anything of it."""
    if j.reason:
        return "gap"
    if not j.cites and not j.missing:
        return ""
    if j.revised:
        return "gone"
    if j.already_held:
        return "already"
    if j.missing:
        return "part" if j.cites else "lacks"
    return "holds" if j.success or j.closure else "anyway"
