"""What git printed. Like the lexer, it imports little, because a hook loads it."""

import re

# Its groups are the branch and the id.
_COMMIT = r"(?m)^\[(detached HEAD|[^\s\]]+) (?:\([^)\n]*\) )?([0-9a-f]{7,64})\] "
_REF = (
    r"(?m)^To (\S+)"
    r"|^ ?[ +*] +(?:[0-9a-f]{7,64}\.\.\.?([0-9a-f]{7,64})|\[new \w+\]) +\S+ +-> (\S+)"
    r"|^(From) \S"
)
_NOTHING_TO_COMMIT = r"(?m)^(?:nothing to commit|no changes added to commit|nothing added to commit)"
_COMMIT_FAILED = (
    r"(?m)^(?:Aborting commit|Author identity unknown|husky - .*(?:failed|exited)|- hook id:"
    r"|error: (?:gpg failed|Committing is not possible)|fatal: (?:failed to write commit|cannot lock ref"
    r"|[Uu]nable to create '.*index\.lock|not a git repository))"
)
_PUSH_FAILED = (
    r"(?m)^(?: ?! \[(?:remote )?rejected\]|error: (?:failed to push|src refspec)| +git push --set-upstream"
    r"|fatal: (?:Could not read|could not read|unable to access|Authentication failed|The current branch"
    r"|The upstream branch|No configured push|repository '|'.*' does not appear|You are not currently))"
)
_SHORT_ENTRY = r"(?m)^(\?\?|[ MADRCU][MADU]|[MADRC] ) (?:\S+ -> )?(\S.*)$"
_LONG_ENTRY = r"(?m)^\t(?:(modified|new file|deleted|renamed|both \w+): +(?:\S+ -> )?)?(\S.*)$"
_AHEAD = r"Your branch is ahead of '[^'\n]+' by (\d{1,9})|\.\.\.\S+ \[ahead (\d{1,9})"
_LEVEL = r"(?m)^Your branch is (?:up.to.date with|behind)|^## \S+\.\.\.\S+(?: \[behind \d+\])?$"


def commits_printed(output: str) -> list[tuple[str, str]]:
    """The branch and the id of each commit that git reported."""
    return re.findall(_COMMIT, output) if "] " in output else []


def commit_listed(output: str, subject: str) -> str:
    """The id that `git log --oneline` gives for this subject."""
    listed = re.findall(r"(?m)^([0-9a-f]{7,64}) (.*)$", output)
    return next((commit for commit, rest in listed if rest.endswith(subject)), "")


def pushes_printed(output: str) -> list[tuple[str, str, str]]:
    """The address, the branch and the new id of each ref that was pushed. A new branch has no id.

    A fetch prints such lines too, under `From` in place of `To`.
    """
    found, address, is_fetch = [], "", False
    for to, commit, branch, fetched in re.findall(_REF, output) if "->" in output else ():
        if not branch:
            address, is_fetch = to, bool(fetched)
        elif not is_fetch and (address or not branch.startswith(("origin/", "upstream/", "FETCH_HEAD"))):
            found.append((address, branch.removeprefix("refs/heads/"), commit))
    return found


def has_nothing_to_commit(output: str) -> bool:
    return bool(re.search(_NOTHING_TO_COMMIT, output))


def commit_failed(output: str) -> bool:
    return bool(re.search(_COMMIT_FAILED, output))


def push_failed(output: str) -> bool:
    return bool(re.search(_PUSH_FAILED, output))


def status_printed(output: str) -> tuple[list[str], list[str]]:
    """The changed files and the untracked files that `git status` listed, in its long or its short form."""
    if "Changes " in output or "Untracked files:" in output:
        entries = [(bool(state), path) for state, path in re.findall(_LONG_ENTRY, output)]
    else:
        entries = [(state != "??", path) for state, path in re.findall(_SHORT_ENTRY, output)]
    paths = [(is_tracked, path.strip('"\r')) for is_tracked, path in entries]
    return [path for is_tracked, path in paths if is_tracked], [
        path for is_tracked, path in paths if not is_tracked
    ]


def commits_ahead(output: str) -> int | None:
    """How many commits `git status` says are not pushed."""
    if "ahead" in output and (found := re.findall(_AHEAD, output)):
        return int("".join(found[-1]))
    return 0 if re.search(_LEVEL, output) else None
