"""A store's flags and budget, as JSON and as lines for the terminal."""

import time
from collections.abc import Iterable
from typing import Any

from citizens_agent.cli import report
from citizens_agent.hotz.budget import CHECK, SHARED
from citizens_agent.hotz.critic import Critic, Opening
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.route.sentences import judgement_sentence
from citizens_agent.store import StoredFlag
from citizens_agent.support.i18n import Words, printable


def time_text(at: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))


def flag_json(words: Words, flag: StoredFlag) -> dict[str, Any]:
    judgement = flag.judgement
    return {
        "id": flag.id,
        "case": flag.case,
        "n": judgement.n,
        "at": time_text(flag.at),
        "tool": judgement.tool,
        "shown": judgement.shown,
        "rule": judgement.rule,
        "answer": flag.answer,
        "upheld": flag.upheld,
        "text": judgement_sentence(words, judgement, flag.statement),
        "quote": flag.statement and flag.statement.quote,
        "cites": judgement.cites,
        "missing": judgement.missing,
        "cause": flag.cause,
        "labels": flag.labels,
    }


def flag_lines(words: Words, flags: Iterable[StoredFlag]) -> list[str]:
    """One entry for each cause: its first flag, that flag's case, then the flags that rest on it."""
    by_cause: dict[str, list[StoredFlag]] = {}
    for flag in flags:
        by_cause.setdefault(flag.cause, []).append(flag)
    lines = []
    for first, *rest in by_cause.values():
        details = [time_text(first.at), words("store.flag.case", case=first.case)]
        details += (printable(f"{name}={value}") for name, value in first.labels.items())
        if first.cause != first.id:
            details.append(words("store.flag.rests-on", id=first.cause))
        lines += [_flag_line(words, first), f"    {'  '.join(details)}"]
        lines += (f"    {words('store.flag.also')} {_flag_line(words, flag)}" for flag in rest)
    return lines


def budget_lines(words: Words, record: OwnerRecord, accounts: Iterable[str]) -> list[str]:
    """For each account its precision, and whether it may interrupt or what would let it."""
    lines = []
    for account in accounts:
        tally = record.tally(account)
        precision = report.precision_text(words, tally, record.settings.threshold)
        if account == SHARED:
            critic = Critic(Opening(record.settings, tally, record.rules_off, record.stopped))
            lines += [
                words("store.account.shared", precision=precision),
                report.budget_lines(words, critic)[-1],
            ]
            continue
        name = account.removeprefix(CHECK) if account.startswith(CHECK) else words("store.account.statements")
        more = tally.upholds_to_reach(record.settings.threshold)
        state = "heard" if record.status(account) != "silenced" else "silenced" if more else "out-of-reach"
        lines.append(words(f"store.account.{state}", name=name, precision=precision, count=more or 0))
    return lines


def _flag_line(words: Words, flag: StoredFlag) -> str:
    judgement = flag.judgement
    marks = [words("store.flag.shown" if judgement.shown else "store.flag.withheld", rule=judgement.rule)]
    if flag.answer:
        marks.append(words(f"store.flag.{flag.answer}"))
    elif flag.upheld is False:
        marks.append(words("store.flag.false-alarm"))
    return (
        f"{printable(flag.id)}  {judgement_sentence(words, judgement, flag.statement)}  [{', '.join(marks)}]"
    )
