"""The audit of the chosen logs, with what the options ask for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import inf
from pathlib import Path

from citizens_agent.audit.audit import audit, reading_options
from citizens_agent.audit.files import FromFile, FromFiles, from_file, from_files
from citizens_agent.audit.privacy import with_private
from citizens_agent.audit.result import Audit
from citizens_agent.audit.said import with_said
from citizens_agent.checks.facts import TIMEOUT, CheckSet
from citizens_agent.cli.audit_run.choice import ChosenLogs
from citizens_agent.cli.audit_run.cores import cores_for, on_cores
from citizens_agent.cli.audit_run.progress import Bar, progress_bar
from citizens_agent.logs.model import Conversation
from citizens_agent.statements.read.model import ModelReader
from citizens_agent.support.i18n import Words

_NO_BAR = Bar()


@dataclass(frozen=True)
class Auditor:
    checks: CheckSet | None = None
    reader: ModelReader | None = None
    given: Mapping[str, str] = field(default_factory=dict)
    timeout: float = TIMEOUT
    rules_off: frozenset[str] = frozenset()

    def logs(self, words: Words, chosen: ChosenLogs, jobs: int | None) -> FromFiles[Audit]:
        """A registry or a model is asked from one process, so that it is not asked more than before."""
        sizes = {log: _size(log) for log in chosen.logs}
        cores = 1 if self.checks or self.reader else min(jobs or cores_for(sizes), len(sizes))
        with progress_bar(words, sum(sizes.values()), forks=cores > 1) as bar:
            done = on_cores(self._file, sizes, cores, bar.advance) if cores > 1 else {}
            found = from_files(chosen.logs, chosen.named, lambda log: done.get(log) or self._file(log, bar))
        found.made = [(log, each) for log, each in found.made if _is_wanted(each.conversation, chosen)]
        return found

    def with_said(self, chosen: ChosenLogs, texts: Sequence[str]) -> FromFiles[Audit]:
        options = reading_options(self.checks)
        read = from_files(chosen.logs, chosen.named, lambda log: from_file(log, lambda each: each, options))
        found: FromFiles[Audit] = FromFiles([], read.refused, read.passed_over)
        if wanted := [(log, each) for log, each in read.made if _is_wanted(each, chosen)]:
            whole = with_said([each for _, each in wanted], texts)
            if read.refused:  # the texts may speak of what is in those files
                whole.first_gap = whole.first_gap if whole.incomplete else len(whole.steps) - len(texts)
                whole.unread += [log.name for log, _ in read.refused]
            found.made = [(next(log for log, each in wanted if each is whole), self._conversation(whole))]
        return found

    def _file(self, log: Path, bar: Bar = _NO_BAR) -> FromFile[Audit]:
        made = partial(self._conversation, bar=bar, saved=_saved(log) if self.checks else inf)
        return from_file(log, made, reading_options(self.checks), bar.file)

    def _conversation(self, conversation: Conversation, bar: Bar = _NO_BAR, saved: float = inf) -> Audit:
        """Its steps are let go, since a folder of logs may be larger than memory."""
        made = audit(
            conversation, self.checks, self.reader, self.given, self.timeout, bar.facts, saved, self.rules_off
        )
        made = with_private(made, self.checks)
        conversation.steps = []
        return made


def _is_wanted(conversation: Conversation, chosen: ChosenLogs) -> bool:
    return chosen.only in ("", conversation.id) and (conversation.ended or chosen.since) >= chosen.since


def _saved(log: Path) -> float:
    """A pipe has no time of its own."""
    return log.stat().st_mtime if log.is_file() else inf


def _size(log: Path) -> int:
    try:
        return log.stat().st_size
    except OSError:  # reading it will say why
        return 0
