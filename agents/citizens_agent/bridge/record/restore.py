"""Merge a downloaded record into the browser's. Nothing here is lost, and a second time changes nothing."""

import json
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from pydantic import TypeAdapter
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from citizens_agent.bridge import views
from citizens_agent.bridge.case_view import case_summary
from citizens_agent.bridge.open_case import OpenCase
from citizens_agent.bridge.record.browser_record import BrowserRecord
from citizens_agent.bridge.record.migration import upgraded_meta
from citizens_agent.bridge.record.rows import (
    VERSION,
    case_details,
    has_identity,
    kept_chats,
    new_id,
    owner_from_json,
)
from citizens_agent.bridge.stored_route import stored_route
from citizens_agent.route.model import Route
from citizens_agent.route.reader import MAX_BYTES
from citizens_agent.sim.route_reader import parse_route
from citizens_agent.sim.world.reader import parse_world
from citizens_agent.support import files
from citizens_agent.support.problem import Problem
from citizens_agent.support.validation import validate

FORMAT = "citizens-agent/record"

_DRAFTS = ("draft", "agent-code", "judge-code")  # the first word of a key: a world's text, or typed code


class _Database(TypedDict):
    tables: dict[str, list[list[Any]]]


class _File(TypedDict):
    version: int
    databases: list[_Database]


_FILE = TypeAdapter(_File)

Tables = Mapping[str, Mapping[str, Any]]


def restore(record: BrowserRecord, here: Tables, data: bytes, name: str) -> views.Restored:
    """`here` has the rows that `record` does not hold: the routes, the worlds and the drafts."""
    try:
        databases = list(_databases(data))
    except Problem as problem:
        raise problem.within(name) from None
    merge = _Merge(record, here)
    for tables in databases:
        merge.add(tables)
    return merge.report


def _databases(data: bytes) -> Iterator[Tables]:
    files.check_size(len(data), MAX_BYTES)
    document = files.parse_json(files.decode(data))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Problem("not-a-record")
    validate(_FILE, document)
    if document["version"] > VERSION:
        raise Problem("record-newer")
    for database in document["databases"]:
        yield {
            table: {row[0]: row[1] for row in rows if len(row) == 2 and isinstance(row[0], str)}
            for table, rows in database["tables"].items()
        }


class _Merge:
    def __init__(self, record: BrowserRecord, here: Tables) -> None:
        self.report: views.Restored = {
            "cases": 0,
            "worlds": 0,
            "drafts": 0,
            "unreadable": 0,
            "settings": "same",
        }
        self._record = record
        self._routes, self._worlds, self._meta = (dict(here[name]) for name in ("routes", "worlds", "meta"))

    def add(self, tables: Tables) -> None:
        for row in tables.get("cases", {}).values():
            try:
                self._add_case(row, tables.get("routes", {}))
            except Problem:
                self.report["unreadable"] += 1
        for text in tables.get("worlds", {}).values():
            try:
                self._add_world(str(text))
            except Problem:
                self.report["unreadable"] += 1
        meta = tables.get("meta", {})
        self._add_chats(meta)
        self._add_meta({**meta, **upgraded_meta(meta)})

    def _add_case(self, row: Any, routes: Mapping[str, Any]) -> None:
        if not has_identity(row):
            raise Problem("stored-case")
        text, mine = str(routes.get(row["id"])), self._record.cases.get(row["id"])
        if mine and self._routes.get(mine["id"]) == text:
            self._record.put({**mine, "touched": max(mine["touched"], row["touched"])})
            return
        route = parse_route(text.encode(errors="replace"), "")
        case = OpenCase.recording(route)
        added: views.StoredCaseView = {
            "id": row["id"],
            "family": row["family"],
            "revision": row["revision"],
            "opened": row["opened"],
            "touched": row["touched"],
            "summary": case_summary(case),
            "details": case_details(case),
        }
        if row.get("source"):
            added["source"], added["acted"] = row["source"], bool(row.get("acted"))
            added["brought"] = row.get("brought", 0)
        if added["summary"]["blank"] or ("source" in added and not added["acted"]):
            return  # the reader did nothing in it
        if mine and not self._fit_beside(mine, added, route):
            return
        self._record.put(added, text)
        self._routes[added["id"]] = text
        self.report["cases"] += 1

    def _fit_beside(self, mine: views.StoredCaseView, added: views.StoredCaseView, route: Route) -> bool:
        """Of two states of one case, the later stays. If they went different ways, both do."""
        family = [case for case in self._record.cases.values() if case["family"] == mine["family"]]
        routes = {case["id"]: self._route_here(case["id"]) for case in family}
        if any(other and _continues(other, route) for other in routes.values()):
            return False
        my_route = routes[mine["id"]]
        if my_route is None or _continues(route, my_route):
            added["revision"] = mine["revision"] + 1
            added["touched"] = max(mine["touched"], added["touched"])
        else:
            added["id"], added["opened"] = new_id(), max(mine["opened"], added["touched"]) + 1
        return True

    def _route_here(self, case: str) -> Route | None:
        try:
            return stored_route(self._routes.get(case, ""))
        except Problem:
            return None

    def _add_world(self, text: str) -> None:
        """A different world of the same id is kept under a new one."""
        data = text.encode(errors="replace")
        first = name = parse_world(data, "").id
        document = files.parse_json(files.decode(data))
        for number in count(2):
            if name not in self._worlds:
                self._worlds[name] = text
                self._record.write("worlds", name, text)
                self.report["worlds"] += 1
            if self._worlds[name] == text:
                return
            name = f"{first[:50]}-{number}"
            text = json.dumps(_renamed(document, name), indent=2, ensure_ascii=False) + "\n"

    def _add_chats(self, meta: Mapping[str, Any]) -> None:
        """Of two states of one case, the later stays."""
        for case, row in kept_chats(meta).items():
            if row["touched"] > self._record.chats.get(case, {}).get("touched", -1):
                self._record.put_chat(case, row)
                self.report["cases"] += 1

    def _add_meta(self, meta: Mapping[str, Any]) -> None:
        """An old file must not undo a stop, so its settings are taken only where none were ever set."""
        record, owner = self._record, owner_from_json(meta.get("owner"))
        if owner and record.owner is None:
            record.set_owner(owner)
            self.report["settings"] = "restored"
        elif owner and owner != record.owner:
            self.report["settings"] = "kept"
        if record.latest is None and str(meta.get("latest")) in record.cases:
            record.set_latest(meta["latest"])
        for key, draft in meta.items():
            kind = key.partition(" ")[0]
            if kind in _DRAFTS and isinstance(draft, str) and draft not in self._meta.values():
                free = f"{kind} {new_id()}"  # an open tab may be writing to its old key
                self._meta[free] = draft
                record.write("meta", free, draft)
                self.report["drafts"] += 1


def _continues(later: Route, earlier: Route) -> bool:
    return later.opening == earlier.opening and later.events[: len(earlier.events)] == earlier.events


def _renamed(world: dict[str, Any], name: str) -> dict[str, Any]:
    labels = {
        language: {name if key == world["id"] else key: text for key, text in texts.items()}
        for language, texts in world.get("labels", {}).items()
    }
    return world | {"id": name} | ({"labels": labels} if labels else {})
