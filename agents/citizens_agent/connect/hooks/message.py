"""What the user is told: a fact on one line, and on the next the command that would settle it."""

import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from citizens_agent.connect.hooks.clients import HookEvent
from citizens_agent.connect.hooks.notes import local_folder
from citizens_agent.connect.hooks.options import HookOptions
from citizens_agent.connect.hooks.promised import COMMITTED, DELETED, MOVED, PUSHED, WRITTEN, Promised
from citizens_agent.store.location import default_folder, is_url, without_login
from citizens_agent.support.files import os_problem
from citizens_agent.support.i18n import Words, languages
from citizens_agent.support.masking import mask
from citizens_agent.support.problem import Problem

_MOST = 5  # flags in one message
_SETTLED_BY = {
    WRITTEN: "cat {}",
    DELETED: "ls -l {}",
    COMMITTED: "git show --stat {}",
    MOVED: "git -C {} log -1",
    PUSHED: "git log -1 {}",
}


class HookRemark(NamedTuple):
    fact: str
    command: str = ""  # running it would settle the matter
    flag: str = ""  # the id by which it is dismissed


def broken_promise(words: Words, claim: Promised, cwd: str) -> HookRemark:
    """Of several missing facts, the first is named."""
    check, value = next(
        (check, value) for check, facts in claim.facts.items() for value in facts if facts[value] is False
    )
    if cwd and Path(value).is_relative_to(cwd):
        value = str(Path(value).relative_to(cwd))
    operand = shlex.quote(f"./{value}" if value.startswith("-") else value)
    return HookRemark(
        words(f"hook.lacks.{check}", tool=claim.tool, value=value), _SETTLED_BY[check].format(operand)
    )


def reply_with(
    remarks: Sequence[HookRemark], notices: Sequence[str], event: HookEvent, options: HookOptions
) -> dict[str, object]:
    words, lines = Words(options.lang), []
    for remark in remarks[:_MOST]:
        dismiss = words(
            "hook.dismiss", command=own_command(f"answer {remark.flag} dismiss{store_option(options.store)}")
        )
        advice = f"{_settle(words, remark)}  {dismiss}".strip()
        lines += [words("hook.says", text=remark.fact), f"  {advice}"]
    if rest := remarks[_MOST:]:
        notices = [
            words("hook.more", n=str(len(rest)), command=own_command(f"flags{store_option(options.store)}")),
            *notices,
        ]
    lines += [words("hook.says", text=notice) for notice in notices]
    reply: dict[str, object] = {"systemMessage": mask("\n".join(lines))} if lines else {}
    if remarks and options.tell_agent:
        facts = (f"{remark.fact} {_settle(words, remark)}".strip() for remark in remarks)
        reply |= event.to_agent(mask("\n".join([words("hook.to-agent"), *facts])))
    return reply


def notice(lang: str, key: str, **values: object) -> dict[str, object]:
    words = _words(lang)
    return {"systemMessage": mask(words("hook.says", text=words(key, **values)))}


def trouble(lang: str, error: Exception) -> dict[str, object]:
    if isinstance(error, OSError):
        error = os_problem(error, error.filename or "", "system")
    detail = _words(lang).problem(error) if isinstance(error, Problem) else type(error).__name__
    return notice(lang, "hook.trouble", detail=detail)


def own_command(arguments: str, python: str = sys.executable) -> str:
    """Return a command of this program that works as typed, also where only a plugin installed it."""
    program = "citizens-agent"
    if not shutil.which(program) and (beside := shutil.which(program, path=Path(python).parent)):
        program = shlex.quote(beside)
    return f"{program} {arguments}"


def store_option(store: str | None) -> str:
    """Return ` --store …`, or nothing if a command in the current folder would find the store anyway."""
    if store is not None and is_url(store):
        return f" --store {shlex.quote(without_login(store))}"
    folder = local_folder(store)
    return "" if folder == default_folder().absolute() else f" --store {shlex.quote(str(folder))}"


def _settle(words: Words, remark: HookRemark) -> str:
    return words("hook.settle", command=remark.command) if remark.command else ""


def _words(lang: str) -> Words:
    return Words(lang) if lang in languages() else Words()
