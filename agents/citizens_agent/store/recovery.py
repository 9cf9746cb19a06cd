"""Ending the cases of processes that died.

On this machine a journal's free lock shows at once that its process is dead, and the journal has all that it
recorded. Other machines see only a lease run out. That process may come back, so its case lapses: it has a
route and its flags count, but it keeps its events, and goes on if the process records another.
"""

import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from citizens_agent.route.replay import replay
from citizens_agent.store import cases, notices, routes, writes
from citizens_agent.store.database import Database
from citizens_agent.store.encoding import encode, read_heading
from citizens_agent.store.home import Home
from citizens_agent.store.journal import BEHIND, PREFIX, TORN, Journal, entries
from citizens_agent.store.location import JOURNALS
from citizens_agent.store.locks import try_lock
from citizens_agent.store.migration import recover_old_journals
from citizens_agent.support.files import os_problem
from citizens_agent.support.problem import Problem

_TIME_TO_RECOVER = 10 * cases.LEASE
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError)


def recover(home: Home, own_journal: str) -> list[Path | Problem]:
    outcomes: list[Path | Problem] = []
    alive = {own_journal} - {""}
    for lock in sorted(home.journals.glob(f"{PREFIX}*.lock")):
        try:
            if lock.stem not in alive and not _take_in(home.db, lock, outcomes):
                alive.add(lock.stem)
        except OSError as error:
            outcomes.append(os_problem(error, lock, "cannot-read"))
    with home.db.reading():
        expired = home.db.rows(
            "select id, holder from cases where state = 'open' and expires < ?", time.time()
        )
        unrouted = home.db.rows(
            "select distinct f.case_id from flags f join cases c on c.id = f.case_id"
            " where f.unrouted = 1 and c.state != 'open'"
        )
    if orphans := sorted(case_id for case_id, holder in expired if holder not in alive):
        outcomes += _end_all(home, orphans)
    for (case_id,) in unrouted:
        if home.route_path(case_id).exists():
            with home.db.writing():
                home.route_answers(case_id)
    if home.draft.exists():
        with home.db.writing():
            home.draft.unlink(missing_ok=True)
    if old := sorted((home.local_folder / JOURNALS).glob("[0-9]*.jsonl")):
        outcomes += recover_old_journals(home, old)
    return outcomes


def _take_in(db: Database, path: Path, outcomes: list[Path | Problem]) -> bool:
    """Move a dead process's journal into the database. False if the process is alive."""
    if not (lock := try_lock(path)):
        return False
    journal = Journal(path.parent, path.stem, lock)
    try:
        parts = sorted(journal.files("jsonl"), key=lambda part: (len(part.name), part.name))
        by_case, damaged = _read(parts, outcomes)
        made = by_case.pop("", [])
        with db.writing():
            for case_id, its_entries in by_case.items():
                try:
                    _add(db, case_id, its_entries, journal.name)
                except _DAMAGE:
                    damaged = parts
                    outcomes.append(Problem("case-damaged", file=str(parts[0]), case=case_id))
            for entry in made:
                with suppress(*_DAMAGE):
                    writes.make(db, entry["write"])
            if journal.mark_path(TORN).exists() and not notices.was_given(db, notices.LOST, journal.name, 0):
                notices.add(db, notices.LOST, {}, journal.name)
                outcomes.append(Problem("journal-lost", file=str(journal.folder)))
            db.run("update cases set expires = 0 where state = 'open' and holder = ?", journal.name)
        for file in (*parts, *journal.files("tmp")):
            if file in damaged:
                file.rename(file.with_suffix(".damaged"))
            else:
                file.unlink()
        journal.unmark(BEHIND)
        journal.unmark(TORN)
        journal.finish()
    except Problem:
        journal.mark(BEHIND)
        raise
    finally:
        journal.close()
    return True


def _read(parts: list[Path], outcomes: list[Path | Problem]) -> tuple[dict[str, list[Any]], list[Path]]:
    """The lines of each case, with the small writes under no name; and the parts that are damaged."""
    by_case, damaged = defaultdict(list), []
    for part in parts:
        try:
            for entry in entries(part):
                by_case[entry.get("case", "")].append(entry)
        except Problem as problem:
            damaged.append(part)
            outcomes.append(problem)
    return by_case, damaged


def _add(db: Database, case_id: str, journaled: list[dict[str, Any]], holder: str) -> None:
    row = cases.find(db, case_id)
    first = next((entry for entry in journaled if "heading" in entry), {})
    if row is None:
        if "heading" not in first or not case_id.replace("-", "").isalnum():
            return  # it was pruned
        opened, heading, channels = (
            float(first["opened"]),
            encode(first["heading"]),
            first.get("channels", ()),
        )
        row = cases.insert(db, case_id, opened, heading, holder, channels=channels)
    elif row.state == "lapsed":
        cases.reopen(db, case_id, holder)
    elif row.state != "open":
        return
    elif first.get("left"):  # by a process that may be alive
        db.run("update cases set holder = ? where id = ?", holder, case_id)
    labels = {name: value for entry in journaled for name, value in entry.get("labels", {}).items()}
    cases.add_labels(db, case_id, row, labels)
    events = {entry["place"]: entry["event"] for entry in journaled if "event" in entry}
    lines: list[str] = []
    while (event := events.get(row.events + len(lines))) is not None:
        lines.append(encode(event))
    cases.add_events(db, case_id, row, row.events, lines)


def _end_all(home: Home, case_ids: list[str]) -> list[Path | Problem]:
    """Under a journal of its own. If anything fails that is left behind, and so is recovered in turn."""
    outcomes: list[Path | Problem] = []
    journal = Journal.start(home.journals)
    try:
        for case_id in case_ids:
            try:
                if path := _end(home, case_id, journal):
                    outcomes.append(path)
            except Problem as problem:
                outcomes.append(problem)
                if home.db.away:
                    break
        if any(isinstance(outcome, Problem) for outcome in outcomes):
            journal.mark(BEHIND)
        else:
            journal.finish()
    finally:
        journal.close()
    return outcomes


def _end(home: Home, case_id: str, journal: Journal) -> Path | None:
    """Its route, if it was cut short. The long steps run outside any transaction, so others go on."""
    db, now = home.db, time.time()
    with db.writing():
        found = db.row("select expires from cases where id = ? and state = 'open'", case_id)
        if not (row := cases.find(db, case_id)) or not found or found[0] >= now:
            return None
        may_return = found[0] > 0 and not row.shared
        db.run(
            "update cases set holder = ?, expires = ?, join_key = '', shared = 0 where id = ?",
            *(journal.name, now + _TIME_TO_RECOVER, case_id),
        )
    try:
        with db.reading():
            events = cases.events(db, case_id)
        route = read_heading(row.heading)
        critic = replay(replace(route, events=tuple(events)))
        was_cut_short = not critic.ended
        for event in routes.ending(critic):
            events.append(event)
            critic.feed(event)
    except _DAMAGE:
        with db.writing():
            db.run("update cases set state = 'damaged' where id = ?", case_id)
        raise Problem("case-damaged", file=home.db.name, case=case_id) from None
    path, draft = home.route_path(case_id), journal.draft(case_id)
    entries = cases.entries(row.opened, events, critic)
    with routes.drafted(routes.route_bytes(route.checks, route.opening, events, critic), draft), db.writing():
        if not (row := cases.find(db, case_id)) or row.holder != journal.name:
            return None  # its process came back
        draft.replace(path)
        cases.add_judgements(db, case_id, row, row.judgements, entries[row.judgements :])
        if may_return:
            cases.lapse(db, case_id, critic, home.local_folder)
        else:
            cases.end(db, case_id, critic, home.local_folder, now)
        home.route_answers(case_id)
    return path if was_cut_short else None
