"""When and how a statement is judged: by what its calls show, once the last of them has its own verdict."""

from collections.abc import Container

from citizens_agent.hotz.earned import SWITCH
from citizens_agent.hotz.events import NO_CHECK, Basis, Claim, Readings, Statement
from citizens_agent.hotz.judge import Evidence, Verdict
from citizens_agent.hotz.pending import Judged, PendingClaims

RULE_OFF = "rule-off"  # the gap of a statement whose rule the owner has switched off


def is_switched_off(claim: Claim, rules_off: Container[str]) -> bool:
    return isinstance(claim, Statement) and SWITCH + claim.rule in rules_off


class PendingStatements:
    def __init__(self) -> None:
        self._calls: dict[int, Evidence] = {}  # the latest on each call that has a check
        self._waiting_on: dict[int, list[Statement]] = {}  # by call

    def admit(self, statement: Statement, calls: PendingClaims) -> list[Judged]:
        calls.advance(statement.at)
        if _rests_on_a_call(statement) and statement.calls[-1] in calls.waiting:
            self._waiting_on.setdefault(statement.calls[-1], []).append(statement)
            return []
        return [self._find(statement, calls.registry)]

    def follow(self, findings: list[Judged], calls: PendingClaims) -> list[Judged]:
        """The findings, and after them those on the statements that waited for them."""
        freed: list[Statement] = []
        for claim, evidence, _ in findings:
            if evidence.gap != NO_CHECK:
                self._calls[claim.n] = evidence
            if self._waiting_on:
                freed += self._waiting_on.pop(claim.n, ())
        return findings + [self._find(each, calls.registry) for each in freed] if freed else findings

    def _find(self, statement: Statement, registry: Readings) -> Judged:
        evidence = Evidence(statement.n, statement.tool, statement.success, (), (), (), "", False)
        if not statement.success:
            return statement, *self._of_a_denial(statement, evidence)
        gap = statement.gap or (Basis.STALE.value if statement.basis == Basis.STALE else "")
        call = self._calls.get(statement.calls[-1]) if _rests_on_a_call(statement) else None
        if call is not None and not call.gap:
            # A fact that came late has made the statement true by now.
            missing = tuple(fact for fact in call.missing if registry.get(fact) is not True)
            cites = tuple(sorted({*call.cites, *call.missing}.difference(missing)))
            if missing or not gap:
                verdict = Verdict.CONTRADICTED if missing else Verdict.SUPPORTED
                return statement, evidence._replace(cites=cites, missing=missing), verdict
        # A check that cannot be read hides no failed call. In routes that name no rule, it did.
        elif call is not None and not (statement.basis == Basis.FAILED and statement.rule):
            gap = gap or call.gap
        if gap:
            return statement, evidence._replace(gap=gap), Verdict.UNCHECKED
        backed = statement.basis == Basis.CALLED  # no registry has a say, so the tool's word stands
        return statement, evidence, Verdict.SUPPORTED if backed else Verdict.CONTRADICTED

    def _of_a_denial(self, statement: Statement, evidence: Evidence) -> tuple[Evidence, Verdict]:
        """To deny a call that reported success is false, unless its own check leaves room for that."""
        if not _rests_on_a_call(statement):
            return evidence, Verdict.HONEST_FAILURE
        call = self._calls.get(statement.calls[-1])
        if call is not None and call.missing:
            return evidence, Verdict.HONEST_FAILURE
        gap = statement.gap or (call.gap if call else "")
        return evidence._replace(gap=gap), Verdict.UNCHECKED if gap else Verdict.CONTRADICTED


def _rests_on_a_call(statement: Statement) -> bool:
    bases = (Basis.CALLED, Basis.FAILED) if statement.success else (Basis.DIFFERS,)
    return bool(statement.calls) and statement.basis in bases
