"""The names of git's branches. Only the words around one tell it from any other name."""

import re
from collections.abc import Iterator

from citizens_agent.details.found import Found, found_at

_NAME = r"\w(?:[\w./-]{0,200}\w)?"
_BRANCH = re.compile(
    rf"\b(?:branch|rama)\W{{1,4}}`({_NAME})`|`({_NAME})`\**\s+branch\b"
    rf"|\b((?:origin|upstream)/{_NAME})|\b(?:to|on|onto|into|a|en)\s+[`*]*(main|master|develop)\b(?![./-]\w)"
)


def find(text: str) -> Iterator[Found[str]]:
    for match in _BRANCH.finditer(text):
        group = match.lastindex or 0
        yield found_at(match, match[group], group)


def same(a: str, b: str) -> bool:
    """With or without the remote before it."""
    return a == b or a.endswith(f"/{b}") or b.endswith(f"/{a}")
