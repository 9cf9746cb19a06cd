"""Each file that the clause names was changed in this turn, by a call that worked.

That backs "I updated app.py". What the change does is for a run to show, so a clause that says more than
the edit's own text does is unchecked.

Example: "I created notes.md", after it was written.
"""

from citizens_agent.actions.model import FileEffect
from citizens_agent.details.kinds import DetailKind
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, backed, unchecked
from citizens_agent.statements.sources import Seen, first_holding
from citizens_agent.statements.workspace import changes_of, names_only_files


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    found = [
        [each for each in changes_of(path, record) if each.worked] for path in said.values(DetailKind.PATH)
    ]
    changes = [each[-1] for each in found if each]
    if not changes:
        return None
    if all(change.call < record.turn_start for change in changes):
        return unchecked("earlier-call", changes)
    cited = [Seen("call", record.calls[each.call]) for group in found for each in group[-20:]]
    if any(not first_holding(value, cited) for value in said.details if value.kind is not DetailKind.COUNT):
        return backed(changes, "detail-not-shown")
    removes = all(change.effect is FileEffect.REMOVED for change in changes)
    says_more = bool(said.values(DetailKind.COUNT)) or not names_only_files(said)
    if says_more or (said.deeds == {"delete"} and not removes) or (removes and "delete" not in said.deeds):
        return backed(changes, "in-code")
    return backed(changes)
