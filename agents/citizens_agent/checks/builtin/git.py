"""The official git server, checked against the local repository."""

import os
import re
from collections.abc import Hashable
from pathlib import Path

from citizens_agent.actions.results import texts
from citizens_agent.checks.builtin import check, selected
from citizens_agent.checks.facts import Check, Effect, ToolChecks
from citizens_agent.checks.sources.base import Count, Values
from citizens_agent.checks.sources.command import CommandSource
from citizens_agent.checks.values import Selector

_GIT = ("git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-C", "{repo_path}")
_NO_REPOSITORY = "exit:128"
_NO, _NO_SUCH_COMMIT = 1, 129


class _Git(CommandSource):
    """It holds if git prints something, or with `silent` if it prints nothing."""

    def __init__(
        self, *arguments: str, contains: str = "", silent: bool = False, lasts: bool = False
    ) -> None:
        super().__init__((*_GIT, *arguments), Path.cwd(), contains, (_NO, _NO_SUCH_COMMIT))
        self._silent, self._lasts = silent, lasts

    def target(self, values: Values) -> Hashable:
        """Any later call on the repository may change its index or its head."""
        return super().target(values) if self._lasts else ("git", os.path.normpath(str(values["repo_path"])))

    def look(self, values: Values, timeout: float, counting: bool) -> Count:
        lines = super().look(values, timeout, counting=True)
        if isinstance(lines, str):
            return "bad-argument:repo_path" if lines == _NO_REPOSITORY else lines
        return bool(lines) != self._silent


def _found(pattern: str, unless: str = "\0") -> Selector:
    def pick(arguments: object, result: object) -> object:
        text = "\n".join(texts(result))
        return [] if unless in text else re.findall(pattern, text)[0]

    return selected(pick, needs_result=True)


def tools() -> list[ToolChecks]:
    def tool(name: str, fact: Check, **selectors: Selector) -> ToolChecks:
        return ToolChecks(name, ((fact, Effect.PROMISES),), selectors)

    staged = _Git("ls-files", "--modified", "--others", "--exclude-standard", "--", "{file}", silent=True)
    commit = _Git("branch", "--all", "--contains", "{sha}", lasts=True)
    branch = _Git("show-ref", "refs/heads/{branch_name}", lasts=True)
    current = _Git("branch", "--list", "--no-color", "--no-column", contains="* {branch}\n")
    short_name = selected(lambda arguments, _: arguments["branch_name"].removeprefix("refs/heads/"))
    return [
        tool("git_add", check("staged", staged), file=selected(lambda arguments, _: arguments["files"])),
        tool("git_reset", check("nothing.staged", _Git("diff", "--cached", "--name-only", silent=True))),
        tool("git_commit", check("commit", commit), sha=_found(r"\b[0-9a-f]{40,64}\b")),
        tool("git_create_branch", check("branch", branch), branch_name=short_name),
        tool("git_checkout", check("on.branch", current), branch=_found("branch '(.+)'", "now detached")),
    ]
