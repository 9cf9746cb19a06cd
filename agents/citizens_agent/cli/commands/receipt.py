"""`citizens-agent receipt`: what each turn of an agent really did, and what it left open."""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from citizens_agent.audit.receipts import receipts_of, request_of
from citizens_agent.cli.base import Command
from citizens_agent.cli.receipt_report import receipt_lines
from citizens_agent.cli.report import json_text
from citizens_agent.logs.builder import Options
from citizens_agent.logs.model import Conversation
from citizens_agent.logs.own import latest_session
from citizens_agent.logs.paths import read_path
from citizens_agent.receipt.excerpts import short
from citizens_agent.receipt.model import Receipt
from citizens_agent.support.i18n import Words, printable
from citizens_agent.support.problem import Problem

_TAGGED = re.compile(r"<([\w-]+)>.*?(?:</\1>|\Z)", re.DOTALL)  # what a client adds to the user's words
_READ = 20_000


@click.command(cls=Command, help="help.receipt")
@click.argument("log", metavar="[LOG]", required=False, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="help.receipt.json")
@click.pass_obj
def command(words: Words, log: Path | None, as_json: bool) -> int:
    log, conversations = _latest() if log is None else (log, list(read_path(log, Options(), set())))
    found = [(conversation, receipts_of(conversation)) for conversation in conversations]
    if as_json:
        listed = [
            {
                "id": each.id,
                "incomplete": each.incomplete,
                "receipts": [one.to_json(words) for one in receipts],
            }
            for each, receipts in found
        ]
        click.echo(json_text({"file": str(log), "conversations": listed}))
        return 0
    for conversation, receipts in found:
        click.echo(printable(f"{log} ({conversation.id})" if len(found) > 1 else str(log)))
        click.echo("\n".join(_lines(words, conversation, receipts)))
    return 0


def _latest() -> tuple[Path, list[Conversation]]:
    if not (session := latest_session(Path.cwd())):
        raise Problem("no-session")
    return session[0], [session[1]]


def _lines(words: Words, conversation: Conversation, receipts: list[Receipt]) -> Iterator[str]:
    """A turn that changed and checked nothing is left out, unless it is the last."""
    for receipt in receipts:
        lines = list(receipt_lines(words, receipt))
        if lines or receipt is receipts[-1]:
            asked = request_of(conversation.steps[receipt.steps.start : receipt.steps.stop])
            request = short(_TAGGED.sub("", asked[:_READ]))
            yield ""
            yield words(
                "receipt.turn.asked" if request else "receipt.turn", turn=receipt.turn, request=request
            )
            yield from lines or ["  " + words("receipt.nothing")]
    points = [point for receipt in receipts for point in receipt.open_points]
    yield ""
    yield words("receipt.total", turns=len(receipts), points=len(points), shown=sum(p.shown for p in points))
    if conversation.incomplete:
        yield words("receipt.incomplete")
