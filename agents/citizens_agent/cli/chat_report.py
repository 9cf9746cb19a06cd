"""A citizen's case for the terminal, and as JSON."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from citizens_agent.chat.case import JudgedPromise
from citizens_agent.chat.kept import plain
from citizens_agent.chat.model import Cite
from citizens_agent.chat.reading import ChatReading
from citizens_agent.chat.records.model import OwnRecord, Question, open_questions
from citizens_agent.details.money import currencies
from citizens_agent.support.i18n import Words, printable


def as_json(
    words: Words, reading: ChatReading, rulings: Sequence[JudgedPromise], records: Sequence[OwnRecord]
) -> dict[str, Any]:
    return {
        "office": reading.office,
        "date": plain(reading.day),
        "claims": [_claim(words, ruling) for ruling in rulings],
        "questions": [
            {
                "file": record.name,
                "topic": question.topic,
                "answers": question.options,
                "text": words(f"chat.ask.{question.topic}"),
                "rows": record.sample,
            }
            for record, question in _questions(rulings, records)
        ],
    }


def as_text(
    words: Words, reading: ChatReading, rulings: Sequence[JudgedPromise], records: Sequence[OwnRecord]
) -> Iterator[str]:
    for ruling in rulings:
        yield from _lines(words, ruling)
    for record, question in _questions(rulings, records):
        yield f"{printable(record.name)}: {words(f'chat.ask.{question.topic}')}"
        yield from (f"   {printable(' | '.join(row))}" for row in record.sample)
        options = " | ".join(f"--answer {question.topic}={option}" for option in question.options)
        yield words("cli.chat.answer-with", options=options) + "\n"
    if rulings and reading.day is None:
        yield words("cli.chat.which-day")
    if not rulings:
        yield words("chat.none")
        return
    verdicts = [ruling.judgement.verdict.value for ruling in rulings]
    counts = {name.lower(): verdicts.count(name) for name in ("Contradicted", "Supported", "Unchecked")}
    yield words("cli.chat.summary", count=len(rulings), **counts)


def _claim(words: Words, ruling: JudgedPromise) -> dict[str, Any]:
    promise = ruling.promise
    codes = currencies(promise.currency)
    return {
        "n": ruling.judgement.n,
        "quote": promise.quote,
        "kind": promise.kind,
        "amount": None if promise.amount is None else f"{promise.amount:.2f}",
        "currency": min(codes) if len(codes) == 1 else promise.currency or None,
        "reference": promise.reference or None,
        "date": plain(promise.day),
        "due": plain(promise.due),
        "due_assumed": promise.assumed,
        "verdict": ruling.judgement.verdict,
        "cites": [_cite(words, cite) for cite in ruling.proof.cites],
        "reason": ruling.shown,
        "explanation": _explanation(words, ruling),
        "look_for": words(f"chat.look.{promise.kind}"),
        "ask_for": ruling.lacks,
    }


def _lines(words: Words, ruling: JudgedPromise) -> Iterator[str]:
    promise, judgement = ruling.promise, ruling.judgement
    facts = [words(f"chat.kind.{promise.kind}"), _money(promise.amount, promise.currency), promise.reference]
    if promise.due and not promise.denied:
        facts.append(words("chat.due-assumed" if promise.assumed else "chat.due", day=promise.due))
    flag = words("cli.chat.flag") if judgement.shown else ""
    verdict = words(f"verdict.{judgement.verdict}")
    yield f"{judgement.n}  {verdict}  {printable(', '.join(filter(None, facts)))}{flag}"
    notes = [
        words("chat.quote", quote=" ".join(promise.quote.split())),
        _explanation(words, ruling),
        *(_cite(words, cite) for cite in ruling.proof.cites),
        *([words(f"chat.look.{promise.kind}")] if judgement.reason else []),
        *(words(f"chat.lacks.{name}") for name in ruling.lacks),
    ]
    yield "".join(f"   {note}\n" for note in notes)


def _explanation(words: Words, ruling: JudgedPromise) -> str:
    promise, proof = ruling.promise, ruling.proof
    values = {"since": promise.first_day, "due": promise.due, "first": proof.first, "last": proof.last}
    text = words(f"chat.shown.{ruling.shown}", files=", ".join(proof.files), **values)
    return f"{text} {words('chat.nearest')}" if ruling.cites_a_near_miss else text


def _cite(words: Words, cite: Cite) -> str:
    place = words("chat.line", file=cite.file, line=str(cite.line)) if cite.line else printable(cite.file)
    parts = (plain(cite.day), cite.text, _money(cite.amount, cite.currency))
    return f"{place}: {printable('  '.join(filter(None, parts)))}"


def _money(amount: Decimal | None, currency: str) -> str:
    return "" if amount is None else f"{amount:.2f} {currency}".strip()


def _questions(
    rulings: Sequence[JudgedPromise], records: Sequence[OwnRecord]
) -> list[tuple[OwnRecord, Question]]:
    return open_questions(records, [name for ruling in rulings for name in ruling.unclear_files])
