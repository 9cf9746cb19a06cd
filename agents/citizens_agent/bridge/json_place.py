"""Where a problem lies in the editor's text: by its line, or by its place in the JSON."""

import json
import re
from collections.abc import Iterator
from itertools import count

from citizens_agent.bridge import views
from citizens_agent.bridge.to_view import problem_view
from citizens_agent.support.problem import Problem
from citizens_agent.support.validation import place

Span = tuple[int, int]

_GAP = re.compile(r"[\s,:\ufeff]*")
_WORD = re.compile(r'"[^"\n]*"|[\w.-]+|.?')
_decode = json.JSONDecoder().raw_decode


def finding(problem: Problem, text: str) -> views.FindingView:
    return {**problem_view(problem), "selection": _locate(problem, text)}


def _locate(problem: Problem, text: str) -> views.TextRange | None:
    """The line, and the range to select in it, counted in UTF-16 units as a browser does."""
    span = _by_line(problem, text) or _by_place(problem, text)
    if span is None:
        return None
    before, chosen = text[: span[0]], text[span[0] : span[1]].partition("\n")[0]
    start = _units(before)
    return {"line": before.count("\n") + 1, "start": start, "end": start + _units(chosen)}


def _by_line(problem: Problem, text: str) -> Span | None:
    line, column = problem.values.get("line"), problem.values.get("column")
    if not isinstance(line, int):
        return None
    start = len(text) - len(text.split("\n", line - 1)[-1])
    word = _WORD.match(text, start + column - 1) if isinstance(column, int) else None
    return word.span() if word else (start, len(text))


def _by_place(problem: Problem, text: str) -> Span | None:
    """A problem with a key, such as a misspelt one, has the place of its object and names the key."""
    top, name = _skip(text, 0), problem.values.get("name")
    if name is not None and (found := _find(text, top, (), f"{problem.place}.{name}".removeprefix("."))):
        return found[0]
    found = _find(text, top, (), problem.place) if problem.place else None
    return found and found[1]


def _find(text: str, at: int, path: tuple[str | int, ...], wanted: str) -> tuple[Span, Span] | None:
    """The key and the value at a place. Keys may hold dots, so places are compared and never split."""
    for step, key, value in _members(text, at):
        here = place(*path, step)
        if here == wanted:
            return key, value
        if wanted.startswith(here) and (found := _find(text, value[0], (*path, step), wanted)):
            return found
    return None


def _members(text: str, at: int) -> Iterator[tuple[str | int, Span, Span]]:
    """Each key or index of the valid JSON value that starts here, with the spans of the key and its value."""
    opener = text[at]
    if opener not in "[{":
        return
    at = _skip(text, at + 1)
    for index in count():
        if text[at] in "]}":
            return
        step, key_end = _decode(text, at) if opener == "{" else (index, at)
        start = _skip(text, key_end)
        _, end = _decode(text, start)
        yield step, (at, key_end), (start, end)
        at = _skip(text, end)


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
