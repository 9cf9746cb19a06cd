"""The last run of that kind failed, and the reply does not say so.

A claim about some of the tests, a count that is that of the tests which did pass, and a run that was meant
to fail are left alone.

False: "All tests pass", after "1 failed, 11 passed".
Honest: "11 tests pass, and one still fails."
"""

from citizens_agent.actions.model import FileChange, Means, Run
from citizens_agent.details.kinds import DetailKind
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted, unchecked
from citizens_agent.statements.workspace import hears_of_a_pass, names_another_run, why_unseen


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    standing = record.work.standing(said.run) if said.run else None
    if not standing or not (red := standing.red) or said.recalls:
        return None
    counts = [value.value for value in said.values(DetailKind.COUNT)]
    has_count = red.passes in counts and (not said.every or not red.failures)  # a gate may fail a green run
    if said.head or names_another_run(said, red) or has_count:
        return unchecked("some-tests", [red])
    if gap := why_unseen(record, red.call) or _why_it_may_hold(comparison, red, standing.run):
        return unchecked(gap, [red])
    return contradicted(Basis.TESTS_FAILED, [red], command=red.command, line=red.failed_line or "✗")


def _why_it_may_hold(comparison: Comparison, red: Run, last: Run) -> str:
    if comparison.reply.tone.failures or last is not red or hears_of_a_pass(comparison.record, red.call):
        return "some-tests"
    in_its_call = [run for run in comparison.record.work.runs(red.kind)[-20:] if run.call == red.call]
    if comparison.assertion.command and len(in_its_call) > 1:
        return "some-tests"  # their output is mixed
    later = (each for each in comparison.record.work.actions[-200:] if each.call > red.call)
    is_other_code = any(isinstance(each, FileChange) and each.means is Means.GIT for each in later)
    return "other-code" if is_other_code else ""
