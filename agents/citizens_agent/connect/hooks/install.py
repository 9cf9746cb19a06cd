"""The hook in a client's settings file, put in and taken out with all else left as it is."""

import json
import os
import re
import shlex
from pathlib import Path
from typing import Any, NamedTuple

from citizens_agent.connect.hooks.clients import AFTER, BEFORE, CLIENTS, SESSION_END, text_at
from citizens_agent.connect.hooks.options import HookOptions
from citizens_agent.support.files import MB, decode, os_problem, parse_json, read_bytes, write_atomically
from citizens_agent.support.problem import Problem

_OURS = re.compile(r"""citizens[-_]agent(?:\.exe)?['"]? hook """)
_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|(//|/\*)')
_LARGEST = 10 * MB
_LAST_SECONDS = 3  # the most that Codex gives a hook as a session ends; unasked, clients give about 1


class Changed(NamedTuple):
    """The hooks of this program in the file, as pairs of event and command."""

    removed: list[tuple[str, str]]
    added: list[tuple[str, str]]


def settings_path(name: str) -> Path:
    client = CLIENTS[name]
    folder, _, rest = client.settings.partition("/")
    return Path(os.environ.get(client.moved_by) or Path.home() / folder, rest)


def command_line(python: str, options: HookOptions) -> str:
    """`-E -P` keep the project's folder, where a hook runs, off Python's import path."""
    return shlex.join([python, "-E", "-P", "-m", "citizens_agent", "hook", *options.as_arguments()])


def entries(options: HookOptions, command: str) -> dict[str, list[Any]]:
    """Return what goes under `hooks`. With no checks file, other tools do not even start the hook."""
    client, hook = CLIENTS[options.client], {"type": "command", "command": command}
    tools = {} if options.checks else {"matcher": f"^({'|'.join([*client.file_tools, *client.shells])})$"}
    at_the_end = {"timeout": _LAST_SECONDS * (1000 if options.client == "gemini" else 1)}
    return {
        event: [
            (tools if kind in (BEFORE, AFTER) else {})
            | {"hooks": [hook | (at_the_end if kind == SESSION_END else {})]}
        ]
        for event, kind in client.events.items()
    }


def set_hooks(path: Path, wanted: dict[str, list[Any]]) -> Changed:
    """With none wanted, the file gets its first bytes back, if nothing else in it has changed since."""
    data = read_bytes(path, _LARGEST) if path.exists() else None
    settings = _parse(path, data or b"")
    present = _ours(settings.get("hooks", {}))
    held = settings.get("hooks", {})
    if present == _ours(wanted) and all(groups[0] in held[event] for event, groups in wanted.items()):
        return Changed([], [])
    others, copy = _without_ours(settings), path.with_name(f"{path.name}.before-citizens-agent")
    try:
        if wanted:
            hooks = others.get("hooks", {})
            hooks = hooks | {event: [*hooks.get(event, ()), *groups] for event, groups in wanted.items()}
            path.parent.mkdir(parents=True, exist_ok=True)
            if data is not None and not present:
                copy.touch(0o600)  # settings may hold keys
                write_atomically(copy, data)
            write_atomically(path, _styled(others | {"hooks": hooks}, data or b""))
        elif copy.exists() and _is_same(others, copy):
            write_atomically(path, copy.read_bytes())
        elif others or path.is_symlink():
            write_atomically(path, _styled(others, data or b""))
        else:
            path.unlink()
        if not wanted:
            copy.unlink(missing_ok=True)
    except OSError as error:
        raise os_problem(error, path, "cannot-write") from None
    return Changed(present, _ours(wanted))


def set_plugin(path: Path, wanted: dict[str, list[Any]]) -> Changed:
    """OpenCode has no hooks in its settings. It gets a module of its own, which starts the command."""
    try:
        present = path.read_text("utf-8", "replace") if path.exists() else ""
        found = re.search(r'"command": ("(?:[^"\\]|\\.)*")', present)
        removed = [(path.name, json.loads(found[1]))] if found else []
        if not wanted:
            path.unlink(missing_ok=True)
            return Changed(removed, [])
        (group,) = wanted["PreToolUse"]
        settings = {"command": group["hooks"][0]["command"], "matcher": group.get("matcher", "")}
        module = Path(__file__).with_name("opencode.js").read_text("utf-8")
        module = module.replace("SETTINGS = {}", f"SETTINGS = {json.dumps(settings)}")
        if module == present:
            return Changed([], [])
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, module.encode())
    except OSError as error:
        raise os_problem(error, path, "cannot-write") from None
    return Changed(removed, [(path.name, settings["command"])])


def switched_off_by(path: Path) -> str:
    """The setting in this file under which the agent runs no hook at all, if there is one."""
    settings = _parse(path, read_bytes(path, _LARGEST))
    if settings.get("disableAllHooks") is True:
        return "disableAllHooks"
    gemini = settings.get("hooksConfig")
    return "hooksConfig.enabled" if isinstance(gemini, dict) and gemini.get("enabled") is False else ""


def _parse(path: Path, data: bytes) -> dict[str, Any]:
    try:
        text = decode(data)
        if any(found[1] for found in _COMMENT.finditer(text)):
            raise Problem("settings-comments")
        settings = parse_json(text) if text.strip() else {}
        hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
        events = {event for client in CLIENTS.values() for event in client.events}
        if not isinstance(hooks, dict) or not all(isinstance(hooks.get(e, []), list) for e in events):
            raise Problem("settings-shape")
    except Problem as problem:
        raise problem.within(str(path)) from None
    return dict(settings)


def _is_same(settings: dict[str, Any], copy: Path) -> bool:
    def without_empty(found: dict[str, Any]) -> dict[str, Any]:
        return found | {
            "hooks": {event: groups for event, groups in found.get("hooks", {}).items() if groups}
        }

    try:
        return without_empty(settings) == without_empty(_parse(copy, read_bytes(copy, _LARGEST)))
    except Problem:
        return False


def _commands_in(group: object) -> list[Any]:
    hooks = group.get("hooks") if isinstance(group, dict) else None
    return hooks if isinstance(hooks, list) else []


def _is_ours(hook: object) -> bool:
    return bool(_OURS.search(text_at(hook, "command")))


def _ours(hooks: dict[str, Any]) -> list[tuple[str, str]]:
    return sorted(
        (event, hook["command"])
        for event, groups in hooks.items()
        for group in (groups if isinstance(groups, list) else ())
        for hook in filter(_is_ours, _commands_in(group))
    )


def _without_ours(settings: dict[str, Any]) -> dict[str, Any]:
    hooks = dict(settings.get("hooks", {}))
    for event in {event for event, _ in _ours(hooks)}:
        kept = []
        for group in hooks[event]:
            others = [hook for hook in _commands_in(group) if not _is_ours(hook)]
            if others == _commands_in(group):
                kept.append(group)
            elif others:
                kept.append(group | {"hooks": others})
        hooks[event] = kept
        if not kept:
            del hooks[event]
    return {key: value for key, value in (settings | {"hooks": hooks}).items() if key != "hooks" or hooks}


def _styled(settings: dict[str, Any], like: bytes) -> bytes:
    """With the indentation, line ends and encoding of the file as it was."""
    old = decode(like)
    indent = re.search(r'^([ \t]+)"', old, re.M)
    text = json.dumps(settings, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
    text = text.replace("\n", "\r\n") if "\r\n" in old else text
    return text.encode(json.detect_encoding(like), "backslashreplace")
