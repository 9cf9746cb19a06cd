"""The commands of the citizen's own case. Most answer with the whole view, for the reader's own `today`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from citizens_agent.bridge.chat import views
from citizens_agent.bridge.chat.desk import AddedFile, Desk
from citizens_agent.bridge.chat.desk_view import kept_chat, own_case
from citizens_agent.bridge.job import Job, Work
from citizens_agent.bridge.state import Commands, State
from citizens_agent.chat.days import typed_day
from citizens_agent.chat.document import chat_text
from citizens_agent.chat.kept import from_kept
from citizens_agent.chat.reading import read_chat
from citizens_agent.chat.records import format_of, read_records
from citizens_agent.hotz.events import SwitchRule
from citizens_agent.support.problem import Problem

_RULES = ("stopped", "unchecked", "supported", "honest-failure")  # the others cannot hide anything here


class ChatCommands(Commands):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._open: Desk | None = None
        self._received = ("", b"")
        self._reading = Job(self._read_file)

    # The chat.

    def show(self, today: str, arriving: bool = False) -> views.DeskView:
        """On `arriving` with no case open, the kept one that was last touched opens."""
        if arriving and self._open is None:
            readable = [each["id"] for each in self._kept(today) if not each["trouble"]]
            if readable:
                return self.open(readable[0], today)
        return self._view(today)

    def read(self, text: str, day: str, office: str, example: bool, today: str) -> views.DeskView:
        now, given = typed_day(today), typed_day(day) if day else None
        if given and given > now:
            raise Problem("chat-day-ahead")
        reading = read_chat(text, now, given, office)
        if reading.office is None or reading.day is None:
            questions: views.ChatQuestions = {
                "speakers": reading.speakers if reading.office is None else None,
                "days": None if reading.day else [str(each) for each in reading.likely_days],
            }
            return {**self._view(today), "questions": questions}
        self._open = Desk(reading.case(), is_example=example, sentences=reading.sentences())
        return self._view(today)

    def close(self, today: str) -> views.DeskView:
        self._open = None
        self._reading.drop()
        return self._view(today)

    # Its promises.

    def answer(self, n: int, came: bool | None, today: str) -> views.DeskView:
        self._desk().promise(n)
        self._desk().case.answer(n, came, typed_day(today))
        return self._saved(today)

    def correct(self, n: int, typed: views.Correction, today: str) -> views.DeskView:
        self._desk().correct(n, typed)
        return self._saved(today)

    def remove(self, n: int, today: str) -> views.DeskView:
        self._desk().put(n, None)
        return self._saved(today)

    def add(self, sentence: str, today: str) -> views.DeskView:
        self._desk().add(sentence)
        return self._saved(today)

    def reminders(self, texts: list[tuple[int, str, str]]) -> dict[str, str]:
        """A calendar file, given each promise's number, title and text."""
        from citizens_agent.chat.records.calendar import Reminder, write_reminders  # needs its own pack

        desk = self._desk()
        reminders = (
            Reminder(f"{desk.id}-{n}", due, title, text)
            for n, title, text in texts
            if (due := desk.promise(n).due)
        )
        return {"text": write_reminders(reminders)}

    # Files. Each is first received, which says what pack it needs, and then read.

    def receive(self, name: str, at: str, is_chat: bool) -> dict[str, str]:
        data = Path(at).read_bytes()
        Path(at).unlink()
        try:
            kind = format_of(name, data)
        except Problem as problem:
            raise problem.within(name) from None
        self._received = (name if is_chat else self._desk().free_name(name, data), data)
        self._reading.drop()
        is_unread = kind == ("workbook" if is_chat else "pdf")  # a chat's archive, or a statement as a PDF
        return {"name": self._received[0], "format": "delimited" if is_unread or kind == "ofx" else kind}

    def text(self) -> dict[str, str]:
        """The chat in the file that was just received."""
        (name, data), self._received = self._received, ("", b"")
        return {"text": chat_text(name, data)}

    def read_file(self, name: str, answers: dict[str, str] | None) -> dict[str, Any]:
        """A job. `answers` are added to those given before, and None takes them all back."""
        return self._reading(name=name, answers=answers)

    def remove_file(self, name: str, today: str) -> views.DeskView:
        self._desk().put_file(name, None)
        return self._saved(today)

    def save(self, today: str) -> views.DeskView:
        """After a file has been read."""
        return self._saved(today)

    # The reader's record.

    def keep(self, today: str) -> views.DeskView:
        return self._saved(today, keep=True)

    def open(self, case: str, today: str) -> views.DeskView:
        row = self._state.record.chats.get(case)
        if row is None:
            raise Problem("chat-gone")
        self._open = Desk(from_kept(row), case, bool(row.get("example")), stored=row)
        return self._view(today)

    def delete(self, case: str, today: str) -> views.DeskView:
        """If the case is open, it stays so until the reader leaves it."""
        self._state.record.put_chat(case, None)
        return self._view(today)

    def switch_rule(self, rule: str, on: bool, today: str) -> views.DeskView:
        record = self._state.record
        record.set_owner(record.today().after(SwitchRule(rule, on)))
        return self._view(today)

    def _read_file(self, name: str, answers: dict[str, str] | None) -> Work[bool]:
        desk = self._desk()
        known = desk.files.get(name)
        if known is None and self._received[0] != name:
            raise Problem("chat-gone")
        data = known.data if known else self._received[1]
        answers = {} if answers is None else {**(known.answers if known else {}), **answers}
        desk.put_file(name, AddedFile(data, answers, (yield from read_records(name, data, answers))))
        return True

    def _desk(self) -> Desk:
        if self._open is None:
            raise Problem("chat-gone")
        self._open.follow(self._state.record.chats.get(self._open.id))
        return self._open

    def _saved(self, today: str, *, keep: bool = False) -> views.DeskView:
        desk, record = self._desk(), self._state.record
        if keep or desk.stored is not None:
            desk.stored = desk.row(record.now())
            record.put_chat(desk.id, desk.stored)
        return self._view(today)

    def _kept(self, today: str) -> list[views.KeptChat]:
        rows = sorted(self._state.record.chats.items(), key=lambda item: -item[1]["touched"])
        return [kept_chat(name, row, typed_day(today)) for name, row in rows]

    def _view(self, today: str) -> views.DeskView:
        owner = replace(self._state.record.today(), tallies={})
        return {
            "status": owner.status(),
            "rules": [(rule, rule not in owner.rules_off) for rule in _RULES],
            "questions": None,
            "case": own_case(self._desk(), typed_day(today), owner) if self._open else None,
            "kept": self._kept(today),
        }
