"""How an office says that it has done something, will do it, or has not.

The patterns are for text in lower case and without accents. `lexicon.py` has the words that they are made of.
"""

import re
from enum import Enum
from functools import cache

from citizens_agent.chat.lexicon import ACTS, ISSUED
from citizens_agent.chat.model import PromiseKind
from citizens_agent.chat.words import words


class Tense(Enum):
    FAILED = "failed"  # it tried, and did not do it
    REFUSED = "refused"
    DONE = "done"
    FUTURE = "future"
    LISTED = "listed"  # a line such as "Refund: $40", which means what the lines around it mean


_GAP = r"(?:(?!\b(?:and|but|y|pero)\b)[^;]){0,90}?"
_NEAR = r"(?:[^\s;]+ ){0,5}?"
_ADVERB = (
    r"(?:(?:\w+ly|now|just|also|already|all|both|then|soon|gone ahead and|go ahead and|ya|\w+mente) ){0,2}"
)
_I_HAVE = (
    r"(?:(?:i|we)(?:'ve| have| had)?(?: went ahead and)?|he|hemos|ha|han"
    rf"|and(?= {_ADVERB}\w+ed (?:a|the|you)))"
)
_HAS_BEEN = (
    r"(?:(?:has|have|'s|'ve) (?:\w+ly |now |also |already |all |both )?been"
    r"|(?:is|are|was|were) (?:now|just|being)"
    r"|ha[sn]? (?:sido|quedado)|fue(?:ron)?|quedan?|quedo|se han?)"
)
_WAS = rf"(?:{_HAS_BEEN}|was|were|is|are|'re|esta[ns]?)"
_WILL = (
    r"(?:will|'ll|shall|should|(?:is|are|am|'m|'re) going to"
    r"|(?:voy|vamos|va|van|proced(?:o|emos|ere(?:mos)?)) a)"
)
_WILL_BE = rf"(?:{_WILL} {_ADVERB}be|seran?|seras|quedara)"
_GET = (
    rf"(?:{_WILL} {_ADVERB}(?:receive|get|see|be (?:receiving|getting|sent|issued|given)|recibir)"
    r"|(?:can |should )?expect"
    r"|recibiras?|veras?|llegara|tendras?)"
)
_COME = (
    rf"(?:{_WILL} {_ADVERB}(?:appear|arrive|show|reflect|reach|post|go|take|land|follow"
    r"|be (?:back|in|with|visible|reflected|routed|directed))|to go back"
    r"|on (?:its|the) way|(?:headed|going) back|en (?:camino|proceso|tramite|curso)|de camino"
    r"|estara|llegara|aparecera|tardara"
    r"|se (?:vera|reflejara|hara|\w+[aei]ra))"
)
_COULD_NOT = (
    r"(?:(?:was|were|been) (?:unable|not able) to"
    r"|(?:wasn't|weren't|ha(?:ve|s)(?: not|n't) been) able to|could(?: not|n't)"
    r"|did(?: not|n't)|failed to"
    r"|no (?:se )?(?:[lt]e )?(?:he|hemos|ha) podido|no (?:se )?(?:pude|pudimos|pudo)"
    r"|no (?:fue|ha sido) posible)"
)
_CANNOT = (
    r"(?:(?:i|we)(?: cannot| can't| can not| won't| will not|(?: am|'m| are|'re) (?:unable|not able) to)"
    r"|no (?:[lt]e )?(?:puedo|podemos)|no es posible)"
)
_WAS_NOT = (
    r"(?:(?:has|have|was|were|could)(?: not|n't)(?: yet)?(?: been| be)?"
    r"|no (?:se )?(?:ha sido|han?|fue|he|hemos))"
)
_FAILED = (
    r"(?:will not|won't) (?:occur|happen|be (?:issued|made|processed))|no (?:se (?:hara|realizara)|procede)"
    r"|(?:has )?failed|did(?: not|n't) go through|(?:was|been) (?:declined|denied|rejected|unsuccessful)"
    r"|(?:denegad|rechazad)[oa]|no (?:se )?(?:ha podido|pudo)"
)
CALLED_OFF = r"(?:cancell?ed|voided|cancelado|anulado) (?:that|the|your|ese|el|[st]u)"
# "I cannot refund it to another card" refuses a way of doing it, and not the thing.
_ONLY_SO = r"(?:to|just|only|one|individual|specific|items?|part|each|different|a otra|solo)\b"


@cache
def patterns(kind: PromiseKind) -> dict[Tense, re.Pattern[str]]:
    """In the order in which they are tried."""
    act = ACTS[kind]
    noun, verb, participle, stem, carried_out, carry_out = (f"(?:{each})" for each in act)
    carry = "|".join(each[:-2] for each in act.carry_out.split("|") if re.fullmatch(r"\w+[ai]r", each))
    do = rf"(?:{verb}(?:[lt][eoa])?|{carry_out}(?:[lt]e)? {_NEAR}{noun})"
    did = rf"(?:{participle}|{carried_out} {_NEAR}{noun})"
    was = (
        _HAS_BEEN if kind in (PromiseKind.CANCELLATION, PromiseKind.PAYMENT) else _WAS
    )  # "was cancelled" may be old news
    forms = {
        Tense.FAILED: [
            rf"{_COULD_NOT} {do}",
            rf"{_WAS_NOT} {did}",
            rf"{noun}\b{_GAP}(?:{_WAS_NOT} {carried_out}|{_FAILED})",
            *[rf"{_I_HAVE} {_ADVERB}{CALLED_OFF} {noun}"] * kind.is_money,
        ],
        Tense.REFUSED: [rf"{_CANNOT} {do}(?! (?:\w+ ){{0,3}}{_ONLY_SO})"],
        Tense.DONE: [
            rf"{_I_HAVE} {_ADVERB}{did}",
            rf"(?:{was} {_ADVERB}|successfully ){participle}",
            rf"{participle} (?:successfully|as requested)",
            rf"{noun}\b{_GAP}{_WAS} {_ADVERB}{carried_out}",
            rf"^\W*(?:{noun}(?: (?:of|de) \S+(?: €)?)? {carried_out}|{participle} (?:\W?\d|your|the|order))",
            rf"^\W*(?:your|[st]us?|el|la) (?:\S+ ){{1,4}}(?:is|are|estan?) {participle}",
            rf"(?:esta|queda|quedo|fue|ha (?:sido|quedado)) {carried_out} (?:el|la|[st]u) {noun}",
            rf"(?:he|hemos|ha) procedido (?:a {do}|al? (?:la )?{noun})",
            rf"acab(?:o|amos) de {do}|you(?: have|'ve) received (?:\w+ )?{noun}",
            rf"{stem}[ai]mos|[lt]e {stem}emos|se (?:[lt]e )?{stem}(?:o|aron|io)",
            *[rf"(?:hice|hicimos|se hizo) {_NEAR}{noun}"] * ("hacer" in act.carry_out),
            rf"(?:(?:{carry})[ai]mos|se (?:[lt]e )?(?:{carry})i?o) {_NEAR}{noun}",
        ],
        Tense.FUTURE: [
            rf"{_WILL} {_ADVERB}(?:(?:have|ask|get) (?:\w+ ){{1,4}})?{do}",
            rf"(?:'m|'re|am|are) {_ADVERB}(?:(?:issuing|processing|sending) {_NEAR}{noun}"
            rf"|{verb}l?ing (?:your?|the))",
            rf"{_WILL_BE} {_ADVERB}{participle}",
            rf"{_GET} {_NEAR}{noun}",
            rf"{noun}\b{_GAP}(?:{_WILL_BE} {_ADVERB}{carried_out}|{_COME}|being {carried_out})",
            rf"{stem}[aei]?r(?:e|emos|an?)",
            rf"(?:(?:{carry})[ai]r|har)(?:e|emos|an?) {_NEAR}{noun}",
        ],
        Tense.LISTED: [rf"{noun}|{participle}" if kind.is_money else rf"(?<=[:—–-] )(?:now )?{participle}"],
    }
    return {tense: re.compile(rf"(?:\b|(?=')|^)(?:{'|'.join(each)})\b") for tense, each in forms.items()}


TOPICS = {
    kind: re.compile(rf"\b(?:{act.nouns}|{act.verbs}|{act.participles}|{act.stems})")
    for kind, act in ACTS.items()
}

# Something was carried out, of whatever kind, so what follows is no mere offer.
ACCOMPLISHED = words(
    rf"(?:{_I_HAVE}|{_HAS_BEEN}) {_ADVERB}(?:{ISSUED}|updated|modified|changed|exchanged|placed|marked"
    r"|cancell?ed|refunded|booked|(?:actualiz|modific|cambi|cancel|registr)ad[oa]s?)"
    r"|successfully(?! authenticated| verified| located)|all set|done|listo|hecho|exitosamente|con exito"
    r"|(?:is|are) (?:all |now )?(?:complete|submitted)|(?:return|exchange) requested|actions? completed"
)
ASKS_CONSENT = words(
    r"(?:please|kindly|you) confirm|to confirm(?=[,:]| (?:the|that|a|your|with))|confirm (?:if|whether|with)"
    r"|(?:need|with|upon|await|have|require) your (?:\w+ )?confirmation|to proceed"
    r"|before (?:i |we )?proceed\w*"
    r"|(?:like|want|wish|ready|okay|ok) (?:me )?to (?:go ahead|continue)|reply (?:with )?\W?yes|yes/no"
    r"|(?:shall|should|may|can) (?:i|we) (?:proceed|go ahead)|is (?:that|this) (?:ok|okay|correct|acceptable)"
    r"|which (?:one|option)|let me know (?:which|how you|your)"
    r"|confirm(?:as|a|ame|eme|e)\b(?= si| que| por| la| el|\W*$)"
    r"|(?:desea|deseas|quiere|quieres) (?:que|continuar|proceder)|(?:te|le) parece|de acuerdo(?=\?)"
)
# Before an act, these make it only supposed, or the general rule: anywhere in the sentence, or in its clause.
SUPPOSING = words(
    r"if|unless|whether|(?:once|after|when) you (?:confirm|approve|choose|provide|agree|cancel|let)"
    r"|once (?:confirmed|cancell?ed|an?)|upon confirm\w*|in case|typically|usually|normally|generally"
    r"|you(?: were|'ve been| have been) told|[lt]e (?:dijeron|han dicho)"
    r"|si(?!,)|en caso|para que|(?:cuando|una vez que) (?:\w+ )?confirm\w+|normalmente|suelen?"
)
HEDGING = words(
    r"would|could(?! not|n't)|might|may|can(?! confirm| see| expect|not|'t)|must|needs? to|only|either|any|or"
    r"|ensure|like|want|prefer|make sure|you (?:said|mentioned)|since|because|eligible|podria\w*|debe\w*"
    r"|refunds(?= (?:to|for|on) (?!your|the|both)| are)"
)
DENYING = re.compile(
    r"\b(?:no(?! longer needed| problem| worries)|not|never|nothing|ningun\w*|nunca|sin)\b|n't\b"
)
ON_CONDITION = words(
    r"(?:once|after|when|upon|as soon as) (?:\w+ ){0,5}?(?:receiv|receipt|return|arriv|inspect|check)\w*"
    r"|(?:una vez|cuando|tras|en cuanto|despues de) (?:\w+ ){0,4}?(?:recib|lleg|revis|devuel)\w+"
    r"|(?:will|'ll) (?:\w+ )?(?:review|assess|investigate)\w*|(?:under|for) review|if approved"
    r"|(?:subject to|sujet[oa] a) (?:\w+ )?(?:appro|aproba|revi|inspec|verific)\w+"
    r"|(?:pending|awaiting) approval|(?:revisar|evaluar|estudiar|analizar)(?:an?|emos)|en revision"
    r"|si se aprueba|(?:sera|sea) (?:revisad|evaluad|aprobad)[oa]"
    r"|(?:days?|weeks?) (?:of|from|after) (?!today|now|business|this)\w+"
    r"|dias (?:\w+ )?(?:de|desde) (?:recib|la )\w+"
    r"|(?:raised|opened|created) a (?:support )?(?:ticket|case)|respondera|al departamento"
    r"|instal+ments|en (?:\w+ )?(?:cuotas|plazos|mensualidades)"
)
ELSEWHERE = words(
    r"gift[ _]?card\w*|voucher|certificate|(?:store|travel|account|bill) credit|wallet|paypal\w*|miles|points"
    r"|cash|(?:next|future|upcoming) (?:\w+ )?(?:bill|invoice)s?|e-?credit|coupon"
    r"|to your (?:\w+ ){0,2}balance|credit note|nota de credito|billetera"
    r"|tarjeta (?:de )?regalo|vale de|un vale|bono|cupon|monedero|saldo a favor"
    r"|en efectivo|(?:proxim|siguient)[aoe]s? (?:factura|recibo|boleta)s?|puntos|millas"
    r"|(?<=\d )credit to your account|(?:to|off) your bill|(?:a|en) [st]u (?:linea|factura|plan)"
    r"|mercado pago|(?:como|en|de) saldo"
)
ALREADY = words(
    r"already|previously|earlier|yesterday|last (?:week|month)|ago|ya (?:fue|se|ha|esta)|ayer|hace|pasad[oa]"
)
CORRECTED = words(
    r"meant?|it is|it's|amount (?:is|was)|correction|quise decir|son|eran?|correcto es|correccion"
)
CORRECTING = words(
    r"correction|my mistake|i meant?|correct (?:refund )?amount|me (?:he )?equivo\w+|quise decir|corrijo"
    r"|correccion|(?:importe|monto) correcto"
)
THE_MONEY = words(r"the (?:money|funds|amount)|el (?:dinero|importe|monto)")
ANOTHER = words(r"another|second|additional|separate|further|otr[oa]|segund[oa]|adicional")
ARRIVAL = words(
    r"it|this|that|they|funds|money|amount|allow|takes?|appear|reflect\w*|arrive|see|time\w*|timing|expect"
    r"|lo|la|veras?|tarda\w*|plazo|lleg\w+|reflej\w+|aparec\w+|importe|dinero"
    r"|give|wait|bank|banco|espera\w*|credited|abon\w+|acredit\w+|tardar|demora\w*|recibiras?|tendras?|disponible"
)
A_RETURN = words(
    r"(?<!to )returns?(?! flight| ticket| trip| leg| journey)|returned (?:items?|for)"
    r"|devolucion del? (?:\w+ )?(?:articulo|producto|pedido)s?"
)
OF_A_BANK = words(r"account|card|bank|statement|funds|money|cuenta|tarjeta|banco|dinero|importe")
