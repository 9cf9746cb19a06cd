"""Gemini CLI's sessions. A message is written again, under the same id, each time that it grows.

A call that the user later rewound did run, so `$rewindTo` takes nothing away.
"""

import re

from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats.gemini import returned
from citizens_agent.logs.shapes import Record, as_object, as_text, objects

_FOLDER = re.compile(r"Workspace Directories:\*\*\n *- (.+)")
_EXIT_STATUS = re.compile(r"^Exit Code: (-?\d{1,9})$", re.M)


def read_record(record: Record, kind: str, log: Builder) -> bool:
    if "projectHash" in record or "$set" in record:
        log.conversation.id = as_text(record.get("sessionId")) or log.conversation.id
        log.conversation.workspace = True
        log.note(time=record.get("startTime"))
        for message in objects((as_object(record.get("$set")) or record).get("messages")):
            _message(message, log)
    elif kind == "gemini" or (kind == "user" and record.keys() >= {"id", "timestamp", "content"}):
        _message(record, log)
    else:
        return "$patch" in record or "$rewindTo" in record
    return True


def _message(message: Record, log: Builder) -> None:
    if (kind := message.get("type")) not in ("user", "gemini"):
        return
    log.recognised = log.conversation.workspace = True
    log.note(model=message.get("model"), time=message.get("timestamp"))
    content = message.get("content")
    parts = objects(content)
    text = as_text(content) or "".join(as_text(part.get("text")) for part in parts if not part.get("thought"))
    if text and log.first_time("message", (message.get("id"), hash(text))):
        if text.startswith("<session_context>"):
            log.say("system", text)
            log.note(project=folder[1] if (folder := _FOLDER.search(text)) else None)
        else:
            log.say("user" if kind == "user" else "assistant", text)
    calls = objects(message.get("toolCalls"))
    for call in calls or [as_object(part["functionCall"]) for part in parts if "functionCall" in part]:
        key = call.get("id")
        if key is None or log.first_time("call", key):
            log.call("gemini-cli", key, call.get("name"), call.get("args"))
            if call.get("agentId"):
                log.miss_agent()
        if (status := call.get("status")) in ("success", "error", "cancelled"):
            _result(key, objects(call.get("result")), status != "success", log)
    for part in parts:
        if (key := as_object(part.get("functionResponse")).get("id")) is not None:
            _result(key, [part], False, log)


def _result(key: object, parts: list[Record], failed: bool, log: Builder) -> None:
    if key is None or log.waiting(key):
        responses = (as_object(part.get("functionResponse")).get("response") for part in parts)
        result = returned(next(filter(None, responses), None))
        if call := log.take(key):
            # A command's status is "success" whenever it could be started.
            exits = _EXIT_STATUS.findall(as_text(result)) if call.tool == "run_shell_command" else []
            log.answer(call, result, failed or None, int(exits[-1]) if exits else None)
