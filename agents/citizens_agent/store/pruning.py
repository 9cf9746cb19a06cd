"""Deleting old cases. The budget and the counts are sums of their own, so neither changes."""

import time
from pathlib import Path
from typing import NamedTuple

from citizens_agent.store.location import route_path
from citizens_agent.store.store import Store

_BATCH = 200  # cases in one transaction


class Pruned(NamedTuple):
    cases: int
    flags: int


def prunable(store: Store, before: float) -> Pruned:
    with store.db.reading():
        (cases,) = store.db.row("select count(*) from cases where ended < ?", before)
        (flags,) = store.db.row(
            "select count(*) from flags f join cases c on c.id = f.case_id where c.ended < ?", before
        )
    return Pruned(cases, flags)


def prune(store: Store, before: float) -> Pruned:
    """The cases that ended before that time, with their flags and routes; and the notices as old."""
    db, cases, flags = store.db, 0, 0
    while True:
        began = time.monotonic()
        with db.writing():
            old = db.rows("select id, folder from cases where ended < ? limit ?", before, _BATCH)
            if not old:
                db.run("delete from notices where at < ?", before)
                db.run("delete from outbox where created < ? and id not in (select id from flags)", before)
                return Pruned(cases, flags)
            for case_id, folder in old:
                route_path(store.folder or Path(folder), Path(case_id).name).unlink(missing_ok=True)
            ids, among = [case_id for case_id, _ in old], f"in ({', '.join('?' * len(old))})"
            flags += db.run(f"delete from flags where case_id {among}", *ids).rowcount
            for table in ("judgements", "events", "scratch", "causes"):
                db.run(f"delete from {table} where case_id {among}", *ids)
            cases += db.run(f"delete from cases where id {among}", *ids).rowcount
        if len(old) == _BATCH:
            time.sleep(time.monotonic() - began)  # SQLite keeps no queue, so leave running watches a gap
