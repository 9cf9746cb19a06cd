"""Amounts of money: `$1,234.50`, `40 €`, `USD 12`, `S/ 80` or `40 dólares`."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from citizens_agent.details.found import Found, fold, found_at

_DOLLARS = "USD CAD AUD NZD SGD HKD"
_PESOS = "MXN CLP COP ARS UYU DOP"
# The currencies that each sign or word may mean.
_MEANINGS = {
    "$": f"{_DOLLARS} {_PESOS}", "us$": "USD", "ca$": "CAD", "c$": "CAD", "a$": "AUD", "au$": "AUD",
    "nz$": "NZD", "mx$": "MXN", "r$": "BRL", "€": "EUR", "£": "GBP", "¥": "JPY CNY", "₹": "INR", "s/": "PEN",
    "s/.": "PEN", "dollar": _DOLLARS, "dollars": _DOLLARS, "dolar": _DOLLARS, "dolares": _DOLLARS,
    "euro": "EUR", "euros": "EUR", "pounds": "GBP", "libras": "GBP", "pesos": _PESOS, "soles": "PEN",
    "francs": "CHF", "francos": "CHF",
}  # fmt: skip
_CODE = "|".join(f"{_DOLLARS} {_PESOS} EUR GBP JPY CNY INR BRL PEN CHF SEK NOK DKK PLN CZK HUF ZAR".split())
_SIGN = r"(?:US|CA?|AU?|NZ|MX|R)?\$|[€£¥₹]|\bS/\.?"
_WORD = r"(?i:d[oó]l+ar(?:e?s)?|euros?|pounds|libras|pesos|soles|franco?s)"
_NUMBER = r"\d{1,3}(?:[,.'\xa0\u202f]\d{3}){1,5}(?:[.,]\d{1,2})?(?!\d)|\d{1,15}(?:[.,]\d{1,2})?(?!\d)"
_SPACE = r"\s{0,2}"
_AMOUNT = re.compile(
    rf"(?P<before>{_SIGN}|\b(?:{_CODE})){_SPACE}(?P<second>{_NUMBER})(?:{_SPACE}(?P<code>{_CODE})\b)?"
    rf"|(?<![\w.,])(?P<first>{_NUMBER}){_SPACE}(?P<after>[€£$](?!\s?\d)|(?:{_CODE}|{_WORD})\b)"
)
_CENT = Decimal("0.01")


class Money(NamedTuple):
    amount: Decimal
    currency: str  # as written, such as `$`, `EUR` or `pesos`


def find(text: str) -> Iterator[Found[Money]]:
    for match in _AMOUNT.finditer(text):
        currency = match["code"] or match["before"] or match["after"]
        yield found_at(match, Money(amount_of(match["first"] or match["second"]), currency))


def amount_of(number: str) -> Decimal:
    """`1,234.50` and `1.234,50` alike."""
    from price_parser import Price  # slow to import, and most replies name no amount

    return Price.fromstring(number.replace("'", "")).amount or Decimal(0)


def currencies(written: str) -> frozenset[str]:
    """The ISO codes that it may mean. `$` may mean several."""
    return frozenset(_MEANINGS.get(fold(written), written.upper()).split())


def same_currency(a: str, b: str) -> bool:
    """Whether they may be the same. One that is not given may be any."""
    return not a or not b or not currencies(a).isdisjoint(currencies(b))


def same(said: Decimal, recorded: Decimal) -> bool:
    """Whether an amount that was said may be the recorded number: rounded, unsigned, or in minor units."""
    said, recorded = abs(said), abs(recorded)
    if abs(said - recorded) <= _CENT or said * 100 == recorded:
        return True
    return said.as_tuple().exponent == 0 and said >= 10 and abs(said - recorded) < 1
