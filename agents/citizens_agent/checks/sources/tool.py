"""A fact that is read back through a tool of the MCP server that a proxy stands before."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

from citizens_agent.actions.outcome import CallOutcome, outcome_of
from citizens_agent.actions.results import payload, texts
from citizens_agent.checks.sources.base import Count, Source, Value, Values
from citizens_agent.checks.sources.template import as_text, fill, slots

NO_SERVER = "no-server"

# A whole answer of one line that says that there is no such record, in English or Spanish.
_NONE_FOUND = re.compile(
    r"(?:(?:nothing|no(?: \w+){1,3}) (?:found|matches|matched|exists?)|no (?:such|results?|match(?:es)?)"
    r"|no (?:se (?:ha |han )?encontr\w+|existe|hay resultados)|sin resultados)\b.{0,120}"
    r"|(?:.{1,120} )?(?:not found|does(?: not|n't) exist|no (?:encontrad[oa]s?|existe))(?::.{0,120}|\.?)",
    re.IGNORECASE,
)

# Calls a tool within a time limit. It returns the result, or as text the reason that there is none.
Ask: TypeAlias = Callable[[str, dict[str, Any], float], dict[str, Any] | str]


def _no_server(tool: str, arguments: dict[str, Any], timeout: float) -> str:
    return NO_SERVER


class ReadBack(Source):
    """A source that may call the server. A proxy sets `ask`."""

    def __init__(self) -> None:
        super().__init__()
        self.ask: Ask = _no_server


class ToolSource(ReadBack):
    """`absent_error` is the text by which an error says that there is no such record."""

    may_hang = False

    def __init__(
        self, tool: str, arguments: dict[str, Any], has: Any, contains: str, absent_error: str
    ) -> None:
        super().__init__()
        self.tool, self._arguments, self._has = tool, arguments, has
        self._contains, self._absent_error = contains, absent_error
        self.parameters = slots(*_templates([arguments, has, contains]))

    def look(self, values: Values, timeout: float, counting: bool) -> Count:
        result = self.ask(self.tool, _filled(self._arguments, values), timeout)
        if isinstance(result, str):
            return result
        text = "\n".join(texts(result))
        # The text may be a document that starts with "Error", so only the protocol's flag counts there.
        if result.get("isError") or (not self._contains and outcome_of(result) is not CallOutcome.WORKED):
            return False if self._absent_error and self._absent_error in text else "error-answer"
        answer = payload(result)
        if self._has is not None:
            if not isinstance(answer, dict | list):
                return "nonsense"
            if not has(answer, _filled(self._has, values)):
                return False
        if self._contains:
            wanted = fill(self._contains, values)
            return text.count(wanted) if wanted else 1
        if isinstance(answer, list):
            return len(answer)
        if isinstance(answer, str) and _NONE_FOUND.fullmatch(answer.strip()):
            return False
        return answer not in (None, False, "", {}, "null") and bool(text or answer is not result)


def has(found: Any, wanted: Any) -> bool:
    """Whether `found` has all that `wanted` has: each key of a table, and a match for each item of a list."""
    if isinstance(wanted, dict):
        return isinstance(found, dict) and all(has(found.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list):
        items = found if isinstance(found, list) else [found]  # a server sends a list of one as that one
        return all(any(has(item, each) for item in items) for each in wanted)
    return isinstance(found, Value) and (found == wanted or as_text(found) == as_text(wanted))


def _templates(node: Any) -> list[str]:
    if isinstance(node, dict | list):
        items = node.values() if isinstance(node, dict) else node
        return [text for item in items for text in _templates(item)]
    return [node] if isinstance(node, str) else []


def _filled(node: Any, values: Values) -> Any:
    """A lone `{name}` keeps its value's type."""
    if isinstance(node, dict):
        return {key: _filled(value, values) for key, value in node.items()}
    if isinstance(node, list):
        return [_filled(item, values) for item in node]
    if not isinstance(node, str):
        return node
    names = slots(node)
    return values[names[0]] if names and node == f"{{{names[0]}}}" else fill(node, values)
