"""`citizens-agent inbox`: answer a store's flags in the page."""

import threading
import webbrowser
from contextlib import suppress

import click

from citizens_agent.cli.base import Command, Number
from citizens_agent.cli.commands.build import built
from citizens_agent.cli.store_options import open_store, recover, store_option
from citizens_agent.inbox.inbox import Inbox
from citizens_agent.inbox.keys import Keys
from citizens_agent.inbox.server import open_inbox
from citizens_agent.support.i18n import Words

_DEFAULT_PORT = 8437  # past those that `serve` tries, where the site's offline copy may answer


@click.command(cls=Command, help="help.inbox")
@store_option
@click.option("--port", type=Number(0, 65535), default=_DEFAULT_PORT, help="help.serve.port")
@click.option("--no-open", is_flag=True, help="help.serve.no-open")
@click.pass_obj
def command(words: Words, where: str | None, port: int, no_open: bool) -> int:
    store = open_store(words, where)
    click.echo(words("cli.inbox.building"), err=True)
    inbox, keys = Inbox(store, words, lambda: recover(words, store)), Keys()
    server, address = open_inbox(built(words), inbox, port, keys)
    with server, suppress(KeyboardInterrupt):
        if port not in (0, server.port):
            click.echo(words("cli.serve.busy", port=str(port)), err=True)
        click.echo(words("cli.inbox.address", address=address))
        click.echo(words("cli.inbox.key", store=store.name))
        click.echo(words("cli.inbox.end"))
        if not no_open:
            with_ticket = f"{address.partition('#')[0]}#ticket={keys.new_ticket()}"
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[with_ticket], daemon=True).start()
        server.serve_forever()
    return 0
