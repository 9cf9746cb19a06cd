"""What every reader of a citizen's file gives.

A reader never guesses. Where a file can be read in two ways, an entry holds both values and the record holds
the question that would settle it. The question is put only if a verdict depends on the answer.
"""

from collections.abc import Container, Generator, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

NO_STATEMENT = "chat-no-statement"  # the cause, where no row has a day and an amount

QuestionTopic: TypeAlias = Literal["column", "dates", "decimals", "positive"]
FileAnswers: TypeAlias = Mapping[str, str]  # by topic
Period: TypeAlias = tuple[date, date]


class RecordEntry(NamedTuple):
    """A row of a statement, a message, or an event in a calendar."""

    line: int  # 0 where the format has no lines
    text: str
    days: tuple[date, ...]  # each day that it may be of; none if that cannot be read
    amounts: tuple[Decimal, ...] = ()  # the same for its amount. Money that came in is positive.
    currency: str = ""
    state: Literal["", "pending", "cancelled"] = ""
    body: str = ""  # the rest of a message or an event. It is searched, and never cited or kept.


@dataclass(frozen=True, slots=True)
class Question:
    topic: QuestionTopic
    options: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class OwnRecord:
    name: str
    kind: Literal["statement", "mail", "calendar"]
    entries: tuple[RecordEntry, ...]
    spans: tuple[Period, ...] = ()  # the time of which it holds every row, in each way of reading its dates
    questions: tuple[Question, ...] = ()
    sample: tuple[tuple[str, ...], ...] = ()  # its heading and first rows, to show beside a question


FileReading: TypeAlias = Generator[float, None, list[OwnRecord]]  # yields the share that is done


def open_questions(records: Iterable[OwnRecord], unclear: Container[str]) -> list[tuple[OwnRecord, Question]]:
    """The questions of the records that are named, since a verdict waits for them."""
    return [
        (record, question) for record in records if record.name in unclear for question in record.questions
    ]
