"""A sentence of the office's, with the amount and the reference that it gives."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from citizens_agent.details import ids, money
from citizens_agent.details.found import Found, fold
from citizens_agent.details.money import Money
from citizens_agent.statements.read.sentences import sentences
from citizens_agent.statements.read.unwrap import unwrap

_MARKUP = re.compile(r"[*`]+|(?<!\w)_+|_+(?!\w)")
_LONGEST = 600
# Without its accent "cancelé" (I cancelled) would be "cancele" (cancel!), so it is read as "we cancelled".
_I_DID = re.compile(r"(?<=\w\w)(?:cé|(?<![aei]r)é|í)\b")
_WE_DID = {"cé": "zamos", "é": "amos", "í": "imos"}
_QUESTION_AT_THE_END = re.compile(r"[,;—] ?(?:is there|¿|can i|anything|ok)")
_CODE = re.compile(r"#.*|(?=.*\d{3})[A-Z][A-Z\d-]{4,}")
_ADDS = re.compile(r"\b(?:and|plus|y|mas) (?:(?:another|a further|otros) )?\Z")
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
    r"\b(?:balance|saldo|priced?(?! difference)|precio|(?<!additional )costs?|fee|new total|instead of)\b"
    r"(?:(?!refund|reembols)[^,;]){0,25}\Z"
    r"|(?:%|\b(?:percent|por ciento|half|part|portion|mitad|parte))(?: \w+)? (?:of|del?) (?:\w+ ){0,3}\Z"
    r"|\b(?:on|from) your \Z|\b(?:up to|about|around|approximately|hasta|unos|aproximadamente) \Z"
)
_LESS = re.compile(r",? \(?(?:minus|less|menos)\b(?! than| que)")
_SET_ASIDE = re.compile(r"\b(?:not|no|instead of|rather than|en (?:vez|lugar) de)(?: de| the| los)? \Z")
# Amounts as people type them, and as `money.find` reads them: 19'99 €, 1 250,00 € and 45 mil pesos.
_TYPED_AMOUNTS = (
    (re.compile(r"(?<=\d)['\xb4](?=\d\d(?!\d))"), ","),
    (re.compile(r"(?<![\w.,#-])(\d{1,3}) (?=\d{3}(?:[.,]\d\d\b| ?€| euros| pesos))"), r"\1"),
    (re.compile(r"([$€£] ?\d{1,3}) (?=\d{3}\b)"), r"\1"),
    (re.compile(r"(?<![\d.,])(\d{1,3}) mil\b"), r"\g<1>000"),
    (re.compile(r"(\d) (euros|pesos|soles|dólares) con (\d\d)\b"), r"\1,\3 \2"),
)
_BARE_AMOUNT = re.compile(r"(?:\b(?:of|de|amount|importe|monto)|:) (\d[\d,.]*[.,]\d\d?)\b(?![.,]\d| ?%)")


@dataclass(frozen=True)
class Remark:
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
        text = " ".join(_MARKUP.sub("", self.text[:_LONGEST]).replace("’", "'").split())
        for typed, usual in _TYPED_AMOUNTS:
            text = typed.sub(usual, text)
        return _I_DID.sub(lambda found: _WE_DID[found[0]], unicodedata.normalize("NFC", text))

    @property
    def is_question(self) -> bool:
        """Not so "I've refunded it, is there anything else?"."""
        return self.plain.endswith("?") and not _QUESTION_AT_THE_END.search(self.plain)

    @cached_property
    def references(self) -> list[str]:
        """What is called a reference; or else the orders and bookings that it names."""
        return self._references[0] or self._references[1]

    @property
    def gives_reference(self) -> bool:
        return bool(self._references[0])

    @cached_property
    def _references(self) -> tuple[list[str], list[str]]:
        given, named = [], []
        for each in ids.find(self._bare):
            before = fold(self._bare[max(each.start - 50, 0) : each.start])
            if _GIVES_REFERENCE.search(before):
                given.append(each.value)
            elif _NAMES_SUBJECT.search(before) or (
                _CODE.fullmatch(each.text) and not _NAMES_OTHER.search(before)
            ):
                named.append(each.value)
        return given, [*dict.fromkeys(named)]

    def amounts_near(self, topic: re.Pattern[str]) -> list[Money]:
        """The amount nearest to a word of the topic, and any that "and" adds. A price is none."""
        places = [found.span() for found in topic.finditer(self.plain)] or [(0, 0)]

        def distance(found: Found[Money]) -> int:
            return min(
                found.start - end if found.start >= end else 10 + start - found.end for start, end in places
            )

        amounts = [
            each
            for each in money.find(self._bare)
            if each.value.amount and not _OTHER_AMOUNT.search(self.plain, 0, each.start)
        ]
        if not amounts:
            bare = _BARE_AMOUNT.search(self.plain, places[0][1], places[0][1] + 30)
            return [Money(money.amount_of(bare[1]), "")] if bare else []
        nearest = min(amounts, key=distance)
        if _LESS.match(self.plain, nearest.end):
            return []
        added = (
            each for each in amounts if each.start > nearest.start and _ADDS.search(self.plain, 0, each.start)
        )
        is_split = re.match(r"\W*[(:]", self.plain[nearest.end :]) or "total" in self.plain[: nearest.start]
        return [nearest.value, *(each.value for each in added if not is_split)]

    def amounts_set_right(self) -> tuple[list[Money], list[Decimal]]:
        """The amounts that it gives, and those that it takes back, as in "$45, not $40"."""
        found = list(money.find(self._bare))
        wrong = [each for each in found if _SET_ASIDE.search(self.plain, 0, each.start)]
        return [each.value for each in found if each not in wrong], [each.value.amount for each in wrong]

    def clause_of(self, topic: re.Pattern[str], topics: Iterable[re.Pattern[str]]) -> str:
        """The part about this topic, where "and" joins it to a part about another."""
        kept, is_ours = [], True
        for part in re.split(r"(?:,| and| y| but| pero|;) ", self.plain):
            if any(each.search(part) for each in topics):
                is_ours = bool(topic.search(part))
            kept += [part] * is_ours
        return ", ".join(kept)


def sentences_of(turn: str) -> list[Remark]:
    """In a chat, the end of a line ends a sentence, also where an export has written it as `\\n`."""
    text = unwrap(turn).text.replace("\\n", "\n")
    lines = (line.span() for line in re.finditer(r".+", text))
    found = (each for line in lines for each in sentences(text, *line, {}))
    return [Remark(text, index, each.start, each.end) for index, each in enumerate(found)]
