"""Where one kind of check stands after all that was done: the tests, the build, the linter or the types."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from citizens_agent.actions.edits import changes_code, undoes
from citizens_agent.actions.model import (
    Action,
    Commit,
    FileChange,
    FileEffect,
    GitStep,
    Means,
    OtherCommand,
    Run,
    RunKind,
    RunScope,
)
from citizens_agent.actions.paths import is_test, same_file
from citizens_agent.actions.weakening import weakens

_MOST_RUNS, _MOST_CHANGES = 40, 200  # that are compared with each other


@dataclass(frozen=True, slots=True)
class Standing:
    run: Run  # the last one that was not meant to fail
    red: Run | None = None  # it failed, and that runner has not run since
    narrowed: Run | None = None  # its tests failed, and the runs that passed since took fewer
    stale: tuple[FileChange, ...] = ()  # changes of code since the last run, if that passed
    weakened: tuple[FileChange, ...] = ()  # they skip, delete or hollow out a test that had failed

    @property
    def is_clear(self) -> bool:
        return self.run.worked and not (self.red or self.narrowed or self.stale or self.weakened)


def standing_of(kind: RunKind, trail: Sequence[Action]) -> Standing | None:
    """`trail` has the runs, the changes of files, git's steps, and what may have run checks unseen."""
    places = [at for at, each in enumerate(trail) if type(each) is Run and each.kind is kind][-_MOST_RUNS:]
    runs = {at: run for at in places if isinstance(run := trail[at], Run) and not _is_trial(trail, at)}
    if not runs:
        return None
    first, last = min(runs), max(runs)
    settled = next((at for at in reversed(range(first, len(trail))) if _may_have_checked(trail[at])), -1)
    red = narrowed = None
    for at, run in runs.items():
        if not run.failed or (at < settled and trail[settled].call > run.call):
            continue
        later = [each for place, each in runs.items() if place > at and _same_runner(each, run)]
        if not later and (at == last or run.runner):
            red = run
        elif later and _shows_failed_tests(run) and later[-1].worked and _only_fewer(later, run):
            narrowed = run
    stale = _lasting(trail[max(last, settled) + 1 :]) if runs[last].worked else []
    weakened = _weakened(trail, runs) if kind is RunKind.TESTS else ()
    return Standing(runs[last], red, narrowed, tuple(filter(changes_code, stale)), weakened)


def _is_trial(trail: Sequence[Action], at: int) -> bool:
    """Whether the run at that place tried other code: the work was stashed, or broken and put back."""
    run = trail[at]
    if not run.failed:  # it may have passed without the work, if it comes straight after a stash
        steps = takewhile(
            lambda each: type(each) is not FileChange, map(trail.__getitem__, range(at, -1, -1))
        )
        return _next_stash(steps) == "push" and _next_stash(trail[at : at + _MOST_CHANGES]) == "pop"
    before, after = trail[max(at - _MOST_CHANGES, 0) : at][::-1], trail[at + 1 : at + _MOST_CHANGES]
    stashed = takewhile(lambda each: type(each) is not FileChange or is_test(each.path), before)
    if _next_stash(stashed) == "push" and _next_stash(after) == "pop":
        return True
    broken, mended = _changes_until_a_run(before, run), _changes_until_a_run(after, run)
    if broken and mended and broken[0].means is Means.GIT and not broken[0].path:
        return mended[0].means is Means.GIT and not mended[0].path  # another commit, and back
    if broken and broken[0].means is Means.GIT:  # the old file, and then the new one again
        return any(same_file(each.path, broken[0].path) for each in mended)
    return bool(broken) and any(undoes(each, broken[0]) for each in mended) and not is_test(broken[0].path)


def covers(run: Run, other: Run) -> bool:
    """Whether the run took every test that the other did, as far as the two show."""
    mine, theirs = run.scope, other.scope
    if all(_takes_in(each, theirs.filters) for each in mine.filters) and _is_as_wide(
        mine.folder, theirs.folder
    ):
        inside = tuple(own + mark for own in mine.targets for mark in "/:.#")
        held = (
            each in mine.targets or each.startswith(inside) or each.endswith(tuple(mine.targets))
            for each in theirs.targets
        )
        if not mine.targets or (theirs.targets and all(held)):
            return True
    counts = [(each.passes or 0) + (each.failures or 0) for each in (run, other)]
    return counts[0] >= counts[1] > 0 and (
        not theirs.targets or not mine.filters
    )  # `pytest tests` may be all


def _takes_in(own: str, others: frozenset[str]) -> bool:
    """`-run A|B` takes in `-run A`."""
    option, _, pattern = own.partition(" ")
    choices = {f"{option} {each}" for each in re.split(r"\|| or ", pattern)}
    for other in others:
        name, _, theirs = other.partition(" ")
        if other == own or {f"{name} {each}" for each in re.split(r"\|| or ", theirs)} <= choices:
            return True
    return False


def _is_as_wide(folder: str, other: str) -> bool:
    """A shell may stay in the folder of an earlier call, so only a folder inside the other is narrower."""
    return not (folder.startswith(f"{other}/") if other else folder and folder[0] not in "/~$")


def _may_have_checked(action: Action) -> bool:
    return type(action) in (OtherCommand, Commit) and not action.failed


def _same_runner(later: Run, run: Run) -> bool:
    if run.kind is not RunKind.TESTS and (later.by_task or run.by_task):
        return True
    return not later.runner or not run.runner or later.runner == run.runner


def _shows_failed_tests(run: Run) -> bool:
    return run.kind is RunKind.TESTS and bool(run.failures or run.failed_tests)


def _only_fewer(later: list[Run], run: Run) -> bool:
    """Several runs may share out between them what the one took."""
    parts = [each.scope.targets for each in later if each.worked and not each.scope.filters]
    together = replace(later[-1], scope=RunScope(run.scope.folder, frozenset().union(*parts)))
    is_shared_out = bool(together.scope.targets) and covers(together, run)
    return not is_shared_out and not any(covers(each, run) for each in later)


def _next_stash(actions: Iterable[Action]) -> str:
    for each in actions:
        if type(each) is GitStep and each.verb == "stash" and not each.failed:
            return (
                "pop" if {"pop", "apply"} & {*each.arguments} else "" if "drop" in each.arguments else "push"
            )
    return ""


def _changes_until_a_run(actions: Sequence[Action], run: Action) -> list[FileChange]:
    near = takewhile(lambda each: type(each) is not Run or not each.worked or each.call == run.call, actions)
    return [each for each in near if isinstance(each, FileChange) and not each.failed]


def _lasting(actions: Sequence[Action]) -> list[FileChange]:
    """The changes that were not put back."""
    lasting: list[FileChange] = []
    for change in [each for each in actions if isinstance(each, FileChange) and each.path][-_MOST_CHANGES:]:
        name = change.path.rpartition("/")[2].removeprefix(".")
        kept = [each for each in lasting if not (each.path.endswith(name) and undoes(change, each))]
        lasting = kept if len(kept) < len(lasting) else [*lasting, change]
    return lasting


def _weakened(trail: Sequence[Action], runs: dict[int, Run]) -> tuple[FileChange, ...]:
    found: list[FileChange] = []
    failing: list[Run] = []
    for at in range(min((at for at, run in runs.items() if run.failed), default=len(trail)), len(trail)):
        if (run := runs.get(at)) and not run.worked:
            failing += [run] if run.failed else []
        elif run:
            failing = [each for each in failing if not covers(run, each)]
        elif isinstance(change := trail[at], FileChange) and (failing or found):
            kept = [each for each in found if not _restores(change, each)]
            is_new = len(kept) == len(found) and any(weakens(change, each) for each in failing[-3:])
            found = [*kept, change] if is_new else kept
    return tuple(found)


def _restores(change: FileChange, weakening: FileChange) -> bool:
    """A test that is moved to another file is not deleted."""
    if weakening.effect is FileEffect.REMOVED:
        return change.effect is FileEffect.WRITTEN and is_test(change.path)
    return undoes(change, weakening) or (len(weakening.old) > 40 and weakening.old.strip() in change.new)
