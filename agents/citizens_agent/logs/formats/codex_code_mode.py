"""Codex's code mode. The model writes a script, and an event tells of each thing that the script really ran.

The script itself is no call. What it set out to run, and no event tells of, is a call with no result.
"""

import re
import shlex
from dataclasses import dataclass, field
from urllib.parse import unquote

from citizens_agent.logs.builder import Builder
from citizens_agent.logs.formats import mcp
from citizens_agent.logs.shapes import Record, as_object, as_text, content_of, parsed

_FORMAT = "codex"
_TOOL = re.compile(r"\btools\.(\w+)")
_COMMAND = re.compile(r"""\bcmd["']?\s*:\s*("(?:[^"\\\n]|\\.)*+"|'[^'\\\n]*'|`[^`\\$]*`)\s*[,}]""")
_PATCHED = re.compile(r"\*\*\* (?:Add|Update|Delete) File: [^\n\\\"`]+")
_YIELDED = re.compile(r"Script running with cell ID (\S+)")
_PATCH_REFUSED = "apply_patch verification failed"
_CHANGE_NOTHING = (
    *("write_stdin", "view_image", "update_plan", "list_mcp_", "read_mcp_"),
    *("clock__", "goals__", "message_user__", "web__"),
)


@dataclass
class _Script:
    source: str
    tools: set[str] = field(default_factory=set)  # that events have told of
    commands: set[str] = field(default_factory=set)


class CodeMode:
    """The scripts of one agent."""

    def __init__(self, log: Builder) -> None:
        self._log = log
        self._running: dict[str, _Script] = {}  # by the id of the call that waits for it, or by its cell

    def read_item(self, item: Record, kind: str) -> bool:
        """Whether this item of the Responses API starts a script, waits for one, or holds its output."""
        key, name = f"call {item.get('call_id')}", item.get("name")
        if kind == "custom_tool_call" and name == "exec":
            self._running[key] = _Script(as_text(item.get("input")))
        elif kind == "function_call" and name == "wait" and "cell_id" in as_text(item.get("arguments")):
            cell = f"cell {as_object(parsed(item['arguments'])).get('cell_id')}"
            self._running[key] = self._running.pop(cell, _Script(""))
        elif kind.endswith("_output") and key in self._running:
            self._output(self._running.pop(key), as_text(content_of(item.get("output"))))
        else:
            return False
        self._log.recognised = True
        return True

    def read_event(self, item: Record) -> None:
        kind, failed = item.get("type"), item.get("status") != "completed"
        if kind == "CommandExecution":
            self._command(item, failed)
        elif kind == "FileChange":
            self._told("apply_patch")
            patch = {"input": _patch(as_object(item.get("changes")))}
            output = as_text(item.get("stdout")) + as_text(item.get("stderr"))
            self._log.made(_FORMAT, item.get("id"), "apply_patch", patch, output, failed)
        else:
            self._told(f"mcp__{item.get('server')}__{item.get('tool')}")
            call = self._log.call(_FORMAT, None, item.get("tool"), item.get("arguments"))
            if failed:
                self._log.answer(call, item.get("error") or item.get("result"), True)
            else:
                mcp.answer(call, item.get("result"), self._log)

    def _command(self, item: Record, failed: bool) -> None:
        log, line = self._log, command_line(item.get("command"))
        output, status = as_text(item.get("aggregated_output")), item.get("exit_code")
        if item.get("source") == "user_shell":
            log.say("system", f"{line}\n{output}", user_ran=True)
        elif (name := f"script {line}") in log.background:
            log.background.printed(name, output, whole=True)
            log.background.ended(name, status, failed=failed)
            log.background.forget(name)
        else:
            self._told("exec_command", line)
            arguments = {"cmd": line, "workdir": unquote(as_text(item.get("cwd")).removeprefix("file://"))}
            if status == -1:  # it was still running when the session ended
                log.keep(log.call(_FORMAT, item.get("id"), "exec_command", arguments), output)
            else:
                log.made(_FORMAT, item.get("id"), "exec_command", arguments, output, failed, status)

    def _told(self, tool: str, line: str = "") -> None:
        for script in list(self._running.values())[-8:]:
            script.tools.add(re.sub(r"\W", "_", tool))
            script.commands.add(line)

    def _output(self, script: _Script, output: str) -> None:
        self._log.say("system", output)
        if cell := _YIELDED.match(output):
            self._running[f"cell {cell[1]}"] = script
            return
        broke = output.startswith("Script failed")  # so it may never have come to the rest
        for tool in dict.fromkeys(_TOOL.findall(script.source)):
            if tool == "apply_patch" and _PATCH_REFUSED in output:
                reason = output[output.index(_PATCH_REFUSED) :]
                self._log.made(_FORMAT, None, tool, {"input": _outline(script, reason)}, reason, True)
            elif broke and (script.tools or tool == "exec_command"):
                continue
            elif tool == "exec_command":
                self._commands_not_told(script)
            elif tool not in script.tools and not tool.startswith(_CHANGE_NOTHING):
                self._log.call(
                    _FORMAT, None, tool, {"input": _outline(script)} if tool == "apply_patch" else ""
                )

    def _commands_not_told(self, script: _Script) -> None:
        """A command that outlasts its script is told of only when it ends."""
        literals = _COMMAND.findall(script.source)
        if not literals and "exec_command" not in script.tools:
            self._log.unread()
        for line in (as_text(parsed(text)) if text[0] == '"' else text[1:-1] for text in literals):
            if line not in script.commands:
                call = self._log.call(_FORMAT, None, "exec_command", {"cmd": line})
                self._log.background.start(f"script {line}", call)


def command_line(command: object) -> str:
    """What the shell was given. Codex records the whole list that starts the shell."""
    words = [as_text(word) for word in command] if type(command) is list else [as_text(command)]
    given_to_shell = len(words) == 1 or (len(words) > 2 and words[-2] in ("-lc", "-c", "-Command"))
    return words[-1] if given_to_shell else shlex.join(words)


def _outline(script: _Script, reason: str = "") -> str:
    """The files of a script's patches, with none of their lines. Of several, those that the reason names."""
    headers = _PATCHED.findall(script.source)
    named = [header for header in headers if header.partition(": ")[2] in reason] if script.tools else []
    return "\n".join(["*** Begin Patch", *(named or headers), "*** End Patch\n"])


def _patch(changes: Record) -> str:
    """The changes, written as the patch that a direct call would hold."""
    lines = ["*** Begin Patch"]
    for path, given in changes.items():
        change = as_object(given)
        lines.append(f"*** {as_text(change.get('type')).title()} File: {path}")
        if moved := as_text(change.get("move_path")):
            lines.append(f"*** Move to: {moved}")
        if change.get("type") == "add":
            lines += [f"+{line}" for line in as_text(change.get("content")).splitlines()]
        lines += as_text(change.get("unified_diff")).splitlines()
    return "\n".join([*lines, "*** End Patch\n"])
