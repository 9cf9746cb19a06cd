"""A calendar or an invitation, saved as `.ics`; and the reminders that are written as one."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from icalendar import Alarm, Calendar, Component, Event

from citizens_agent.chat.records import damage_reported
from citizens_agent.chat.records.model import FileAnswers, FileReading, OwnRecord, RecordEntry
from citizens_agent.chat.records.text import decoded

_OURS = "@citizens-agent"  # ends the id of a reminder, which quotes the office and so must prove nothing
_MORNING = timedelta(hours=9)


class Reminder(NamedTuple):
    id: str
    day: date
    title: str
    text: str


def read(name: str, data: bytes, answers: FileAnswers) -> FileReading:
    yield 0
    with damage_reported("ICS"):
        entries = tuple(
            _entry(event, withdrawn=calendar.get("method") == "CANCEL")
            for calendar in Calendar.from_ical(decoded(data).encode(), multiple=True)
            for event in calendar.walk("VEVENT")
            if not str(event.get("uid", "")).endswith(_OURS)
        )
    return [OwnRecord(name, "calendar", entries)]


def _entry(event: Component, *, withdrawn: bool) -> RecordEntry:
    start = event.decoded("dtstart", None)
    status = str(event.get("status", "")).upper()
    return RecordEntry(
        0,
        str(event.get("summary", "")),
        (date(start.year, start.month, start.day),) if isinstance(start, date) else (),
        state="cancelled"
        if withdrawn or status == "CANCELLED"
        else "pending"
        if status == "TENTATIVE"
        else "",
        body="\n".join(str(event.get(key, "")) for key in ("description", "location", "organizer", "uid")),
    )


def write_reminders(reminders: Iterable[Reminder]) -> str:
    """An event for the whole of each day, with an alarm in the morning."""
    calendar = Calendar(prodid="-//The Citizen's Agent//EN", version="2.0")
    for reminder in reminders:
        event = Event(uid=reminder.id + _OURS, summary=reminder.title, description=reminder.text)
        event.add("dtstamp", datetime.now(UTC))
        event.add("dtstart", reminder.day)
        event.add("dtend", reminder.day + timedelta(days=1))
        alarm = Alarm(action="DISPLAY", description=reminder.title)
        alarm.add("trigger", _MORNING)
        event.add_component(alarm)
        calendar.add_component(event)
    return str(calendar.to_ical(), "utf-8")
