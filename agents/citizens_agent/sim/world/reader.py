"""Read a world that a user brings: check its shape, then that its names fit together."""

from pathlib import Path
from typing import Any

from citizens_agent.sim.world.model import BUILTIN, VERSION, FaultKind, World, builtin, world_from_json
from citizens_agent.sim.world.names import misfits
from citizens_agent.sim.world.schema import WORLD
from citizens_agent.support import files
from citizens_agent.support.problem import Problem, unknown
from citizens_agent.support.validation import check_format, validate

MAX_BYTES = 1 * files.MB


def find_world(name: str) -> World:
    """A built-in world by its id, or else the world in the file of that name."""
    if name in BUILTIN:
        return builtin(name)
    path = Path(name)
    if not path.suffix and path.name == name and not path.is_file():
        raise unknown("world", name, BUILTIN)
    return read_world(path)


def read_world(path: Path) -> World:
    return parse_world(files.read_bytes(path, MAX_BYTES), str(path))


def parse_world(data: bytes, file: str) -> World:
    try:
        return checked_world(validate(WORLD, world_document(data)))
    except Problem as problem:
        raise reworded(problem).within(file) from None


def world_document(data: bytes) -> Any:
    """Give the JSON of a file that calls itself a world of a version that is known."""
    files.check_size(len(data), MAX_BYTES)
    document = files.parse_json(files.decode(data))
    check_format(document, "world", VERSION)
    return document


def checked_world(document: Any) -> World:
    """The world in a document that already has the right shape."""
    world = world_from_json(document)
    for problem in misfits(world):
        raise problem
    return world


def reworded(problem: Problem) -> Problem:
    """A kind of fault that is written as a key is a common slip, and has a message of its own."""
    if problem.key.startswith("error.unknown-key") and problem.values["name"] in list(FaultKind):
        return Problem("fault-as-key", place=problem.place, name=problem.values["name"])
    return problem
