"""The one way from what a user names as the checks to a check set."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from citizens_agent.checks.builtin import NAMES, builtin_checks
from citizens_agent.checks.facts import CheckSet
from citizens_agent.checks.sources.base import Functions
from citizens_agent.support.problem import Problem


def names_builtin(checks: object) -> bool:
    """Such a name never means a file, which a project could plant. A bare word that is neither is refused."""
    if not (isinstance(checks, str) and checks.isalpha()):
        return False
    if checks not in NAMES and not Path(checks).exists():
        raise Problem("no-such-checks", file=checks, names=", ".join(NAMES))
    return checks in NAMES


def load_checks(
    checks: str | PathLike[str] | Mapping[str, Any], functions: Functions | None = None
) -> CheckSet:
    """`checks` is a file, a mapping of its shape, or a name. `functions` are facts that code looks up."""
    if names_builtin(checks):
        return builtin_checks(str(checks))
    from citizens_agent.checks.checks_file import checked_checks, read_checks  # pydantic is slow to import

    if isinstance(checks, Mapping):
        return checked_checks(checks, Path.cwd(), functions or {})
    return read_checks(Path(checks), functions)
