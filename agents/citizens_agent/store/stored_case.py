"""An open case as one process holds it: what it has recorded, and how much of that the database has."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from citizens_agent.hotz.budget import Tally
from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.critic import Critic, Judgement, Opening
from citizens_agent.hotz.events import Answer, Claim, Event, Reply, Statement
from citizens_agent.store import cases, flags, record, routes
from citizens_agent.store.encoding import Entry, encode, event_line, plain_labels, quick_event_line
from citizens_agent.store.home import Home
from citizens_agent.store.link import Link
from citizens_agent.support.problem import Problem


class Heading(NamedTuple):
    """How a case begins. Cases that begin alike share one."""

    checks: Checks
    opening: Opening
    line: str


class Batch(NamedTuple):
    """What a case has recorded since the database last heard of it."""

    lines: list[str]
    entries: list[Entry]
    labels: dict[str, object]
    ending: Critic | None  # after the last event, once the route is saved


class StoredCase:
    def __init__(
        self, home: Home, link: Link, case_id: str, opened: float, heading: Heading, channels: Sequence[str]
    ) -> None:
        self.id, self.opened, self._channels = case_id, opened, channels
        self.checks, self.opening, self.heading = heading
        self.shared = False
        self.ended = False
        self.route: Path | None = None
        self.counted: dict[str, Tally] = {}  # what the store's record already counts of this case
        self.idle: float = 0  # for a joined case: the seconds after its last turn at which it is ended
        self._home, self._link, self._db, self._buffer = home, link, home.db, link.buffer
        self._lines: list[str] = []
        self._entries: list[Entry] = []
        self._labels: dict[str, object] = {}
        self._ending: Critic | None = None
        self._unsaved_route = b""
        self._events_stored = self._entries_stored = 0
        self._statements: dict[int, Statement] = {}
        self._replies: dict[int, Reply] = {}  # those that its critic has been given

    def flag_id(self, n: int) -> str:
        return flags.flag_id(self.id, n)

    def record(self, event: Event, judgements: Sequence[Judgement] = ()) -> None:
        """Each event in turn, with the judgements that it brought about."""
        line = event_line(event) if self.shared else quick_event_line(event)
        with self._buffer.lock:
            if type(event) is not Claim:
                self._notice(event)
            for judgement in judgements:
                self._entries.append(Entry(time.time(), judgement, self._statements.get(judgement.n)))
            place = self._events_stored + len(self._lines)
            self._lines.append(line)
            if not self.shared:
                self._buffer.write(self, f'"place":{place},"event":{line}')

    def label(self, labels: Mapping[str, object]) -> None:
        plain = plain_labels(labels)
        with self._buffer.lock:
            if not (self.shared or self.ended):
                self._labels |= plain
                self._buffer.write(self, f'"labels":{encode(plain)}')
                return
        self._link.write("label", self.id, plain)

    def keep_receipt(self, receipt: object) -> None:
        """Keep what the case did, as JSON, for the inbox."""
        self._link.write("receipt", self.id, receipt)

    def end(self, critic: Critic, events: Sequence[Event]) -> Path:
        """Save the route and settle the flags. What fails is done by a later `sync` or `recover`."""
        data = routes.route_bytes(self.checks, self.opening, events, critic)
        path = self._home.route_path(self.id)
        with suppress(Problem):
            self._write_route(data)
        with self._buffer.lock:
            self.ended, self._ending, self._unsaved_route = True, critic, b"" if self.route else data
            self._buffer.touch(self)
        if self.shared:
            self.save_route()
        else:
            self._link.save_soon()
        return path

    # A case in several processes

    def share(self) -> None:
        """From now on it is recorded in turns, which other processes may take too."""
        with self._db.briefly():
            while not (self.shared or self.ended):
                self._link.flush()
                with self._db.writing():
                    self._db.run("update cases set shared = 1 where id = ?", self.id)
                with self._buffer.lock:
                    self.shared = not (self._lines or self._labels)

    @contextmanager
    def turn(self) -> Iterator[list[Event]]:
        """No other process writes meanwhile. It gives the events that this one has not yet seen."""
        db = self._db
        with db.briefly():
            try:
                with db.writing():
                    row = cases.find(db, self.id)
                    if self.ended or row is None or row.state != "open" or not row.shared:
                        self.ended = True
                        yield []
                        return
                    yield self._catch_up(row)
                    batch = self.batch()
                    self.save(batch, row.holder)
                    if self.idle and not row.holder:
                        db.run("update cases set expires = ? where id = ?", time.time() + self.idle, self.id)
                    if batch.ending:
                        self._link.refresh()
                self.saved(batch)
            except BaseException:
                # Its critic may now be ahead of the database. Whoever goes on must join the case afresh.
                self.ended = self.ended or bool(self._lines)
                raise
            finally:
                if self.ended:
                    self._buffer.forget(self)

    def let_go(self) -> None:
        """This process shared the case and could not end it. It ends once no other process takes a turn."""
        if self.shared and self.id in self._buffer.open:
            self._link.write_later(("let-go", self.id))
            self._buffer.forget(self)
            self._link.save_soon()

    def put(self, name: str, value: object) -> None:
        """Keep a JSON value for another process, until the case ends."""
        with self._db.writing():
            self._db.run(
                "insert into scratch select id, ?, ? from cases where id = ? and state = 'open'"
                " on conflict (case_id, name) do update set value = excluded.value",
                *(name, encode(value), self.id),
            )

    def take(self, name: str) -> Any:
        with self._db.writing():
            row = self._db.row("select value from scratch where case_id = ? and name = ?", self.id, name)
            self._db.run("delete from scratch where case_id = ? and name = ?", self.id, name)
        return json.loads(row[0]) if row else None

    # For the store

    @property
    def size(self) -> int:
        """How many events it has had."""
        return self._events_stored + len(self._lines)

    @property
    def is_flagged(self) -> bool:
        return bool(self._ending and self._ending.flags.by_claim)

    def introduction(self) -> str:
        """The members that its first line in a journal has."""
        return f'"opened":{encode(self.opened)},"channels":{encode(self._channels)},"heading":{self.heading}'

    def unsaved_lines(self) -> Iterator[str]:
        yield f'"labels":{encode(self._labels)}'
        for place, line in enumerate(self._lines, self._events_stored):
            yield f'"place":{place},"event":{line}'

    def save_route(self) -> None:
        if self._unsaved_route:
            self._write_route(self._unsaved_route)
            self._unsaved_route = b""

    def batch(self) -> Batch:
        ending = self._ending if self.route else None
        return Batch(self._lines[:], self._entries[:], dict(self._labels), ending)

    def save(self, batch: Batch, holder: str) -> None:
        """In a transaction. It may be done twice: a commit can succeed without our hearing of it."""
        db = self._db
        row = cases.find(db, self.id)
        if row is None:
            row = cases.insert(db, self.id, self.opened, self.heading, holder, channels=self._channels)
            record.note_budget(db, self.opening)
        elif row.state in ("ended", "damaged"):
            return
        elif row.state == "lapsed" or row.holder != holder:
            cases.reopen(db, self.id, holder)
        cases.add_labels(db, self.id, row, batch.labels)
        cases.add_judgements(db, self.id, row, self._entries_stored, batch.entries)
        if batch.ending is None:
            cases.add_events(db, self.id, row, self._events_stored, batch.lines)
            return
        cases.end(db, self.id, batch.ending, self._home.local_folder, time.time())
        self._home.route_answers(self.id)

    def saved(self, batch: Batch) -> bool:
        """After the commit. Whether that was all."""
        with self._buffer.lock:
            del self._lines[: len(batch.lines)], self._entries[: len(batch.entries)]
            self._events_stored += len(batch.lines)
            self._entries_stored += len(batch.entries)
            if self._labels == batch.labels:
                self._labels = {}
            if batch.ending:
                self._ending = None
            return not (self._lines or self._labels or self._ending)

    def new_answers(self, answered: Sequence[flags.StoredFlag]) -> list[Answer]:
        """Those that its critic has not been given. Each is handed out once."""
        answers = map(flags.answer_event, answered)
        new = [answer for answer in answers if answer.reply != self._replies.get(answer.n, Reply.UNDO)]
        self._replies.update((answer.n, answer.reply) for answer in new)
        return new

    def _catch_up(self, row: cases.Row) -> list[Event]:
        missed = cases.events(self._db, self.id, self._events_stored)
        self._events_stored, self._entries_stored = row.events, row.judgements
        for event in missed:
            self._notice(event)
        answered = flags.select(self._db, "f.unrouted = 1 and f.case_id = ?", self.id)
        self.counted = flags.tallies(answered)
        self._link.refresh()
        for answer in self.new_answers(answered):
            self.record(answer)
            missed.append(answer)
        return missed

    def _notice(self, event: Event) -> None:
        if type(event) is Statement:
            self._statements[event.n] = event
        elif type(event) is Answer:
            self._replies[event.n] = event.reply

    def _write_route(self, data: bytes) -> None:
        path = self._home.route_path(self.id)
        routes.save(data, self._home.draft if self.shared else self._buffer.draft(self), path)
        self.route = path
