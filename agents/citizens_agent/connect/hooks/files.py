"""Writes, edits and patches, judged by their effect on the disk.

Before the call, each file is searched for the old and the new text of each edit. An edit has landed if the
file then holds the new text more often, or the old text less often. A formatter may rewrite the file before
the hook reads it, so the search is also made without the characters that formatters change.
"""

import re
from contextlib import suppress
from json import detect_encoding
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from citizens_agent.connect.hooks.clients import HookEvent, text_at
from citizens_agent.connect.hooks.promised import DELETED, WRITTEN, Promised, Readings

Stamp: TypeAlias = list[int]  # empty where there is no file
Counts: TypeAlias = list[list[int]]  # of the old and the new text, for each edit

_LARGEST = 50_000_000  # bytes
_MOST_SEARCHED = 500_000_000  # bytes, over all the edits of a file
_PATCH_HEADING = r"\*\*\* (Add File|Update File|Delete File|Move to): (.+)"
_LAYOUT = b" \t\n\r\"',;()"


class FileEdits(NamedTuple):
    pairs: list[list[str]]  # each is an old text and the new text that replaces it
    whole: bool = False  # the one new text is all of the file


def start(event: HookEvent) -> dict[str, Any]:
    """Return the stamp and the counts of each file that the call is about to change."""
    found = {}
    for path, edits in _edits(event).items():
        with suppress(OSError):  # it will be told when the file is read again
            stamp = _stamp(path)
            data = _read(path, stamp, edits) if edits and not edits.whole else None
            counts = [_counts(data, edits, drop) for drop in (b"", _LAYOUT)] if edits and data else []
            found[path] = {"stamp": stamp, "counts": counts}
    return found


def promised(event: HookEvent, before: dict[str, Any]) -> list[Promised]:
    patch_failed = event.tool == "apply_patch" and "Success." not in str(event.response)
    if event.failed or event.is_unfinished or patch_failed or event.details.get("userModified"):
        return []
    facts: dict[str, Readings] = {WRITTEN: {}, DELETED: {}}
    for path, edits in _edits(event).items():
        was = before.get(path)
        stamp, counts = (was["stamp"], was["counts"]) if isinstance(was, dict) else (None, [])
        readings = facts[DELETED if edits is None else WRITTEN]
        try:
            readings[path] = _is_written(path, edits, stamp, counts) if edits else _is_deleted(path, stamp)
        except OSError as error:
            readings[path] = f"raised:{type(error).__name__}"
    return [Promised(event.tool, facts)] if any(facts.values()) else []


def _edits(event: HookEvent) -> dict[str, FileEdits | None]:
    """Return them by the file's whole path, with None for a file that is to go."""

    def given(*names: str) -> str:
        return next(filter(None, (text_at(event.arguments, name) for name in names)), "")

    if event.tool == "apply_patch":
        edits = _patched(given("command", "patchText"))
    else:
        # The client may have corrected the path that the model gave.
        used = text_at(event.response, "filePath") or text_at(event.response, "returnDisplay", "filePath")
        old = given("old_string", "old_str", "oldString")
        new = given("new_string", "new_str", "newString", "content", "file_text")
        edits = {used or given("file_path", "path", "filePath"): FileEdits([[old, new]], whole=not old)}
    return {str(Path(event.cwd, path)): each for path, each in edits.items() if path and path[0] != "~"}


def _patched(patch: str) -> dict[str, FileEdits | None]:
    sections: dict[str, list[str] | None] = {}
    added: set[str] = set()
    path, lines = "", list[str]()
    for line in patch.split("\n"):
        if not line.startswith("*** "):
            lines.append(line)
        elif heading := re.match(_PATCH_HEADING, line):
            if heading[1] == "Move to":
                sections[path] = None
            path, lines = heading[2].strip(), []
            sections[path] = None if heading[1] == "Delete File" else lines
            if heading[1] == "Add File":
                added.add(path)
    return {
        path: None if lines is None else FileEdits(_hunks(lines), whole=path in added)
        for path, lines in sections.items()
    }


def _hunks(lines: list[str]) -> list[list[str]]:
    """Return the old and the new text of each hunk, both with its lines of context."""
    hunks: list[list[str]] = [[]]
    for line in lines:
        if line.startswith("@@"):
            hunks.append([])
        else:
            hunks[-1].append(line)
    return [
        ["\n".join(line[1:] for line in hunk if line[:1] != other).strip("\n") for other in "+-"]
        for hunk in hunks
        if hunk
    ]


def _stamp(path: str) -> Stamp:
    try:
        found = Path(path).stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):  # the last for a name that no file can have
        return []
    return [found.st_size, found.st_ino, found.st_mtime_ns, found.st_ctime_ns]


def _is_deleted(path: str, before: Stamp | None) -> bool:
    """Where names ignore case, a file that was renamed from `a` to `A` is still there, but has changed."""
    now = _stamp(path)
    return not now or (before is not None and now != before)


def _is_written(path: str, edits: FileEdits, before: Stamp | None, counts: list[Counts]) -> bool | str:
    """A file that has changed is flagged only if it is cut short, since a formatter may do all else."""
    now = _stamp(path)
    if not now or Path(path).is_dir():
        return False
    if (data := _read(path, now, edits)) is None:
        return "large-file"
    if now == before and _asks_nothing(data, edits):
        return "same-text"
    if now == before:  # some disks keep a file's time only to the second
        return bool(counts) and _has_landed(data, edits, b"", counts[0])
    for drop, was in zip((b"", _LAYOUT), counts or (None, None), strict=True):
        if _is_whole(data, edits, drop) if edits.whole else _has_landed(data, edits, drop, was):
            return True
    return False if _is_cut_short(data, edits) else "rewritten"


def _read(path: str, stamp: Stamp, edits: FileEdits) -> bytes | None:
    """Return its text in UTF-8, or None if it is no plain file or would take too long to search."""
    if not (stamp and Path(path).is_file()) or stamp[0] > min(
        _LARGEST, _MOST_SEARCHED // (len(edits.pairs) + 1)
    ):
        return None
    data = Path(path).read_bytes()
    return _plain(data.decode(detect_encoding(data), "replace"))


def _plain(text: str, drop: bytes = b"") -> bytes:
    return text.lstrip("\ufeff").encode("utf-8", "replace").replace(b"\r\n", b"\n").translate(None, drop)


def _counts(data: bytes, edits: FileEdits, drop: bytes) -> Counts:
    data = data.translate(None, drop)
    return [
        [data.count(part) if (part := _plain(text, drop)) else 0 for text in pair] for pair in edits.pairs
    ]


def _is_whole(data: bytes, edits: FileEdits, drop: bytes) -> bool:
    new = "".join(new for _, new in edits.pairs)
    return data.translate(None, drop).strip(b"\n") == _plain(new, drop).strip(b"\n")


def _has_landed(data: bytes, edits: FileEdits, drop: bytes, before: Counts | None) -> bool:
    """With no counts from before, the old text must be gone, unless it is a part of the new one."""
    for n, (old_now, new_now) in enumerate(_counts(data, edits, drop)):
        old, new = (_plain(text, drop) for text in edits.pairs[n])
        moved = old_now < before[n][0] or new_now > before[n][1] if before else not old_now or old in new
        if edits.pairs[n][0] != edits.pairs[n][1] and not (old != new and moved and (new_now or not new)):
            return False
    return True


def _asks_nothing(data: bytes, edits: FileEdits) -> bool:
    return _is_whole(data, edits, b"") if edits.whole else all(old == new for old, new in edits.pairs)


def _is_cut_short(data: bytes, edits: FileEdits) -> bool:
    """A linter may take out a last line that does nothing, or all of a file that only imports."""
    new = _plain("\n".join(new for _, new in edits.pairs))
    lost = new[len(data) :].splitlines() if new.startswith(data) and (edits.whole or not data) else []
    code = [line for line in lost if line.strip() and not line.startswith((b"import ", b"from ", b"use "))]
    return len(code) > bool(data)
