"""The rows of a case, and the counts that follow from them. Each function needs a transaction."""

import json
import os
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from citizens_agent.hotz.critic import Critic
from citizens_agent.hotz.events import Event, Statement
from citizens_agent.hotz.judge import Verdict
from citizens_agent.store import flags
from citizens_agent.store.database import Database
from citizens_agent.store.encoding import Entry, encode, entries_line, read_entries, read_events

LEASE = 60  # seconds that a case outlives the last sign of its process, as other machines see it
STATEMENTS_ROW = "(statements)"  # counted apart, so that a tool's claims are its calls

_LONGEST_REASON = 120
_ROW = 100  # the most judgements in one


class Row(NamedTuple):
    state: str
    holder: str
    shared: int
    opened: float
    heading: str
    labels: str
    events: int
    judgements: int
    channels: str


def new_id(now: float) -> str:
    """Ids sort by time, and no two processes choose the same."""
    return f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime(now))}-{int(now % 1 * 1e6):06}-{os.urandom(6).hex()}"


def day(at: float) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(at))


def find(db: Database, case_id: str) -> Row | None:
    row = db.row(f"select {', '.join(Row._fields)} from cases where id = ?", case_id)
    return Row(*row) if row else None


def insert(
    db: Database,
    case_id: str,
    opened: float,
    heading: str,
    holder: str = "",
    key: str = "",
    channels: Sequence[str] = (),
) -> Row:
    db.run(
        "insert into cases (id, join_key, state, holder, expires, opened, heading, channels)"
        " values (?, ?, 'open', ?, ?, ?, ?, ?)",
        *(case_id, key, holder, time.time() + LEASE, opened, heading, encode(channels)),
    )
    db.run(
        "insert into days values (?, 1) on conflict (day) do update set cases = days.cases + 1", day(opened)
    )
    return Row("open", holder, 0, opened, heading, "{}", 0, 0, encode(channels))


def reopen(db: Database, case_id: str, holder: str) -> None:
    """Its lease ran out, but its process had only been paused or cut off."""
    db.run(
        "update cases set state = 'open', ended = null, holder = ?, expires = ? where id = ?",
        *(holder, time.time() + LEASE, case_id),
    )
    flags.unsettle(db, case_id)


def let_go(db: Database, case_id: str) -> None:
    db.run(
        "update cases set holder = '', expires = ? where id = ? and state = 'open' and shared = 1",
        *(time.time() + LEASE, case_id),
    )


def add_labels(db: Database, case_id: str, row: Row, labels: Mapping[str, object]) -> None:
    if labels:
        db.run(
            "update cases set labels = ? where id = ?", encode({**json.loads(row.labels), **labels}), case_id
        )


def keep_receipt(db: Database, case_id: str, receipt: object) -> None:
    db.run("update cases set receipt = ? where id = ?", encode(receipt), case_id)


def add_events(db: Database, case_id: str, row: Row, start: int, lines: Sequence[str]) -> None:
    """`lines` are its events from number `start` on. Those that are stored already are skipped."""
    if new := lines[max(row.events - start, 0) :]:
        first = start + len(lines) - len(new)
        db.run("insert into events values (?, ?, ?)", case_id, first, "\n".join(new))
        db.run("update cases set events = ? where id = ?", first + len(new), case_id)


def events(db: Database, case_id: str, start: int = 0) -> list[Event]:
    rows = db.rows("select lines from events where case_id = ? and start >= ? order by start", case_id, start)
    return [event for (lines,) in rows for event in read_events(lines)]


def add_judgements(db: Database, case_id: str, row: Row, start: int, new: Sequence[Entry]) -> None:
    """They replace any from number `start` on, such as those of a recovery that came too soon."""
    if row.judgements > start:
        later = "from judgements where case_id = ? and start >= ?"
        old = db.rows(f"select body {later}", case_id, start)
        _count(db, [entry for (body,) in old for entry in read_entries(body)], -1)
        db.run(f"delete {later}", case_id, start)
    elif not new:
        return
    parts = {start + i: new[i : i + _ROW] for i in range(0, len(new), _ROW)}
    rows = [
        (case_id, first, entries_line(part), sum(not entry.judgement.shown for entry in part))
        for first, part in parts.items()
    ]
    db.run_many("insert into judgements (case_id, start, body, hidden) values (?, ?, ?, ?)", rows)
    db.run("update cases set judgements = ? where id = ?", start + len(new), case_id)
    _count(db, new, 1)
    for entry in new:
        if entry.judgement.verdict is Verdict.CONTRADICTED:
            flags.add(db, case_id, entry, json.loads(row.channels))


def entries(opened: float, events: Sequence[Event], critic: Critic) -> list[Entry]:
    """The judgements of a case that is replayed from its events."""
    statements = {event.n: event for event in events if isinstance(event, Statement)}
    return [Entry(opened + j.at, j, statements.get(j.n)) for j in critic.judgements]


def end(db: Database, case_id: str, critic: Critic, folder: Path, at: float, *, counted: bool = True) -> None:
    """Its route is saved, so its events can go."""
    flags.settle(db, case_id, critic, counted=counted)
    db.run(
        "update cases set state = 'ended', ended = ?, folder = ?, heading = '' where id = ?",
        *(at, str(folder), case_id),
    )
    for table in ("events", "scratch", "causes"):
        db.run(f"delete from {table} where case_id = ?", case_id)


def lapse(db: Database, case_id: str, critic: Critic, folder: Path) -> None:
    """As `end`, but its process may yet come back."""
    flags.settle(db, case_id, critic)
    db.run(
        "update cases set state = 'lapsed', ended = ?, folder = ? where id = ?",
        *(time.time(), str(folder), case_id),
    )


def _count(db: Database, entries: Sequence[Entry], sign: int) -> None:
    totals = Counter(
        (
            at // 86400,
            STATEMENTS_ROW if said else j.tool,
            j.verdict,
            j.rule,
            j.reason[:_LONGEST_REASON],
            j.revised,
        )
        for at, j, said in entries
    )
    db.run_many(
        "insert into counts values (?, ?, ?, ?, ?, ?, ?)"
        " on conflict (day, tool, verdict, rule, reason, revised) do update"
        " set total = counts.total + excluded.total",
        [
            (day(days * 86400), tool, str(verdict), rule, reason, int(revised), sign * total)
            for (days, tool, verdict, rule, reason, revised), total in totals.items()
        ],
    )
