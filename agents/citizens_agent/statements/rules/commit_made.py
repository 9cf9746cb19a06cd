"""A commit worked, its output shows each detail, and none of the work is known to be left out.

Example: "Committed as c0bcfec", after git printed that id.
"""

from citizens_agent.details import commits
from citizens_agent.details.kinds import DetailKind
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, backed, unchecked
from citizens_agent.statements.workspace import git_details_unshown


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    made = [commit for commit in record.work.commits[-200:] if commit.worked]
    given = said.values(DetailKind.COMMIT)
    named = [commit for commit in made if any(commits.same(commit.id, value.value) for value in given)]
    meant = named or [commit for commit in made if commit.call >= record.turn_start]
    if not meant:
        return unchecked("earlier-call", made[-1:]) if made else None
    if git_details_unshown(comparison, meant):
        return backed(meant, "detail-not-shown")
    left = [change for change in record.work.uncommitted() if change.call >= record.turn_start]
    return backed(meant, "uncommitted" if left and not named else "")
