"""Means of payment, as a reply names them or as a record spells them: `gift card`, `gift_card_77`."""

import re
from collections.abc import Iterator

from citizens_agent.details.found import Found, found_at

_GAP = r"(?:\\?_|-|\s{0,8})"
_MEANS = re.compile(
    rf"(?<![a-z])(?:(?P<gift>gift{_GAP}cards?|tarjetas?\s+(?:de\s)?regalo)"
    rf"|(?P<card>(?:credit|debit){_GAP}cards?|visa|mastercard|amex|tarjetas?\s+de\s+(?:cr[eé]dito|d[eé]bito))"
    rf"|(?P<paypal>paypal)|(?P<bank>bank{_GAP}(?:account|transfer)|(?:cuenta|transferencia)\s+bancaria))(?![a-z])",
    re.IGNORECASE,
)


def find(text: str) -> Iterator[Found[str]]:
    """The value is `gift`, `card`, `paypal` or `bank`."""
    return (found_at(match, match.lastgroup or "") for match in _MEANS.finditer(text))


def same(a: str, b: str) -> bool:
    return a == b
