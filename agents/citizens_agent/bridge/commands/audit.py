"""The commands that check a real agent's logs, as `citizens-agent audit` does. Nothing here is stored."""

import shlex
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any, Literal

from citizens_agent.audit.audit import audit, reading_options
from citizens_agent.audit.files import FromFile, from_file, from_files
from citizens_agent.audit.privacy import masked_route, with_private
from citizens_agent.audit.result import Audit
from citizens_agent.bridge.audit import summary, views
from citizens_agent.bridge.audit.databases import BESIDE
from citizens_agent.bridge.audit.given_checks import given_checks
from citizens_agent.bridge.audit.progress import Broadcast
from citizens_agent.bridge.audit.review import Review
from citizens_agent.bridge.audit.strays import refuse_own_file
from citizens_agent.bridge.audit.uploads import place
from citizens_agent.bridge.case_view import case_view
from citizens_agent.bridge.state import Commands, State
from citizens_agent.bridge.to_view import problem_view
from citizens_agent.bridge.views import CaseView, EntryView, RouteFile
from citizens_agent.checks.facts import CheckSet
from citizens_agent.checks.values import named_values
from citizens_agent.hotz.earned import SWITCH, rule_records
from citizens_agent.hotz.events import Act, Answer, Resume, Stop, SwitchRule, Tune
from citizens_agent.logs.beside import OWN_FOLDERS
from citizens_agent.logs.formats.opencode import is_database
from citizens_agent.logs.model import Conversation
from citizens_agent.logs.paths import in_reading_order, logs_in
from citizens_agent.logs.unpack import SUFFIXES, is_log_name
from citizens_agent.route.codec import event_from_json, route_to_bytes
from citizens_agent.support.gc_pause import gc_paused
from citizens_agent.support.problem import Problem

_MOST_NAMED = 3  # logs, in the command that is offered


class AuditCommands(Commands):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._reviews: list[Review] = []
        self._with_checks = False
        self._acts: list[Act] = []
        self._rules_off: frozenset[str] = frozenset()

    # Reading.

    def wanted(self, names: list[str]) -> dict[str, list[bool]]:
        """A file that was picked by itself is read whatever its name, and one in a folder by its name."""
        return {"wanted": ["/" not in name or _belongs_to_a_log(Path(name)) for name in names]}

    def read(
        self,
        logs: list[views.Upload],
        checks: list[views.Upload],
        databases: list[views.Upload],
        folder: list[views.Upload],
        values: list[str],
        channel: str = "",
        again: bool = False,
    ) -> views.Audited:
        """The progress is broadcast on `channel`. `again`: these are the same logs, so the answers stay."""
        findings: views.Audited = {
            "conversations": [],
            "refused": [],
            "passed_over": 0,
            "traps": [],
            "unused": [],
            "idle": [],
            "may_lag": [],
            "command": _command(logs, checks[:1], values),
        }
        given = _named(values)
        with TemporaryDirectory() as temporary:
            root = Path(temporary)
            names = {
                path: name for path, name in place(logs, root / "logs").items() if not name.endswith(BESIDE)
            }
            if len(names) == 1:
                refuse_own_file(*next(iter(names.items())))
            check_set = given_checks(root, checks, databases, folder, findings)
            try:
                audits = _audit_logs(root / "logs", names, check_set, given, channel, findings)
            finally:
                if check_set:
                    check_set.close_connections()
        replies = (
            [review.replies for review in self._reviews]
            if again and len(audits) == len(self._reviews)
            else None
        )
        self._reviews = [
            Review(name, each, self._rules_off, replies[index] if replies else [])
            for index, (name, each) in enumerate(audits)
        ]
        self._with_checks = check_set is not None
        findings["conversations"] = self._listing()
        findings["traps"] = [{"key": t.key, "check": t.check} for t in check_set.traps()] if check_set else []
        findings["unused"] = sorted(given.keys() - check_set.parameters) if check_set else []
        return findings

    def obey(self, stopped: bool, rules_off: list[str]) -> dict[str, list[views.Listed]]:
        """Take in the off switch and the rules of statements, which the owner sets for the whole page."""
        switched = [isinstance(act, Stop) for act in self._acts if isinstance(act, Stop | Resume)]
        if stopped != (switched or [False])[-1]:
            self._acts.append(Stop() if stopped else Resume())
        off = frozenset(SWITCH + name for name in rules_off if name in rule_records())
        if off != self._rules_off:
            self._rules_off, self._reviews = off, [review.under(off) for review in self._reviews]
        return {"conversations": self._listing()}

    def close(self) -> dict[str, None]:
        self._reviews, self._acts = [], []
        return {}

    # Looking at one conversation.

    def show(self, index: int) -> views.Transcript:
        review = self._review(index)
        with gc_paused():
            return {
                "listed": summary.listed(index, review.file, review.audit),
                "coverage": summary.coverage(review.audit, with_checks=self._with_checks),
                "rows": review.rows.outline(),
                "view": self._view(index),
            }

    def unfold(self, index: int, start: int, end: int) -> dict[str, list[views.MessageRow | views.CallRow]]:
        return {"rows": self._review(index).rows.between(start, end)}

    def message(self, index: int, step: int) -> views.Excerpt:
        return self._review(index).rows.text(step)

    def call(self, index: int, n: int) -> views.CallDetail:
        return self._review(index).rows.detail(n)

    def evidence(self, index: int, n: int) -> views.GroundsView:
        return self._review(index).evidence(n)

    def doubts(self, index: int) -> dict[str, list[EntryView]]:
        return {"doubts": self._review(index).doubts()}

    def turn(self, index: int, items: Literal["shown", "log"], pages: int) -> CaseView:
        back = self._review(index).case(self._acts).pages_back
        back[items] = max(back[items] + pages, 0)
        return self._view(index)

    def download(self, index: int) -> RouteFile:
        review = self._review(index)
        route = masked_route(review.case(self._acts).route(), review.audit.private)
        stem = PurePosixPath(review.file).name.partition(".")[0][:100]
        return {"name": f"{stem or 'audit'}.route.json", "text": route_to_bytes(route).decode()}

    # The owner's acts.

    def act(self, index: int, event: dict[str, Any]) -> CaseView:
        review, act = self._review(index), event_from_json(event)
        if isinstance(act, Answer):
            review.answer(self._acts, act)
        elif isinstance(act, SwitchRule):
            self._acts.append(act)
        else:
            raise TypeError(event)
        return self._view(index)

    def tune(self, index: int, settings: dict[str, Any]) -> CaseView:
        tuned = replace(self._review(index).case(self._acts).citizen.critic.settings, **settings)
        self._acts.append(Tune(tuned.warmup, tuned.threshold, tuned.grace))
        return self._view(index)

    def office_stop(self, index: int) -> CaseView:
        self._review(index).refuse_stop(self._acts)
        return self._view(index)

    def _view(self, index: int) -> CaseView:
        return case_view(self._review(index).case(self._acts))

    def _review(self, index: int) -> Review:
        if index >= len(self._reviews):  # Python was started again
            raise Problem("audit-gone")
        return self._reviews[index]

    def _listing(self) -> list[views.Listed]:
        numbered = enumerate(self._reviews)
        return summary.worst_first([summary.listed(index, each.file, each.audit) for index, each in numbered])


def _belongs_to_a_log(path: Path) -> bool:
    """A session's own folder holds its saved outputs too, and a database may have files beside it."""
    database = path.with_name(path.name.removesuffix("-wal"))
    return is_log_name(path.name) or is_database(database) or path.parent.name in OWN_FOLDERS


def _named(values: list[str]) -> dict[str, str]:
    try:
        return named_values(values)
    except Problem as problem:
        raise Problem("audit-bad-value", value=problem.values.get("value")) from None


def _audit_logs(
    folder: Path,
    names: dict[Path, str],
    checks: CheckSet | None,
    given: dict[str, str],
    channel: str,
    findings: views.Audited,
) -> list[tuple[str, Audit]]:
    picked = [path for path, name in names.items() if "/" not in name]
    logs = in_reading_order({*picked, *logs_in(folder)})
    progress = Broadcast(channel, sum(log.stat().st_size for log in logs))

    def read(log: Path) -> FromFile[Audit]:
        def make(conversation: Conversation) -> Audit:
            return with_private(audit(conversation, checks, given=given, saved=log.stat().st_mtime), checks)

        made = from_file(log, make, reading_options(checks), progress.file)
        progress.checked(log.stat().st_size)
        return made

    found = from_files(logs, picked, read)
    for log, problem in found.refused:
        problem.file = names[log]
    if not found.made and len(found.refused) <= 1:
        raise found.refused[0][1] if found.refused else Problem("no-logs", suffixes=" ".join(SUFFIXES))
    findings["passed_over"] += len(found.passed_over)
    findings["refused"] = [problem_view(problem) for _, problem in found.refused]
    return [(names[log], each) for log, each in found.made]


def _command(logs: list[views.Upload], checks: list[views.Upload], values: list[str]) -> str:
    tops = list(dict.fromkeys(log["name"].partition("/")[0] for log in logs))
    paths = (
        [f"./{top}" if top.startswith("-") else top for top in tops] if len(tops) <= _MOST_NAMED else ["."]
    )
    options = [*(("--checks", each["name"]) for each in checks), *(("--set", value) for value in values)]
    return shlex.join(["citizens-agent", "audit", *paths, *(word for option in options for word in option)])
