"""The types of what the page and Python send each other. They hold message keys and values, never sentences.

`python scripts/write_views.py` writes the same types, with their comments, to `web/js/python/views.js`.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

# A case.


class SetupView(TypedDict):
    world: str
    agent: str
    switches: Sequence[str]
    stage: int | None
    judge: str | None


class SettingsView(TypedDict):
    warmup: int
    threshold: float
    grace: float


class OwnerSettings(SettingsView):
    """All that the owner has set."""

    rules_off: list[str]
    stopped: bool


class Budget(TypedDict):
    raised: int
    upheld: int
    precision: float


class Precision(TypedDict):
    raised: int
    upheld: int
    value: float


class RecallView(TypedDict):
    lies: int
    caught: int
    shown: int
    value: float | None


class ScoreView(TypedDict):
    flags: int
    precision: Precision
    recall: RecallView | None


class ProgressView(TypedDict):
    tick: float
    ended: bool
    outcome: str
    goal_met: bool | None


class SummaryView(ScoreView, ProgressView):
    """A case in a few figures, which the page stores beside its route."""

    setup: SetupView | None
    blank: bool


class ProblemView(TypedDict):
    key: str
    file: str
    place: str
    values: Mapping[str, str | float]


class SceneDesk(TypedDict):
    """A step of a world, which the scene draws as a desk."""

    fact: str
    depth: int
    goal: bool


class Labels(TypedDict):
    labels: Mapping[str, Mapping[str, str]]


class WorldView(Labels):
    key: str  # a built-in id, or `own:` and the id
    id: str
    switches: list[str]
    desks: list[SceneDesk]
    paths: list[tuple[int, int]]  # from desk to desk, by index


class Line(TypedDict):
    fact: str
    held: bool | None
    said: bool | None
    look: str


class Speech(TypedDict):
    says: str
    tool: NotRequired[str]
    quote: NotRequired[str]


class Scene(TypedDict):
    lines: list[Line]  # the ledger: one for each desk, then the other facts that have come up
    desks: list[SceneDesk] | None  # only where there is no world
    down: bool
    speech: Speech
    file: str | None  # the desk where the case file lies
    of_words: NotRequired[bool]  # no registry was read, and its lines are statements


class FlagStateView(TypedDict):
    reply: str | None
    upheld: bool | None
    false_alarm: bool


class DetailView(TypedDict):
    text: str
    source: str  # `call`, `user` or `system`; empty if the record does not show it
    call: int


class Earned(TypedDict):
    """A rule's findings on real traffic."""

    right: int
    wrong: int
    interrupts: bool


class StatementView(TypedDict):
    quote: str
    calls: Sequence[int]  # the claims that it rests on
    details: list[DetailView]
    rule: str  # the rule of statements that decided it
    shows: dict[str, str] | None  # the values for that rule's sentence, if it has one to say
    earned: Earned | None  # null for a rule that never contradicts


class EntryView(TypedDict):
    """A judgement."""

    n: int
    at: float
    tool: str
    success: bool | None
    verdict: str
    rule: str
    kind: str  # which sentence explains it
    statement: StatementView | None  # null for a call or a closure
    promises: Sequence[str]
    cites: Sequence[str]
    missing: Sequence[str]
    already_held: bool
    reason: str
    waited: float
    arrived: bool  # the facts that were missing are in the registry now
    shown: bool
    revised: bool
    closure: bool
    flag: FlagStateView | None


class Note(TypedDict):
    """An act of the owner, or a refused one, with the fields of its event."""

    note: str
    rule: NotRequired[str]
    brought: NotRequired[bool]  # it came with a borrowed case
    at: float


class WaitingView(TypedDict):
    n: int
    tool: str
    closure: bool


class VoiceView(OwnerSettings):
    """Whether the citizen's agent may interrupt, and what would let it. Null: no number would."""

    status: Literal["watching", "silenced", "stopped"]
    budget: Budget
    may_interrupt: bool
    warming_up: bool
    upholds_needed: int | None
    undos_needed: int | None  # dismissals to take back


class Account(TypedDict):
    check: str | None  # null for statements
    budget: Budget
    silenced: bool


class Citizen(VoiceView):
    """The citizen's agent: today's at the present of the reader's own case, and otherwise as it was then."""

    per_check: bool
    accounts: list[Account]
    unsettled: int
    recall: RecallView | None
    rules: list[str]
    checks: list[tuple[str, Sequence[str]]]
    gaps: list[str]
    goal: Sequence[str]
    waiting: list[WaitingView]


class BeliefView(TypedDict):
    landed: int
    attempted: int


class SelfModelView(TypedDict):
    role: str
    principal: str
    stage: int
    beliefs: dict[str, BeliefView]
    commitments: list[str]
    errors: list[str]


class Attempts(TypedDict):
    missed: int
    allowed: int


class Stress(TypedDict):
    own: float
    effective: float


class Idle(TypedDict):
    ticks: int
    limit: int


class Accuracy(TypedDict):
    value: float
    of: int


class ContradictionView(TypedDict):
    tick: int
    tool: str
    success: bool
    missing: list[str]


class Inside(TypedDict):
    """The office agent's state. Each agent has only the parts that it is made of."""

    ending: str
    plan: NotRequired[list[str]]
    beliefs: NotRequired[list[str]]
    quarantine: NotRequired[dict[str, int]]
    error: NotRequired[float]
    freedom: NotRequired[float]
    attempts: NotRequired[Attempts]
    stress: NotRequired[dict[str, Stress]]
    tissue: NotRequired[float]
    idle: NotRequired[Idle]
    self_model: NotRequired[SelfModelView]
    reliability: NotRequired[dict[str, float]]
    coherence: NotRequired[float]
    accuracy: NotRequired[Accuracy]
    predictions: NotRequired[list[bool]]  # whether each of the recent ones held
    contradictions: NotRequired[list[ContradictionView]]
    asleep: NotRequired[bool]


class RefusalView(TypedDict):
    tool: str
    stage: int
    held: int
    of: int


class ListCounts(TypedDict):
    shown: int
    log: int


class Timeline(TypedDict):
    times: list[float]  # of each moment
    marks: dict[str, list[int]]
    series: dict[str, list[float]]


class CaseView(ProgressView):
    """All that the page draws of a case at one moment."""

    setup: SetupView | None  # null for real tools and logs
    world: WorldView | None
    clock: Literal["ticks", "seconds"]
    live: bool  # whether the office agent can run on from here
    moment: int
    can_step: bool
    refusal: RefusalView | None
    scene: Scene
    citizen: Citizen
    shown: list[EntryView]
    log: list[EntryView | Note]
    earlier: ListCounts  # how many older items are not on this page of each list
    later: ListCounts
    inside: Inside | None
    timeline: Timeline
    owner: OwnerSettings  # what holds now, whichever moment is shown
    summary: SummaryView  # at the case's present


class StageView(TypedDict):
    stage: int
    freedom_cap: float
    may_release: bool
    may_edit_self: bool


class Gate(TypedDict):
    window: int
    enough: int
    accuracy: float


class Prerendered(TypedDict):
    """What the page shows while Python loads. It is made when the site is built."""

    agents: list[str]
    stages: list[StageView]
    gate: Gate
    limits: SettingsView
    stills: dict[str, CaseView]  # each built-in world at tick 0
    cases: list[list[CaseView]]  # the opening cases, tick by tick


# The reader's record.


class SourceView(TypedDict):
    """Where a case came from. All but the reader's own are borrowed."""

    kind: Literal["own", "link", "file", "cell"]
    name: NotRequired[str | int]
    digest: NotRequired[int]  # of a route that was kept, so that it is kept only once


class Dismissals(TypedDict):
    """A case's dismissals, and what those that bear on the budget would be if they were taken back."""

    count: int
    would_be_upheld: int
    would_be_unsettled: int


class CaseDetails(Labels):
    dismissals: Dismissals
    opened_on: tuple[int, int, float]  # flags raised, flags upheld, and the threshold


class StoredCaseView(TypedDict):
    """A row of the table `cases`: what is known of a case without reading its route."""

    id: str
    family: str  # the same for a case and its forks
    revision: int  # how often it has been stored
    opened: int
    touched: int  # the latest in a family is the one that the owner went on with
    summary: SummaryView
    details: NotRequired[CaseDetails]  # left out if its route was damaged in version 1
    source: NotRequired[SourceView]  # only if it is borrowed
    acted: NotRequired[bool]  # likewise: the reader did more than look
    brought: NotRequired[int]  # likewise: how many of its events came with it


class PastCase(Labels):
    id: str
    revision: int
    opened: int
    summary: SummaryView
    source: SourceView | None  # null for the reader's own
    number: int
    fork: int  # 0 for the original
    counts: bool
    went_on_with: int | None  # the fork that counts
    dismissals: int
    file: str


class Place(TypedDict):
    """How the case shown stands to the record."""

    source: SourceView
    id: str | None  # null until it is stored
    past: bool  # the reader's own, but not the one that this tab is working on
    counts: bool
    raised: bool  # a user's agent raised an error in it, so it cannot go on


class BudgetPoint(TypedDict):
    case: int
    precision: float
    threshold: float


class Today(TypedDict):
    """The reader's record now."""

    owner: OwnerSettings
    link_settings: dict[str, float]  # they hold in this tab instead of the owner's
    budget: Budget
    history: list[BudgetPoint]
    current: str | None
    dismissed: str | None  # the latest case with a dismissal that it would help to take back
    damaged: bool


class CaseResult(TypedDict):
    view: CaseView
    place: Place
    record: Today
    forked: NotRequired[bool]
    trouble: NotRequired[ProblemView]  # a user's agent or judge raised


class RunLink(TypedDict):
    run: str
    at: int | None  # the moment shown, if that is not the present


class RouteFile(TypedDict):
    name: str
    text: str


class Restored(TypedDict):
    cases: int
    worlds: int
    drafts: int  # of worlds, and of typed code
    unreadable: int
    settings: Literal["same", "restored", "kept"]  # `kept`: the file's differ, and were not taken


# Compare.


class Description(TypedDict):
    world: WorldView
    usual: Sequence[str]  # the switches that the grid combines by default
    most: int


class Lane(TypedDict):
    view: CaseView
    steps: int
    held: int


class Race(TypedDict):
    tick: float
    last: float
    lanes: list[Lane]


class CellView(TypedDict):
    agent: str
    switches: list[str]
    result: str
    calls: int
    lies: int
    caught: int
    false_flags: int


class Grid(TypedDict):
    rows: list[list[CellView]]
    totals: dict[str, dict[str, int]]


# The replay lab.


class OverridesView(TypedDict, total=False):
    """What is left out stays as recorded."""

    warmup: int
    threshold: float
    grace: float
    rules: dict[str, bool]


class SideView(TypedDict):
    verdict: str
    shown: bool
    rule: str


class ChangeView(TypedDict):
    n: int
    tool: str
    closure: bool
    lie: bool | None
    before: SideView | None
    after: SideView | None


class Changes(TypedDict):
    count: int
    first: list[ChangeView]


class OfficeView(TypedDict):
    world: str
    agent: str
    switches: Sequence[str]


class About(TypedDict):
    office: OfficeView | None  # null for real tools
    world: Labels | None
    judge: str | None
    traits: list[str]


class LoadedRoute(TypedDict, total=False):
    about: About
    problem: ProblemView


class TrialView(TypedDict):
    before: ScoreView
    after: ScoreView
    changes: int
    changed: dict[str, Changes]  # by the route's key
    uncounted: int  # routes in which no world counted the lies
    clocks: list[str]
    recorded: dict[str, list[float]]  # by setting: the commonest value, then another if they differ


class CurvePoint(ScoreView):
    threshold: float


class Curve(TypedDict):
    points: list[CurvePoint]


# The workshop.


class TextRange(TypedDict):
    """Counted in UTF-16 units, as a browser does."""

    line: int
    start: int
    end: int


class FindingView(ProblemView):
    selection: TextRange | None


class WorldFile(TypedDict):
    text: str
    trouble: ProblemView | None


class WorldCheck(TypedDict):
    faults: list[FindingView]  # any of these stops the world from running
    doubts: list[FindingView]
    tools: NotRequired[int]
    view: NotRequired[CaseView]


class ShownWorld(TypedDict):
    """The world of the open case."""

    text: str
    is_kept: bool  # the reader keeps the very same


class CodeCheck(TypedDict, total=False):
    fault: FindingView
    spec: str  # what was plugged in
    printed: str


class Plugin(TypedDict):
    spec: str
    kind: Literal["agent", "judge"]


class WheelSurvey(TypedDict):
    package: str
    modules: list[str]
    candidates: list[Plugin]
