"""The owner's switches. A terminal and a confirmation keep out an agent's casual attempt, and no more."""

import sys

import click

from citizens_agent.cli.options import warn
from citizens_agent.cli.store_options import open_store
from citizens_agent.hotz.earned import SWITCH
from citizens_agent.hotz.events import Resume, Stop, SwitchRule
from citizens_agent.store import Store, location, reports
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem


def switch(words: Words, where: str | None, act: Stop | Resume) -> int:
    try:
        store = open_store(words, where)
    except Problem as problem:
        # On a full disk SQLite may not even open.
        if not (isinstance(act, Stop) and _at_terminal() and problem.key == "error.store-failed"):
            raise
        if where is not None and location.is_url(where):
            raise
        folder = location.named_folder(where)
        is_sure = _confirmed(words, words("store.switch.stop.ask", store=str(folder)))
        if not (is_sure and location.leave_mark(folder / location.UNSAVED_STOP)):
            raise
        return _stopped_unsaved(words, problem)
    if not _is_the_owner(words, store, act.kind, words(f"store.switch.{act.kind}.ask", store=store.name)):
        return 1
    try:
        store.act(act)
    except Problem as problem:
        if not (isinstance(act, Stop) and store.folder and (store.folder / location.UNSAVED_STOP).exists()):
            raise
        return _stopped_unsaved(words, problem)
    silenced = reports.summary(store).status == "silenced"
    click.echo(words("store.switch.resume.silenced" if silenced else f"store.switch.{act.kind}.done"))
    return 0


def switch_rule(words: Words, where: str | None, name: str, *, on: bool) -> int:
    store, key = open_store(words, where), f"cli.rules.{'on' if on else 'off'}"
    if not _is_the_owner(
        words, store, f"rules --{'on' if on else 'off'}", words(f"{key}.ask", name=name, store=store.name)
    ):
        return 1
    store.act(SwitchRule(SWITCH + name, on))
    click.echo(words(f"{key}.done", name=name))
    return 0


def _is_the_owner(words: Words, store: Store, act: str, question: str) -> bool:
    """An attempt that nobody confirms goes on the record."""
    if _at_terminal() and _confirmed(words, question):
        return True
    store.notice(reports.REFUSED, {"act": act}, every=0)
    if not _at_terminal():
        raise Problem("needs-terminal", act=act)
    click.echo(words("store.switch.unchanged"))
    return False


def _at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _confirmed(words: Words, question: str) -> bool:
    click.echo(f"{question} ", nl=False, err=True)
    return sys.stdin.readline().strip().casefold() in words("store.switch.yes").split()


def _stopped_unsaved(words: Words, problem: Problem) -> int:
    warn(words, words.problem(problem))
    click.echo(words("store.switch.stop.done"))
    return 0
