"""The agents and judges that the reader has plugged in. Nothing else can make the page run their code."""

import importlib
from collections.abc import Callable
from typing import Any

PLUGGED: dict[str, Callable[..., Any]] = {}


def plug(spec: str, kind: str) -> dict[str, Any]:
    from citizens_agent import guests  # kept off the page's first run

    importlib.invalidate_caches()  # a wheel has just been installed
    guest = guests.load(spec)
    if kind == "agent":
        guests.Guest(spec, guest)  # refuse now what could not open a case
    PLUGGED[spec] = guest
    return {}


COMMANDS = {"plug": plug}
