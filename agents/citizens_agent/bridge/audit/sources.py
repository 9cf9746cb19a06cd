"""Where each detail of a statement came from: the call or the message, and the line that holds it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from citizens_agent.actions.call import ToolCall
from citizens_agent.bridge.audit import views
from citizens_agent.bridge.audit.texts import arguments_text, result_text
from citizens_agent.bridge.to_view import detail_view
from citizens_agent.details.kinds import occurs, values_in
from citizens_agent.hotz.events import Detail, Statement
from citizens_agent.logs.model import Message, Step

_SHOWN = 160  # characters of a line
_MOST_SEARCHED = 200_000  # characters, for a value that is written another way


def sources(statement: Statement, before: Sequence[Step]) -> Iterator[views.Origin]:
    """`before` is the conversation up to the statement's message."""
    values = {value.text: value for value in values_in(statement.quote)}
    for detail in statement.details:
        places = _places(detail, before)
        found = _first(places, partial(_has_words, detail.text))
        if not found and detail.text in values:
            found = _first(places, partial(occurs, values[detail.text]), _MOST_SEARCHED)
        step, line = found or (places[0][0] if len(places) == 1 else None, "")
        yield {"detail": detail_view(detail), "step": step, "line": line}


def _places(detail: Detail, steps: Sequence[Step]) -> list[tuple[int, str]]:
    """Give the index and the text of each step that may be the source, the latest first."""
    if detail.source == "call":
        calls = [(index, step) for index, step in enumerate(steps) if isinstance(step, ToolCall)]
        return [
            (index, f"{result_text(call)}\n{arguments_text(call)}")
            for index, call in calls[detail.call - 1 : detail.call]
        ]
    return [
        (index, step.text)
        for index, step in reversed([*enumerate(steps)])
        if isinstance(step, Message) and step.role == detail.source
    ]


def _has_words(words: str, text: str) -> bool:
    return words in text


def _first(
    places: list[tuple[int, str]], holds: Callable[[str], bool], limit: int | None = None
) -> tuple[int, str] | None:
    for index, text in places:
        for line in text[:limit].splitlines():
            if holds(line):
                return index, _around(line.strip(), holds)
    return None


def _around(line: str, holds: Callable[[str], bool]) -> str:
    """Cut a long line down to a part that still holds the value."""
    if len(line) <= _SHOWN:
        return line
    starts = range(0, len(line), _SHOWN // 2)
    start = next((start for start in starts if holds(line[start : start + _SHOWN])), 0)
    end = start + _SHOWN
    return f"{'…' if start else ''}{line[start:end]}{'…' if end < len(line) else ''}"
