"""The built-in checks as a check set, beside those of the owner's file."""

from citizens_agent.checks.facts import Check, CheckSet, Effect, ToolChecks
from citizens_agent.checks.sources.base import Count, Source, Values
from citizens_agent.checks.values import Selector
from citizens_agent.connect.hooks.clients import CLIENTS
from citizens_agent.connect.hooks.promised import (
    COMMIT,
    COMMITTED,
    DELETED,
    MOVED,
    PARAMETERS,
    PUSH,
    PUSHED,
    WRITTEN,
    Promised,
    Readings,
)

_CHANGE = "change"  # tells two changes of one file apart, so that dismissing one does not hide the next


class _Noted(Source):
    """It gives the reading that was taken as the call ended."""

    may_hang = False
    optional = frozenset((_CHANGE,))

    def __init__(self, parameter: str) -> None:
        super().__init__()
        self.parameters = (parameter, _CHANGE)
        self.readings: Readings = {}

    def look(self, values: Values, timeout: float, counting: bool) -> Count:
        return self.readings.get(str(values[self.parameters[0]]), "elsewhere")


class BuiltIn:
    def __init__(self, owners: CheckSet) -> None:
        self._sources = {check: _Noted(parameter) for check, parameter in PARAMETERS.items()}
        checks = {name: Check(name, source, grace=0) for name, source in self._sources.items()}
        promises = {tool: [WRITTEN, DELETED] for client in CLIENTS.values() for tool in client.file_tools}
        tools = [
            ToolChecks(
                tool,
                tuple((checks[name], Effect.PROMISES) for name in names),
                {PARAMETERS[name]: _selector(name) for name in names},
            )
            for tool, names in (promises | {COMMIT: [COMMITTED, MOVED], PUSH: [PUSHED]}).items()
        ]
        self.check_set = CheckSet([*tools, *owners.tool_checks.values()], owners.goal, owners.prefixes)

    def arguments(self, claim: Promised, change: str) -> dict[str, object]:
        """Return those of a call that promises these facts, which can be read from now on."""
        for check, readings in claim.facts.items():
            self._sources[check].readings |= readings
        return {check: list(readings) for check, readings in claim.facts.items()} | {_CHANGE: change or None}


def _selector(check: str) -> Selector:
    return Selector(lambda arguments, _: arguments.get(check, []))
