"""Web addresses."""

import re
from collections.abc import Iterator

from citizens_agent.details.found import Found, found_at

_LINK = re.compile(r"https?://[^\s<>()\[\]`\"'*\\]*[^\s<>()\[\]`\"'*\\.,;:!?]")


def find(text: str) -> Iterator[Found[str]]:
    return (found_at(match, match[0]) for match in _LINK.finditer(text))


def same(a: str, b: str) -> bool:
    """The scheme, a last slash and a fragment make no difference."""
    return _page(a) == _page(b)


def _page(link: str) -> str:
    return link.partition("://")[2].partition("#")[0].rstrip("/").removeprefix("www.").lower()
