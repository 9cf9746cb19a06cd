"""`citizens-agent prune`: delete old cases from a store, without changing its budget."""

import time

import click

from citizens_agent.cli.base import Command, Number
from citizens_agent.cli.store_options import open_store, store_option
from citizens_agent.connect.hooks.notes import forget_sessions
from citizens_agent.store.pruning import prunable, prune
from citizens_agent.support.i18n import Words


@click.command(cls=Command, help="help.prune")
@click.option(
    "--older-than",
    "days",
    type=Number(0, 36_500),
    metavar="DAYS",
    required=True,
    help="help.prune.older-than",
)
@click.option("--dry-run", is_flag=True, help="help.prune.dry-run")
@store_option
@click.pass_obj
def command(words: Words, days: int, dry_run: bool, where: str | None) -> int:
    store = open_store(words, where)
    before = time.time() - days * 86400
    cases, flags = (prunable if dry_run else prune)(store, before)
    if store.folder and not dry_run:
        forget_sessions(store.folder, before)
    counts = {"cases": words("store.cases", count=cases), "flags": words("store.flags", count=flags)}
    click.echo(words("store.prune.would" if dry_run else "store.prune.done", **counts))
    return 0
