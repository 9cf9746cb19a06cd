"""Formats that are known and not read. Most look enough like a chat to be misread as one without calls."""

import re
from itertools import pairwise

from citizens_agent.logs.model import Conversation, Message
from citizens_agent.logs.shapes import Record
from citizens_agent.support.problem import Problem

_BY_KEYS = {
    "Amp": {"v", "id", "created", "messages"},
    "Continue": {"sessionId", "workspaceDirectory", "history"},
    "SWE-agent": {"trajectory", "environment"},
    "mini-swe-agent": {"trajectory_format"},
    "Langfuse": {"observations"},
    "LangSmith": {"run_type", "inputs"},
    "OpenHands": {"source", "action", "args"},
    "ChatGPT": {"mapping", "current_node"},
    "Cline's screen (ui_messages.json)": {"ts", "type", "say"},
    "Copilot Chat": {"requests", "responderUsername"},
}
_TELLING_KEYS = frozenset(
    (
        *("v", "workspaceDirectory", "trajectory", "trajectory_format", "observations", "run_type"),
        *("source", "mapping", "say", "requests"),
    )
)
_WRITTEN_CALL = re.compile(
    r"<(?:tool_call|tool_use|function_calls|execute_\w+|write_to_file|read_file|use_mcp_tool)>"
    r"|<function=|<invoke name=|^Action Input:|\[TOOL_CALLS\]",
    re.M,
)
# How a program starts the message in which it hands back a result.
_ANSWER = re.compile(
    r"\s*(?:[<\[{]|(?:API output|Observation|Error|(?:\w+ )?(?:result|output|response)s?)\b[^\n:]{0,80}:)",
    re.I,
)


def check_record(record: Record) -> None:
    if not _TELLING_KEYS.isdisjoint(record):
        for name, keys in _BY_KEYS.items():
            if record.keys() >= keys:
                raise _refusal(name)


def check_start(data: bytes) -> None:
    if data.startswith(b"SQLite format 3"):
        raise _refusal("SQLite")
    if data.lstrip().startswith(b"# aider chat"):
        raise _refusal("Aider")


def written_calls(conversation: Conversation) -> list[str]:
    """In a conversation that has no calls, the places of those that were made and answered in plain text.

    A call that nothing answers was only typed, and stays a part of the reply.
    """
    places = []
    for index, (step, after) in enumerate(pairwise(conversation.steps)):
        if isinstance(step, Message) and isinstance(after, Message) and after.role != "assistant":
            if after.text.startswith("<returncode>"):
                raise _refusal("mini-swe-agent")
            if step.role == "assistant" and _ANSWER.match(after.text) and _WRITTEN_CALL.search(step.text):
                places.append(f"[{index}]")
    return places


def _refusal(name: str) -> Problem:
    return Problem("log-format", name=name)
