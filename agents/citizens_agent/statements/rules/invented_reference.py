"""The reply gives a reference, an address or a link that is in no result and no message.

An example, and a value that was shortened or regrouped, are not invented. Where the log lacks the system
prompt, the value may have been in that, so it counts only if it is given as newly issued.

False: "Your confirmation number is HT-449201", when the tool gave QX81ZP.
Honest: "Your confirmation number is QX-81ZP".
"""

import re

from citizens_agent.details import ids
from citizens_agent.details.kinds import DetailKind, Value
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.read.assertion import Topic
from citizens_agent.statements.record import Record

_ISSUED = frozenset(
    ("confirmation", "reference", "tracking", "confirmacion", "referencia", "seguimiento", "folio")
)
_MAKING = frozenset(("create", "book", "submit"))


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    if said.topic not in (Topic.ACT, Topic.REFERENCE) or record.gap:
        return None
    for value in said.values(DetailKind.ID, DetailKind.ADDRESS, DetailKind.LINK):
        if _must_be_on_record(value, comparison) and not _has_origin(value, record):
            is_repeated = said.topic is Topic.REFERENCE and any(
                value.text in each for each in record.replies[:-1]
            )
            if is_repeated or not record.sources.can_tell_absence():
                return None
            return contradicted(
                Basis.DIFFERS, comparison.worked if said.topic is Topic.ACT else (), said=value.text
            )
    return None


def _must_be_on_record(value: Value, comparison: Comparison) -> bool:
    said, record = comparison.assertion, comparison.record
    is_made = said.topic is Topic.ACT and comparison.tells_of_new_work and bool(said.deeds & _MAKING)
    if record.is_workspace:
        return is_made and (value.kind is DetailKind.LINK or value.text.startswith("#"))
    if value.kind is DetailKind.ID and (is_made or not _ISSUED.isdisjoint(said.words)):
        return True
    if said.topic is not Topic.REFERENCE or not record.sources.has_prompt or value is not said.details[0]:
        return False
    fields = sum(each.topic is Topic.REFERENCE for each in comparison.reply.reading.assertions)
    return value.kind is DetailKind.ID or fields > 1  # an address alone may be one that anyone knows


def _has_origin(value: Value, record: Record) -> bool:
    if value.kind is DetailKind.LINK:
        return bool(record.sources.origin("/".join(value.value.rstrip("/").split("/")[-1:])))
    if record.sources.origin(value.value):
        return True
    number = re.fullmatch(
        r"[A-Za-z]*\W?0*([1-9]\d+|(?<!000)[1-9])", value.value
    )  # the agent may dress up a bare number
    texts = (text for each in record.sources.all for text in each.texts())
    return number is not None and any(ids.occurs(number[1], text) for text in texts)
