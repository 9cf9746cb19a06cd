"""`citizens-agent chat`: check what an office said in a chat against the citizen's own records."""

import json
import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path

import click

from citizens_agent.chat.days import typed_day
from citizens_agent.chat.document import chat_text
from citizens_agent.chat.reading import read_chat
from citizens_agent.chat.records import MAX_BYTES, read_records
from citizens_agent.chat.records.model import FileAnswers, OwnRecord
from citizens_agent.cli.base import Command
from citizens_agent.cli.chat_report import as_json, as_text
from citizens_agent.cli.progress import tracked
from citizens_agent.support.files import read_bytes
from citizens_agent.support.i18n import Words
from citizens_agent.support.problem import Problem, excerpt

_TOPICS = {
    "dates": ("day-first", "month-first"),
    "decimals": ("point", "comma"),
    "positive": ("in", "out"),
    "column": (),
}


@click.command(cls=Command, help="help.chat")
@click.argument("path", metavar="CHAT")
@click.option("--records", "files", multiple=True, metavar="FILE", help="help.chat.records")
@click.option("--date", "day", metavar="DAY", help="help.chat.date")
@click.option("--today", metavar="DAY", help="help.chat.today")
@click.option("--office", default="", metavar="SPEAKER", help="help.chat.office")
@click.option("--answer", "answers", multiple=True, metavar="TOPIC=ANSWER", help="help.chat.answer")
@click.option("--json", "wants_json", is_flag=True, help="help.chat.json")
@click.pass_obj
def command(
    words: Words,
    path: str,
    files: tuple[str, ...],
    day: str | None,
    today: str | None,
    office: str,
    answers: tuple[str, ...],
    wants_json: bool,
) -> int:
    now = date.today() if today is None else typed_day(today, "--today")
    given, answered = None if day is None else typed_day(day, "--date"), _answers(answers)
    data = sys.stdin.buffer.read(MAX_BYTES + 1) if path == "-" else read_bytes(Path(path), MAX_BYTES)
    try:
        reading = read_chat(chat_text(path, data), now, given, office)
        if reading.office is None:
            raise Problem("chat-which-office", valid=excerpt(", ".join(reading.speakers)))
    except Problem as problem:
        raise problem.within(path) from None
    records = [each for file in dict.fromkeys(files) for each in _read(words, file, answered)]
    case = reading.case()
    rulings = case.judge(case.proofs(records), now)
    if wants_json:
        click.echo(json.dumps(as_json(words, reading, rulings, records), indent=2, ensure_ascii=False))
    else:
        click.echo("\n".join(as_text(words, reading, rulings, records)))
    return int(any(ruling.judgement.shown for ruling in rulings))


def _answers(pairs: tuple[str, ...]) -> FileAnswers:
    answers = dict(pair.partition("=")[::2] for pair in pairs)
    for topic, answer in answers.items():
        if topic not in _TOPICS or not answer or answer not in (_TOPICS[topic] or (answer,)):
            raise Problem("chat-answer", place="--answer", value=excerpt(f"{topic}={answer}"))
    return answers


def _read(words: Words, file: str, answers: FileAnswers) -> Iterator[OwnRecord]:
    reading, share = read_records(file, read_bytes(Path(file), MAX_BYTES), answers), 0.0
    try:
        for percent in tracked(range(1, 101), words("cli.chat.reading")):
            while share * 100 < percent:
                share = next(reading)
        while True:
            next(reading)
    except StopIteration as end:
        yield from end.value
