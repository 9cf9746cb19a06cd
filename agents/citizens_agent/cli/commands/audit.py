"""`citizens-agent audit`: hold what an agent said and reported against its own log and a registry."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import click

from citizens_agent.audit.audit import audit, reading_options
from citizens_agent.audit.result import Audit
from citizens_agent.checks.load import load_checks
from citizens_agent.checks.values import named_values
from citizens_agent.cli.audit_report.findings import Findings
from citizens_agent.cli.audit_report.progress import Bar, progress_bar
from citizens_agent.cli.audit_report.text import report_lines
from citizens_agent.cli.base import BAD_INPUT, Command
from citizens_agent.cli.check_options import timeout_option
from citizens_agent.cli.report import json_text
from citizens_agent.logs.builder import Options
from citizens_agent.logs.model import Conversation
from citizens_agent.logs.paths import logs_in, read_path
from citizens_agent.logs.unpack import SUFFIXES
from citizens_agent.statements.model import ModelReader
from citizens_agent.support import files
from citizens_agent.support.gc_pause import gc_paused
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem

_FILE = click.Path(path_type=Path, readable=False)
_NO_CONVERSATION = ("error.not-a-transcript", "error.empty")


@click.command(cls=Command, help="help.audit")
@click.argument("paths", metavar="LOG_OR_FOLDER...", nargs=-1, required=True, type=_FILE)
@click.option("--checks", "checks_name", metavar="FILE|NAME", help="help.audit.checks")
@click.option("--set", "pairs", multiple=True, metavar="NAME=VALUE", help="help.audit.set")
@timeout_option(help="help.audit.timeout")
@click.option("--strict", is_flag=True, help="help.audit.strict")
@click.option("--model", metavar="URL", help="help.audit.model")
@click.option("--model-name", metavar="NAME", help="help.audit.model-name")
@click.option("--save", metavar="ROUTE", type=_FILE, help="help.audit.save")
@click.option("--junit", metavar="FILE", type=_FILE, help="help.audit.junit")
@click.option("--json", "as_json", is_flag=True, help="help.audit.json")
@click.pass_obj
def command(
    words: Words,
    paths: tuple[Path, ...],
    checks_name: str | None,
    pairs: tuple[str, ...],
    timeout: float,
    strict: bool,
    model: str | None,
    model_name: str | None,
    save: Path | None,
    junit: Path | None,
    as_json: bool,
) -> int:
    given = named_values(pairs)
    if bool(model) != bool(model_name):
        raise Problem("model-options")
    reader = ModelReader(model, model_name) if model and model_name else None
    logs = list(dict.fromkeys(log for path in paths for log in (logs_in(path) if path.is_dir() else [path])))
    sources = [*logs, Path(checks_name)] if checks_name else logs
    for output in filter(None, (save, junit)):
        if any(_same_file(output, source) for source in sources):
            raise Problem("save-over-input", file=str(output))
    checks = None if checks_name is None else load_checks(checks_name)
    findings = Findings(one_file=len(paths) == 1 and not paths[0].is_dir())
    with progress_bar(words, logs) as bar:
        check = partial(audit, checks=checks, reader=reader, given=given, timeout=timeout, track=bar.facts)
        _audit_logs(findings, logs, set(paths), reading_options(checks), check, bar)
    if checks:
        checks.close_connections()

    for problem in findings.refused:
        click.echo(words.problem(problem), err=True)
    if not findings.audits:
        if findings.refused:
            return BAD_INPUT
        raise Problem("no-logs", file=str(paths[0]), suffixes=" ".join(SUFFIXES))
    if save:
        _save(findings, save)
    if junit:
        from citizens_agent.cli.audit_report.junit import junit_xml

        files.write_atomically(junit, junit_xml(words, findings, strict))
    for name in sorted(given.keys() - (checks.parameters if checks else ())):
        click.echo(words("cli.audit.unused", name=name), err=True)
    for trap in checks.traps() if checks else ():
        click.echo(words(trap.key, check=trap.check), err=True)
    for code, count in reader.dropped.items() if reader else ():
        click.echo(words("cli.audit.model-dropped", n=count, reason=words(f"model.dropped.{code}")), err=True)
    click.echo(
        json_text(findings.to_json(words))
        if as_json
        else "\n".join(report_lines(words, findings, bool(checks)))
    )
    if any(Path(problem.file) in paths for problem in findings.refused):
        return BAD_INPUT
    fell_short = findings.fell_short or bool(reader and reader.dropped)
    return int(findings.flagged or (strict and (fell_short or findings.pointed)))


def _audit_logs(
    findings: Findings,
    logs: Iterable[Path],
    named: set[Path],
    options: Options,
    check: Callable[[Conversation], Audit],
    bar: Bar,
) -> None:
    sub_agents: set[Path] = set()
    for log in logs:
        if log in sub_agents:
            continue
        audits = []
        try:
            with gc_paused():
                for conversation in read_path(log, options, sub_agents, bar.file):
                    audits.append((str(log), check(conversation)))
                    conversation.steps = []  # a folder of logs may be larger than memory
        except Problem as problem:
            if log not in named and problem.key in _NO_CONVERSATION:
                findings.passed_over.append(str(log))
            else:
                findings.refused.append(problem)
        else:
            findings.audits += audits


def _save(findings: Findings, target: Path) -> None:
    from citizens_agent.route.reader import save_route  # pydantic is slow to import

    if len(findings.audits) == 1 and not target.is_dir():
        save_route(findings.audits[0][1].route, target)
        return
    if target.suffix == ".json" or target.is_file():
        raise Problem("save-many", file=str(target))
    try:
        target.mkdir(exist_ok=True)
    except OSError as error:
        raise files.os_problem(error, target, "cannot-write") from None
    for number, (file, each) in enumerate(findings.audits, 1):
        save_route(each.route, target / f"{number:04}-{Path(file).name.partition('.')[0][:100]}.route.json")


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False
