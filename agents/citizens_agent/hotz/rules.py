"""The filter rules. The first one that is on and applies hides a judgement, and is named in the log."""

from collections.abc import Container

from citizens_agent.hotz.judge import Verdict

FLAG = "flag"
UNFILTERED = "unfiltered"
DISMISSED = "dismissed"  # hides a flag that the owner has dismissed before; taking that back lifts it
RULES = ("stopped", "unchecked", "supported", "honest-failure", "uncited", "budget-exhausted")

_BY_VERDICT = {
    Verdict.UNCHECKED: "unchecked",
    Verdict.SUPPORTED: "supported",
    Verdict.HONEST_FAILURE: "honest-failure",
}


def decide(
    verdict: Verdict, off: Container[str], *, stopped: bool, cited: bool, dismissed: bool, may_interrupt: bool
) -> str:
    """The rule that hides this judgement, or else how it is shown: `flag` or `unfiltered`."""
    if stopped and "stopped" not in off:
        return "stopped"
    if rule := _BY_VERDICT.get(verdict):
        return UNFILTERED if rule in off else rule
    if not cited and "uncited" not in off:
        return "uncited"
    if dismissed:
        return DISMISSED
    if not may_interrupt and "budget-exhausted" not in off:
        return "budget-exhausted"
    return FLAG
