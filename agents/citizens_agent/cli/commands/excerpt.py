"""`citizens-agent excerpt`: turn a wrong flag into a small, masked log for a bug report."""

from importlib.metadata import version
from pathlib import Path

import click

from citizens_agent.audit.audit import audit
from citizens_agent.audit.result import Audit
from citizens_agent.audit.said import with_said
from citizens_agent.cli.audit_run.choice import said_in
from citizens_agent.cli.base import Command, FileName, Number
from citizens_agent.cli.excerpt import excerpt_of
from citizens_agent.hotz.events import Statement
from citizens_agent.logs.own import latest_session
from citizens_agent.logs.paths import read_path
from citizens_agent.support import files
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem

_FILE = FileName()
_LISTED = 12


@click.command(cls=Command, help="help.excerpt")
@click.argument("log", metavar="[LOG]", type=_FILE, required=False)
@click.option("--flag", "number", type=Number(1, 10**9), help="help.excerpt.flag")
@click.option("--conversation", "name", metavar="ID", help="help.excerpt.conversation")
@click.option("--said", multiple=True, metavar="FILE", type=_FILE, help="help.audit.said")
@click.option("--out", metavar="FILE", type=_FILE, default="wrong-flag.json", help="help.excerpt.out")
@click.pass_obj
def command(
    words: Words, log: Path | None, number: int | None, name: str | None, said: tuple[Path, ...], out: Path
) -> None:
    if log:
        conversations = [each for each in read_path(log) if name in (None, each.id)]
    elif latest := latest_session(Path.cwd()):
        log, conversations = latest[0], [latest[1]]
    else:
        raise Problem("no-session-here", folder=str(Path.cwd()))
    if any(files.same_file(out, each) for each in (log, *said)):
        raise Problem("save-over-input", file=str(out))
    if said and conversations:
        conversations = [with_said(conversations, map(said_in, said))]
    whole, statement = _chosen(log, [audit(each) for each in conversations], number)
    data = excerpt_of(
        whole, statement, {"version": version("citizens-agent"), "formats": whole.conversation.formats}
    )
    if data is None:
        raise Problem("excerpt-lost", file=str(log))
    files.write_atomically(out, data)
    click.echo(words("cli.excerpt.saved", file=str(out), size=-(-len(data) // 1000), n=statement.n))


def _chosen(log: Path, audits: list[Audit], number: int | None) -> tuple[Audit, Statement]:
    """A doubt is taken only by its number."""
    found = [
        (each, statement)
        for each in audits
        for judgement, statement in each.statements
        if (statement.n == number and (judgement.shown or statement.doubt))
        or (judgement.shown and not number)
    ]
    if not found:
        raise Problem("excerpt-no-such-flag" if number else "excerpt-no-flag", file=str(log), n=number)
    if len(found) == 1:
        return found[0]
    names = [
        f"--flag {each.n}"
        if len(audits) == 1
        else f"--conversation {whole.conversation.id or '?'} --flag {each.n}"
        for whole, each in found[:_LISTED]
    ]
    raise Problem("excerpt-which", file=str(log), choices=", ".join(names))
