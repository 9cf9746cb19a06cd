"""`citizens-agent hook`: watch a coding agent through its hooks."""

import json
import os
from pathlib import Path

import click

from citizens_agent.checks.load import load_checks
from citizens_agent.cli.base import Command
from citizens_agent.cli.options import threshold_option, warn
from citizens_agent.connect.hooks.clients import CLIENTS
from citizens_agent.connect.hooks.install import entries, set_hooks, settings_path, switched_off_by
from citizens_agent.connect.hooks.notes import local_folder
from citizens_agent.connect.hooks.run import Options, run
from citizens_agent.connect.hooks.store_hint import store_hint
from citizens_agent.store import Store, is_url
from citizens_agent.store.location import named_folder, postgresql_url, without_login
from citizens_agent.support.i18n import Words, printable
from citizens_agent.support.problem import Problem, unknown


@click.command(cls=Command, help="help.hook")
@click.argument("client", metavar="|".join(CLIENTS))
@click.option("--checks", metavar="FILE", help="help.hook.checks")
@click.option("--store", metavar="FOLDER|URL", help="help.hook.store")
@threshold_option
@click.option("--tell-agent", is_flag=True, help="help.hook.tell-agent")
@click.option("--install", is_flag=True, help="help.hook.install")
@click.option("--uninstall", is_flag=True, help="help.hook.uninstall")
@click.pass_obj
def command(
    words: Words,
    client: str,
    checks: str | None,
    store: str | None,
    threshold: float | None,
    tell_agent: bool,
    install: bool,
    uninstall: bool,
) -> int:
    if client not in CLIENTS:
        raise unknown("client", client, CLIENTS)
    if install and uninstall:
        raise Problem("usage", command="citizens-agent hook")
    options = Options(client, checks, store, words.language, tell_agent, threshold)
    if not (install or uninstall):
        return run(options)
    options = _pinned(options) if install else options
    path, wanted = settings_path(client), entries(options) if install else {}
    try:
        changed = set_hooks(path, wanted)
    except Problem as problem:
        if install and problem.key == "error.settings-comments":
            click.echo(json.dumps({"hooks": wanted}, indent=2))
        raise
    unchanged = "hook.already" if install else "hook.not-installed"
    click.echo(words("hook.changed" if any(changed) else unchanged, file=path))
    for sign, hooks in zip("-+", changed, strict=True):
        for event, line in hooks:
            click.echo(f"  {sign} {event}: {printable(_without_logins(line))}")
    if install and (setting := switched_off_by(path)):
        warn(words, words("hook.switched-off", setting=setting, file=path))
    elif install and any(changed):
        click.echo(words(f"hook.next.{client}", store=store_hint(options.store)))
    elif any(changed):
        click.echo(words("hook.uninstalled"))
    return 0


def _pinned(options: Options) -> Options:
    """With whole paths, each tried now, while there is someone to read what is wrong."""
    checks, store = options.checks, options.store
    if checks is not None:
        checks = str(Path(os.path.expanduser(checks)).absolute())  # noqa: PTH111 (never raises)
        load_checks(Path(checks))
    if store is not None and is_url(store):
        postgresql_url(store)
        Store(local_folder(None), store).close()
    else:
        store = str(local_folder(None) if store is None else named_folder(store).absolute())
        Store(Path(store)).close()
    return options._replace(checks=checks, store=store)


def _without_logins(line: str) -> str:
    return " ".join(without_login(part) if "://" in part else part for part in line.split(" "))
