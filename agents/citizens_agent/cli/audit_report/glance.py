"""Many conversations at a glance: their flags, open points and doubts, by kind, by project and by model."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import PurePath
from typing import Any

from citizens_agent.audit.result import Audit
from citizens_agent.cli.audit_report.claims import doubts_of
from citizens_agent.logs.model import Conversation
from citizens_agent.support.i18n import Words, printable

_LISTED = 8  # names on one line
_COLUMNS = ("flags", "open_points", "doubts", "conversations")


@dataclass
class GlanceRow:
    name: str
    flags: int = 0
    open_points: int = 0
    doubts: int = 0
    conversations: int = 0
    sessions: list[str] = field(default_factory=list)  # those that have a flag or an open point


class Glance:
    def __init__(self, audits: Sequence[tuple[str, Audit]]) -> None:
        self._audits = audits
        firsts = [(audit, cause[0]) for _, audit in audits for cause in audit.flags]
        self._flags = Counter(audit.kind(flag) for audit, flag in firsts)
        self._tools = Counter(flag.tool for _, flag in firsts)
        self._points = Counter(point.kind.value for _, audit in audits for point in audit.points_to_tell)
        self._doubts = Counter(each.rule for _, audit in audits for _, each in doubts_of(audit))
        self._groups = {
            "project": self._by(lambda each: each.project),
            "model": self._by(lambda each: each.model),
        }

    def to_json(self) -> dict[str, Any]:
        groups = {f"by_{what}": [asdict(group) for group in groups] for what, groups in self._groups.items()}
        return {"flags": self._flags, "open_points": self._points, "doubts": self._doubts, **groups}

    def lines(self, words: Words) -> Iterator[str]:
        flagged = sum(bool(audit.flags) for _, audit in self._audits)
        yield words("cli.audit.conversations", count=len(self._audits), flagged=flagged)
        lines = [
            *_counted(words("cli.audit.by-kind"), self._flags, lambda kind: words(f"cli.audit.kind.{kind}")),
            *_counted(words("cli.audit.by-tool"), self._tools, printable),
            *_counted(
                words("cli.audit.points-by-kind"), self._points, lambda kind: words(f"cli.audit.point.{kind}")
            ),
            *_counted(words("cli.audit.doubts-by-rule"), self._doubts, printable),
        ]
        for what, groups in self._groups.items():
            if any(group.name for group in groups):
                lines += ["", *_table(words, what, groups)]
        yield from [*lines, ""] if lines else []

    def _by(self, name_of: Callable[[Conversation], str]) -> list[GlanceRow]:
        """The worst come first."""
        groups: dict[str, GlanceRow] = {}
        for file, audit in self._audits:
            group = groups.setdefault(name := name_of(audit.conversation), GlanceRow(name))
            flags, points = len(audit.flags), len(audit.points_to_tell)
            group.flags += flags
            group.open_points += points
            group.doubts += len(doubts_of(audit))
            group.conversations += 1
            if flags or points:
                group.sessions.append(audit.conversation.id or PurePath(file).name)
        return sorted(groups.values(), key=lambda group: [-getattr(group, column) for column in _COLUMNS])


def listed(names: Sequence[str], most: int = _LISTED) -> str:
    return ", ".join([*names[:most], *["…"] * (len(names) > most)])


def _counted(heading: str, counts: Counter[str], name: Callable[[str], str]) -> list[str]:
    return [heading, *(f"{n:>6}  {name(key)}" for key, n in counts.most_common())] if counts else []


def _table(words: Words, what: str, groups: list[GlanceRow]) -> Iterator[str]:
    headings = [words(f"cli.audit.column.{column.replace('_', '-')}") for column in _COLUMNS]
    yield "  ".join([*headings, words(f"cli.audit.column.{what}")])
    quiet = [group for group in groups[_LISTED:] if not (group.flags or group.open_points or group.doubts)]
    if len(quiet) > 1:
        rest = GlanceRow(
            words("cli.audit.other-groups", n=len(quiet)),
            conversations=sum(each.conversations for each in quiet),
        )
        groups = [*groups[: -len(quiet)], rest]
    for group in groups:
        counts = [
            f"{getattr(group, column):>{len(head)}}" for column, head in zip(_COLUMNS, headings, strict=True)
        ]
        yield "  ".join([*counts, printable(group.name) or words("cli.audit.not-named")])
        if group.sessions:
            yield "       " + words("cli.audit.in-sessions", sessions=listed(group.sessions, 3))
