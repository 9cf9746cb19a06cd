"""All that the inbox page draws. Its shape is written out in `web/js/pages/inbox/view.js`."""

import time
from dataclasses import asdict
from typing import Any, NamedTuple

from citizens_agent.bridge import views
from citizens_agent.bridge.to_view import budget_view, statement_view, voice_view
from citizens_agent.hotz.explain import explain, facts_named
from citizens_agent.store import Store, StoredFlag, cases, reports
from citizens_agent.store.encoding import Entry
from citizens_agent.store.reports import Counts, Summary
from citizens_agent.support.problem import excerpt

Json = dict[str, Any]

STOPPED, RESUMED = "note.stopped", "note.resumed"
LISTS: dict[str, dict[str, bool]] = {
    "shown": {"shown": True},
    "open": {"shown": True, "only_open": True},
    "withheld": {"shown": False},
}
"""Which causes each list of flags holds."""

_CAUSES, _LOGGED = 20, 10  # on one page
_MOST_OF_A_CAUSE = 20
_MOST_GAPS, _NOTICES, _NOTES, _DAYS = 10, 5, 5, 14
_ACTS = (reports.REFUSED, STOPPED, RESUMED)


class Selection(NamedTuple):
    """The list of flags that a tab shows, and the `seq` that its page, and the log's, start before."""

    flags: str = "shown"
    flags_before: int = 2**62
    log_before: int = 2**62


def inbox_view(store: Store, selection: Selection) -> Json:
    with store.db.reading():  # one moment, so that the figures agree with the lists
        found = reports.summary(store, _NOTICES + 2 * len(_ACTS))
        newest = reports.causes(store, 1, shown=True)
        return {
            "store": store.name,
            "status": found.status,
            "voice": voice_view(found.record, ()),
            "per_check": found.record.per_check,
            "accounts": _accounts(found),
            "totals": {
                "cases": sum(found.cases_by_day.values()),
                "open": found.open_cases,
                **asdict(found.total),
            },
            "backlog": found.backlog._asdict(),
            "last_judged": reports.last_judged(store),
            "flags": _flags(store, selection),
            "newest": _cause(newest[0], shown=True) if newest else None,
            "log": _log(store, selection.log_before),
            "notes": _notes(store),
            "broken": [check._asdict() for check in found.broken_checks],
            "gaps": [
                {"tool": tool, "reason": reason, "count": count}
                for (tool, reason), count in found.unchecked_by_cause.most_common(_MOST_GAPS)
            ],
            "notices": [notice._asdict() for notice in found.notices if notice.key not in _ACTS][:_NOTICES],
            "days": _days(found),
        }


def _accounts(found: Summary) -> list[Json]:
    record = found.record
    return [
        {
            "kind": account.partition(":")[0] or "shared",
            "check": account.partition(":")[2] or account,
            "budget": budget_view(answers.tally),
            "unanswered": answers.unanswered,
            "silenced": account in record.silenced(),
            "upholds_needed": record.tally(account).upholds_to_reach(record.settings.threshold),
        }
        for account, answers in found.answers.items()
    ]


def _flags(store: Store, selection: Selection) -> Json:
    which = LISTS[selection.flags]
    causes = reports.causes(store, _CAUSES + 1, before=selection.flags_before, **which)
    page = [
        _cause(flags, **which) | {"receipt": reports.receipt_of(store, flags[0].case)}
        for flags in causes[:_CAUSES]
    ]
    return {"items": page, "earlier": page[-1]["seq"] if len(causes) > _CAUSES else None}


def _cause(flags: list[StoredFlag], *, shown: bool, only_open: bool = False) -> Json:
    """Its `seq` is its place in the list: that of its first flag that belongs there."""
    first, listed = flags[0], flags[:_MOST_OF_A_CAUSE]
    belong = (flag for flag in flags if flag.judgement.shown == shown and not (only_open and flag.answer))
    return {
        "id": first.cause,
        "seq": next(belong, first).seq,
        "case": first.case,
        "labels": [(excerpt(name), excerpt(value)) for name, value in first.labels.items()],
        "flags": [_item(flag.case, Entry(flag.at, flag.judgement, flag.statement), flag) for flag in listed],
        "more": len(flags) - len(listed),
    }


def _log(store: Store, before: int) -> Json:
    page = reports.filter_log(store, _LOGGED, before=before)
    more = page and reports.filter_log(store, 1, before=page[-1].seq)
    return {
        "items": [_item(logged.case, logged.entry, reports.flag_of(store, logged)) for logged in page],
        "earlier": page[-1].seq if more else None,
    }


def _item(case: str, stored: Entry, flag: StoredFlag | None) -> Json:
    at, judgement, statement = stored
    cites, missing = facts_named(judgement, statement)
    entry: views.EntryView = {
        "n": judgement.n,
        "at": at,
        "tool": judgement.tool,
        "success": judgement.success,
        "verdict": judgement.verdict,
        "rule": judgement.rule,
        "kind": explain(judgement, statement).kind,
        "statement": statement_view(judgement, statement),
        "cites": cites,
        "missing": missing,
        "already_held": judgement.already_held,
        "reason": judgement.reason,
        "shown": judgement.shown,
        "revised": judgement.revised,
        "closure": judgement.closure,
        "flag": _state(flag) if flag else None,
        # Only the case's route knows these, and the page says nothing of an empty one.
        "promises": (),
        "waited": 0,
        "arrived": False,
    }
    return {"case": case, "id": flag.id if flag else None, "entry": entry}


def _state(flag: StoredFlag) -> views.FlagStateView:
    return {"reply": flag.answer, "upheld": flag.upheld, "false_alarm": flag.taken_back and not flag.answer}


def _notes(store: Store) -> list[Json]:
    """The newest acts on the off switch, and refused ones, as the office's log names them."""
    return [
        {
            "note": f"{values['act']}-refused" if key == reports.REFUSED else key.removeprefix("note."),
            "at": at,
        }
        for at, key, _, values in reports.last_notices(store, _ACTS, _NOTES)
    ]


def _days(found: Summary) -> Json:
    """Every day up to today, so that one on which nothing was checked stands out."""
    now, rows, most = time.time(), [], 0
    for back in reversed(range(_DAYS)):
        day = cases.day(now - back * 86400)
        counts = found.by_day.get(day, Counts())
        parts = {"shown": counts.shown, "withheld": counts.withheld, "unchecked": counts.unchecked}
        parts["clear"] = max(counts.claims - sum(parts.values()), 0)
        most = max(most, sum(parts.values()))
        rows.append({"day": day, "cases": found.cases_by_day.get(day, 0), "claims": counts.claims, **parts})
    return {"rows": rows, "most": most}
