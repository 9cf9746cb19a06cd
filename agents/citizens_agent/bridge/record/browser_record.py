"""One tab's copy of the browser's record, and the changes to it that the page has yet to store."""

from collections.abc import Mapping
from dataclasses import replace
from time import time
from typing import Any

from citizens_agent.bridge import views
from citizens_agent.bridge.record.rows import CHAT_KEY, is_stored_case, kept_chats, owner_from_json
from citizens_agent.bridge.to_view import owner_view
from citizens_agent.hotz.budget import NO_FLAGS, SHARED, Tally
from citizens_agent.hotz.owner_record import OwnerRecord

_MOST_VIEWED = 5  # borrowed cases that were only looked at, kept so that a reload finds them


class RouteNeeded(Exception):
    """Routes stay in the browser's database. The page sends this case's, and then the command again."""


class BrowserRecord:
    def __init__(self) -> None:
        self.owner: OwnerRecord | None = None  # None until the owner sets something; it holds no tallies
        self.cases: dict[str, views.StoredCaseView] = {}
        self.chats: dict[str, dict[str, Any]] = {}  # the kept cases of the citizen's own, by id
        self.latest: str | None = None  # the case that the owner last went on with, in any tab
        self.damaged = False
        self.sent_routes: dict[str, str] = {}
        self._writes: dict[str, dict[str, object]] = {}
        self._counted: dict[str, views.StoredCaseView] | None = None
        self._budget = NO_FLAGS  # of `_counted`
        self._latest_time = 0

    def read(self, meta: Mapping[str, Any], cases: Mapping[str, Any]) -> None:
        self.owner = owner_from_json(meta.get("owner"))
        self.cases = {key: row for key, row in cases.items() if is_stored_case(row) and row["id"] == key}
        self.chats = kept_chats(meta)
        self.latest = meta["latest"] if isinstance(meta.get("latest"), str) else None
        self.damaged = len(self.cases) < len(cases) or ("owner" in meta and self.owner is None)
        self._latest_time = max(map(_last_time, self.cases.values()), default=0)
        self._counted = None

    def route(self, case: str) -> str:
        if case not in self.sent_routes:
            raise RouteNeeded(case)
        return self.sent_routes.pop(case)

    def counted(self) -> dict[str, views.StoredCaseView]:
        """By family, oldest first: of each own case and its forks, the one that the owner went on with."""
        if self._counted is None:
            self._counted = {}
            for case in self.oldest_first():
                rival = self._counted.get(case["family"])
                if "source" not in case and (rival is None or case["touched"] > rival["touched"]):
                    self._counted[case["family"]] = case
            self._budget = sum(map(_tally, self._counted.values()), NO_FLAGS)
        return self._counted

    def oldest_first(self) -> list[views.StoredCaseView]:
        return sorted(self.cases.values(), key=lambda case: (case["opened"], case["id"]))

    def today(self, without: str | None = None) -> OwnerRecord:
        """The owner's record, with the budget of every case that counts but those of one family."""
        left_out = self.counted().get(without or "")
        tally = self._budget - _tally(left_out) if left_out else self._budget
        return replace(self.owner or OwnerRecord(), tallies={SHARED: tally})

    def now(self) -> int:
        """In milliseconds, and after every stored time, even if the clock was put back."""
        return max(int(time() * 1000), self._latest_time + 1)

    def set_owner(self, owner: OwnerRecord) -> None:
        self.owner = replace(owner, tallies={})
        self.write("meta", "owner", owner_view(owner))

    def set_latest(self, case: str) -> None:
        self.latest = case
        self.write("meta", "latest", case)

    def put(self, case: views.StoredCaseView, route: str | None = None) -> None:
        old, self.cases[case["id"]] = self.cases.get(case["id"]), case
        self._latest_time = max(self._latest_time, _last_time(case))
        counted = self._counted or {}
        if old and old is counted.get(case["family"]) and old["opened"] == case["opened"]:
            counted[case["family"]] = case  # as after most clicks, so these need not go through every case
            self._budget += _tally(case) - _tally(old)
        else:
            self._counted = None
        self.write("cases", case["id"], case)
        if route is not None:
            self.write("routes", case["id"], route)

    def put_chat(self, case: str, row: dict[str, Any] | None) -> None:
        """None deletes it."""
        if row is None:
            self.chats.pop(case, None)
        else:
            self.chats[case] = row
        self.write("meta", CHAT_KEY + case, row)

    def remove(self, case: str) -> None:
        del self.cases[case]
        self._counted = None
        self.write("cases", case, None)
        self.write("routes", case, None)

    def remove_old_viewed(self) -> None:
        viewed = [case for case in self.oldest_first() if "source" in case and not case.get("acted")]
        for case in viewed[:-_MOST_VIEWED]:
            self.remove(case["id"])

    def write(self, table: str, key: str, value: object) -> None:
        """None deletes the row."""
        self._writes.setdefault(table, {})[key] = value

    def take_writes(self) -> dict[str, dict[str, object]]:
        writes, self._writes = self._writes, {}
        return writes


def _tally(case: views.StoredCaseView) -> Tally:
    precision = case["summary"]["precision"]
    return Tally(precision["raised"], precision["upheld"])


def _last_time(case: views.StoredCaseView) -> int:
    return max(case["opened"], case["touched"])
