"""The JSON values in a stream: one document, or JSON Lines, which are read one at a time."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import IO, Any, TypeAlias, cast

from citizens_agent.actions.results import shallow
from citizens_agent.logs.formats import mcp, refused
from citizens_agent.logs.room import MAX_VALUE
from citizens_agent.support import files
from citizens_agent.support.problem import Problem

MAX_LINES = 5_000_000
MAX_BRACKETS = 10_000_000  # in a document or a line. Each takes some 60 bytes of memory once it is parsed.

_SAMPLE = 50  # lines that tell what kind of file it is
_BLANK = codecs.BOM_UTF8 + b" \t\r\n"
_VALUE_START = re.compile(r"[^\s\ufeff\0]")
_decode = json.JSONDecoder().raw_decode

Damaged: TypeAlias = Callable[[str, bool], None]  # gets a line's place, and whether the log breaks off in it


def records(stream: IO[bytes], damaged: Damaged) -> Iterator[tuple[str, Any]]:
    """Each value with its place, which is `#7` for line 7, and empty for a whole document."""
    stream = _as_utf8(stream)
    lines = iter(partial(stream.readline, MAX_VALUE + 1), b"")
    head = list(islice(lines, 1))
    refused.check_start(b"".join(head)[:100])
    while len(head) < _SAMPLE and sum(map(len, head)) < MAX_VALUE and (line := next(lines, None)):
        head.append(line)
    if any(map(mcp.DESKTOP_LINE.match, head)):
        yield from _lines(chain(head, lines), _desktop_values, damaged)
    elif _are_json_lines([line for line in head if not line.isspace()]):
        yield from _lines(chain(head, lines), _values, damaged)
    elif b"".join(head).lstrip(_BLANK)[:1] not in b"{[":
        raise Problem("not-a-log")
    else:
        yield from (("", value) for value in _document(_whole_text(head, stream)))


def _as_utf8(stream: IO[bytes]) -> IO[bytes]:
    start = cast("io.BufferedReader[Any]", stream).peek(4)[:4]
    if json.detect_encoding(start).startswith("utf-8"):
        return stream
    return io.BytesIO(_whole_text([], stream).encode())


def _whole_text(head: list[bytes], rest: IO[bytes]) -> str:
    data = b"".join([*head, *islice(iter(partial(rest.read, files.MB), b""), MAX_VALUE // files.MB + 1)])
    files.check_size(len(data), MAX_VALUE)
    return files.decode(data)


def _are_json_lines(lines: list[bytes]) -> bool:
    """The first line is whole, or it is damaged and most of the next ones are whole."""
    if len(lines) < 2:
        return False
    whole = (line.startswith((b"{", b"[", b"\xef")) and _is_whole(line) for line in lines)
    return next(whole) or _is_whole(lines[0]) or 2 * sum(whole) >= len(lines)


def _is_whole(line: bytes) -> bool:
    try:
        return bool(list(_values(line)))
    except (ValueError, RecursionError):
        return False


def _lines(
    lines: Iterator[bytes], values: Callable[[bytes], Iterable[Any]], damaged: Damaged
) -> Iterator[tuple[str, Any]]:
    number = 0
    try:
        for number, line in enumerate(lines, 1):
            if number > MAX_LINES:
                raise Problem("log-many-lines", limit=MAX_LINES)
            if len(line) > MAX_VALUE:
                raise Problem("too-large", place=f"#{number}", limit=MAX_VALUE / files.MB)
            if len(line) < 5 and line.strip() in (b"", b"{}"):
                continue
            try:
                for value in values(line):
                    yield f"#{number}", value
            except (ValueError, RecursionError):
                damaged(f"#{number}", not line.endswith(b"\n"))
    except Problem as problem:
        if problem.key != "error.log-unpack":
            raise
        damaged(f"#{number + 1}", True)  # a compressed file that was cut short


def _values(line: bytes) -> Iterable[Any]:
    """Two writers may put their records on one line."""
    text = _parseable(line.decode())
    if not text.startswith("{"):
        return _each_value(text, 0)
    value, end = _decode(text)
    return (
        (value,) if len(text) - end < 3 and text[end:].isspace() else chain([value], _each_value(text, end))
    )


def _parseable(text: str) -> str:
    if len(text) > MAX_BRACKETS and text.count("{") + text.count("[") > MAX_BRACKETS:
        raise Problem("log-many-values", limit=MAX_BRACKETS)
    return shallow(text)


def _each_value(text: str, at: int) -> Iterator[Any]:
    while start := _VALUE_START.search(text, at):
        value, at = _decode(text, start.start())
        yield value


def _desktop_values(line: bytes) -> Iterable[Any]:
    return filter(None, [mcp.desktop_record(line)])


def _document(text: str) -> list[Any]:
    try:
        if values := list(_each_value(_parseable(text), 0)):
            return values
    except (ValueError, RecursionError):
        pass
    return [files.parse_json(text)]  # which says what is wrong, and where
