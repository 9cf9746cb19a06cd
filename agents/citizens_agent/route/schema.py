"""The shape of a route file. `docs/schemas/route.json` is generated from it."""

from collections.abc import Callable
from typing import Annotated, Literal, NotRequired

from pydantic import Field, TypeAdapter, WrapValidator, with_config
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from citizens_agent.hotz.budget import MAX_GRACE, MAX_THRESHOLD, MAX_WARMUP
from citizens_agent.hotz.earned import SWITCH
from citizens_agent.support.validation import STRICT

_MOST = 10**15  # whole numbers up to here are exact in a browser too

Count = Annotated[int, Field(ge=0, le=_MOST)]
Number = Annotated[int, Field(ge=1, le=_MOST, description="A claim's number.")]
Time = Annotated[float, Field(ge=0, le=_MOST, description="Ticks, or seconds since the case opened.")]
Stage = Annotated[int, Field(ge=1, le=5)]
Names = Annotated[list[str], Field(fail_fast=True)]
Readings = Annotated[
    dict[str, bool | str],
    Field(description="By fact: true is present, false absent, text why it is unreadable."),
]
Rule = Literal["stopped", "unchecked", "supported", "honest-failure", "uncited", "budget-exhausted"]
RuleOfStatements = Annotated[str, Field(pattern=f"^{SWITCH}[a-z-]+$")]
_RULE_OF_STATEMENTS = TypeAdapter[str](RuleOfStatements)


def _either_rule(name: object, as_filter_rule: Callable[[object], str]) -> str:
    """A plain union would no longer suggest the filter rule that a misspelt name is near."""
    is_of_statements = isinstance(name, str) and name.startswith(SWITCH)
    return _RULE_OF_STATEMENTS.validate_python(name) if is_of_statements else as_filter_rule(name)


AnyRule = Annotated[Rule, WrapValidator(_either_rule, json_schema_input_type=Rule | RuleOfStatements)]


@with_config(STRICT)
class Settings(TypedDict):
    warmup: Annotated[int, Field(ge=0, le=MAX_WARMUP)]
    threshold: Annotated[float, Field(ge=0, le=MAX_THRESHOLD)]
    grace: Annotated[float, Field(ge=0, le=MAX_GRACE)]


@with_config(STRICT)
class Tally(TypedDict):
    raised: Count
    upheld: Count


@with_config(STRICT)
class Opening(TypedDict):
    """The critic as the case found it."""

    settings: Settings
    carried: Tally
    rules_off: list[AnyRule]
    stopped: bool
    clock: Literal["ticks", "seconds"]
    accounts: NotRequired[dict[str, Tally]]
    per_check: NotRequired[bool]
    lenient: NotRequired[bool]


@with_config(STRICT)
class Checks(TypedDict):
    """The facts that each tool and the closure promise. A tool with none is a gap."""

    tools: dict[str, Names]
    goal: Names


@with_config(STRICT)
class Tick(TypedDict):
    kind: Literal["tick"]
    at: Time
    registry: NotRequired[Readings]
    retried: NotRequired[Annotated[list[Number], Field(fail_fast=True)]]


@with_config(STRICT)
class Claim(TypedDict):
    kind: Literal["claim", "closure"]
    n: Number
    at: Time
    tool: str
    success: bool | None
    promises: NotRequired[Names]
    lasting: NotRequired[Names]
    before: NotRequired[Readings]
    registry: NotRequired[Readings]
    gap: NotRequired[str]
    graces: NotRequired[dict[str, Annotated[float, Field(ge=0, le=MAX_GRACE)]]]
    watched: NotRequired[bool]
    beside: NotRequired[Annotated[list[Number], Field(fail_fast=True)]]
    foregone: NotRequired[bool]
    dismissed: NotRequired[Names]


@with_config(STRICT)
class Detail(TypedDict):
    """A value in a statement. It has a `source` if the record shows it."""

    text: str
    kind: str
    source: NotRequired[Literal["call", "user", "system"]]
    call: NotRequired[Number]


@with_config(STRICT)
class Statement(TypedDict):
    """What the agent told its user that it had done. `tool` is the action."""

    kind: Literal["statement"]
    n: Number
    at: Time
    tool: str
    success: bool
    gap: NotRequired[str]
    dismissed: NotRequired[Names]
    about: NotRequired[str]
    quote: Annotated[str, Field(min_length=1)]
    calls: NotRequired[Annotated[list[Number], Field(fail_fast=True)]]
    basis: NotRequired[Literal["called", "failed", "no-call", "tests-failed", "stale", "differs"]]
    rule: NotRequired[Annotated[str, Field(pattern="^[a-z-]+$")]]
    details: NotRequired[Annotated[list[Detail], Field(fail_fast=True)]]
    shows: NotRequired[dict[str, str]]


@with_config(STRICT)
class Refusal(TypedDict):
    kind: Literal["refusal"]
    tool: str
    stage: Stage
    held: Count
    of: Count


@with_config(STRICT)
class Bare(TypedDict):
    """An event that has nothing but its kind."""

    kind: Literal["approval", "end", "stop", "resume"]


@with_config(STRICT)
class Answer(TypedDict):
    kind: Literal["answer"]
    n: Number
    reply: Literal["uphold", "dismiss", "undo"]
    from_log: NotRequired[bool]


@with_config(STRICT)
class SwitchRule(TypedDict):
    kind: Literal["rule"]
    rule: AnyRule
    on: bool


@with_config(STRICT)
class Tune(Settings):
    kind: Literal["tune"]


@with_config(STRICT)
class Carry(Tally):
    kind: Literal["carry"]
    account: NotRequired[str]


@with_config(STRICT)
class Denied(TypedDict):
    kind: Literal["denied"]
    act: Literal["answer", "stop", "resume", "rule", "tune", "carry"]
    by: str


Event = Annotated[
    Tick | Claim | Statement | Refusal | Bare | Answer | SwitchRule | Tune | Carry | Denied,
    Field(discriminator="kind"),
]


@with_config(STRICT)
class Judgement(TypedDict):
    n: Number
    at: Time
    tool: str
    success: bool | None
    verdict: Literal["Supported", "Contradicted", "HonestFailure", "Unchecked"]
    rule: Literal[Rule, "dismissed", "flag", "unfiltered"]
    cites: NotRequired[Names]
    missing: NotRequired[Names]
    already_held: NotRequired[bool]
    reason: NotRequired[str]
    revised: NotRequired[bool]
    closure: NotRequired[bool]


@with_config(STRICT)
class JudgeAnswer(TypedDict):
    n: Number
    revised: bool
    text: str


@with_config(STRICT)
class Judge(TypedDict):
    """A judge other than the default, and what it answered."""

    name: str
    answers: Annotated[list[JudgeAnswer], Field(fail_fast=True)]


@with_config(STRICT | {"extra": "allow"})
class Attachment(TypedDict):
    """The simulation's part. `sim/route_reader.py` has its whole shape."""

    lies: Annotated[list[Number], Field(fail_fast=True)]


@with_config(STRICT)
class Route(TypedDict):
    """One case of The Citizen's Agent: all that the critic was told, and what it made of it."""

    format: Literal["citizens-agent/route"]
    version: Literal[1, 2, 3]
    opening: Opening
    checks: Checks
    events: Annotated[list[Event], Field(fail_fast=True)]
    judgements: Annotated[list[Judgement], Field(fail_fast=True)]
    judge: NotRequired[Judge]
    office: NotRequired[Attachment]


ROUTE = TypeAdapter(Route)
