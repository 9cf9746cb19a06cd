"""Notices to the owner, and the checks that are broken. Each function needs a transaction."""

import json
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from citizens_agent.store.database import Database


class StoredNotice(NamedTuple):
    at: float
    key: str
    subject: str
    values: dict[str, Any]


class BrokenCheck(NamedTuple):
    name: str
    reason: str
    since: float


def add(db: Database, key: str, values: Mapping[str, object], subject: str = "", every: float = 0) -> bool:
    now = time.time()
    told = "select 1 from notices where message = ? and subject = ? and at > ? limit 1"
    if every and db.row(told, key, subject, now - every):
        return False
    db.run(
        "insert into notices (at, message, subject, body) values (?, ?, ?, ?)",
        *(now, key, subject, json.dumps(dict(values), default=str)),
    )
    return True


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


def set_broken(db: Database, check: str, reason: str | None) -> bool:
    """Whether it broke or recovered just now. A new reason replaces the old one, and is no news."""
    if not reason:
        return bool(db.run("delete from broken_checks where name = ?", check).rowcount)
    if db.run("update broken_checks set reason = ? where name = ?", reason, check).rowcount:
        return False
    db.run("insert into broken_checks values (?, ?, ?)", check, reason, time.time())
    return True


def broken_checks(db: Database) -> list[BrokenCheck]:
    return [
        BrokenCheck(*row) for row in db.rows("select name, reason, since from broken_checks order by name")
    ]
