"""The types of what the `audit` commands send. `scripts/write_views.py` copies them to the page."""

from typing import Literal, NotRequired, TypedDict

from citizens_agent.bridge.views import CaseView, DetailView, EntryView, ProblemView


class Upload(TypedDict):
    """A file of the reader's, which the page has written into Python's memory."""

    name: str  # with its folders, if a folder was chosen
    at: str
    changed: NotRequired[float]  # in seconds since 1970: a file may have been changed after the log


class Listed(TypedDict):
    """A conversation in the list."""

    index: int
    file: str
    id: str
    opening: str  # how the user's first message starts
    calls: int
    failures: int
    statements: int
    flags: int
    points: int  # open points that a reply left out, and that no flag tells of
    unchecked: int  # statements
    doubts: int  # among those
    checked: int  # statements and calls
    fell_short: bool  # part of the log was not read, or a claim that has a check was not checked


class TrapView(TypedDict):
    key: str
    check: str


class Audited(TypedDict):
    conversations: list[Listed]  # the worst first
    refused: list[ProblemView]
    passed_over: int  # files of a folder that hold no conversation
    traps: list[TrapView]
    unused: list[str]  # values that no check uses
    idle: list[str]  # files that were given for a registry, and that no check reads
    may_lag: list[str]  # SQLite files that came without their write-ahead log
    command: str  # the same audit in a terminal


class DetailMark(TypedDict):
    text: str
    found: bool


class Mark(TypedDict):
    """A statement, where it stands in its message."""

    n: int
    verdict: str
    parts: list[str | DetailMark]
    repeated: bool  # its words are part of the mark before it


class MessageRow(TypedDict):
    kind: Literal["message"]
    index: int  # among the conversation's steps
    role: str
    agent: str
    parts: list[str | Mark]
    cut: bool


class CallRow(TypedDict):
    kind: Literal["call"]
    index: int
    n: int
    tool: str
    agent: str
    brief: str
    success: bool | None
    verdict: str


class Stretch(TypedDict):
    """Steps that are folded away. None of them holds a statement or a flag."""

    kind: Literal["stretch"]
    index: int
    end: int
    calls: int
    failures: int
    messages: int
    tools: list[str]  # the most used


class Cited(TypedDict):
    calls: list[tuple[int, int]]  # the last few, each as its number and its index among the steps
    more: int


class LineRow(TypedDict):
    outcome: str
    key: str
    values: dict[str, str]
    cited: Cited


class PointRow(TypedDict):
    kind: str
    key: str
    values: dict[str, str]
    cited: Cited
    command: str  # running it would settle the point
    shown: bool  # the reply says that the work is done, and does not own up to it


class ReceiptRow(TypedDict):
    """What a turn did. It stands after the user's message that starts the turn."""

    kind: Literal["receipt"]
    turn: int
    lines: list[LineRow]
    points: list[PointRow]


class Excerpt(TypedDict):
    text: str
    left_out: int  # characters, from its middle


class CallDetail(TypedDict):
    call: CallRow
    arguments: Excerpt
    result: Excerpt | None


class Origin(TypedDict):
    """Where a statement's detail came from."""

    detail: DetailView
    step: int | None  # the index of the call or the message
    line: str  # the part of it that holds the detail


class GroundsView(TypedDict):
    """A judgement, and the calls that it rests on."""

    entry: EntryView
    origins: list[Origin]
    calls: list[CallDetail]
    more: int  # earlier calls that it cites too


class Coverage(TypedDict):
    """How much could be checked."""

    statements: dict[str, int]  # by verdict
    calls: dict[str, int]  # by verdict, with the closure; empty with no checks file
    reasons: list[tuple[str, int]]  # why some went unchecked
    spoken: int
    points: list[tuple[int, str]]  # the turn and the kind of each that `Listed` counts
    damaged: list[str]
    unread: list[str]
    skipped: int  # parts of replies
    strays: int
    missing_start: bool
    missing_agent: bool


class Transcript(TypedDict):
    listed: Listed
    coverage: Coverage
    rows: list[MessageRow | CallRow | Stretch | ReceiptRow]
    view: CaseView
