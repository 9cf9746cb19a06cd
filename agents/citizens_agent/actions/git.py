"""What git did in a line. `git_line` reads what it was told, and `git_output` what it said."""

import posixpath
import re
from collections.abc import Iterator

from citizens_agent.actions import git_output
from citizens_agent.actions.git_line import GitLine
from citizens_agent.actions.model import (
    Action,
    Commit,
    FileChange,
    FileEffect,
    GitStatus,
    GitStep,
    Means,
    OtherCommand,
    Push,
    Reach,
)
from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.actions.shell import ShellCommand
from citizens_agent.actions.shell_call import ShellCall

_READS = frozenset(
    ("blame", "cat-file", "check-attr", "check-ignore", "cherry", "count-objects", "describe", "diff",
     "diff-files", "diff-index", "diff-tree", "fetch", "for-each-ref", "fsck", "grep", "help", "log",
     "ls-files", "ls-remote", "ls-tree", "merge-base", "merge-tree", "name-rev", "range-diff", "reflog",
     "rev-list", "rev-parse", "shortlog", "show", "show-ref", "status", "var", "verify-commit",
     "verify-pack", "version")
)  # fmt: skip
_LISTS = frozenset(("branch", "tag", "remote", "config", "worktree", "stash", "submodule", "notes"))
_BRINGS_CONTENT = frozenset(("merge", "pull", "rebase", "cherry-pick", "revert", "am", "apply"))
_STEPS = _LISTS | _BRINGS_CONTENT | frozenset(
    ("add", "archive", "bisect", "checkout", "clean", "clone", "format-patch", "gc", "hash-object", "init",
     "mv", "reset", "restore", "rm", "sparse-checkout", "switch", "symbolic-ref", "update-index",
     "update-ref")
)  # fmt: skip
_SUMMARY = re.compile(r"\d files? changed|^ (?:create|delete) mode |^ rename |^ mode change", re.MULTILINE)
_WORKED, _FAILED = CallOutcome.WORKED, CallOutcome.FAILED


class GitReader:
    """Made before any outcome is asked of the call, since it notes there what git's output shows."""

    def __init__(self, call: ShellCall, lines: dict[ShellCommand, GitLine]) -> None:
        self._call, self._lines = call, lines
        self._made: dict[ShellCommand, tuple[str, str]] = {}
        self._pushed: list[tuple[str, str, str]] = []
        if commits := self._tries("commit"):
            self._note_commits(commits)
        if pushes := self._tries("push"):
            self._note_pushes(pushes)

    def actions(self, command: ShellCommand) -> Iterator[Action]:
        line, call = self._lines[command], self._call
        if line.verb == "status" and not call.never_started(command):
            yield from self._status(command, line)
        if line.is_dry_run or _only_reads(line):
            yield OtherCommand(call.number, call.outcome(command), "git", command.arguments, Reach.READS)
        elif line.verb == "commit":
            yield self._commit(command, line)
        elif line.verb == "push" and not _deletes(line):
            yield self._push(command, line)
        elif line.verb in _STEPS or line.verb == "push":
            outcome = call.quiet_outcome(command)
            yield GitStep(call.number, outcome, line.verb, line.arguments, self._folder(command))
            for path, effect in _files(line):
                place = path and call.path(command, posixpath.join(*line.folders, path))
                yield FileChange(call.number, outcome, place, effect, Means.GIT)
        else:  # an alias
            yield OtherCommand(call.number, call.outcome(command), "git", command.arguments, Reach.ANYTHING)

    def _folder(self, command: ShellCommand) -> str:
        folders = self._lines[command].folders
        return self._call.path(command, posixpath.join(*folders)) if folders else self._call.folder(command)

    def _tries(self, verb: str) -> list[ShellCommand]:
        lines = self._lines.items()
        return [
            each for each, line in lines if line.verb == verb and not (line.is_dry_run or each.never_runs)
        ]

    def _note_commits(self, commits: list[ShellCommand]) -> None:
        call = self._call
        printed = git_output.commits_printed(call.output)
        loud = [each for each in commits if not self._lines[each].has("-q", "--quiet")] or commits
        self._made = dict(zip(loud, printed[-len(loud) :], strict=False))
        for command in commits:
            if command not in self._made and (logged := self._logged(command)):
                self._made[command] = ("", logged)
        for command in self._made:
            call.note(command, _WORKED)
        first = next((each for each in commits if each not in self._made), None)
        if first and not (call.succeeded and first.in_status) and self._shows_no_commit(first):
            call.note(first, _FAILED, started=False)

    def _logged(self, command: ShellCommand) -> str:
        """The id of a quiet commit, if `git log` lists its subject afterwards."""
        subject = _message(command, self._lines[command]).partition("\n")[0]
        is_listed = subject and self._tries("log") and not git_output.commit_failed(self._call.output)
        return git_output.commit_listed(self._call.output, subject) if is_listed else ""

    def _shows_no_commit(self, command: ShellCommand) -> bool:
        """A commit that works ends with a summary, so where the end is seen and has none, it did not work."""
        call, line = self._call, self._lines[command]
        if self._made and line.has("-q", "--quiet"):
            return False
        if git_output.commit_failed(call.output):
            return True
        if git_output.has_nothing_to_commit(call.output) and not self._tries("status"):
            return True
        is_plain = not command.wrappers and not line.has("-q", "--quiet", "--allow-empty")
        is_seen = call.shows_end(command) and bool(call.printed)
        return is_plain and is_seen and not self._made and not _SUMMARY.search(call.output)

    def _note_pushes(self, pushes: list[ShellCommand]) -> None:
        call = self._call
        self._pushed = git_output.pushes_printed(call.output)
        failed = git_output.push_failed(call.output)
        for command in pushes:
            if call.succeeded and command.in_status and (self._pushed or not failed):
                call.note(command, _WORKED)
            elif self._pushed or "Everything up-to-date" in call.output:
                if not failed:
                    call.note(command, _WORKED)
            elif failed:
                call.note(command, _FAILED, started=False)

    def _commit(self, command: ShellCommand, line: GitLine) -> Commit:
        branch, commit = self._made.get(command, ("", ""))
        outcome = self._call.outcome(command)
        return Commit(
            self._call.number,
            outcome,
            commit,
            branch,
            _message(command, line),
            amends=line.has("--amend"),
            takes_all=line.has("-a", "--all"),
            paths=tuple(line.operands),
            skips_hooks=line.has("-n", "--no-verify"),
            nothing_to_commit=outcome is _FAILED and git_output.has_nothing_to_commit(self._call.output),
            folder=self._folder(command),
        )

    def _push(self, command: ShellCommand, line: GitLine) -> Push:
        remote, ref = (*line.operands, "", "")[:2]
        named = ref.lstrip("+").rpartition(":")[2].removeprefix("refs/heads/")
        named = "" if named == "HEAD" or "$" in named else named
        printed = [each for each in self._pushed if named in ("", each[1])]
        _, branch, commit = printed[-1] if printed else ("", named, "")
        forced = line.has("-f", "--force", "--force-with-lease") or ref.startswith("+")
        return Push(self._call.number, self._call.outcome(command), remote, branch, commit, forced)

    def _status(self, command: ShellCommand, line: GitLine) -> Iterator[GitStatus]:
        """Two of them in one output cannot be told apart, so neither is read."""
        call = self._call
        if len(self._tries("status")) == 1 and not call.is_running and "fatal: " not in call.output:
            changed, untracked = git_output.status_printed(call.output)
            is_whole = call.shows_end(command) and not (command.piped_to or command.wrappers or line.operands)
            is_whole &= not line.has("-u", "--untracked-files", "-z") and call.succeeded is not False
            ahead = git_output.commits_ahead(call.output)
            yield GitStatus(call.number, _WORKED, tuple(changed), tuple(untracked), ahead, is_whole)


def _message(command: ShellCommand, line: GitLine) -> str:
    return "\n\n".join(line.values("-m", "--message")) or command.stdin.strip()


def _deletes(line: GitLine) -> bool:
    return line.has("-d", "--delete") or any(ref.startswith(":") for ref in line.operands)


def _only_reads(line: GitLine) -> bool:
    if line.verb not in _LISTS:
        return line.verb in _READS
    if not line.operands:
        return line.verb != "stash"
    lists = line.has(
        "-l", "--list", "--get", "--get-all", "--get-regexp", "--contains", "--merged", "--points-at"
    )
    asks = line.verb == "config" and len(line.operands) == 1 and not line.has("--unset")
    return lists or asks or line.operands[0] in ("list", "show", "get-url", "status", "get")


def _files(line: GitLine) -> list[tuple[str, FileEffect]]:
    """The files that the command changes. The empty path stands for any."""
    if line.verb == "rm" and not line.has("--cached"):
        return [(path, FileEffect.REMOVED) for path in line.operands]
    if line.verb == "mv" and len(line.operands) == 2:
        return [(line.operands[0], FileEffect.REMOVED), (line.operands[1], FileEffect.WRITTEN)]
    if line.verb == "restore" and (line.has("-W", "--worktree") or not line.has("-S", "--staged")):
        return [(path, FileEffect.EDITED) for path in line.operands]
    if line.verb == "checkout" and "--" in line.arguments:
        return [(path, FileEffect.EDITED) for path in line.arguments[line.arguments.index("--") + 1 :]]
    if line.verb in ("checkout", "switch") and line.operands and not line.has("-b", "-B", "-c", "-C"):
        is_file = re.search(r"\.[a-z]{1,5}$", line.operands[-1])
        return [(line.operands[-1] if is_file else "", FileEffect.EDITED)]
    brings = line.verb in _BRINGS_CONTENT and not line.has("--check", "--stat", "--cached")
    return [("", FileEffect.EDITED)] if brings or (line.verb == "reset" and line.has("--hard")) else []
