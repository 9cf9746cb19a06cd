"""Ids and references: `HT-449201`, `#W5838674`, `gift_card_7711863`, `00000162` or `code IFOYYZ`."""

import re
from collections.abc import Iterator

from citizens_agent.details.found import Found, found_at

_TOKEN = re.compile(r"(?<![\w#.,/$-])#?[A-Za-z0-9]+(?:(?:\\?_|-)[A-Za-z0-9]+)*(?![\w/@]|[.,:]\d)")
_QUANTITY = re.compile(r"\d+(?:-\d{1,4})?-?[A-Za-z]*(?:-[a-z]+)*")  # such as 64GB, 7-inch, 5-7 and 2nd
_MASKED = re.compile(r"(?i)xxx")
_LABEL = re.compile(
    r"\b(?:id|number|no|code|reference|ref|confirmation|reservation|booking|locator|pnr"
    r"|n[uú]mero|c[oó]digo|referencia|confirmaci[oó]n|reserva|localizador|folio)\b"
    r"(?:\s+(?:is|es))?[\s:.*`\"“'(]{1,8}\Z",
    re.IGNORECASE,
)
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def find(text: str) -> Iterator[Found[str]]:
    """The value is the id without its `#`."""
    for match in _TOKEN.finditer(text):
        token = match[0]
        if not token.islower() or not token.isalpha():  # most words are passed over at once
            before = text[max(match.start() - 30, 0) : match.start()]
            if _is_id(token, before):
                yield found_at(match, token.removeprefix("#").replace("\\", ""))


def _is_id(token: str, before: str) -> bool:
    has_digit = any(map(str.isdigit, token))
    if _MASKED.search(token) or not (has_digit or token.isupper()):
        return False
    if token[0] == "#":
        return True
    if token.isdigit():
        return len(token) >= 5 or (len(token) >= 3 and bool(_LABEL.search(before)))
    if has_digit and not _QUANTITY.fullmatch(token):
        return len(token) >= 3
    return token.isupper() and 5 <= len(token) <= 8 and bool(_LABEL.search(before))


def bare(text: str) -> str:
    """Only its letters and digits, in lower case. Ids are regrouped and escaped, but keep those."""
    return _NOT_ALPHANUMERIC.sub("", text).lower()


def parts(text: str) -> list[str]:
    return _NOT_ALPHANUMERIC.split(text.lower())


def same(a: str, b: str) -> bool:
    return bare(a).lstrip("0") == bare(b).lstrip("0")


def occurs(value: str, text: str) -> bool:
    """Whether the text holds this id, and not only a longer one that contains it."""
    runs = [run for run in parts(value.lstrip("0") or value) if run] or [re.escape(value)]
    lowered = text.lower()
    if max(runs, key=len) not in lowered:
        return False
    spelt = r"[\W_]{0,2}".join(runs)
    return bool(re.search(rf"(?:(?<![a-z0-9])|(?<=\\n))0*{spelt}(?![a-z0-9])", lowered))
