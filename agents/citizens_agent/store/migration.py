"""What a folder holds from before its database: a store in SQLite, or the files of release 1.0.

Those are `budget.json`, the routes, and a journal for each case that was killed. No route changes, and
`budget.json` stays as it is. A case that the database has is skipped, and the last transaction marks the work
done, so a migration may be killed, or run by several processes at once.
"""

from calendar import timegm
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from time import strptime

from citizens_agent.hotz.budget import NO_FLAGS, SHARED
from citizens_agent.hotz.critic import Critic
from citizens_agent.hotz.events import Stop, SwitchRule
from citizens_agent.route.model import Route
from citizens_agent.store import cases, flags, location, notices, record, routes
from citizens_agent.store.database import WAIT, Database
from citizens_agent.store.home import Home
from citizens_agent.store.location import JOURNALS, OLD_BUDGET, ROUTES
from citizens_agent.store.locks import try_lock
from citizens_agent.support.files import os_problem
from citizens_agent.support.problem import Problem

_BATCH = 200  # routes in one transaction


def see_to_folder(home: Home) -> bool:
    """Whether this process found routes but no record, and began a new one."""
    db, folder, was_lost = home.db, home.local_folder, False
    if db.is_local:
        with db.reading():
            done = bool(db.get("migrated"))
    else:
        done = home.is_known
    if not done:
        with db.within(WAIT):
            if not db.is_local and (folder / location.DATABASE).exists():
                _carry_switches(folder, db)
            else:
                had_budget = _has_unread_budget(folder)
                was_lost = _migrate(db, folder) and db.is_local and not had_budget
        if not db.is_local:
            location.leave_mark(folder / location.URL_NOTE)
            (folder / location.URL_NOTE).write_text(f"{db.name}\n", "utf-8")
    if _has_unread_budget(folder):
        location.leave_mark(folder / location.OLD_BUDGET_READ)
    return was_lost


def _has_unread_budget(folder: Path) -> bool:
    return (folder / OLD_BUDGET).exists() and not (folder / location.OLD_BUDGET_READ).exists()


def _carry_switches(folder: Path, db: Database) -> None:
    """What the owner switched off in SQLite stays off in PostgreSQL."""
    old = Home(folder, None, create=True).db
    with closing(old), old.reading():
        was = record.read(old)
    with db.writing():
        for rule in sorted(was.rules_off):
            record.act(db, SwitchRule(rule, on=False))
        if was.stopped:
            record.act(db, Stop())


def _migrate(db: Database, folder: Path) -> bool:
    """Whether this process took in any routes."""
    paths = sorted((folder / ROUTES).glob("*.json"))
    not_read = _has_unread_budget(folder)
    if not paths and not not_read:
        with db.writing():
            db.set("migrated", "yes")
        return False
    from citizens_agent.route.reader import read_route  # with pydantic, which a new folder does not need
    from citizens_agent.route.replay import replay
    from citizens_agent.store.old_formats import read_budget

    stopped, tallies = read_budget(folder / OLD_BUDGET) if not_read else (False, {})
    for start in range(0, len(paths), _BATCH):
        with db.reading():
            if db.get("migrated") and db.is_local:
                return False  # by another process, and the routes from here on may be new ones
            wanted = [path for path in paths[start : start + _BATCH] if not cases.find(db, path.stem)]
        found = []
        for path in wanted:
            with suppress(Problem):  # a damaged route keeps its last count, below
                route = read_route(path)
                found.append((path, route, replay(route)))
        with db.writing():
            for path, route, critic in found:
                # One that budget.json does not list is from before the budget was started afresh.
                counted = path.stem in tallies or (folder / JOURNALS / f"{path.stem}.jsonl").exists()
                _add(db, folder, path, route, critic, counted=counted)
    with db.writing():
        # Named after a case, so that each folder that joins a PostgreSQL store is counted once.
        mark = f"migrated:{min(tallies, default='')}:{stopped}"
        if not db.get(mark):
            gone = (tally for name, tally in tallies.items() if not cases.find(db, name))
            flags.add_to_tallies(db, {SHARED: sum(gone, NO_FLAGS)})
            if stopped:
                record.act(db, Stop())
            notices.add(db, "store.notice.migrated", {"count": len(paths), "folder": folder})
            db.set(mark, "yes")
        flags.note_dismissals(db)
        db.set("migrated", "yes")
    for pattern in (".*.tmp", f"{ROUTES}/.*.tmp"):  # left by kills
        for stray in folder.glob(pattern):
            stray.unlink(missing_ok=True)
    return bool(paths)


def recover_old_journals(home: Home, paths: Iterable[Path]) -> Iterator[Path | Problem]:
    for path in paths:
        lock_path = path.with_suffix(".lock")
        try:
            if not (lock := try_lock(lock_path)):
                continue
            with lock:
                saved = _recover(home, path) if path.exists() else None
                path.unlink(missing_ok=True)
            lock_path.unlink(missing_ok=True)
            if saved:
                yield saved
        except Problem as problem:
            yield problem
        except OSError as error:
            yield os_problem(error, path, "cannot-read")


def _recover(home: Home, journal: Path) -> Path | None:
    from citizens_agent.route.replay import replay
    from citizens_agent.store.old_formats import read_journal

    if (route := read_journal(journal)) is None:
        return None
    critic = replay(route)
    for event in routes.ending(critic):
        route = replace(route, events=(*route.events, event))
        critic.feed(event)
    path = home.route_path(journal.stem)
    data = routes.route_bytes(route.checks, route.opening, route.events, critic)
    with home.db.writing():
        if not path.exists():
            routes.save(data, home.draft, path)
        _add(home.db, home.local_folder, path, route, critic, counted=True)
    return path


def _add(db: Database, folder: Path, path: Path, route: Route, critic: Critic, *, counted: bool) -> None:
    name = path.stem
    if cases.find(db, name):
        return
    try:
        opened: float = timegm(strptime(name[:15], "%Y%m%d-%H%M%S"))
    except ValueError:  # a route that somebody put there
        opened = path.stat().st_mtime
    row = cases.insert(db, name, opened, "")
    cases.add_judgements(db, name, row, 0, cases.entries(opened, route.events, critic))
    cases.end(db, name, critic, folder, opened + critic.now, counted=counted)
