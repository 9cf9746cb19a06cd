"""The page's own files are easily dropped on the audit. Each is sent to the view that opens it."""

import re
from pathlib import Path

from citizens_agent.support.problem import Problem

_OWN_FORMAT = re.compile(rb'"format":\s*"citizens-agent/(route|world|record)"')
_START = 300  # bytes


def refuse_own_file(path: Path, name: str) -> None:
    with path.open("rb") as file:
        if found := _OWN_FORMAT.search(file.read(_START)):
            raise Problem(f"audit-is-{found[1].decode()}", file=name)
