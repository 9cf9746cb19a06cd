"""Reads a route that a user brings, with the simulation's part of it, if it has one."""

from pathlib import Path
from typing import Any, Literal, NotRequired

from pydantic import TypeAdapter, with_config
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from citizens_agent.hotz.events import Closure
from citizens_agent.route import reader, schema
from citizens_agent.route.model import Route
from citizens_agent.route.schema import Count, Names, Stage
from citizens_agent.sim.attachment import OfficeRecord, OfficeRoute, with_office
from citizens_agent.sim.world.reader import checked_world
from citizens_agent.sim.world.schema import WorldShape
from citizens_agent.support import files
from citizens_agent.support.problem import Problem, inside
from citizens_agent.support.validation import STRICT, validate


@with_config(STRICT)
class BeliefShape(TypedDict):
    landed: Count
    attempted: Count


@with_config(STRICT)
class SelfModelShape(TypedDict):
    role: str
    principal: str
    stage: Stage
    beliefs: dict[str, BeliefShape]
    commitments: Names
    errors: Names


@with_config(STRICT)
class OfficeShape(schema.Attachment):
    """What only a world knows. Left out for real tools and transcripts."""

    agent: str
    switches: Names
    outcome: Literal["done", "handed-off", "refused"] | None
    goal_met: bool
    opening_self: SelfModelShape | None
    closing_self: SelfModelShape | None
    world: WorldShape


@with_config(STRICT)
class WholeRoute(schema.Route):
    """One case of The Citizen's Agent: all that the critic was told, and what it made of it."""

    office: NotRequired[OfficeShape]  # type: ignore[misc]  # narrower than the attachment


_OFFICE = TypeAdapter(OfficeShape)


def read_route(path: Path, *, any_size: bool = False) -> OfficeRoute:
    limit = path.stat().st_size if any_size and path.is_file() else reader.MAX_BYTES
    return parse_route(files.read_bytes(path, limit), str(path), limit)


def parse_route(data: bytes, file: str, limit: int = reader.MAX_BYTES) -> OfficeRoute:
    try:
        return _with_checked_office(reader.parse_route(data, file, limit))
    except Problem as problem:
        raise problem.within(file) from None


def checked_route(document: Any) -> OfficeRoute:
    return _with_checked_office(reader.checked_route(document))


def _with_checked_office(unread: Route) -> OfficeRoute:
    with inside("office"):
        if unread.office:
            data = unread.office.to_json()
            validate(_OFFICE, data)
            with inside("world"):
                checked_world(data["world"])
        route = with_office(unread)
        if route.office:
            _check_office(route.office, closed=any(isinstance(event, Closure) for event in route.events))
    return route


def _check_office(office: OfficeRecord, *, closed: bool) -> None:
    with inside("switches"):
        office.setup.world.pick(office.setup.switches)
    for key, model in (("opening_self", office.setup.self_model), ("closing_self", office.closing_self)):
        if model and any(belief.landed > belief.attempted for belief in model.beliefs.values()):
            raise Problem("more-landed-than-tried", place=key)
    if closed != bool(office.outcome):
        raise Problem("outcome-misfit", place="outcome")
