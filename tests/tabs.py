"""A browser without the browser: tabs that share a database, and talk to Python as the page does."""

import json
from base64 import b64encode

from citizens_agent.bridge import Bridge
from citizens_agent.hotz.checks import Checks
from citizens_agent.hotz.critic import Clock, Opening
from citizens_agent.hotz.events import Claim, End, Tick
from citizens_agent.route.codec import route_to_bytes
from citizens_agent.route.model import Route
from support import fed

DEFAULTS = {"warmup": 4, "threshold": 0.95, "grace": 0, "rules_off": [], "stopped": False}


def setup(agent="hybrid", on="", world="permit-office", stage=3, judge=None):
    return {"world": world, "agent": agent, "switches": on.split(), "stage": stage, "judge": judge}


def real_route(*events):
    opening, events = Opening(clock=Clock.SECONDS), (Tick(0), *events, End())
    tools = {event.tool: event.promises for event in events if type(event) is Claim}
    judgements = tuple(fed(*events, opening=opening).judgements)
    return route_to_bytes(Route(Checks(tools), opening, events, judgements))


class Database:
    def __init__(self, tables=None):
        self.tables = tables or {"meta": {"version": 2}, "cases": {}, "routes": {}, "worlds": {}}
        self.revision = 0

    def write(self, writes):
        self.revision += 1
        for table, rows in writes.items():
            merged = self.tables[table] | rows
            self.tables[table] = {key: value for key, value in merged.items() if value is not None}

    def download(self):
        tables = {name: list(rows.items()) for name, rows in self.tables.items()}
        record = {"format": "citizens-agent/record", "version": 2, "databases": [{"tables": tables}]}
        return json.dumps(record).encode()


class Tab:
    """`tab("office.step")` sends a command. `view`, `place` and `record` are from the last case sent back."""

    def __init__(self, database=None):
        self.database = database or Database()
        self.bridge = Bridge()
        self._seen = None

    def __call__(self, do, /, **arguments):
        tables = self.database.tables
        if tables["meta"]["version"] == 1:
            self._send("record.migrate", tables=tables)
        elif self._seen != self.database.revision:
            self._send("record.read", meta=tables["meta"], cases=tables["cases"])
        while case := (result := self._send(do, **arguments)).get("needs_route"):
            self._send("record.route", case=case, text=tables["routes"].get(case, ""))
        if "place" in result:
            self.view, self.place, self.record = result["view"], result["place"], result["record"]
        return result

    def _send(self, do, /, **arguments):
        result = json.loads(self.bridge.handle(json.dumps({"do": do, **arguments})))
        if "writes" in result:
            self.database.write(result.pop("writes"))
        self._seen = self.database.revision
        return result

    def open(self, *args, ticks=0, text=None, **more):
        result = self("office.open", setup=setup(*args, **more), text=text)
        for _ in range(ticks):
            result = self("office.step")
        return result

    def run(self, agent="hybrid", on="gateway-lies", reply=None):
        """The next case, to its end, with each flag answered. Gives its id."""
        self("office.next" if hasattr(self, "view") else "office.open", setup=setup(agent, on))
        self("office.finish")
        for entry in self.view["shown"] + self.view["log"] if reply else ():
            if entry.get("flag"):
                self.answer(entry["n"], reply)
        return self.place["id"]

    def act(self, kind, **fields):
        if kind in ("stop", "resume"):
            self("record.switch", stopped=kind == "stop")
            return self("office.note-switch")
        return self("office.act", event={"kind": kind, **fields})

    def answer(self, n, reply):
        return self.act("answer", n=n, reply=reply)

    def bring(self, data, name="route.json"):
        return self("office.bring", data=b64encode(data).decode(), name=name)

    def restore(self, data):
        tables = {name: self.database.tables[name] for name in ("meta", "routes", "worlds")}
        return self("record.restore", tables=tables, data=b64encode(data).decode(), name="record.json")

    @property
    def route(self):
        return self("office.download")["text"]

    @property
    def past_cases(self):
        return self("record.cases")["cases"]

    @property
    def budget(self):
        budget = self.view["citizen"]["budget"]
        return budget["upheld"], budget["raised"]
