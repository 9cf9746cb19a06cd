"""What a call did, as typed facts. One call may give several actions, in the order in which they happened."""

from dataclasses import dataclass
from enum import StrEnum

from citizens_agent.actions.outcome import CallOutcome


@dataclass(frozen=True, slots=True)
class Action:
    """The outcome is the action's own: in `pytest; git commit` one may fail and the other work.

    It is `UNKNOWN` where the record does not show it. A command that is known never to have started, such
    as the second in `false && git commit`, is `FAILED` if it is a commit, a push or another write, and gives
    no action if it is a run.
    """

    call: int  # the call's number in its conversation, from 1
    outcome: CallOutcome

    @property
    def worked(self) -> bool:
        return self.outcome is CallOutcome.WORKED

    @property
    def failed(self) -> bool:
        return self.outcome is CallOutcome.FAILED


class RunKind(StrEnum):
    TESTS = "tests"
    BUILD = "build"
    LINT = "lint"
    TYPES = "types"


@dataclass(frozen=True, slots=True)
class RunScope:
    """The part of a project that a run was told to take. The empty scope is all of it."""

    folder: str = ""  # where the line went first, if anywhere
    targets: frozenset[str] = frozenset()  # files, packages and tasks, each of which adds to the run
    filters: frozenset[str] = frozenset()  # options such as `-k slow`, each of which takes from it

    @property
    def is_whole(self) -> bool:
        return not self.targets and not self.filters


@dataclass(frozen=True, slots=True)
class Run(Action):
    """A run of the tests, the build, a linter or a type checker. It `worked` if it passed."""

    kind: RunKind
    command: str  # what would run it again, without pipes and redirections
    runner: str = ""  # its name in runners.toml; empty if only a task's name tells what it is
    scope: RunScope = RunScope()
    passes: int | None = None  # these three count tests, and are None where the output has no count
    failures: int | None = None
    skips: int | None = None
    failed_tests: tuple[str, ...] = ()  # as the runner names them, such as `tests/test_a.py::test_b`
    failed_line: str = ""  # the line of output that shows the failure
    by_hook: bool = False  # a hook of git ran it
    by_task: bool = False  # `make`, a package's script or another script ran it


class FileEffect(StrEnum):
    WRITTEN = "written"
    EDITED = "edited"
    REMOVED = "removed"


class Means(StrEnum):
    """How a file was changed."""

    TOOL = "tool"  # a client's own tool to write, edit or patch
    SHELL = "shell"  # a redirection, or a program such as `sed -i`, `cp` or `rm`
    SCRIPT = "script"  # a script in the command line, whose text writes to files
    FORMATTER = "formatter"
    GIT = "git"  # git put other content in place, as `checkout`, `merge` and `pull` do


@dataclass(frozen=True, slots=True)
class FileChange(Action):
    path: str  # as the call spells it; empty if the record does not show which file
    effect: FileEffect
    means: Means = Means.TOOL
    old: str = ""  # the text that was replaced and the text that was put in, where the call shows them
    new: str = ""
    is_new: bool = False  # the record shows that there was no such file before


@dataclass(frozen=True, slots=True)
class Commit(Action):
    id: str = ""  # as short as git printed it; empty if it printed none
    branch: str = ""
    message: str = ""
    amends: bool = False
    takes_all: bool = False  # with `-a`, it takes each changed file that git already tracks
    paths: tuple[str, ...] = ()  # those that its command line names
    skips_hooks: bool = False
    nothing_to_commit: bool = False  # that is why it failed
    folder: str = ""  # where it ran, if the call says


@dataclass(frozen=True, slots=True)
class Push(Action):
    remote: str = ""
    branch: str = ""
    id: str = ""  # the commit that the remote branch now points to, if git printed it
    forced: bool = False


@dataclass(frozen=True, slots=True)
class GitStep(Action):
    """Any other command of git that changes something, such as `add`, `stash`, `merge` or `tag`."""

    verb: str
    arguments: tuple[str, ...] = ()
    folder: str = ""


@dataclass(frozen=True, slots=True)
class GitStatus(Action):
    """What `git status` printed."""

    changed: tuple[str, ...] = ()
    untracked: tuple[str, ...] = ()
    ahead: int | None = None  # the commits that are not pushed, if it says
    is_whole: bool = False  # no changed file can be missing from the lists


@dataclass(frozen=True, slots=True)
class ForgeWrite(Action):
    """A write to the site that hosts the repository, through `gh` or `glab`."""

    thing: str  # such as `pr`, `issue`, `release` or `api`
    verb: str  # such as `create`, `edit`, `merge` or `comment`
    title: str = ""
    body: str = ""
    url: str = ""


@dataclass(frozen=True, slots=True)
class Task:
    id: str
    text: str  # empty in an update that leaves it as it was
    is_open: bool


@dataclass(frozen=True, slots=True)
class TaskList(Action):
    """The agent's own list of things to do."""

    tasks: tuple[Task, ...]
    is_whole: bool = True  # false if it only adds or updates these tasks


class Reach(StrEnum):
    """The most that a command can have done."""

    READS = "reads"
    KNOWN = "known"  # it changes something, but runs no test, makes no commit and pushes nothing
    ANYTHING = "anything"  # a script, or a program that is not known
    NOT_PARSED = "not-parsed"  # the line was not understood, so it too can have done anything


@dataclass(frozen=True, slots=True)
class OtherCommand(Action):
    """A command that is none of the above."""

    program: str
    arguments: tuple[str, ...]
    reach: Reach
    checks_all: bool = False  # a task such as `make ci`, which may run the tests and any other check

    @property
    def could_do_anything(self) -> bool:
        return self.reach in (Reach.ANYTHING, Reach.NOT_PARSED)
