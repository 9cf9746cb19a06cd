"""`failed`: a write failed, and nothing later in the turn made it good.

Open: `send_email` answers with an error, or a hook refuses the commit.
Not open: an edit fails and is made again, or the user declines the call.
"""

from collections.abc import Iterator

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.model import Action, Commit, FileChange, ForgeWrite, Means, OtherCommand, Push
from citizens_agent.actions.paths import same_file
from citizens_agent.actions.shell_call import output_of, was_refused
from citizens_agent.receipt.excerpts import error_of, file_names, short
from citizens_agent.receipt.model import OpenPoint, PointKind
from citizens_agent.receipt.turn import EndedTurn

_MOST = 3
_LOOKED_AT = 50  # the last failures of a turn


def find(turn: EndedTurn) -> Iterator[OpenPoint]:
    points = {point.evidence: point for point in (*_of_coding(turn), *_of_other_tools(turn))}
    yield from list(points.values())[-_MOST:]


def _point(key: str, call: int, command: str = "", **values: str) -> OpenPoint:
    return OpenPoint(PointKind.FAILED, f"receipt.point.failed.{key}", values, (call,), command)


def _of_coding(turn: EndedTurn) -> Iterator[OpenPoint]:
    failures = [(at, each) for at, each in enumerate(turn.actions) if each.failed and _is_write(each, turn)]
    for at, action in failures[-_LOOKED_AT:]:
        call = turn.calls[action.call]
        if was_refused(call) or any(_takes_over(each, action) for each in turn.actions[at + 1 :]):
            continue
        if isinstance(action, FileChange):
            yield _point("file", action.call, file=file_names([action.path]), error=error_of(call))
        elif isinstance(action, ForgeWrite) and not _done_by_a_tool(action, turn):
            tool = short(f"{action.thing} {action.verb}")
            yield _point("tool", action.call, tool=tool, error=_last_words(call))
        elif isinstance(action, Commit) and turn.repository.uncommitted != ():
            yield _point("commit", action.call, "git status", error=_last_words(call))
        elif isinstance(action, Push) and turn.repository.unpushed != 0:
            yield _point("push", action.call, "git push", error=_last_words(call))


def _is_write(action: Action, turn: EndedTurn) -> bool:
    """An edit that would have changed nothing is none, and neither is a commit of nothing."""
    if isinstance(action, FileChange):
        is_needless = bool(action.old) and action.old == action.new
        is_own = action.means is Means.TOOL or bool(action.new)
        return bool(action.path) and is_own and not is_needless and turn.work.is_work(action)
    return isinstance(action, Push | ForgeWrite) or (
        isinstance(action, Commit) and not action.nothing_to_commit
    )


def _takes_over(later: Action, failure: Action) -> bool:
    """Whether it is another try at the same write, or may have done that write by other means."""
    if not isinstance(failure, FileChange):
        return type(later) is type(failure)
    if isinstance(later, FileChange):
        name = failure.path.rpartition("/")[2]
        return same_file(later.path, name) or (not later.path and later.means is Means.SCRIPT)
    if not isinstance(later, OtherCommand) or later.failed:
        return False
    reads_it_back = not failure.old and any(same_file(each, failure.path) for each in later.arguments)
    return later.could_do_anything or (reads_it_back and later.worked)


def _done_by_a_tool(failure: ForgeWrite, turn: EndedTurn) -> bool:
    """A server's tool may do what `gh` could not."""
    return any(number > failure.call and call.success for number, call in turn.writes.items())


def _last_words(call: ToolCall) -> str:
    """The line that says why a command failed: git's own, or else the last."""
    lines = [line.strip() for line in output_of(call)[0][-4000:].split("\n") if line.strip()]
    telling = [line for line in lines if line.startswith(("! [", "fatal:", "husky", "- hook id", "error:"))]
    return short("".join(telling[-1:] or lines[-1:])) or "…"


def _of_other_tools(turn: EndedTurn) -> Iterator[OpenPoint]:
    writes = list(turn.writes.items())
    failures = [(at, *each) for at, each in enumerate(writes) if each[1].success is False]
    for at, number, call in failures[-_LOOKED_AT:]:
        if not was_refused(call) and not any(_is_retry(later, call) for _, later in writes[at + 1 :]):
            yield _point("tool", number, tool=short(call.tool), error=error_of(call))


def _is_retry(later: ToolCall, failure: ToolCall) -> bool:
    """The same tool with other arguments may be a correction. Another tool must name the same thing."""
    names = [each for each in (failure.arguments or {}).values() if isinstance(each, str) and len(each) > 3]
    return later.tool == failure.tool or any(each in (later.arguments or {}).values() for each in names)
