"""Whether a command is a run of the tests or of another check, and which part of the project it takes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from citizens_agent.actions.model import RunKind, RunScope
from citizens_agent.actions.runners import Runner, by_program
from citizens_agent.actions.shell import ShellCommand

_TASK_RUNNERS = frozenset(
    ("npm", "pnpm", "yarn", "bun", "deno", "make", "gmake", "just", "task", "mise", "rake", "turbo", "nx",
     "poe", "invoke", "hatch", "composer", "gradle", "gradlew")
)  # fmt: skip
_STARTS_SCRIPTS = frozenset(("python", "sh", "bash", "zsh", "node", "php", "ruby"))
_SCRIPT = re.compile(r"(?:run[_-]?)?(?:all[_-])?(\w+?)(?:[_-]all)?(?:\.(?:sh|py|[cm]?js|bash))?")
_TASK_KINDS = {
    **dict.fromkeys(("test", "tests", "t", "spec", "e2e", "unit", "pytest", "coverage"), RunKind.TESTS),
    **dict.fromkeys(("typecheck", "types", "tsc", "mypy", "pyright"), RunKind.TYPES),
    **dict.fromkeys(("lint", "eslint", "ruff", "clippy", "vet", "biome"), RunKind.LINT),
    **dict.fromkeys(("build", "compile"), RunKind.BUILD),
}
_ALL_CHECKS = frozenset(
    ("check", "checks", "verify", "ci", "validate", "all", "precommit", "preflight", "qa")
)
_MANAGES = frozenset(("npm ci", "pnpm ci", "bun ci", "composer validate"))
_NO_RUN = frozenset(
    ("--help", "-h", "--version", "--collect-only", "--co", "--list", "-list", "--listTests", "--no-run",
     "--dry-run", "--init", "--showConfig", "--watch", "--fixtures")
)  # fmt: skip
_FILTERS = frozenset(
    ("--grep", "--filter", "--tests", "--test", "--bin", "--package", "--deselect", "--ignore",
     "--ignore-glob", "--exclude", "--only", "--tag", "--example", "--project", "--shard",
     "--testNamePattern", "--workspace", "--test-name-pattern", "--testPathPattern", "--testPathPatterns",
     "--testPathIgnorePatterns", "--skip")
)  # fmt: skip
_FILTERS_BEHIND_TASKS = ("-k", "-t", "-g", "-run", "-F")
_SWITCHES = frozenset(
    ("--lf", "--last-failed", "--failed", "--only-failures", "--onlyFailures", "--onlyChanged", "--changed",
     "--lib", "--doc", "-short")
)  # fmt: skip
_SETTINGS = frozenset(
    ("--tb", "--color", "--cov", "--cov-report", "--reporter", "--format", "--logger", "--verbosity",
     "--config", "--configuration", "-c", "-n", "-W", "-o", "-p", "-f", "-j", "-tags", "-timeout",
     "--timeout", "-count", "-coverprofile", "--features", "--rootdir")
)  # fmt: skip
_FOLDERS = ("-C", "--cwd", "--prefix", "--dir")
_NO_TARGET = re.compile(r"\.?|\.\.\.|all|run|discover|clean|\d+\w?")


@dataclass(frozen=True, slots=True)
class RunLine:
    """A task such as `make ci` has no kinds: only its output can tell what it ran."""

    kinds: tuple[RunKind, ...]
    runner: Runner | None = None  # None for a task or a script
    arguments: tuple[str, ...] = ()  # those that may choose a part
    part: str = ""  # what a task's name adds to its kind, as in `test:unit`

    def scope(self, folder: str) -> RunScope:
        own = self.runner.filters if self.runner else _FILTERS_BEHIND_TASKS
        targets, rest = {self.part}, iter(self.arguments)
        filters: set[str] = set()
        for word in rest:
            option, equals, value = word.partition("=")
            if option in _SWITCHES or (option == "--workspace" and self.runner):
                filters |= _SWITCHES & {option}
            elif option in _FILTERS or option in own:
                filters.add(f"{option} {value if equals else next(rest, '')}")
            elif option in _FOLDERS:
                folder = value if equals else next(rest, "")
            elif word in _SETTINGS:
                next(rest, "")
            elif not word.startswith("-") and not equals:
                targets.add(word.removeprefix("./").removesuffix("/...").rstrip("/"))
        named = frozenset(each for each in targets if not _NO_TARGET.fullmatch(each))
        return RunScope(folder, named, frozenset(filters))


def run_line(command: ShellCommand) -> RunLine | None:
    program, arguments = command.program, command.arguments
    is_script = "/" in command.path
    if program in _STARTS_SCRIPTS and arguments and not arguments[0].startswith("-"):
        program, arguments, is_script = arguments[0].rpartition("/")[2], arguments[1:], True
    known = by_program().get(program, ())
    if not (known or is_script or program in _TASK_RUNNERS) or not _NO_RUN.isdisjoint(arguments):
        return None
    for word, runner in known:
        is_named = not word or word in (arguments[:1] if program == "bun" else _operands(arguments)[:2])
        if is_named and (not runner.needs or any(each in arguments for each in runner.needs)):
            rest = tuple(each for each in arguments if each != word and each not in runner.needs)
            return RunLine((runner.kind,), runner, rest)
    if program in _TASK_RUNNERS:
        return _task(program, arguments)
    return _script(program, arguments) if is_script else None


def task_kind(name: str) -> RunKind | None:
    """What a task is for, by the first word of its name that tells."""
    words = re.split(r"[:_ -]", re.sub(r"type[:_-]check", "typecheck", name.lower()))
    return next((_TASK_KINDS[word] for word in words if word in _TASK_KINDS), None)


def _operands(arguments: Sequence[str]) -> list[str]:
    pairs = zip(("", *arguments), arguments, strict=False)
    valued = (*_FOLDERS, "--filter", "-F", "-f", "-w", "--workspace")
    return [
        word for before, word in pairs if word[:1] not in "-+" and "=" not in word and before not in valued
    ]


def _task(program: str, arguments: tuple[str, ...]) -> RunLine | None:
    operands = _operands(arguments)
    if f"{program} {''.join(operands[:1])}" in _MANAGES:
        return None
    names = [word for word in operands if word not in ("run", "run-script", "task")]
    if program in ("make", "gmake"):
        names = [{"check": "test", "all": "build"}.get(name, name) for name in names or ["build"]]
    elif program not in ("turbo", "gradle", "gradlew"):
        names = names[:1]
    named = {
        name: kind for name in names if "." not in name and "/" not in name and (kind := task_kind(name))
    }
    if not named:
        return RunLine(()) if any(name.partition(":")[0] in _ALL_CHECKS for name in names) else None
    rest = tuple(word for word in arguments if word not in (*names, "run", "run-script", "task", "check"))
    first = next(iter(named))
    is_part = named[first] is RunKind.TESTS and first not in _TASK_KINDS and not first.endswith(("all", "ci"))
    return RunLine(tuple(dict.fromkeys(named.values())), None, rest, first if is_part else "")


def _script(name: str, arguments: tuple[str, ...]) -> RunLine | None:
    """A script counts by its name, such as `build.sh` or `run_tests.py`."""
    stem = found[1] if (found := _SCRIPT.fullmatch(name)) else ""
    if stem in ("test", "tests", "build", "lint", "typecheck"):
        return RunLine((_TASK_KINDS[stem],), None, arguments)
    return RunLine(()) if stem in _ALL_CHECKS else None
