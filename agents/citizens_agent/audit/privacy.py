"""What must not leave a log with its audit: secrets, and the values that the checks call private."""

from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from citizens_agent.audit.result import Audit
from citizens_agent.checks.facts import CheckSet
from citizens_agent.hotz.events import Statement
from citizens_agent.route.model import Route
from citizens_agent.support.masking import mask, private_values

_Event = TypeVar("_Event")


def with_private(audit: Audit, checks: CheckSet | None) -> Audit:
    """Note the private values of its calls, if it has any words that could repeat them."""
    if not (audit.messages or audit.open_points):
        return audit
    arguments = [call.arguments for call in audit.conversation.calls]
    return replace(audit, private=private_values(arguments, checks.private if checks else ()))


def masked_route(route: Route, private: Collection[str]) -> Route:
    return replace(route, events=tuple(masked(event, private) for event in route.events))


def masked(event: _Event, private: Collection[str]) -> _Event:
    """Of a route's events, only a statement holds words from the log."""
    if not isinstance(event, Statement):
        return event
    return replace(
        event,
        quote=mask(event.quote, private),
        details=tuple(replace(detail, text=mask(detail.text, private)) for detail in event.details),
        shows={name: mask(text, private) for name, text in event.shows.items()},
    )
