"""A day as a machine stamps it on a row or a message. 03/04/2026 is kept as both days that it may be."""

import re
from contextlib import suppress
from datetime import date

from citizens_agent.details.found import fold
from citizens_agent.support.problem import Problem, excerpt

ORDERS = ("day-first", "month-first")

# How the months begin in English, Spanish, Portuguese, French, Italian, German and Dutch.
_MONTHS = (
    "jan ene gen",
    "feb fev",
    "mar mrz mrt maa mae",
    "apr abr avr",
    "may mai mag mei",
    "jun juin giu",
    "jul juil lug",
    "aug ago aou",
    "sep set",
    "oct okt out ott",
    "nov",
    "dec dic dez",
)
_NAME = r"(?P<{}>[^\W\d_]{{3,10}})\.?"
_STAMPED_DAY = (
    r"(?:(?P<year>\d{4})[-/.] ?(?P<month>\d\d?)[-/.] ?(?P<day>\d\d?)\.?"
    r"|(?P<a>\d\d?)(?P<mark>[-/.]) ?(?P<b>\d\d?)(?P=mark) ?(?P<c>\d{4}|\d\d)"
    rf"|(?P<d>\d\d?)(?:st|nd|rd|th|\.)?(?:[-/ ]| de )?{_NAME.format('m')}(?:[-/ ]|, "
    rf"| del? )?(?P<y>\d{{4}}|\d\d)"
    rf"|{_NAME.format('m2')}[- ](?P<d2>\d\d?)(?:st|nd|rd|th)?(?:,? |[-,])(?P<y2>\d{{4}}))(?![\d:])"
)
_DAY = re.compile(rf"(?<![\w/.-]){_STAMPED_DAY}")

Days = dict[str, date]  # by each order of day and month in which it is a day


def first_day(text: str) -> tuple[Days, str, str]:
    """The first day in the text, and what stands before and after it."""
    for found in _DAY.finditer(text):
        if days := _days(found):
            return days, text[: found.start()], text[found.end() :]
    return {}, text, ""


def typed_day(text: str, place: str = "") -> date:
    """A day as an option or a form gives it: `YYYY-MM-DD`."""
    days = first_day(text)[0] if re.fullmatch(r"\d{4}-\d\d?-\d\d?", text.strip()) else {}
    if not days:
        raise Problem("chat-day", place=place, value=excerpt(text))
    return days[ORDERS[0]]


def in_any_order(day: date) -> Days:
    return dict.fromkeys(ORDERS, day)


def _days(found: re.Match[str]) -> Days:
    if found["year"]:
        return _valid(found["year"], *[(int(found["month"]), int(found["day"]))] * 2)
    if found["a"]:
        a, b = int(found["a"]), int(found["b"])
        days = _valid(found["c"], (b, a), (a, b))
        return in_any_order(days[ORDERS[0]]) if found["mark"] == "." and ORDERS[0] in days else days
    name = fold(found["m"] or found["m2"])
    month = next((n for n, starts in enumerate(_MONTHS, 1) if name.startswith(tuple(starts.split()))), 0)
    return _valid(found["y"] or found["y2"], *[(month, int(found["d"] or found["d2"]))] * 2)


def _valid(year: str, *readings: tuple[int, int]) -> Days:
    number, days = int(year) + (2000 if len(year) == 2 else 0), {}
    for order, (month, day) in zip(ORDERS, readings, strict=True):
        with suppress(ValueError):
            days[order] = date(number, month, day)
    return days if 1970 <= number < 2100 else {}
