"""`citizens-agent proxy`: stand between an MCP client and its server, and watch the calls."""

import logging
import re
from pathlib import Path

import click

from citizens_agent.checks.facts import CheckSet
from citizens_agent.checks.load import load_checks
from citizens_agent.cli.base import Command, Number
from citizens_agent.cli.options import given, threshold_option, warn
from citizens_agent.cli.server_options import SETTINGS, require_one_server, server_argument, url_option
from citizens_agent.cli.store_options import notify_option, store_option
from citizens_agent.connect.proxy.session import ProxySetup, Watcher
from citizens_agent.connect.proxy.stdio import relay
from citizens_agent.store.location import named_folder
from citizens_agent.support.i18n import Words
from citizens_agent.watch.notify import addresses

_IDLE, _PORT = 600, 8765
_LAUNCHER = re.compile(r"(npx|bunx|uvx|node|python[\d.]*)(\.\w+)?")


@click.command(cls=Command, help="help.proxy", context_settings=SETTINGS)
@click.option("--checks", metavar="FILE|NAME", help="help.proxy.checks")
@store_option
@notify_option
@threshold_option
@url_option
@click.option("--port", type=Number(0, 65535), default=_PORT, help="help.proxy.port")
@click.option("--idle", type=Number(0.1, 86400, whole=False), default=_IDLE, help="help.proxy.idle")
@server_argument
@click.pass_obj
def command(
    words: Words,
    checks: str | None,
    where: str | None,
    notify: tuple[str, ...],
    threshold: float | None,
    url: str | None,
    port: int,
    idle: float,
    server: tuple[str, ...],
) -> int:
    require_one_server(url, server)
    addresses(notify)  # a mistyped one is refused now, and not left to a watch that fails to open
    logging.basicConfig(format="citizens-agent: %(message)s")
    if checks is None:
        warn(words, words("cli.proxy.no-checks"))

    def watcher(name: str) -> Watcher:
        load = CheckSet if checks is None else lambda: load_checks(checks)
        store = where or str(named_folder(where))
        made = Watcher(
            ProxySetup(load, store, idle, name, words, notify=notify, **given(threshold=threshold))
        )
        if checks is not None and not made.checks.checks:
            warn(words, words("cli.check.none"))
        if made.checks.goal:
            warn(words, words("cli.proxy.goal"))
        return made

    if not url:
        return relay(watcher(_server_name(server)), server)
    from citizens_agent.connect.proxy.http import Listener
    from citizens_agent.connect.proxy.upstream import Upstream

    upstream = Upstream(url)
    listener = Listener(watcher(upstream.name), upstream, port)
    listener.run(lambda: click.echo(words("cli.proxy.listening", url=listener.url), err=True))
    return 0


def _server_name(command: tuple[str, ...]) -> str:
    """For the label of its flags, where "npx" would not tell one server from another."""
    program = Path(command[0]).name
    rest = [part for part in command[1:] if part not in ("-y", "--yes", "-m", "-u")]
    is_named = _LAUNCHER.fullmatch(program) and rest and not rest[0].startswith("-")
    return Path(rest[0]).name if is_named else program
