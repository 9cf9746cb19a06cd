"""Claude Code's sessions, and its `stream-json` output.

A sub-agent's records are marked as a side chain, or wrapped in `progress` records, or kept in a file of
their own, depending on the version.
"""

import re

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs.builder import Builder
from citizens_agent.logs.message import read_message
from citizens_agent.logs.shapes import Record, all_text, as_object, as_text, first_of, objects

_SUB_AGENT = "sub-agent"
_OWN_KEYS = frozenset(("sessionId", "session_id", "isSidechain", "isMeta", "toolUseResult"))
# They repeat, or only describe, what the messages hold.
_COPIES = frozenset(("api-request", "api-request-blob", "api-request-shape", "call-started", "tools-used"))
_SHELLS = ("Bash", "PowerShell")
_EXIT_STATUS = re.compile(r"(?:Error: )?Exit code (\d{1,9})\b")
# The client writes these in the user's name.
_CLIENTS_TAG = re.compile(r"<(bash-(?:input|stdout|stderr)|local-command-\w+|task-notification)>")


def read_record(record: Record, kind: str, log: Builder) -> bool:
    if kind == "progress":
        _begin(record, log)
        data = as_object(record.get("data"))
        if inner := as_object(data.get("message")):
            _message(inner, as_text(data.get("agentId")) or _SUB_AGENT, log)
        return True
    if kind in _COPIES and "sessionId" in record:
        return True
    if "parentUuid" not in record and not _is_own(record, kind):
        return False
    _begin(record, log)
    if kind == "system":
        log.declare(record.get("tools"))
        log.note(model=record.get("model"))
        if record.get("subtype") == "local_command":
            log.say("system", as_text(record.get("content")))
    elif kind == "attachment":
        log.say("system", all_text({**as_object(record.get("attachment")), "type": None}))
    elif "message" in record:
        agent = as_text(record.get("parent_tool_use_id"))
        if record.get("isSidechain") and not log.has_begun:
            log.seen.add(("chain", "side"))  # alone in its file, a sub-agent is the one that speaks
        if record.get("isSidechain") and ("chain", "side") not in log.seen:
            agent = as_text(record.get("agentId")) or _SUB_AGENT
        _message(record, agent, log)
    return True


def _is_own(record: Record, kind: str) -> bool:
    if "uuid" in record:
        return not _OWN_KEYS.isdisjoint(record)
    # A line of `stream-json` need not have one.
    streamed = "parent_tool_use_id" in record or (kind in ("system", "result") and "subtype" in record)
    return streamed and "session_id" in record


def _begin(record: Record, log: Builder) -> None:
    if not log.conversation.id and (session := as_text(first_of(record, "sessionId", "session_id"))):
        log.conversation.id = session
        log.conversation.missing_start |= bool(first_of(record, "parentUuid", "logicalParentUuid"))
    log.conversation.workspace = True
    log.note(project=record.get("cwd"), time=record.get("timestamp"))


def _message(record: Record, agent: str, log: Builder) -> None:
    message = as_object(record.get("message"))
    if "uuid" in record and not log.first_time("record", (record["uuid"], _mark(message.get("content")))):
        return  # a resumed session writes some again
    role = as_text(message.get("role"))
    if record.get("isCompactSummary") and not log.has_begun:
        log.conversation.missing_start = True
    if (
        record.get("isMeta")
        or record.get("isCompactSummary")
        or record.get("isApiErrorMessage")
        or (model := message.get("model")) == "<synthetic>"
    ):
        role = "system"
    elif not agent:
        log.note(model=model)
    if agent:
        log.seen.add(("agent", agent))
    details = as_object(record.get("toolUseResult") or record.get("tool_use_result"))
    in_background = details.get("backgroundTaskId") or details.get("isAsync")
    results = objects(message.get("content")) if role == "user" else []
    answered = [call for part in results for call in log.waiting(part.get("tool_use_id"))[-1:] if call]
    if "agentId" in details:
        _sub_agent(details, objects(message.get("content")), log)
    outer = log.agent
    log.agent = agent
    if role == "user" and (tag := _CLIENTS_TAG.match(text := as_text(message.get("content")))):
        log.say("system", text, user_ran=tag[1].startswith("bash"))
    else:
        read_message(message, role, log)
    log.agent = outer
    for call in answered:
        if in_background:
            call.success = None
        elif call.tool in _SHELLS:
            call.exit_status = _exit_status(call, results[0], details)


def _exit_status(call: ToolCall, result: Record, details: Record) -> int | None:
    """A status that the client takes for no error, such as grep's 1, is not given."""
    if result.get("is_error"):
        return int(found[1]) if (found := _EXIT_STATUS.match(call.text)) else None
    return None if details.get("returnCodeInterpretation") or details.get("interrupted") else 0


def _sub_agent(report: Record, results: list[Record], log: Builder) -> None:
    """Read its own file, unless its records were in this one."""
    agent = as_text(report["agentId"])
    names = [agent, _SUB_AGENT, *(as_text(result.get("tool_use_id")) for result in results)]
    records = log.sub_agent(agent)
    if any(("agent", name) in log.seen for name in names):
        return
    for record in records:
        if "message" in as_object(record):
            _message(record, agent, log)
    if ("agent", agent) not in log.seen and report.get("totalToolUseCount") != 0:
        log.miss_agent()


def _mark(content: object) -> object:
    """Tells records apart even where a log's `uuid`s were blanked out before it was shared."""
    part = as_object(content[-1]) if type(content) is list and content else {"text": content}
    return part.get("id"), part.get("tool_use_id"), hash(as_text(part.get("text")))
