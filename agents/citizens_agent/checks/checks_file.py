"""How a checks file becomes a check set. No message here quotes a value that could be a secret."""

from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from citizens_agent.actions.outcome import PREFIXES
from citizens_agent.checks.facts import NAME_STARTS, Check, CheckSet, Effect, ToolChecks
from citizens_agent.checks.schema import CHECKS_FILE, ChecksFile, FactTable, ToolTable, in_long_form
from citizens_agent.checks.source_table import KINDS, source_of
from citizens_agent.checks.sources.base import Functions
from citizens_agent.checks.toml import parse_toml
from citizens_agent.checks.values import Selector, looks_private
from citizens_agent.support import files
from citizens_agent.support.problem import Problem, excerpt, nearest
from citizens_agent.support.validation import place, validate

VERSION = 1
MAX_BYTES = 1 * files.MB


def read_checks(path: Path, functions: Functions | None = None) -> CheckSet:
    try:
        return checked_checks(read_document(path), path.absolute().parent, functions or {})
    except Problem as problem:
        raise problem.within(str(path)) from None


def read_document(path: Path) -> dict[str, Any]:
    return parse_toml(files.decode(files.read_bytes(path, MAX_BYTES)))


def checked_checks(document: Mapping[str, Any], folder: Path, functions: Functions) -> CheckSet:
    """`folder` is what relative paths start from."""
    data = validated(dict(document))
    if not data.get("tools") and not data.get("goal"):
        raise Problem("nothing-to-check")
    tables: dict[str, FactTable] = {**{name: {} for name in functions}, **data.get("facts", {})}
    private = data.get("private", [])
    checks = {name: _check(name, table, folder, functions, private) for name, table in tables.items()}
    parameters = {name for check in checks.values() for name in check.source.parameters}
    for index, name in enumerate(private):
        _must_be_used(name, parameters, "private", index)
    goal = _pick(checks, data.get("goal", []), "goal")
    tools = [
        _tool(name, table, checks, goal, is_short=not isinstance(document["tools"][name], dict))
        for name, table in data.get("tools", {}).items()
    ]
    return CheckSet(tools, goal, tuple(filter(None, data.get("failure_prefix", PREFIXES))))


def validated(document: dict[str, Any]) -> ChecksFile:
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise Problem("newer-version", version=excerpt(version), newest=VERSION)
    _check_quoted_names(document, "facts", FactTable, KINDS.keys())
    _check_quoted_names(document, "tools", ToolTable, ToolTable.__annotations__.keys())
    try:
        data: ChecksFile = validate(CHECKS_FILE, in_long_form(document))
    except Problem as problem:  # name the place as the file has it
        for name, tool in tools.items() if isinstance(tools := document.get("tools"), dict) else ():
            if not isinstance(tool, dict):
                problem.place = problem.place.replace(place("tools", name, "promises"), place("tools", name))
        raise
    return data


def _check_quoted_names(document: dict[str, Any], section: str, shape: type, telling: Set[str]) -> None:
    """Without quotes, `[facts.fee.paid]` is a table inside a table. It is the likeliest slip of all."""
    tables = document.get(section)
    for name, table in tables.items() if isinstance(tables, dict) else ():
        for key, inner in table.items() if isinstance(table, dict) else ():
            if isinstance(inner, dict) and key not in shape.__annotations__ and inner.keys() & telling:
                cause = "unquoted-fact" if section == "facts" else "unquoted-tool"
                raise Problem(cause, place=place(section, name), name=excerpt(f"{name}.{key}"))


def _check(name: str, table: FactTable, folder: Path, functions: Functions, private: list[str]) -> Check:
    with _at("facts", name):
        if not name or "(" in name or name.startswith(tuple(filter(None, NAME_STARTS.values()))):
            raise Problem("fact-name")
        source = source_of(table, folder, functions.get(name))
    hidden = frozenset(each for each in source.parameters if each in private or looks_private(each))
    is_whole_file = not table.keys().isdisjoint(("file", "directory", "path")) and "contains" not in table
    replacing = (Effect.REMOVES,) if is_whole_file else ()
    return Check(name, source, table.get("lasting", False), table.get("grace"), hidden, replacing)


def _tool(
    name: str, table: ToolTable, checks: Mapping[str, Check], goal: tuple[Check, ...], *, is_short: bool
) -> ToolChecks:
    effects: dict[Check, Effect] = {}
    lists = (table.get("promises", []), table.get("removes", []), table.get("adds", []))
    for effect, names in zip((Effect.PROMISES, Effect.REMOVES, Effect.ADDS), lists, strict=True):
        path = ("tools", name) if is_short else ("tools", name, effect.value)
        for check in _pick(checks, names, *path):
            if effects.setdefault(check, effect) is not effect:
                raise Problem("two-effects", place=place(*path), name=excerpt(check.name))
    parameters = {each for check in (*effects, *goal) for each in check.source.parameters}
    selectors = {}
    for parameter, value in table.get("with", {}).items():
        _must_be_used(parameter, parameters, "tools", name, "with")
        with _at("tools", name, "with", parameter):
            selectors[parameter] = _selector(value.get("from", "result"), value.get("pattern", ""))
    with _at("tools", name, "failed"):
        failed = _selector(table["failed"]) if "failed" in table else None
    return ToolChecks(name, tuple(effects.items()), selectors, failed, tuple(table.get("says", ())))


def _selector(expression: str, pattern: str = "") -> Selector:
    from citizens_agent.checks.expressions import selector  # most files need no jmespath

    return selector(expression, pattern)


def _must_be_used(name: str, parameters: set[str], *path: str | int) -> None:
    if name not in parameters:
        cause = "unused-parameter" if parameters else "no-parameters"
        raise Problem(cause, place=place(*path), name=excerpt(name), nearest=nearest(name, parameters))


def _pick(checks: Mapping[str, Check], names: list[str], *path: str) -> tuple[Check, ...]:
    for index, name in enumerate(names):
        if name not in checks:
            cause = "no-such-fact" if checks else "no-facts"
            raise Problem(cause, place=place(*path, index), name=excerpt(name), nearest=nearest(name, checks))
    return tuple(checks[name] for name in dict.fromkeys(names))


@contextmanager
def _at(*path: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        problem.place = f"{place(*path)}.{problem.place}".removesuffix(".")
        raise
