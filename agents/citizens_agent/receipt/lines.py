"""The lines of a receipt: the last run of each check, the files, the commits and pushes, and other writes."""

from collections.abc import Iterator

from citizens_agent.actions.model import (
    Action,
    Commit,
    FileEffect,
    ForgeWrite,
    GitStep,
    OtherCommand,
    Push,
    Reach,
    Run,
)
from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.actions.paths import same_file
from citizens_agent.receipt.excerpts import file_names, listed, short, target_of
from citizens_agent.receipt.model import ReceiptLine
from citizens_agent.receipt.turn import EndedTurn

_MOST = 12  # files on one line, and lines of one topic


def lines_of(turn: EndedTurn) -> tuple[ReceiptLine, ...]:
    runs = [_run(each.run) for each in turn.standings if each.run.call in turn.calls]
    return (*_files(turn), *runs, *_git(turn), *_writes(turn), *_others(turn))


def _line(topic: str, action: Action, key: str, **values: str) -> ReceiptLine:
    return ReceiptLine(topic, action.outcome.value, f"receipt.{key}", values, (action.call,))


def _run(run: Run) -> ReceiptLine:
    key, command = f"{run.kind}.{run.outcome}", short(run.command)
    if run.passes is None or not (run.worked or run.failures):
        return _line(run.kind.value, run, key, command=command)
    counts = {"passes": str(run.passes), "failures": str(run.failures), "skips": str(run.skips)}
    return _line(run.kind.value, run, "tests.counted", command=command, **counts)


def _files(turn: EndedTurn) -> Iterator[ReceiptLine]:
    """Each file is listed by its last change. One whose call has no known end is listed apart."""
    last = {change.path: change for change in turn.changes if change.path}
    groups: dict[str, list[str]] = {}
    for path, change in last.items():
        name = (
            "unknown"
            if not change.worked
            else "removed"
            if change.effect is FileEffect.REMOVED
            else "changed"
        )
        groups.setdefault(name, []).append(path)
    for name, paths in groups.items():
        calls = tuple(sorted({last[path].call for path in paths}))
        outcome = "unknown" if name == "unknown" else "worked"
        yield ReceiptLine(
            "files", outcome, f"receipt.files.{name}", {"files": file_names(paths, _MOST)}, calls
        )
    if unseen := [
        path for path in turn.repository.changed if not any(same_file(path, each) for each in last)
    ]:
        yield ReceiptLine("files", "worked", "receipt.files.also", {"files": file_names(unseen, _MOST)}, ())


def _git(turn: EndedTurn) -> Iterator[ReceiptLine]:
    for commit in turn.of(Commit)[-_MOST:]:
        subject = short(commit.message.partition("\n")[0])
        what = " ".join(filter(None, (commit.id, subject and f"“{subject}”")))
        yield _line("commit", commit, f"commit.{commit.outcome}", commit=what or "git commit")
    for push in turn.of(Push)[-_MOST:]:
        yield _line(
            "push", push, f"push.{push.outcome}", to=short(f"{push.remote} {push.branch}") or "git push"
        )
    for write in turn.of(ForgeWrite)[-_MOST:]:
        what = short(f"{write.thing} {write.verb}")
        yield _line(
            "forge", write, f"write.{write.outcome}", tool=what, target=short(write.url or write.title)
        )


def _writes(turn: EndedTurn) -> Iterator[ReceiptLine]:
    """Many calls of one tool that ended alike share a line."""
    groups: dict[tuple[str, str], list[int]] = {}
    for number, call in turn.writes.items():
        groups.setdefault((call.tool, CallOutcome.of(call.success).value), []).append(number)
    for (tool, outcome), numbers in groups.items():
        for part in [[number] for number in numbers] if len(numbers) <= 3 else [numbers]:
            target = target_of(turn.writes[part[0]]) if len(part) == 1 else f"× {len(part)}"
            values = {"tool": short(tool), "target": target}
            yield ReceiptLine("write", outcome, f"receipt.write.{outcome}", values, tuple(part))


def _others(turn: EndedTurn) -> Iterator[ReceiptLine]:
    """What the receipt cannot see into is named, so that a short receipt does not pass for a quiet turn."""
    ran = [(each.call, name) for each in turn.actions if (name := _unlisted(each))]
    ran = sorted([*ran, *((number, call.tool) for number, call in turn.unknown.items())])
    if ran:
        values = {"programs": listed((name for _, name in ran), 6)}
        calls = tuple(dict.fromkeys(number for number, _ in ran))
        yield ReceiptLine("other", "unknown", "receipt.other.anything", values, calls)
    if unread := tuple(each.call for each in turn.of(OtherCommand) if each.reach is Reach.NOT_PARSED):
        yield ReceiptLine("other", "unknown", "receipt.other.not-parsed", {}, unread)


def _unlisted(action: Action) -> str:
    """The name of a command that may have changed something, and has no line of its own."""
    if isinstance(action, OtherCommand) and action.reach is not Reach.READS:
        return action.program
    if isinstance(action, GitStep) and action.verb != "add" and not action.failed:
        return f"git {action.verb}"
    return ""
