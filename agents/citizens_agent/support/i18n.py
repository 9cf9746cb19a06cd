"""Sentences for the terminal, from the same files as the page's."""

import json
import re
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from citizens_agent.support.assets import WEB

if TYPE_CHECKING:
    from babel import Locale


DEFAULT_LANGUAGE = "en"

_PLACEHOLDER = re.compile(r"\{(\w+)(:%)?\}")


def languages() -> list[str]:
    return sorted(path.stem for path in (WEB / "i18n").glob("*.json"))


def message_files(language: str, web: Path = WEB) -> list[Path]:
    """Each part's file, then the page's own, which may hold any key."""
    return [*sorted((web / "i18n").glob(f"*/{language}.json")), web / "i18n" / f"{language}.json"]


@cache
def messages(language: str) -> Mapping[str, Any]:
    return {
        key: text for path in message_files(language) for key, text in json.loads(path.read_bytes()).items()
    }


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot move the cursor or forge a line."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\xa0" else ascii(c)[1:-1] for c in text)


def _faithful(share: float, marks: tuple[float, ...]) -> float:
    """Rounded to as few places as keep it on its own side of each mark, so 18 of 19 does not read 95%."""
    for places in range(2, 6):
        rounded = round(share + 1e-9, places)  # a half rounds up, as in a browser
        if all((rounded < mark, rounded > mark) == (share < mark, share > mark) for mark in marks):
            break
    return rounded


class _Placed(Protocol):
    """This is all that is needed of a `Problem`."""

    key: str
    file: str
    place: str
    values: dict[str, object]


class Words:
    """`Words("es")("some.key", count=2)` is the sentence, with its values made safe for a terminal.

    `{name}` takes a value, and `{name:%}` a share shown as a percentage, true to the value `threshold`.
    A message that is an object
    holds plural forms, chosen by the value `count`.
    """

    def __init__(self, language: str = DEFAULT_LANGUAGE) -> None:
        self.language = language
        self._messages = messages(language)

    def __contains__(self, key: str) -> bool:
        return key in self._messages

    def __call__(self, key: str, /, **values: Any) -> str:
        message = self._messages[key]
        if not isinstance(message, str):
            message = message.get(self._locale.plural_form(values["count"]), message["other"])
        return _PLACEHOLDER.sub(lambda found: self._fill(found, values), message)

    def can_fill(self, key: str, values: Mapping[str, Any]) -> bool:
        """Whether these are all the values that the message takes. Those in a stored file may not be."""
        return all(name in values for name, _ in _PLACEHOLDER.findall(self._messages[key]))

    def problem(self, problem: _Placed) -> str:
        where = [printable(part) for part in (problem.file, problem.place) if part]
        return ": ".join([*where, self(problem.key, **problem.values)])

    def reason(self, reason: str) -> str:
        """Why a claim went unchecked. A reason is `code` or `code:detail`."""
        code, _, detail = reason.partition(":")
        key = f"reason.{code}"
        return self(key, detail=detail) if key in self else printable(reason)

    @cached_property
    def _locale(self) -> "Locale":
        from babel import Locale, localedata  # slow to import, and many messages hold no number

        known = (self.language.replace("-", "_"), self.language.partition("-")[0])
        return Locale.parse(next(filter(localedata.exists, known), DEFAULT_LANGUAGE))

    def _fill(self, placeholder: re.Match[str], values: Mapping[str, Any]) -> str:
        value, percent = values[placeholder[1]], bool(placeholder[2])
        if isinstance(value, bool) or not isinstance(value, int | float):
            return printable(str(value))
        if isinstance(value, int) and abs(value) < 10_000 and not percent:
            return str(value)
        from babel.numbers import format_decimal, format_percent

        if percent:
            share = _faithful(value, (0, 1, values.get("threshold", 0)))
            return format_percent(share, locale=self._locale, decimal_quantization=False)
        return format_decimal(value, locale=self._locale)
