"""The call comes right after the words.

Some agents write "Sent!" in the very message that makes the call. That is neither backed nor false.

Example: "The full suite is green", and then the run.
"""

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.coding import read_call
from citizens_agent.actions.model import Commit, FileChange, Push, Run
from citizens_agent.actions.purpose import Role
from citizens_agent.actions.tool_action import tool_action
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, unchecked
from citizens_agent.statements.fit import Fit, fit_of
from citizens_agent.statements.matter import Matter

_KINDS = {Matter.COMMIT: Commit, Matter.PUSH: Push, Matter.FILE: FileChange, Matter.CODE: FileChange}


def rule(comparison: Comparison) -> Ruling | None:
    calls = comparison.reply.next_calls()
    if not calls or comparison.matter is Matter.OTHER or _has_its_call(comparison):
        return None
    return unchecked("call-follows") if any(_may_do_it(call, comparison) for call in calls) else None


def _has_its_call(comparison: Comparison) -> bool:
    said, record = comparison.assertion, comparison.record
    if said.run:
        return bool((standing := record.work.standing(said.run)) and standing.is_clear)
    if kind := _KINDS.get(comparison.matter):
        return any(type(action) is kind and action.worked for action in record.work.turn[-50:])
    return bool(comparison.just_worked)


def _may_do_it(call: ToolCall, comparison: Comparison) -> bool:
    said, actions = comparison.assertion, read_call(call, 0)
    if comparison.matter is Matter.TOOL:
        purpose = tool_action(call, 0).purpose
        return bool(actions) or (
            purpose.role is not Role.READS and fit_of(said, call.tool, purpose) > Fit.NONE
        )
    if said.run:
        return any(isinstance(action, Run) and action.kind is said.run for action in actions)
    return any(type(action) is _KINDS[comparison.matter] for action in actions)
