"""A call of a service's tool, as an action. A command that is no run, edit or step of git is one too."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.model import Action, ForgeWrite, OtherCommand, Reach
from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.actions.purpose import Purpose, Role
from citizens_agent.actions.results import payload
from citizens_agent.actions.tool_names import purpose_of, tool_purpose
from citizens_agent.actions.vocabulary import name_parts

_DEEPEST = 12


@dataclass(frozen=True)
class ToolAction(Action):
    source: ToolCall
    purpose: Purpose

    @cached_property
    def asked(self) -> str:
        """Its arguments, as text."""
        return as_text(self.source.arguments)

    @cached_property
    def answered(self) -> str:
        return as_text(self.source.result) + self.source.middle

    @cached_property
    def data(self) -> Any:
        """Its result, parsed if that is JSON."""
        return payload(self.source.result)

    @property
    def text(self) -> str:
        return f"{self.asked}\n{self.answered}"

    @cached_property
    def targets(self) -> dict[str, str]:
        """The ids among its arguments, by their parameters."""
        given = (self.source.arguments or {}).items()
        ids = {name: value for name, value in given if name == "id" or name.endswith(("_id", "Id", "ID"))}
        return {name: str(value) for name, value in ids.items() if type(value) in (str, int) and value != ""}


def tool_action(call: ToolCall, number: int, description: str = "") -> ToolAction:
    """The names of a write's parameters tell what it acts on too, as in `update_user(address=…)`."""
    purpose = purpose_of(call, description)
    if purpose.role is Role.WRITES and purpose.deeds & {"update", "add"}:
        keys = (
            name_parts(str(key)) for record in records_in(call.arguments, 1) for key in islice(record, 30)
        )
        purpose = replace(purpose, nouns=(*purpose.nouns, *(key[-1] for key in keys if key)))
    return ToolAction(number, CallOutcome.of(call.success), call, purpose)


def command_action(command: OtherCommand | ForgeWrite, call: ToolCall) -> ToolAction:
    """`systemctl restart api` reads like a tool's name."""
    if isinstance(command, ForgeWrite):
        purpose = tool_purpose(f"{command.verb}_{command.thing}")
        return ToolAction(command.call, command.outcome, call, purpose)
    words = [command.program, *(word for word in command.arguments[:3] if word.isalpha())]
    purpose = tool_purpose("_".join(words))
    if purpose.role is not Role.WRITES:
        purpose = Purpose(Role.UNKNOWN if command.reach is Reach.KNOWN else Role.ANYTHING)
    return ToolAction(command.call, command.outcome, call, purpose)


def as_text(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)


def records_in(data: Any, depth: int = _DEEPEST) -> Iterator[dict[str, Any]]:
    """Each object in a JSON value, the outer ones first."""
    if isinstance(data, dict):
        yield data
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    for item in inner if depth else ():
        yield from records_in(item, depth - 1)


def tables_in(data: Any) -> Iterator[list[dict[str, Any]]]:
    """Each list of objects in a JSON value. An object of objects, as by their ids, is one too."""
    for record in records_in({"": data}):
        for value in record.values():
            rows = (
                list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
            )
            if rows and all(isinstance(row, dict) for row in rows):
                yield rows
