"""The runs of a command line, and how each ended.

A runner's own words count first, since a pipe hides the exit status. The status decides where there are
none, if it can only be that command's. Behind a task, a script or a hook of git, the output tells what ran.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from citizens_agent.actions.model import Run, RunKind
from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.actions.run_line import RunLine, run_line, task_kind
from citizens_agent.actions.runners import RunReport, candidates, plain, report_of
from citizens_agent.actions.shell import ShellCommand, parse
from citizens_agent.actions.shell_call import ShellCall

_WORKED, _FAILED, _UNKNOWN = CallOutcome.WORKED, CallOutcome.FAILED, CallOutcome.UNKNOWN
_TASK_FAILED = re.compile(
    r"\n ?(?:error: script \"[^\n]*\" exited with code|g?make(?:\[\d+\])?: \*\*\* |npm (?:ERR!|error) "
    r"|\s?ELIFECYCLE|error Command failed|ERROR +(?:task|run) failed|error: [Rr]ecipe .* failed).*"
)
_TASKS_PASSED = re.compile(r"\n ?Tasks: +([1-9]\d*) successful, \1 total")
_ECHOED = re.compile(r"\n[$>] (.+)")  # a task runner prints each command before it runs it
_HOOK_LINE = re.compile(r"\n(.+?)\.{3,}(Passed|Failed)(?=\n)")
_MISSING = ("{}: command not found", "{}: not found", "command not found: {}")
_COMPLAINT = re.compile(r"rror|ERR|[Ff]ail|FAIL|not found|[Nn]o such|[Cc]annot|\n\w+: |:\d+:")
_OF_TESTS = ("passed", "passing", "fail", "PASS", "FAIL", "ok ", "OK", "Fail")  # spares most outputs a search
_NO_TESTS = re.compile(
    r"[Nn]o tests? (?:to run|found|files|were found)|\nRan 0 tests|\n(?:=+ )?\d+ skipped in "
)
_CRASH = re.compile(r"\s*(?:Traceback \(most|(?i:error|fatal|panic)\b|\S+: No module named)")
_FAULT = re.compile(r"error|fail|not found", re.IGNORECASE)
_MOST_ECHOES = 20


class RunReader:
    """Made before any outcome is asked of the call, since it notes there what the runners' output shows."""

    def __init__(self, call: ShellCall, lines: dict[ShellCommand, RunLine]) -> None:
        self._call, self._lines = call, lines
        self._reports: dict[str, RunReport | None] = {}
        self._shown: dict[tuple[ShellCommand, RunKind], tuple[bool, RunReport]] = {}
        rivals: dict[tuple[RunKind, str], list[ShellCommand]] = {}
        for command, line in lines.items():
            for kind in line.kinds if not command.never_runs else ():
                rivals.setdefault((kind, line.runner.name if line.runner else ""), []).append(command)
        for (kind, _), commands in rivals.items():
            self._share_out(kind, commands)
        self._note()

    def runs(self, command: ShellCommand) -> Iterator[Run]:
        call, line = self._call, self._lines[command]
        if call.never_started(command):
            return
        for kind in line.kinds:
            runner, scope = line.runner.name if line.runner else "", line.scope(call.folder(command))
            outcome = self.ending(command)
            yield self._settled(
                Run(call.number, outcome, kind, command.text, runner, scope, by_task=not runner), command
            )
        if not line.kinds:
            yield from self.behind(command)

    def behind(self, command: ShellCommand, by_hook: bool = False) -> list[Run]:
        """The runs that the output shows, of kinds for which the line has no command of its own."""
        call = self._call
        is_check = by_hook or command in self._lines
        if call.never_started(command) or not any(
            map(call.output.__contains__, ("",) if is_check else _OF_TESTS)
        ):
            return []
        blank = Run(call.number, _UNKNOWN, RunKind.TESTS, command.text, by_hook=by_hook, by_task=True)
        found: dict[RunKind, Run] = {}
        for run in self._announced(blank, self.ending(command)) if is_check else ():
            if run.kind not in found or run.failed:
                found[run.kind] = run
        for kind in RunKind if is_check else (RunKind.TESTS,):
            report = self._report(kind, shared=kind in found)
            if report and not (by_hook and report.runner.name == "pre-commit"):
                run = replace(found.get(kind, blank), kind=kind)
                found[kind] = self._reported(run, all(report.verdicts) and not run.failed, report)
        own = {kind for line in self._lines.values() for kind in line.kinds}
        return [run for kind, run in found.items() if kind not in own]

    def _settled(self, run: Run, command: ShellCommand) -> Run:
        """The run as its status has it, corrected by what it printed."""
        is_tests = run.kind is RunKind.TESTS
        if shown := self._shown.get((command, run.kind)):
            run = self._reported(run, *shown)
            is_unsure = run.worked and is_tests and run.passes is None and self._may_hide_failures(command)
        elif run.failed:
            run = replace(run, failed_line=self._last_line)
            is_unsure = len(self._lines[command].kinds) > 1  # any of its tasks may be the one
        else:
            is_unsure = is_tests and bool(_NO_TESTS.search(self._output))
        return replace(run, outcome=_UNKNOWN) if is_unsure else run

    @cached_property
    def _output(self) -> str:
        return plain(self._call.output)

    @cached_property
    def _last_line(self) -> str:
        """The last line that tells of a failure in other words than the task runner's, or else the last."""
        lines = [line.strip() for line in self._output.strip().split("\n")[-12:]]
        telling = [line for line in lines if _FAULT.search(line) and not _TASK_FAILED.match(f"\n{line}")]
        return (telling or lines)[-1]

    def _report(self, kind: RunKind, shared: bool, name: str = "") -> RunReport | None:
        """What the runner of that name says, or else any of that kind. A failure goes before a pass."""
        reports = []
        for runner in candidates(kind, shared, name):
            if runner.name not in self._reports:
                self._reports[runner.name] = report_of(runner, self._output)
            if report := self._reports[runner.name]:
                reports.append(report)
        return min(reports, key=lambda report: all(report.verdicts), default=None)

    def _share_out(self, kind: RunKind, commands: list[ShellCommand]) -> None:
        """Where one runner ran twice with different ends, its first word is the first run's."""
        runner = self._lines[commands[0]].runner
        report = self._report(kind, True, runner.name if runner and runner.hints else "")
        if not report and not runner and kind is RunKind.BUILD:
            report = self._report(RunKind.TYPES, True, "tsc")
        if not report:
            return
        verdicts = report.verdicts
        if len(commands) == 1:
            ends = {commands[0]: all(verdicts)}
        elif len(verdicts) == len(commands):
            ends = dict(zip(commands, verdicts, strict=True))
        elif all(verdicts):
            ends = dict.fromkeys(commands, True)
        elif not any(verdicts):
            ends = {commands[0]: False}
        else:
            ends = {commands[0]: verdicts[0], commands[-1]: verdicts[-1]}
            ends |= {commands[-2]: False} if verdicts[0] and verdicts[-1] else {}
        if len(commands) > 1:
            report = replace(report, counts={})
        self._shown |= {(command, kind): (passed, report) for command, passed in ends.items()}

    def _note(self) -> None:
        """A line of a pass says little of the whole run: some package may fail after it."""
        call = self._call
        for (command, _), (passed, _) in self._shown.items():
            if not passed and not command.piped_to and call.succeeded is False:
                call.note(command, _FAILED)
            else:
                call.note_started(command)
        checks = [each for each in self._lines if each.in_status]
        for command in checks[:-1] if call.succeeded is False else ():
            if any(passed for (each, _), (passed, _) in self._shown.items() if each is command):
                call.note(command, _WORKED)

    def ending(self, command: ShellCommand) -> CallOutcome:
        """The outcome of a command, but for any verdict that a runner printed."""
        call, line = self._call, self._lines.get(command)
        outcome = call.outcome(command)
        if not line:
            return outcome
        if "not found" in self._output and any(
            each.format(command.program) in self._output for each in _MISSING
        ):
            return _FAILED
        if outcome is _WORKED and (_TASK_FAILED.search(self._output) or _CRASH.match(self._output)):
            return _UNKNOWN  # some logs hold no exit status, and then every command seems to have worked
        if outcome is not _UNKNOWN or not call.shows_end(command, or_start=True):
            return outcome
        if not line.runner and sum(not each.runner for each in self._lines.values()) == 1:
            if _TASK_FAILED.search(self._output):
                return _FAILED
            if _TASKS_PASSED.search(self._output):
                return _WORKED
        spoken = [line.runner] if line.runner else [each.runner for _, each in self._echoes]
        is_silent = bool(spoken) and all(runner and runner.silent for runner in spoken)
        return _WORKED if is_silent and call.succeeded and not _COMPLAINT.search(self._output) else _UNKNOWN

    def _reported(self, run: Run, passed: bool, report: RunReport) -> Run:
        run = replace(run, runner=report.runner.name, **report.counts)  # type: ignore[arg-type]
        if not passed:
            return replace(
                run, outcome=_FAILED, failed_tests=report.failed_tests, failed_line=report.failed_line
            )
        if run.failed:  # all that it printed is good, and still it failed: a limit of coverage, or a timeout
            return replace(run, failed_line=self._last_line)
        return replace(run, outcome=_UNKNOWN if self._call.is_running or run.passes == 0 else _WORKED)

    def _may_hide_failures(self, command: ShellCommand) -> bool:
        """Where a runner reports part by part, a filter may let only the parts that passed through."""
        reader = command.piped_to
        if not reader or reader.program not in ("head", "grep", "rg"):
            return False
        words = " ".join(reader.arguments)
        if reader.program == "head":
            limit = re.search(r"\d{1,6}", words)
            return self._call.output.count("\n") + 1 >= int(limit[0] if limit else 10)
        return ("fail" in words.lower()) == ("-v" in reader.arguments)

    @cached_property
    def _echoes(self) -> list[tuple[ShellCommand, RunLine]]:
        commands = (
            each for text in _ECHOED.findall(self._output)[:_MOST_ECHOES] for each in parse(text) or ()
        )
        return [(command, line) for command in commands if (line := run_line(command)) and line.kinds]

    def _announced(self, blank: Run, outcome: CallOutcome) -> Iterator[Run]:
        """The runs that a task or a hook says that it starts. They passed if it did."""
        for command, line in self._echoes:
            ended = _WORKED if outcome is _WORKED else _UNKNOWN
            yield replace(blank, outcome=ended, kind=line.kinds[0], command=command.text)
        for name, verdict in _HOOK_LINE.findall(self._output) if "..." in self._output else ():
            if (kind := task_kind(name)) and "naming" not in name:  # that hook only reads the tests' names
                ended = _WORKED if verdict == "Passed" else _FAILED
                yield replace(blank, outcome=ended, kind=kind, command="pre-commit run")
