"""Questions to a local git repository. None reaches the network, or runs a program of the project."""

import os
import re
import subprocess
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

_TIMEOUT = 5  # seconds
# A partial clone would fetch an object that it lacks, by whatever command its settings give.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_TERMINAL_PROMPT": "0"}
_NOT_A_REPOSITORY = 128


class LocalRepository:
    """Its refs and settings are read once, since starting git takes most of a hook's time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def refs(self) -> dict[str, str] | None:
        """The commit of `HEAD` and of each ref, or None if this is no repository."""
        status, listed = self._git("show-ref", "--head")
        pairs = (line.partition(" ") for line in listed.splitlines())
        return None if status == _NOT_A_REPOSITORY else {name: sha for sha, _, name in pairs}

    @cached_property
    def settings(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for entry in self._ask("config", "--list", "-z").split("\0"):
            name, _, value = entry.partition("\n")
            found.setdefault(name, []).append(value)
        return found

    @cached_property
    def branch(self) -> str:
        return self._ask("symbolic-ref", "--quiet", "--short", "HEAD")

    def commit_of(self, ref: str) -> str:
        """It is empty where there is no such ref, as for `HEAD` before the first commit."""
        return (self.refs or {}).get(ref, "")

    def has_commit(self, sha: str) -> bool:
        return self.commit_of("HEAD").startswith(sha) or bool(self._ask("rev-parse", f"--disambiguate={sha}"))

    def holds(self, ref: str, sha: str) -> bool:
        """With no `sha`, whether the ref exists."""
        tip = self.commit_of(ref)
        return bool(tip) and (
            tip.startswith(sha) or not self._git("merge-base", "--is-ancestor", sha, tip)[0]
        )

    def push_addresses(self, remote: str) -> list[str]:
        if not any(name.startswith("url.") for name in self.settings):  # no setting rewrites an address
            return self.settings.get(f"remote.{remote}.pushurl") or self.settings.get(
                f"remote.{remote}.url", []
            )
        return self._ask("remote", "get-url", "--push", "--all", remote).splitlines()

    def default_remote(self) -> str:
        """Return the remote that a bare `git push` goes to."""
        names = f"branch.{self.branch}.pushremote", "remote.pushdefault", f"branch.{self.branch}.remote"
        return next((self.settings[name][-1] for name in names if name in self.settings), "origin")

    def records_pushes(self, remote: str) -> bool:
        """Git notes a push locally only for a named remote whose branches it follows."""
        return self.settings.get(f"remote.{remote}.fetch") == [f"+refs/heads/*:refs/remotes/{remote}/*"]

    def renames_pushes(self, remote: str) -> bool:
        """Whether its settings may push a branch under another name."""
        mode = self.settings.get("push.default", ["simple"])[-1]
        return mode not in ("simple", "current") or f"remote.{remote}.push" in self.settings

    def uncommitted(self) -> dict[str, bool] | None:
        """Return the whole path of each file that differs from the last commit, and whether git tracks it."""
        status, up = self._git("rev-parse", "--show-cdup")
        if status:
            return None
        # To compare a file, git would run the filter that the project names for it.
        filters = [name for name in self.settings if name.startswith("filter.")]
        options = "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty"
        status, listed = self._git("status", *options, unset=filters)
        entries = filter(None, listed.split("\0"))
        paths = {os.path.normpath(self.folder / up / each[3:]): each[0] != "?" for each in entries}
        return None if status else paths

    def unpushed(self) -> int | None:
        """Return how many commits of `HEAD` are on no remote, or None if git would not know of a push."""
        remotes = [name[7:-4] for name in self.settings if re.fullmatch(r"remote\..+\.url", name)]
        if not (remotes and all(map(self.records_pushes, remotes))):
            return None
        count = self._ask("rev-list", "--count", "HEAD", "--not", "--remotes", "--")
        return int(count) if count else None

    def _ask(self, *arguments: str) -> str:
        status, printed = self._git(*arguments)
        return "" if status else printed

    def _git(self, *arguments: str, unset: Iterable[str] = ()) -> tuple[int, str]:
        """A relative entry of PATH could name a program of the project, so it is left out."""
        name = "git.exe" if os.name == "nt" else "git"
        places = (Path(place, name) for place in os.get_exec_path() if Path(place).is_absolute())
        if not (program := next((place for place in places if os.access(place, os.X_OK)), None)):
            raise FileNotFoundError(2, "", name)
        # The option `-c` could not take a name with a `=` in it.
        environment, first = os.environ | _OFFLINE, int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        for n, key in enumerate(unset, first):
            environment |= {f"GIT_CONFIG_KEY_{n}": key, f"GIT_CONFIG_VALUE_{n}": ""}
            environment["GIT_CONFIG_COUNT"] = str(n + 1)
        done = subprocess.run(
            [program, "--no-optional-locks", "-c", "core.fsmonitor=false", "-C", self.folder, *arguments],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT,
        )
        return done.returncode, done.stdout.decode(errors="replace").rstrip("\n")
