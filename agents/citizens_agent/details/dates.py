"""Days of the calendar: `2026-05-03`, `3 May`, `May 3rd, 2026`, `3 de mayo` or `03/05/2026`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citizens_agent.details.found import Found, found_at

_MONTHS = {
    name: number
    for number, names in enumerate(
        (
            "january jan enero ene", "february feb febrero", "march mar marzo", "april apr abril abr",
            "may mayo", "june jun junio", "july jul julio", "august aug agosto",
            "september sep sept septiembre setiembre", "october oct octubre", "november nov noviembre",
            "december dec diciembre dic",
        ),
        1,
    )
    for name in names.split()
}  # fmt: skip
_MONTH = rf"(?:{'|'.join(sorted(_MONTHS, key=len, reverse=True))})\b"
_ORDINAL = r"(?:st|nd|rd|th|º)?"
_DATE = re.compile(
    r"(?<![\w.-])(?P<iso>\d{4}-\d\d-\d\d)(?!\d)"
    r"|(?<![\w./-])(?P<first>\d\d?)(?P<mark>[/.-])(?P<second>\d\d?)(?P=mark)(?P<last>\d{4}|(?<=/)\d\d)\b"
    rf"|(?:(?<![\w.,$])(?P<day>\d\d?){_ORDINAL}\s+(?:of\s+|de\s+)?(?P<month>{_MONTH})"
    rf"|\b(?P<month_first>{_MONTH})\.?\s+(?P<day_after>\d\d?){_ORDINAL}\b(?![:.,]\d\d\b))"
    r"(?:,?\s+(?:del?\s+)?(?P<year>(?:19|20)\d\d)\b)?",
    re.IGNORECASE | re.ASCII,
)


class Day(NamedTuple):
    year: int | None  # None if it is not written
    month: int
    day: int


def find(text: str) -> Iterator[Found[tuple[Day, ...]]]:
    """The value is each day that it may mean. `03/05/2026` gives 3 May, and then 5 March."""
    for match in _DATE.finditer(text):
        days = tuple(
            dict.fromkeys(day for day in _readings(match) if 1 <= day.month <= 12 and 1 <= day.day <= 31)
        )
        if days:
            yield found_at(match, days)


def _readings(match: re.Match[str]) -> list[Day]:
    if match["iso"]:
        return [Day(*map(int, match["iso"].split("-")))]
    if match["last"]:
        year, first, second = int(match["last"]), int(match["first"]), int(match["second"])
        year += 2000 if year < 100 else 0
        return [Day(year, second, first), Day(year, first, second)]
    month = _MONTHS[(match["month"] or match["month_first"]).lower()]
    return [
        Day(int(match["year"]) if match["year"] else None, month, int(match["day"] or match["day_after"]))
    ]


def same(a: tuple[Day, ...], b: tuple[Day, ...]) -> bool:
    return any(
        one[1:] == other[1:] and (None in (one.year, other.year) or one.year == other.year)
        for one in a
        for other in b
    )


def is_near(a: tuple[Day, ...], b: tuple[Day, ...]) -> bool:
    """Whether they may be a day apart at most, as a time zone can make them. The year is not compared."""
    apart = (abs((one.month - other.month) * 31 + one.day - other.day) for one in a for other in b)
    ends_a_month = any(day.day == 1 for day in (*a, *b))
    return any(days <= (4 if ends_a_month else 1) for days in apart)
