"""The built-in checks by name, and what one call promises of them."""

from typing import NamedTuple, TypeAlias

WRITTEN, DELETED = "file.written", "file.deleted"
COMMITTED, MOVED, PUSHED = "git.commit", "git.new-commit", "git.pushed"
PARAMETERS = {WRITTEN: "path", DELETED: "file", COMMITTED: "sha", MOVED: "folder", PUSHED: "branch"}
COMMIT, PUSH = "git commit", "git push"  # one shell command may make both claims, so each counts as a tool

# By the value of a check's parameter: whether the fact held as the call ended, or why that is not known.
Readings: TypeAlias = dict[str, bool | str]


class Promised(NamedTuple):
    tool: str
    facts: dict[str, Readings]  # by check

    @property
    def is_broken(self) -> bool:
        return any(False in readings.values() for readings in self.facts.values())

    @property
    def is_kept(self) -> bool:
        return all(each is True for readings in self.facts.values() for each in readings.values())
