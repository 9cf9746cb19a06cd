"""The owner's own logs, in the folders where coding agents keep them."""

import os
from collections.abc import Iterator
from pathlib import Path

from citizens_agent.logs.model import Conversation
from citizens_agent.logs.paths import in_reading_order, read_path
from citizens_agent.support.problem import Problem

# Each client's variable, the folder that it replaces, and where the sessions are in that.
_PLACES = (
    ("CLAUDE_CONFIG_DIR", ".claude", "projects", "*/*.jsonl"),
    ("CODEX_HOME", ".codex", "sessions", "**/rollout-*.jsonl*"),
    ("CODEX_HOME", ".codex", "archived_sessions", "**/rollout-*.jsonl*"),
    ("GEMINI_CLI_HOME", "", ".gemini/tmp", "*/chats/session-*.json*"),
    ("COPILOT_HOME", ".copilot", "session-state", "*/events.jsonl"),
    ("XDG_DATA_HOME", ".local/share", "opencode", "opencode*.db"),
    ("CLINE_DIR", ".cline", "data/sessions", "*/*.messages.json"),
    ("PI_CODING_AGENT_DIR", ".pi/agent", "sessions", "*/*.jsonl"),
)
_START = 1_000_000  # bytes, within which a session names its folder


def own_logs() -> dict[Path, list[Path]]:
    """The sessions in each folder that is looked in, even if it has none."""
    found = {}
    for variable, default, inside, pattern in _PLACES:
        folder = Path(os.environ.get(variable) or Path.home() / default, inside)
        found[folder] = in_reading_order(filter(Path.is_file, folder.glob(pattern)))
    return found


def latest_session(folder: Path) -> tuple[Path, Conversation] | None:
    """The session that last worked in this folder, or else in the nearest one above it."""
    logs = sorted((log for found in own_logs().values() for log in found), key=changed_at, reverse=True)
    folder = folder.resolve()
    for project in (folder, *folder.parents[:-1]):
        latest = None
        for log, conversation in _sessions_in(project, logs):
            if latest is None or conversation.ended > latest[1].ended:
                latest = log, conversation
        if latest or (project / ".git").exists():
            return latest
    return None


def _sessions_in(project: Path, logs: list[Path]) -> Iterator[tuple[Path, Conversation]]:
    """Those of the latest few files. A database may hold old ones, and a sub-agent's file may be newer."""
    read_along: set[Path] = set()
    found: list[tuple[Path, Conversation]] = []
    for log in (log for log in logs if _may_name(log, project)):
        try:
            read = [(log, each) for each in read_path(log, sub_agents=read_along) if each.project]
        except Problem:
            continue
        found += [(log, each) for log, each in read if Path(each.project).resolve() == project]
        if len({log for log, _ in found} - read_along) >= 3:
            break
    return ((log, each) for log, each in found if log not in read_along)


def _may_name(log: Path, project: Path) -> bool:
    if log.suffix != ".jsonl":
        return True
    try:
        with log.open("rb") as file:
            return os.fsencode(project.name) in file.read(_START) or not project.name.isascii()
    except OSError:
        return False


def changed_at(log: Path) -> float:
    """A database's latest changes may be in its write-ahead log."""
    return max((file.stat().st_mtime for file in (log, Path(f"{log}-wal")) if file.exists()), default=0)
