"""The ids of git's commits."""

import re
from collections.abc import Iterator

from citizens_agent.details.found import Found, found_at

_HEX = re.compile(r"(?<![\w#/-])[0-9a-f]{7,40}(?![\w/-])")


def find(text: str) -> Iterator[Found[str]]:
    """One that is all digits or all letters counts only as code, since it may be a number or a word."""
    for match in _HEX.finditer(text):
        is_code = text[match.start() - 1 : match.start()] == "`"
        if not (match[0].isdigit() or match[0].isalpha()) or (is_code and len(match[0]) <= 9):
            yield found_at(match, match[0])


def same(a: str, b: str) -> bool:
    """Git shortens an id from its end."""
    return bool(a and b) and (a.startswith(b) or b.startswith(a))
