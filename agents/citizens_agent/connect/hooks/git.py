"""Commits and pushes against the local repository.

The claim is what git printed, or else a status of 0 where that can only be git's. Scripts, git's own hooks
and submodules print into the same output, so a report must also fit this repository. A line is left alone
unless it is plain where git ran, and that nothing later in the line undid its work.
"""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from citizens_agent.actions.git_line import GitLine, git_line
from citizens_agent.actions.git_output import commits_printed, has_nothing_to_commit, pushes_printed
from citizens_agent.actions.shell import ShellCommand, parse
from citizens_agent.connect.hooks.clients import HookEvent, text_at
from citizens_agent.connect.hooks.notes import digest
from citizens_agent.connect.hooks.promised import COMMIT, COMMITTED, MOVED, PUSH, PUSHED, Promised, Readings
from citizens_agent.connect.hooks.repository import LocalRepository

_NOT_RECORDED = "update_ref failed"  # the push worked, and git could not note it locally
_PLAIN_PUSH = ("-u", "--set-upstream", "-q", "--quiet", "-f", "--force", "--force-with-lease")
_NO_NEW_COMMIT = ("--amend", "--short", "--porcelain", "--long", "-z")
_MOVES = ("cd", "pushd", "popd", ".", "source", "eval", "Set-Location")
_ELSEWHERE = frozenset(("env", "sudo", "doas", "xargs"))
_OWN_OUTPUT = ("add", "commit", "push", "status")
_HARMLESS = ("", "cat", "echo", "grep", "head", "ls", "printf", "pwd", "sleep", "tail", "tee", "true", "wc")
_HARMLESS_GIT = ("add", "diff", "log", "ls-remote", "rev-parse", "show", "status", "tag")


class _Attempt(NamedTuple):
    command: ShellCommand
    line: GitLine
    repository: LocalRepository


def start(event: HookEvent) -> dict[str, Any]:
    """Return what must be known from before the call. Afterwards the shell may be in another folder."""
    attempts = _attempts(parse(event.command) or [], event, event.cwd)
    repositories = {str(each.repository.folder): _state(each.repository) for each in attempts}
    return {"cwd": event.cwd, "repositories": repositories}


def promised(event: HookEvent, before: dict[str, Any]) -> list[Promised]:
    commands = parse(event.command) or []
    attempts = _attempts(commands, event, before.get("cwd"))
    commits = [each for each in attempts if each.line.verb == "commit"]
    pushes = [each for each in attempts if each.line.verb == "push"]
    claims = [Promised(COMMIT, _committed(event, commands, commits, before))] if commits else []
    if len(pushes) == 1 and _NOT_RECORDED not in event.output:
        was = _was(pushes[0], before) if attempts[-1] is pushes[0] and _worked(event, pushes[0]) else None
        claims.append(Promised(PUSH, {PUSHED: _pushed(pushes[0], event.output, was)}))
    return [claim for claim in claims if any(claim.facts.values())]


def _attempts(commands: list[ShellCommand], event: HookEvent, began_in: str | None) -> list[_Attempt]:
    """Return each commit and push of the line, or none if any is in doubt."""
    folder: Path | None = Path(began_in or event.cwd, text_at(event.arguments, "dir_path"))
    repositories: dict[Path, LocalRepository] = {}
    found: list[_Attempt] = []
    may_not_have_moved = False
    for command in (each for each in commands if not each.never_runs):
        line = git_line(command)
        if may_not_have_moved and command.joined_by not in ("&&", "|"):
            folder = None
        if command.program in _MOVES:
            folder = _within(folder, *command.arguments) if began_in and _is_plain_move(command) else None
            may_not_have_moved |= bool(command.needs)
        elif _redirects_git(command, line):
            return []
        elif line and line.verb in ("commit", "push") and not line.is_dry_run:
            here = _within(folder, *line.folders)
            if here is None or repositories.setdefault(here, LocalRepository(here)).refs is None:
                return []
            found.append(_Attempt(command, line, repositories[here]))
        elif found and not _undoes_nothing(command, line, pushed=any(a.line.verb == "push" for a in found)):
            return []
    return found


def _is_plain_move(command: ShellCommand) -> bool:
    is_sure = not (command.nested or command.optional or command.piped_to or command.in_background)
    return is_sure and command.program in ("cd", "pushd") and len(command.arguments) == 1


def _within(folder: Path | None, *steps: str) -> Path | None:
    if folder is None or any(re.search(r"[$`*?~\\]|^-", step) for step in steps):
        return None
    moved = Path(os.path.normpath(folder.joinpath(*steps)))
    return moved if moved.is_dir() else None


def _redirects_git(command: ShellCommand, line: GitLine | None) -> bool:
    """Whether git may work on another repository, or with other settings, than those of its folder."""
    given = (*command.assignments, *(command.arguments if command.program == "export" else ()))
    if any(re.match(r"GIT_\w*(?:DIR|CONFIG)", each) for each in given):
        return True
    is_wrapped = not _ELSEWHERE.isdisjoint(command.wrappers)
    return bool(line and (is_wrapped or any(each.startswith("--git-dir") for each in line.settings)))


def _undoes_nothing(command: ShellCommand, line: GitLine | None, *, pushed: bool) -> bool:
    if line:
        return (
            line.is_dry_run or line.verb in _HARMLESS_GIT or (line.verb in ("fetch", "pull") and not pushed)
        )
    return command.program in _HARMLESS or (command.program, *command.arguments[:2]) == ("gh", "pr", "create")


def _worked(event: HookEvent, attempt: _Attempt) -> bool:
    return event.exited_with_0 and attempt.command.in_status and not attempt.command.optional


def _state(repository: LocalRepository) -> list[str]:
    """Return the commit of `HEAD`, and a digest of those of the remote branches."""
    remote = [sha for name, sha in (repository.refs or {}).items() if name.startswith("refs/remotes/")]
    return [repository.commit_of("HEAD"), digest(remote)]


def _was(attempt: _Attempt, before: dict[str, Any]) -> list[str] | None:
    was: list[str] | None = before.get("repositories", {}).get(str(attempt.repository.folder))
    return was


def _committed(
    event: HookEvent, commands: list[ShellCommand], commits: list[_Attempt], before: dict[str, Any]
) -> dict[str, Readings]:
    moved: Readings = {
        str(each.repository.folder): each.repository.commit_of("HEAD") != was[0]
        for each in commits
        if (was := _was(each, before))
    }
    if 0 < len(shas := [sha for _, sha in commits_printed(event.output)]) <= len(commits):
        around = (LocalRepository(Path(folder)) for folder in (before.get("cwd", event.cwd), event.cwd))
        repositories = [*(each.repository for each in commits), *around]
        printed: Readings = {sha: any(each.has_commit(sha) for each in repositories) for sha in shas}
        if all(printed.values()) or not (any(map(_may_print_like_git, commands)) or any(moved.values())):
            return {COMMITTED: printed}
    is_new = len(commits) == 1 and not commits[0].line.has(*_NO_NEW_COMMIT)
    return (
        {MOVED: moved}
        if is_new and not has_nothing_to_commit(event.output) and _worked(event, commits[0])
        else {}
    )


def _may_print_like_git(command: ShellCommand) -> bool:
    line = git_line(command)
    return not (command.program in ("cd", "pushd", "popd") or (line and line.verb in _OWN_OUTPUT))


def _pushed(push: _Attempt, output: str, was: list[str] | None) -> Readings:
    """`was` is the state before the call, if the line's status of 0 speaks for the push."""
    _, line, repository = push
    if line.settings or any(name not in _PLAIN_PUSH for name, _ in line.options):
        return {}
    remote = line.operands[0] if line.operands else repository.default_remote()
    if not repository.records_pushes(remote):
        return {}
    if printed := _printed_branches(repository, remote, output):
        return {
            f"{remote}/{name}": repository.holds(f"refs/remotes/{remote}/{name}", sha)
            for name, sha in printed
        }
    if not was or repository.renames_pushes(remote):
        return {}
    branch = repository.branch
    if not branch or line.operands[1:] not in ([], [branch], ["HEAD"]):
        return {}
    has_head = repository.holds(f"refs/remotes/{remote}/{branch}", repository.commit_of("HEAD"))
    # A hook of git's, or another agent, may have committed since the push.
    return {f"{remote}/{branch}": has_head or _state(repository)[1] != was[1]}


def _printed_branches(repository: LocalRepository, remote: str, output: str) -> list[tuple[str, str]]:
    """Return each with its commit, unless it is new. A tag is printed just like a branch."""
    printed = pushes_printed(output)
    ours = set(map(_without_login, repository.push_addresses(remote))) if printed else set()
    return [
        (name, sha)
        for address, name, sha in printed
        if _without_login(address) in ours
        and not (name.startswith("refs/") or repository.commit_of(f"refs/tags/{name}"))
    ]


def _without_login(address: str) -> str:
    return re.sub(r"^(\w+://)?[^/]*@", r"\1", address.strip())
