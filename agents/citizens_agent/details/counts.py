"""Numbers of things: `14`, `1,274`, `three` or `ambos`."""

import re
from collections.abc import Iterator

from citizens_agent.details.found import Found, found_at

# "One" and "once" are left out, since they are seldom counts.
_WORDS = {
    word: number
    for number, words in enumerate(
        (
            "two dos both ambos ambas", "three tres", "four cuatro", "five cinco", "six seis", "seven siete",
            "eight ocho", "nine nueve", "ten diez", "eleven", "twelve doce",
        ),
        2,
    )
    for word in words.split()
}  # fmt: skip
_COUNT = re.compile(
    rf"(?<![\w.,:#$-])(\d{{1,3}}(?:,\d{{3}}){{1,3}}|\d{{1,12}})(?![\w%]|[.,:-]\w)|\b({'|'.join(_WORDS)})\b",
    re.IGNORECASE,
)


def find(text: str) -> Iterator[Found[int]]:
    for match in _COUNT.finditer(text):
        yield found_at(match, int(match[1].replace(",", "")) if match[1] else _WORDS[match[2].casefold()])


def same(a: int, b: int) -> bool:
    return a == b
