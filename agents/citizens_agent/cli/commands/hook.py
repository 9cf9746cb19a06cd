"""`citizens-agent hook`: watch a coding agent through its hooks."""

import json
import os
from pathlib import Path

import click

from citizens_agent.checks.load import load_checks
from citizens_agent.cli.base import Command
from citizens_agent.cli.options import warn
from citizens_agent.connect.hooks.case import open_watch
from citizens_agent.connect.hooks.clients import CLIENTS
from citizens_agent.connect.hooks.install import (
    command_line,
    entries,
    set_hooks,
    set_plugin,
    settings_path,
    switched_off_by,
)
from citizens_agent.connect.hooks.lasting import lasting_python
from citizens_agent.connect.hooks.message import own_command, store_option
from citizens_agent.connect.hooks.notes import local_folder
from citizens_agent.connect.hooks.options import OPTIONS, HookOptions, parse_options
from citizens_agent.connect.hooks.run import run
from citizens_agent.store.location import is_url, named_folder, postgresql_url, without_login
from citizens_agent.support.i18n import Words, printable
from citizens_agent.support.masking import HIDDEN
from citizens_agent.support.problem import Problem
from citizens_agent.watch.notify import addresses


class _HookCommand(Command):
    """Click only prints its help. The options are read as they are when a client runs the hook."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if set(ctx.help_option_names).intersection(args):
            return super().parse_args(ctx, args)
        ctx.params["options"] = parse_options(args, ctx.obj.language)
        return []


@click.command(
    cls=_HookCommand,
    help="help.hook",
    params=[
        click.Argument(["client"], metavar="|".join(CLIENTS)),
        *(
            click.Option([name], metavar=value, is_flag=not value, help=f"help.hook.{name[2:]}")
            for name, value in OPTIONS.items()
            if name != "--lang"
        ),
    ],
)
@click.pass_obj
def command(words: Words, options: HookOptions) -> int:
    if options.install:
        _install(words, _pinned(options))
    elif options.uninstall:
        if _change(words, options, {}):
            click.echo(words("hook.uninstalled"))
    else:
        return run(options)
    return 0


def _install(words: Words, options: HookOptions) -> None:
    python, path = lasting_python(), settings_path(options.client)
    wanted = entries(options, command_line(python, options))
    try:
        changed = _change(words, options, wanted)
    except Problem as problem:
        if problem.key == "error.settings-comments":
            click.echo(json.dumps({"hooks": wanted}, indent=2))
        raise
    if options.notify:
        path.chmod(0o600)  # such an address holds its key
    if path.suffix == ".json" and (setting := switched_off_by(path)):
        warn(words, words("hook.switched-off", setting=setting, file=path))
    elif changed:
        status = own_command(f"status{store_option(options.store)}", python)
        click.echo(words(f"hook.next.{options.client}", status=status))


def _change(words: Words, options: HookOptions, wanted: dict[str, list[object]]) -> bool:
    path = settings_path(options.client)
    changed = (set_plugin if path.suffix == ".js" else set_hooks)(path, wanted)
    unchanged = "hook.already" if wanted else "hook.not-installed"
    click.echo(words("hook.changed" if any(changed) else unchanged, file=path))
    for sign, hooks in zip("-+", changed, strict=True):
        for event, line in hooks:
            click.echo(f"  {sign} {event}: {printable(_without_secrets(line))}")
    return any(changed)


def _pinned(options: HookOptions) -> HookOptions:
    """Return them with whole paths. Each is tried now, while there is someone to read what is wrong."""
    checks, store = options.checks, options.store
    if checks is not None:
        checks = str(Path(os.path.expanduser(checks)).absolute())  # noqa: PTH111 (never raises)
        load_checks(Path(checks))
    if store is not None and is_url(store):
        postgresql_url(store)
    else:
        store = str(local_folder(None) if store is None else named_folder(store).absolute())
    options = options._replace(checks=checks, store=store)
    addresses(options.notify)
    open_watch(options)
    return options


def _without_secrets(line: str) -> str:
    """Any part of an address to notify may be its key."""
    parts = line.split(" ")
    return " ".join(
        HIDDEN if before == "--notify" else without_login(part) if "://" in part else part
        for before, part in zip(["", *parts], parts, strict=False)
    )
