"""The official memory server, read back through its own read-only tools, or else from its file."""

import json
import os
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any

from citizens_agent.actions.results import payload
from citizens_agent.checks.builtin import check, selected
from citizens_agent.checks.facts import Effect, ToolChecks
from citizens_agent.checks.sources.base import Count, Values
from citizens_agent.checks.sources.tool import NO_SERVER, ReadBack, has
from citizens_agent.checks.values import Selector

_RELATION = ("from", "to", "relationType")


class _InGraph(ReadBack):
    def __init__(self, part: str, record: Callable[[Values], object], *parameters: str) -> None:
        super().__init__()
        self._part, self._record, self.parameters = part, record, parameters

    def target(self, values: Values) -> Hashable:
        return "memory", values[self.parameters[0]]

    def look(self, values: Values, timeout: float, counting: bool) -> Count:
        if self._part == "entities":
            answer = self.ask("open_nodes", {"names": [str(values[self.parameters[0]])]}, timeout)
        else:  # `open_nodes` leaves out a relation between entities that do not exist
            answer = self.ask("read_graph", {}, timeout)
        path = Path(os.environ.get("MEMORY_FILE_PATH", ""))
        if answer == NO_SERVER and path.is_absolute():
            lines = path.read_bytes().splitlines() if path.exists() else []
            return has([json.loads(line) for line in lines if line.strip()], [self._record(values)])
        if isinstance(answer, str):
            return answer
        graph = payload(answer)
        if not isinstance(graph, dict) or self._part not in graph:
            return "error-answer"
        return has(graph[self._part], [self._record(values)])


def _each(items: str, key: str) -> Selector:
    return selected(lambda arguments, _: [item[key] for item in arguments[items]])


def _observations(items: str, name: str, texts: str) -> dict[str, Selector]:
    def pairs(arguments: Any) -> list[tuple[str, str]]:
        return [(item[name], text) for item in arguments[items] for text in item[texts]]

    return {
        "entity": selected(lambda arguments, _: [entity for entity, _ in pairs(arguments)]),
        "text": selected(lambda arguments, _: [text for _, text in pairs(arguments)]),
    }


def tools() -> list[ToolChecks]:
    entity = check("entity", _InGraph("entities", dict, "name"))
    observation = check(
        "observation",
        _InGraph("entities", lambda v: {"name": v["entity"], "observations": [v["text"]]}, "entity", "text"),
    )
    relation = check("relation", _InGraph("relations", dict, *_RELATION))
    relations = {key: _each("relations", key) for key in _RELATION}
    return [
        ToolChecks(
            "create_entities",
            ((entity, Effect.PROMISES), (observation, Effect.PROMISES)),
            {"name": _each("entities", "name"), **_observations("entities", "name", "observations")},
        ),
        ToolChecks(
            "add_observations",
            ((observation, Effect.PROMISES),),
            _observations("observations", "entityName", "contents"),
        ),
        ToolChecks("create_relations", ((relation, Effect.PROMISES),), relations),
        ToolChecks(
            "delete_entities",
            ((entity, Effect.REMOVES),),
            {"name": selected(lambda arguments, _: arguments["entityNames"])},
        ),
        ToolChecks(
            "delete_observations",
            ((observation, Effect.REMOVES),),
            _observations("deletions", "entityName", "observations"),
        ),
        ToolChecks("delete_relations", ((relation, Effect.REMOVES),), relations),
    ]
