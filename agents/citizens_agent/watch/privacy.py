"""What a live case must keep out of its statements, labels and receipt."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace

from citizens_agent.actions.call import ToolCall
from citizens_agent.checks.facts import Facts
from citizens_agent.hotz.events import Statement
from citizens_agent.support.masking import HIDDEN, mask, mask_data, private_values, secrets_in


class PrivateValues:
    """Those that a case has come across. Its calls are searched only once there is something to mask."""

    def __init__(self, names: Container[str]) -> None:
        self._names = names
        self._values: set[str] = set()
        self._calls_searched = 0

    def add_facts(self, facts: Facts) -> None:
        """A fact's private value may have come from a result, or from an argument of another name."""
        for fact in facts.values():
            self._values |= private_values(fact.values, fact.check.private)

    def add_calls(self, calls: Iterable[ToolCall]) -> None:
        seen = [(call.arguments, call.result) for call in calls]
        self._values |= private_values(seen, self._names) | secrets_in(seen)

    def of(self, named: object, calls: list[ToolCall]) -> tuple[str, ...]:
        """Those of the case's own calls, and those that lie under a private name in `named`."""
        self.add_calls(calls[self._calls_searched :])
        self._values |= private_values(named, self._names)
        self._calls_searched = len(calls)
        return tuple(self._values)


def masked_statements(statements: Iterable[Statement], private: tuple[str, ...]) -> list[Statement]:
    return [
        replace(
            each,
            quote=mask(each.quote, private),
            details=tuple(replace(detail, text=mask(detail.text, private)) for detail in each.details),
            shows={name: mask(text, private) for name, text in each.shows.items()},
        )
        for each in statements
    ]


def masked_labels(
    labels: Mapping[str, object], names: Container[str], private: tuple[str, ...]
) -> dict[str, object]:
    """A label that holds nothing private stays the object that it was."""
    kept = dict(labels)
    for name, value in labels.items():
        plain = value if isinstance(value, Mapping | list | tuple) else str(value)
        masked = mask_data({name: plain}, names, private)
        if isinstance(masked, dict) and HIDDEN in str(masked):
            (kept[name],) = masked.values()
    return kept
