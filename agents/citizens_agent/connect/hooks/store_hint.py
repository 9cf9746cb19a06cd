"""What the commands that the hook suggests need, to find the hook's store."""

import shlex

from citizens_agent.connect.hooks.notes import local_folder
from citizens_agent.store.location import default_folder, is_url, without_login


def store_hint(store: str | None) -> str:
    """` --store …`, or nothing if a command in the current folder would find it anyway."""
    if store is not None and is_url(store):
        return f" --store {shlex.quote(without_login(store))}"
    folder = local_folder(store)
    return "" if folder == default_folder().absolute() else f" --store {shlex.quote(str(folder))}"
