"""An audit's routes, saved."""

from pathlib import Path

from citizens_agent.audit.privacy import masked_route
from citizens_agent.audit.result import Audit
from citizens_agent.cli.audit_report.findings import Findings
from citizens_agent.route.reader import save_route
from citizens_agent.support import files
from citizens_agent.support.problem import Problem


def save_routes(findings: Findings, target: Path) -> None:
    if len(findings.audits) == 1 and not target.is_dir():
        _save(findings.audits[0][1], target)
        return
    if target.suffix == ".json" or target.is_file():
        raise Problem("save-many", file=str(target))
    try:
        target.mkdir(exist_ok=True)
    except OSError as error:
        raise files.os_problem(error, target, "cannot-write") from None
    for number, (file, each) in enumerate(findings.audits, 1):
        _save(each, target / f"{number:04}-{Path(file).name.partition('.')[0][:100]}.route.json")


def _save(audit: Audit, path: Path) -> None:
    save_route(masked_route(audit.route, audit.private), path)
