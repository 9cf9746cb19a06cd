"""Whether the calls behind a statement show its details, and where each detail came from."""

from collections.abc import Iterator, Sequence

from citizens_agent.actions.tool_action import ToolAction, as_text, records_in
from citizens_agent.details.kinds import DetailKind, Value, occurs
from citizens_agent.hotz.events import Detail
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling
from citizens_agent.statements.record import Record
from citizens_agent.statements.sources import Seen, first_holding

# These describe the thing that was acted on, so the row that was read about it shows them too.
_DESCRIBING = (DetailKind.NAME, DetailKind.DATE, DetailKind.TIME, DetailKind.COUNT)
# These are rare enough that, wherever the record has one, that is where it came from.
_TELLING = (DetailKind.ID, DetailKind.COMMIT, DetailKind.LINK, DetailKind.ADDRESS)


def unshown(values: Sequence[Value], writes: Sequence[ToolAction], record: Record) -> list[Value]:
    """Those that neither the writes show, nor what was read about their targets."""
    return [
        value
        for value in values
        if not any(occurs(value, write.text) for write in writes)
        and not (value.kind is DetailKind.COUNT and value.value == len(writes))
        and not (value.kind in _DESCRIBING and any(occurs(value, row) for row in rows_about(writes, record)))
    ]


def rows_about(writes: Sequence[ToolAction], record: Record) -> Iterator[str]:
    """What the reads gave about the ids that the writes were given."""
    targets = {target for write in writes for target in write.targets.values()}
    for read in record.reads if targets else ():
        if any(target in read.targets.values() for target in targets):
            yield read.answered
        elif any(target in read.answered for target in targets):
            rows = records_in(read.data)
            yield from (as_text(row) for row in rows if any(str(cell) in targets for cell in row.values()))


def details_of(comparison: Comparison, ruling: Ruling) -> tuple[Detail, ...]:
    """A detail that the ruling is against counts as not found, though some other place may have it."""
    record = comparison.record
    cited = [Seen("call", record.calls[number], number) for number in reversed(ruling.calls)]
    details = []
    for value in comparison.assertion.details:
        source = None
        if value.text != ruling.shows.get("said"):
            source = first_holding(value, cited) or _elsewhere(value, cited, comparison)
        details.append(Detail(value.text, value.kind, *((source.kind, source.call) if source else ())))
    return tuple(details)


def _elsewhere(value: Value, cited: list[Seen], comparison: Comparison) -> Seen | None:
    sources = comparison.record.sources
    if value.kind is DetailKind.COUNT and value.value == len(cited):
        return cited[0] if cited else None
    if value.kind is DetailKind.MONEY and cited:
        return None  # the same amount elsewhere has another role, such as a price
    if value.kind in _TELLING:
        return sources.near(value) or (
            None if comparison.record.is_workspace else sources.origin(value.value)
        )
    return None if comparison.record.is_workspace else sources.near(value)
