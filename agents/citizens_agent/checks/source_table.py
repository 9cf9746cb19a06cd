"""A fact's table in the checks file, as the source that looks it up. Slow kinds are imported on use."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from citizens_agent.checks.schema import FactTable
from citizens_agent.checks.sources import threads
from citizens_agent.checks.sources.base import OutOfReach, Source, Value
from citizens_agent.checks.sources.file import FileSource, Kind
from citizens_agent.checks.sources.function import FunctionSource
from citizens_agent.checks.sources.json_answer import Expectation
from citizens_agent.checks.sources.query import Query
from citizens_agent.checks.sources.template import (
    expand,
    expand_url,
    has_path_in_braces,
    slots_beside_variables,
)
from citizens_agent.checks.sources.tool import ToolSource
from citizens_agent.support.problem import Problem

OF_ANY_FACT = {"lasting", "grace"}
_SQLITE_URL = re.compile(r"sqlite(?:\+\w+)?://(?:/(?:file:)?([^?]*).*)?", re.DOTALL)
_AS_IN_SQL = re.compile(r"(?:^|[/=]):([^\W\d]\w*)(?![^/]*@)")  # but not the password in `//:word@host`
_COUNTER = re.compile(r"(?:count|total|length|size)$", re.IGNORECASE)


def source_of(table: FactTable, folder: Path, function: Callable[..., object] | Source | None) -> Source:
    given = table.keys() - OF_ANY_FACT
    if function is not None and not given:
        try:
            return function if isinstance(function, Source) else FunctionSource(function)
        except (TypeError, ValueError):
            raise Problem("not-a-function") from None
    names = [name for name, kind in KINDS.items() if given.intersection(kind.needs)]
    if function is not None or len(names) != 1:
        raise Problem("one-source")
    needs, may_have, build = KINDS[names[0]]
    if absent := [key for key in needs if key not in given]:
        raise Problem("missing-key", name=absent[0])
    if strays := given.difference(needs, may_have):
        raise Problem("stray-key", name=min(strays), kind=names[0])
    for key in ("url", "pointer", "equals", "file", "directory", "path"):
        if isinstance(template := table.get(key), str) and has_path_in_braces(template):
            raise Problem("path-in-braces", place=key)
    source = build(table, folder)
    for key in () if source.parameters else ("url", "file", "directory", "path"):
        if found := _AS_IN_SQL.search(str(table.get(key, ""))):
            raise Problem("colon-parameter", place=key, name=found[1])
    if any(map(has_path_in_braces, (table.get("contains", ""), *table.get("command", ())))):
        source.warn("trap.path-in-braces")  # here it may be meant as text, such as a line of code
    return source


def _sql(table: FactTable, folder: Path) -> Source:
    query = Query(table["sql"])
    source = _database(table, query, folder)
    if query.is_unclear:
        source.warn("trap.always-a-row")
    return source


def _database(table: FactTable, query: Query, folder: Path) -> Source:
    database = table["database"]
    if not threads.AVAILABLE and (
        "${" in database or ("://" in database and not _SQLITE_URL.fullmatch(database))
    ):
        return OutOfReach(query.parameters)
    address = expand(database, "database")
    if "://" in address:
        address = expand_url(database, "database")
        if not (url := _SQLITE_URL.fullmatch(address)):  # SQLAlchemy would create a missing file
            from citizens_agent.checks.sources.sql_server import ServerSource

            return ServerSource(address, query, trust_policies=table.get("trust_row_security", False))
        address = unquote(url[1] or "")
    from citizens_agent.checks.sources.sqlite import SQLiteSource

    return SQLiteSource(folder / address, query)


def _url(table: FactTable, folder: Path) -> Source:
    pointer, equals = table.get("pointer", ""), table.get("equals")
    if not isinstance(table.get("equals", ""), Value):
        raise Problem("bad-equals", place="equals")
    expected = Expectation(pointer, equals)
    if not threads.AVAILABLE:
        return OutOfReach(tuple(dict.fromkeys((*slots_beside_variables(table["url"]), *expected.parameters))))
    from citizens_agent.checks.sources.http import HttpSource

    source = HttpSource(table["url"], table.get("headers", {}), expected, table.get("absent", ()))
    if equals is None and _COUNTER.search(pointer):
        source.warn("trap.zero")
    return source


def _on_disk(kind: Kind) -> Callable[[FactTable, Path], Source]:
    def build(table: FactTable, folder: Path) -> Source:
        templates = (table[kind], table.get("contains", ""))
        if not threads.AVAILABLE and any("${" in text for text in (table[kind], *table.get("within", ()))):
            return OutOfReach(slots_beside_variables(*templates))
        within = [folder / os.path.expanduser(expand(each, "within")) for each in table.get("within", ())]  # noqa: PTH111 (Path's raises)
        return FileSource(*templates, folder, kind, within)

    return build


def _command(table: FactTable, folder: Path) -> Source:
    contains = table.get("contains", "")
    if not threads.AVAILABLE:
        return OutOfReach(slots_beside_variables(*table["command"], contains))
    from citizens_agent.checks.sources.command import CommandSource

    return CommandSource(table["command"], folder, contains, table.get("absent", ()))


def _tool(table: FactTable, folder: Path) -> Source:
    expected = table.get("has"), table.get("contains", ""), table.get("absent_error", "")
    return ToolSource(table["tool"], table.get("arguments", {}), *expected)


class _Kind(NamedTuple):
    needs: tuple[str, ...]
    may_have: tuple[str, ...]
    build: Callable[[FactTable, Path], Source]


KINDS = {
    "sql": _Kind(("database", "sql"), ("trust_row_security",), _sql),
    "url": _Kind(("url",), ("headers", "pointer", "equals", "absent"), _url),
    "file": _Kind(("file",), ("contains", "within"), _on_disk("file")),
    "directory": _Kind(("directory",), ("within",), _on_disk("directory")),
    "path": _Kind(("path",), ("contains", "within"), _on_disk("path")),
    "command": _Kind(("command",), ("contains", "absent"), _command),
    "tool": _Kind(("tool",), ("arguments", "has", "contains", "absent_error"), _tool),
}
