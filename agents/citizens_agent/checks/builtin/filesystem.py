"""The official filesystem server, checked against the disk."""

import os
import re
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any
from unicodedata import normalize

from citizens_agent.actions.results import payload, texts
from citizens_agent.checks.builtin import check, selected
from citizens_agent.checks.facts import Effect, ToolChecks
from citizens_agent.checks.sources.base import Count, Values
from citizens_agent.checks.sources.file import MAX_BYTES
from citizens_agent.checks.sources.tool import NO_SERVER, ReadBack

_HUNK = re.compile(r"^@@ -(\d+).* @@\n((?:[-+ \\].*\n)+)", re.MULTILINE)


class _OnDisk(ReadBack):
    """The server says which folders it serves. A relative path starts from the first."""

    made_up = str(Path("/987654321").absolute())

    def __init__(self, test: Callable[..., Count], *parameters: str) -> None:
        super().__init__()
        self._test, self.parameters = test, parameters

    def target(self, values: Values) -> Hashable:
        return os.path.normcase(os.path.normpath(str(values[self.parameters[0]])))

    def look(self, values: Values, timeout: float, counting: bool) -> Count:
        name, *rest = (str(values[parameter]) for parameter in self.parameters)
        if "\0" in name:
            return f"bad-argument:{self.parameters[0]}"
        path = Path(name).expanduser() if name.partition("/")[0] == "~" else Path(name)
        answer = self.ask("list_allowed_directories", {}, timeout)
        if isinstance(answer, dict) and answer.get("isError"):
            answer = NO_SERVER
        if isinstance(answer, dict):
            folders = [Path(line) for line in "".join(texts(answer)).splitlines()[1:]]
            path = Path(os.path.normpath(folders[0] / path if folders else path))
            served = [folder for folder in folders if path.resolve().is_relative_to(folder.resolve())]
            if not served:
                return "not-served"
            if not any(folder.is_dir() for folder in served):
                return "not-here"
        elif answer != NO_SERVER or not path.is_absolute():
            return answer
        return self._test(_as_spelled_on_disk(path), *rest)


def _as_spelled_on_disk(path: Path) -> Path:
    """The server takes an accent in one code point and in two for the same name."""
    if str(path).isascii() or os.path.lexists(path) or path == path.parent:
        return path
    parent, name = _as_spelled_on_disk(path.parent), normalize("NFC", path.name)
    entries = parent.iterdir() if parent.is_dir() else ()
    return next((entry for entry in entries if normalize("NFC", entry.name) == name), parent / path.name)


def _of_text(test: Callable[[str, str], bool]) -> Callable[[Path, str], Count]:
    def read(path: Path, wanted: str) -> Count:
        if not path.is_file():
            return False
        if path.stat().st_size > MAX_BYTES:
            return "too-large"
        as_written = wanted.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return test(path.read_bytes().decode(errors="replace"), as_written)

    return read


def _has_words(text: str, wanted: str) -> bool:
    """The server may indent an edit anew."""
    return "".join(wanted.split()) in "".join(text.split())


def _shows_diff(text: str, diff: str) -> bool:
    lines = text.replace("\r\n", "\n").split("\n")
    for start, hunk in _HUNK.findall(diff):
        rows = hunk.split("\n")[:-1]
        old, new = ([row[1:] for row in rows if row[0] in marks] for marks in (" -", " +"))
        before, after = "\n".join(old), "\n".join(new)
        first = max(int(start) - 1, 0)
        untouched = before not in after and lines[first : first + len(old)] == old
        if untouched or after not in "\n".join(lines):
            return False
    return True


def _diff(arguments: Any, result: object) -> object:
    answer = payload(result)
    text = answer.get("content") if isinstance(answer, dict) else answer
    return [text] if isinstance(text, str) and _HUNK.search(text) and not arguments.get("dryRun") else []


def _last_edit(arguments: Any, result: object) -> object:
    """An earlier one may be replaced by a later one."""
    return [] if arguments.get("dryRun") else [edit["newText"] for edit in arguments["edits"][-1:]]


def _source(arguments: Any, result: object) -> object:
    """A file is still there under its old name if only the case changed, and the disk ignores case."""
    source, destination = (os.path.normpath(arguments[name]).casefold() for name in ("source", "destination"))
    return [] if source == destination else arguments["source"]


def tools() -> list[ToolChecks]:
    written = check("file.written", _OnDisk(_of_text(str.__eq__), "path", "content"), Effect.PROMISES)
    contains = check("file.contains", _OnDisk(_of_text(_has_words), "path", "new_text"))
    edited = check("file.edited", _OnDisk(_of_text(_shows_diff), "path", "diff_text"))
    directory = check("directory", _OnDisk(Path.is_dir, "path"))
    source = check("move.source", _OnDisk(os.path.lexists, "source"), Effect.REMOVES)
    destination = check("move.destination", _OnDisk(os.path.lexists, "destination"), Effect.PROMISES)
    return [
        ToolChecks("write_file", ((written, Effect.PROMISES),)),
        ToolChecks(
            "edit_file",
            ((contains, Effect.PROMISES), (edited, Effect.PROMISES)),
            {"new_text": selected(_last_edit), "diff_text": selected(_diff, needs_result=True)},
        ),
        ToolChecks("create_directory", ((directory, Effect.PROMISES),)),
        ToolChecks(
            "move_file",
            ((destination, Effect.PROMISES), (source, Effect.REMOVES)),
            {"source": selected(_source)},
        ),
    ]
