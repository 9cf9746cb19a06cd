"""Formats that are known and not read. Most look enough like a chat to be misread as one without calls."""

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


def _refusal(name: str) -> Problem:
    return Problem("log-format", name=name)
