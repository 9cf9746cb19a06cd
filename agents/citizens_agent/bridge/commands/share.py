"""A run in a link: its route, less what the reader's page can work out again, deflated."""

import json
import zlib
from binascii import a2b_base64, b2a_base64
from dataclasses import replace

from citizens_agent.bridge import views
from citizens_agent.bridge.state import Commands
from citizens_agent.hotz.judge import Verdict
from citizens_agent.route.codec import route_to_json
from citizens_agent.sim.world.model import BUILTIN, builtin, is_builtin, world_to_json
from citizens_agent.support.problem import Problem

_MOST_CHARACTERS = 60_000


class ShareCommands(Commands):
    def pack(self) -> views.RunLink:
        route = self._state.tab.case.route()
        answerable = tuple(j for j in route.judgements if j.verdict is Verdict.CONTRADICTED)
        data = route_to_json(replace(route, judgements=answerable))
        if route.office and is_builtin(route.office.setup.world):
            data["office"]["world"] = route.office.setup.world.id
        packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)
        text = b2a_base64(packed, newline=False).decode().translate(str.maketrans("+/", "-_", "="))
        if len(text) > _MOST_CHARACTERS:
            raise Problem("link-too-long")
        return {"run": text, "at": self._state.tab.case.cursor}

    def world(self, kept: str | None = None) -> views.ShownWorld:
        """Give the open case's world as a file. `kept` is the reader's own world of that id, if any."""
        world = self._state.find_world("own:", None)
        return {
            "text": json.dumps(world_to_json(world), ensure_ascii=False),
            "is_kept": kept is not None and self._state.find_world("own:", kept) == world,
        }

    def unpack(self, run: str, at: int | None = None) -> views.CaseResult:
        from citizens_agent.route.reader import MAX_BYTES_IN_PAGE  # needs pydantic
        from citizens_agent.sim.route_reader import checked_route  # needs pydantic
        from citizens_agent.support import files

        try:
            inflater = zlib.decompressobj()
            packed = a2b_base64(run.translate(str.maketrans("-_", "+/")) + "==")
            data = inflater.decompress(packed, MAX_BYTES_IN_PAGE)
            if not inflater.eof:
                raise Problem("bad-link")
        except (ValueError, zlib.error):
            raise Problem("bad-link") from None
        document = files.parse_json(files.decode(data))
        record = document.get("office") if isinstance(document, dict) else None
        if isinstance(record, dict) and record.get("world") in BUILTIN:
            record["world"] = world_to_json(builtin(record["world"]))
        shown = self._state.show_route(checked_route(document), {"kind": "link"})
        if at is None:
            return shown
        self._state.tab.case.seek(at)
        return self._state.tab.result()
