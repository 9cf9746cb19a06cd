"""The table in runners.toml, and what a runner's output says of a run."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from citizens_agent.actions.model import RunKind

_ENDS, _LONGEST_LINE, _MOST_NAMES = 8_000, 500, 50
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
# What task runners put before each line: `[lint] `, `@shop/api:test: `, `shop test: `.
_LABEL = re.compile(r"\n(?:\[[\w:-]+\] |[@\w/.-]+[: ](?:test|lint|build|typecheck|check)[\w:-]*: )")
_LONG_LINE = re.compile(rf"(\n.{{{_LONGEST_LINE}}}).+")
_COUNT_WORDS = {
    **dict.fromkeys(("pass", "passed", "passing", "succeeded"), "passes"),
    **dict.fromkeys(("fail", "failed", "failing", "failure", "failures", "error", "errors"), "failures"),
    **dict.fromkeys(("skip", "skips", "skipped", "pending", "ignored"), "skips"),
    **dict.fromkeys(("test", "tests", "example", "examples", "run", "runs", "total"), "total"),
}
_COUNT = re.compile(r"(?<![\d.])(\d{1,9}) ([a-z]+)|([A-Za-z]+)(?:: +|=| )(\d{1,9})\b(?! [a-z]|\.\d)")


@dataclass(frozen=True, slots=True)
class Runner:
    """The heading of runners.toml says what each field is."""

    name: str
    kind: RunKind
    commands: Sequence[str]
    needs: Sequence[str] = ()
    hints: Sequence[str] = ()
    failed: str = ""
    passed: str = ""
    names: str = ""
    counts: str = ""
    silent: bool = False
    shared: bool = False
    filters: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class RunReport:
    """What one runner's lines say. `verdicts` has one for each such line, in order: true for a pass."""

    runner: Runner
    verdicts: tuple[bool, ...]
    failed_line: str
    failed_tests: tuple[str, ...]
    counts: dict[str, int]


@cache
def runners() -> tuple[Runner, ...]:
    table = tomllib.loads(Path(__file__).with_name("runners.toml").read_text(encoding="utf-8"))
    return tuple(Runner(name, RunKind(row.pop("kind")), **row) for name, row in table.items())


@cache
def candidates(kind: RunKind, shared: bool, name: str) -> list[Runner]:
    """The runner of that name, or else those of that kind that print a verdict."""
    if name:
        return [each for each in runners() if each.name == name]
    return [each for each in runners() if each.kind is kind and each.hints and (shared or not each.shared)]


@cache
def by_program() -> dict[str, list[tuple[str, Runner]]]:
    """For each program, the runners that it can be, each after the word that must follow."""
    found: dict[str, list[tuple[str, Runner]]] = {}
    for runner in runners():
        for command in runner.commands:
            program, _, word = command.partition(" ")
            found.setdefault(program, []).append((word, runner))
    return found


def plain(output: str) -> str:
    """The two ends of an output, without colours and labels, between line breaks."""
    if len(output) > 2 * _ENDS:
        output = f"{output[:_ENDS]}\n{output[-_ENDS:]}"
    if "\x1b" in output:
        output = _COLOUR.sub("", output)
    return _LONG_LINE.sub(r"\1", _LABEL.sub("\n", f"\n{output}\n".replace("\r", "")))


def report_of(runner: Runner, output: str) -> RunReport | None:
    """None if the output, which is `plain`, has no verdict of this runner."""
    if not any(map(output.__contains__, runner.hints)):
        return None
    failures, passes = list(_lines(runner.failed, output)), _lines(runner.passed, output)
    verdicts = sorted(
        [(each.start(), False) for each in failures] + [(each.start(), True) for each in passes]
    )
    if not verdicts:
        return None
    named = _lines(runner.names, output) if failures else ()
    names = dict.fromkeys(each[each.lastindex or 0].strip() for each in named)
    return RunReport(
        runner,
        tuple(passed for _, passed in verdicts),
        failures[-1][0].strip().rpartition("\n")[2].strip("= ") if failures else "",
        tuple(names)[:_MOST_NAMES],
        _counts(runner, output),
    )


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\n[ \t]{{0,12}}+(?:{pattern}).*", re.MULTILINE)


def _lines(pattern: str, output: str) -> Iterator[re.Match[str]]:
    return _compiled(pattern).finditer(output) if pattern else iter(())


def _counts(runner: Runner, output: str) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for line in _lines(runner.counts, output):
        for number, word, label, value in _COUNT.findall(line[0]):
            if name := _COUNT_WORDS.get((word or label).lower()):
                counts[name] += int(number or value)
    if not counts:
        return {}
    passes = (
        counts["passes"] if "passes" in counts else counts["total"] - counts["failures"] - counts["skips"]
    )
    return {"passes": max(passes, 0), "failures": counts["failures"], "skips": counts["skips"]}
