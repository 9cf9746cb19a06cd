"""The route file of a live case: its last events, saving it, and adding an answer to it."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from citizens_agent.checks.trouble import trouble_of
from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.critic import Critic, Opening
from citizens_agent.hotz.events import Answer, Claim, End, Event, Happening, Tick
from citizens_agent.route.codec import event_to_json, route_to_bytes
from citizens_agent.route.model import Route
from citizens_agent.store.permissions import make_folders, privately
from citizens_agent.support.files import os_problem

_END_OF_EVENTS = b'\n  ],\n  "judgements": ['


def ending(critic: Critic) -> list[Happening]:
    """What ends a case now. Claims that wait did not have all their grace, so what they lack is in doubt."""
    if critic.ended:
        return []
    awaited = (fact for claim in critic.waiting.values() for fact in claim.promises)
    readings = {fact: critic.registry.get(fact) for fact in awaited}
    doubts = {fact: "interrupted" for fact, now in readings.items() if not (now is True or trouble_of(now))}
    return [Tick(critic.now, doubts), End()] if doubts else [End()]


def tools_called(events: Iterable[Event]) -> list[str]:
    return [event.tool for event in events if type(event) is Claim]


def route_bytes(checks: Checks, opening: Opening, events: Sequence[Event], critic: Critic) -> bytes:
    """Of any size. Each tool that was called and has no check is listed as a gap."""
    checks = replace(checks, tools={**dict.fromkeys(tools_called(events), ()), **checks.tools})
    return route_to_bytes(Route(checks, opening, tuple(events), tuple(critic.judgements)))


@contextmanager
def drafted(data: bytes, draft: Path) -> Iterator[None]:
    """Inside the block `draft` holds all of `data`, ready to be renamed. It does not outlast the block."""
    try:
        make_folders(draft.parent)
        with open(draft, "wb", opener=privately) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield
    except OSError as error:
        raise os_problem(error, error.filename2 or draft.parent, "cannot-write") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def save(data: bytes, draft: Path, path: Path) -> None:
    with drafted(data, draft):
        make_folders(path.parent)
        draft.replace(path)


def add_answers(path: Path, answers: Sequence[Answer], draft: Path) -> None:
    """A route as we laid it out is not parsed: that takes many seconds for a long case."""
    events, end, judgements = path.read_bytes().partition(_END_OF_EVENTS)
    if end and events.endswith(b"}"):
        lines = "".join(f",\n    {json.dumps(event_to_json(answer))}" for answer in answers)
        data = b"".join((events, lines.encode(), end, judgements))
    else:
        from citizens_agent.route.reader import read_route

        route = read_route(path)
        data = route_to_bytes(replace(route, events=(*route.events, *answers)))
    save(data, draft, path)
