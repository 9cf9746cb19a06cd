"""The stored form of a case: its promises and the rows that are cited, never the chat or a statement."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from datetime import date
from decimal import Decimal
from typing import Any

from citizens_agent.chat.case import ChatCase
from citizens_agent.chat.model import Cite, OfficePromise, PromiseKind, Proof, Shown
from citizens_agent.support.problem import Problem

VERSION = 1


def to_kept(case: ChatCase, proofs: Mapping[int, Proof]) -> dict[str, Any]:
    """A question about a file is left out, since it cannot be answered once the file is gone."""
    claims = [
        {"n": n, "promise": plain(promise)}
        | ({} if proofs[n].shown is Shown.AMBIGUOUS else {"proof": plain(proofs[n])})
        for n, promise in case.promises.items()
    ]
    return {"version": VERSION, "office": case.office, "claims": claims}


def from_kept(row: Any) -> ChatCase:
    try:
        if row["version"] > VERSION:
            raise Problem("chat-newer")
        claims = {_exactly(int)(claim["n"]): claim for claim in row["claims"]}
        return ChatCase(
            _text(row["office"]),
            {n: _built(OfficePromise, claim["promise"]) for n, claim in claims.items()},
            {n: _built(Proof, claim["proof"]) for n, claim in claims.items() if "proof" in claim},
        )
    except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError):
        raise Problem("chat-unreadable") from None


def plain(value: Any) -> Any:
    """As JSON, with days and amounts as text."""
    if isinstance(value, OfficePromise | Proof | Cite):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    return str(value) if isinstance(value, date | Decimal | PromiseKind | Shown) else value


def _built(kind: Callable[..., Any], data: Mapping[str, Any]) -> Any:
    return kind(**{key: _READERS[key](value) for key, value in data.items()})


def _exactly(kind: type) -> Callable[[Any], Any]:
    def check(value: Any) -> Any:
        if type(value) is not kind:
            raise TypeError
        return value

    return check


def _or_none(read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else read(value)


def _amount(value: Any) -> Decimal:
    amount = Decimal(_text(value))
    if not abs(amount) < 10**15:
        raise ValueError
    return amount


def _day(value: Any) -> date:
    day = date.fromisoformat(value)
    if not 1900 < day.year < 2200:
        raise ValueError
    return day


_text = _exactly(str)
_READERS: Mapping[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("quote", "currency", "reference", "file", "text"), _text),
    **dict.fromkeys(("day", "since", "due", "answered", "first", "last"), _or_none(_day)),
    **dict.fromkeys(("assumed", "denied", "conditional", "elsewhere", "earlier"), _exactly(bool)),
    "kind": PromiseKind,
    "shown": Shown,
    "line": _exactly(int),
    "came": _or_none(_exactly(bool)),
    "amount": _or_none(_amount),
    "files": lambda names: tuple(map(_text, names)),
    "cites": lambda cites: tuple(_built(Cite, cite) for cite in cites),
}
