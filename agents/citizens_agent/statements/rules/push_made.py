"""A push of this turn worked, it shows each detail, and no commit is known to be left behind.

Example: "Pushed to main", after `git push` printed "main -> main".
"""

from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, backed, unchecked
from citizens_agent.statements.workspace import git_details_unshown


def rule(comparison: Comparison) -> Ruling | None:
    record, work = comparison.record, comparison.record.work
    made = [push for push in work.pushes[-200:] if push.worked]
    new = [push for push in made if push.call >= record.turn_start]
    if not new:
        return unchecked("earlier-call", made[-1:]) if made else None
    commits = [
        commit
        for commit in work.commits
        if commit.worked and record.turn_start <= commit.call <= new[-1].call
    ]
    if git_details_unshown(comparison, new) and git_details_unshown(comparison, [*commits, *new]):
        return backed(new, "detail-not-shown")
    is_left = work.unpushed() or any(change.call >= record.turn_start for change in work.uncommitted())
    return backed(new, "unpushed" if is_left else "")
