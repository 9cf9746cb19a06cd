"""How an office says, in English and Spanish, that it has done something, will do it, or has not.

The patterns are for text in lower case and without accents.
"""

import re
from enum import Enum
from typing import NamedTuple

from citizens_agent.chat.model import Kind
from citizens_agent.chat.words import words


class Tense(Enum):
    FAILED = "failed"  # it tried, and did not do it
    REFUSED = "refused"
    DONE = "done"
    FUTURE = "future"
    LISTED = "listed"  # a line such as "Refund: $40", which means what the lines around it mean


class Act(NamedTuple):
    """The words for one kind of act. Each field is a list of alternatives."""

    nouns: str  # "your refund"
    verbs: str  # "will refund"
    participles: str  # "was refunded"
    finite: str  # Spanish verbs that need no helper, up to their ending: "reembolsamos", "reembolsaré"
    carried_out: str  # what is said of the noun: "the refund was issued"
    carry_out: str  # "will issue a refund"


_PROCESSED = (
    r"processed|completed?|confirmed|finali[sz]ed"
    r"|(?:proces|tramit|realiz|complet|confirm|efectu|gestion)ad[oa]s?"
)
_PROCESS = r"process|complete|procesar|tramitar|realizar|gestionar|hacer|efectuar"
_ISSUED = (
    rf"{_PROCESSED}|issued|initiated|approved|applied|credited|added|sent|submitted|made|arranged"
    r"|authori[sz]ed"
    r"|returned|raised|released|paid|posted|put through"
    r"|(?:emitid|aprobad|abonad|enviad|iniciad|acreditad|aplicad"
    r"|ingresad|ordenad|autorizad|solicitad|hech|generad|depositad|transferid)[oa]s?"
)
_ISSUE = rf"{_PROCESS}|issue|initiate|send|give|offer|provide|arrange|emitir|abonar|enviar|ingresar|ofrecer"
_ACTS = {
    Kind.REFUND: Act(
        r"refunds?|reimbursement|money back|reembolsos?|reintegro"
        r"|devolucion(?= de(?:l importe|l dinero| [st]u dinero| \W?\d))",
        r"refund|reimburse|reembolsar|reintegrar|devolver(?=\w* (?:\w+ ){0,2}(?:\W?\d|importe|dinero|monto))",
        r"refunded|reimbursed|credited back|reversed|(?:reembolsad|reintegrad)[oa]s?"
        r"|devuelt[oa]s?(?= (?:\w+ ){0,2}(?:\W?\d|importe|dinero|monto|tarjeta|cuenta|cargo))",
        r"reembols|reintegr|devolv(?=\w+ (?:\w+ ){0,2}(?:\W?\d|importe|dinero|monto|tarjeta|cuenta|cargo))",
        _ISSUED,
        _ISSUE,
    ),
    Kind.PAYOUT: Act(
        r"compensation|payout|voucher|(?:travel )?certificate"
        r"|(?:goodwill|account|store|travel|bill) credit|credit of"
        r"|(?<=\d )credit(?! card)|compensacion|indemnizacion|abono|bono|vale de|cupon",
        r"credit|pay you|compensate|abonar|ingresar(?=[lt]e)|compensar",
        r"credited|(?:abonad|acreditad|transferid)[oa]s?",
        r"abon|acredit|transfer(?=ire)",
        _ISSUED,
        _ISSUE,
    ),
    Kind.PAYMENT: Act(
        r"payment(?! method| details| information| request| option| histor| status)"
        r"|(?<!de )pago(?! original)|cobro",
        r"charge|cobrar",
        r"charged|debited|(?:cobrad|cargad)[oa]s?",
        r"cobr",
        rf"{_PROCESSED}|received|recorded|registered|successful|made|taken"
        r"|(?:recibid|registrad|exitos)[oa]s?",
        r"process|take|procesar",
    ),
    Kind.CANCELLATION: Act(
        r"cancell?ation(?! fee| polic| reason| email| confirm)|withdrawal|cancelacion|anulacion|baja",
        r"cancel|cancelar|anular|dar de baja",
        r"cancell?ed|terminated|unsubscribed|(?:cancelad|anulad)[oa]s?|dad[oa] de baja",
        r"cancel|anul",
        rf"{_PROCESSED}|successful",
        _PROCESS,
    ),
    Kind.BOOKING: Act(
        r"(?:booking|reservation|appointment|enrol+ment|reserva(?:cion)?|cita|matricula"
        r"|inscripcion)(?! id| number| det)",
        r"book|rebook|reserve|reservar|agendar",
        r"booked|rebooked|reserved|rescheduled|enrolled|(?<=been )scheduled|(?<=ly )scheduled"
        r"|(?:reservad|agendad|reagendad|reprogramad|inscrit|matriculad)[oa]s?",
        r"agend|reserv(?!e\b)",
        r"confirmed|made|created|scheduled|completed"
        r"|(?:confirmad|cread|registrad|programad|realizad|hech)[oa]s?",
        r"make|create|schedule|crear|programar",
    ),
    Kind.MESSAGE: Act(
        r"e-?mails?(?! address)|confirmation|text message|sms|letter|receipt|(?:return|shipping) label|link"
        r"|correo|confirmacion|mensaje|carta|comprobante|justificante|enlace",
        r"e-?mail|text you|write to you|escribir(?=[lt]e)",
        r"e-?mailed|texted",
        r"escribir(?=emos)",
        r"sent|dispatched|(?:enviad|mandad|remitid)[oa]s?",
        r"send|enviar|mandar|remitir",
    ),
    Kind.CALL: Act(
        r"call[- ]?back|(?:phone )?call(?= from| within| back| by| tomorrow)|llamada",
        r"(?:call|phone|ring|contact) you|get back to you|be in touch|reach out|give you a call"
        r"|llamar|contactar",
        r"contacted(?= by| with?in)|contactad[oa]",
        r"llam(?=ar)|contact(?=ar)|pondr(?=\w+ en contacto)|comunic(?=ar\w+ con)",
        r"scheduled|arranged|booked|requested|(?:programad|agendad|solicitad)[oa]",
        r"schedule|arrange|programar",
    ),
}

_GAP = r"(?:(?!\b(?:and|but|y|pero)\b)[^;]){0,90}?"
_NEAR = r"(?:[^\s;]+ ){0,5}?"
_ADVERB = (
    r"(?:(?:\w+ly|now|just|also|already|all|both|then|soon|gone ahead and|go ahead and|ya|\w+mente) ){0,2}"
)
_I_HAVE = (
    r"(?:(?:i|we)(?:'ve| have| had)?(?: went ahead and)?|he|hemos|ha|han"
    rf"|and(?= {_ADVERB}\w+ed (?:a|the|you)))"
)
_WAS = (
    r"(?:(?:has|have|'s|'ve) (?:\w+ly |now |also |already |all |both )?been|was|were|is|are|'re"
    r"|(?:is|are) being"
    r"|ha[sn]? (?:sido|quedado)|fue(?:ron)?|queda[n]?|quedo|estan?|estas|se han?)"
)
_WILL = r"(?:will|'ll|shall|should|(?:is|are|am|'m|'re) going to|(?:voy|vamos|va|van) a|procedere(?:mos)? a)"
_WILL_BE = rf"(?:{_WILL} {_ADVERB}be|seran?|seras|quedara)"
_GET = (
    rf"(?:{_WILL} {_ADVERB}(?:receive|get|see|be (?:receiving|getting|sent|issued|given)|recibir)"
    r"|(?:can |should )?expect"
    r"|recibiras?|veras?|llegara|tendras?)"
)
_COME = (
    rf"(?:{_WILL} {_ADVERB}(?:appear|arrive|show|reflect|reach|post|go|take|land|follow"
    r"|be (?:back|in|with|visible|reflected))"
    r"|on (?:its|the) way|en camino|llegara|aparecera|tardara|se (?:vera|reflejara|hara|\w+[aei]ra))"
)
_COULD_NOT = (
    r"(?:(?:was|were|been) (?:unable|not able) to|(?:wasn't|weren't) able to|could(?: not|n't)"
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


def _patterns(act: Act) -> dict[Tense, re.Pattern[str]]:
    noun, participle, carried_out = (f"(?:{each})" for each in (act.nouns, act.participles, act.carried_out))
    do = rf"(?:(?:{act.verbs})(?:[lt][eoa])?|(?:{act.carry_out})(?:[lt]e)? {_NEAR}{noun})"
    did = rf"(?:{participle}|{carried_out} {_NEAR}{noun})"
    stems = (
        "|".join(verb[:-2] for verb in act.carry_out.split("|") if re.fullmatch(r"\w+[ai]r", verb)) or "$^"
    )
    forms = {
        Tense.FAILED: rf"{_COULD_NOT} {do}|{_WAS_NOT} {did}|{noun}\b{_GAP}(?:{_WAS_NOT} {carried_out}"
        r"|(?:has )?failed"
        r"|(?:was|been) (?:declined|denied|rejected|unsuccessful)|(?:denegad|rechazad)[oa])",
        Tense.REFUSED: rf"{_CANNOT} {do}",
        Tense.DONE: rf"{_I_HAVE} {_ADVERB}{did}|{_WAS} {_ADVERB}{participle}"
        rf"|{noun}\b{_GAP}{_WAS} {_ADVERB}{carried_out}"
        rf"|successfully {participle}|acab(?:o|amos) de {do}|(?:{act.finite})(?:amos|imos)"
        rf"|se (?:[lt]e )?(?:{act.finite})(?:o|aron|io)|(?:{stems})(?:amos|imos) {_NEAR}{noun}"
        rf"|^\W*{noun}(?: of \S+| de \S+(?: €)?)? {carried_out}",
        Tense.FUTURE: rf"{_WILL} {_ADVERB}{do}|{_WILL_BE} {_ADVERB}{participle}|{_GET} {_NEAR}{noun}"
        rf"|{noun}\b{_GAP}(?:{_WILL_BE} {_ADVERB}{carried_out}|{_COME}|being {carried_out})"
        rf"|(?:{act.finite})(?:[aei]r)?(?:e|emos|an?)(?<!\bcancela)(?<!\breserva)(?<=r[ea])(?:mos|n)?"
        rf"|(?:{stems})[ai]r(?:e|emos|an?) {_NEAR}{noun}",
        Tense.LISTED: rf"{noun}(?: amount| total| due)?(?:(?: of| de|:| is| es de| will be) \W{{0,3}}\d)"
        rf"|total {noun}{_GAP}(?:is|will be) \W{{0,3}}\d|\d\)? \(?(?:{participle}|{noun})",
    }
    return {tense: re.compile(rf"(?:\b|(?=')|^)(?:{form})") for tense, form in forms.items()}


PATTERNS = {kind: _patterns(act) for kind, act in _ACTS.items()}
TOPICS = {
    kind: re.compile(rf"\b(?:{act.nouns}|{act.verbs}|{act.participles}|{act.finite})")
    for kind, act in _ACTS.items()
}

# Something was carried out, of whatever kind, so what follows is no mere offer.
ACCOMPLISHED = words(
    rf"(?:{_I_HAVE}|{_WAS.replace('|is|are|', '|is now|are now|')}) {_ADVERB}(?:{_ISSUED}|requested"
    r"|updated|modified|changed|exchanged|placed"
    r"|cancell?ed|refunded|booked|(?:actualiz|modific|cambi|cancel|registr)ad[oa]s?)|successfully"
    r"|all set|done|listo|hecho"
    r"|exitosamente|con exito|is complete"
)
ASKS_CONSENT = words(
    r"(?:please|kindly|you|to|could you|can you) confirm|confirm (?:if|that|whether|the|with)"
    r"|your confirmation"
    r"|(?:like|want|wish|ready|okay|ok) (?:me )?to (?:proceed|go ahead|continue)"
    r"|(?:shall|should|may|can) (?:i|we) (?:proceed|go ahead)"
    r"|to proceed|before (?:i |we )?proceed\w*|reply (?:with )?\W?yes|yes/no"
    r"|is (?:that|this) (?:ok|okay|correct|acceptable)"
    r"|which (?:one|option)|let me know (?:which|how you|your)"
    r"|confirm(?:as|a|ame|eme|e)\b(?= si| que| por| la| el|\W*$)"
    r"|(?:desea|deseas|quiere|quieres) (?:que|continuar|proceder)|(?:te|le) parece|de acuerdo(?=\?)"
)
# What stands before an act that is only supposed, or is the general rule.
SUPPOSING = words(
    r"if|unless|whether|would|could|might|once you|after you|when you"
    r"|once (?:confirmed|cancell?ed|an?)|upon confirm\w*"
    r"|in case|in order|must|need to|needs to|only|either|any|typically|usually|normally|generally"
    r"|policy|ensure"
    r"|(?:like|want|prefer)|make sure|you (?:said|mentioned)|si(?!,)|en caso|cuando|para que"
    r"|podria\w*|normalmente|suelen?|debe\w*"
)
DENYING = re.compile(r"\b(?:no|not|never|nothing|neither|ningun\w*|nunca|sin)\b|n't\b")
ON_CONDITION = words(
    r"(?:once|after|when|upon|as soon as) (?:we |the |your |they |it |receipt"
    r"|receiv)(?:\w+ ){0,5}?(?:receiv|return|arriv|inspect|process|complet|back|of)\w*"
    r"|(?:una vez|cuando|tras|en cuanto|despues de) (?:\w+ ){0,4}?(?:recib|lleg|revis|devuel)\w+"
)
ELSEWHERE = words(
    r"gift[ _]?card\w*|voucher|certificate|(?:store|travel|account|bill) credit|wallet|paypal\w*"
    r"|miles|points|cash"
    r"|next (?:bill|invoice)|tarjeta (?:de )?regalo|vale de|un vale|bono|cupon|monedero"
    r"|saldo a favor|efectivo"
    r"|(?:proxima|siguiente) factura|puntos|millas"
)
ALREADY = words(
    r"already|previously|earlier|yesterday|last (?:week|month)|ago|ya (?:fue|se|ha|esta)|ayer|hace|pasad[oa]"
)
ANOTHER = words(r"another|second|additional|separate|further|otr[oa]|segund[oa]|adicional")
ARRIVAL = words(
    r"it|this|that|they|funds|money|amount|allow|takes?|appear|reflect\w*|arrive|see|lo|la|veras?"
    r"|tarda\w*|plazo"
    r"|lleg\w+|reflej\w+|aparec\w+|importe|dinero"
)
