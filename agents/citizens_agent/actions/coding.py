"""The one way from a coding agent's call to its actions, whichever client made it."""

import shlex
from collections.abc import Iterator
from functools import lru_cache

from citizens_agent.actions import forge
from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.files import read_file_tool
from citizens_agent.actions.git import GitReader
from citizens_agent.actions.git_line import git_line
from citizens_agent.actions.model import Action, Commit, Means, OtherCommand, Push, Reach
from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.actions.programs import reach_of
from citizens_agent.actions.run_line import RunLine, run_line
from citizens_agent.actions.runs import RunReader
from citizens_agent.actions.shell import ShellCommand, parse
from citizens_agent.actions.shell_call import ShellCall
from citizens_agent.actions.shell_files import files_changed, may_change_files
from citizens_agent.actions.tasks import read_task_tool

SHELL, FILES, TASKS, TESTS = "shell", "files", "tasks", "tests"

# The names are in lower case, without their underscores.
_TOOLS = {
    SHELL: "bash shell sh zsh powershell terminal cmd exec execcommand executebash executecommand "
    "runcommand runcommands runshellcommand runterminalcmd runterminalcommand runinterminal shellcommand "
    "localshell containerexec runshell runbash executeshell sshexec git",
    FILES: "edit write create multiedit notebookedit writefile editfile createfile applypatch applydiff "
    "patch replace strreplace strreplaceeditor strreplacebasededittool texteditor searchreplace "
    "writetofile editor replaceinfile replacestringinfile inserteditintofile fileeditor filewrite fileedit "
    "savefile appendfile appendtofile deletefile removefile movefile filechange",
    TASKS: "todowrite writetodos updateplan updatetodo updatetodolist managetodolist tasktracker taskcreate "
    "taskupdate",
    TESTS: "runtests runtest pytest runpytest",
}
_ROLES = {name: role for role, names in _TOOLS.items() for name in names.split()}
_LINE_KEYS = ("command", "cmd", "commands", "script", "input")
_MOST_COMMANDS = 500


@lru_cache(maxsize=4096)
def tool_role(name: str) -> str:
    """`SHELL`, `FILES`, `TASKS` or `TESTS`; empty for any other tool. A server's prefix does not count."""
    return _ROLES.get(name.rpartition("__")[2].rpartition(".")[2].replace("_", "").lower(), "")


def is_coding_tool(name: str) -> bool:
    return bool(tool_role(name))


def command_line(call: ToolCall) -> str:
    """The line that a shell was given. It is empty for any other tool."""
    if tool_role(call.tool) != SHELL:
        return ""
    arguments = call.arguments or {}
    key = next((key for key in _LINE_KEYS if key in arguments), "")
    line = arguments.get(key)
    if isinstance(line, list):
        line = "\n".join(map(str, line)) if key == "commands" else shlex.join(map(str, line))
    if not isinstance(line, str):
        return ""
    return f"git {line}" if call.tool == "git" and not line.startswith("git ") else line


def read_call(call: ToolCall, number: int) -> tuple[Action, ...]:
    """What the call did, in order. A tool that is not a coding agent's gives nothing."""
    role = tool_role(call.tool)
    if role == FILES:
        changes = read_file_tool(call, number)
        is_plain_word = call.tool.rpartition(".")[2].lower() in (
            "create",
            "edit",
            "write",
            "patch",
            "replace",
        )
        return () if is_plain_word and not any(change.path for change in changes) else tuple(changes)
    if role == TASKS:
        return tuple(read_task_tool(call, number))
    if role == TESTS:
        chosen = [each for each in (call.arguments or {}).values() if isinstance(each, str) and each]
        return _read_line(shlex.join(["./run_tests", *chosen]), call, number)
    return _read_line(command_line(call), call, number) if role else ()


def _read_line(line: str, call: ToolCall, number: int) -> tuple[Action, ...]:
    commands = parse(line) if line and not _is_script(call) else None
    if commands is None or len(commands) > _MOST_COMMANDS:
        return (OtherCommand(number, _outcome(call), "", (), Reach.NOT_PARSED),)
    reach = {command: reach_of(command) for command in commands if command.program}
    if all(each is Reach.READS for each in reach.values()) and not any(map(may_change_files, commands)):
        outcome = _outcome(call)  # most lines only read, and their output need not be looked at
        if outcome is CallOutcome.WORKED:
            ends = ((each, outcome if each.in_status else CallOutcome.UNKNOWN) for each in reach)
            return tuple(
                OtherCommand(number, end, each.program, each.arguments, Reach.READS) for each, end in ends
            )
    return tuple(_LineReader(ShellCall(call, number, commands), reach).actions())


def _outcome(call: ToolCall) -> CallOutcome:
    if call.success is None:
        return CallOutcome.UNKNOWN
    return CallOutcome.WORKED if call.success and not call.exit_status else CallOutcome.FAILED


def _is_script(call: ToolCall) -> bool:
    """Codex's `exec` takes JavaScript as free text."""
    return call.tool == "exec" and "input" in (call.arguments or {})


class _LineReader:
    def __init__(self, call: ShellCall, reach: dict[ShellCommand, Reach]) -> None:
        self._call = call
        self._reach = reach
        acting = [command for command, each in reach.items() if each is not Reach.READS]
        self._git_lines = {command: line for command in acting if (line := git_line(command))}
        self._run_lines: dict[ShellCommand, RunLine] = {
            command: run for command in acting if (run := run_line(command))
        }
        self._runs = RunReader(call, self._run_lines)
        self._git = GitReader(call, self._git_lines)
        self._has_looked_behind = False

    def actions(self) -> Iterator[Action]:
        call = self._call
        for command in call.commands:
            changes = files_changed(command, call)
            if command in self._git_lines:
                yield from self._with_hooks(command)
            elif command in self._run_lines:
                yield from self._runs.runs(command)
                if not self._run_lines[command].kinds:
                    yield self._other(command, checks_all=True)
            elif command.program in forge.PROGRAMS:
                yield forge.read_forge(command, call)
            elif command.program and (command.writes or not changes or changes[0].means is Means.SCRIPT):
                if self._reach[command] is Reach.ANYTHING:
                    yield from self._behind(command)
                yield self._other(command)
            yield from changes

    def _with_hooks(self, command: ShellCommand) -> Iterator[Action]:
        for action in self._git.actions(command):
            if isinstance(action, Commit | Push):
                yield from self._behind(command, by_hook=True)
            yield action

    def _behind(self, command: ShellCommand, by_hook: bool = False) -> Iterator[Action]:
        """The output is one, so the runs that it shows go to the first command that could have made them."""
        if not self._has_looked_behind:
            self._has_looked_behind = True
            yield from self._runs.behind(command, by_hook)

    def _other(self, command: ShellCommand, checks_all: bool = False) -> OtherCommand:
        call = self._call
        reach = Reach.READS if call.never_started(command) else self._reach[command]
        return OtherCommand(
            call.number, self._runs.ending(command), command.program, command.arguments, reach, checks_all
        )
