"""The store as a watch, a hook or a command uses it."""

import json
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self
from weakref import WeakSet

from citizens_agent.hotz.budget import Settings
from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.critic import Opening
from citizens_agent.hotz.events import Act, Answer, Reply
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.store import cases, flags, location, migration, notices, record
from citizens_agent.store.database import BRIEFLY, WAIT
from citizens_agent.store.encoding import heading_line, read_heading
from citizens_agent.store.flags import StoredFlag
from citizens_agent.store.home import Home
from citizens_agent.store.link import Link
from citizens_agent.store.stored_case import Heading, StoredCase
from citizens_agent.support.files import os_problem
from citizens_agent.support.forks import at_fork
from citizens_agent.support.problem import Problem, excerpt

_OUTAGES = ("error.store-busy", "error.store-failed", "error.store-unreachable")

_stores: "WeakSet[Store]" = WeakSet()
_forking: list["Store"] = []
_fork_lock = threading.Lock()


class Store:
    """Safe for threads and across a fork.

    Once a watch has set `link.wake`, only `sync`, `recover` and the owner's acts may wait for the database or
    raise `Problem`. A watch can start in an outage, if its folder has reached this database before.
    """

    def __init__(self, folder: Path | None, url: str | None = None, *, create: bool = True) -> None:
        try:
            self.home = Home(folder, url, create=create)
        except OSError as error:
            raise os_problem(error, folder.absolute() if folder else "", "cannot-write") from None
        self.db, self.folder, self.journals = self.home.db, self.home.folder, self.home.journals
        self.link = Link(self.home)
        self.buffer = self.link.buffer
        self.channels: Sequence[str] = ()  # where the flags of this process's cases are to be sent
        self.record_was_lost = False  # this process found routes, but no record, and began a new one
        self.broken_at_start: dict[str, str] = {}
        self._last_heading: Heading | None = None
        with _fork_lock:
            _stores.add(self)
        self._first_read(may_be_away=create and self.home.is_known)

    @classmethod
    def existing(cls, where: str | None, folder: Path | None = None) -> Self:
        """The store that `--store` names, or the default one. It never makes a new one."""
        if where is not None and location.is_url(where):
            return cls(folder, where, create=False)
        return cls(location.named_folder(where), create=False)

    @property
    def name(self) -> str:
        """Fit to print: it holds no password."""
        return str(self.folder) if self.db.is_local else self.db.name

    @property
    def record(self) -> OwnerRecord:
        """The owner's record as it was last read."""
        return self.link.record

    # Cases

    def open_case(self, checks: Checks, opening: Opening) -> StoredCase:
        """A case of this process. It does not touch the database."""
        case = self._new_case(checks, opening)
        self.buffer.add(case)
        return case

    def join(self, key: str, checks: Checks, opening: Opening, idle: float = 3600) -> StoredCase:
        """The shared case with this key or id, or a new one. It ends `idle` seconds after its last turn.

        If the database is away it gives a case of this process, so that the calls are recorded all the same.
        """
        try:
            with self.db.briefly(), self.db.writing():
                case = self._shared_case(key) or self._new_shared_case(key, checks, opening, idle)
        except Problem:
            if self.link.wake is None:
                raise
            return self.open_case(checks, opening)
        case.shared, case.idle = True, idle
        return case

    def _shared_case(self, key: str) -> StoredCase | None:
        find = "select id, opened, heading from cases where state = 'open' and"
        found = self.db.row(f"{find} shared = 1 and id = ?", key) or self.db.row(
            f"{find} join_key = ? and join_key != ''", key
        )
        if not found:
            return None
        case_id, opened, line = found
        route = read_heading(line)
        heading = Heading(route.checks, route.opening, line)
        return StoredCase(self.home, self.link, case_id, opened, heading, self.channels)

    def _new_shared_case(self, key: str, checks: Checks, opening: Opening, idle: float) -> StoredCase:
        case = self._new_case(checks, opening)
        cases.insert(self.db, case.id, case.opened, case.heading, key=key, channels=self.channels)
        self.db.run("update cases set shared = 1, expires = ? where id = ?", case.opened + idle, case.id)
        record.note_budget(self.db, opening)
        return case

    def _new_case(self, checks: Checks, opening: Opening) -> StoredCase:
        heading, now = self._last_heading, time.time()
        if heading is None or (heading.checks, heading.opening) != (checks, opening):
            heading = self._last_heading = Heading(checks, opening, heading_line(checks, opening))
        return StoredCase(self.home, self.link, cases.new_id(now), now, heading, self.channels)

    # Keeping in step

    def sync(self) -> list[tuple[StoredCase, Answer]]:
        """Save what was recorded and read what others did. It gives the new answers to our open cases."""
        self.link.flush()
        return self.new_answers()

    def new_answers(self) -> list[tuple[StoredCase, Answer]]:
        """Each answer that was read is handed out once."""
        with self.buffer.lock:
            return [
                (case, answer)
                for case_id, answered in self.link.answered.items()
                if isinstance(case := self.buffer.open.get(case_id), StoredCase)
                and not (case.shared or case.ended)
                for answer in case.new_answers(answered)
            ]

    def refresh(self) -> None:
        self.link.refresh()

    def freshen(self) -> None:
        """As `refresh`, if that takes no waiting. Else the record stays as another thread last read it."""
        if not self.link.at_once(self.link.refresh):
            self.link.obey_unsaved_stop()

    def recover(self) -> list[Path | Problem]:
        """Take in what other processes left. It gives the route of each case cut short, and each problem."""
        from citizens_agent.store.recovery import recover

        if not self.folder:
            return []
        outcomes = recover(self.home, self.buffer.holder)
        self.refresh()
        return outcomes

    def close(self) -> None:
        """It connects again if it is used again."""
        self.db.close()

    # The owner's acts

    def act(self, act: Act) -> None:
        """A stop that cannot be saved raises, but holds for every process of this folder until it can be."""
        self.link.act(act)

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
            self.home.route_answers(flag.case)
        self.refresh()
        return flag

    # What a watch has found out

    def notice(
        self,
        key: str,
        values: Mapping[str, object] | None = None,
        *,
        subject: str = "",
        every: float = 3600,
        sent: notices.Sent | None = None,
    ) -> bool:
        """Keep a notice, unless some process gave this one on this subject within `every` seconds."""
        if every:
            with suppress(Problem), self.db.briefly(), self.db.reading():
                if notices.was_given(self.db, key, subject, time.time() - every):
                    return False
        plain = json.loads(json.dumps(dict(values or {}), default=str))
        self.link.write("notice", key, plain, subject, time.time(), sent)
        return True

    def set_broken(self, check: str, reason: str | None) -> None:
        """With no reason, it reads again."""
        self.link.write("broken", check, reason)

    def tune(self, settings: Settings) -> None:
        self.link.write("tune", settings.warmup, settings.threshold, settings.grace)

    def lengthen_grace(self, check: str, seconds: float) -> None:
        self.link.write("grace", check, seconds)

    def take_back(self, flag_id: str) -> None:
        """The flag was a false alarm: its write has landed after all."""
        self.link.write("take-back", flag_id)

    def _first_read(self, *, may_be_away: bool) -> None:
        try:
            with self.db.within(BRIEFLY if may_be_away else WAIT):
                if self.folder:
                    self.record_was_lost = migration.see_to_folder(self.home)
                with self.db.reading():
                    self.refresh()
                    self.broken_at_start = {name: why for name, why, _ in notices.broken_checks(self.db)}
        except OSError as error:
            raise os_problem(error, self.folder or "", "cannot-write") from None
        except Problem as problem:
            if not (may_be_away and problem.key in _OUTAGES):
                self.close()
                raise
            self.link.obey_unsaved_stop()


def _before_fork() -> None:
    _fork_lock.acquire()
    for store in _stores:
        store.db.before_fork()
        store.buffer.lock.acquire()
        _forking.append(store)


def _after_fork(*, child: bool = False) -> None:
    while _forking:
        store = _forking.pop()
        store.buffer.lock.release()
        store.db.after_fork(child=child)
        if child:
            store.buffer.abandon()
    _fork_lock.release()


at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=lambda: _after_fork(child=True))
