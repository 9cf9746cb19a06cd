"""`citizens-agent status`: whether the agent can see and be heard, and what it has counted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, astuple, fields
from typing import Any

import click

from citizens_agent.cli.base import Command
from citizens_agent.cli.options import json_option
from citizens_agent.cli.report import json_text
from citizens_agent.cli.store_options import open_store, store_option
from citizens_agent.cli.store_report import precision_lines, time_text
from citizens_agent.hotz.budget import CHECK, RULE, SHARED
from citizens_agent.store.notices import StoredNotice
from citizens_agent.store.reports import Answers, Backlog, Counts, Summary, last_judged, summary
from citizens_agent.support.i18n import Words, printable
from citizens_agent.support.problem import Problem
from citizens_agent.support.to_json import to_json

# The text shows this many of each list; the JSON has all the days and causes.
_DAYS, _CAUSES, _NOTICES = 14, 10, 5


@click.command(cls=Command, help="help.status")
@store_option
@json_option
@click.option("--prometheus", is_flag=True, help="help.status.prometheus")
@click.pass_obj
def command(words: Words, where: str | None, as_json: bool, prometheus: bool) -> int:
    if as_json and prometheus:
        raise Problem("usage", command="citizens-agent status")
    store = open_store(words, where)
    with store.db.reading():
        store.db.check_pages()
    found = summary(store)
    if prometheus:  # a script that publishes them only on success must not hide bad news
        from citizens_agent.cli.metrics import metrics_text

        click.echo(metrics_text(found, last_judged(store)), nl=False)
        return 0
    if as_json:
        click.echo(json_text({"store": store.name, **_json(words, found)}))
    else:
        sections = filter(None, _sections(words, store.name, found))
        click.echo("\n\n".join("\n".join(lines) for lines in sections))
    return int(not found.is_healthy)


def _json(words: Words, found: Summary) -> dict[str, Any]:
    record, backlog = found.record, found.backlog
    return {
        "status": found.status,
        "healthy": found.is_healthy,
        "unsaved": backlog.unsaved,
        "lost": backlog.lost_at and time_text(backlog.lost_at),
        "undelivered": backlog.undelivered_flags,
        "undelivered_notices": backlog.undelivered_notices,
        "cases": sum(found.cases_by_day.values()),
        "open_cases": found.open_cases,
        **asdict(found.total),
        "broken_checks": [check.name for check in found.broken_checks],
        "broken_because": {
            name: {"reason": reason, "text": words.reason(reason), "since": time_text(since)}
            for name, reason, since in found.broken_checks
        },
        "refused": found.refused,
        "settings": to_json(record.settings, full=True),
        "budget": "per-check" if record.per_check else "shared",
        "accounts": {
            account or "shared": _account_json(found, account, answers)
            for account, answers in found.answers.items()
        },
        "graces": dict(record.graces),
        "days": {
            day: {"cases": found.cases_by_day.get(day, 0), **asdict(counts)}
            for day, counts in found.by_day.items()
        },
        "tools": {tool: asdict(counts) for tool, counts in found.by_tool.items()},
        "withheld_by_rule": dict(found.withheld_by_rule.most_common()),
        "unchecked_because": [
            {"tool": tool, "reason": reason, "count": count}
            for (tool, reason), count in found.unchecked_by_cause.most_common()
        ],
        "notices": [
            {"at": time_text(notice.at), "key": notice.key, "text": _notice_text(words, notice)}
            for notice in found.notices
        ],
    }


def _account_json(found: Summary, account: str, answers: Answers) -> dict[str, Any]:
    return {
        **to_json(found.record.tally(account), full=True),
        "answered": answers.tally.raised,
        "dismissed": answers.dismissed,
        "unanswered": answers.unanswered,
        "precision": answers.tally.precision if answers.tally.raised else None,
        "silenced": account in found.record.silenced(),
    }


def _backlog_lines(words: Words, backlog: Backlog) -> Iterator[str]:
    if backlog.lost_at:
        yield words("store.status.lost", time=time_text(backlog.lost_at))
    if backlog.unsaved:
        yield words("store.status.unsaved")
    if backlog.undelivered_flags:
        yield words("store.status.undelivered", count=backlog.undelivered_flags)
    if backlog.undelivered_notices:
        yield words("store.status.undelivered-notices", count=backlog.undelivered_notices)


def _sections(words: Words, name: str, found: Summary) -> list[list[str]]:
    record, status = found.record, found.status
    if status == "watching" and not found.is_healthy:
        status = "broken" if found.broken_checks else "behind"
    listed = (account for account in found.answers if record.per_check and account.startswith((CHECK, RULE)))
    top = [
        words(f"store.status.{status}"),
        *_backlog_lines(words, found.backlog),
        words("store.status.store", store=name),
        *precision_lines(words, found, dict.fromkeys([SHARED, *listed, *record.deciding()])),
        words(
            "store.status.totals",
            cases=sum(found.cases_by_day.values()),
            open=found.open_cases,
            **asdict(found.total),
        ),
    ]
    if found.total.claims == found.total.unchecked:
        top.append(words("store.status.nothing-checked"))
    if found.refused:
        top.append(words("store.status.refused", count=found.refused))
    broken = (
        words("store.status.broken-check", name=name, reason=words.reason(reason), since=time_text(since))
        for name, reason, since in found.broken_checks
    )
    withheld = (
        words("store.status.withheld-by", count=count, rule=rule)
        for rule, count in found.withheld_by_rule.most_common()
    )
    unchecked = (
        words("store.status.unchecked-by", count=count, tool=tool, reason=words.reason(reason))
        for (tool, reason), count in found.unchecked_by_cause.most_common(_CAUSES)
    )
    graces = (words("store.status.grace", name=name, count=grace) for name, grace in record.graces.items())
    notices = (f"{time_text(each.at)}  {_notice_text(words, each)}" for each in found.notices[:_NOTICES])
    columns = [column.name for column in fields(Counts)]
    days = [(day, found.cases_by_day.get(day, 0), *astuple(counts)) for day, counts in found.by_day.items()]
    return [
        top,
        _listed(words("store.heading.broken"), broken),
        _listed(words("store.heading.withheld"), withheld),
        _listed(words("store.heading.unchecked"), unchecked),
        _listed(words("store.heading.graces"), graces),
        _table(words, ["day", "cases", *columns], days[-_DAYS:]),
        _table(
            words, ["tool", *columns], [(tool, *astuple(counts)) for tool, counts in found.by_tool.items()]
        ),
        _listed(words("store.heading.notices"), notices),
    ]


def _notice_text(words: Words, notice: StoredNotice) -> str:
    if "text" in notice.values:  # as the watch gave it, in the watch's language
        return printable(str(notice.values["text"]))
    try:
        return words(notice.key, **notice.values)
    except KeyError:  # from another release
        return printable(f"{notice.key} {notice.subject}")


def _listed(heading: str, items: Iterable[str]) -> list[str]:
    lines = [f"  {item}" for item in items]
    return [heading, *lines] if lines else []


def _table(words: Words, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> list[str]:
    if not rows:
        return []
    cells = [[words(f"store.column.{column}") for column in columns]]
    cells += ([printable(str(value)) for value in row] for row in rows)
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, numbers, widths)]) for name, *numbers in cells]
