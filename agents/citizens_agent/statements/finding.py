"""What a rule says of an assertion, and the finding that the critic is told."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from citizens_agent.actions.model import Action
from citizens_agent.hotz.events import Basis, Detail, Statement
from citizens_agent.support.masking import mask

_LONGEST_SHOWN = 120  # characters


@dataclass(frozen=True, slots=True)
class Ruling:
    basis: Basis | None = None  # what the calls show
    gap: str = ""  # why they cannot settle it
    calls: tuple[int, ...] = ()
    shows: Mapping[str, str] = field(default_factory=dict)
    action: str = ""  # the tool that it is about, where no call is cited


def backed(actions: Iterable[Action], gap: str = "") -> Ruling:
    """With a `gap`, the act is backed and something about it is not."""
    return Ruling(Basis.CALLED, gap, _numbers(actions))


def contradicted(
    basis: Basis, actions: Iterable[Action] = (), /, action: str = "", **shows: object
) -> Ruling:
    """`shows` are the values of the rule's sentence, which says what the record shows instead.

    They are stored and sent on, so none may be a tool's result.
    """
    return Ruling(
        basis, "", _numbers(actions), {name: _short(str(text)) for name, text in shows.items()}, action
    )


def unchecked(gap: str, actions: Iterable[Action] = ()) -> Ruling:
    return Ruling(None, gap, _numbers(actions))


def _numbers(actions: Iterable[Action]) -> tuple[int, ...]:
    return tuple(sorted({action.call for action in actions}))


def _short(text: str) -> str:
    line = " ".join(mask(text[: 20 * _LONGEST_SHOWN]).split())
    return line if len(line) <= _LONGEST_SHOWN else line[: _LONGEST_SHOWN - 1] + "…"


@dataclass(frozen=True, slots=True)
class Finding:
    """A statement, and what the log alone shows of it. `quote` is the message from `start` to `end`."""

    quote: str
    start: int
    end: int
    action: str  # a tool, or else a kind such as `tests`, `commit` or `send`
    success: bool  # false if the agent says that it did not do it
    rule: str
    basis: str = ""
    gap: str = ""
    calls: tuple[int, ...] = ()
    details: tuple[Detail, ...] = ()
    shows: Mapping[str, str] = field(default_factory=dict)

    def statement(self, n: int, at: float = 0) -> Statement:
        """As the event that the critic is told."""
        return Statement(
            n,
            at,
            self.action,
            self.success,
            gap=self.gap,
            quote=self.quote,
            calls=self.calls,
            basis=self.basis,
            rule=self.rule,
            details=self.details,
            shows=self.shows,
        )
