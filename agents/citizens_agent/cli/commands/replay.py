"""`citizens-agent replay`: feed saved routes to the critic under other settings, and print what changes."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import click

from citizens_agent.cli import options, report
from citizens_agent.cli.base import BAD_INPUT, Command, Number
from citizens_agent.cli.progress import tracked
from citizens_agent.hotz.budget import MAX_GRACE
from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.earned import SWITCH, rule_records
from citizens_agent.hotz.rules import RULES
from citizens_agent.route.replay import ChangedJudgement, Overrides, diff, recorded_score, replay, route_score
from citizens_agent.route.score import Score
from citizens_agent.sim.route_reader import read_route
from citizens_agent.store.location import folder_of_route
from citizens_agent.support.files import os_problem
from citizens_agent.support.i18n import Words, printable
from citizens_agent.support.problem import Problem, excerpt, unknown


@dataclass(frozen=True, slots=True)
class _Replayed:
    path: Path
    changes: list[ChangedJudgement]
    before: Score
    after: Score


@click.command(cls=Command, help="help.replay")
@click.argument("paths", nargs=-1, required=True, type=Path, metavar="ROUTE_OR_FOLDER...")
@options.warmup_option
@options.threshold_option
@click.option("--grace", type=Number(0, MAX_GRACE, whole=False), help="help.replay.grace")
@click.option("--rule-off", multiple=True, metavar="ID", help="help.replay.rule-off")
@click.pass_obj
def command(
    words: Words,
    *,
    paths: tuple[Path, ...],
    warmup: int | None,
    threshold: float | None,
    grace: float | None,
    rule_off: tuple[str, ...],
) -> int:
    rules = dict.fromkeys(map(_rule_named, options.ids(rule_off)), False)
    overrides = Overrides(warmup, threshold, grace, rules)

    problems: list[Problem] = []
    files = _route_files(paths, problems)
    results = []
    for path in tracked(files, words("cli.replay.progress")):
        try:
            results.append(_replay_file(path, overrides))
        except Problem as problem:
            problems.append(problem)

    if results:
        lines = [line for result in results for line in _diff_lines(words, result, named=files != [paths[0]])]
        click.echo("\n".join([*lines, *_total_lines(words, results)]))
    for failure in problems:
        click.echo(words.problem(failure), err=True)
    return BAD_INPUT if problems else int(any(result.changes for result in results))


def _rule_named(name: str) -> str:
    if name not in (known := (*RULES, *rule_records())):
        raise unknown("rule", name, known)
    return name if name in RULES else SWITCH + name


def _route_files(paths: Iterable[Path], problems: list[Problem]) -> list[Path]:
    """Each file once, however often it is named."""
    files: dict[str, Path] = {}
    for path in paths:
        found = sorted(_walk(path, problems)) if os.path.isdir(path) else [path]  # noqa: PTH112 (never raises)
        if not found:
            problems.append(Problem("no-routes", file=str(path)))
        for file in found:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def _walk(folder: Path, problems: list[Problem]) -> Iterator[Path]:
    """The JSON files at any depth, leaving out hidden ones, such as those macOS adds to an archive."""

    def note(error: OSError) -> None:
        problems.append(os_problem(error, error.filename, "cannot-read"))

    for parent, folders, names in os.walk(folder, onerror=note):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            if name.lower().endswith(".json") and not name.startswith("."):
                yield Path(parent, name)


def _replay_file(path: Path, overrides: Overrides) -> _Replayed:
    route = read_route(path, any_size=folder_of_route(path.resolve()) is not None)  # what a watch has saved
    critic = replay(route, overrides)
    before = recorded_score(route, critic if overrides == Overrides() else replay(route))
    return _Replayed(path, diff(route.judgements, critic.judgements), before, route_score(route, critic))


def _diff_lines(words: Words, result: _Replayed, *, named: bool) -> Iterator[str]:
    if not result.changes:
        return
    if named:
        yield printable(str(result.path))
    heads = [f"{change.n} {printable(excerpt(change.tool))}:" for change in result.changes]
    width = max(map(len, heads))
    for head, change in zip(heads, result.changes, strict=True):
        yield f"{head:<{width}} {_side(words, change.before)} → {_side(words, change.after)}"
    yield ""


def _side(words: Words, judgement: Judgement | None) -> str:
    if judgement is None:
        return words("cli.replay.absent")
    key = "cli.replay.shown" if judgement.shown else "cli.replay.logged"
    return words(key, verdict=report.verdict_name(words, judgement.verdict))


def _total_lines(words: Words, results: list[_Replayed]) -> Iterator[str]:
    changes = sum(len(result.changes) for result in results)
    changed = words("cli.replay.changes", count=changes) if changes else words("cli.replay.no-change")
    yield f"{words('cli.replay.routes', count=len(results))}: {changed}."

    totals = sum((r.before for r in results), Score()), sum((r.after for r in results), Score())
    for name, (before, after) in {
        "flags": [str(total.flags) for total in totals],
        "precision": [report.precision_text(words, total.tally) for total in totals],
        "recall": [report.recall_text(words, total.recall) for total in totals],
    }.items():
        yield words(f"cli.replay.{name}", figures=before if before == after else f"{before} → {after}")
    uncounted = sum(result.after.recall is None for result in results)
    if 0 < uncounted < len(results):
        yield words("cli.replay.uncounted", count=uncounted)
