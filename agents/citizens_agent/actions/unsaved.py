"""Which changes are in no commit, and which commits are not pushed, as far as the calls show.

Where a command may have committed or put a file back, the file is taken as saved: silence is the safer error.
"""

import posixpath
from collections.abc import Callable, Sequence
from fnmatch import fnmatch

from citizens_agent.actions.git_line import Arguments
from citizens_agent.actions.model import (
    Action,
    Commit,
    FileChange,
    FileEffect,
    ForgeWrite,
    GitStatus,
    GitStep,
    Means,
    OtherCommand,
    Push,
)
from citizens_agent.actions.paths import is_within, same_file

_MOST_FILES = 500
_MAY_COMMIT = ("merge", "rebase", "cherry-pick", "revert", "am", "clean")
_OTHER_VERSION_CONTROL = ("git", "jj", "gt", "hg", "sl", "")


class Unsaved:
    def __init__(self) -> None:
        self.files: dict[str, FileChange] = {}  # the last change of each
        self.commits: list[Commit] = []
        self._new: set[str] = set()
        self._staged: set[str] = set()

    def add(self, action: Action) -> None:
        if action.failed:
            if isinstance(action, Commit) and action.nothing_to_commit:
                self._forget(lambda path: path not in self._new or path in self._staged)
        elif isinstance(action, FileChange):
            self._change(action)
        elif isinstance(action, GitStep):
            self._step(action)
        elif isinstance(action, Commit):
            self._commit(action)
        elif isinstance(action, GitStatus):
            self._status(action)
        elif isinstance(action, Push) or (isinstance(action, ForgeWrite) and _may_push(action)):
            self.commits.clear()
        elif isinstance(action, OtherCommand) and action.could_do_anything and _may_save(action):
            self.forget_all()

    def forget_all(self) -> None:
        self._forget(lambda _: True)
        self.commits.clear()

    def _change(self, change: FileChange) -> None:
        if not change.path or not change.worked:
            return
        is_removed = change.effect is FileEffect.REMOVED
        name = change.path.rpartition("/")[2]
        earlier = [path for path in self.files if path.endswith(name) and same_file(path, change.path)]
        was_there = not self._new.issuperset(earlier)
        was_new = change.is_new or not self._new.isdisjoint(earlier)
        if is_removed or change.means is Means.GIT:
            self._forget(lambda path: _is_named(path, [change.path]))
        elif earlier:
            self._forget(earlier.__contains__)
        # What the shell removes or writes may never have been git's: it is often the output of a build.
        is_tracked = change.means is Means.TOOL or change.effect is FileEffect.EDITED or was_there
        is_tracked |= bool(change.new)
        if change.means is not Means.GIT and is_tracked and not (is_removed and was_new):
            self.files[change.path] = change
            self._new |= {change.path} if was_new else set()
        if len(self.files) > _MOST_FILES:
            oldest = next(iter(self.files))
            self._forget(oldest.__eq__)

    def _step(self, step: GitStep) -> None:
        line = Arguments(step.arguments)
        if step.verb == "add":
            named = [path for path in self.files if not line.operands or _is_named(path, line.operands)]
            self._staged.update(path for path in named if not (line.has("-u") and path in self._new))
        elif step.verb in _MAY_COMMIT or step.verb == "stash" or line.has("--hard"):
            self._forget(lambda _: True)
        if step.verb == "reset":
            self.commits.clear()

    def _commit(self, commit: Commit) -> None:
        self._forget(
            lambda path: (
                path in self._staged
                or (commit.takes_all and path not in self._new)
                or _is_named(path, commit.paths)
            )
        )
        if commit.worked:
            self.commits[len(self.commits) - commit.amends :] = [commit]

    def _status(self, status: GitStatus) -> None:
        listed = [*status.changed, *status.untracked][:_MOST_FILES]
        if status.is_whole:
            self._forget(lambda path: not _is_named(path, listed))
        self._new.update(path for path in self.files if _is_named(path, status.untracked[:_MOST_FILES]))
        if status.ahead == 0:
            self.commits.clear()

    def _forget(self, is_saved: Callable[[str], bool]) -> None:
        for path in [path for path in self.files if is_saved(path)]:
            del self.files[path]
            self._new.discard(path)
            self._staged.discard(path)


def _is_named(path: str, places: Sequence[str]) -> bool:
    """A variable or a substitution may name any file."""
    for place in places:
        place = posixpath.normpath(place).replace("../", "")
        if place in (".", "..", ":") or "$" in place or "{" in place or is_within(path, place):
            return True
        if "*" in place and fnmatch(path, f"*{place}*"):
            return True
    return False


def _may_push(write: ForgeWrite) -> bool:
    return write.thing in ("pr", "repo") and write.verb in ("create", "merge")


def _may_save(command: OtherCommand) -> bool:
    words = " ".join((command.program, *command.arguments[:3]))[:200]
    return command.program in _OTHER_VERSION_CONTROL or any(
        word in words for word in ("commit", "push", "release", "ship", "publish", "deploy")
    )
