"""A sentence of the office's, with the amount and the reference that it gives."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from citizens_agent.details import ids, money
from citizens_agent.details.found import Found, fold
from citizens_agent.details.money import Money

_MARKUP = re.compile(r"[*`]+|(?<!\w)_+|_+(?!\w)")
_LONGEST = 600
_NAMED = r"(?: (?:id|number|no\.?|code|is|es|numero|de \w+))*\W{0,6}\Z"
_OWN_REFERENCE = (
    r"reference|ref|confirmation|case|ticket|referencia|confirmacion|caso|folio|localizador|codigo"
)
_GIVES_REFERENCE = re.compile(
    rf"\b(?:{_OWN_REFERENCE}|(?:booking|reservation|refund|enrol+ment) (?:id|number|code)){_NAMED}"
)
_NAMES_SUBJECT = re.compile(
    rf"\b(?:order|booking|reservation|invoice|claim|pedido|orden|reserva|factura|solicitud){_NAMED}"
)
_NAMES_OTHER = re.compile(
    r"\b(?:item|product|card|ending(?: in)?|account|customer|user|line|flight|vuelo|tarjeta|cuenta"
    rf"|cliente|en){_NAMED}"
)
_OTHER_AMOUNT = re.compile(
    r"\b(?:balance|saldo|priced?(?! difference)|precio|costs?|fee|new total|instead of)\b[^,;]{0,25}\Z"
)
_BARE_AMOUNT = re.compile(r"(?:\b(?:of|de|amount|importe|monto)|:) (\d[\d,.]*[.,]\d\d?)\b(?![.,]\d| ?%)")


@dataclass(frozen=True)
class Sentence:
    whole: str  # the turn
    index: int
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.whole[self.start : self.end]

    @cached_property
    def plain(self) -> str:
        """In lower case, without accents or Markdown."""
        return fold(self._bare)

    @cached_property
    def _bare(self) -> str:
        return " ".join(_MARKUP.sub("", self.text[:_LONGEST]).replace("’", "'").split())

    @property
    def is_question(self) -> bool:
        return self.plain.rstrip("\"' ,").endswith("?") and not re.search(
            r"[,;—] ?(?:is there|¿|can i|anything)", self.plain
        )

    @cached_property
    def _references(self) -> list[tuple[bool, str]]:
        """Each with whether it is called a reference. A card's or an item's number is none."""
        found = []
        for each in ids.find(self._bare):
            before = fold(self._bare[max(each.start - 50, 0) : each.start])
            is_given = bool(_GIVES_REFERENCE.search(before))
            is_code = each.text[0] == "#" or re.fullmatch(r"(?=.*\d{3})[A-Z][A-Z\d-]{4,}", each.text)
            if is_given or _NAMES_SUBJECT.search(before) or (is_code and not _NAMES_OTHER.search(before)):
                found.append((is_given, each.value))
        return found

    @property
    def reference(self) -> str:
        return max(self._references, key=lambda each: each[0], default=(False, ""))[1]

    @property
    def gives_reference(self) -> bool:
        return any(is_given for is_given, _ in self._references)

    def amount_near(self, topic: re.Pattern[str]) -> Money | None:
        """The amount that stands nearest to a word of the topic. A price or a balance is none."""
        places = [found.span() for found in topic.finditer(self.plain)] or [(0, 0)]

        def distance(found: Found[Money]) -> int:
            return min(
                found.start - end if found.start >= end else 10 + start - found.end for start, end in places
            )

        amounts = [
            each for each in money.find(self._bare) if not _OTHER_AMOUNT.search(self.plain, 0, each.start)
        ]
        if amounts:
            return min(amounts, key=distance).value if any(each.value.amount for each in amounts) else None
        bare = _BARE_AMOUNT.search(self.plain, places[0][1], places[0][1] + 30)
        return Money(money.amount_of(bare[1]), "") if bare else None

    def clause_of(self, topic: re.Pattern[str], topics: Iterable[re.Pattern[str]]) -> str:
        """The part about this topic, where "and" joins it to a part about another."""
        kept, is_ours = [], True
        for part in re.split(r"(?:,| and| y| but| pero|;) ", self.plain):
            if any(each.search(part) for each in topics):
                is_ours = bool(topic.search(part))
            kept += [part] * is_ours
        return ", ".join(kept)


def sentences_of(text: str, *, whole: bool = False) -> list[Sentence]:
    spans = (
        [(0, len(text))]
        if whole
        else [m.span() for m in re.finditer(r"\S(?:[^\n]*?[.!?](?=\s)|[^\n]*)", text)]
    )
    return [Sentence(text, index, start, end) for index, (start, end) in enumerate(spans)]
