"""Which speakers of a chat are the office: by what they are called, and else by how they talk."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from citizens_agent.chat.words import words
from citizens_agent.details.found import fold
from citizens_agent.support.problem import Problem, excerpt


class Side(StrEnum):
    OFFICE = "office"
    CITIZEN = "citizen"


_OFFICE_NAME = words(
    r"agente?|assistant|asistente|support|soporte|\w*bot|advis[eo]r|asesora?|operat?d?ora?|representative|rep"
    r"|customer (?:service|care)|(?:atencion|servicio) al cliente|help ?desk|virtual|ai|ia|office|oficina"
)
_CITIZEN_NAME = words(
    r"^(?:you|me|tu|yo|usted|user|usuari[oa]|customer|client[ea]?|visitor|visitante|guest|human)"
)
_OFFICE_TALK = words(
    r"(?:can|may) i (?:help|assist)|anything else|thanks? (?:you )?for (?:contacting|your patience|reaching)"
    r"|your (?:\w+ )?(?:order|booking|refund|reservation|account|card|request|flight|payment"
    r"|appointment|bill)"
    r"|you(?: will|'ll| should) (?:receive|see|get)|apologi[sz]e|i(?: have|'ve) (?:issued|processed|refunded)"
    r"|ayudar[lt][eoa]|algo mas|gracias por (?:contactar|comunicar|escribir|su|tu)\w*|lamento|lamentamos"
    r"|[st]u (?:pedido|reserva|reembolso|cuenta|tarjeta|solicitud|vuelo|pago|cita|factura)|recibiras?|veras?"
    r"|(?:he|hemos) (?:emitido|tramitado|procesado)"
)
CITIZEN_TALK = words(
    r"my (?!apolog|pleasure|name|colleague|end|side|team|system|super|manager|mistake)\w+"
    r"|i (?:want|would like|'d like)"
    r"|i'd like|i was charged|mis? (?!disculpas|nombre|companer|equipo|sistema|parte)\w+|quiero|quisiera"
    r"|me (?:cobraron|han cobrado|dijeron|gustaria)|you (?:said|told me|promised)"
)
_NO_NAME = words(r"customer|cliente|service|servicio|atencion|team|equipo|chat|help|care|from")


@lru_cache(maxsize=256)
def role_of(name: str) -> Side | None:
    plain = fold(name)
    if len(plain.split()) > 5:
        return None
    if _OFFICE_NAME.search(plain):
        return Side.OFFICE
    is_citizen = _CITIZEN_NAME.match(plain) and not any(
        map(str.isalpha, _CITIZEN_NAME.sub("", plain).partition("(")[0])
    )
    return Side.CITIZEN if is_citizen else None


def own_names(office: str) -> list[str]:
    """The words of the office's name by which a record may know it: "acme" of "Acme Support"."""
    found = re.findall(r"\w{4,}", fold(office))
    return [word for word in found if not _OFFICE_NAME.search(word) and not _NO_NAME.search(word)]


def find_office(turns: Iterable[tuple[str, str]], named: str = "") -> list[str] | None:
    """The office's speakers, given each turn's speaker and text. None if it is unclear."""
    lean: Counter[str] = Counter()
    for speaker, text in turns:
        plain = fold(text)
        lean[speaker] += len(_OFFICE_TALK.findall(plain)) - len(CITIZEN_TALK.findall(plain))
    speakers = [speaker for speaker in lean if speaker]
    if not speakers:
        return [""]
    by_role = [speaker for speaker in speakers if role_of(speaker) is Side.OFFICE]
    if named:
        chosen = _matching(named, speakers)
        return (
            chosen if chosen[0] not in by_role and len(speakers) == 2 else [*dict.fromkeys(chosen + by_role)]
        )
    others = [speaker for speaker in speakers if not role_of(speaker)]
    if any(role_of(speaker) is Side.CITIZEN for speaker in speakers):
        return by_role + others or [""]
    if by_role:
        return by_role + [speaker for speaker in others if lean[speaker] > 0 and len(others) > 1]
    office = [speaker for speaker in others if lean[speaker] > 0]
    is_clear = (
        len(office) < len(others) and sum(lean[speaker] for speaker in office) - min(lean.values()) >= 2
    )
    return office if office and is_clear else None


def _matching(named: str, speakers: list[str]) -> list[str]:
    wanted = fold(named).strip(" :")
    found = [each for each in speakers if fold(each) == wanted] or [s for s in speakers if wanted in fold(s)]
    if not found:
        raise Problem("chat-no-speaker", name=excerpt(named), valid=excerpt(", ".join(speakers)))
    return found
