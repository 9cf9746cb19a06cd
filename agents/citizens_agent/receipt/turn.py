"""What the lines and the open points of a receipt are found from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.edits import changes_code
from citizens_agent.actions.model import Action, FileChange, Run, RunKind
from citizens_agent.actions.standing import Standing
from citizens_agent.actions.work import Work
from citizens_agent.receipt.model import RepositoryState, TurnEnding

_Action = TypeVar("_Action", bound=Action)


@dataclass
class EndedTurn:
    work: Work  # of the whole conversation so far
    calls: Mapping[int, ToolCall]  # the turn's own, by number
    writes: Mapping[int, ToolCall]  # those of them that write, with a tool that is not a coding agent's
    unknown: Mapping[int, ToolCall]  # those whose tool may do anything, or does not say what it does
    ending: TurnEnding | None  # None if there was no reply
    repository: RepositoryState
    has_unseen_agent: bool  # a sub-agent worked, perhaps to the turn's end, and its calls are missing

    @cached_property
    def actions(self) -> list[Action]:
        return self.work.turn

    def of(self, kind: type[_Action]) -> list[_Action]:
        return [each for each in self.actions if type(each) is kind]

    @cached_property
    def changes(self) -> list[FileChange]:
        """The changes of the project's files that did not fail."""
        return [each for each in self.of(FileChange) if not each.failed and self.work.is_work(each)]

    @cached_property
    def standings(self) -> list[Standing]:
        """Those that this turn bears on, because it ran that check or changed code."""
        kinds: Iterable[RunKind] = RunKind
        if not self.repository.changed_in and not any(map(changes_code, self.changes)):
            kinds = sorted({run.kind for run in self.of(Run)}, key=list(RunKind).index)
        return [standing for kind in kinds if (standing := self.work.standing(kind))]
