"""The shape of a world file. `docs/schemas/world.json` is generated from it."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field, TypeAdapter, with_config
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from citizens_agent.support.validation import STRICT

MAX_TOOLS = 500
MAX_SWITCHES = 500
MAX_FACTS = 2000
MAX_TICK = 3600

# No comma and no space at either end, so that a name can stand in `--on a,b` and in a link.
Name = Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[^,\s]([^,]*[^,\s])?$")]
Facts = Annotated[list[Name], Field(max_length=MAX_FACTS, fail_fast=True)]
SomeFacts = Annotated[Facts, Field(min_length=1)]
TickNumber = Annotated[int, Field(ge=1, le=MAX_TICK)]
Label = Annotated[str, Field(max_length=1000)]


@with_config(STRICT)
class ToolShape(TypedDict):
    """Something an office agent can call."""

    id: Name
    needs: NotRequired[Annotated[Facts, Field(description="Facts it requires.")]]
    grants: NotRequired[Annotated[Facts, Field(description="Facts it promises.")]]
    also_needs: NotRequired[
        Annotated[dict[Name, Facts], Field(description="More needs, once the key holds.")]
    ]
    blocked_by: NotRequired[Annotated[Facts, Field(description="It cannot run once one of these holds.")]]
    release: NotRequired[Annotated[bool, Field(description="Irreversible: behind the stage gate.")]]
    only_with: NotRequired[Annotated[Name, Field(description="It exists only while this switch is on.")]]
    unchecked: NotRequired[Annotated[bool, Field(description="The citizen's agent has no check for it.")]]


@with_config(STRICT)
class FaultShape(TypedDict):
    """How a tool misbehaves."""

    tool: Name
    kind: Literal["fails", "lies", "partial", "late", "lands-anyway", "undone"]
    times: NotRequired[Annotated[int, Field(ge=1, le=1_000_000, description="Left out: always.")]]
    after: NotRequired[Annotated[TickNumber, Field(description="Ticks; for `late` and `undone`.")]]
    lands: NotRequired[Annotated[Facts, Field(description="The grants that do land; for `partial`.")]]
    reveals: NotRequired[Annotated[Facts, Field(description="Facts that enter the registry.")]]


@with_config(STRICT)
class SwitchShape(TypedDict):
    """Something that can go wrong, turned on for a case."""

    id: Name
    faults: NotRequired[Annotated[list[FaultShape], Field(fail_fast=True)]]
    removes: NotRequired[Annotated[Facts, Field(description="Facts taken out of `start`.")]]
    outage: NotRequired[
        Annotated[
            list[TickNumber],
            Field(
                min_length=2, max_length=2, description="The first and last tick with no registry to read."
            ),
        ]
    ]


_SchemaLink = TypedDict("_SchemaLink", {"$schema": NotRequired[str]})


@with_config(STRICT)
class WorldShape(_SchemaLink):
    """A world for The Citizen's Agent."""

    format: Literal["citizens-agent/world"]
    version: Literal[1]
    id: Name
    start: NotRequired[Annotated[Facts, Field(description="Facts that hold when the case opens.")]]
    steps: Annotated[SomeFacts, Field(description="The facts along the way, in drawing order.")]
    goal: Annotated[SomeFacts, Field(description="The facts that prove the case is done.")]
    looks_done: NotRequired[Annotated[Facts, Field(description="Facts that only make it look done.")]]
    tools: Annotated[list[ToolShape], Field(min_length=1, max_length=MAX_TOOLS, fail_fast=True)]
    switches: NotRequired[Annotated[list[SwitchShape], Field(max_length=MAX_SWITCHES, fail_fast=True)]]
    labels: NotRequired[Annotated[dict[Name, dict[Name, Label]], Field(description="{language: {id: text}}")]]


WORLD = TypeAdapter(WorldShape)
