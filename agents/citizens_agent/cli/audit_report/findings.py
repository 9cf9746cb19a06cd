"""All that one run of `audit` found."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from citizens_agent.audit.files import FromFiles
from citizens_agent.audit.result import Audit, counts
from citizens_agent.cli.audit_report.glance import Glance
from citizens_agent.cli.audit_run.choice import ChosenLogs
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem


@dataclass
class Findings:
    one_file: bool  # whether the user named one file, and no folder
    audits: list[tuple[str, Audit]] = field(default_factory=list)  # each with its file
    refused: list[Problem] = field(default_factory=list)  # files that could not be read
    passed_over: list[str] = field(default_factory=list)  # files in a folder that hold no conversation
    folders: dict[Path, int] = field(default_factory=dict)  # the owner's own, with how many logs each has

    @classmethod
    def of(cls, found: FromFiles[Audit], chosen: ChosenLogs) -> Self:
        audits = [(str(log), audit) for log, audit in found.made]
        refused = [problem for _, problem in found.refused]
        return cls(chosen.one_file, audits, refused, list(map(str, found.passed_over)), chosen.folders)

    @property
    def only(self) -> Audit | None:
        return self.audits[0][1] if self.one_file and len(self.audits) == 1 else None

    @property
    def flagged(self) -> bool:
        return any(audit.flags for _, audit in self.audits)

    @property
    def pointed(self) -> bool:
        """Whether an open point is shown."""
        return any(point.shown for _, audit in self.audits for point in audit.open_points)

    @property
    def checked(self) -> int:
        return sum(audit.checked for _, audit in self.audits)

    @property
    def fell_short(self) -> bool:
        return bool(self.refused) or not self.checked or any(audit.fell_short for _, audit in self.audits)

    def to_json(self, words: Words) -> dict[str, Any]:
        if self.only:
            return self.only.to_json(words)
        audits = [audit for _, audit in self.audits]
        return {
            "calls": sum(audit.calls for audit in audits),
            "failures": sum(audit.failures for audit in audits),
            "counts": counts(each for audit in audits for each in audit.judgements),
            "statement_counts": counts(each for audit in audits for each, _ in audit.statements),
            "conversations": [{"file": file, **audit.to_json(words)} for file, audit in self.audits],
            "refused": [{"file": each.file, "text": words.problem(each)} for each in self.refused],
            "passed_over": self.passed_over,
            "folders": [{"folder": str(folder), "logs": count} for folder, count in self.folders.items()],
            "summary": Glance(self.audits).to_json(),
        }
