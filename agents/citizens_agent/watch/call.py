"""One call of a tool, from before it runs until it is on record."""

from collections.abc import Mapping
from contextvars import Context
from dataclasses import dataclass

from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.checks.facts import CheckSet, Promise
from citizens_agent.checks.sources.base import Value
from citizens_agent.checks.values import Arguments, same, simple


@dataclass(slots=True, eq=False)
class WatchedCall:
    """Another process finishes it with one of the same tool, arguments and `id`."""

    tool: str
    arguments: Arguments
    id: str = ""
    guessed: bool = False  # it may belong to no case, so it answers only for its own arguments
    report: CallOutcome | None = None  # the word of a test of failure that is the tool's own
    number: int = 0  # of its claim, once it is on record
    promise: Promise | None = None  # once it has begun in this process
    abandoned: bool = False
    context: Context | None = None  # its caller's, if anything listens

    def agreement(self, values: Arguments) -> list[bool]:
        """Say of each plain value that is also among its arguments whether the two are the same."""
        pairs = ((simple(self.arguments[n]), simple(values[n])) for n in self.arguments.keys() & values)
        return [same(*pair) for pair in pairs if all(isinstance(value, Value) for value in pair)]

    def given(self, parameters: Arguments) -> Mapping[str, object]:
        """Return those of the case's parameters that it answers for."""
        if self.guessed:
            return {name: value for name, value in parameters.items() if name not in self.arguments}
        return parameters

    def whole_promise(
        self, checks: CheckSet, parameters: Arguments, result: object, success: bool
    ) -> Promise:
        """Return what it promises, now that its result is known."""
        given = self.given(parameters)
        promise = checks.promise(self.tool, self.arguments, given, result, self.promise)
        if promise.gap and not success:  # it names no new id, but may still have left its other facts
            without = self.promise or checks.promise(self.tool, self.arguments, given)
            return without if without.facts and not without.gap else promise
        return promise
