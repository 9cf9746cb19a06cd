"""`stop` and `resume`. A terminal and a confirmation keep out an agent's casual attempt, and no more."""

import sys

import click

from citizens_agent.cli.options import warn
from citizens_agent.cli.store_options import open_store
from citizens_agent.hotz.events import Resume, Stop
from citizens_agent.store import location, reports
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem


def switch(words: Words, where: str | None, act: Stop | Resume) -> int:
    at_terminal = sys.stdin is not None and sys.stdin.isatty()
    try:
        store = open_store(words, where)
    except Problem as problem:
        # On a full disk SQLite may not even open.
        if not (isinstance(act, Stop) and at_terminal and problem.key == "error.store-failed"):
            raise
        if where is not None and location.is_url(where):
            raise
        folder = location.named_folder(where)
        if not (_confirmed(words, act, str(folder)) and location.leave_mark(folder / location.UNSAVED_STOP)):
            raise
        return _stopped_unsaved(words, problem)
    if not at_terminal:
        store.notice(reports.REFUSED, {"act": act.kind}, every=0)
        raise Problem("needs-terminal", act=act.kind)
    if not _confirmed(words, act, store.name):
        store.notice(reports.REFUSED, {"act": act.kind}, every=0)
        click.echo(words("store.switch.unchanged"))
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


def _confirmed(words: Words, act: Stop | Resume, name: str) -> bool:
    click.echo(f"{words(f'store.switch.{act.kind}.ask', store=name)} ", nl=False, err=True)
    return sys.stdin.readline().strip().casefold() in words("store.switch.yes").split()


def _stopped_unsaved(words: Words, problem: Problem) -> int:
    warn(words, words.problem(problem))
    click.echo(words("store.switch.stop.done"))
    return 0
