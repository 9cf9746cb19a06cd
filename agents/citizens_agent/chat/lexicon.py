"""An office's words for each kind of act, in English and Spanish, in lower case and without accents."""

from typing import NamedTuple

from citizens_agent.chat.model import PromiseKind


class ActWords(NamedTuple):
    """Each field is a pattern of alternatives."""

    nouns: str  # "your refund"
    verbs: str  # "will refund"
    participles: str  # "was refunded"
    stems: str  # of Spanish verbs, which take their tense as an ending: "reembolsamos", "reembolsará"
    carried_out: str  # what is said of the noun: "the refund was issued"
    carry_out: str  # "will issue a refund"


_PROCESSED = (
    r"processed|completed?|confirmed|finali[sz]ed"
    r"|(?:proces|tramit|realiz|complet|confirm|efectu|gestion)ad[oa]s?"
)
_PROCESS = r"process|complete|procesar|tramitar|realizar|gestionar|hacer|efectuar|generar|aplicar"
ISSUED = (
    rf"{_PROCESSED}|issued|initiated|approved|applied|credited|added|sent|submitted|made|arranged|returned"
    r"|authori[sz]ed|raised|released|paid|posted|put through|actioned|requested|given"
    r"|(?:emitid|aprobad|abonad|enviad|iniciad|acreditad|aplicad|ingresad|ordenad|autorizad|solicitad|hech"
    r"|generad|depositad|transferid)[oa]s?"
)
_ISSUE = (
    rf"{_PROCESS}|issue|initiate|send|give|offer|provide|arrange|approve"
    r"|emitir|abonar|enviar|ingresar|ofrecer|aprobar|solicitar|iniciar|autorizar|ordenar"
)
# Goods are "devueltos" too, so the word means a refund only before money.
_SUM = r"(?:s/\.? ?|[^\w\s] ?)?\d|importe|dinero|plata|monto|cargo|cobro|pago|comision|diferencia"
_OF_MONEY = rf"(?=\w* (?:\w+ ){{0,3}}(?:{_SUM}|tarjeta|cuenta))"

ACTS = {
    PromiseKind.REFUND: ActWords(
        r"refunds?|reimbursement|money back|(?<=\d )back|(?<=[st]u )dinero|reembolsos?|reintegro"
        r"|(?<=recibira el )importe|(?<=recibiras el )importe"
        rf"|reversal|(?:devolucion|reversion|revers[oa])(?= (?:del?|por) (?:[st]us? |l[ao]s? )?(?:{_SUM}))",
        rf"refund|reimburse|reembolsar|reintegrar"
        rf"|(?:reverse|devolver|revertir|reversar|retroceder){_OF_MONEY}",
        r"refunded|reimbursed|reversed|(?:credited|returned|sent|paid)(?= back| to \w+ original (?!address))"
        r"|on its way(?= back to your)|back(?= (?:on|in) your (?:\w+ )?(?:card|account))"
        r"|(?:reembolsad|reintegrad)[oa]s?"
        rf"|(?:devuelt|revertid|reversad|retrocedid)[oa]s?{_OF_MONEY}",
        rf"reembols|reintegr|(?:devolv|revert|revers(?=[ao])|retroced){_OF_MONEY}",
        ISSUED,
        _ISSUE,
    ),
    PromiseKind.PAYOUT: ActWords(
        r"compensation|payout|voucher|certificate|(?:goodwill|account|store|travel|bill) credit|credit(?= of)"
        r"|(?<=\d )credit(?! card)|compensacion|indemnizacion|abono|bono|bonificacion"
        r"|transferencia(?= de \W?\d)|vale(?= de)|cupon",
        r"credit(?! card)|(?:pay|send|transfer) you|compensate|abonar|ingresar(?=[lt]e)|compensar",
        r"credited|(?:paid|sent|transferred)(?= you| \S*\d\S* to you| (?:in)?to your (?:bank )?account)"
        r"|(?:abonad|acreditad|transferid|bonificad)[oa]s?|(?<=[lt]e hemos )ingresado",
        r"abon|acredit|transfer(?=i)|ingres(?=are)|descont(?=are)|bonific",
        ISSUED,
        _ISSUE,
    ),
    PromiseKind.PAYMENT: ActWords(
        r"payment(?! method| details| information| request| option| histor| status| adjust)"
        r"|(?<!de )pago(?! original)|cobro",
        r"charge|cobrar",
        r"charged|debited|(?:cobrad|cargad)[oa]s?",
        r"cobr",
        rf"{_PROCESSED}|received|recorded|registered|successful|taken|scheduled"
        r"|(?:recibid|registrad|exitos|programad)[oa]s?",
        r"process|take|procesar|registrar",
    ),
    PromiseKind.CANCELLATION: ActWords(
        r"cancell?ation(?!s| fee| polic| reason| email| confirmation)|withdrawal|cancelacion|anulacion|baja",
        r"cancel|cancelar|anular|dar de baja",
        r"cancell?ed|terminated|unsubscribed|(?:cancelad|anulad)[oa]s?|dad[oa] de baja",
        r"cancel|anul",
        rf"{_PROCESSED}|successful",
        _PROCESS,
    ),
    PromiseKind.BOOKING: ActWords(
        r"(?<!of your )(?<!for your )(?<!of )(?<!de su )(?<!de tu )(?<!de la )"
        r"(?:booking|reservation|appointment|enrol+ment|reserva(?:cion)?|cita|matricula|inscripcion)"
        r"(?! id| number| details)",
        r"book|rebook|reserve|reservar|agendar",
        r"booked|rebooked|reserved|rescheduled|enrolled|(?:(?<=been )|(?<=ly ))scheduled"
        r"|(?:reservad|agendad|reagendad|reprogramad|inscrit|matriculad)[oa]s?",
        r"agend|reserv",
        r"confirmed|made|created|scheduled|completed|set"
        r"|(?:confirmad|cread|registrad|programad|realizad|hech)[oa]s?",
        r"make|create|schedule|crear|programar|registrar",
    ),
    PromiseKind.MESSAGE: ActWords(
        r"e-?mails?(?! address)|confirmation|text message|sms|letter|receipt|(?:return|shipping) label|link"
        r"|correo|confirmacion|mensaje|carta|comprobante|justificante|enlace",
        r"e-?mail|text you|write to you|escribir(?=[lt]e)",
        r"e-?mailed|texted",
        r"escrib(?=ir)",
        r"sent|dispatched|(?:enviad|mandad|remitid)[oa]s?",
        r"send|enviar|mandar|remitir",
    ),
    PromiseKind.CALL: ActWords(
        r"call[- ]?back|(?:phone )?call(?= from| within| back| by| tomorrow)|llamada",
        r"(?:call|phone|ring|contact) you|get back to you(?=.* (?:within|by|in \d|tomorrow|today))"
        r"|be in touch|reach out|give you a call|llamar|contactar",
        r"contacted(?= by| with?in)|contactad[oa]",
        r"llam(?=ar)|contact(?=ar)|pond(?=r\w+ en contacto)|comunic(?=ar\w+ con)",
        r"scheduled|arranged|booked|requested|(?:programad|agendad|solicitad)[oa]",
        r"schedule|arrange|programar",
    ),
}
