"""The store as a watch, a hook or a command uses it."""

import os
import threading
import time
import zlib
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self
from weakref import WeakSet

from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.critic import Opening
from citizens_agent.hotz.events import Act, Answer, Reply, Resume, Stop
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.store import cases, flags, location, notices, record, routes
from citizens_agent.store.buffer import Buffer
from citizens_agent.store.database import Database, PostgreSQL, SQLite
from citizens_agent.store.encoding import heading_line, read_heading
from citizens_agent.store.flags import StoredFlag
from citizens_agent.store.stored_case import Heading, StoredCase
from citizens_agent.support.files import os_problem
from citizens_agent.support.problem import Problem, excerpt

_stores: "WeakSet[Store]" = WeakSet()
_forking: list["Store"] = []
_fork_lock = threading.Lock()


class Store:
    """Safe for threads and across a fork. Whatever touches the database may block, and raise `Problem`.

    With a `url`, the folder holds only routes and journals, and a command can do without one.
    """

    def __init__(self, folder: Path | None, url: str | None = None, *, create: bool = True) -> None:
        self.folder = folder and folder.absolute()
        self.record = OwnerRecord()  # as last read
        self.record_was_lost = False  # this process found routes, but no record, and began a new one
        self._stop_unsaved = False
        self._answered: dict[str, list[StoredFlag]] = {}  # by open case
        self._last_heading: Heading | None = None
        self.journals = (self.folder or Path()) / location.JOURNALS
        if url:  # a folder may serve several databases in turn, and each recovers only its own cases
            self.journals /= f"postgresql-{zlib.crc32(location.without_login(url).encode()):08x}"
        self.buffer = Buffer(self.journals)
        try:
            self.db = self._connect(url, create)
            with _fork_lock:
                _stores.add(self)
            if self.folder:
                self._migrate(url)
        except OSError as error:
            raise os_problem(error, self.folder or "", "cannot-write") from None
        self.refresh()

    @classmethod
    def existing(cls, where: str | None, folder: Path | None = None) -> Self:
        """The store that `--store` names, or the default one. It never makes a new one."""
        if where is not None and location.is_url(where):
            return cls(folder, where, create=False)
        return cls(location.named_folder(where), create=False)

    @property
    def name(self) -> str:
        """Fit to print: it holds no password."""
        return str(self.folder) if isinstance(self.db, SQLite) else self.db.name

    @property
    def local_folder(self) -> Path:
        assert self.folder, "a case needs a folder for its route"
        return self.folder

    @property
    def draft(self) -> Path:
        """Where the one writer that the database lets in prepares a route."""
        return self.journals / "route.tmp"

    # Cases

    def open_case(self, checks: Checks, opening: Opening) -> StoredCase:
        """A case of this process. It does not touch the database."""
        now = time.time()
        case = StoredCase(self, cases.new_id(now), now, self._heading(checks, opening))
        self.buffer.add(case)
        return case

    def join(self, key: str, checks: Checks, opening: Opening, idle: float = 3600) -> StoredCase:
        """The shared case with this key or id, or a new one. It ends `idle` seconds after its last turn."""
        db, find = self.db, "select id, opened, heading from cases where state = 'open' and "
        with db.writing():
            found = db.row(f"{find} shared = 1 and id = ?", key) or db.row(
                f"{find} join_key = ? and join_key != ''", key
            )
            if found:
                route = read_heading(found[2])
                case = StoredCase(self, found[0], found[1], Heading(route.checks, route.opening, found[2]))
            else:
                now = time.time()
                case = StoredCase(self, cases.new_id(now), now, self._heading(checks, opening))
                cases.insert(db, case.id, now, case.heading, key=key)
                db.run("update cases set shared = 1, expires = ? where id = ?", now + idle, case.id)
                record.note_budget(db, per_check=opening.per_check)
        case.shared, case.idle = True, idle
        return case

    def _heading(self, checks: Checks, opening: Opening) -> Heading:
        heading = self._last_heading
        if heading is None or (heading.checks, heading.opening) != (checks, opening):
            heading = self._last_heading = Heading(checks, opening, heading_line(checks, opening))
        return heading

    def sync(self) -> list[tuple[StoredCase, Answer]]:
        """Save what was recorded and read what others did. It gives the new answers to our open cases."""
        with self.db.lock:
            self.flush()
            with self.buffer.lock:
                return [
                    (case, answer)
                    for case_id, answered in self._answered.items()
                    if (case := self.buffer.open.get(case_id)) and not (case.shared or case.ended)
                    for answer in case.new_answers(answered)
                ]

    def flush(self) -> None:
        try:
            self.buffer.flush(self.db)
            self._save_stop()
        except Problem:
            with suppress(Problem):  # a database that is full can still be read
                self.refresh()
            raise
        self.refresh()

    def refresh(self) -> None:
        """Read the record, together with how much of each open case it counts."""
        with self.db.lock:
            if stop_waits := self._stop_waits():  # even if the database cannot be read
                self.record = replace(self.record, stopped=True)
            self._read(stop_waits)

    def _read(self, stop_waits: bool) -> None:
        with self.db.reading():
            current = record.read(self.db)
            if stop_waits:
                current = replace(current, stopped=True)
            answered = defaultdict(list)
            if holder := self.buffer.holder:
                ours = "f.unrouted = 1 and c.state = 'open' and c.holder = ?"
                for flag in flags.select(self.db, ours, holder):
                    answered[flag.case].append(flag)
            for case_id, its_flags in answered.items():
                if case := self.buffer.open.get(case_id):
                    case.counted = flags.tallies(its_flags)
            self.record, self._answered = current, answered

    def recover(self) -> list[Path | Problem]:
        """End the cases of processes that died: each one's route, or what stood in the way."""
        from citizens_agent.store.recovery import recover

        if not self.folder:
            return []
        outcomes = recover(self)
        self.refresh()
        return outcomes

    # The owner's acts

    def act(self, act: Act) -> None:
        """A stop that cannot be saved raises, but holds for every process of this folder until it can be."""
        with self.db.lock:
            if isinstance(act, Stop):
                self._stop_unsaved, self.record = True, replace(self.record, stopped=True)
                if self.folder and location.leave_stop(self.folder):
                    self._stop_unsaved = False  # the file speaks for it, and a resume anywhere removes that
            with self.db.writing():
                record.act(self.db, act)
                if isinstance(act, Resume):
                    self._drop_stop()
            if isinstance(act, Stop):
                self._drop_stop()
            self.refresh()

    def flag(self, flag_id: str) -> StoredFlag:
        with self.db.reading():
            found = flags.select(self.db, "f.id = ?", flag_id)
        if not found:
            raise Problem("no-such-flag", file=self.name, name=excerpt(flag_id))
        return found[0]

    def answer(self, flag_id: str, reply: Reply) -> StoredFlag:
        """It counts at once. An open case hears of it by `sync`, and an ended one's route is given it."""
        self.buffer.flush(self.db)
        with self.db.writing():
            flags.answer(self.db, self.flag(flag_id), reply)
            flag = self.flag(flag_id)
        with suppress(Problem), self.db.writing():  # else `recover` tries again
            self.route_answers(flag.case)
        self.refresh()
        return flag

    def route_answers(self, case_id: str) -> None:
        """In a transaction: add the answers that an ended case's route lacks, if it is on this machine."""
        lacking = flags.select(self.db, "f.unrouted = 1 and f.case_id = ? and c.state != 'open'", case_id)
        if not lacking or not self.folder:
            return
        path = location.route_path(self.folder, case_id)
        if path.exists():
            try:
                routes.add_answers(path, [flags.answer_event(flag) for flag in lacking], self.draft)
            except Problem as problem:
                if problem.file != str(path):  # else the route is damaged, and the answer counts without it
                    raise
        elif isinstance(self.db, PostgreSQL):
            return
        self.db.run("update flags set unrouted = 0 where unrouted = 1 and case_id = ?", case_id)

    # Notices

    def notice(
        self, key: str, values: Mapping[str, object] | None = None, *, subject: str = "", every: float = 3600
    ) -> bool:
        """Keep a notice, unless some process gave this one on this subject within `every` seconds."""
        with self.db.writing():
            return notices.add(self.db, key, values or {}, subject, every)

    def set_broken(self, check: str, reason: str | None) -> bool:
        """With no reason, it reads again. Whether that is news."""
        with self.db.writing():
            return notices.set_broken(self.db, check, reason)

    def broken_checks(self) -> dict[str, str]:
        with self.db.reading():
            return {check.name: check.reason for check in notices.broken_checks(self.db)}

    def close(self) -> None:
        """It connects again if it is used again."""
        self.db.close()

    def _connect(self, url: str | None, create: bool) -> Database:
        remote = PostgreSQL(url, create=create) if url else None
        if remote and not self.folder:
            return remote
        if not (create or remote):
            location.require_store(self.local_folder)
        for folder in (self.local_folder / location.ROUTES, self.journals):
            folder.mkdir(parents=True, exist_ok=True)
        return remote or SQLite(self.local_folder / location.DATABASE)

    def _migrate(self, url: str | None) -> None:
        folder = self.local_folder
        if url:
            done = location.noted_url(folder) == self.db.name
        else:
            with self.db.reading():
                done = bool(self.db.get("migrated"))
        if done:
            return
        from citizens_agent.store.migration import migrate

        if not (url and (folder / location.DATABASE).exists()):
            had_routes = migrate(self.db, folder)
            self.record_was_lost = had_routes and not (url or (folder / location.OLD_BUDGET).exists())
        if url:
            (folder / location.URL_NOTE).write_text(f"{self.db.name}\n", "utf-8")

    def _stop_waits(self) -> bool:
        return self._stop_unsaved or bool(self.folder and (self.folder / location.UNSAVED_STOP).exists())

    def _save_stop(self) -> None:
        if not self._stop_waits():
            return
        with self.db.writing():
            if self._stop_waits():  # or another process has resumed meanwhile
                record.act(self.db, Stop())
        self._drop_stop()

    def _drop_stop(self) -> None:
        self._stop_unsaved = False
        if self.folder:
            with suppress(FileNotFoundError, NotADirectoryError):
                (self.folder / location.UNSAVED_STOP).unlink()


def _before_fork() -> None:
    """A child must inherit no held lock, and no connection: SQLite would lose track of its locks."""
    _fork_lock.acquire()
    for store in _stores:
        store.db.lock.acquire()
        store.buffer.lock.acquire()
        _forking.append(store)
        store.db.close()


def _after_fork(*, child: bool = False) -> None:
    while _forking:
        store = _forking.pop()
        if child:
            store.buffer.abandon()
        store.buffer.lock.release()
        store.db.lock.release()
    _fork_lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_after_fork, after_in_child=lambda: _after_fork(child=True)
    )
