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
        1: "a an one next un una uno proximo siguiente", 2: "two dos couple par", 3: "three tres",
        4: "four cuatro", 5: "five cinco", 6: "six seis", 7: "seven siete", 8: "eight ocho", 9: "nine nueve",
        10: "ten diez", 12: "twelve doce", 14: "fourteen catorce", 15: "fifteen quince", 20: "twenty veinte",
        21: "veintiun veintiuno", 30: "thirty treinta", 60: "sixty sesenta", 90: "ninety noventa",
    }.items()
    for word in names.split()
}  # fmt: skip
_WORKING = r"business|working|bank(?:ing)?|habil(?:es)?|labora(?:b?les?|l)|utiles"
_LENGTH = re.compile(
    rf"\b(?P<count>\d{{1,3}}|{'|'.join(_NUMBERS)})\)?(?: of| de)?[ -]?(?:(?P<before>{_WORKING}) "
    r"|calendar |full )?"
    r"(?P<unit>minut[eo]s?|h(?:ou?ra?s?|r?s?)|days?|dias?|weeks?|semanas?|months?|mes(?:es)?|billing cycles?"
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
    (re.compile(r"\b(?:few|several|unas|varias|algunas) (?:weeks|semanas)"), 35),
    (
        re.compile(r"\bnext (?:\w+ )?statement|\b(?:proximo|siguiente) (?:estado de|extracto|resumen|corte)"),
        31,
    ),
)
_DAYS_BACK = (
    (re.compile(r"\byesterday|\bayer"), 1),
    (re.compile(r"\blast week|\bsemana pasada|\bdays ago|\bhace \w+ dias"), 14),
    (re.compile(r"\blast month|\bmes pasado|\b(?:weeks?|month) ago|\bhace \w+ (?:semana|mes)"), 45),
)
_THIS_WEEK = re.compile(r"\b(?:this week|end of (?:the )?week|esta semana)")
_NEXT_WEEK = re.compile(r"\b(?:next week|semana que viene|proxima semana)")
_THIS_MONTH = re.compile(r"\b(?:end of (?:the|this) month|fin(?:al|ales)? de(?:l| este)? mes)")
_NO_YEAR = re.compile(r"\b(?:by|before|on|el|del) (\d\d?)/(\d\d?)(?![\d/])")
_NO_MONTH = re.compile(r"\bel dia (\d\d?)\b(?! de |/)|\b(?:by|on) the (\d\d?)(?:st|nd|rd|th)\b(?! of)")
_NO_DAY = re.compile(r"\b(?:in|en|end of|finales de) (?=([a-z]+))")
_LOOSE_REACH = 92  # days; further ahead, such words more likely look back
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


def earlier_day(sentence: str, day: date) -> date | None:
    """The first day before `day` that the sentence may speak of."""
    named = (each for each in _written(sentence, day) if each < day)
    meant = (day - timedelta(days=back) for pattern, back in _DAYS_BACK if pattern.search(fold(sentence)))
    return min((*named, *meant), default=None)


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
        yield _last_of_month(day)
    yield from _loosely_written(text, day)


def _loosely_written(text: str, day: date) -> Iterator[date]:
    """Of "by 4/10", "el día 25" and "in April"."""
    ahead = [day + timedelta(days=count) for count in range(_LOOSE_REACH)]
    if found := _NO_YEAR.search(text):
        yield from (each for each in ahead if {each.day, each.month} == {int(found[1]), int(found[2])})
    if found := _NO_MONTH.search(text):
        yield from [each for each in ahead if each.day == int(found[1] or found[2])][:1]
    for found in _NO_DAY.finditer(text):
        months = {each.value[0].month for each in dates.find(f"1 {found[1]}")}
        yield from [_last_of_month(each) for each in ahead if each.month in months][:1]


def _last_of_month(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def _after(day: date, count: int, unit: str, *, working: bool) -> date:
    if unit.startswith("min"):
        return day
    if unit.startswith("h"):
        count = ceil(count / 24)
    elif not unit.startswith("d"):
        return day + timedelta(days=count * (7 if unit.startswith(("week", "semana")) else 31))
    return after_working_days(day, count) if working else day + timedelta(days=count)
