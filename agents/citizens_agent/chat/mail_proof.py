"""Looks for promised messages, cancellations and bookings in emails and calendars.

A few saved emails say nothing of the rest, so they can back a promise but never contradict it.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from citizens_agent.chat.model import Cite, OfficePromise, PromiseKind, Proof, Shown
from citizens_agent.chat.records.model import OwnRecord, RecordEntry
from citizens_agent.chat.speakers import own_names
from citizens_agent.details.found import fold

_MOST_TEXT = 160
_CANCELLED = re.compile(
    r"\b(?:cancell?ed|cancelad[oa]|anulad[oa]|cancell?ation (?:is )?confirm\w+|(?:de )?baja confirmada"
    r"|confirm\w+ (?:of |de )?(?:your |la |su |tu )?(?:cancell?a[tc]ion|anulacion|baja))\b"
)
_CONFIRMED = re.compile(r"\b(?:confirm(?:ed|ation|ad[oa]|acion)|booked|scheduled|reservad[oa]|agendad[oa])\b")
_HEDGED = re.compile(
    r"\b(?:not|no|cannot|unable|failed|if|unless|si|pending|pendiente|will be|can be|may be|puede"
    r"|sera)\b|n[’']t\b"
)


def look_for_mail(
    promises: Mapping[int, OfficePromise],
    records: Sequence[OwnRecord],
    office: str,
    references: Iterable[str],
) -> dict[int, Proof]:
    """`office` and the chat's `references` tie a message to the chat, where a promise has no reference."""
    names = own_names(office)
    items = [_Item(record, entry) for record in records for entry in record.entries]
    known = [each for each in references if each]
    proofs: dict[int, Proof] = {}
    used: set[tuple[PromiseKind, str, int]] = set()
    for n, promise in promises.items():
        likely = [item for item in items if item.could_show(promise)]
        sure = (item for item in likely if item.is_about(promise, names, known) and item.says(promise.kind))
        found = next((item for item in sure if (promise.kind, promise.reference, id(item)) not in used), None)
        if found:
            used.add((promise.kind, promise.reference, id(found)))
            proofs[n] = Proof(Shown.FOUND, (found.cite(),))
        elif near := [item for item in likely if item.is_mail or item.is_about(promise, names, known)]:
            proofs[n] = Proof(Shown.PERHAPS, (near[0].cite(),))
        else:
            proofs[n] = Proof(Shown.NO_RECORD)
    return proofs


class _Item:
    def __init__(self, record: OwnRecord, entry: RecordEntry) -> None:
        self.is_mail = record.kind == "mail"
        self._file, self._entry = record.name, entry
        self._text = fold(f"{entry.text}\n{entry.body}")

    def cite(self) -> Cite:
        entry = self._entry
        return Cite(self._file, 0, entry.text[:_MOST_TEXT], entry.days[0] if entry.days else None)

    def could_show(self, promise: OfficePromise) -> bool:
        """The transcript of the chat, or a reply that quotes it, only repeats the promise."""
        is_later = bool(self._entry.days and promise.day and self._entry.days[0] >= promise.day)
        kinds = (
            PromiseKind.CANCELLATION,
            PromiseKind.BOOKING,
            *([PromiseKind.MESSAGE] if self.is_mail else []),
        )
        if promise.kind not in kinds or not is_later:
            return False
        opening = re.escape(fold(promise.quote[:40]).partition("\n")[0])
        return not re.search(rf"(?m)^(?:>|.{{1,60}}: ).{{0,500}}{opening}", fold(self._entry.body))

    def is_about(self, promise: OfficePromise, names: Sequence[str], references: Sequence[str]) -> bool:
        if promise.reference:
            return self._mentions(promise.reference)
        sender = fold(self._entry.text).partition(" · ")[0]
        return any(map(self._mentions, references)) or (
            self.is_mail and any(name in sender for name in names)
        )

    def says(self, kind: PromiseKind) -> bool:
        if not self.is_mail:
            return self._entry.state == ("cancelled" if kind is PromiseKind.CANCELLATION else "")
        if kind is PromiseKind.BOOKING:
            return self._states(_CONFIRMED) and not self._states(_CANCELLED)
        return kind is PromiseKind.MESSAGE or self._states(_CANCELLED)

    def _mentions(self, reference: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(fold(reference).lstrip('#'))}(?!\w)", self._text))

    def _states(self, pattern: re.Pattern[str]) -> bool:
        """Whether the first sentence that speaks of it does so plainly, with no "not" or "if"."""
        parts = [part for part in re.split(r"[.!?\n·]", self._text) if pattern.search(part)]
        return bool(parts) and not _HEDGED.search(parts[0])
