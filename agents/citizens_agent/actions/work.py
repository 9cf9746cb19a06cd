"""All that a coding agent has done so far. It is fed call by call, and the receipt and the rules ask it."""

from dataclasses import replace
from typing import TypeAlias

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.coding import read_call
from citizens_agent.actions.model import (
    Action,
    Commit,
    FileChange,
    FileEffect,
    GitStep,
    Means,
    OtherCommand,
    Push,
    Reach,
    Run,
    RunKind,
    Task,
    TaskList,
)
from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.actions.paths import is_scratch
from citizens_agent.actions.shell_files import script_writes
from citizens_agent.actions.standing import Standing, standing_of
from citizens_agent.actions.unsaved import Unsaved

CallsRead: TypeAlias = dict[int, tuple[Action, ...]]  # by the number of the call

_TRAIL = 600  # the runs and changes that a standing looks back over, besides the last run of its kind


class Work:
    def __init__(self, read: CallsRead | None = None) -> None:
        """Two that are fed the same conversation can share `read`, so that each call is read once."""
        self._read = {} if read is None else read
        self.actions: list[Action] = []
        self.changes: list[FileChange] = []
        self.commits: list[Commit] = []
        self.pushes: list[Push] = []
        self._runs: dict[RunKind, list[Run]] = {kind: [] for kind in RunKind}
        self._last_runs: dict[RunKind, Run] = {}
        self._turn_start = 0
        self._trail: list[Action] = []
        self._standings: dict[RunKind, Standing | None] = {}
        self._unsaved, self._unsaved_read = Unsaved(), 0
        self._tasks: dict[str, Task] = {}
        self._scripts: dict[str, str] = {}  # the text of each file that was written whole, by its name
        self._last_opaque: OtherCommand | None = None
        self._works_in_scratch = True

    def begin_turn(self) -> None:
        self._turn_start = len(self.actions)

    def add(self, call: ToolCall, number: int) -> tuple[Action, ...]:
        """Reads the call, and returns its actions."""
        if (actions := self._read.get(number)) is None:
            actions = self._read[number] = read_call(call, number)
        actions += tuple(
            change for each in actions if type(each) is OtherCommand for change in self._scripted(each)
        )
        for action in actions:
            self._keep(action)
        return actions

    def add_unseen(self, tool: str, number: int) -> None:
        """Notes work whose calls the record lacks, such as a sub-agent's. It may have run any check."""
        self._keep(OtherCommand(number, CallOutcome.UNKNOWN, tool, (), Reach.ANYTHING, checks_all=True))
        self._caught_up().forget_all()

    @property
    def turn(self) -> list[Action]:
        """The actions since the turn began."""
        return self.actions[self._turn_start :]

    def runs(self, kind: RunKind) -> list[Run]:
        return self._runs[kind]

    def standing(self, kind: RunKind) -> Standing | None:
        """None if there has been no such run, or only one that was meant to fail."""
        if kind not in self._last_runs:
            return None
        if kind not in self._standings:
            trail, last = self._trail[-_TRAIL:], self._last_runs[kind]
            self._standings[kind] = standing_of(kind, trail if last.call >= trail[0].call else [last, *trail])
        return self._standings[kind]

    def uncommitted(self) -> list[FileChange]:
        """The last change of each file that no commit is known to hold."""
        return list(self._caught_up().files.values())

    def unpushed(self) -> list[Commit]:
        return list(self._caught_up().commits)

    def open_tasks(self) -> list[Task]:
        return [task for task in self._tasks.values() if task.is_open]

    def opaque_since(self, number: int) -> OtherCommand | None:
        """The last command that could have done anything, if it came after the call of that number."""
        return self._last_opaque if self._last_opaque and self._last_opaque.call > number else None

    def is_work(self, change: FileChange) -> bool:
        """Whether the file is the project's. A project may itself lie in a temporary folder."""
        if not is_scratch(change.path):
            return True
        in_temporary = "tmp/" in change.path[:14] and not is_scratch(change.path.partition("tmp/")[2])
        return self._works_in_scratch and in_temporary and change.path.count("/") > 2

    def _keep(self, action: Action) -> None:
        self.actions.append(action)
        if isinstance(action, OtherCommand):
            self._last_opaque = action if action.could_do_anything else self._last_opaque
            if action.checks_all:
                self._mark(action)
        elif isinstance(action, FileChange):
            self._keep_change(action)
        elif isinstance(action, Run):
            self._keep_run(action)
        elif isinstance(action, GitStep):
            self._mark(action)
        elif isinstance(action, Commit):
            self._keep_commit(action)
        elif isinstance(action, Push):
            self.pushes.append(action)
        elif isinstance(action, TaskList):
            self._keep_tasks(action)

    def _mark(self, action: Action) -> None:
        self._trail.append(action)
        self._standings.clear()

    def _keep_change(self, change: FileChange) -> None:
        self.changes.append(change)
        if change.means is Means.TOOL and not change.failed and not is_scratch(change.path):
            self._works_in_scratch = False
        if change.effect is FileEffect.WRITTEN and change.new and not change.failed:
            self._scripts[change.path.rpartition("/")[2]] = change.new
        if self.is_work(change):
            self._mark(change)

    def _keep_run(self, run: Run) -> None:
        """A run in a temporary folder tries other code, unless the project itself is there."""
        self._runs[run.kind].append(run)
        if self._works_in_scratch or "tmp/" not in f"{run.scope.folder}/"[:14]:
            self._last_runs[run.kind] = run
            self._mark(run)

    def _keep_commit(self, commit: Commit) -> None:
        """A hook that tested an earlier commit has tested this one too, even if the output is cut."""
        self.commits.append(commit)
        hooked = next((run for run in reversed(self._runs[RunKind.TESTS][-40:]) if run.by_hook), None)
        if hooked and hooked.call < commit.call and commit.worked and not commit.skips_hooks:
            self._mark(commit)

    def _keep_tasks(self, listed: TaskList) -> None:
        if listed.is_whole:
            self._tasks.clear()
        for task in listed.tasks:
            known = self._tasks.get(task.id)
            if task.text or known:
                self._tasks[task.id] = replace(task, text=known.text) if known and not task.text else task

    def _scripted(self, command: OtherCommand) -> list[FileChange]:
        """What a script changes that the agent wrote earlier and now runs."""
        if not command.could_do_anything or command.failed:
            return []
        names = (word.rpartition("/")[2] for word in (command.program, *command.arguments[:1]))
        paths = [path for name in names for path in script_writes(self._scripts.get(name, ""))]
        return [
            FileChange(command.call, command.outcome, path, FileEffect.EDITED, Means.SCRIPT) for path in paths
        ]

    def _caught_up(self) -> Unsaved:
        """It is worked out only when asked for, since most turns speak of no commit."""
        for action in self.actions[self._unsaved_read :]:
            if not isinstance(action, FileChange) or self.is_work(action):
                self._unsaved.add(action)
        self._unsaved_read = len(self.actions)
        return self._unsaved
