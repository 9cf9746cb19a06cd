"""The rows of the browser's record. One that is damaged is left where it is, and not used."""

from collections.abc import Mapping
from os import urandom
from typing import Any, TypeGuard

from citizens_agent.bridge import views
from citizens_agent.bridge.dismissals import count_dismissals
from citizens_agent.bridge.open_case import OpenCase
from citizens_agent.hotz.budget import Settings
from citizens_agent.hotz.owner_record import OwnerRecord
from citizens_agent.sim.world.model import is_builtin

VERSION = 2

_BORROWED = ("link", "file", "cell")
_LARGEST = 2**52  # JavaScript counts exactly up to twice this
CHAT_KEY = "chat "  # and the case's id. Such a row of `meta` has a version of its own: see `chat/kept.py`.


def kept_chats(meta: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    return {
        key.removeprefix(CHAT_KEY): row
        for key, row in meta.items()
        if key.startswith(CHAT_KEY) and isinstance(row, dict) and _are_counts(row.get("touched"))
    }


def new_id() -> str:
    return urandom(8).hex()


def case_details(case: OpenCase) -> views.CaseDetails:
    route = case.route()
    labels = {}
    if route.office and not is_builtin(world := route.office.setup.world):
        named = (world.id, *route.office.setup.switches)
        labels = {
            language: {name: texts[name] for name in named if name in texts}
            for language, texts in world.labels.items()
        }
    carried = route.opening.carried
    return {
        "labels": labels,
        "dismissals": count_dismissals(case.citizen.critic),
        "opened_on": (carried.raised, carried.upheld, route.opening.settings.threshold),
    }


def has_identity(row: Any) -> bool:
    """Whether a case's row says which case it is. The rest can be worked out from its route."""
    match row:
        case {"id": str(), "family": str(), "opened": opened, "touched": touched, "revision": revision}:
            return _are_counts(opened, touched, revision, row.get("brought", 0)) and _is_source(
                row.get("source")
            )
    return False


def is_stored_case(row: Any) -> TypeGuard[views.StoredCaseView]:
    match row:
        case {
            "summary": {
                "setup": None | {"world": str(), "agent": str(), "switches": list()},
                "precision": {"raised": raised, "upheld": upheld},
                "flags": flags,
                "outcome": str(),
                "blank": bool(),
            }
        }:
            sound = has_identity(row) and _are_counts(raised, upheld, flags) and upheld <= raised
            return sound and ("details" not in row or _are_details(row["details"]))
    return False


def owner_from_json(row: Any) -> OwnerRecord | None:
    match row:
        case {"rules_off": list(rules), "stopped": bool(stopped), "warmup": int(warmup)}:
            threshold, grace = row.get("threshold"), row.get("grace")
            if _are_amounts(warmup, threshold, grace) and all(isinstance(rule, str) for rule in rules):
                return OwnerRecord(Settings(warmup, threshold, grace), frozenset(rules), stopped)
    return None


def _is_source(source: Any) -> bool:
    match source:
        case {"kind": kind}:
            return kind in _BORROWED and isinstance(source.get("name", ""), str)
    return source is None


def _are_details(details: Any) -> bool:
    match details:
        case {
            "labels": dict(),
            "dismissals": {"count": count, "would_be_upheld": upheld, "would_be_unsettled": unsettled},
            "opened_on": [raised, then_upheld, threshold],
        }:
            return _are_counts(count, upheld, unsettled, raised, then_upheld) and _are_amounts(threshold)
    return False


def _are_counts(*values: Any) -> bool:
    return all(type(value) is int and 0 <= value < _LARGEST for value in values)


def _are_amounts(*values: Any) -> bool:
    return all(isinstance(value, int | float) and 0 <= value < _LARGEST for value in values)
