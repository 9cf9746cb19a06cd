"""Route files: read one that a user brings, and save one only if it can be read back."""

from pathlib import Path
from typing import Any

from citizens_agent import files
from citizens_agent.bulk import in_bulk
from citizens_agent.problem import Problem
from citizens_agent.route.codec import VERSION, route_from_json, route_to_bytes
from citizens_agent.route.fit import check_fit
from citizens_agent.route.model import Route
from citizens_agent.route.schema import ROUTE
from citizens_agent.validation import check_format, validate
from citizens_agent.world.reader import checked_world

MAX_BYTES = 200 * files.MB
MAX_BYTES_IN_PAGE = 20 * files.MB


def read_route(path: Path) -> Route:
    return parse_route(files.read_bytes(path, MAX_BYTES), str(path))


@in_bulk()
def parse_route(data: bytes, file: str, limit: int = MAX_BYTES) -> Route:
    try:
        files.check_size(len(data), limit)
        return checked_route(files.parse_json(files.decode(data)))
    except Problem as problem:
        raise problem.within(file) from None


def checked_route(document: Any) -> Route:
    check_format(document, "route", VERSION)
    validate(ROUTE, document)
    if "office" in document:
        try:
            checked_world(document["office"]["world"])
        except Problem as problem:
            problem.place = f"office.world.{problem.place}".removesuffix(".")
            raise
    route = route_from_json(document)
    check_fit(route)
    return route


def save_route(route: Route, path: Path) -> None:
    data = route_to_bytes(route)
    parse_route(data, str(path))
    files.write_atomically(path, data)
