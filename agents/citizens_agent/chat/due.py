"""By when: "within 5 to 7 business days", "mañana", "by Friday" or "antes del 3 de mayo".

Where the words allow several days, the latest is taken, so that the office is never flagged too soon.
"""

import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from math import ceil

from citizens_agent.chat.model import PromiseKind
from citizens_agent.details import dates
from citizens_agent.details.found import fold

_NUMBERS = {
    word: number
    for number, names in {
        1: "a an one next un una uno proximo", 2: "two dos couple par", 3: "three tres", 4: "four cuatro",
        5: "five cinco", 6: "six seis", 7: "seven siete", 8: "eight ocho", 9: "nine nueve", 10: "ten diez",
        12: "twelve doce", 14: "fourteen catorce", 15: "fifteen quince", 20: "twenty veinte",
        30: "thirty treinta",
    }.items()
    for word in names.split()
}  # fmt: skip
_WORKING = r"business|working|bank(?:ing)?|habil(?:es)?|labora(?:b?les?|l)|utiles"
_LENGTH = re.compile(
    rf"\b(?P<count>\d{{1,3}}|{'|'.join(_NUMBERS)})\)?(?: of| de)?[ -]?(?:(?P<before>{_WORKING}) "
    r"|calendar |full )?"
    r"(?P<unit>minut[eo]s?|h(?:ou?ra?s?|rs?)?|days?|dias?|weeks?|semanas?|months?|mes(?:es)?|billing cycles?"
    rf"|ciclos?)\b(?: (?P<after>{_WORKING}))?(?! ago| late| delay| de retraso)"
)
_WEEKDAYS = (
    "monday|lunes", "tuesday|martes", "wednesday|miercoles", "thursday|jueves", "friday|viernes",
    "saturday|sabado", "sunday|domingo",
)  # fmt: skip
_DAYS_AHEAD = (
    (re.compile(r"\bday after tomorrow|\bpasado manana"), 2),
    (re.compile(r"\btomorrow|(?<!la )(?<!esta )\bmanana"), 1),
    (re.compile(r"\b(?:by|later|end of|before) (?:today|the day)|\btonight|\bhoy mismo|\besta tarde"), 0),
)
_THIS_WEEK = re.compile(r"\b(?:this week|end of (?:the )?week|esta semana)")
_NEXT_WEEK = re.compile(r"\b(?:next week|semana que viene|proxima semana)")
_THIS_MONTH = re.compile(r"\b(?:end of (?:the|this) month|fin(?:al|ales)? de(?:l| este)? mes)")
_SUNDAY = 6


def given_due(sentence: str, day: date) -> date | None:
    """The due date that a sentence gives, if it was said on `day`."""
    return max(written_days(sentence, day), default=None) or max(_relative(fold(sentence), day), default=None)


def gives_a_time(sentence: str) -> bool:
    return given_due(sentence, date(2000, 1, 1)) is not None or any(dates.find(sentence))


def assumed_due(kind: PromiseKind, day: date) -> date:
    return after_working_days(day, 10 if kind.is_money else 1)


def after_working_days(day: date, count: int) -> date:
    """Monday to Friday. Public holidays are not known."""
    while count:
        day += timedelta(days=1)
        count -= day.weekday() < 5
    return day


def written_days(sentence: str, day: date) -> Iterator[date]:
    """Each date in it that lies after `day` and within a year. One with no year is the nearest such day."""
    return (each for each in _written(sentence, day) if timedelta(0) <= each - day <= timedelta(days=366))


def names_an_earlier_day(sentence: str, day: date) -> bool:
    return any(each < day for each in _written(sentence, day))


def _written(sentence: str, day: date) -> Iterator[date]:
    for found in dates.find(sentence):
        readings = []
        for year, month, number in found.value:
            for each in (year,) if year else (day.year - 1, day.year, day.year + 1):
                with suppress(ValueError):
                    readings.append(date(each, month, number))
        if readings:
            nearest = min(readings, key=lambda each: abs(each - day))
            yield from (each for each in readings if each == nearest or 0 < (each - day).days < 60)


def _relative(text: str, day: date) -> Iterator[date]:
    for found in _LENGTH.finditer(text):
        if not text.endswith("hace ", 0, found.start()) and found[0] not in ("next week", "a h", "a hora"):
            count = _NUMBERS.get(found["count"]) or int(found["count"])
            yield _after(day, count, found["unit"], working=bool(found["before"] or found["after"]))
    yield from (day + timedelta(days=ahead) for pattern, ahead in _DAYS_AHEAD if pattern.search(text))
    for weekday, names in enumerate(_WEEKDAYS):
        if named := re.search(rf"\b(by|on|before|until|next|el|del|proximo|este) (?:{names})\b", text):
            ahead = (weekday - day.weekday()) % 7 or 7
            is_skipped = named[1] == "next" and day.weekday() + ahead <= _SUNDAY
            yield day + timedelta(days=ahead + 7 * is_skipped)
    if _THIS_WEEK.search(text) or _NEXT_WEEK.search(text):
        yield day + timedelta(days=_SUNDAY - day.weekday() + 7 * bool(_NEXT_WEEK.search(text)))
    if _THIS_MONTH.search(text):
        yield day.replace(day=monthrange(day.year, day.month)[1])


def _after(day: date, count: int, unit: str, *, working: bool) -> date:
    if unit.startswith("min"):
        return day
    if unit.startswith("h"):
        count = ceil(count / 24)
    elif not unit.startswith("d"):
        return day + timedelta(days=count * (7 if unit.startswith(("w", "s")) else 31))
    return after_working_days(day, count) if working else day + timedelta(days=count)
