"""What a command line did to files: by a redirection, by a program such as `sed -i`, or by a script."""

import posixpath
import re
from collections.abc import Iterator

from citizens_agent.actions.files import read_patch
from citizens_agent.actions.git_line import Arguments
from citizens_agent.actions.model import FileChange, FileEffect, Means, Reach
from citizens_agent.actions.outcome import CallOutcome
from citizens_agent.actions.programs import reach_of
from citizens_agent.actions.shell import ShellCommand
from citizens_agent.actions.shell_call import ShellCall

INTERPRETERS = frozenset(("python", "node", "bun", "deno", "ruby", "perl", "php", "tsx"))

_WRITTEN, _EDITED, _REMOVED = FileEffect.WRITTEN, FileEffect.EDITED, FileEffect.REMOVED
_FORMATTERS = frozenset(
    ("black", "isort", "rustfmt", "gofmt", "gofumpt", "goimports", "prettier", "clang-format")
)
_WRITERS = frozenset(("tee", "rm", "unlink", "touch", "cp", "mv", "sed", "gsed", "perl", "yq"))
_IN_PLACE = ("-i", "--in-place", "--inplace")
_CHECKS_ONLY = frozenset(("--check", "--check-only", "-l", "-d", "--diff"))
_TARGET = r"""(?P<%s>'[^'\n]{1,300}'|"[^"\n]{1,300}"|\w{1,80})"""
_SCRIPT_WRITE = re.compile(
    rf"""open\(\s*(?:{_TARGET % "opened"}|[^,\n]{{1,200}}),\s*(?:mode=)?['"](?:[wax]|r\+)"""
    rf"""|(?:writeFile(?:Sync)?|appendFile(?:Sync)?|Bun\.write|File\.write)\(\s*{_TARGET % "given"}?"""
    rf"""|(?:(?<!\w){_TARGET % "held"}\)?)?\.write_(?:text|bytes)\("""
)
_ASSIGNED = re.compile(r"""\b(\w{1,80}) ?= ?(?:(?:pathlib\.)?Path\()?['"]([^'"\n]{1,300})['"]\)?[;\n]""")
_SED_IN_SCRIPT = re.compile(r"^\s*sed -i.* ([\w./-]+)$", re.MULTILINE)


def may_change_files(command: ShellCommand) -> bool:
    """Whether a program that otherwise only reads is told to write."""
    if command.program in ("sed", "yq"):
        return bool(command.writes) or Arguments(command.arguments).has(*_IN_PLACE)
    return bool(command.writes) or command.program == "tee"


def files_changed(command: ShellCommand, call: ShellCall) -> list[FileChange]:
    found: list[FileChange] = []
    program = command.program
    if command.writes:
        effect = _EDITED if command.appends else _WRITTEN
        text = " ".join(command.arguments) if program in ("echo", "printf") else command.stdin
        found += [_change(command, call, path, effect, new=text) for path in command.writes]
    if program in _WRITERS:
        found += _by_program(command, call)
    if program in ("apply_patch", "patch"):
        blank = _change(command, call, "", _EDITED)
        found += read_patch(command.stdin or "".join(command.arguments[:1]), blank) or [blank]
    elif program in INTERPRETERS:
        paths = script_writes("\n".join((*command.arguments, command.stdin)))
        outcome = _script_outcome(command, call) if paths else CallOutcome.UNKNOWN
        found += [
            FileChange(call.number, outcome, each and call.path(command, each), _EDITED, Means.SCRIPT)
            for each in paths
        ]
    elif _formats(command):
        found.append(FileChange(call.number, call.quiet_outcome(command), "", _EDITED, Means.FORMATTER))
    return found


def _formats(command: ShellCommand) -> bool:
    """A formatter, or a task such as `make fmt`."""
    is_named = command.program in _FORMATTERS or not {"fmt", "format"}.isdisjoint(command.arguments[:2])
    return (
        is_named
        and reach_of(command) is Reach.ANYTHING
        and command.program != "git"
        and _CHECKS_ONLY.isdisjoint(command.arguments)
    )


def script_writes(script: str) -> list[str]:
    """The files that a script's text writes to. The empty path is one that it works out as it runs."""
    paths = _SED_IN_SCRIPT.findall(script) if "sed -i" in script else []
    if "write" in script or "open(" in script or "appendFile" in script:
        names = dict(_ASSIGNED.findall(script))
        for write in _SCRIPT_WRITE.finditer(script):
            target = write["opened"] or write["given"] or write["held"] or ""
            paths.append(target[1:-1] if target.startswith(("'", '"')) else names.get(target, ""))
    return list(dict.fromkeys(paths))


def _script_outcome(command: ShellCommand, call: ShellCall) -> CallOutcome:
    """A script that fails may have written first."""
    if call.never_started(command):
        return CallOutcome.FAILED
    outcome = call.quiet_outcome(command)
    return CallOutcome.UNKNOWN if outcome is CallOutcome.FAILED or "Traceback (" in call.output else outcome


def _change(
    command: ShellCommand, call: ShellCall, path: str, effect: FileEffect, new: str = "", old: str = ""
) -> FileChange:
    place = "" if path in ("", "{}") else call.path(command, path)
    return FileChange(call.number, call.quiet_outcome(command), place, effect, Means.SHELL, old, new)


def _by_program(command: ShellCommand, call: ShellCall) -> Iterator[FileChange]:
    program, line = command.program, Arguments(command.arguments, ("-e", "--expression"))
    paths = [each for each in line.operands if each and not each.startswith("/dev/")]
    if program == "tee":
        effect = _EDITED if line.has("-a", "--append") else _WRITTEN
        text = next((each.stdin for each in call.commands if each.piped_to is command), command.stdin)
        yield from (_change(command, call, path, effect, text) for path in paths)
    elif program in ("rm", "unlink", "touch"):
        effect = _WRITTEN if program == "touch" else _REMOVED
        yield from (_change(command, call, path, effect) for path in paths or [""])
    elif program in ("cp", "mv"):
        for source in paths[:-1]:
            is_folder = len(paths) > 2 or paths[-1].endswith(("/", "."))
            target = posixpath.join(paths[-1], posixpath.basename(source)) if is_folder else paths[-1]
            if program == "mv":
                yield _change(command, call, source, _REMOVED)
            yield _change(command, call, target, _WRITTEN)
    elif line.has(*_IN_PLACE):
        scripts = line.values("-e", "--expression")
        script, files = ("\n".join(scripts), paths) if scripts else ("".join(paths[:1]), paths[1:])
        old, new = _substitution(script)
        for path in files or [""]:
            yield _change(command, call, path, _EDITED, new, old)


def _substitution(script: str) -> tuple[str, str]:
    """What `s/old/new/` or `/old/d` takes out and puts in. Any other script may put in its own text."""
    parts = script.split(script[1]) if script[:1] == "s" and len(script) > 3 else []
    if len(parts) == 4:
        return parts[1], parts[2].replace("&", parts[1][:200], 1).replace("\\n", "\n")
    return (script[1:-2], "") if script[:1] == "/" and script.endswith("/d") else ("", script)
