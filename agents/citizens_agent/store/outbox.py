"""The flags and notices that are to be sent, and whether they were. Each function needs a transaction.

A channel is `on_flag`, or one address of `notify`. The process that raised a message tries to deliver it, and
holds a lease on it meanwhile. Once that has run out, any process with the same channel takes it over.
"""

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from citizens_agent.store.database import Database

ON_FLAG = "on_flag"  # it gets every flag that is shown; the others get one for each cause, and the notices
LEASE = 6  # seconds

_NOTICE_LIFE = 86400  # seconds, after which a notice is no longer news
_WAITING = "state = 'waiting' and (notice = '' or created > ?)"


class Waiting(NamedTuple):
    id: str
    notice: str  # as JSON, or empty for a flag
    created: float


def add(db: Database, channels: Iterable[str], message_id: str, created: float, notice: str = "") -> None:
    db.run_many(
        "insert into outbox (channel, id, notice, created, due, state) values (?, ?, ?, ?, ?, 'waiting')"
        " on conflict (id, channel) do nothing",
        [(channel, message_id, notice, created, created + LEASE) for channel in channels],
    )


def mark_delivered(db: Database, channel: str, message_id: str) -> None:
    """The database may hear of the delivery before it hears of the flag."""
    db.run(
        "insert into outbox (channel, id, created, due, state) values (?, ?, ?, 0, 'delivered')"
        " on conflict (id, channel) do update set state = 'delivered', notice = ''",
        *(channel, message_id, time.time()),
    )


def mark_failed(db: Database, channel: str, message_id: str) -> None:
    db.run("update outbox set failed = 1 where id = ? and channel = ?", message_id, channel)


def drop(db: Database, flag_id: str) -> None:
    """A flag that is answered or taken back needs no delivery."""
    db.run("update outbox set state = 'dropped' where id = ? and state = 'waiting'", flag_id)


def hold(db: Database, channel: str, ids: Sequence[str], seconds: float = LEASE) -> None:
    """Renew the lease on these, or with no seconds give it up."""
    rows = [(time.time() + seconds, message_id, channel) for message_id in ids]
    db.run_many("update outbox set due = ? where id = ? and channel = ?", rows)


def closed(db: Database, channel: str, ids: Sequence[str]) -> list[str]:
    """Those of these that another process has delivered, or that were dropped."""
    among = f"id in ({', '.join('?' * len(ids))})"
    rows = db.rows(
        f"select id from outbox where {among} and channel = ? and state != 'waiting'", *ids, channel
    )
    return [message_id for (message_id,) in rows]


def abandoned(db: Database, channel: str, limit: int) -> list[Waiting]:
    """The oldest messages on which no process has a lease."""
    now = time.time()
    rows = db.rows(
        f"select id, notice, created from outbox where channel = ? and due <= ? and {_WAITING}"
        " order by created limit ?",
        *(channel, now, now - _NOTICE_LIFE, limit),
    )
    return [Waiting(*row) for row in rows]


def overdue(db: Database) -> tuple[int, int]:
    """How many flags, and how many notices, should have arrived by now and have not."""
    now = time.time()
    rows = db.rows(
        f"select notice = '', count(distinct id) from outbox where {_WAITING}"
        " and (failed = 1 or created < ?) group by 1",
        *(now - _NOTICE_LIFE, now - LEASE),
    )
    totals = {bool(is_flag): total for is_flag, total in rows}
    return totals.get(True, 0), totals.get(False, 0)
