"""A citizen's files, with one small reader for each format. Each library is imported only for its format."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Literal, TypeAlias

from citizens_agent.chat.records.model import FileAnswers, FileReading
from citizens_agent.support.files import MB, check_size
from citizens_agent.support.problem import Problem

MAX_BYTES = 20 * MB

Format: TypeAlias = Literal["delimited", "ofx", "workbook", "mail", "calendar", "pdf"]

_OPENINGS: tuple[tuple[Format, re.Pattern[bytes]], ...] = (
    ("workbook", re.compile(rb"\APK\x03\x04")),
    ("pdf", re.compile(rb"\A\s*%PDF-")),
    ("calendar", re.compile(rb"(?i)\A\W*BEGIN:VCALENDAR")),
    ("ofx", re.compile(rb"(?i)OFXHEADER|<OFX>")),
    ("mail", re.compile(rb"(?im)^(?:MIME-Version|Message-ID|Received|Delivered-To|Return-Path):")),
)
_OTHER_BINARY = (b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"\x1f\x8b")


def format_of(name: str, data: bytes) -> Format:
    """What a file holds goes before what it is called: banks give all sorts of files the ending `.xls`."""
    check_size(len(data), MAX_BYTES)
    if not data.strip():
        raise Problem("empty")
    if data.startswith(_OTHER_BINARY) or data[4:8] == b"ftyp":
        raise Problem("chat-format")
    opening = data[:2000].replace(b"\0", b"")
    by_name: Format = "mail" if name.lower().endswith(".eml") else "delimited"
    return next((kind for kind, pattern in _OPENINGS if pattern.search(opening)), by_name)


def read_records(name: str, data: bytes, answers: FileAnswers) -> FileReading:
    """The records in one file: one, or one for each sheet or account."""
    try:
        kind = format_of(name, data)
        if kind == "pdf":
            raise Problem("chat-pdf-record")
        reading: FileReading = import_module(f"{__name__}.{kind}").read(name, data, answers)
        return (yield from reading)
    except Problem as problem:
        raise problem.within(name) from None


@contextmanager
def damage_reported(kind: str) -> Iterator[None]:
    """Libraries raise errors of every sort on a damaged file."""
    try:
        yield
    except (Problem, ImportError):
        raise
    except Exception:
        raise Problem("chat-damaged", kind=kind) from None
