"""A store's flags and budget, as JSON and as lines for the terminal."""

import time
from collections.abc import Iterable
from typing import Any

from citizens_agent.route.sentences import judgement_sentence
from citizens_agent.store import StoredFlag
from citizens_agent.store.reports import Answers, Summary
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
        "taken_back": flag.taken_back,
        "delivered": flag.delivered,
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


def precision_lines(words: Words, found: Summary, accounts: Iterable[str]) -> list[str]:
    """For each account its precision, and if it is silenced, what would end that."""
    lines, record = [], found.record
    for account in accounts:
        answers, (kind, _, name) = found.answers.get(account, Answers()), account.partition(":")
        tally = answers.tally
        share = words("cli.share", part=tally.upheld, whole=tally.raised, share=tally.precision, threshold=0)
        precision = share if tally.raised else words("store.precision.unknown")
        parts = [words(f"store.account.{kind or 'shared'}", name=name, precision=precision)]
        if answers.unanswered:
            parts.append(words("store.account.unanswered", count=answers.unanswered))
        if account in record.silenced():
            more = record.tally(account).upholds_to_reach(record.settings.threshold)
            parts.append(
                words("store.account.silenced" if more else "store.account.out-of-reach", count=more)
            )
        lines.append(" ".join(parts))
    return lines


def _flag_line(words: Words, flag: StoredFlag) -> str:
    judgement = flag.judgement
    marks = [words("store.flag.shown" if judgement.shown else "store.flag.withheld", rule=judgement.rule)]
    if flag.answer:
        marks.append(words(f"store.flag.{flag.answer}"))
    elif flag.taken_back:
        marks.append(words("store.flag.false-alarm"))
    if flag.delivered is False:
        marks[0] = words("store.flag.undelivered")
    return (
        f"{printable(flag.id)}  {judgement_sentence(words, judgement, flag.statement)}  [{', '.join(marks)}]"
    )
