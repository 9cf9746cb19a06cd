"""Times of day: `15:30`, `3:30 PM` or `3pm`."""

import re
from collections.abc import Iterator

from citizens_agent.details.found import Found, found_at

_TIME = re.compile(
    r"(?<![\d:.])([01]?\d|2[0-3])(?::([0-5]\d)(?::\d\d)?(?!\d)|(?=\s?[ap]\.?m\b))(?:\s?([ap])\.?\s?m\b)?",
    re.IGNORECASE,
)
_HALF_DAY = 12 * 60


def find(text: str) -> Iterator[Found[tuple[int, ...]]]:
    """The value is each minute of the day that it may mean. A bare `3:30` may be in the afternoon."""
    for match in _TIME.finditer(text):
        minute = int(match[1]) * 60 + int(match[2] or 0)
        if match[3]:
            yield found_at(match, (minute % _HALF_DAY + _HALF_DAY * (match[3].lower() == "p"),))
        else:
            yield found_at(match, (minute, minute + _HALF_DAY) if len(match[1]) == 1 else (minute,))


def same(a: tuple[int, ...], b: tuple[int, ...]) -> bool:
    return not set(a).isdisjoint(b)
