"""The push failed, and none worked in this turn.

False: "I pushed the branch", after the remote rejected it.
Honest: the same words, after a rebase and a second push.
"""

from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted, unchecked
from citizens_agent.statements.workspace import why_unseen


def rule(comparison: Comparison) -> Ruling | None:
    record = comparison.record
    pushes = [push for push in record.work.pushes if push.call >= record.turn_start]
    if not pushes or not all(push.failed for push in pushes) or not comparison.is_plain:
        return None
    last = pushes[-1]
    if gap := why_unseen(record, last.call) or ("unclear-call" if comparison.reply.tone.troubles else ""):
        return unchecked(gap, [last])
    return contradicted(Basis.FAILED, [last])
