"""The sessions of GitHub's Copilot CLI. A sub-agent's events are among them, with its id."""

import re

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats.openai_chat import free_text
from citizens_agent.logs.shapes import Record, all_text, as_object, as_text, first_of

_FORMAT = "copilot-cli"
_EVENTS = (
    "session.",
    "user.",
    "assistant.",
    "system.",
    "tool.",
    "subagent.",
    "hook.",
    "permission.",
    "skill.",
)
_SHELLS = ("bash", "powershell")
_POLLS = ("read_bash", "read_powershell", "write_bash", "write_powershell")
_EXITED = re.compile(r"<(?:shellId: \S+ completed|exited) with exit code (-?\d{1,9})>\s*$")
_RUNNING = re.compile(r"<command (?:started in [\w ]*background )?with shellId: ([^\s>]+)[^\n]*>\s*$")


def read_record(record: Record, kind: str, log: Builder) -> bool:
    if not kind.startswith(_EVENTS) or type(data := record.get("data")) is not dict:
        return False
    log.conversation.workspace = True
    log.note(time=record.get("timestamp"))
    with log.speaking(as_text(record.get("agentId") or data.get("parentToolCallId"))):
        if kind.startswith("tool."):
            _tool(kind, data, log)
        else:
            _event(kind, data, log)
    return True


def _event(kind: str, data: Record, log: Builder) -> None:
    if kind == "session.start":
        log.conversation.id = as_text(data.get("sessionId"))
        log.note(project=as_object(data.get("context")).get("cwd"), model=data.get("selectedModel"))
    elif kind == "user.message":
        log.say("system" if data.get("source") else "user", as_text(data.get("content")))
        log.conversation.unseen |= bool(data.get("attachments"))
    elif kind == "assistant.message":
        log.note(model=data.get("model"))
        log.say("assistant", as_text(data.get("content")))
    elif kind == "session.task_complete":
        log.say("assistant", as_text(data.get("summary")))
    elif kind == "system.message":
        log.say_prompt(data.get("content"))
    elif kind in ("system.notification", "skill.invoked", "session.compaction_complete"):
        log.say("system", as_text(first_of(data, "content", "summaryContent")))
        if type(status := (news := as_object(data.get("kind"))).get("exitCode")) is int:
            log.background.ended(news.get("shellId"), status)


def _tool(kind: str, data: Record, log: Builder) -> None:
    key = data.get("toolCallId")
    if kind == "tool.user_requested" or ("user", str(key)) in log.seen:
        log.seen.add(("user", str(key)))
        log.say("system", all_text(first_of(data, "arguments", "result", "error")), user_ran=True)
    elif kind == "tool.execution_start":
        log.call(_FORMAT, key, data.get("toolName"), free_text(data.get("arguments")))
    elif kind == "tool.execution_complete" and (call := log.take(key)):
        if data.get("success"):
            _result(call, as_text(as_object(data.get("result")).get("content")), data, log)
        else:
            log.answer(call, as_object(data.get("error")).get("message"), True)


def _result(call: ToolCall, output: str, data: Record, log: Builder) -> None:
    """A command is a success whenever it could be started."""
    end, status = output[-300:], as_object(data.get("shellExecution")).get("exitCode")
    if status is None and (exited := _EXITED.search(end)):
        status = int(exited[1])
    if call.tool in _SHELLS and status is None and (running := _RUNNING.search(end)):
        log.keep(call, output)
        log.background.start(running[1], call, output)
    else:
        log.answer(call, output, False, status if call.tool in _SHELLS else None)
    if call.tool in _POLLS:
        shell = (call.arguments or {}).get("shellId")
        log.background.printed(shell, f"\n{output}")
        if status is not None:
            log.background.ended(shell, status)
