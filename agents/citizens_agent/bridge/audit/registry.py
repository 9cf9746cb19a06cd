"""A checks file in a browser, which sees only the files that the reader hands it.

What it was not given would look missing, and raise a false flag. So such a fact is out of reach instead.
"""

from collections.abc import Hashable
from pathlib import Path, PureWindowsPath
from typing import Any

from citizens_agent.bridge.audit.databases import BESIDE
from citizens_agent.checks.checks_file import checked_checks, read_document
from citizens_agent.checks.facts import CheckSet
from citizens_agent.checks.sources.base import Count, OutOfReach, Source, Values
from citizens_agent.support.problem import Problem

NOT_GIVEN = "not-given"
NOT_COPIED = frozenset((".git", ".venv", "node_modules"))  # the page leaves these folders out

_ON_DISK = ("file", "directory", "path")


def checks_in_reach(path: Path, name: str, folder: Path, databases: list[Path]) -> tuple[CheckSet, set[Path]]:
    """The checks, and the databases that they read. `folder` is empty if the reader gave none."""
    try:
        document = read_document(path)
        sources = {fact: each.source for fact, each in checked_checks(document, folder, {}).checks.items()}
    except Problem as problem:
        problem.file = name
        raise
    facts: dict[str, dict[str, Any]] = document.get("facts", {})
    in_use = {fact: facts[fact] for fact, source in sources.items() if not isinstance(source, OutOfReach)}
    named = {table["database"] for table in in_use.values() if "database" in table}
    found = {address: _database(address, folder, databases, alone=len(named) == 1) for address in named}
    has_folder = any(folder.iterdir())
    replaced: dict[str, Source] = {}
    for fact, table in in_use.items():
        kind = next((kind for kind in _ON_DISK if kind in table), None)
        if database := found.get(table.get("database")):
            table["database"] = str(database)
        elif kind and has_folder and all(map(_stays_inside, (table[kind], *table.get("within", ())))):
            replaced[fact] = _InCopy(sources[fact], folder, may_be_directory=kind != "file")
        else:
            replaced[fact] = OutOfReach(sources[fact].parameters, NOT_GIVEN)
    for fact in replaced:
        facts[fact] = {key: value for key, value in facts[fact].items() if key in ("lasting", "grace")}
    return checked_checks(document, folder, replaced), set(filter(None, found.values()))


class _InCopy(Source):
    """A fact about a folder, read in the page's copy of it. A browser does not hand over empty folders."""

    may_hang = False

    def __init__(self, source: Source, folder: Path, *, may_be_directory: bool) -> None:
        super().__init__()
        self.parameters = source.parameters
        self._source, self._folder, self._may_be_directory = source, folder, may_be_directory

    def target(self, values: Values) -> Hashable:
        return self._source.target(values)

    def look(self, values: Values, timeout: float, counting: bool) -> Count:
        found = self._source.look(values, timeout, counting)
        self.traps = self._source.traps
        path = Path(str(self.target(values)).removeprefix(str(self._folder)))
        if not found and (self._may_be_directory or not NOT_COPIED.isdisjoint(path.parts)):
            return "not-in-browser"
        return found


def _stays_inside(template: str) -> bool:
    path = PureWindowsPath(template)  # which knows both kinds of slash
    return not (path.anchor or template.startswith("~") or ".." in path.parts)


def _database(address: str, folder: Path, given: list[Path], *, alone: bool) -> Path | None:
    """The file of that name; else the one in the folder; else, with one of each, the one that was given."""
    address = address.partition(":///")[2].partition("?")[0] or address
    given = [path for path in given if not path.name.endswith(BESIDE)]
    if same := [path for path in given if path.name == PureWindowsPath(address).name]:
        return same[0]
    if _stays_inside(address) and (folder / address).is_file():
        return folder / address
    return given[0] if alone and len(given) == 1 else None
