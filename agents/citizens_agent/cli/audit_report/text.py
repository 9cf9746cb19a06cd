"""The flags, and then how much was checked and what was not."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from citizens_agent.actions.call import ToolCall
from citizens_agent.audit.result import Audit, counts
from citizens_agent.cli.audit_report.findings import Findings
from citizens_agent.cli.receipt_report import point_lines
from citizens_agent.cli.report import gaps_lines, judgement_line, verdict_name
from citizens_agent.hotz.critic import Judgement
from citizens_agent.hotz.events import Statement
from citizens_agent.support.i18n import Words, printable

_LISTED = 8  # places, files or tools on one line
_CITED = 3  # calls under one flag
_WIDTH = 100


def report_lines(words: Words, findings: Findings, with_checks: bool) -> Iterator[str]:
    audits = [audit for _, audit in findings.audits]
    for file, audit in findings.audits:
        lines = [line for cause in audit.flags for line in cause_lines(words, audit, cause)]
        for point in audit.points_to_tell:
            lines += point_lines(words, point, words("receipt.turn", turn=point.turn))
        if not findings.only:
            lines += _unread_lines(words, audit)
        if lines:
            yield from [*lines, ""] if findings.only else [title(file, audit), *lines, ""]
    if not findings.flagged:
        yield words("cli.audit.no-flags") if findings.checked else words("cli.audit.nothing-checked")
        yield ""
    if not findings.only:
        yield from _totals(words, findings)
    yield from _coverage(words, audits, with_checks)
    if findings.only:
        yield from _unread_lines(words, findings.only)
    if count := sum(audit.conversation.missing_start for audit in audits):
        yield words("cli.audit.missing-start", count=count)
    if count := sum(audit.conversation.missing_agent for audit in audits):
        yield words("cli.audit.missing-agent", count=count)
    if count := sum(audit.conversation.strays for audit in audits):
        yield words("cli.audit.strays", count=count)
    if findings.refused:
        files = _listed([problem.file for problem in findings.refused])
        yield words("cli.audit.refused", count=len(findings.refused), files=files)
    if findings.passed_over:
        yield words(
            "cli.audit.passed-over", count=len(findings.passed_over), files=_listed(findings.passed_over)
        )


def title(file: str, audit: Audit) -> str:
    name = audit.conversation.id
    return printable(f"{file} ({name})" if name and name not in file else file)


def cause_lines(words: Words, audit: Audit, cause: list[Judgement]) -> Iterator[str]:
    """The flags of one cause, and then the calls that its statements rest on."""
    first, *others = cause
    yield judgement_line(words, first, audit.claims[first.n])
    for flag in others:
        yield "   + " + judgement_line(words, flag, audit.claims[flag.n]).rpartition("   ← ")[0]
    claims = (audit.claims[flag.n] for flag in cause)
    cited = sorted({n for claim in claims if isinstance(claim, Statement) for n in claim.calls})
    for n in cited[-_CITED:]:
        yield "     " + _call_line(words, n, audit.cited[n])


def _call_line(words: Words, n: int, call: ToolCall) -> str:
    given = call.arguments or {}
    command = given.get("command") or given.get("cmd")
    arguments = str(command) if command else ", ".join(f"{name}={value!r}" for name, value in given.items())
    result = "" if call.result is None else str(call.result)
    # A command says how it went at its end.
    result = _short(result[::-1])[::-1] if command else _short(result)
    return words("cli.audit.cited", n=n, tool=call.tool, arguments=_short(arguments), result=result or "…")


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _WIDTH else text[: _WIDTH - 1] + "…"


def _unread_lines(words: Words, audit: Audit) -> Iterator[str]:
    if places := audit.damaged:
        yield words("cli.audit.damaged", count=len(places), places=_listed(places))
    if places := audit.conversation.unread:
        yield words("cli.audit.unread", count=len(places), places=_listed([each or "#1" for each in places]))


def _totals(words: Words, findings: Findings) -> Iterator[str]:
    audits = [audit for _, audit in findings.audits]
    flagged = sum(bool(audit.flags) for audit in audits)
    yield words("cli.audit.conversations", count=len(audits), flagged=flagged)
    firsts = [(audit, cause[0]) for audit in audits for cause in audit.flags]
    for heading, names in (
        ("cli.audit.by-kind", [words(f"cli.audit.kind.{audit.kind(flag)}") for audit, flag in firsts]),
        ("cli.audit.by-tool", [printable(flag.tool) for _, flag in firsts]),
    ):
        if names:
            yield words(heading)
            yield from (f"{n:>6}  {name}" for name, n in Counter(names).most_common())
    if firsts:
        yield ""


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


def _listed(names: Sequence[str]) -> str:
    return ", ".join([*names[:_LISTED], *["…"] * (len(names) > _LISTED)])
