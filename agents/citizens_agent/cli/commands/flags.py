"""`citizens-agent flags`: list a store's flags, the withheld ones too."""

import json
import time
from collections.abc import Iterator
from itertools import count

import click

from citizens_agent.cli.base import Command
from citizens_agent.cli.options import warn
from citizens_agent.cli.report import json_text
from citizens_agent.cli.store_options import open_store, recover, store_option
from citizens_agent.cli.store_report import flag_json, flag_lines
from citizens_agent.store import Store, StoredFlag
from citizens_agent.store.reports import flags_after
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem

_PAGE = 5000
_POLL = 0.25  # seconds
_POLLS_A_RECOVERY = 40


@click.command(cls=Command, help="help.flags")
@store_option
@click.option("--open", "only_open", is_flag=True, help="help.flags.open")
@click.option("--follow", is_flag=True, help="help.flags.follow")
@click.option("--json", "as_json", is_flag=True, help="help.flags.json")
@click.pass_obj
def command(words: Words, where: str | None, only_open: bool, follow: bool, as_json: bool) -> int:
    store = open_store(words, where)
    if follow:
        for flags in _as_they_come(words, store, only_open):
            lines = [json.dumps(flag_json(words, f)) for f in flags] if as_json else flag_lines(words, flags)
            click.echo("\n".join(lines))
        return 0
    flags = _after(store, 0, only_open)
    if as_json:
        click.echo(json_text([flag_json(words, flag) for flag in flags]))
    elif flags:
        click.echo("\n".join(flag_lines(words, flags)))
    else:
        click.echo(words("store.flags.none-open" if only_open else "store.flags.none", store=store.name))
    return 0


def _after(store: Store, seq: int, only_open: bool) -> list[StoredFlag]:
    flags: list[StoredFlag] = []
    while page := flags_after(store, flags[-1].seq if flags else seq, _PAGE, only_open=only_open):
        flags += page
    return flags


def _as_they_come(words: Words, store: Store, only_open: bool) -> Iterator[list[StoredFlag]]:
    """It outlasts an outage of the store, and says when one begins and ends."""
    seq, failing = 0, False
    for poll in count(1):
        try:
            flags = _after(store, seq, only_open)
        except Problem as problem:
            if not failing:
                warn(words, words.problem(problem))
            failing = True
        else:
            if failing:
                click.echo(words("store.flags.back"), err=True)
            failing = False
            if flags:
                seq = flags[-1].seq
                yield flags
            if poll % _POLLS_A_RECOVERY == 0:
                recover(words, store)
        time.sleep(_POLL)
