"""OpenCode's sessions: its database, what `opencode export` prints, and the events of `run --format json`."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from citizens_agent.logs.builder import Builder
from citizens_agent.logs.model import Role
from citizens_agent.logs.shapes import Record, as_object, as_text, iso_time, objects, parsed
from citizens_agent.support.problem import Problem, excerpt

_SESSIONS = "select id, directory from session where parent_id is null order by time_created, id"
_PARTS = """
with recursive family(id) as (
    select ? union select session.id from session join family on session.parent_id = family.id
)
select message.id, message.session_id, message.data, part.data
from message join part on part.message_id = message.id
where message.session_id in family
order by message.time_created, message.id, part.id
"""


def is_database(path: Path) -> bool:
    return path.name.startswith("opencode") and path.suffix == ".db"


def sessions_in(database: Path) -> Iterator[Record]:
    """Each as it would be exported, with the messages of its sub-agents among its own."""
    import sqlite3

    try:
        with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            for session, folder in connection.execute(_SESSIONS).fetchall():
                messages: dict[str, Record] = {}
                for key, owner, info, part in connection.execute(_PARTS, [session]):
                    if key not in messages:
                        messages[key] = {"info": {**as_object(parsed(info)), "sessionID": owner}, "parts": []}
                    messages[key]["parts"].append(parsed(part))
                yield {"info": {"id": session, "directory": folder}, "messages": list(messages.values())}
    except sqlite3.Error as error:
        raise Problem("log-database", detail=excerpt(error)) from None


def is_session(record: Record) -> bool:
    messages = record.get("messages")
    return type(messages) is list and bool(messages) and as_object(messages[0]).keys() >= {"info", "parts"}


def read_session(session: Record, log: Builder) -> None:
    info, messages = as_object(session.get("info")), objects(session["messages"])
    log.conversation.id, log.conversation.workspace = as_text(info.get("id")), True
    log.note(project=info.get("directory"))
    log.seen |= {("session", as_text(as_object(each.get("info")).get("sessionID"))) for each in messages}
    for index, message in enumerate(messages):
        about, log.place = as_object(message.get("info")), f"messages[{index}]"
        owner = as_text(about.get("sessionID"))
        with log.speaking(owner if log.conversation.id not in ("", owner) else ""):
            log.note(model=about.get("modelID"), time=iso_time(as_object(about.get("time")).get("created")))
            role: Role = "user" if about.get("role") == "user" else "assistant"
            for part in objects(message.get("parts")):
                _part(part, "system" if about.get("summary") is True else role, log)


def read_record(record: Record, kind: str, log: Builder) -> bool:
    if "sessionID" not in record or type(part := record.get("part")) is not dict:
        return False
    log.conversation.id, log.conversation.workspace = as_text(record["sessionID"]), True
    log.note(time=iso_time(record.get("timestamp")))
    _part(part, "assistant", log)
    return True


def _part(part: Record, role: Role, log: Builder) -> None:
    if (kind := part.get("type")) == "text":
        log.say("system" if part.get("synthetic") else role, as_text(part.get("text")))
    elif kind == "file":
        log.conversation.unseen = True
    elif kind == "tool":
        _tool(part, as_object(part.get("state")), log)


def _tool(part: Record, state: Record, log: Builder) -> None:
    call = log.call("opencode", part.get("callID"), part.get("tool"), state.get("input"))
    details = as_object(state.get("metadata"))
    if state.get("status") == "error":
        log.answer(call, state.get("error"), True)
    elif state.get("status") == "completed":
        killed = "exit" in details and details["exit"] is None
        log.answer(call, state.get("output"), killed, details.get("exit"))
    if part.get("tool") == "task" and ("session", as_text(details.get("sessionId"))) not in log.seen:
        log.miss_agent()
