"""What the commands that work on a store have in common."""

from pathlib import Path

import click

from citizens_agent.cli.options import warn
from citizens_agent.store import Store
from citizens_agent.store.database import BRIEFLY
from citizens_agent.store.location import other_default_folder
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem

store_option = click.option("--store", "where", metavar="FOLDER|URL", help="help.option.store")
notify_option = click.option(
    "--notify", metavar="URL", multiple=True, envvar="CITIZENS_AGENT_NOTIFY", help="help.option.notify"
)


def open_store(words: Words, where: str | None, folder: Path | None = None) -> Store:
    """With the cases of killed processes taken in. It is closed when the command ends."""
    store = Store.existing(where, folder)
    click.get_current_context().call_on_close(store.close)
    if where is None and (other := other_default_folder()):
        warn(words, words("store.other", store=store.name, other=str(other)))
    with store.db.within(BRIEFLY):
        recover(words, store, unless="error.store-damaged")
    return store


def recover(words: Words, store: Store, unless: str = "") -> None:
    """A store that cannot be written can still be shown, so any problem but `unless` is a warning."""
    try:
        for outcome in store.recover():
            if isinstance(outcome, Problem):
                warn(words, words.problem(outcome))
            else:
                store.notice("cli.watch.recovered", {"route": str(outcome)}, subject=outcome.stem)
    except Problem as problem:
        if problem.key == unless:
            raise
        warn(words, words.problem(problem))
