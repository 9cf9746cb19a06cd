"""The owner's record in the database. Its rules are in `hotz/owner_record.py`."""

import json
from functools import lru_cache

from citizens_agent.hotz.budget import Settings, Tally
from citizens_agent.hotz.critic import Opening
from citizens_agent.hotz.events import Act
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.store.database import Database
from citizens_agent.store.encoding import encode
from citizens_agent.support.problem import Problem

_BUDGETS = ("shared", "per-check", "shared, lenient", "per-check, lenient")  # of the case that opened last


def read(db: Database) -> OwnerRecord:
    rows = db.rows("select account, raised, upheld from tallies where raised > 0 order by account")
    meta = dict(db.rows("select name, value from meta where name in ('owner', 'budget', 'dismissed')"))
    budget = meta.get("budget", "")
    try:
        return OwnerRecord(
            *_switches(meta.get("owner", "")),
            tallies={account: Tally(raised, upheld) for account, raised, upheld in rows},
            per_check=budget.startswith("per-check"),
            lenient=budget.endswith("lenient"),
            dismissed=_evidence(meta.get("dismissed", "[]")),
            graces=dict(db.rows("select name, seconds from graces")),
        )
    except (ValueError, TypeError, KeyError):
        raise Problem("store-damaged", file=db.name, detail="meta") from None


@lru_cache(4)
def _switches(line: str) -> tuple[Settings, frozenset[str], bool]:
    if not line:
        return Settings(), frozenset(), False
    owner = json.loads(line)
    return Settings(**owner["settings"]), frozenset(owner["rules_off"]), owner["stopped"]


@lru_cache(4)
def _evidence(line: str) -> frozenset[str]:
    return frozenset(json.loads(line))


def act(db: Database, act: Act) -> None:
    record = read(db).after(act)
    settings = {name: getattr(record.settings, name) for name in Settings.__match_args__}
    db.set("owner", encode({"settings": settings, "rules_off": record.rules_off, "stopped": record.stopped}))


def note_budget(db: Database, opening: Opening) -> None:
    if db.get("budget") != (budget := _BUDGETS[opening.per_check + 2 * opening.lenient]):
        db.set("budget", budget)


def lengthen_grace(db: Database, check: str, seconds: float) -> None:
    db.run(
        "insert into graces values (?, ?) on conflict (name) do update set seconds = excluded.seconds"
        " where graces.seconds < excluded.seconds",
        *(check, seconds),
    )
