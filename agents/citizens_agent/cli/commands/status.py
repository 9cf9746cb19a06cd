"""`citizens-agent status`: whether the agent can see and be heard, and what it has counted."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple, fields
from typing import Any

import click

from citizens_agent.cli.base import Command
from citizens_agent.cli.options import json_option
from citizens_agent.cli.report import json_text
from citizens_agent.cli.store_options import open_store, store_option
from citizens_agent.cli.store_report import budget_lines, time_text
from citizens_agent.hotz.budget import SHARED
from citizens_agent.store.notices import StoredNotice
from citizens_agent.store.reports import Counts, Summary, summary
from citizens_agent.support.i18n import Words, printable
from citizens_agent.support.to_json import to_json

# The text shows this many of each list; the JSON has all the days and causes.
_DAYS, _CAUSES, _NOTICES = 14, 10, 5


@click.command(cls=Command, help="help.status")
@store_option
@json_option
@click.pass_obj
def command(words: Words, where: str | None, as_json: bool) -> int:
    store = open_store(words, where)
    found = summary(store)
    if as_json:
        click.echo(json_text({"store": store.name, **_json(words, found)}))
    else:
        sections = filter(None, _sections(words, store.name, found))
        click.echo("\n\n".join("\n".join(lines) for lines in sections))
    return int(found.status != "watching" or bool(found.broken_checks))


def _json(words: Words, found: Summary) -> dict[str, Any]:
    record = found.record
    return {
        "status": found.status,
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
        "budget": "per-check" if found.per_check else "shared",
        "accounts": {
            account or "shared": {
                **to_json(record.tally(account), full=True),
                "precision": record.tally(account).precision,
                "silenced": account in found.silenced,
            }
            for account in sorted({SHARED, *record.tallies})
        },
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


def _sections(words: Words, name: str, found: Summary) -> list[list[str]]:
    status = "broken" if found.status == "watching" and found.broken_checks else found.status
    top = [
        words(f"store.status.{status}"),
        words("store.status.store", store=name),
        *budget_lines(words, found.record, found.accounts),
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
    notices = (f"{time_text(each.at)}  {_notice_text(words, each)}" for each in found.notices[:_NOTICES])
    columns = [column.name for column in fields(Counts)]
    days = [(day, found.cases_by_day.get(day, 0), *astuple(counts)) for day, counts in found.by_day.items()]
    return [
        top,
        _listed(words("store.heading.broken"), broken),
        _listed(words("store.heading.withheld"), withheld),
        _listed(words("store.heading.unchecked"), unchecked),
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
