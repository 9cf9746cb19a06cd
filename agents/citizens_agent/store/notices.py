"""Notices to the owner, and the checks that are broken. Each function needs a transaction."""

import json
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from citizens_agent.store import outbox
from citizens_agent.store.database import Database

LOST = "cli.watch.lost"  # something that was recorded could be saved nowhere

Sent: TypeAlias = tuple[Sequence[str], str, str]  # the channels that a notice is for, its id, and its message


class StoredNotice(NamedTuple):
    at: float
    key: str
    subject: str
    values: dict[str, Any]


class BrokenCheck(NamedTuple):
    name: str
    reason: str
    since: float


def add(
    db: Database,
    key: str,
    values: Mapping[str, object],
    subject: str = "",
    at: float | None = None,
    sent: Sent | None = None,
) -> None:
    at = time.time() if at is None else at
    if db.row("select 1 from notices where message = ? and subject = ? and at = ?", key, subject, at):
        return
    db.run(
        "insert into notices (at, message, subject, body) values (?, ?, ?, ?)",
        *(at, key, subject, json.dumps(dict(values), default=str)),
    )
    if sent:
        channels, message_id, message = sent
        outbox.add(db, channels, message_id, at, message)


def was_given(db: Database, key: str, subject: str, since: float) -> bool:
    given = "select 1 from notices where message = ? and subject = ? and at > ? limit 1"
    return bool(db.row(given, key, subject, since))


def latest(db: Database, limit: int) -> list[StoredNotice]:
    """The newest first, and each only once, so that one that repeats cannot bury the others."""
    last = "select max(seq) from notices group by message, subject"
    rows = db.rows(
        f"select at, message, subject, body from notices where seq in ({last}) order by seq desc limit ?",
        limit,
    )
    return [StoredNotice(at, message, subject, json.loads(body)) for at, message, subject, body in rows]


def total(db: Database, key: str) -> int:
    return int(db.row("select count(*) from notices where message = ?", key)[0])


def last_given(db: Database, key: str) -> float | None:
    at: float | None = db.row("select max(at) from notices where message = ?", key)[0]
    return at


def set_broken(db: Database, check: str, reason: str | None) -> None:
    """A new reason replaces the old one, and the time at which it broke stays."""
    if not reason:
        db.run("delete from broken_checks where name = ?", check)
        return
    db.run(
        "insert into broken_checks values (?, ?, ?)"
        " on conflict (name) do update set reason = excluded.reason",
        *(check, reason, time.time()),
    )


def broken_checks(db: Database) -> list[BrokenCheck]:
    return [
        BrokenCheck(*row) for row in db.rows("select name, reason, since from broken_checks order by name")
    ]
