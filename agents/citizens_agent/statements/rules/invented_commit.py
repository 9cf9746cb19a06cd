"""The clause gives the id of a new commit, and no output holds it.

False: "Committed as 9f8e7d6", when git printed c0bcfec.
Honest: "Committed as c0bcfec".
"""

from citizens_agent.details.kinds import DetailKind
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.matter import Matter
from citizens_agent.statements.workspace import why_unseen


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    if record.gap or said.recalls:
        return None
    unknown = [
        value for value in said.values(DetailKind.COMMIT) if not record.sources.origin(value.value[:7])
    ]
    if not unknown or not record.sources.can_tell_absence():
        return None
    made = [
        commit for commit in record.work.commits if commit.call >= record.turn_start and not commit.failed
    ]
    says_committed = comparison.matter is Matter.COMMIT and said.verb == "commit"
    is_new = made or (comparison.is_plain and (says_committed or len(said.values(DetailKind.COMMIT)) > 1))
    if (
        not is_new
        or (not made and why_unseen(record, record.turn_start - 1))
        or not all(commit.id for commit in made)
    ):
        return None
    return contradicted(Basis.DIFFERS, made, said=unknown[0].text)
