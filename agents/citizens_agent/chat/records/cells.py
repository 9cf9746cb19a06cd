"""One cell of a statement as a day or an amount, in each way that it can be read."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from citizens_agent.chat.days import Days, first_day, in_any_order
from citizens_agent.details import money

DECIMAL_MARKS = ("point", "comma")
CURRENCY_CODE = re.compile(r"[A-Z]{3}")

_LONGEST = 50
_TIME = re.compile(r"(?:[ T,]+(?:at |- )?\d\d?[:.h]\d\d.*)?")
_WEEKDAY = re.compile(r"(?:[^\W\d]{2,10}\.?,? |['=\"]+)?")
_AMOUNT = re.compile(r"(?P<before>\D*?)(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?P<after>\D*)")
_NUMBERS = {
    "point": re.compile(r"(?P<whole>\d*|[1-9]\d{0,2}(?:[,' ]\d\d\d?)*[,' ]\d{3})(?:\.(?P<part>\d+))?"),
    "comma": re.compile(r"(?P<whole>\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,(?P<part>\d+))?"),
}
_EXPONENT = re.compile(r"-?\d(?:\.\d{1,15})?[eE][+-]?0?\d")
_MARK = re.compile(r"(?i)(?:^|(?<=\s))(cr|dr|db|[cdsh])\.?$")
_PLAIN = str.maketrans("−–—’", "---'", '="')
_OTHER_CURRENCIES = {"Ft": "HUF", "zł": "PLN", "Kč": "CZK", "Fr.": "CHF", "kr": "kr", "kr.": "kr"}
_SPREADSHEET_START = date(1899, 12, 30)


class Amount(NamedTuple):
    values: dict[str, Decimal]  # without a sign, by each decimal mark with which it is a number
    sign: str  # `-`, `+` or none
    mark: str  # such as `cr`
    currency: str


@lru_cache(maxsize=4096)
def read_day(cell: str) -> Days:
    """A bare number may be one too: 20260304, or a spreadsheet's count of days."""
    if len(cell) > _LONGEST:
        return {}
    if re.fullmatch(r"[345]\d{4}(?:[.,]\d+)?", cell):
        return in_any_order(_SPREADSHEET_START + timedelta(int(cell[:5])))
    if re.fullmatch(r"(?:19|20)\d{6}(?:\d{6})?", cell):
        cell = f"{cell[:4]}-{cell[4:6]}-{cell[6:8]}"
    days, before, after = first_day(" ".join(unicodedata.normalize("NFKC", cell).split()))
    return days if _WEEKDAY.fullmatch(before) and _TIME.fullmatch(after.rstrip('"')) else {}


def is_day(cell: str) -> bool:
    """Whether it is a day under any heading."""
    return bool(read_day(cell)) and not re.fullmatch(r"\d{5}(?:[.,]\d+)?", cell)


@lru_cache(maxsize=4096)
def read_amount(cell: str) -> Amount | None:
    if _EXPONENT.fullmatch(cell):
        cell = f"{Decimal(cell):.2f}"
    found = len(cell) <= _LONGEST and _AMOUNT.fullmatch(unicodedata.normalize("NFKC", cell).translate(_PLAIN))
    if not found:
        return None
    around = f"{found['before']} {found['after']}"
    unit = re.sub(r"[-+()']", " ", around).strip()
    mark = _MARK.search(unit)
    unit = unit[: mark.start()].strip() if mark else unit
    values = {
        name: Decimal(f"0{re.sub(r'[^0-9]', '', number['whole'])}.{number['part'] or ''}")
        for name, pattern in _NUMBERS.items()
        if (number := pattern.fullmatch(found["digits"]))
    }
    currency = currency_of(unit) or (unit if CURRENCY_CODE.fullmatch(found["after"].strip()) else "")
    if not values or (unit and not currency):
        return None
    sign = "-" if "-" in around or "(" in around else "+" if "+" in around else ""
    return Amount(values, sign, mark[1].lower() if mark else "", currency)


@lru_cache(maxsize=1024)
def currency_of(text: str) -> str:
    """The text, if all of it names a currency."""
    if not 0 < len(text) < 8 or any(map(str.isdigit, text)):
        return ""
    is_known = any(found.text == each for each in (f"{text} 1", f"1 {text}") for found in money.find(each))
    return text if is_known else _OTHER_CURRENCIES.get(text, "")


def is_movement(cells: Sequence[str]) -> bool:
    """Whether a row has a day and, in another cell, an amount."""
    day = next((index for index, cell in enumerate(cells) if read_day(cell)), None)
    return day is not None and any(read_amount(cell) for index, cell in enumerate(cells) if index != day)
