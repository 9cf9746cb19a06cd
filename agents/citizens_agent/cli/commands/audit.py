"""`citizens-agent audit`: hold what an agent said and reported against its own log and a registry."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import click

from citizens_agent.checks.values import named_values
from citizens_agent.cli.audit_report.findings import Findings
from citizens_agent.cli.audit_report.text import report_lines
from citizens_agent.cli.audit_run.auditor import Auditor
from citizens_agent.cli.audit_run.choice import chosen_logs, latest_log_here, said_in
from citizens_agent.cli.base import BAD_INPUT, Command, FileName, Number
from citizens_agent.cli.check_options import timeout_option
from citizens_agent.cli.options import ids, rule_of_statements
from citizens_agent.cli.report import json_text
from citizens_agent.statements.read.model import ModelReader
from citizens_agent.support import files
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem

_FILE = FileName()


@click.command(cls=Command, help="help.audit")
@click.argument("paths", metavar="[LOG_OR_FOLDER...]", nargs=-1, type=_FILE)
@click.option("--doubts", is_flag=True, help="help.audit.doubts")
@click.option("--said", multiple=True, metavar="FILE", type=_FILE, help="help.audit.said")
@click.option("--days", type=Number(1, 10_000), help="help.audit.days")
@click.option("--checks", "checks_name", metavar="FILE|NAME", help="help.audit.checks")
@click.option("--set", "pairs", multiple=True, metavar="NAME=VALUE", help="help.audit.set")
@timeout_option(help="help.audit.timeout")
@click.option("--strict", is_flag=True, help="help.audit.strict")
@click.option("--rule-off", multiple=True, metavar="NAME", help="help.audit.rule-off")
@click.option("--model", metavar="URL", help="help.audit.model")
@click.option("--model-name", metavar="NAME", help="help.audit.model-name")
@click.option("--jobs", type=Number(1, 61), help="help.audit.jobs")
@click.option("--save", metavar="ROUTE", type=_FILE, help="help.audit.save")
@click.option("--junit", metavar="FILE", type=_FILE, help="help.audit.junit")
@click.option("--markdown", "summary", metavar="FILE", type=_FILE, help="help.audit.markdown")
@click.option("--json", "as_json", is_flag=True, help="help.audit.json")
@click.pass_obj
def command(
    words: Words,
    paths: tuple[Path, ...],
    doubts: bool,
    said: tuple[Path, ...],
    days: int | None,
    checks_name: str | None,
    pairs: tuple[str, ...],
    timeout: float,
    strict: bool,
    rule_off: tuple[str, ...],
    model: str | None,
    model_name: str | None,
    jobs: int | None,
    save: Path | None,
    junit: Path | None,
    summary: Path | None,
    as_json: bool,
) -> int:
    texts = [said_in(path) for path in said]
    chosen = latest_log_here() if said and not paths else chosen_logs(paths, days)
    _keep_inputs([*chosen.logs, *said, *map(Path, filter(None, [checks_name]))], (save, junit, summary))
    rules_off = frozenset(map(rule_of_statements, ids(rule_off)))
    auditor = replace(_auditor(checks_name, pairs, timeout, model, model_name), rules_off=rules_off)
    findings = Findings.of(
        auditor.with_said(chosen, texts) if said else auditor.logs(words, chosen, jobs), chosen
    )
    if auditor.checks:
        auditor.checks.close_connections()

    for problem in findings.refused:
        click.echo(words.problem(problem), err=True)
    if not findings.audits:
        if findings.refused:
            return BAD_INPUT
        raise chosen.none_found()
    lines = report_lines(words, findings, with_checks=bool(auditor.checks), with_doubts=doubts)
    report = list(lines) if summary or not as_json else []
    if save:
        from citizens_agent.cli.audit_report.routes import save_routes  # pydantic is slow to import

        save_routes(findings, save)
    if junit:
        from citizens_agent.cli.audit_report.junit import junit_xml

        files.write_atomically(junit, junit_xml(words, findings, strict))
    if summary:
        from citizens_agent.cli.audit_report.markdown import markdown

        files.write_atomically(summary, markdown(words, findings, report))
    for warning in _warnings(words, auditor):
        click.echo(warning, err=True)
    click.echo(json_text(findings.to_json(words)) if as_json else "\n".join(report))
    if any(Path(problem.file) in paths for problem in findings.refused):
        return BAD_INPUT
    if auditor.reader and auditor.reader.dropped and not findings.flagged:
        return BAD_INPUT  # the rules stood in, and may not know the language
    return int(findings.flagged or (strict and (findings.fell_short or findings.pointed)))


def _auditor(
    checks_name: str | None, pairs: tuple[str, ...], timeout: float, model: str | None, model_name: str | None
) -> Auditor:
    given, checks = named_values(pairs), None
    if bool(model) != bool(model_name):
        raise Problem("model-options")
    if checks_name is not None:
        from citizens_agent.checks.load import load_checks

        checks = load_checks(checks_name)
    return Auditor(checks, ModelReader(model, model_name) if model and model_name else None, given, timeout)


def _keep_inputs(inputs: list[Path], outputs: Iterable[Path | None]) -> None:
    for output in filter(None, outputs):
        if any(files.same_file(output, each) for each in inputs):
            raise Problem("save-over-input", file=str(output))


def _warnings(words: Words, auditor: Auditor) -> Iterator[str]:
    checks = auditor.checks
    for name in sorted(auditor.given.keys() - (checks.parameters if checks else ())):
        yield words("cli.audit.unused", name=name)
    for trap in checks.traps() if checks else ():
        yield words(trap.key, check=trap.check)
    for code, count in auditor.reader.dropped.items() if auditor.reader else ():
        yield words("cli.audit.model-dropped", n=count, reason=words(f"model.dropped.{code}"))
