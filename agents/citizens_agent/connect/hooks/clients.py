"""What differs between the coding agents: their settings, the events they send, and the replies they take."""

import json
import re
from typing import Any, NamedTuple

BEFORE, AFTER, TURN_END, SESSION_END = "before", "after", "turn-end", "session-end"


class Client(NamedTuple):
    settings: str  # the file that names its hooks, in the user's home
    moved_by: str  # the variable that stands for the first folder of that path
    events: dict[str, str]
    file_tools: tuple[str, ...]
    shells: tuple[str, ...]


_COMMON = {"PreToolUse": BEFORE, "PostToolUse": AFTER, "Stop": TURN_END, "SessionEnd": SESSION_END}
_CLAUDE = _COMMON | {"PostToolUseFailure": AFTER}
_GEMINI = {"BeforeTool": BEFORE, "AfterTool": AFTER, "AfterAgent": TURN_END, "SessionEnd": SESSION_END}
CLIENTS = {
    "claude-code": Client(
        ".claude/settings.json", "CLAUDE_CONFIG_DIR", _CLAUDE, ("Write", "Edit"), ("Bash", "PowerShell")
    ),
    "codex": Client(".codex/hooks.json", "CODEX_HOME", _COMMON, ("apply_patch",), ("Bash",)),
    "gemini": Client(
        "./.gemini/settings.json",
        "GEMINI_CLI_HOME",
        _GEMINI,
        ("write_file", "replace"),
        ("run_shell_command",),
    ),
    "copilot": Client(
        ".copilot/hooks/citizens-agent.json", "COPILOT_HOME", _CLAUDE, ("Write", "Edit"), ("Bash",)
    ),
    "opencode": Client(
        ".config/opencode/plugins/citizens-agent.js",
        "XDG_CONFIG_HOME",
        _CLAUDE,
        ("write", "edit", "apply_patch"),
        ("bash",),
    ),
}


def text_at(record: object, *keys: str) -> str:
    for key in keys:
        record = record.get(key) if isinstance(record, dict) else None
    return record if isinstance(record, str) else ""


class HookEvent:
    def __init__(self, client: Client, sent: dict[str, Any]) -> None:
        self.client, self.sent = client, sent
        self.name = text_at(sent, "hook_event_name")
        self.kind = client.events.get(self.name)
        self.session, self.agent = text_at(sent, "session_id"), text_at(sent, "agent_id")
        if self.agent == self.session:  # Copilot gives a sub-agent a session of its own
            self.session = text_at(sent, "parent_agent_id") or self.session
        self.turn = text_at(sent, "prompt_id") or text_at(sent, "turn_id")  # an interrupted one has no end
        self.cwd = text_at(sent, "cwd")
        self.tool = text_at(sent, "tool_name")
        if tool := text_at(sent, "mcp_context", "tool_name"):  # Gemini's own spelling cannot be split again
            self.tool = f"mcp__{text_at(sent, 'mcp_context', 'server_name')}__{tool}"
        arguments = sent.get("tool_input")
        self.arguments: dict[str, Any] = arguments if isinstance(arguments, dict) else {}
        self.response = sent.get("tool_response", sent.get("tool_result", sent.get("error")))
        self.details: dict[str, Any] = self.response if isinstance(self.response, dict) else {}
        self.command = text_at(self.arguments, "command") if self.tool in client.shells else ""
        self.id = text_at(sent, "tool_use_id")  # Gemini and Copilot give none

    @property
    def call_id(self) -> str:
        """A call with no id is known by what it asks."""
        return self.id or json.dumps([self.tool, self.arguments], sort_keys=True)

    @property
    def failed(self) -> bool:
        """Whether the client itself says that the call failed."""
        details = self.details
        return self.name == "PostToolUseFailure" or bool("llmContent" in details and details.get("error"))

    @property
    def result(self) -> object:
        """What the tool returned, without the client's wrapping."""
        if "llmContent" not in self.details:
            return self.details.get("text_result_for_llm", self.response)
        content = self.details["llmContent"]
        parts = content if isinstance(content, list) else [content]
        texts = (text_at(part) or text_at(part, "text") for part in parts)
        return "\n".join(
            text.removeprefix("<untrusted_context>\n").removesuffix("\n</untrusted_context>")
            for text in texts
        )

    @property
    def output(self) -> str:
        """What a shell command printed."""
        result = self.result
        both = f"{text_at(result, 'stdout')}\n{text_at(result, 'stderr')}"
        return (text_at(result).removeprefix("Output: ") or both).replace("\r\n", "\n")

    @property
    def is_unfinished(self) -> bool:
        """Whether the call was interrupted, is held for review, or goes on in the background."""
        marks = map(self.details.get, ("interrupted", "backgroundTaskId", "staged"))
        asked = (value for name, value in self.arguments.items() if "background" in name)
        return any((*marks, *asked, self.sent.get("is_interrupt")))

    @property
    def exited_with_0(self) -> bool:
        """Whether a shell command is known to have done so. Codex gives no status."""
        if self.failed or self.is_unfinished or self.details.get("returnCodeInterpretation"):
            return False
        if "llmContent" in self.details:
            ran = text_at(self.result).startswith("Output: ")
            return ran and not re.search(r"(?m)^(Exit Code|Signal):", self.output)
        return "stdout" in self.details or self.output.endswith("completed with exit code 0>")

    @property
    def message(self) -> str:
        """The one that ended the turn. Copilot sends none."""
        return text_at(self.sent, "last_assistant_message") or text_at(self.sent, "prompt_response")

    @property
    def has_busy_agents(self) -> bool:
        """Whether the turn ended while sub-agents were still at work. A shell task may run for ever."""
        tasks = self.sent.get("background_tasks")
        return any(
            text_at(task, "status") in ("running", "pending")
            and text_at(task, "type") not in ("shell", "monitor")
            for task in (tasks if isinstance(tasks, list) else ())
        )

    def to_agent(self, text: str) -> dict[str, object]:
        """Return the part of a reply that the model gets. A turn is sent back only once."""
        if self.kind == AFTER and "tool_result" in self.sent:  # Copilot
            return {"additionalContext": text}
        if self.kind == AFTER:
            return {"hookSpecificOutput": {"hookEventName": self.name, "additionalContext": text}}
        if self.kind == TURN_END and not self.sent.get("stop_hook_active"):
            return {"decision": "block", "reason": text}
        return {}
