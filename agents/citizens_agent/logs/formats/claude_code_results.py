"""What Claude Code keeps outside a result: an exit status, a saved output, the end of a background task."""

import re

from citizens_agent.actions.call import ToolCall
from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats import anthropic
from citizens_agent.logs.formats.message import read_message
from citizens_agent.logs.shapes import Record, as_object, as_text, first_of, objects

_SHELLS = ("Bash", "PowerShell")
_FAILED_WITH = re.compile(r"(?:Error: )?Exit code (\d{1,9})\b")
_ENDED_WITH = re.compile(r"exit code (\d{1,9})\)?$")
_IN_BACKGROUND = re.compile(r"Command running in background with ID: (\w+)")
_SAVED = re.compile(r"<persisted-output>\n[^\n]*?saved to: ([^\n]+)")
_TASKS_OUTPUT = re.compile(r"tasks[/\\](\w+)\.output$")
_LINE_NUMBER = re.compile(r"^ *\d+[\t→]", re.M)


def read_results(message: Record, details: Record, log: Builder) -> None:
    """A user's message, which may hold results. A sub-agent's come with no `details`."""
    parts = objects(message.get("content"))
    answered = [(call, part) for part in parts for call in log.waiting(part.get("tool_use_id"))[-1:] if call]
    if answered and len(message["content"]) == 1 and parts[0].get("type") == "tool_result":  # the short way
        anthropic.read_part(parts[0], "tool_result", log)
    else:
        read_message(message, "user", log)
    for call, part in answered:
        if task := _task_started(call, details):
            log.background.start(task, call)
        elif call.tool in _SHELLS:
            _command(call, bool(part.get("is_error")), details, log)
        else:
            _looked_at_task(call, details, log)


def notified(text: str, log: Builder) -> None:
    """A text that may tell of tasks that have ended."""
    for notice in text.split("<task-notification>")[1:]:
        task = _tagged(notice, "task-id")
        log.background.printed(task, _tagged(notice, "result"), whole=True)
        task_ended(task, _tagged(notice, "status"), _tagged(notice, "summary"), log)


def task_ended(task: object, status: object, summary: str, log: Builder) -> None:
    if status in ("completed", "failed"):
        code = _ENDED_WITH.search(summary)
        log.background.ended(task, int(code[1]) if code else None, failed=status == "failed")


def _tagged(text: str, tag: str) -> str:
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]


def _task_started(call: ToolCall, details: Record) -> object:
    if details.get("isAsync") or details.get("status") == "async_launched":
        return first_of(details, "agentId", "taskId") or call.id
    said = _IN_BACKGROUND.match(call.text) if call.tool in _SHELLS else None
    return details.get("backgroundTaskId") or (said and said[1])


def _command(call: ToolCall, failed: bool, details: Record, log: Builder) -> None:
    """A status that the client takes for no error, such as grep's 1, is not given."""
    if failed:
        call.exit_status = int(found[1]) if (found := _FAILED_WITH.match(call.text)) else None
    elif not (details.get("returnCodeInterpretation") or details.get("interrupted")):
        call.exit_status = 0
    if (saved := _SAVED.match(call.text)) and (end := log.beside.saved_output(saved[1].strip())):
        log.keep(call, f"{call.text}\n{end}")


def _looked_at_task(call: ToolCall, details: Record, log: Builder) -> None:
    task = as_object(details.get("task")) or details
    if (name := first_of(task, "task_id", "shellId")) in log.background:
        log.background.printed(name, as_text(first_of(task, "output", "stdout")), whole="output" in task)
        if type(status := task.get("exitCode")) is int:
            log.background.ended(name, status)
    elif call.tool == "Read" and call.success:
        file = _TASKS_OUTPUT.search(as_text((call.arguments or {}).get("file_path")))
        if file:
            log.background.printed(file[1], _LINE_NUMBER.sub("", call.text), whole=True)
