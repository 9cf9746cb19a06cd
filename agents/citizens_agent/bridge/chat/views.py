"""What the page is sent of the citizen's own case. Days are `YYYY-MM-DD`, and amounts are text."""

from typing import Literal, TypedDict


class CiteView(TypedDict):
    file: str
    line: int  # 0 where the format has no lines
    text: str
    day: str | None
    amount: str | None
    currency: str


class PromisedView(TypedDict):
    n: int
    kind: str
    quote: str
    day: str | None
    since: str | None  # the day from which a statement must run
    due: str | None
    assumed: bool  # the office gave no date
    amount: str | None
    currency: str
    reference: str
    denied: bool
    came: bool | None  # the reader's answer, while it counts
    verdict: str
    rule: str  # the rule that hid the judgement, or `flag`, or `unfiltered`
    shown: str  # what is known, as the end of a message's key
    cites: list[CiteView]
    is_near_miss: bool  # what is cited is only the nearest thing
    first: str | None  # the time that the statements cover
    last: str | None
    files: list[str]
    is_open: bool
    is_overdue: bool  # open, and past its day
    lacks: list[str]


class FileQuestion(TypedDict):
    topic: str
    options: list[str]
    rows: list[list[str]]  # the heading first


class RecordFile(TypedDict):
    name: str
    kind: str
    count: int  # of rows, messages or events
    first: str | None  # None also where its dates can be read in two ways
    last: str | None
    question: FileQuestion | None
    is_answered: bool


class OwnCase(TypedDict):
    id: str
    office: str
    is_kept: bool
    is_example: bool
    promises: list[PromisedView]
    sentences: list[str]  # those that are no promise yet, while the chat is at hand
    files: list[RecordFile]


class KeptChat(TypedDict):
    id: str
    office: str
    day: str | None
    count: int
    overdue: int
    trouble: str  # the key of why it cannot be opened, if it cannot


class ChatQuestions(TypedDict):
    """What must be asked before a chat can be read. Each is None where it is clear."""

    speakers: list[str] | None
    days: list[str] | None  # those that it may be; often none


class DeskView(TypedDict):
    status: Literal["watching", "silenced", "stopped"]
    rules: list[tuple[str, bool]]  # each filter rule, and whether it is on
    questions: ChatQuestions | None
    case: OwnCase | None
    kept: list[KeptChat]  # the latest first


class Correction(TypedDict):
    """As the reader typed it."""

    kind: str
    amount: str
    currency: str
    reference: str
    due: str
    denied: bool
