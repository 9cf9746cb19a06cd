"""The desk as the page draws it."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from citizens_agent.bridge.chat import views
from citizens_agent.bridge.chat.desk import AddedFile, Desk
from citizens_agent.chat.case import JudgedPromise, looked_too_early
from citizens_agent.chat.kept import from_kept, plain
from citizens_agent.chat.records.model import open_questions
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.support.problem import Problem


def own_case(desk: Desk, today: date, owner: OwnerRecord) -> views.OwnCase:
    rulings = desk.case.judge(desk.proofs, today, owner)
    unclear = {name for ruling in rulings for name in ruling.unclear_files}
    quotes = [ruling.promise.quote for ruling in rulings]
    return {
        "id": desk.id,
        "office": desk.case.office,
        "is_kept": desk.stored is not None,
        "is_example": desk.is_example,
        "promises": [_promise(ruling, today) for ruling in rulings],
        "sentences": [*dict.fromkeys(text for text, _ in desk.sentences if text not in quotes)],
        "files": [_file(name, file, unclear) for name, file in desk.files.items()],
    }


def kept_chat(name: str, row: Mapping[str, Any], today: date) -> views.KeptChat:
    try:
        case = from_kept(row)
    except Problem as problem:
        return {"id": name, "office": "", "day": None, "count": 0, "overdue": 0, "trouble": problem.key}
    rulings = case.judge(case.proofs([]), today)
    return {
        "id": name,
        "office": case.office,
        "day": plain(rulings[0].promise.day) if rulings else None,
        "count": len(rulings),
        "overdue": sum(_is_overdue(ruling, today) for ruling in rulings),
        "trouble": "",
    }


def _is_overdue(ruling: JudgedPromise, today: date) -> bool:
    return ruling.is_open and ruling.promise.due is not None and ruling.promise.due < today


def _promise(ruling: JudgedPromise, today: date) -> views.PromisedView:
    promise, proof, judgement = ruling.promise, ruling.proof, ruling.judgement
    return {
        "n": judgement.n,
        "kind": promise.kind,
        "quote": promise.quote,
        "day": plain(promise.day),
        "since": plain(promise.first_day),
        "due": plain(promise.due),
        "assumed": promise.assumed,
        "amount": plain(promise.amount),
        "currency": promise.currency,
        "reference": promise.reference,
        "denied": promise.denied,
        "came": None if looked_too_early(promise) and _is_overdue(ruling, today) else promise.came,
        "verdict": judgement.verdict,
        "rule": judgement.rule,
        "shown": ruling.shown,
        "cites": plain(proof.cites),
        "is_near_miss": ruling.cites_a_near_miss,
        "first": plain(proof.first),
        "last": plain(proof.last),
        "files": [*proof.files],
        "is_open": ruling.is_open,
        "is_overdue": _is_overdue(ruling, today),
        "lacks": ruling.lacks,
    }


def _file(name: str, file: AddedFile, unclear: set[str]) -> views.RecordFile:
    spans = [span for record in file.records for span in record.spans]
    is_dated = spans and all(len(record.spans) < 2 for record in file.records)
    questions: list[views.FileQuestion] = [
        {"topic": question.topic, "options": [*question.options], "rows": [[*row] for row in record.sample]}
        for record, question in open_questions(file.records, unclear)
    ]
    return {
        "name": name,
        "kind": file.records[0].kind,
        "count": sum(len(record.entries) for record in file.records),
        "first": plain(min(first for first, _ in spans)) if is_dated else None,
        "last": plain(max(last for _, last in spans)) if is_dated else None,
        "question": questions[0] if questions else None,
        "is_answered": bool(file.answers),
    }
