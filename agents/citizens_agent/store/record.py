"""The owner's record in the database. Its rules are in `hotz/owner_record.py`."""

import json
from dataclasses import replace

from citizens_agent.hotz.budget import Settings, Tally
from citizens_agent.hotz.critic import Opening
from citizens_agent.hotz.events import Act
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.store.database import Database
from citizens_agent.store.encoding import encode
from citizens_agent.support.problem import Problem


def read(db: Database) -> OwnerRecord:
    rows = db.rows("select account, raised, upheld from tallies where raised > 0 order by account")
    record = OwnerRecord(tallies={account: Tally(raised, upheld) for account, raised, upheld in rows})
    if not (line := db.get("owner")):
        return record
    try:
        owner = json.loads(line)
        settings, rules_off = Settings(**owner["settings"]), frozenset(owner["rules_off"])
        return replace(record, settings=settings, rules_off=rules_off, stopped=owner["stopped"])
    except (ValueError, TypeError, KeyError):
        raise Problem("store-damaged", file=db.name, detail="meta.owner") from None


def act(db: Database, act: Act) -> None:
    record = read(db).after(act)
    settings = {name: getattr(record.settings, name) for name in Settings.__match_args__}
    db.set("owner", encode({"settings": settings, "rules_off": record.rules_off, "stopped": record.stopped}))


def is_per_check(db: Database) -> bool:
    """Whether the last case that was opened had a budget for each check."""
    return db.get("budget") == "per-check"


def note_budget(db: Database, opening: Opening) -> None:
    if is_per_check(db) != opening.per_check:
        db.set("budget", "per-check" if opening.per_check else "shared")


def lengthen_grace(db: Database, check: str, seconds: float) -> None:
    db.run(
        "insert into graces values (?, ?) on conflict (name) do update set seconds = excluded.seconds"
        " where graces.seconds < excluded.seconds",
        *(check, seconds),
    )
