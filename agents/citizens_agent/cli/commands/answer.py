"""`citizens-agent answer`: the owner's answer to a flag, by its id or by its route and claim."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import click

from citizens_agent.cli import report, store_report
from citizens_agent.cli.base import Command, Number
from citizens_agent.cli.options import warn
from citizens_agent.cli.store_options import open_store, store_option
from citizens_agent.hotz.events import Answer, Reply
from citizens_agent.hotz.judge import Verdict
from citizens_agent.route.replay import replay, route_score
from citizens_agent.store import Store, location, reports
from citizens_agent.store.locks import locked
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem, excerpt, unknown

_MOST_CLAIMS = 1_000_000_000
_REPLIES = "|".join(Reply)


@click.command(cls=Command, help="help.answer")
@click.argument("arguments", nargs=-1, metavar=f"(FLAG_ID | ROUTE N) {_REPLIES}")
@store_option
@click.pass_obj
def command(words: Words, arguments: tuple[str, ...], where: str | None) -> int:
    match arguments:
        case (route, n, reply):
            return _by_route(words, Path(route), _number(n), _reply(reply), where)
        case (_,):
            raise Problem("missing-argument", name=_REPLIES)
        case (_, n) if n.isdecimal():
            raise Problem("missing-argument", name=_REPLIES)
        case (route, _) if route.endswith(".json"):
            raise Problem("missing-argument", name="N")
        case (flag_id, reply):
            answer = _reply(reply)
            return _in_store(words, _store_of(words, where, flag_id), flag_id, answer)
        case ():
            raise Problem("missing-argument", name="FLAG_ID")
    raise Problem("usage", command="citizens-agent answer")


def _store_of(words: Words, where: str | None, flag_id: str) -> Store:
    """A flag of the hooks is in the user's store, also where a project has one of its own."""
    if where is not None or not (other := location.other_default_folder()):
        return open_store(words, where)
    here = open_store(words, location.FOLDER)
    try:
        here.flag(flag_id)
    except Problem:
        return open_store(words, str(other))
    return here


def _by_route(words: Words, path: Path, n: int, reply: Reply, where: str | None) -> int:
    real = path.resolve()
    folder = location.folder_of_route(real)
    if where is not None or folder:
        store = open_store(words, str(folder) if where is None else where, folder)
        if (flags := reports.flags_of_case(store, real.stem)) is not None:
            ids = {flag.judgement.n: flag.id for flag in flags}
            _require_contradiction(ids, n, path)
            return _in_store(words, store, ids[n], reply)
        status = _in_file(words, path, n, reply)
        warn(words, words("store.answer.not-counted", store=store.name))
        return status
    return _in_file(words, path, n, reply)


def _in_store(words: Words, store: Store, flag_id: str, reply: Reply) -> int:
    flag = store.answer(flag_id, reply)
    found = reports.summary(store)
    click.echo(report.judgement_line(words, flag.judgement, flag.statement))
    click.echo(words(f"cli.answered.{reply}", n=flag.judgement.n))
    accounts = [account for account in found.record.deciding() if account in flag.accounts]
    click.echo("\n".join(store_report.precision_lines(words, found, accounts or flag.accounts[:1])))
    return 0


def _in_file(words: Words, path: Path, n: int, reply: Reply) -> int:
    from citizens_agent.route.reader import save_route  # slow to import, and a store needs neither
    from citizens_agent.sim.route_reader import read_route

    with locked(path):
        route = read_route(path)
        found = {j.n: j for j in route.judgements if j.verdict is Verdict.CONTRADICTED}
        _require_contradiction(found, n, path)
        route = replace(route, events=(*route.events, Answer(n, reply, from_log=not found[n].shown)))
        save_route(route, path)

    critic = replay(route)
    click.echo(report.judgement_line(words, found[n], route.claims().get(n)))
    click.echo(words(f"cli.answered.{reply}", n=n))
    click.echo("\n".join(report.budget_lines(words, critic, route_score(route, critic).recall)))
    return 0


def _require_contradiction(numbers: Collection[int], n: int, path: Path) -> None:
    if not numbers:
        raise Problem("no-contradiction", file=str(path))
    if n not in numbers:
        valid = excerpt(", ".join(map(str, sorted(numbers))))
        raise Problem("not-contradicted", file=str(path), n=n, valid=valid)


def _number(text: str) -> int:
    return int(Number(1, _MOST_CLAIMS).convert(text, click.Argument(["n"]), None))


def _reply(text: str) -> Reply:
    if text not in list(Reply):
        raise unknown("reply", text, Reply)
    return Reply(text)
