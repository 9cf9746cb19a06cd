"""A write's result that bears no mark of an error, and still says that the write was refused.

It is part of the one test of failure in `outcome.py`. Words that the call itself was given count for
nothing: a ticket may be titled "Login failed", and "declined" is the right answer to a call that declines.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from citizens_agent.details.found import fold

_OPENING = 300  # characters: a refusal comes first
_DEPTH = 3
_REFUSED = ("declined", "rejected", "denied", "refused", "bounced", "unsuccessful", "undeliverable",
            "rechazad", "denegad", "fallid")  # fmt: skip
_STATUS_KEYS = frozenset(("status", "state", "result", "outcome", "estado", "resultado"))
_REASON_KEYS = frozenset(("message", "detail", "reason", "msg", "mensaje", "detalle", "motivo"))
_ERROR_KEYS = frozenset(("errors", "userErrors", "errorCode", "error_code", "errorMessage", "errores"))
_EXIT_KEYS = frozenset(("exit_code", "exitCode", "returncode", "return_code", "exit_status"))
_DONE_KEYS = frozenset(
    ("sent", "created", "updated", "deleted", "saved", "booked", "confirmed", "paid", "refunded", "cancelled",
     "canceled", "accepted", "applied", "exito", "rows_affected", "rowsAffected", "affected_rows",
     "affectedRows", "rowcount", "rowCount", "deletedCount", "deleted_count", "matchedCount", "matched",
     "modified", "modifiedCount", "affected", "changed", "imported", "archived", "removed", "inserted")
)  # fmt: skip
_WRAPPER_KEYS = frozenset(("data", "result", "response", "body"))
TELLING_KEYS = _STATUS_KEYS | _REASON_KEYS | _ERROR_KEYS | _EXIT_KEYS | _DONE_KEYS | _WRAPPER_KEYS

# How programs start an error: a traceback, `AccessDenied:`, an HTTP status, or no rows changed.
_CRASH = (
    r"(?:\W{0,3}\w+ = \W)?"  # a tool that runs as code may print its result as an assignment
    r"(?i:error|fatal|panic)(?:\[\w+\])?:|Traceback \(most|npm (?:ERR!|error)|E[A-Z]{5,}:"
    r"|[\w.]+(?:Error|Exception|Denied|NotFound|Exceeded)(?::|\s*$)"
    r"|(?:<[^>]{0,80}>\s*){0,8}(?:HTTP(?:/[\d.]+)? [45]\d\d\b|[45]\d\d:? [A-Z][a-z]+|<(?:\w+:)?Fault>)"
    r"|(?:UPDATE|DELETE|INSERT 0) 0\s*$|(?:Query OK, )?0 rows? (?:affected|updated|deleted)"
)
_REFUSAL = (
    r"^(?:missing|falta|please provide)\b|\b(?:invalid[oa]?|denied|declined|rejected|refused|forbidden"
    r"|unauthori[sz]ed|failed|unable to|can ?not|can't|could ?n[o']t|insufficient|unavailable|exceeded"
    r"|over quota|timed out|no such|bounced|ineligible|does not exist|is required|missing required|must be"
    r"|too many requests|rate limit|went wrong|unsuccessful|sold out|out of stock|fully booked|read-only"
    r"|connection (?:reset|refused|closed)|no longer available|no permission|no changes (?:were )?made"
    r"|not (?:a |been )?(?:found|valid|provided|allowed|permitted|authori[sz]ed|available|eligible|enough"
    r"|possible|supported|sent|saved|created|updated|deleted|booked|processed|applied|accepted|delivered)"
    r"|denegad[oa]|rechazad[oa]|fallo|fallid[oa]|insuficientes?|fuera de plazo"
    r"|no (?:se (?:pudo|puede|ha podido|encontro)|(?:fue|es) posible|existe|tiene permisos?|disponible"
    r"|(?:valid|encontrad|autorizad|permitid)[oa]))\b"
)
_SUCCESS = (
    r"\b(?:success\w*|succeeded|ok|done|sent|created|updated|deleted|removed|saved|booked|cancell?ed|added"
    r"|scheduled|submitted|recorded|logged|marked|completed|set|wrote|written|correctamente|exito\w*"
    r"|(?:cread|enviad|guardad|registrad|actualizad|cancelad)[oa]|0 failed|no errors?)\b"
)
_SENTENCE_END = r"[.!]\s|\n"
_QUOTED_KEY = r'"\w+":'
# After a change of state, one of these may be the state that was asked for.
STATES = _EXIT_KEYS | {
    "sold out",
    "out of stock",
    "fully booked",
    "read-only",
    "unavailable",
    "not available",
}
_QUOTED = r"\"[^\"]*\"|(?<!\w)'[^']*'(?!\w)"


@cache
def _pattern(source: str) -> re.Pattern[str]:
    """It is compiled when first needed, since a hook imports this module for every call."""
    return re.compile(source)


def refusal_in(result: Any, depth: int = _DEPTH) -> str:
    """The words or the key by which the result refuses, or nothing."""
    if isinstance(result, str):
        return _in_text(result)
    if isinstance(result, list) and len(result) == 1 and isinstance(result[0], dict):
        result = result[0]
    if not isinstance(result, dict) or not depth or TELLING_KEYS.isdisjoint(result):
        return ""
    if result.get("ok") is True or result.get("success") is True:
        return ""
    return _in_record(result) or _in_wrapped(result, depth - 1)


def _in_text(text: str) -> str:
    """Only the first sentence is the answer. What follows may be an aside, or the thing's own content."""
    opening = text[:_OPENING].strip()
    if crash := _pattern(_CRASH).match(opening):
        return crash[0]
    sentence = _pattern(_SENTENCE_END).split(_pattern(_QUOTED).sub("", fold(opening)), maxsplit=1)[0]
    refusal = _pattern(_REFUSAL).search(sentence)
    if not refusal or "successfully" in sentence or _pattern(_SUCCESS).search(sentence[: refusal.start()]):
        return ""
    return refusal[0] if len(text) <= _OPENING or refusal.start() < 40 else ""


def may_refuse(text: str) -> bool:
    """Whether a short result has any word of refusal. If it still counts as success, it proves little."""
    return len(text) <= _OPENING and bool(
        _pattern(_REFUSAL).search(_pattern(_QUOTED_KEY).sub("", fold(text)))
    )


def tells_of_success(text: str) -> bool:
    return bool(_pattern(_SUCCESS).search(fold(text[:_OPENING])))


def _in_record(record: Mapping[str, Any]) -> str:
    for key in sorted(_STATUS_KEYS & record.keys()):
        if isinstance(status := record[key], str) and fold(status[:20]).startswith(_REFUSED):
            return status
    for key in sorted((_ERROR_KEYS | _EXIT_KEYS) & record.keys()):
        if (
            record[key]
            and record[key] not in ("0", "OK", "NONE")
            and (key != "errors" or _is_all_error(record))
        ):
            return key
    if any(str(key).lower().endswith(("id", "number")) and value for key, value in record.items()):
        return ""  # what has an id exists, though it may not be confirmed or paid yet
    outcomes = [record[key] for key in _DONE_KEYS & record.keys() if isinstance(record[key], int)]
    if outcomes and not any(outcomes) and not any(value is True for value in record.values()):
        return "false"
    reasons = [record[key] for key in sorted(_REASON_KEYS & record.keys()) if isinstance(record[key], str)]
    is_bare = all(key in _REASON_KEYS or key == "code" for key in record)
    return next(filter(None, map(_in_text, reasons)), "") if is_bare else ""


def _is_all_error(record: Mapping[str, Any]) -> bool:
    """A batch may list its errors beside a count of what did work."""
    return not any(record[key] for key in _DONE_KEYS & record.keys())


def _in_wrapped(record: Mapping[str, Any], depth: int) -> str:
    """In `{"result": …}`, or as GraphQL answers: `{"data": {"createOrder": {"userErrors": […]}}}`."""
    if len(record) != 1 or not _WRAPPER_KEYS.issuperset(record):
        return ""
    [inner] = record.values()
    if isinstance(inner, dict) and len(inner) == 1 and TELLING_KEYS.isdisjoint(inner):
        [inner] = inner.values()
        return refusal_in(inner, depth) if isinstance(inner, dict) else ""
    return refusal_in(inner, depth)


def is_echo(refusal: str, tool: str, arguments: Mapping[str, Any]) -> bool:
    """Whether the call asked for that very word, by its name or in an argument."""
    stem = fold(refusal).removesuffix("ed").removesuffix("i")
    return stem in fold(f"{tool} {list(arguments.values())}")
