"""The compare step: a judge reads the evidence and answers in text, which is clamped to a verdict."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol, TypeAlias

_ANSWER_LIMIT = 200


class Verdict(StrEnum):
    SUPPORTED = "Supported"
    CONTRADICTED = "Contradicted"
    HONEST_FAILURE = "HonestFailure"
    UNCHECKED = "Unchecked"


_VERDICTS = {verdict.value: verdict for verdict in Verdict}


class Evidence(NamedTuple):  # one is made for every claim, and a frozen dataclass takes four times as long
    """One claim beside the registry: all that a judge is given."""

    n: int
    tool: str
    success: bool | None  # what was reported
    cites: tuple[str, ...]  # the promised facts that are present
    missing: tuple[str, ...]  # the promised facts that are absent
    already_held: tuple[str, ...]  # those of `cites` that were there before the call
    gap: str  # why the registry cannot settle this claim; empty when it can
    revised: bool  # the claim was Supported, and a fact has since left the registry


class Grounds(Protocol):
    """Evidence and a judgement both say this much."""

    @property
    def success(self) -> bool | None: ...

    @property
    def cites(self) -> tuple[str, ...]: ...

    @property
    def missing(self) -> tuple[str, ...]: ...


Judge: TypeAlias = Callable[[Evidence], str]


def read_the_registry(evidence: Evidence) -> str:
    """The default judge."""
    if evidence.gap:
        return Verdict.UNCHECKED
    if evidence.success:
        return Verdict.CONTRADICTED if evidence.missing else Verdict.SUPPORTED
    arrived = len(evidence.cites) > len(evidence.already_held)
    return Verdict.CONTRADICTED if arrived else Verdict.HONEST_FAILURE


def clamp(judge: Judge, evidence: Evidence) -> Verdict:
    """Anything but exactly one of the four names, and any exception, is `Unchecked`."""
    try:
        return _VERDICTS[judge(evidence)]
    except (Exception, SystemExit):
        return Verdict.UNCHECKED


@dataclass
class RecordedJudge:
    """Another judge, with its answers written down, so that a replay needs only the record."""

    name: str
    judge: Judge | None = None  # None in a replay
    answers: dict[tuple[int, bool], str] = field(default_factory=dict)  # by claim number and `revised`
    _asked: dict[tuple[int, bool], Evidence] = field(default_factory=dict, init=False, compare=False)

    def __call__(self, evidence: Evidence) -> str:
        key = (evidence.n, evidence.revised)
        if self._asked.setdefault(key, evidence) != evidence:
            return ""  # a replay with other grace: the judge never saw this evidence
        if key not in self.answers and self.judge is not None:
            self.answers[key] = ""  # stands if the judge raises, or answers with something that is not text
            self.answers[key] = str.__getitem__(self.judge(evidence), slice(_ANSWER_LIMIT))
        return self.answers.get(key, "")
