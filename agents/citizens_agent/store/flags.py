"""Flags, their answers, and the tallies that follow from them. Each function needs a transaction."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from citizens_agent.hotz.budget import NO_FLAGS, Tally
from citizens_agent.hotz.causes import cause_of
from citizens_agent.hotz.critic import Critic, Judgement, accounts_of
from citizens_agent.hotz.events import Answer, Reply, Statement
from citizens_agent.hotz.evidence import evidence_of
from citizens_agent.store import outbox
from citizens_agent.store.database import Database
from citizens_agent.store.encoding import Entry, encode, entries_line, read_entries

UNANSWERED = "unanswered"  # the standing of a flag that was shown; that of an answered one is its answer

_MOST_DISMISSED = 1000


class StoredFlag(NamedTuple):
    """A `Contradicted` judgement, shown or logged."""

    seq: int  # it grows with each flag that is stored
    id: str
    case: str
    cause: str  # the id of the flag that this one rests on, or else its own
    at: float
    judgement: Judgement
    statement: Statement | None
    accounts: list[str]
    answer: Reply | None
    upheld: bool | None  # None until it is settled
    labels: dict[str, Any]  # of its case
    taken_back: bool  # its write was only slow
    delivered: bool | None  # to every channel; None if it was for none, or was answered first


def flag_id(case_id: str, n: int) -> str:
    return f"{case_id.replace('-', '')[-12:]}-{n}"


def select(db: Database, where: str, *values: object) -> list[StoredFlag]:
    rows = db.rows(
        "select f.seq, f.id, f.case_id, f.cause, f.body, f.accounts, f.answer, f.upheld, c.labels,"
        " f.taken_back, (select max(state) from outbox o where o.id = f.id)"
        f" from flags f join cases c on c.id = f.case_id where {where}",
        *values,
    )
    return [
        StoredFlag._make(
            (
                *first,
                *read_entries(body)[0],
                json.loads(accounts),
                None if answer in (None, Reply.UNDO) else Reply(answer),
                None if upheld is None else bool(upheld),
                json.loads(labels),
                bool(taken_back),
                {"waiting": False, "delivered": True}.get(delivery),
            )
        )
        for *first, body, accounts, answer, upheld, labels, taken_back, delivery in rows
    ]


def add(db: Database, case_id: str, entry: Entry, channels: Sequence[str]) -> None:
    """Its messages are stored together with it, so that no kill can part them."""
    judgement, own = entry.judgement, flag_id(case_id, entry.judgement.n)
    accounts, cause = accounts_of(judgement, entry.statement), _cause(db, case_id, entry) or own
    db.run(
        "insert into flags (id, case_id, accounts, cause, body, shown) values (?, ?, ?, ?, ?, ?)"
        " on conflict (id) do nothing",
        *(own, case_id, encode(accounts), cause, entries_line([entry]), int(judgement.shown)),
    )
    if not judgement.shown:
        return
    recount(db, "id = ?", own)
    if cause != own and db.row("select 1 from flags where id = ? and shown = 1", cause):
        channels = [channel for channel in channels if channel == outbox.ON_FLAG]
    outbox.add(db, channels, own, entry.at)


def answer(db: Database, flag: StoredFlag, reply: Reply) -> None:
    db.run("update flags set answer = ?, unrouted = 1 where id = ?", str(reply), flag.id)
    recount(db, "id = ?", flag.id)
    outbox.drop(db, flag.id)
    if Reply.DISMISS in (reply, flag.answer):
        note_dismissals(db)


def note_dismissals(db: Database) -> None:
    """Keep the evidence of the latest dismissed flags where the owner's record is read from."""
    rows = db.rows(
        "select body from flags where answer = 'dismiss' order by seq desc limit ?", _MOST_DISMISSED
    )
    entries = (read_entries(body)[0] for (body,) in rows)
    db.set("dismissed", encode(sorted({text for _, j, said in entries for text in evidence_of(j, said)})))


def take_back(db: Database, flag_id: str) -> None:
    db.run("update flags set taken_back = 1, unanswered = null where id = ?", flag_id)
    recount(db, "id = ?", flag_id)
    outbox.drop(db, flag_id)


def settle(db: Database, case_id: str, critic: Critic, *, counted: bool = True) -> None:
    """The case has ended, and its route holds the answers that `critic` was given."""
    rows = []
    for n, flag in critic.flags.by_claim.items():
        upheld = critic.flags.unanswered(flag) if counted else None
        unanswered = None if upheld is None else int(upheld)
        reply = str(flag.reply or Reply.UNDO)
        rows.append((unanswered, int(flag.false_alarm), reply, reply, reply, flag_id(case_id, n)))
        if flag.false_alarm:
            outbox.drop(db, flag_id(case_id, n))
    if rows:
        db.run_many(
            "update flags set unanswered = case when taken_back = 0 then cast(? as integer) end,"
            " taken_back = taken_back | ?, answer = coalesce(answer, ?),"
            " unrouted = case when coalesce(answer, ?) = ? then 0 else 1 end where id = ?",
            rows,
        )
        if counted:
            recount(db, "case_id = ?", case_id)


def unsettle(db: Database, case_id: str) -> None:
    """The case goes on after all."""
    db.run("update flags set unanswered = null, unrouted = 1 where case_id = ?", case_id)
    recount(db, "case_id = ?", case_id)


def answer_event(flag: StoredFlag) -> Answer:
    return Answer(flag.judgement.n, flag.answer or Reply.UNDO, from_log=not flag.judgement.shown)


def add_to_tallies(db: Database, changes: Mapping[str, Tally]) -> None:
    db.run_many(
        "insert into tallies values (?, ?, ?) on conflict (account) do update"
        " set raised = tallies.raised + excluded.raised, upheld = tallies.upheld + excluded.upheld",
        [(account, change.raised, change.upheld) for account, change in changes.items()],
    )


def tallies(flags: Iterable[StoredFlag]) -> dict[str, Tally]:
    """What these flags add to each account."""
    totals: dict[str, Tally] = {}
    for flag in flags:
        for account in flag.accounts:
            totals[account] = totals.get(account, NO_FLAGS) + _tally(flag.upheld)
    return totals


def _tally(upheld: int | None) -> Tally:
    return NO_FLAGS if upheld is None else Tally(1, int(upheld))


def recount(db: Database, where: str, *values: object) -> None:
    """Move the sums by the difference from how these flags were last counted, so that none counts twice."""
    counted = []
    changes: dict[str, Tally] = {}
    standings: Counter[tuple[str, str | None]] = Counter()
    for name, accounts, reply, unanswered, was, is_owed, stood in db.rows(
        "select id, accounts, answer, unanswered, upheld, shown > taken_back, standing"
        f" from flags where {where}",
        *values,
    ):
        is_answered = reply not in (None, Reply.UNDO)
        now = int(reply == Reply.UPHOLD) if is_answered else unanswered
        stands = reply if is_answered else UNANSWERED if is_owed else None
        if (now, stands) != (was, stood):
            counted.append((now, stands, name))
            for account in json.loads(accounts):
                changes[account] = changes.get(account, NO_FLAGS) + _tally(now) - _tally(was)
                standings[account, stands] += 1
                standings[account, stood] -= 1
    if counted:
        db.run_many("update flags set upheld = ?, standing = ? where id = ?", counted)
        add_to_tallies(db, changes)
        db.run_many(
            "insert into answers values (?, ?, ?)"
            " on conflict (account, standing) do update set total = answers.total + excluded.total",
            [(account, standing, n) for (account, standing), n in standings.items() if standing and n],
        )


def _cause(db: Database, case_id: str, entry: Entry) -> str | None:
    """The flag of the call that a closure or a statement rests on. A call is its own cause."""
    _, judgement, statement = entry
    if not (statement or judgement.closure):
        own = flag_id(case_id, judgement.n)
        rows = [(case_id, fact, own) for fact in judgement.missing]
        latest = "on conflict (case_id, fact) do update set flag_id = excluded.flag_id"
        db.run_many(f"insert into causes values (?, ?, ?) {latest}", rows)
        return None

    def first(sql: str, *values: object) -> str | None:
        row = db.row(sql, *values)
        return str(row[0]) if row else None

    return cause_of(
        judgement,
        statement,
        lambda n: first("select cause from flags where id = ?", flag_id(case_id, n)),
        lambda fact: first("select flag_id from causes where case_id = ? and fact = ?", case_id, fact),
    )
