"""Where a store lives: its database, and the folder that holds its routes and journals."""

import zlib
from functools import partial
from pathlib import Path

from citizens_agent.store import flags, location, permissions, routes, upgrade
from citizens_agent.store.database import Database
from citizens_agent.store.journal import BEHIND
from citizens_agent.store.postgresql import PostgreSQL
from citizens_agent.store.sqlite import SQLite
from citizens_agent.support.problem import Problem


class Home:
    """With a `url` the folder holds no database, and a command can do without one."""

    db: Database

    def __init__(self, folder: Path | None, url: str | None, *, create: bool) -> None:
        self.folder = folder and folder.absolute()
        self.journals = (self.folder or Path()) / location.JOURNALS
        if url:  # a folder may serve several databases in turn, and each recovers only its own cases
            self.db = PostgreSQL(url, partial(upgrade.prepare, create=create))
            self.journals /= f"postgresql-{zlib.crc32(self.db.name.encode()):08x}"
            self.is_known = bool(self.folder and location.noted_url(self.folder) == self.db.name)
            if not self.is_known:  # a mistyped URL must leave no folder behind
                with self.db.reading():
                    pass
        elif not create:
            location.require_store(self.local_folder)
        if self.folder:
            inside = (self.folder / location.ROUTES, self.folder / location.JOURNALS, self.journals)
            permissions.make_folders(self.folder, *inside)
            permissions.tighten(self.folder)
        if not url:
            path = self.local_folder / location.DATABASE
            self.db = SQLite(path, partial(upgrade.prepare, create=True))
            self.is_known = path.stat().st_size > 0
            self.db.away = any(self.journals.glob(f"*.{BEHIND}"))  # so that not every hook waits to find out

    @property
    def local_folder(self) -> Path:
        assert self.folder, "a case needs a folder for its route"
        return self.folder

    @property
    def draft(self) -> Path:
        """Where the one writer that the database lets in prepares a route."""
        return self.journals / "route.tmp"

    def route_path(self, case_id: str) -> Path:
        return location.route_path(self.local_folder, case_id)

    def route_answers(self, case_id: str) -> None:
        """In a transaction: add the answers that an ended case's route lacks, if it is on this machine."""
        lacking = flags.select(self.db, "f.unrouted = 1 and f.case_id = ? and c.state != 'open'", case_id)
        if not lacking or not self.folder:
            return
        path = self.route_path(case_id)
        if path.exists():
            try:
                routes.add_answers(path, [flags.answer_event(flag) for flag in lacking], self.draft)
            except Problem as problem:
                if problem.file != str(path):  # else the route is damaged, and the answer counts without it
                    raise
        elif not self.db.is_local:
            return
        self.db.run("update flags set unrouted = 0 where unrouted = 1 and case_id = ?", case_id)
