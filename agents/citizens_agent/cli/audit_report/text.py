"""The flags and open points, and then how much was checked and what was not."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from citizens_agent.audit.result import Audit, counts
from citizens_agent.cli.audit_report.claims import doubt_lines, doubts_of, flag_lines, open_point_lines, title
from citizens_agent.cli.audit_report.findings import Findings
from citizens_agent.cli.audit_report.glance import Glance, listed
from citizens_agent.cli.report import gaps_lines, verdict_name
from citizens_agent.hotz.critic import Judgement
from citizens_agent.support.i18n import Words


def report_lines(words: Words, findings: Findings, *, with_checks: bool, with_doubts: bool) -> Iterator[str]:
    audits = [audit for _, audit in findings.audits]
    if read := {folder: count for folder, count in findings.folders.items() if count}:
        yield from (words("cli.audit.folder", folder=str(at), count=count) for at, count in read.items())
        yield ""
    for file, audit in findings.audits:
        lines = [*flag_lines(words, audit), *open_point_lines(words, audit)]
        lines += doubt_lines(words, audit) if with_doubts else ()
        lines += () if findings.only else _unread_lines(words, audit)
        if lines:
            yield from [*lines, ""] if findings.only else [title(file, audit), *lines, ""]
    if not findings.flagged:
        yield words("cli.audit.no-flags") if findings.checked else words("cli.audit.nothing-checked")
        yield ""
    if len(audits) > 1:
        yield from Glance(findings.audits).lines(words)
    yield from _coverage(words, audits, with_checks)
    if not with_doubts and (count := sum(len(doubts_of(audit)) for audit in audits)):
        yield words("cli.audit.doubts", count=count)
    if count := sum(not point.shown for audit in audits for point in audit.open_points):
        yield words("cli.audit.other-points", count=count)
    yield from _left_out(words, findings)


def _left_out(words: Words, findings: Findings) -> Iterator[str]:
    audits = [audit for _, audit in findings.audits]
    if findings.only:
        yield from _unread_lines(words, findings.only)
    elif count := sum(len(audit.damaged) + len(audit.conversation.unread) for audit in audits):
        yield words("cli.audit.not-read", count=count)
    if count := sum(audit.skipped for audit in audits):
        yield words("cli.audit.skipped", count=count)
    if count := sum(audit.conversation.missing_start for audit in audits):
        yield words("cli.audit.missing-start", count=count)
    if count := sum(audit.conversation.missing_agent for audit in audits):
        yield words("cli.audit.missing-agent", count=count)
    if count := sum(audit.conversation.strays for audit in audits):
        yield words("cli.audit.strays", count=count)
    if findings.refused:
        files = listed([problem.file for problem in findings.refused])
        yield words("cli.audit.refused", count=len(findings.refused), files=files)
    if findings.passed_over:
        yield words(
            "cli.audit.passed-over", count=len(findings.passed_over), files=listed(findings.passed_over)
        )


def _unread_lines(words: Words, audit: Audit) -> Iterator[str]:
    if places := audit.damaged:
        yield words("cli.audit.damaged", count=len(places), places=listed(places))
    if places := audit.conversation.unread:
        yield words("cli.audit.unread", count=len(places), places=listed([each or "#1" for each in places]))


def _coverage(words: Words, audits: list[Audit], with_checks: bool) -> Iterator[str]:
    calls, failures = sum(audit.calls for audit in audits), sum(audit.failures for audit in audits)
    yield words("cli.audit.calls", count=calls, failures=failures)
    if with_checks:
        yield from _verdicts(words, [each for audit in audits for each in audit.judgements])
        yield from gaps_lines(
            words, dict.fromkeys(tool for audit in audits for tool in audit.route.checks.gaps)
        )
    elif calls:
        yield "  " + words("cli.audit.no-checks")
    if statements := [each for audit in audits for each, _ in audit.statements]:
        checked = sum(not each.reason for each in statements)
        yield words("cli.audit.statements", count=len(statements), checked=checked)
        yield from _verdicts(words, statements)
    elif spoken := sum(audit.spoken for audit in audits):
        yield words("cli.audit.no-statements", count=spoken)
    elif not with_checks:
        yield words("cli.audit.no-messages")


def _verdicts(words: Words, judgements: Sequence[Judgement]) -> Iterable[str]:
    found = counts(judgements).items()
    yield " · ".join(words("cli.audit.count", name=verdict_name(words, verdict), n=n) for verdict, n in found)
    reasons = Counter(judgement.reason for judgement in judgements if judgement.reason)
    for reason, n in reasons.most_common():
        yield "  " + words("cli.audit.unchecked", n=n, reason=words.reason(reason))
