"""The small writes that are no event of a case. Each is a JSON list: its name, and then its values.

They go through the journal as events do, so nobody waits for them, and each may be made twice.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from citizens_agent.hotz.events import Tune
from citizens_agent.store import cases, flags, notices, outbox, record
from citizens_agent.store.database import Database

Write: TypeAlias = Sequence[Any]


def _label(db: Database, case_id: str, labels: Mapping[str, object]) -> None:
    if row := cases.find(db, case_id):
        cases.add_labels(db, case_id, row, labels)


def _tune(db: Database, warmup: int, threshold: float, grace: float) -> None:
    record.act(db, Tune(warmup, threshold, grace))


_BY_NAME: dict[str, Callable[..., object]] = {
    "notice": notices.add,
    "broken": notices.set_broken,
    "tune": _tune,
    "grace": record.lengthen_grace,
    "label": _label,
    "let-go": cases.let_go,
    "receipt": cases.keep_receipt,
    "take-back": flags.take_back,
    "delivered": outbox.mark_delivered,
    "failed": outbox.mark_failed,
}


def make(db: Database, write: Write) -> None:
    name, *values = write
    _BY_NAME[name](db, *values)
