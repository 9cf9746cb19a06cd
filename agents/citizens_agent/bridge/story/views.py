"""The types of what the story draws. `scripts/write_views.py` copies them to the page."""

from typing import Literal, TypedDict

from citizens_agent.bridge import views


class Shot(TypedDict):
    """A case at one moment."""

    agent: str | None
    status: str  # of the citizen's agent
    world: views.WorldView | None
    scene: views.Scene
    outcome: str
    flag: views.EntryView | None  # the newest
    logged: views.EntryView | views.Note | None  # likewise


class RealRun(TypedDict):
    """A language model's recorded run, judged again."""

    model: str
    runs: int
    false_runs: int
    shot: Shot


class Patience(TypedDict):
    """The same visits to the office, under one grace."""

    heard: list[bool]  # for each lie, whether its flag came before the case was closed
    alarmed: list[bool]  # for each slow record, whether it was flagged
    budget: views.Budget
    status: str  # what that precision would make of the agent


class RoundFlag(TypedDict):
    """A flag for the reader to judge."""

    name: str
    raised: Shot
    later: Shot  # once the truth has come out


class StandingView(TypedDict):
    """What the reader's answers make of the agent."""

    budget: views.Budget
    next_lie: Shot


class Stride(TypedDict):
    held: int  # steps that are really done
    misses: int


class RunnerView(TypedDict):
    agent: str
    strides: list[Stride]  # one for each tick, until it stops
    outcome: str
    won: bool
    inside: views.Inside | None  # when it had most to bear


class Contest(TypedDict):
    steps: int
    runners: list[RunnerView]


class Story(TypedDict):
    right: dict[str, str]  # for each question that has one, the answer that the case bears out
    done: Shot
    real: RealRun
    failure: Shot
    patience: list[Patience]  # by grace, from 0
    threshold: float
    earlier: int  # the flags, all upheld, that the agent has behind it when the round begins
    round: list[RoundFlag]
    standings: dict[str, StandingView]  # by the reader's answers, with spaces between
    keys: dict[Literal["unused", "theirs", "mine"], Shot]
    races: dict[str, Contest]  # by what the reader breaks
    gap: Shot
