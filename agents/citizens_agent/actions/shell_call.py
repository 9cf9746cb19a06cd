"""A command line with what came of it. One output and one exit status have to serve all its commands."""

import posixpath
import re
from functools import cached_property
from itertools import pairwise

from citizens_agent.actions.call import ToolCall
from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.actions.results import payload
from citizens_agent.actions.shell import ShellCommand

_OUTPUT_KEYS = ("output", "stdout", "stderr", "aggregated_output", "content", "text", "result", "error")
_STATUS_KEYS = ("exit_code", "exitCode", "returncode", "return_code", "exit_status", "exit")
# What clients put before and after a command's own output.
_HEADING = re.compile(
    r"(?:(?:Chunk ID|Wall time|Original token count|Exit code|Command|Directory|Total output lines):? .*\n?"
    r"|Process (?:exited|running) .*\n|Output:\s)+"
)
_NO_OUTPUT = re.compile(
    r"\((?:Bash completed with no output|No content|no output|empty)\)|<(?:shellId: \w+ \w+|exited) with .*>"
    r"|^(?:Error: \(none\)|Exit Code: .*|Signal: .*|Process Group PGID: .*|Shell cwd was reset.*)$",
    re.MULTILINE,
)
_REFUSED = re.compile(
    r"user (?:doesn't want|rejected|denied|declined)|(?:rejected|aborted) by (?:the )?user"
    r"|permission (?:to use|for this) .* denied|requires approval|hook (?:error|blocked)|blocked by .*hook"
    r"|\[Request interrupted|Sibling tool call|exec_command failed",
    re.IGNORECASE,
)
_RUNNING = re.compile(r"running with session ID|running in (?:the )?background|still running")
_CANNOT_FAIL = frozenset(("", "cd", "echo", "printf", "true", "export", "set", "pwd", "sleep", "tee"))
_KEEPS_THE_END = frozenset(("tail", "tee", "cat"))


def output_of(call: ToolCall) -> tuple[str, int | None]:
    """What a command printed, and its exit status if the result has one."""
    result, status = call.result, call.exit_status
    if not isinstance(result, str) or result.startswith(("{", "[{")):
        result = payload(result)
    if isinstance(result, dict):
        holders = [each for each in (result, result.get("metadata")) if isinstance(each, dict)]
        codes = [code for each in holders for key in _STATUS_KEYS if type(code := each.get(key)) is int]
        texts = [text for key in _OUTPUT_KEYS if isinstance(text := result.get(key), str) and text]
        if codes or texts:
            return "\n".join(texts), codes[0] if codes else status
    return result if isinstance(result, str) else call.text, status


def was_refused(call: ToolCall) -> bool:
    """Whether the user or the client kept the call from starting."""
    return call.success is False and bool(_REFUSED.search(call.text, 0, 300))


class ShellCall:
    """Readers `note` what the output shows of a command. `outcome` then works out the others from that."""

    def __init__(self, call: ToolCall, number: int, commands: list[ShellCommand]) -> None:
        self.number, self.commands = number, commands
        text, status = output_of(call)
        heading = _HEADING.match(text)
        self.output = text[heading.end() :] if heading else text
        self.succeeded = False if status else call.success
        self.is_running = call.result is None or (
            call.success is None and bool(_RUNNING.search(text, 0, 300))
        )
        self.is_cut = bool(call.middle) or "<persisted-output>" in text[:40]
        self.is_refused = text.startswith("<tool_use_error>") or (not heading and was_refused(call))
        self._call = call
        self._shown: dict[ShellCommand, CallOutcome] = {}
        for before, command in pairwise(commands):
            if command.program == "echo" and not command.hides_output:
                self._note_echo(before, command)

    def note(self, command: ShellCommand, outcome: CallOutcome, started: bool = True) -> None:
        """The output shows how this command ended. If it has started, those that it needed have worked."""
        self._shown[command] = outcome
        if started:
            self.note_started(command)

    def note_started(self, command: ShellCommand) -> None:
        waiting = list(command.needs)
        while waiting:
            if (needed := waiting.pop()) not in self._shown:
                self._shown[needed] = CallOutcome.WORKED
                waiting += needed.needs

    def never_started(self, command: ShellCommand) -> bool:
        return command not in self._shown and (self.is_refused or command in self._stopped)

    def outcome(self, command: ShellCommand) -> CallOutcome:
        if command in self._shown:
            return self._shown[command]
        if self.never_started(command):
            return CallOutcome.FAILED
        if self.succeeded and command.in_status:
            return CallOutcome.WORKED
        return CallOutcome.FAILED if self._suspects == [command] else CallOutcome.UNKNOWN

    def quiet_outcome(self, command: ShellCommand) -> CallOutcome:
        """The outcome of a command that prints nothing unless it fails, as `cp` does."""
        outcome = self.outcome(command)
        if outcome is not CallOutcome.UNKNOWN or self.is_running or command.optional:
            return outcome
        if any(f"{name}: " in self.output for name in (command.program, *command.writes, "fatal") if name):
            return CallOutcome.UNKNOWN
        return (
            CallOutcome.UNKNOWN
            if self.succeeded is False and command in self._suspects
            else CallOutcome.WORKED
        )

    def shows_end(self, command: ShellCommand, or_start: bool = False) -> bool:
        """Whether the last lines that the command printed are in the output, or else its first."""
        if self.is_running or self.is_cut or command.in_background or command.optional:
            return False
        while command.piped_to and not command.hides_output:
            command = command.piped_to
            if command.program not in _KEEPS_THE_END and not (or_start and command.program == "head"):
                return False
        return not command.hides_output

    def folder(self, command: ShellCommand) -> str:
        """Where the command ran, as far as the call says."""
        return self._folders[command]

    def path(self, command: ShellCommand, name: str) -> str:
        folder = self.folder(command)
        return posixpath.normpath(posixpath.join(folder, name)) if folder and name[:1] not in "~$" else name

    def _note_echo(self, before: ShellCommand, echo: ShellCommand) -> None:
        """`a && echo OK` and `a; echo "exit: $?"` print how `a` ended."""
        text, lines = " ".join(echo.arguments), f"\n{self.output}\n"
        if sum(each.arguments == echo.arguments for each in self.commands) > 1:
            return
        if echo.needs and text and f"\n{text}\n" in lines:
            self.note_started(echo)
        elif "$?" in text and echo.joined_by == ";" and before.joined_by != "||":
            start, _, end = map(re.escape, text[:200].partition("$?"))
            if len(codes := re.findall(rf"\n{start}(\d+){end}(?=\n)", lines)) == 1:
                if codes[0] == "0":
                    self.note(before, CallOutcome.WORKED)
                elif all(each.program in _CANNOT_FAIL for each in before.needs):
                    self.note(before, CallOutcome.FAILED)

    @cached_property
    def printed(self) -> str:
        """The output without the client's own remarks."""
        return _NO_OUTPUT.sub("", self.output).strip() if len(self.output) < 400 else self.output

    @cached_property
    def _folders(self) -> dict[ShellCommand, str]:
        arguments = self._call.arguments or {}
        given = [arguments.get(key) for key in ("workdir", "cwd", "dir_path", "directory")]
        outer = inner = next((each for each in given if isinstance(each, str)), "")
        folders = {}
        for command in self.commands:
            inner = inner if command.nested else outer
            folders[command] = inner
            if command.program in ("cd", "pushd") and command.arguments:
                place = command.arguments[-1]
                moved = place if place[:1] in "~$" else posixpath.normpath(posixpath.join(inner, place))
                inner = "" if moved in ("-", ".") else moved[-400:]
                outer = outer if command.nested else inner
        return folders

    @cached_property
    def _stopped(self) -> set[ShellCommand]:
        """The commands that cannot have started, because one that they need failed or did not start."""
        stopped: set[ShellCommand] = set()
        for command in self.commands:
            if command.never_runs or any(self._stops(each, stopped) for each in command.needs):
                stopped.add(command)
        return stopped

    def _stops(self, needed: ShellCommand, stopped: set[ShellCommand]) -> bool:
        if needed.program == "cd":
            return needed in stopped or bool(re.search(r"\bcd:.*[Nn]o such file", self.output[:400]))
        return needed in stopped or self._shown.get(needed) is CallOutcome.FAILED

    @cached_property
    def _suspects(self) -> list[ShellCommand]:
        """The commands that the line's failure may come from."""
        if self.succeeded is not False:
            return []
        return [
            command
            for command in self.commands
            if command.in_status
            and (command.program not in _CANNOT_FAIL or len(self.commands) == 1)
            and self._shown.get(command) is not CallOutcome.WORKED
            and command not in self._stopped
        ]
