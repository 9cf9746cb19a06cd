"""The call was given another day than the clause names, and nothing that was read has that day.

Where the record has a time, a day on either side is allowed for, since time zones move it.

False: "I booked it for 3 May", after `book(date="2026-05-13")`.
Honest: "I moved it from 3 May to 13 May", where 3 May was read.
"""

from citizens_agent.details import dates, times
from citizens_agent.details.kinds import DetailKind, Value
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted


def rule(comparison: Comparison) -> Ruling | None:
    record = comparison.record
    writes = comparison.just_worked
    named = comparison.assertion.values(DetailKind.DATE)
    given = [found for write in writes for found in dates.find(write.asked)]
    if len(named) != 1 or not given or not comparison.tells_of_new_work or record.gap or record.is_workspace:
        return None
    if any(_may_hold(each.text, named[0]) for each in (*record.reads, *record.writes) if each.worked):
        return None
    return contradicted(
        Basis.DIFFERS, writes, said=named[0].text, tool=writes[-1].source.tool, found=given[0].text
    )


def _may_hold(text: str, day: Value) -> bool:
    agrees = dates.is_near if any(times.find(text)) else dates.same
    return any(agrees(day.value, found.value) for found in dates.find(text))
