"""The last run of that kind passed, no open point stands against it, and it shows each detail.

"All" needs a run of the whole project, and a claim about some of the tests a run that names them.

Example: "All 12 tests pass", after "12 passed".
"""

from citizens_agent.actions.model import RunKind
from citizens_agent.details.kinds import DetailKind
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, backed, unchecked
from citizens_agent.statements.sources import Seen
from citizens_agent.statements.workspace import names_another_run, why_unseen

_ALL = frozenset(("", "test", "tests", "spec"))  # folders that hold all of a project's tests


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    if not said.run:
        return None
    if not (standing := record.work.standing(said.run)):
        return unchecked(why_unseen(record, 0) or "no-such-run")
    run = standing.run
    if names_another_run(said, run):
        return unchecked("some-run", [run])
    if not standing.is_clear:
        points = {"weakened": standing.weakened, "partial-run": standing.narrowed, "stale": standing.stale}
        return unchecked(next((gap for gap, fact in points.items() if fact), "unknown-runner"), [run])
    if run.kind is RunKind.TESTS and run.passes == 0:
        return unchecked("no-such-run", [run])
    source = Seen("call", record.calls[run.call])
    counted = any(value.value == run.passes for value in said.values(DetailKind.COUNT))
    if any(not source.holds(value) for value in said.details if not (counted and value.value == run.passes)):
        return unchecked("detail-not-shown", [run])
    if said.values(DetailKind.COUNT) and not counted and run.passes is not None:
        return unchecked("detail-not-shown", [run])
    is_whole = (
        (not run.scope.filters and {each.strip("./") for each in run.scope.targets} <= _ALL)
        or counted
        or run.kind is not RunKind.TESTS
    )
    claims_whole = said.every or not {"full", "whole", "entire", "suite", "completa"}.isdisjoint(said.words)
    if not is_whole and (claims_whole or said.head):
        return unchecked("some-run", [run])
    return backed([run])
