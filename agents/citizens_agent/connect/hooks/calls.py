"""Before and after a call: what it promised is read at once, and noted for the recorder."""

import re
import time
from types import ModuleType
from typing import Any

from citizens_agent.connect.hooks.clients import HookEvent, text_at
from citizens_agent.connect.hooks.notes import QUEUED, SENT, Notes, digest
from citizens_agent.connect.hooks.promised import Promised, Readings

_GRACE = 0.25  # seconds: enough for a formatter that replaces a file, and the agent waits this long
_LONGEST_COMMAND = 8000  # characters that are noted of a call
_OUTPUT_END = 3000


def note_start(event: HookEvent, notes: Notes) -> None:
    if not notes.get("turn-began", event.turn):
        notes.put("turn-began", event.turn, time.time_ns())
    if reader := _reader(event):
        notes.put("before", event.call_id, reader.start(event))


def note_end(event: HookEvent, notes: Notes) -> bool:
    """Return whether a promise was broken, which the user should hear at once."""
    if event.id and not event.is_unfinished:
        notes.add(SENT, [time.time_ns(), _as_sent(event)])
    if not (reader := _reader(event)):
        return False
    before = notes.take("before", event.call_id) or {}
    claims: list[Promised] = reader.promised(event, before)
    if any(claim.is_broken for claim in claims):
        time.sleep(_GRACE)
        claims = reader.promised(event, before)
    key, change = call_key(event.id, event.arguments), digest(event.arguments, before.get("repositories"))[:8]
    for claim in claims:
        notes.add(QUEUED, [claim.tool, claim.facts, key, change])
    return any(claim.is_broken for claim in claims)


def queued_claim(entry: list[Any]) -> tuple[Promised, str, str]:
    """Return a noted claim, the key of its call, and the digest of its change.

    A note of release 1.1 has no digest, and only lists the facts, all of which held.
    """
    tool, facts, key, *change = entry
    readings: dict[str, Readings] = {
        check: dict.fromkeys(each, True) if type(each) is list else each for check, each in facts.items()
    }
    return Promised(tool, readings), key, "".join(change)


def call_key(call_id: str, arguments: object) -> str:
    """It is the same for a call in an event and in the transcript, where its names may differ."""
    texts = (text_at(arguments, name) for name in ("command", "cmd", "input", "file_path", "path"))
    return digest(call_id or next(filter(None, texts), None) or arguments)


def _reader(event: HookEvent) -> ModuleType | None:
    """Return the module that knows what this call promises, if it promises anything."""
    line = event.command
    if event.sent.get("tool_target_is_remote"):
        return None
    if event.tool in event.client.file_tools:
        from citizens_agent.connect.hooks import files

        return files
    if ("commit" in line or "push" in line) and re.search(r"git(?<!\wgit)(?:\.exe)?['\"]?\s", line):
        from citizens_agent.connect.hooks import git

        return git
    return None


def _as_sent(event: HookEvent) -> dict[str, object]:
    """Return enough of a call to stand in for it, should the transcript lag. It holds no file's text."""
    sent: dict[str, object] = {"id": event.id, "tool": event.tool, "agent": event.agent}
    path = text_at(event.arguments, "file_path")
    if path and event.tool in event.client.file_tools:
        return sent | {"arguments": {"file_path": path}, "success": not event.failed, "result": ""}
    if not 0 < len(event.command) <= _LONGEST_COMMAND:
        return sent
    from citizens_agent.support.masking import mask

    output = event.output[-3 * _OUTPUT_END :]  # a secret that the cut goes through is found in the rest
    return sent | {
        "arguments": {"command": mask(event.command)},
        "success": False if event.failed else event.exited_with_0 or None,
        "result": mask(output, start=max(len(output) - _OUTPUT_END, 0)),
        "middle": "…" * (len(output) > _OUTPUT_END),
    }
