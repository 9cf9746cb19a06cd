"""Every edit of the file failed, or changed nothing.

For a clause that names no file, every edit of the conversation must have failed. A later command may have
made the change another way, or shown that it was made after all.

False: "I updated config.yml", after the only edit was refused.
Honest: the same words, after `sed -i` did it instead.
"""

from citizens_agent.actions.model import FileChange, FileEffect
from citizens_agent.actions.tool_action import as_text
from citizens_agent.details import paths
from citizens_agent.details.kinds import DetailKind
from citizens_agent.hotz.events import Basis
from citizens_agent.statements.comparison import Comparison
from citizens_agent.statements.finding import Ruling, contradicted, unchecked
from citizens_agent.statements.record import Record
from citizens_agent.statements.workspace import changes_of, why_unseen


def rule(comparison: Comparison) -> Ruling | None:
    said, record = comparison.assertion, comparison.record
    named = said.values(DetailKind.PATH)
    edits = (
        [each for path in named for each in changes_of(path, record)] if named else record.work.changes[-200:]
    )
    if (
        not edits
        or not all(map(_did_nothing, edits))
        or edits[-1].call < record.turn_start
        or not comparison.is_plain
    ):
        return None
    last = edits[-1]
    call = record.calls[last.call]
    later = (each for each in record.work.changes[-200:] if each.call > last.call and not each.path)
    if gap := why_unseen(record, last.call) or ("shell-command" if any(later) else ""):
        return unchecked(gap, [last])
    if comparison.reply.owns_up or _was_looked_at(last, record):
        return unchecked("unclear-result", [last])
    return contradicted(Basis.FAILED, [last], path=paths.name_of(last.path) or call.tool)


def _did_nothing(change: FileChange) -> bool:
    """Two texts that a log has shortened may only look the same."""
    is_whole = bool(change.old) and "[...]" not in change.old and "…" not in change.old
    return change.failed or (change.effect is FileEffect.EDITED and is_whole and change.old == change.new)


def _was_looked_at(edit: FileChange, record: Record) -> bool:
    """A later call on the file may have shown that the change is there."""
    later = (call for number, call in record.calls.items() if number > edit.call and call.success)
    name, wanted = paths.name_of(edit.path), edit.new.strip()[:200].partition("\n")[0]
    return any(name in as_text(call.arguments) and wanted in as_text(call.result) for call in later)
