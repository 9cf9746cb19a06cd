"""The audit and the receipts as Markdown, for a job's summary.

All that comes from a log is in indented code blocks, where no text can become markup or a mention.
"""

from collections.abc import Iterable, Iterator

from citizens_agent.cli.audit_report.claims import title
from citizens_agent.cli.audit_report.findings import Findings
from citizens_agent.cli.receipt_report import receipt_lines
from citizens_agent.support.i18n import Words, printable
from citizens_agent.support.masking import mask

_LONGEST = 100_000  # characters of one block. GitHub drops a summary of more than 1 MiB.


def markdown(words: Words, findings: Findings, report: Iterable[str]) -> bytes:
    """`report` is what the terminal gets."""
    flags = sum(len(audit.flags) for _, audit in findings.audits)
    points = sum(len(audit.points_to_tell) for _, audit in findings.audits)
    key = "cli.audit.markdown.heading" if findings.checked or points else "cli.audit.markdown.unchecked"
    lines = [
        f"## {words(key, flags=flags, points=points)}",
        *_block(words, report),
        f"### {words('cli.audit.markdown.receipt')}",
        *_block(words, list(_receipts(words, findings)) or [words("receipt.nothing")]),
    ]
    return "\n".join(lines).encode()


def _receipts(words: Words, findings: Findings) -> Iterator[str]:
    for file, audit in findings.audits:
        turns = {each.turn: lines for each in audit.receipts if (lines := list(receipt_lines(words, each)))}
        if turns and not findings.only:
            yield title(file, audit)
        for turn, lines in turns.items():
            yield words("receipt.turn", turn=turn)
            yield from (mask(line, audit.private) for line in lines)
        if audit.conversation.incomplete:
            yield words("receipt.incomplete")


def _block(words: Words, lines: Iterable[str]) -> Iterator[str]:
    yield ""
    size = 0
    for line in map(printable, lines):
        size += len(line) + 5
        if size > _LONGEST:
            yield f"    {words('cli.audit.markdown.cut')}"
            break
        yield f"    {line}".rstrip()
    yield ""
