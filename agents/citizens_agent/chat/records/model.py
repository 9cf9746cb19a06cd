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

Topic: TypeAlias = Literal["column", "dates", "decimals", "positive"]
Answers: TypeAlias = Mapping[str, str]  # by topic
Span: TypeAlias = tuple[date, date]


class Entry(NamedTuple):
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
    topic: Topic
    options: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Record:
    name: str
    kind: Literal["statement", "mail", "calendar"]
    entries: tuple[Entry, ...]
    spans: tuple[Span, ...] = ()  # the time of which it holds every row, in each way of reading its dates
    questions: tuple[Question, ...] = ()
    sample: tuple[tuple[str, ...], ...] = ()  # its heading and first rows, to show beside a question


Reading: TypeAlias = Generator[float, None, list[Record]]  # yields the share that is done


def open_questions(records: Iterable[Record], unclear: Container[str]) -> list[tuple[Record, Question]]:
    """The questions of the records that are named, since a verdict waits for them."""
    return [
        (record, question) for record in records if record.name in unclear for question in record.questions
    ]
