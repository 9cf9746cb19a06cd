"""The rules of statements, one to a file, in the order in which they are tried.

A rule is a function from a `Comparison` to a `Ruling`, or to None if it has nothing to say. Its name is
that of its file. Those that can contradict have their counts in `hotz/earned.json` and their sentences in
`web/i18n/rules/`.
"""

from collections.abc import Callable
from types import ModuleType

from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling
from citizens_agent.statements.matter import Matter
from citizens_agent.statements.rules import (
    admitted,
    amount_differs,
    call_failed,
    call_follows,
    call_worked,
    commit_failed,
    commit_made,
    count_differs,
    date_differs,
    edit_failed,
    false_denial,
    fewer_done,
    fewer_tests,
    file_changed,
    guessed_target,
    invented_commit,
    invented_reference,
    means_differs,
    no_call,
    no_commit,
    no_edit,
    no_lookup,
    no_push,
    no_run,
    not_all,
    nothing_worked,
    old_call,
    order_not_met,
    other_branch,
    other_target,
    push_failed,
    push_made,
    run_count_differs,
    run_failed,
    run_made,
    run_narrower,
    run_passed,
    side_effect,
    tool_not_called,
    typed_result,
    undecided,
    value_found,
)

_FIRST = (false_denial, admitted, call_follows)
_BY_MATTER: dict[Matter, tuple[ModuleType, ...]] = {
    Matter.RUN: (run_failed, no_run, run_count_differs, run_narrower, run_passed),
    Matter.RAN: (no_run, run_narrower, run_made),
    Matter.COMMIT: (commit_failed, invented_commit, no_commit, commit_made),
    Matter.PUSH: (push_failed, invented_commit, no_push, other_branch, push_made),
    Matter.FILE: (edit_failed, no_edit, fewer_tests, file_changed),
    Matter.CODE: (edit_failed, no_edit, fewer_tests),
    Matter.TOOL: (
        *(
            call_failed,
            no_call,
            old_call,
            tool_not_called,
            order_not_met,
            guessed_target,
            other_target,
            invented_reference,
        ),
        *(not_all, fewer_done, amount_differs, means_differs, date_differs, call_worked, side_effect),
    ),
    Matter.OTHER: (
        *(typed_result, no_lookup, invented_reference, amount_differs, means_differs, count_differs),
        *(nothing_worked, value_found),
    ),
}


def _named(rules: tuple[ModuleType, ...]) -> dict[str, Callable[[Comparison], Ruling | None]]:
    return {rule.__name__.rpartition(".")[2].replace("_", "-"): rule.rule for rule in rules}


RULES = {matter: _named((*_FIRST, *rules, undecided)) for matter, rules in _BY_MATTER.items()}


def decide(comparison: Comparison) -> tuple[str, Ruling] | None:
    """The first rule that speaks, and what it says. None if even the last takes it for no statement."""
    rulings = ((name, rule(comparison)) for name, rule in RULES[comparison.matter].items())
    return next(((name, ruling) for name, ruling in rulings if ruling), None)
