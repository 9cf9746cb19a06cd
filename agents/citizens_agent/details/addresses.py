"""Email addresses."""

import re
from collections.abc import Iterator

from citizens_agent.details.found import Found, found_at

_EMAIL = re.compile(
    r"(?<![\w.+*-])[^\W_](?:\\?[\w.+-]){0,80}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,6}\.[A-Za-z]{2,24}\b"
)


def find(text: str) -> Iterator[Found[str]]:
    for match in _EMAIL.finditer(text) if "@" in text else ():
        yield found_at(match, match[0].replace("\\", "").lower())


def same(a: str, b: str) -> bool:
    return a.lower() == b.lower()
