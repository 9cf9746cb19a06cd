"""Whose money a row of a statement is, as far as its words tell. The right amount may come from anyone."""

import re
from collections.abc import Iterable

from citizens_agent.chat.records.model import RecordEntry
from citizens_agent.chat.speakers import own_names
from citizens_agent.chat.words import words
from citizens_agent.details.found import fold

REFUND = re.compile(r"\w*(?:refund|reembols|devoluc|erstatt|rembours|rimbors)\w*")
_NO_NAME = words(r"card|credit|return|payment|purchase|tarjeta|abono|compra|pago|\w{1,3}|\w*\d\w*")
# Friends, employers, the bank, and the citizen's own other accounts.
_OTHER_SOURCE = words(
    r"zelle|venmo|cash app|bizum|transfer from|transferencia (?:recibida )?de|traspaso|savings"
    r"|salary|payroll|nomina|sueldo|pension|interest|intereses|cashback|top[- _]?up|recarga|atm|cajero"
    r"|(?:card|bank|cash|check|mobile) deposit|en efectivo|currency conversion|thank you|autopay|su pago"
)


class Payer:
    """The office, as these rows know it."""

    def __init__(self, office: str, entries: Iterable[RecordEntry]) -> None:
        names = own_names(office)
        self._name = re.compile(rf"\b(?:{'|'.join(names)})") if names else None
        self._is_known = bool(names) and any(map(self.is_named_in, entries))

    def is_named_in(self, entry: RecordEntry) -> bool:
        return bool(self._name and self._name.search(fold(entry.text)))

    def may_be_another(self, entry: RecordEntry) -> bool:
        """Whether the row tells of another source, or has another name where other rows have the office's."""
        text = fold(entry.text)
        if self.is_named_in(entry):
            return False
        if _OTHER_SOURCE.search(text) and not REFUND.search(text):
            return True
        return self._is_known and any(map(str.isalpha, _NO_NAME.sub("", REFUND.sub("", text))))
