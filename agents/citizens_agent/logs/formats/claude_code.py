"""Claude Code's sessions, and its `stream-json` output.

A sub-agent's records are marked as a side chain, or wrapped in `progress` records, or kept in a file of
their own, depending on the version.
"""

import re
from contextlib import suppress

from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats import anthropic
from citizens_agent.logs.formats import claude_code_results as results
from citizens_agent.logs.formats.message import read_message
from citizens_agent.logs.shapes import Record, all_text, as_object, as_text, first_of, objects
from citizens_agent.support.problem import Problem

_SUB_AGENT = "sub-agent"
_OWN_KEYS = frozenset(("sessionId", "session_id", "isSidechain", "isMeta", "toolUseResult"))
# They repeat, or only describe, what the messages hold.
_COPIES = frozenset(
    (
        *("api-request", "api-request-blob", "api-request-shape", "call-started", "tools-used"),
        *("ai-title", "last-prompt", "mode", "permission-mode", "queue-operation"),
    )
)
_WORKING_TOOLS = ("Bash", "PowerShell", "Write", "Edit", "NotebookEdit")
# The client writes these in the user's name.
_CLIENTS_TAG = re.compile(r"<(bash-(?:input|stdout|stderr)|local-command-\w+|task-notification)>")


def read_record(record: Record, kind: str, log: Builder) -> bool:
    if kind == "progress":
        _begin(record, log)
        data = as_object(record.get("data"))
        agent = as_text(data.get("agentId")) or _SUB_AGENT
        if (inner := as_object(data.get("message"))) and agent not in log.sub_agents:
            with log.speaking(agent):
                _message(inner, log)
    elif kind in _COPIES and "sessionId" in record:
        if type(used := record.get("tools")) is list and kind == "tools-used":  # by its sub-agents too
            log.expect(tool for tool in _WORKING_TOOLS if tool in used)
    elif "parentUuid" in record or _is_own(record, kind):
        _begin(record, log)
        if "timestamp" in record and not record.get("isMeta"):  # which may be written before its time
            log.sub_agents.catch_up(record.get("timestamp"))
        if (agent := _agent(record, log)) == log.agent:
            _entry(record, kind, log)
        else:
            with log.speaking(agent):
                _entry(record, kind, log)
    else:
        return kind == "file-history-snapshot"
    return True


def _is_own(record: Record, kind: str) -> bool:
    if "uuid" in record:
        return not _OWN_KEYS.isdisjoint(record)
    # A line of `stream-json` need not have one.
    streamed = "parent_tool_use_id" in record or (kind in ("system", "result") and "subtype" in record)
    return streamed and "session_id" in record


def _begin(record: Record, log: Builder) -> None:
    conversation = log.conversation
    if not conversation.id and (session := as_text(first_of(record, "sessionId", "session_id"))):
        conversation.id = session
        conversation.missing_start |= bool(first_of(record, "parentUuid", "logicalParentUuid"))
    if not conversation.workspace:
        conversation.workspace = True
        since = as_text(record.get("timestamp")) if conversation.missing_start else ""
        for agent in log.beside.sub_agents(since):
            log.sub_agents.join(agent)
    log.note(project=record.get("cwd"), time=record.get("timestamp"))


def _agent(record: Record, log: Builder) -> str:
    if log.agent or not record.get("isSidechain"):
        return log.agent or as_text(record.get("parent_tool_use_id"))
    if not log.has_begun:
        log.seen.add(("chain", "side"))  # alone in its file, a sub-agent is the one that speaks
    return "" if ("chain", "side") in log.seen else as_text(record.get("agentId")) or _SUB_AGENT


def _entry(record: Record, kind: str, log: Builder) -> None:
    if kind == "system":
        _system(record, log)
    elif kind == "attachment":
        _attachment(as_object(record.get("attachment")), log)
    elif "message" in record:
        _message(record, log)


def _system(record: Record, log: Builder) -> None:
    log.declare(record.get("tools"))
    log.note(model=record.get("model"))
    if (subtype := record.get("subtype")) == "local_command":
        log.say("system", as_text(record.get("content")))
    elif subtype == "task_notification":
        results.task_ended(record.get("task_id"), record.get("status"), as_text(record.get("summary")), log)


def _attachment(attachment: Record, log: Builder) -> None:
    if (kind := attachment.get("type")) == "prompt_snapshot":
        log.say_prompt(attachment.get("systemPrompt"))
    elif (
        kind == "queued_command" and attachment.get("commandMode") == "prompt" and "origin" not in attachment
    ):
        read_message({"content": attachment.get("prompt")}, "user", log)  # typed while the agent worked
    else:
        log.say("system", text := all_text({**attachment, "type": None}))
        results.notified(text, log)


def _message(record: Record, log: Builder) -> None:
    message = as_object(record.get("message"))
    content, role = message.get("content"), as_text(message.get("role"))
    if "uuid" in record and not log.first_time("record", (record["uuid"], _mark(content))):
        return  # a resumed session writes some again
    if log.agent:
        log.seen.add(("agent", log.agent))
    if record.get("isCompactSummary") and not log.has_begun:
        log.conversation.missing_start = True
    if _is_the_clients(record, message):
        read_message(message, "system", log)
    elif role != "user":
        log.note(model=message.get("model"))
        _assistant(message, role, log)
    elif tag := _CLIENTS_TAG.match(text := as_text(content)):
        log.say("system", text, user_ran=tag[1].startswith("bash"))
        results.notified(text, log)
    else:
        details = as_object(record.get("toolUseResult") or record.get("tool_use_result"))
        _sub_agent(details, record, log)
        results.read_results(message, details, log)


def _assistant(message: Record, role: str, log: Builder) -> None:
    """Most records hold one call or one thought. It is quicker to go straight to that."""
    content = message.get("content")
    only = as_object(content[0]) if type(content) is list and len(content) == 1 else {}
    if (kind := only.get("type")) == "tool_use":
        anthropic.read_part(only, kind, log)
    elif kind != "thinking":
        read_message(message, role, log)


def _is_the_clients(record: Record, message: Record) -> bool:
    marked = record.get("isMeta") or record.get("isCompactSummary") or record.get("isApiErrorMessage")
    return bool(marked) or message.get("model") == "<synthetic>"


def _sub_agent(report: Record, record: Record, log: Builder) -> None:
    """Find the records of a sub-agent that a result names, unless they were in this file."""
    if "transcriptDir" in report and not log.beside.has_workflow(as_text(report.get("runId"))):
        log.miss_agent()
    if "agentId" not in report:
        return
    agent, parts = as_text(report["agentId"]), objects(record["message"].get("content"))
    names = [agent, _SUB_AGENT, *(as_text(part.get("tool_use_id")) for part in parts)]
    if agent not in log.sub_agents and any(("agent", name) in log.seen for name in names):
        with suppress(Problem):
            log.beside.sub_agent(agent)  # or its file would pass for a session
    elif log.sub_agents.join(agent):
        log.sub_agents.catch_up(record.get("timestamp"))
    elif report.get("isAsync") and "session_id" in record:
        log.expect(names[2:])  # `stream-json` may yet hold its records, under the call's id
    elif report.get("totalToolUseCount") != 0:
        log.miss_agent()


def _mark(content: object) -> object:
    """Tells records apart even where a log's `uuid`s were blanked out before it was shared."""
    part = as_object(content[-1]) if type(content) is list and content else {"text": content}
    return part.get("id"), part.get("tool_use_id"), hash(as_text(part.get("text")))
