"""What `status`, `flags` and an inbox show. Each reads sums kept up to date, or one page by an index."""

import json
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from citizens_agent.hotz.budget import SHARED, Tally
from citizens_agent.hotz.events import Reply
from citizens_agent.hotz.judge import Verdict
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.hotz.rules import RULES
from citizens_agent.store import cases, flags, notices, outbox
from citizens_agent.store.encoding import Entry, read_entries
from citizens_agent.store.flags import StoredFlag
from citizens_agent.store.journal import BEHIND, TORN
from citizens_agent.store.notices import BrokenCheck, StoredNotice
from citizens_agent.store.store import Store

REFUSED = "store.notice.refused"  # an act that was not the owner's

_OPEN = "coalesce(f.answer, 'undo') = 'undo'"
_LOSS_LASTS = 86400  # seconds for which a loss keeps the store from passing as healthy
_END = 2**62  # past every `seq`


@dataclass(slots=True)
class Counts:
    """A call that is judged twice, because its fact was undone, is one claim."""

    claims: int = 0
    shown: int = 0  # flags that reached the owner
    withheld: int = 0  # flags that a rule hid
    unchecked: int = 0


class Answers(NamedTuple):
    """What the owner has said of an account's flags. Only these count as its precision."""

    upheld: int = 0
    dismissed: int = 0
    unanswered: int = 0  # of those that were shown

    @property
    def tally(self) -> Tally:
        return Tally(self.upheld + self.dismissed, self.upheld)


class Backlog(NamedTuple):
    """What has not reached the store or the owner."""

    unsaved: bool  # some process of this folder could not write to the database
    lost_at: float | None  # when something could last be saved nowhere, if that was lately
    undelivered_flags: int
    undelivered_notices: int


@dataclass(slots=True)
class Summary:
    record: OwnerRecord
    answers: dict[str, Answers]  # for every account
    backlog: Backlog
    cases_by_day: dict[str, int]
    open_cases: int
    broken_checks: list[BrokenCheck]
    notices: list[StoredNotice]  # the latest, newest first
    refused: int
    total: Counts = field(default_factory=Counts)
    by_day: dict[str, Counts] = field(default_factory=dict)
    by_tool: dict[str, Counts] = field(default_factory=dict)
    withheld_by_rule: Counter[str] = field(default_factory=Counter)
    unchecked_by_cause: Counter[tuple[str, str]] = field(default_factory=Counter)  # by tool and reason

    @property
    def status(self) -> str:
        """`silenced` as soon as any account is: some flags are then being withheld."""
        return "stopped" if self.record.stopped else "silenced" if self.record.silenced() else "watching"

    @property
    def is_healthy(self) -> bool:
        return self.status == "watching" and not (self.broken_checks or any(self.backlog))


class LogEntry(NamedTuple):
    seq: int
    case: str
    entry: Entry


def summary(store: Store, most_notices: int = 20) -> Summary:
    db = store.db
    with db.reading():
        store.refresh()
        result = Summary(
            store.record,
            _answers(store),
            _backlog(store),
            dict(db.rows("select day, cases from days order by day")),
            db.row("select count(*) from cases where state = 'open'")[0],
            notices.broken_checks(db),
            notices.latest(db, most_notices),
            notices.total(db, REFUSED),
        )
        rows = db.rows("select day, tool, verdict, rule, reason, revised, total from counts where total > 0")
    result.by_day = {day: Counts() for day in sorted({*result.cases_by_day, *(row[0] for row in rows)})}
    result.by_tool = {tool: Counts() for tool in sorted({row[1] for row in rows})}
    for day, tool, verdict, rule, reason, revised, total in rows:
        flagged, unchecked = verdict == Verdict.CONTRADICTED, verdict == Verdict.UNCHECKED
        withheld = flagged and rule in RULES
        for counts in (result.total, result.by_day[day], result.by_tool[tool]):
            counts.claims += 0 if revised else total
            counts.shown += total if flagged and not withheld else 0
            counts.withheld += total if withheld else 0
            counts.unchecked += total if unchecked else 0
        if withheld:
            result.withheld_by_rule[rule] += total
        if unchecked:
            result.unchecked_by_cause[tool, reason] += total
    return result


def _answers(store: Store) -> dict[str, Answers]:
    rows = store.db.rows("select account, standing, total from answers where total > 0")
    totals = {(account, standing): total for account, standing, total in rows}
    standings = (Reply.UPHOLD, Reply.DISMISS, flags.UNANSWERED)
    return {
        account: Answers(*(totals.get((account, standing), 0) for standing in standings))
        for account in sorted({SHARED, *store.record.tallies, *(row[0] for row in rows)})
    }


def _backlog(store: Store) -> Backlog:
    marks = (mark for what in (BEHIND, TORN) for mark in store.journals.glob(f"*.{what}"))
    lost_at = notices.last_given(store.db, notices.LOST)
    lately = lost_at if lost_at and lost_at > time.time() - _LOSS_LASTS else None
    return Backlog(bool(store.folder) and any(marks), lately, *outbox.overdue(store.db))


def receipt_of(store: Store, case_id: str) -> dict[str, Any] | None:
    with store.db.reading():
        row = store.db.row("select receipt from cases where id = ? and receipt != ''", case_id)
    return json.loads(row[0]) if row else None


def flags_after(store: Store, seq: int, limit: int, *, only_open: bool = False) -> list[StoredFlag]:
    """The oldest first. An open flag is one with no answer."""
    where = f"f.seq > ? and {_OPEN}" if only_open else "f.seq > ?"
    with store.db.reading():
        return flags.select(store.db, f"{where} order by f.seq limit ?", seq, limit)


def flags_of_case(store: Store, case_id: str) -> list[StoredFlag] | None:
    """None if the store has no such case."""
    with store.db.reading():
        known = cases.find(store.db, case_id)
        return flags.select(store.db, "f.case_id = ? order by f.seq", case_id) if known else None


def causes(
    store: Store,
    limit: int,
    *,
    before: int = _END,
    only_open: bool = False,
    shown: bool | None = None,
) -> list[list[StoredFlag]]:
    """The newest causes that have such a flag, each as all its flags in order.

    A cause is as new as its first such flag, so that a list with little in it costs only one pass over the
    table. `before` is that flag's `seq`, for the last page's last cause.
    """
    tests = [_OPEN if only_open else "true"]
    if shown is not None:
        tests.append(f"f.shown = {shown:d}")
    test = " and ".join(tests)
    earlier = (
        f"select 1 from flags g where g.cause = f.cause and g.seq < f.seq and {test.replace('f.', 'g.')}"
    )
    page = f"select cause from flags f where f.seq < ? and {test} and not exists ({earlier})"
    with store.db.reading():
        found = store.db.rows(f"{page} order by f.seq desc limit ?", before, limit)
        return [flags.select(store.db, "f.cause = ? order by f.seq", cause) for (cause,) in found]


def flag_of(store: Store, logged: LogEntry) -> StoredFlag | None:
    """The flag that a line of the filter log is, if it is one."""
    judgement = logged.entry.judgement
    if judgement.verdict is not Verdict.CONTRADICTED:
        return None
    with store.db.reading():
        return next(iter(flags.select(store.db, "f.id = ?", flags.flag_id(logged.case, judgement.n))), None)


def last_judged(store: Store) -> float | None:
    """When the judgement that was stored last was made."""
    with store.db.reading():
        row = store.db.row("select body from judgements order by seq desc limit 1")
    return read_entries(row[0])[-1].at if row else None


def last_notices(store: Store, keys: Sequence[str], limit: int) -> list[StoredNotice]:
    """The newest first, each time that one was given."""
    rows = []
    with store.db.reading():
        for key in keys:
            newest = (
                "select at, message, subject, body from notices where message = ? order by seq desc limit ?"
            )
            rows += store.db.rows(newest, key, limit)
    rows.sort(reverse=True)
    return [StoredNotice(at, key, subject, json.loads(body)) for at, key, subject, body in rows[:limit]]


def revision(store: Store) -> str:
    """It changes when any process writes to the database, and costs almost nothing to ask for."""
    with store.db.reading():
        return store.db.revision()


def filter_log(store: Store, limit: int, *, before: int = _END) -> list[LogEntry]:
    """The judgements that a rule hid, newest first. `before` is the `seq` of the last page's last entry.

    Entries stored together share a `seq` and a page, so a page may be longer than `limit`.
    """
    found: list[LogEntry] = []
    with store.db.reading():
        page = (
            "select seq, case_id, body from judgements where hidden > 0 and seq < ? order by seq desc limit ?"
        )
        for seq, case_id, body in store.db.rows(page, before, limit):
            hidden = [entry for entry in read_entries(body) if not entry.judgement.shown]
            found += (LogEntry(seq, case_id, entry) for entry in reversed(hidden))
            if len(found) >= limit:
                break
    return found
