"""The list of things to do that a coding agent keeps for itself."""

import re
from typing import Any

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.model import Task, TaskList
from citizens_agent.actions.outcome import CallOutcome

_LISTS = ("todos", "plan", "todoList", "task_list", "items")
_TEXTS = ("content", "step", "subject", "title", "text", "description")
_OPEN = ("pending", "in_progress", "in-progress", "not-started", "todo", "blocked")
_NUMBER = re.compile(r"Task #(\w+)")
_CHECKBOX = re.compile(r"^\s*[-*] \[([ xX])\] (.+)$", re.MULTILINE)


def read_task_tool(call: ToolCall, number: int) -> list[TaskList]:
    arguments = call.arguments or {}
    if call.success is False or call.agent:  # a sub-agent keeps a list of its own
        return []
    listed = next((arguments[key] for key in _LISTS if key in arguments), None)
    if isinstance(listed, list):
        tasks = [
            _task(each, str(each.get("id", at))) for at, each in enumerate(listed) if isinstance(each, dict)
        ]
    elif isinstance(listed, str):
        tasks = [
            Task(str(at), text, mark == " ") for at, (mark, text) in enumerate(_CHECKBOX.findall(listed))
        ]
    elif "taskId" in arguments:
        tasks = [_task(arguments, str(arguments["taskId"]))] if "status" in arguments else []
    else:  # a new task learns its number from the result, and without one no update could close it
        tasks = [_task(arguments, found[1])] if (found := _NUMBER.match(call.text)) else []
    is_whole = listed is not None and not arguments.get("merge")
    return [TaskList(number, CallOutcome.WORKED, tuple(tasks), is_whole)] if tasks or is_whole else []


def _task(item: dict[str, Any], name: str) -> Task:
    text = next((item[key] for key in _TEXTS if isinstance(item.get(key), str)), "")
    return Task(name, text, item.get("status", "pending") in _OPEN and not item.get("completed"))
