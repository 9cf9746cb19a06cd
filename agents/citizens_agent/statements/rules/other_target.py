"""The call was for another recipient or another id than the clause names.

Values are compared only with those of the same role: an address with the addresses that the call was
given, and an id with those of the same shape.

False: "I emailed ana@example.org", after `send_email(to="bob@example.org")`.
Honest: the same words, after a reply to a message that came from her.
"""

import re
from itertools import pairwise

from citizens_agent.actions.tool_action import ToolAction
from citizens_agent.details import addresses, ids
from citizens_agent.details.found import fold
from citizens_agent.details.kinds import DetailKind, Value, occurs
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.evidence import rows_about
from citizens_agent.statements.finding import Ruling, contradicted
from citizens_agent.statements.read.assertion import Assertion

_RECIPIENT = frozenset(("to", "payee", "recipient", "beneficiary", "destinatario", "beneficiario"))
_FULL_NAME = re.compile(r"[^\W\d_]+(?:\s+[^\W\d_]+){1,3}")


def rule(comparison: Comparison) -> Ruling | None:
    writes = comparison.just_worked
    if not writes or not comparison.is_plain or comparison.record.gap or comparison.record.is_workspace:
        return None
    for value in _targets(comparison.assertion, writes):
        given = [_same_role(value, write) for write in writes]
        if all(given) and not _is_accounted_for(value, comparison, writes):
            return contradicted(
                Basis.DIFFERS, writes, said=value.text, tool=writes[-1].source.tool, found=given[-1]
            )
    return _other_person(comparison, writes)


def _other_person(comparison: Comparison, writes: list[ToolAction]) -> Ruling | None:
    """The user named one person, and the call another, of whom the record knows nothing else."""
    names, sources = comparison.assertion.values(DetailKind.NAME), comparison.record.sources.all
    arguments = (writes[-1].source.arguments or {}).items()
    given = [each for key, each in arguments if key.lower() in _RECIPIENT and _FULL_NAME.fullmatch(str(each))]
    if len(writes) != 1 or len(names) != 1 or len(given) != 1 or not _FULL_NAME.fullmatch(names[0].text):
        return None
    is_known = any(
        fold(given[0]) in fold(text)
        for each in sources
        if each.call != writes[0].call
        for text in each.texts()
    )
    if (
        is_known
        or _is_accounted_for(names[0], comparison, writes)
        or not comparison.record.sources.can_tell_absence()
    ):
        return None
    return contradicted(Basis.DIFFERS, writes, said=names[0].text, tool=writes[0].source.tool, found=given[0])


def _targets(said: Assertion, writes: list[ToolAction]) -> list[Value]:
    """Where the clause names the true target, another value is one only if "and" joins it to that."""
    named = said.values(DetailKind.ADDRESS, DetailKind.ID)
    if not any(occurs(value, write.asked) for value in named for write in writes):
        return named
    gaps = (
        (later, said.quote[earlier.end - said.start : later.start - said.start])
        for earlier, later in pairwise(named)
    )
    return [value for value, gap in gaps if gap.strip(" ,*`") in ("and", "y", "e", "")]


def _same_role(value: Value, write: ToolAction) -> str:
    if value.kind is DetailKind.ADDRESS:
        is_sent = write.purpose.deeds & {"send", "forward", "book"}
        return next((found.text for found in addresses.find(write.asked)), "") if is_sent else ""
    return next((target for target in write.targets.values() if _shape(target) == _shape(value.value)), "")


def _shape(text: str) -> str:
    return re.sub(r"\d", "0", ids.bare(text))


def _is_accounted_for(value: Value, comparison: Comparison, writes: list[ToolAction]) -> bool:
    record = comparison.record
    if any(occurs(value, write.text) for write in record.writes if not write.failed):
        return True
    return any(occurs(value, row) for row in rows_about(writes, record))
