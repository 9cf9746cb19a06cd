"""From words back to the message: the exact quote, and the details in it."""

from dataclasses import replace
from typing import NamedTuple

from citizens_agent.details.kinds import DetailKind, Value, values_in
from citizens_agent.statements.read.sentences import Sentence
from citizens_agent.statements.read.unwrap import Unwrapped


class Quoted(NamedTuple):
    quote: str
    start: int
    end: int
    details: tuple[Value, ...]


class Quoter:
    def __init__(self, message: str, unwrapped: Unwrapped) -> None:
        self.text = unwrapped.text
        self._message, self._places = message, unwrapped.places

    def place(self, sentence: Sentence, first: int = 0, after: int | None = None) -> Quoted:
        """Of the sentence's words from `first` to before `after`."""
        start, end = sentence.span(first, len(sentence.words) if after is None else after)
        end += (
            self.text.count("(", start, end) > self.text.count(")", start, end)
            and self.text[end : end + 1] == ")"
        )
        clause = self.text[start:end]
        values = (value for value in values_in(clause) if not _is_label(value, clause))
        details = tuple(self._in_message(value, start) for value in values)
        start, end = self._places[start], self._places[end]
        return Quoted(self._message[start:end], start, end, details)

    def _in_message(self, value: Value, offset: int) -> Value:
        start, end = self._places[offset + value.start], self._places[offset + value.end]
        return replace(value, start=start, end=end, text=self._message[start:end])


def _is_label(value: Value, clause: str) -> bool:
    """The capitals of "Cabin Upgrade:" make no name."""
    return value.kind is DetailKind.NAME and clause[value.end : value.end + 3].lstrip("*").startswith(":")
