"""What a client's own tools to write, edit and patch did to files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.model import FileChange, FileEffect, Means
from citizens_agent.actions.outcome import CallOutcome

_PATH = ("file_path", "path", "filePath", "target_file", "notebook_path", "absolute_path", "filename", "file")
_OLD = ("old_string", "old_str", "oldString", "oldText", "old_text", "search")
_NEW = ("new_string", "new_str", "newString", "newText", "new_text", "replace", "new_source", "insert_text")
_CONTENT = ("content", "file_text", "contents", "text")
_PATCH = ("input", "patch", "patchText", "diff", "unified_diff", "command")
_EFFECTS = {"add": FileEffect.WRITTEN, "create": FileEffect.WRITTEN, "delete": FileEffect.REMOVED}
_REFUSED = re.compile(
    r"apply_patch verification failed|patch rejected|(?:failed|unable) to (?:apply|edit|write|find)"
    r"|(?:old_?)?string (?:to replace )?not found|no replacement was performed|permission denied",
    re.IGNORECASE,
)
_CREATED = re.compile(r"File created|Created file|Successfully created")
_FILE_HEADING = re.compile(
    r"^\*\*\* (Add|Update|Delete) File: (.+)\n?(?:\*\*\* Move to: (.+))?|^--- (\S+).*\n\+\+\+ (\S+).*",
    re.MULTILINE,
)


def read_file_tool(call: ToolCall, number: int) -> list[FileChange]:
    arguments, name = call.arguments or {}, call.tool.lower()
    outcome = CallOutcome.of(call.success)
    if _REFUSED.match(call.text):
        outcome = CallOutcome.FAILED
    blank = FileChange(number, outcome, _text(arguments, _PATH).strip(), FileEffect.EDITED)
    if arguments.get("command") == "view":
        return []
    if "changes" in arguments:
        return list(_listed(arguments["changes"], blank)) or [blank]
    if "delete" in name or "remove" in name:
        return [replace(blank, effect=FileEffect.REMOVED)]
    if target := _text(arguments, ("destination", "new_path")):
        source = replace(blank, path=blank.path or _text(arguments, ("source",)), effect=FileEffect.REMOVED)
        return [source, replace(blank, path=target, effect=FileEffect.WRITTEN)]
    if not blank.path:
        return read_patch(_text(arguments, _PATCH), blank) or [blank]
    if any(key in arguments for key in _CONTENT) and not any(key in arguments for key in _OLD):
        effect = FileEffect.EDITED if "append" in name else FileEffect.WRITTEN
        is_new = bool(_CREATED.match(call.text))
        return [replace(blank, effect=effect, new=_text(arguments, _CONTENT), is_new=is_new)]
    if name == "editor" and not {"old_text", "insert_line"} & arguments.keys():
        return [replace(blank, effect=FileEffect.WRITTEN, new=_text(arguments, _NEW))]
    edits = arguments.get("edits")
    parts = [each for each in edits if isinstance(each, dict)] if isinstance(edits, list) else [arguments]
    old, new = ("\n".join([_text(part, keys) for part in parts]) for keys in (_OLD, _NEW))
    return [FileChange(number, outcome, blank.path, FileEffect.EDITED, Means.TOOL, old, new)]


def read_patch(patch: str, blank: FileChange) -> list[FileChange]:
    """The changes of a unified diff, or of a patch in OpenAI's form. Each takes the rest from `blank`."""
    found, parts = [], _FILE_HEADING.split(patch)
    for at in range(1, len(parts), 6):
        verb, path, moved_to, before, after, body = parts[at : at + 6]
        if not verb:
            verb = "add" if before == "/dev/null" else "delete" if after == "/dev/null" else "update"
            path = before.removeprefix("a/") if verb == "delete" else after.removeprefix("b/")
        if moved_to:
            found.append(replace(blank, path=path.strip(), effect=FileEffect.REMOVED))
        found.append(_patched(blank, moved_to or path, verb.lower(), body))
    return found


def _patched(blank: FileChange, path: str, verb: str, diff: str) -> FileChange:
    """The lines around a change are on both sides, as they are in an edit."""
    lines = diff.split("\n")
    old, new = ("\n".join([line[1:] for line in lines if line.startswith((mark, " "))]) for mark in "-+")
    effect = _EFFECTS.get(verb, FileEffect.EDITED)
    return replace(
        blank, path=path.strip(), effect=effect, old=old, new=new, is_new=effect is FileEffect.WRITTEN
    )


def _listed(changes: object, blank: FileChange) -> Iterator[FileChange]:
    """Codex lists the changes of a patch, or gives them by their paths."""
    if isinstance(changes, dict):
        changes = [{**each, "path": path} for path, each in changes.items() if isinstance(each, dict)]
    for each in changes if isinstance(changes, list) else ():
        if isinstance(each, dict):
            verb, path = _text(each, ("type", "kind")), _text(each, ("move_path", "path"))
            change = _patched(blank, path, verb, _text(each, _PATCH))
            yield replace(change, new=_text(each, _CONTENT)) if change.is_new else change


def _text(arguments: dict[str, Any], keys: tuple[str, ...]) -> str:
    for key in keys:
        if isinstance(value := arguments.get(key), str):
            return value
    return ""
