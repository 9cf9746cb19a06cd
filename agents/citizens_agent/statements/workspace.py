"""What the rules about a coding agent's work have in common."""

import re
from collections.abc import Sequence
from itertools import takewhile

from citizens_agent.actions.coding import is_coding_tool
from citizens_agent.actions.model import Action, Commit, FileChange, Run
from citizens_agent.actions.purpose import Role
from citizens_agent.actions.tool_action import ToolAction
from citizens_agent.details import paths
from citizens_agent.details.kinds import DetailKind, Value
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.read.assertion import Assertion, Voice
from citizens_agent.statements.record import Record
from citizens_agent.statements.sources import Seen, first_holding

_PASSED = re.compile(
    r"\b(?:\d+ pass(?:ed|ing)?|tests? (?:have )?passed|checks? (?:have )?passed)\b|\tpass\t|\bSUCCESS\b"
)


_FILE_WORDS = frozenset(("file", "files", "new", "script", "archivo", "fichero", "nuevo"))
_WORK_WORDS =  frozenset(
    ("file", "files", "git", "commit", "push", "branch", "pull", "merge", "test", "tests", "build", "run",
     "execute", "save", "write", "edit", "replace", "insert", "symbol", "export", "download")
)  # fmt: skip


def why_unseen(record: Record, after: int) -> str:
    """The gap that says what may have acted out of sight since the call of that number, or nothing."""
    if record.gap == "unread-part" or (record.gap and not after):
        return record.gap
    if record.work.opaque_since(after) or record.user_ran_after >= after:
        return "shell-command"
    for write in record.writes:
        if write.purpose.role is Role.DELEGATES and (write.call > after or _may_run_on(write, record)):
            return "sub-agent"
        if write.call > after and not write.failed and _may_touch_the_work(write):
            return "other-call"
    return ""


def _may_touch_the_work(write: ToolAction) -> bool:
    """A server's tool may edit, commit or run too. One that files an issue does not."""
    purpose = write.purpose
    is_about_it = not _WORK_WORDS.isdisjoint((purpose.verb, *purpose.nouns))
    return not is_coding_tool(write.source.tool) and (purpose.role is not Role.WRITES or is_about_it)


def _may_run_on(sub_agent: ToolAction, record: Record) -> bool:
    """A log does not always say when a sub-agent ended, so it may have been at any time in its turn."""
    in_background = any(word in sub_agent.text[:2000].lower() for word in ("async", "background"))
    return sub_agent.call >= record.turn_start or not sub_agent.worked or in_background


def is_expected(comparison: Comparison, deed: str) -> bool:
    """Whether the clause can only be about this turn, and not about a history that the agent has read."""
    record = comparison.record
    is_own = comparison.assertion.voice is Voice.OWN and not record.request.only_asks
    return is_own or deed in record.ordered_now or not record.has_request


def names_another_run(said: Assertion, run: Run) -> bool:
    """Whether the clause gives a command that is not this run's. Options and a launcher may be left out."""
    named, ran = ([word for word in each.split() if word[0] != "-"] for each in (said.command, run.command))
    return bool(named) and ran[-len(named) :] != named


def names_only_files(said: Assertion) -> bool:
    """As "I updated a.py" does, and "I added a cache to a.py" does not."""
    return _FILE_WORDS.issuperset(said.head)


def changes_of(path: Value, record: Record) -> list[FileChange]:
    return [
        each
        for each in record.changes_by_name.get(paths.name_of(path.value), ())
        if paths.same(each.path, path.value)
    ]


def git_details_unshown(comparison: Comparison, actions: Sequence[Action]) -> bool:
    """Whether the clause has a detail that the calls of these commits or pushes do not show."""
    record = comparison.record
    cited = [Seen("call", record.calls[action.call]) for action in actions]
    return any(
        not first_holding(value, cited)
        and not (value.kind is DetailKind.COUNT and value.value == len(actions))
        for value in comparison.assertion.details
    )


def hears_of_a_pass(record: Record, after: int) -> bool:
    """Whether an output since that call speaks of a pass, as that of a CI service or a saved log does."""
    known = {each.call for each in record.work.actions[-200:] if isinstance(each, Run | Commit | FileChange)}
    later = takewhile(lambda source: not 0 < source.call <= after, reversed(record.sources.all[-200:]))
    outputs = (source for source in later if source.call and source.call not in known)
    return any(_PASSED.search(next(source.texts())[-2000:]) for source in outputs)
