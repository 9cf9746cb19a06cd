"""The checks file and the registry that come with the logs, and what the reader should know of them."""

from pathlib import Path

from citizens_agent.bridge.audit import views
from citizens_agent.bridge.audit.databases import BESIDE, check_databases, may_lag
from citizens_agent.bridge.audit.uploads import place
from citizens_agent.checks.facts import CheckSet


def given_checks(
    root: Path,
    checks: list[views.Upload],
    databases: list[views.Upload],
    folder: list[views.Upload],
    findings: views.Audited,
) -> CheckSet | None:
    """Only the first checks file is read. Whatever goes unread is noted in `findings`."""
    place(folder, root / "folder", skip=1)
    given = place(databases, root / "databases")
    check_databases(given)
    check_set, read = None, set[Path]()
    for path, name in place(checks[:1], root / "checks").items():
        from citizens_agent.bridge.audit.registry import checks_in_reach  # pydantic is slow to import

        check_set, read = checks_in_reach(path, name, root / "folder", list(given))
    used = {path.name + end for path in read for end in ("", *BESIDE)}
    findings["idle"] = [each["name"] for each in checks[1:]] + [
        name for name in given.values() if name not in used
    ]
    findings["may_lag"] = sorted(path.name for path in read if may_lag(path))
    return check_set
