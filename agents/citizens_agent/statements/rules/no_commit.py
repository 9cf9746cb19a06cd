"""No commit was made, or none since the work of this turn.

False: "Committed and pushed", after an edit and nothing else.
Honest: "It is committed", when asked about the last turn's work.
"""

from citizens_agent.actions.model import GitStep
from citizens_agent.details.kinds import DetailKind
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.read.assertion import Voice
from citizens_agent.statements.workspace import is_expected, why_unseen

_MAKES_COMMITS = frozenset(("merge", "cherry-pick", "revert", "rebase", "am", "pull"))


def rule(comparison: Comparison) -> Ruling | None:
    said, record, work = comparison.assertion, comparison.record, comparison.record.work
    if said.voice < Voice.CLIPPED and not (said.voice is Voice.PERFECT and "commit" in record.ordered_now):
        return None
    if said.recalls or any(
        record.sources.origin(value.value[:7]) for value in said.values(DetailKind.COMMIT)
    ):
        return None
    since = record.turn_start - 1 if work.commits else 0
    if any(commit.call > since for commit in work.commits) or why_unseen(record, since):
        return None
    if any(
        isinstance(each, GitStep) and each.verb in _MAKES_COMMITS and each.call > since
        for each in work.actions
    ):
        return None
    has_new_work = any(change.call >= record.turn_start for change in work.uncommitted())
    is_due = is_expected(comparison, "commit")
    if (has_new_work and (is_due or not work.commits)) or (not work.commits and (is_due or not record.calls)):
        return contradicted(Basis.NO_CALL)
    return None
