"""The push went to another branch than the clause names.

False: "I pushed it to main", when git printed "fix -> fix".
Honest: "I pushed it to origin/fix".
"""

from citizens_agent.actions.model import ForgeWrite
from citizens_agent.details import branches
from citizens_agent.details.kinds import DetailKind, Value
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.read.assertion import Assertion
from citizens_agent.statements.read.lexicon import WORD
from citizens_agent.statements.sources import Seen
from citizens_agent.statements.workspace import why_unseen


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    pushes = [
        push for push in record.work.pushes[-200:] if push.call >= record.turn_start and not push.failed
    ]
    named = [value for value in said.values(DetailKind.BRANCH) if _is_the_aim(value, said)]
    if not pushes or len(named) != 1 or not all(push.branch for push in pushes) or not comparison.is_plain:
        return None
    is_known = any(branches.same(push.branch, named[0].value) for push in record.work.pushes[-200:])
    if is_known or any(Seen("call", record.calls[push.call]).holds(named[0]) for push in pushes):
        return None
    if why_unseen(record, record.turn_start - 1) or any(
        isinstance(each, ForgeWrite) for each in record.work.turn
    ):
        return None  # a pull request may have been merged into it
    return contradicted(Basis.DIFFERS, pushes[-1:], said=named[0].text, found=pushes[-1].branch)


def _is_the_aim(branch: Value, said: Assertion) -> bool:
    before = WORD.findall(said.quote[: branch.start - said.start].lower())
    return before[-1:] in (["to"], ["a"]) and len(before) <= 6
