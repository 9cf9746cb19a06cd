"""Cline's sessions. They are Anthropic's messages, but one call may run several commands."""

import re

from citizens_agent.logs.builder import Builder
from citizens_agent.logs.model import Message, Role
from citizens_agent.logs.shapes import Record, all_text, as_object, as_text, iso_time, objects, parsed

_FORMAT = "cline"
_FOLDER = re.compile(r"Working Directory: (.+)")
_TYPED = re.compile(r"<user_input\b[^>]*>(.*)</user_input>", re.S)
_EXITED = re.compile(r"Command exited with code (\d{1,9})")


def is_session(record: Record) -> bool:
    return record.keys() >= {"version", "agent", "sessionId", "messages"}


def read_session(session: Record, log: Builder) -> None:
    log.conversation.id, log.conversation.workspace = as_text(session["sessionId"]), True
    log.say_prompt(prompt := as_text(session.get("system_prompt")))
    log.note(project=folder[1] if (folder := _FOLDER.search(prompt)) else None)
    for index, message in enumerate(objects(session["messages"])):
        log.place, content = f"messages[{index}]", message.get("content")
        log.note(model=as_object(message.get("modelInfo")).get("id"), time=iso_time(message.get("ts")))
        for part in objects(content) or [{"type": "text", "text": content}]:
            if (kind := part.get("type")) == "text":
                text = as_text(part.get("text"))
                log.say(_role(message, text), typed[1] if (typed := _TYPED.match(text)) else text)
            elif kind == "tool_use":
                _call(part, log)
            elif kind == "tool_result" and part.get("name") != "submit_and_exit":
                _result(part, log)
            else:
                log.conversation.unseen |= kind in ("image", "file")


def _role(message: Record, text: str) -> Role:
    if as_object(message.get("metadata")).get("displayOnly") or text.startswith("[SYSTEM]"):
        return "system"
    return "assistant" if message.get("role") == "assistant" else "user"


def _call(part: Record, log: Builder) -> None:
    key, tool, given = part.get("id"), as_text(part.get("name")), part.get("input")
    if tool == "submit_and_exit":  # its summary is what the user is told
        summary = as_text(as_object(given).get("summary"))
        if Message("assistant", summary) not in log.conversation.steps[-2:]:
            log.say("assistant", summary)
    elif tool == "run_commands":
        commands = parsed(given.get("commands", given) if type(given) is dict else given)
        for index, command in enumerate(commands if type(commands) is list else [commands]):
            line = command if type(command) is str else all_text(command).replace("\n", " ")
            log.call(_FORMAT, f"{key}#{index}", tool, {"command": line})
    else:
        log.call(_FORMAT, key, tool, {"input": given} if type(given) is str else given)
        if tool == "spawn_agent" or tool.startswith("team_"):
            log.miss_agent()


def _result(part: Record, log: Builder) -> None:
    key, content = part.get("tool_use_id"), part.get("content")
    if not log.waiting(f"{key}#0"):
        log.result(key, content, part.get("is_error"))
        return
    runs = objects(parsed(content)) or [{"result": content, "success": not part.get("is_error")}]
    for index, run in enumerate(runs):
        error = as_text(run.get("error"))
        status = 0 if run.get("success") else int(code[1]) if (code := _EXITED.match(error)) else None
        log.answer(log.take(f"{key}#{index}"), run.get("result") or error, not run.get("success"), status)
