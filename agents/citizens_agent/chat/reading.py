"""A chat, read: who is the office, which day it was, and what was promised. What is unclear is asked once."""

from dataclasses import dataclass
from datetime import date

from citizens_agent.chat.case import ChatCase
from citizens_agent.chat.days import ORDERS
from citizens_agent.chat.promises import find_promises
from citizens_agent.chat.sentences import sentences_of
from citizens_agent.chat.speakers import find_office
from citizens_agent.chat.transcript import Turn, read_turns


@dataclass(frozen=True, slots=True)
class ChatReading:
    speakers: list[str]
    office: list[str] | None  # None: it is unclear
    day: date | None  # of its first message. None: it is unclear
    likely_days: list[date]  # what its stamps may mean
    turns: list[tuple[Turn, date | None]]

    def case(self) -> ChatCase:
        promises = find_promises([(turn, day) for turn, day in self.turns if self._is_office(turn)])
        return ChatCase(", ".join(self.office or ()), dict(enumerate(promises, 1)))

    def sentences(self) -> list[tuple[str, date | None]]:
        """For the citizen to pick a promise that was missed. The office's come first."""
        turns = sorted(self.turns, key=lambda each: not self._is_office(each[0]))
        found = ((each.text, day) for turn, day in turns for each in sentences_of(turn.text))
        return [(text, day) for text, day in found if any(map(str.isalnum, text))]

    def _is_office(self, turn: Turn) -> bool:
        return turn.speaker in (self.office or ())


def read_chat(text: str, today: date, day: date | None = None, office: str = "") -> ChatReading:
    """`day` counts where the text has none, or has one that can be read in two ways."""
    turns = read_turns(text)
    speakers = [*dict.fromkeys(turn.speaker for turn in turns if turn.speaker)]
    found = find_office(((turn.speaker, turn.text) for turn in turns), office)
    ways = _ways_to_date(turns, today)
    if day and len(ways) != 1:
        ways = [way for way in ways if day in way][:1] or [[day] * len(turns)]
    days: list[date | None] = [*ways[0]] if len(ways) == 1 else [None] * len(turns)
    dated = list(zip(turns, days, strict=True))
    return ChatReading(speakers, found, days[0], [way[0] for way in ways], dated)


def _ways_to_date(turns: list[Turn], today: date) -> list[list[date]]:
    """Each turn's day, in each order of day and month that fits. No chat runs backwards or lies ahead."""
    first = next((turn.days for turn in turns if turn.days), None)
    if first is None:
        return []
    stamps = [turn.days or first for turn in turns]
    ways = [[each[order] for each in stamps] for order in ORDERS if all(order in each for each in stamps)]
    ways = [way for way in ways if way == sorted(way)] or ways
    ways = [way for way in ways if max(way) <= today] or ways
    return ways[:1] if ways and ways[0] == ways[-1] else ways
